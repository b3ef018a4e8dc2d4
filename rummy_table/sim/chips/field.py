"""The tags over one reader's antenna, and which of them answer a request."""

from collections.abc import Callable
from random import Random

from rummy_table.events import UID_SIZES

PHONE_PREFIX = b"\x08"

_MISS_CHANCE = 0.2
_MOST_MISSES_IN_A_ROW = 2
_OVERHEAR_CHANCE = 0.25
_OVERHEARD_FOR = 0.1  # seconds after the card's own pad last read it


class Field:
    def __init__(self, now: Callable[[], float], chance: Random, faults: set[str]) -> None:
        self.neighbours: list[Field] = []
        self._now = now
        self._chance = chance
        self._faults = faults
        self._foreign_tag = b"\x04" + chance.randbytes(6)
        self._tags: list[bytes] = []
        self._reads: dict[bytes, tuple[int, float]] = {}  # how often each tag was read, and when last
        self._selected: list[bytes] = []
        self._last_found: list[bytes] = []
        self._misses = 0
        self._overheard = False

    def place(self, uid: bytes) -> None:
        if len(uid) not in UID_SIZES:
            raise ValueError(f"a UID has 4, 7 or 10 bytes, not {len(uid)}")
        if uid not in self._tags:
            self._tags.append(uid)

    def lift(self, uid: bytes | None) -> None:
        self._tags = [tag for tag in self._tags if uid not in (None, tag)]
        self._selected = [tag for tag in self._selected if tag in self._tags]
        self._reads = {tag: reads for tag, reads in self._reads.items() if tag in self._tags}

    def release(self) -> None:
        """The tags forget that they were selected."""
        self._selected = []

    def request(self, wanted: int, *, insist: bool) -> list[bytes]:
        """Select up to `wanted` tags. One that is selected already answers only a reader that insists."""
        tags = self._disturbed() if self._faults else self._tags
        found: list[bytes] = []
        if 0 < len(tags) < 3:  # three tags detune the antenna
            found = [tag for tag in tags if insist or tag not in self._selected][:wanted]
            for tag in found:
                if tag in self._tags:
                    self._reads[tag] = self._reads.get(tag, (0, 0.0))[0] + 1, self._now()
        self._selected = self._last_found = found
        return found

    def _disturbed(self) -> list[bytes]:
        faults, chance = self._faults, self._chance
        tags = list(self._tags)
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
        self._overheard = "neighbour" in faults and not self._overheard and chance.random() < _OVERHEAR_CHANCE
        if self._overheard and len(tags) < 2:
            tags += [tag for field in self.neighbours for tag in field._being_read() if tag not in tags][:1]
        return tags

    def _being_read(self) -> list[bytes]:
        since = self._now() - _OVERHEARD_FOR
        return [tag for tag, (count, last) in self._reads.items() if count > 1 and last >= since]
