"""Pads that lie too close read each other's cards. This works out which pad a card really lies on."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

LEAD = 5  # reads more than any other pad has; a pad overhears far less often than it reads its own card
_OWN_CARD_RATE = 1 / 3  # a pad that reads a card in fewer of its polls may be overhearing it
_FEW_READS = 3  # fewer may all have been overheard, and are no tap
_LIFTED_AFTER = 0.25
_GIVE_UP_AFTER = 1.5
_FORGET_AFTER = 0.5
_LEFT_AFTER_MISSES = 8
_TAPS_TO_TRUST = 100  # in a row that only one pad has read


@dataclass
class _Sighting:
    """One tag's visit to the table's pads."""

    since: float
    last_read: float
    weighed: bool
    readers: list[int] = field(default_factory=list)  # the pads in the order that they took over reading it
    reads: Counter[int] = field(default_factory=Counter)
    clear_polls: Counter[int] = field(default_factory=Counter)  # in which a pad could have read it
    crowded: set[int] = field(default_factory=set)  # the pads where it may have been one of two unread tags
    owner: int | None = None
    owner_misses: int = 0


class Overhearing:
    """Hears every poll of every pad.

    While the pads keep to their own cards it passes each read on at once. Once two have read one card in turn
    it is `wary`: a card then counts for the pad that reads it clearly most often, which takes a few polls.
    """

    def __init__(self, pads: list[int], wary_changed: Callable[[bool], None] = lambda wary: None) -> None:
        self.wary = False
        self._pads, self._wary_changed = pads, wary_changed
        self.sightings: dict[bytes, _Sighting] = {}
        self._clean_taps = 0

    def is_weighing(self, now: float) -> bool:
        return any(
            sighting.weighed
            and sighting.owner is None
            and now < sighting.since + _GIVE_UP_AFTER + _LIFTED_AFTER
            for sighting in self.sightings.values()
        )

    def sort(self, pad: int, uids: tuple[bytes, ...], now: float, *, crowded: bool) -> tuple[bytes, ...]:
        """The tags that lie on this pad, after a poll that read `uids`."""
        self._forget(now)
        for uid in uids:
            self._note(self.sightings.setdefault(uid, _Sighting(now, now, self.wary)), pad, now)
        here = []
        for uid, sighting in list(self.sightings.items()):
            if not sighting.weighed:
                here += [uid] * (uid in uids)
            elif sighting.owner is None:
                if self._decides_for(pad, sighting, now, crowded=crowded):
                    sighting.owner = pad
                    here.append(uid)
            elif sighting.owner == pad:
                sighting.owner_misses = 0 if uid in uids else sighting.owner_misses + 1
                here += [uid] * (uid in uids)
                if sighting.owner_misses >= _LEFT_AFTER_MISSES:  # it may have been moved to another pad
                    self._end(uid)
        if here:  # two cards put down together are decided together, so that they collide
            here += [uid for uid in uids if uid not in here and self._is_ahead(pad, self.sightings[uid], 2)]
        return tuple(here)

    def time_on_pad(self, uid: bytes, now: float) -> float:
        """How long a tag had been read for when its pad was decided."""
        sighting = self.sightings.get(uid)
        return now - sighting.since if sighting and sighting.weighed else 0.0

    def rivals(self, pad: int, uid: bytes) -> tuple[int, ...]:
        """The other pads on which this tag may lie."""
        sighting = self.sightings.get(uid)
        if sighting is None or not sighting.weighed:
            return ()
        own = sighting.reads[pad]
        faint = own < _OWN_CARD_RATE * sighting.clear_polls[pad]

        def is_rival(other: int) -> bool:
            blind = other in sighting.crowded or sighting.clear_polls[other] < _FEW_READS
            return blind or (sighting.reads[other] > 0 and (faint or sighting.reads[other] > own - LEAD))

        return tuple(other for other in self._pads if other != pad and is_rival(other))

    def _note(self, sighting: _Sighting, pad: int, now: float) -> None:
        sighting.last_read = now
        sighting.reads[pad] += 1
        if sighting.readers[-1:] != [pad]:
            # A card that is carried from one pad to the next is never read by the first again.
            if pad in sighting.readers:
                self._set_wary(True)
            sighting.readers = [*sighting.readers[-len(self._pads) :], pad]

    def _decides_for(self, pad: int, sighting: _Sighting, now: float, *, crowded: bool) -> bool:
        sighting.clear_polls[pad] += not crowded
        if crowded:
            sighting.crowded.add(pad)
        no_more_to_learn = now - sighting.last_read >= _LIFTED_AFTER or now - sighting.since >= _GIVE_UP_AFTER
        return sighting.reads[pad] >= _FEW_READS and self._is_ahead(
            pad, sighting, 0 if no_more_to_learn else LEAD
        )

    def _is_ahead(self, pad: int, sighting: _Sighting, by: int) -> bool:
        most = max((reads for other, reads in sighting.reads.items() if other != pad), default=0)
        return sighting.owner is None and sighting.reads[pad] - most >= by

    def _forget(self, now: float) -> None:
        for uid in [uid for uid, seen in self.sightings.items() if now - seen.last_read >= _FORGET_AFTER]:
            self._end(uid)

    def _end(self, uid: bytes) -> None:
        reads = self.sightings.pop(uid).reads
        if len(reads) > 1:
            self._clean_taps = 0
        elif reads.total() >= _FEW_READS:
            self._clean_taps += 1
        if self._clean_taps >= _TAPS_TO_TRUST:
            self._set_wary(False)

    def _set_wary(self, wary: bool) -> None:
        self._clean_taps = 0
        if wary != self.wary:
            self.wary = wary
            self._wary_changed(wary)
