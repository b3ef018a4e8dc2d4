"""A pod's screen: luma.oled's bytes, passed through the pod one acknowledged transfer at a time."""

from collections import deque
from collections.abc import Callable, Sequence

from rummy_table.devices.health import Health
from rummy_table.devices.loop import Loop, Timer
from rummy_table.devices.panels import BLANK, PanelTarget, PanelWriter
from rummy_table.devices.pod import messages
from rummy_table.devices.wiring import I2cWiring, ScreenWiring
from rummy_table.events import Brightness

_ANSWER_WITHIN = 0.06  # a page takes 9 ms on the two wires, and some USB adapters hold a reply for 16 ms
_TRIES = 10
_CHECK_PERIOD = 1.0
_CHECKS_A_RENEWAL = 5
_DATA = 0x40  # the control byte of pixels


class _Outbox:
    """Stands for the I2C bus, and keeps the transfers, with pixels joined into whole pages."""

    def __init__(self) -> None:
        self.transfers: deque[bytes] = deque()

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        last = self.transfers[-1] if self.transfers else b""
        if (
            register == _DATA
            and last[:1] == bytes([_DATA])
            and len(last) + len(data) <= 1 + messages.PAGE_BYTES
        ):
            self.transfers[-1] += bytes(data)
        else:
            self.transfers.append(bytes([register, *data]))

    def write_byte(self, address: int, value: int) -> None:
        raise OSError("a pod has no multiplexer")

    def close(self) -> None:
        pass


class PodScreen:
    """Keeps the newest frame for one pod, and sends it as fast as the pod answers."""

    def __init__(self, wiring: ScreenWiring, loop: Loop, health: Health) -> None:
        self._wiring, self._loop, self.health = wiring, loop, health
        self._target = PanelTarget(wiring.driver, BLANK, Brightness.FULL)
        self._shown: Callable[[], None] | None = None
        self._sending: tuple[PanelTarget, Callable[[], None] | None] | None = None
        self._send: Callable[[bytes], None] | None = None
        self._number = self._checks = 0
        self._timer: Timer | None = None
        self._forget_panel()

    def show(self, pixels: bytes, shown: Callable[[], None] | None) -> None:
        self._target, self._shown = self._target._replace(pixels=pixels), shown
        self._refresh()

    def set_brightness(self, brightness: Brightness) -> None:
        self._target = self._target._replace(brightness=brightness)
        self._refresh()

    def connect(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._update()

    def disconnect(self) -> None:
        self._send = None
        self._forget_panel()

    def switch_off(self) -> None:
        """At once, without waiting for an answer."""
        self._outbox.transfers.clear()
        self._writer.close()
        for number, transfer in enumerate(self._outbox.transfers, self._number + 1):
            if self._send:
                self._send(messages.write_panel(number % 256, self._wiring.address, transfer))

    def answered(self, answer: messages.Answer) -> None:
        if not self._sending or answer.number != self._number:
            return
        if not answer.written:
            self._fail(f"the panel at {self._wiring.address:#x} does not answer its pod")
            return
        self._outbox.transfers.popleft()
        if self._outbox.transfers:
            self._send_next()
            return
        (target, shown), self._sending = self._sending, None
        if shown is self._shown:
            self._shown = None
        if target != self._target or self._shown:
            self._update()
        else:
            self._wait(_CHECK_PERIOD, self._check)
        self.health.recover()
        if shown:
            shown()

    def _refresh(self) -> None:
        if self._send and not self._sending and not self.health.failed:
            self._update()

    def _check(self) -> None:
        self._checks += 1
        self._update(renew=self._checks % _CHECKS_A_RENEWAL == 0)

    def _update(self, *, renew: bool = False) -> None:
        self._writer.update(0, self._target, renew)  # at the least, it checks that the panel answers
        self._sending = self._target, self._shown
        self._send_next()

    def _send_next(self) -> None:
        self._number = (self._number + 1) % 256
        self._try(1)

    def _try(self, count: int) -> None:
        if count > _TRIES:
            self._fail("its pod does not answer")
        elif self._send:
            self._wait(_ANSWER_WITHIN, lambda: self._try(count + 1))
            self._send(messages.write_panel(self._number, self._wiring.address, self._outbox.transfers[0]))

    def _fail(self, reason: str) -> None:
        self._forget_panel()
        self._wait(_CHECK_PERIOD, self._check)
        self.health.fail(reason)

    def _forget_panel(self) -> None:
        """It may come back blank, so it is started again."""
        if self._timer:
            self._timer.cancel()
        self._sending = None
        self._outbox = outbox = _Outbox()
        self._writer = PanelWriter(I2cWiring(), {0: self._wiring}, lambda bus: outbox)

    def _wait(self, seconds: float, then: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(self._loop.now() + seconds, then)
