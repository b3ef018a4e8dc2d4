"""The wire from a chip to its host, which can split, cut, corrupt and litter what it carries."""

from collections.abc import Callable
from random import Random

from rummy_table.devices.loop import Loop

_SPLIT_CHANCE = 1 / 3
_CUT_CHANCE = _CORRUPT_CHANCE = 1 / 30
_JUNK_CHANCE = 0.2
_LONGEST_GAP = 0.004
_JUNK_BYTES = bytes.fromhex("00 00 00 FF FF 55 D5 4B 01 FE 7F 80")  # those most like a frame's own


class Line:
    """Delivers a chip's bytes in order, as its faults leave them."""

    def __init__(
        self, loop: Loop, chance: Random, faults: set[str], deliver: Callable[[bytes], None]
    ) -> None:
        self._loop = loop
        self._chance = chance
        self._faults = faults
        self._deliver = deliver
        self._busy_until = -1.0  # bytes never overtake each other

    def carry(self, data: bytes) -> None:
        faults, chance = self._faults, self._chance
        if "cut_replies" in faults and chance.random() < _CUT_CHANCE:
            data = data[: chance.randrange(1, len(data))]
        if "corrupt_replies" in faults and chance.random() < _CORRUPT_CHANCE:
            spoilt = bytearray(data)
            spoilt[chance.randrange(len(data))] ^= chance.randrange(1, 256)
            data = bytes(spoilt)
        if "junk" in faults and chance.random() < _JUNK_CHANCE:
            data = bytes(chance.choices(_JUNK_BYTES, k=chance.randint(1, 12))) + data
        delay = 0.0
        while "split_replies" in faults and len(data) > 1 and chance.random() < _SPLIT_CHANCE:
            cut = chance.randrange(1, len(data))
            self._pass_on(data[:cut], delay)
            data, delay = data[cut:], chance.random() * _LONGEST_GAP
        self._pass_on(data, delay)

    def _pass_on(self, data: bytes, delay: float) -> None:
        now = self._loop.now()
        if delay or now <= self._busy_until:
            self._busy_until = max(now, self._busy_until) + delay
            self._loop.call_at(self._busy_until, lambda: self._deliver(data))
        else:
            self._deliver(data)
