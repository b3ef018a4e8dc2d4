import pytest

from rummy_table.devices.taps import Claim, TapDetector
from rummy_table.events import TagArrived, TagLeft, TagsCollided
from tests.devices.bench import CARD, OTHER

RESTED_AWAY = 31  # polls, after which a tag that had rested is gone


class Pad:
    def __init__(self, warm=True, elsewhere=Claim.NONE):
        self.taps = TapDetector(1, lambda uid: elsewhere if uid == OTHER else Claim.NONE)
        self.now = 0.0
        if warm:
            self.polls(10)

    def polls(self, count, *uids, **options):
        events = []
        for _ in range(count):
            self.now += 0.04
            events += self.taps.poll(uids, self.now, **options)
        return events


def test_a_tapped_tag_counts_again_only_after_half_a_second_away():
    pad = Pad()
    assert pad.polls(1, CARD) == [TagArrived(1, CARD)]
    assert pad.polls(10) + pad.polls(2, CARD) + pad.polls(12) == []
    assert pad.polls(1) == [TagLeft(1, CARD)]
    assert pad.polls(1, CARD) == [TagArrived(1, CARD)]


@pytest.mark.parametrize("polls", [14, 100])
def test_a_tag_that_has_rested_must_stay_away_for_longer(polls):
    pad = Pad()
    assert pad.polls(polls, CARD) == [TagArrived(1, CARD)]
    assert pad.polls(29) + pad.polls(1, CARD) + pad.polls(29) == []
    assert pad.polls(2) == [TagLeft(1, CARD)]
    assert pad.polls(1, CARD) == [TagArrived(1, CARD)]


def test_time_without_polls_is_not_time_away():
    pad = Pad()
    pad.polls(1, CARD)
    pad.now += 60
    assert pad.polls(1) + pad.polls(1, CARD) == []


def test_another_tag_need_not_wait():
    pad = Pad()
    assert pad.polls(1, CARD) + pad.polls(1, OTHER) == [TagArrived(1, CARD), TagArrived(1, OTHER)]


def test_a_tag_there_at_the_start_is_no_tap_even_if_the_first_polls_miss_it():
    pad = Pad(warm=False)
    assert pad.polls(2) + pad.polls(50, CARD) + pad.polls(RESTED_AWAY) == []
    assert pad.polls(1, CARD) == [TagArrived(1, CARD)]


def test_after_a_collision_the_pad_waits_until_it_is_empty():
    pad = Pad()
    assert pad.polls(5, CARD, OTHER) == [TagsCollided(1)]
    assert pad.polls(50, OTHER) + pad.polls(3) + pad.polls(1, CARD) + pad.polls(RESTED_AWAY) == []
    assert pad.polls(1, CARD) == [TagArrived(1, CARD)]


def test_a_collision_without_uids_blocks_the_pad_too():
    pad = Pad()
    pad.polls(1, CARD)
    assert pad.polls(1, collision=True) + pad.polls(1, OTHER) == [TagsCollided(1)]
    assert pad.polls(13) == [TagLeft(1, CARD)]


def test_a_tag_that_rests_on_another_pad_is_neither_a_tap_nor_a_collision():
    pad = Pad(elsewhere=Claim.RESTING)
    assert pad.polls(5, OTHER) + pad.polls(5, CARD, OTHER) == [TagArrived(1, CARD)]


def test_a_tag_that_another_pad_has_just_read_must_show_twice_running():
    pad = Pad(elsewhere=Claim.FRESH)
    assert pad.polls(1, OTHER) + pad.polls(1) + pad.polls(1, OTHER) == []
    pad.now += 0.3  # a poll was lost
    assert pad.polls(1, OTHER) == []
    assert pad.polls(1, OTHER) == [TagArrived(1, OTHER)]


def test_a_phone_arrives_once_under_all_its_uids():
    pad = Pad()
    events = [event for n in range(100) for event in pad.polls(1, bytes([8, 1, 2, n]))]
    first = bytes([8, 1, 2, 0])
    assert events + pad.polls(RESTED_AWAY) == [TagArrived(1, first), TagLeft(1, first)]
