"""The tags over one reader's antenna, and which of them answer a request."""

from collections.abc import Callable
from random import Random

from rummy_table.events import UID_SIZES

PHONE_PREFIX = b"\x08"

_MISS_CHANCE = 0.2
_MOST_MISSES_IN_A_ROW = 2
_OVERHEAR_CHANCE = 0.2
_DROP_OUT_CHANCE = 0.02  # at each poll of a resting card
_DROP_OUT_SECONDS = 0.7
_RESTING_AFTER = 1.0


class Field:
    """One antenna, and the faults that disturb what it hears."""

    def __init__(self, now: Callable[[], float], chance: Random, faults: set[str]) -> None:
        self.neighbours: list[Field] = []
        self._now = now
        self._chance = chance
        self._faults = faults
        self._foreign_tag = b"\x04" + chance.randbytes(6)
        self._tags: list[bytes] = []
        self._steady_until = self._lost_until = 0.0
        self._selected: list[bytes] = []
        self._last_found: list[bytes] = []
        self._misses = 0

    def place(self, uid: bytes) -> None:
        if len(uid) not in UID_SIZES:
            raise ValueError(f"a UID has 4, 7 or 10 bytes, not {len(uid)}")
        if uid not in self._tags:
            self._tags.append(uid)
            self._steady_until, self._lost_until = self._now() + _RESTING_AFTER, 0.0

    def lift(self, uid: bytes | None) -> None:
        self._tags = [tag for tag in self._tags if uid not in (None, tag)]
        self._selected = [tag for tag in self._selected if tag in self._tags]

    def release(self) -> None:
        """The tags forget that they were selected."""
        self._selected = []

    def request(self, wanted: int, *, insist: bool) -> list[bytes]:
        """Select up to `wanted` tags. One that is selected already answers only a reader that insists."""
        tags = self._disturbed() if self._faults else self._tags
        found: list[bytes] = []
        if 0 < len(tags) < 3:  # three tags detune the antenna
            found = [tag for tag in tags if insist or tag not in self._selected][:wanted]
        self._selected = self._last_found = found
        return found

    def _disturbed(self) -> list[bytes]:
        faults, chance = self._faults, self._chance
        tags = [] if self._tags and "drop_outs" in faults and self._is_lost() else list(self._tags)
        if "two_cards" in faults:
            tags.append(self._foreign_tag)
        if "phone" in faults:
            tags.append(PHONE_PREFIX + chance.randbytes(3))
        if len(tags) > 2:
            return []
        clash = "two_cards" in faults and len(tags) == 2
        if "flicker" in faults:
            tags = [tag for tag in tags if tag not in self._last_found]
        if tags and (clash or "missed_reads" in faults):
            missed = self._misses < _MOST_MISSES_IN_A_ROW and chance.random() < _MISS_CHANCE
            self._misses = self._misses + 1 if missed else 0
            if missed:
                tags = []
            elif clash:
                tags = chance.choice([tags, tags[:1], tags[-1:]])
        if "neighbour" in faults and chance.random() < _OVERHEAR_CHANCE and len(tags) < 2:
            beside = [tag for field in self.neighbours for tag in field._tags if tag not in tags]
            tags += [chance.choice(beside)] if beside else []
        return tags

    def _is_lost(self) -> bool:
        now = self._now()
        if now >= self._steady_until and self._chance.random() < _DROP_OUT_CHANCE:
            self._lost_until = now + _DROP_OUT_SECONDS
            self._steady_until = self._lost_until + _RESTING_AFTER
        return now < self._lost_until
