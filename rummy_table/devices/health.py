"""Whether a part works, reported only when that changes."""

from collections.abc import Callable

from rummy_table.events import DeviceEvent, Part, PartFailed, PartRecovered

Emit = Callable[[DeviceEvent], None]


class Health:
    """Turns one part's failures and recoveries into one event for each change."""

    def __init__(self, part: Part, emit: Emit) -> None:
        self.failed = False
        self._part = part
        self._emit = emit

    def fail(self, reason: str) -> None:
        if not self.failed:
            self.failed = True
            self._emit(PartFailed(self._part, reason))

    def recover(self) -> None:
        if self.failed:
            self.failed = False
            self._emit(PartRecovered(self._part))
