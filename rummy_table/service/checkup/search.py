"""Finds the readers, pods and panels that are plugged in."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from rummy_table.devices import reference
from rummy_table.devices.backends import Bus
from rummy_table.devices.link import SerialLink
from rummy_table.devices.pads import Pads
from rummy_table.devices.pins import Pins
from rummy_table.devices.pod import messages
from rummy_table.devices.pod.cables import BOOT_SECONDS
from rummy_table.devices.pod.framing import Deframer
from rummy_table.devices.pod.messages import Answer, Hello
from rummy_table.devices.reader import Reader
from rummy_table.devices.wiring import MULTIPLEXER_ADDRESSES, MULTIPLEXER_CHANNELS, SCREEN_ADDRESSES
from rummy_table.errors import UserError
from rummy_table.service.checkup.machine import Machine

_READER_SECONDS = 1.5
_STEP_SECONDS = 0.25
_NO_OPERATION = b"\x00\xe3"  # a command that every one of the panels ignores


class FoundPod(NamedTuple):
    """A pod that has answered, with its panel's address if one answers too."""

    id: bytes
    screen_address: int | None


class FoundPorts(NamedTuple):
    """The serial ports, sorted by what answers on each."""

    readers: list[str]
    pods: dict[str, FoundPod]
    others: dict[str, str]  # with why each is neither


class FoundPanels(NamedTuple):
    """What answers on the I2C bus."""

    multiplexer: int | None
    panels: list[tuple[int | None, int]]  # channel and address, those on the bus itself first


def search_ports(machine: Machine, ports: Sequence[str]) -> FoundPorts:
    readers = {
        port: Reader(
            0, port, machine.open_port, machine.loop, lambda event: None, Pads([0], lambda wary: None)
        )
        for port in ports
    }
    for reader in readers.values():
        reader.start()
    _wait_for(machine, _READER_SECONDS, lambda: all(reader.ready for reader in readers.values()))
    found = FoundPorts([port for port, reader in readers.items() if reader.ready], {}, {})
    for reader in readers.values():
        reader.stop()

    probes = [_PodProbe(port, machine) for port in ports if port not in found.readers]
    _wait_for(machine, BOOT_SECONDS, lambda: sum(probe.greet() for probe in probes) == len(probes))
    for probe in probes:
        if pod := probe.examine([pod.id for pod in found.pods.values()]):
            found.pods[probe.port] = pod
        else:
            found.others[probe.port] = probe.trouble
        probe.link.stop()
    return found


def search_panels(machine: Machine, bus_number: int) -> FoundPanels:
    pins = Pins(machine.import_gpio())
    try:
        for level in (False, True):
            for pin in (reference.SCREEN_RESET, reference.MULTIPLEXER_RESET):
                pins.write(pin, level)
            machine.wait(0.01)
        with closing(machine.open_bus(bus_number)) as bus:
            return _scan(bus)
    except OSError as error:
        raise UserError(f"cannot use I2C bus {bus_number}: {error}") from error
    finally:
        pins.release()


def _scan(bus: Bus) -> FoundPanels:
    def answers(write: Callable[..., None], *arguments: object) -> bool:
        try:
            write(*arguments)
        except OSError:
            return False
        return True

    def addresses() -> list[int]:
        return [at for at in SCREEN_ADDRESSES if answers(bus.write_i2c_block_data, at, 0, _NO_OPERATION[1:])]

    multiplexer = next((at for at in MULTIPLEXER_ADDRESSES if answers(bus.write_byte, at, 0)), None)
    direct = addresses()
    panels: list[tuple[int | None, int]] = [(None, address) for address in direct]
    if multiplexer:
        for channel in MULTIPLEXER_CHANNELS:
            bus.write_byte(multiplexer, 1 << channel)
            panels += [(channel, address) for address in addresses() if address not in direct]
        bus.write_byte(multiplexer, 0)
    return FoundPanels(multiplexer, panels)


def _wait_for(machine: Machine, seconds: float, done: Callable[[], bool]) -> bool:
    end = machine.loop.now() + seconds
    while not done():
        if machine.loop.now() >= end:
            return False
        machine.wait(_STEP_SECONDS)
    return True


class _PodProbe:
    """Asks one port whether a pod is there, and whether it has a screen."""

    def __init__(self, port: str, machine: Machine) -> None:
        self.port, self._machine = port, machine
        self.trouble = "neither a PN532 nor a pod answers: check its wires, its HSU switches or its firmware"
        self._hello: Hello | None = None
        self._answers: dict[int, bool] = {}
        self._deframer = Deframer()
        self.link = SerialLink(port, partial(machine.open_port, port, messages.BAUD), machine.loop, self)
        self.link.start()

    def greet(self) -> bool:
        """Returns whether it has answered by now."""
        self.link.write(messages.SAY_HELLO)
        return self._hello is not None

    def examine(self, ids_taken: list[bytes]) -> FoundPod | None:
        """Gives the pod an id if it has none of its own."""
        if self._hello is None:
            return None
        if self._hello.version != messages.VERSION:
            self.trouble = (
                f"its pod speaks protocol {self._hello.version}, not {messages.VERSION}: flash it again"
            )
            return None
        pod_id = self._hello.pod_id
        while pod_id in (messages.NO_ID, *ids_taken):
            pod_id = secrets.token_bytes(4)
        if not self._repeat(
            messages.set_id(pod_id), lambda: bool(self._hello and self._hello.pod_id == pod_id)
        ):
            self.trouble = "its pod does not keep its id"
            return None
        for address in SCREEN_ADDRESSES:
            self._repeat(
                messages.write_panel(address, address, _NO_OPERATION),
                partial(self._answers.__contains__, address),
            )
        return FoundPod(
            pod_id, next((address for address, written in self._answers.items() if written), None)
        )

    def _repeat(self, request: bytes, done: Callable[[], bool]) -> bool:
        def ask_again() -> bool:
            if not done():
                self.link.write(request)
            return done()

        return _wait_for(self._machine, 4 * _STEP_SECONDS, ask_again)

    def link_opened(self) -> None:
        pass

    def link_received(self, data: bytes) -> None:
        for message in map(messages.read, self._deframer.feed(data)):
            if isinstance(message, Hello):
                self._hello = message
            elif isinstance(message, Answer):
                self._answers[message.number] = message.written

    def link_lost(self, reason: str) -> None:
        self.trouble = reason
