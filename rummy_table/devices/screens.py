"""The loop's side of the screens: keeps the newest frame of each, and feeds the one I2C worker."""

from collections.abc import Callable
from dataclasses import dataclass

from rummy_table.devices.backends import Backends
from rummy_table.devices.health import Emit, Health
from rummy_table.devices.loop import Loop, Timer
from rummy_table.devices.panels import BLANK, PanelTarget, PanelWriter
from rummy_table.devices.pins import Pins
from rummy_table.devices.wiring import Wiring
from rummy_table.events import SCREEN_DRIVERS, Brightness, Part, PartKind
from rummy_table.seats import CENTRE

_CHECK_PERIOD = 1.0  # how soon a still screen is missed, and a failed one tried again
_CHECKS_TO_A_RENEWAL = 5  # each screen is sent afresh at one check in so many, and no two at the same
_RESET_TIME = 0.005  # a reset pin is low for this long, and the chip then gets as long to wake


@dataclass
class _Frame:
    """Pixels, and whom to tell once they are on the panel."""

    pixels: bytes
    shown: Callable[[], None] | None = None


@dataclass
class _Screen:
    """What the loop knows of one screen."""

    driver: str
    health: Health
    frame: _Frame
    renew: bool = False


class Screens:
    """Updates the screens on the Pi's bus in turn, and checks that each still answers."""

    def __init__(self, wiring: Wiring, backends: Backends, pins: Pins, loop: Loop, emit: Emit) -> None:
        self._wiring = wiring
        self._pins = pins
        self._loop = loop
        self._writer = PanelWriter(wiring.i2c, wiring.screens, backends.open_bus)
        self._screens = {
            number: _Screen(screen.driver, Health(Part(PartKind.SCREEN, number), emit), _Frame(BLANK))
            for number, screen in wiring.screens.items()
        }
        self._brightness = Brightness.FULL
        self._queue: list[int] = []  # screens to update, longest waiting first
        self._resets: list[int] = []  # pins to pulse before the next update
        self._checks = 0
        self._running = False
        self._busy = False  # with an update or a reset
        self._check_timer: Timer | None = None

    def start(self) -> None:
        self._running = True
        self._check(first=True)

    def stop(self) -> None:
        self._running = False
        if self._check_timer:
            self._check_timer.cancel()
        self._writer.close()

    def show(self, number: int, pixels: bytes, shown: Callable[[], None] | None) -> None:
        if number in self._screens:
            self._screens[number].frame = _Frame(pixels, shown)
            self._refresh(number)

    def set_brightness(self, brightness: Brightness) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            for number in self._screens:
                self._refresh(number)

    def set_centre_driver(self, name: str | None) -> None:
        if name is not None and name not in SCREEN_DRIVERS:
            raise ValueError(f"no screen driver is called {name!r}")
        self._screens[CENTRE].driver = name or self._wiring.centre.screen.driver
        self._refresh(CENTRE)

    def _refresh(self, number: int) -> None:
        # A failed screen waits for the next check, so that its time-outs do not hold up the others.
        if number not in self._queue and not self._screens[number].health.failed:
            self._queue.append(number)
            self._next()

    def _check(self, first: bool = False) -> None:
        self._check_timer = self._loop.call_at(self._loop.now() + _CHECK_PERIOD, self._check)
        i2c = self._wiring.i2c
        failed = [first or screen.health.failed for screen in self._screens.values()]
        self._resets = []
        if i2c.multiplexer_reset is not None and any(failed):  # frees a bus that one channel holds low
            self._resets.append(i2c.multiplexer_reset)
        if i2c.screen_reset is not None and all(failed) and not self._busy:  # it blanks every screen
            self._resets.append(i2c.screen_reset)
        if due := self._screens.get(self._checks % _CHECKS_TO_A_RENEWAL):
            due.renew = True
        self._checks += 1
        self._queue += [number for number in self._screens if number not in self._queue]
        self._next()

    def _next(self) -> None:
        if self._busy or not self._running or not self._queue:
            return
        self._busy = True
        if self._resets:
            pins, self._resets = self._resets, []
            self._drive_resets(pins, high=False)
            return
        number = self._queue.pop(0)
        screen = self._screens[number]
        frame = screen.frame
        target = PanelTarget(screen.driver, frame.pixels, self._brightness)
        renew, screen.renew = screen.renew, False
        self._loop.submit(
            "i2c",
            lambda: self._writer.update(number, target, renew),
            lambda failure: self._updated(number, frame, target, failure),
            cost=self._writer.cost(number, target, renew),
        )

    def _drive_resets(self, pins: list[int], high: bool) -> None:
        if not self._running:
            return
        for pin in pins:
            self._pins.write(pin, high)
        then = self._resume if high else lambda: self._drive_resets(pins, high=True)
        self._loop.call_at(self._loop.now() + _RESET_TIME, then)

    def _resume(self) -> None:
        self._busy = False
        self._next()

    def _updated(self, number: int, frame: _Frame, target: PanelTarget, failure: str | None) -> None:
        if not self._running:
            return
        screen = self._screens[number]
        if failure:
            screen.health.fail(failure)
        else:
            screen.health.recover()
            if (
                target != PanelTarget(screen.driver, screen.frame.pixels, self._brightness)
                or screen.frame is not frame
            ):
                self._refresh(number)  # it may have changed while it counted as failed
            shown, frame.shown = frame.shown, None
            if shown:
                shown()
        self._resume()
