"""Keys between a pin and ground, polled and debounced: RPi.GPIO's edge detection fails on new kernels."""

from collections.abc import Iterable

from rummy_table.devices.health import Emit, Health
from rummy_table.devices.loop import Loop, Timer
from rummy_table.devices.pins import Pins
from rummy_table.events import Key, KeyChanged, Part, PartKind

_SCAN_PERIOD = 0.01
_SETTLE_TIME = 0.025  # contacts may chatter for this long after a change was accepted
_RETRY_AFTER = 1.0
_STUCK_AFTER = dict.fromkeys(Key, 10.0) | {Key.SEEN: 60.0}  # people hold Seen to look at their hand


class KeyReporter:
    """Reports one seat's debounced keys. One that is down at the start is ignored until it is let go.

    So is a key that sticks. The set counts as failed until that key is free, but its other keys still report.
    """

    def __init__(self, seat: int, emit: Emit) -> None:
        self._seat = seat
        self._emit = emit
        self._health = Health(Part(PartKind.KEYS, seat), emit)
        self._pressed: set[Key] = set()
        self._stuck_at: dict[Key, float] = {}  # of the keys that are down

    def begin(self, down: Iterable[Key], now: float) -> None:
        self._stuck_at = {key: now + _STUCK_AFTER[key] for key in down}

    def change(self, key: Key, *, down: bool, now: float) -> None:
        if down:
            self._pressed.add(key)
            self._stuck_at[key] = now + _STUCK_AFTER[key]
            self._emit(KeyChanged(self._seat, key, down=True))
            return
        del self._stuck_at[key]
        if key in self._pressed:
            self._pressed.remove(key)
            self._emit(KeyChanged(self._seat, key, down=False))

    def check(self, now: float) -> None:
        if self._stuck_at and (stuck := [key for key, when in self._stuck_at.items() if when <= now]):
            self._pressed.difference_update(stuck)
            self._health.fail(f"the {stuck[0].capitalize()} key is stuck down")
        elif self._health.failed:
            self._health.recover()

    def fail(self, reason: str) -> None:
        self._pressed.clear()
        self._health.fail(reason)


class _KeySet:
    """The pins of one seat's keys, with their debouncing."""

    def __init__(self, seat: int, wiring: dict[Key, int], pins: Pins, emit: Emit) -> None:
        self._keys = list(wiring)
        self._numbers = list(wiring.values())
        self._pins = pins
        self._reporter = KeyReporter(seat, emit)
        self._accepted: list[int] = []  # a level for each key; empty until the pins are claimed
        self._previous: list[int] = []
        self._settled_at = dict.fromkeys(wiring, 0.0)
        self._retry_at = 0.0

    def claim(self, now: float) -> Exception | None:
        try:
            for pin in self._numbers:
                self._pins.claim_input(pin)
            self._accepted = list(map(self._pins.read, self._numbers))
        except Exception as error:
            return error
        self._previous = list(self._accepted)
        self._reporter.begin(
            (key for key, level in zip(self._keys, self._accepted, strict=True) if not level), now
        )
        return None

    def scan(self, now: float) -> None:
        if not self._accepted:
            self._retry(now)
            return
        try:
            levels = list(map(self._pins.read, self._numbers))
        except Exception as error:
            self._fail(error, now)
            return
        previous, self._previous = self._previous, levels
        if levels != self._accepted:
            for index, level in enumerate(levels):
                if level == previous[index] != self._accepted[index]:  # one odd sample is noise
                    self._accept(index, level, now)
        self._reporter.check(now)

    def _accept(self, index: int, level: int, now: float) -> None:
        key = self._keys[index]
        if now >= self._settled_at[key]:
            self._accepted[index] = level
            self._settled_at[key] = now + _SETTLE_TIME
            self._reporter.change(key, down=not level, now=now)

    def _retry(self, now: float) -> None:
        if now < self._retry_at:
            return
        if error := self.claim(now):
            self._fail(error, now)

    def _fail(self, error: Exception, now: float) -> None:
        self._accepted = []
        self._retry_at = now + _RETRY_AFTER
        self._reporter.fail(f"cannot read GPIO {', '.join(map(str, self._numbers))}: {error}")


class Keys:
    """Scans every key that is wired to the Pi, on one timer."""

    def __init__(self, wiring: dict[int, dict[Key, int]], pins: Pins, loop: Loop, emit: Emit) -> None:
        self._sets = [_KeySet(seat, keys, pins, emit) for seat, keys in wiring.items()]
        self._loop = loop
        self._timer: Timer | None = None

    def start(self) -> None:
        for keys in self._sets:
            keys.claim(self._loop.now())  # a failure is met again, and reported, by the first scan
        self._timer = self._loop.call_at(self._loop.now(), self._scan)

    def stop(self) -> None:
        self._sets.clear()  # also ends a scan whose event asked for the stop
        if self._timer:
            self._timer.cancel()

    def _scan(self) -> None:
        now = self._loop.now()
        self._timer = self._loop.call_at(now + _SCAN_PERIOD, self._scan)
        for keys in self._sets:
            keys.scan(now)
