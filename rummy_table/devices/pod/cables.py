"""The pods' serial ports. Each asks who is there, and joins that pod to its seat."""

from collections.abc import Sequence
from functools import partial

from rummy_table.devices.backends import Backends
from rummy_table.devices.link import SerialLink
from rummy_table.devices.loop import Loop, Timer
from rummy_table.devices.pod import messages
from rummy_table.devices.pod.framing import Deframer
from rummy_table.devices.pod.messages import Answer, Hello, State
from rummy_table.devices.pod.seat import PodSeat

BOOT_SECONDS = 3.5  # opening the port resets an Arduino, whose bootloader then waits for up to 2 s

_BEAT = 0.25
_SILENT_AFTER = 1.0


class Cable:
    """One port, and the pod that is at its other end for now."""

    def __init__(self, path: str, seats: Sequence[PodSeat], backends: Backends, loop: Loop) -> None:
        self.trouble = f"no pod answers on {path}"
        self._path, self._seats, self._loop = path, seats, loop
        self._link = SerialLink(path, partial(backends.open_port, path, messages.BAUD), loop, self)
        self._deframer = Deframer()
        self._seat: PodSeat | None = None
        self._boot_id = b""
        self._heard_at = 0.0
        self._timer: Timer | None = None

    def start(self) -> None:
        self._link.start()

    def stop(self) -> None:
        if self._seat:
            self._seat.switch_off()
        self.link_lost("stopped")
        self._link.stop()

    def link_opened(self) -> None:
        self._deframer, self._heard_at = Deframer(), self._loop.now()
        self._beat()

    def link_received(self, data: bytes) -> None:
        self._heard_at = self._loop.now() if (heard := self._deframer.feed(data)) else self._heard_at
        for message in map(messages.read, heard):
            if not self._timer:  # an earlier message led to the end of this link
                return
            if isinstance(message, Hello):
                self._greet(message)
            elif self._seat is None:
                continue
            elif isinstance(message, State) and message.boot_id != self._boot_id:
                self._part("its pod restarted")
            elif isinstance(message, State):
                self._seat.hear(message)
            elif isinstance(message, Answer) and self._seat.screen:
                self._seat.screen.answered(message)

    def link_lost(self, reason: str) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._part(reason)

    def _beat(self) -> None:
        now = self._loop.now()
        self._timer = self._loop.call_at(now + _BEAT, self._beat)
        if now - self._heard_at > BOOT_SECONDS:
            self._link.drop(f"no pod answers on {self._path}: is its firmware flashed?")
        elif self._seat is None:
            self._link.write(messages.SAY_HELLO)
        elif now - self._heard_at > _SILENT_AFTER:
            self._part(f"the pod on {self._path} has gone silent")
        else:
            self._seat.repeat_light()

    def _greet(self, hello: Hello) -> None:
        if self._seat and (self._seat.wiring.id, self._boot_id) == (hello.pod_id, hello.boot_id):
            return
        self._part("its pod restarted")
        seat = next((seat for seat in self._seats if seat.wiring.id == hello.pod_id), None)
        pod = f"the pod on {self._path}"
        if hello.version != messages.VERSION:
            self.trouble = f"{pod} speaks protocol {hello.version}, not {messages.VERSION}: flash it again"
        elif seat is None or seat.connected:
            whose = "no seat has" if seat is None else "another pod has too"
            self.trouble = f"{pod} has the id {hello.pod_id.hex()}, which {whose}: run `rummy-table setup`"
        elif self._timer:
            self._seat, self._boot_id = seat, hello.boot_id
            seat.connect(self._link.write)

    def _part(self, reason: str) -> None:
        seat, self._seat, self.trouble = self._seat, None, reason
        if seat:
            seat.disconnect(reason)


class Cables:
    """A cable for each pod's port. Any pod may be on any of them."""

    def __init__(self, seats: Sequence[PodSeat], backends: Backends, loop: Loop) -> None:
        self._loop = loop
        self._cables = {seat: Cable(seat.wiring.port, seats, backends, loop) for seat in seats}
        self._timer: Timer | None = None

    def start(self) -> None:
        for cable in self._cables.values():
            cable.start()
        self._timer = self._loop.call_at(self._loop.now() + BOOT_SECONDS, self._call_the_roll)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        for cable in self._cables.values():
            cable.stop()

    def _call_the_roll(self) -> None:
        for seat, cable in self._cables.items():
            if not seat.connected:
                seat.disconnect(f"pod {seat.wiring.id.hex()} was not found; {cable.trouble}")
