import pytest

from rummy_table import Rules
from rummy_table.events import PartKind
from rummy_table.prompts.deal import (
    AlreadyInRack,
    CardDisputed,
    CardOfAnotherHeap,
    CardTooMany,
    CardWasDealt,
    Heap,
    HeapIsShort,
    HeapsAreIn,
    NobodyPlaysHere,
    TapHeaps,
    TurnUpcard,
)
from rummy_table.prompts.service import PartName
from rummy_table.prompts.turn import (
    PickUp,
)
from tests.play.steps import (
    ONE,
    STRAIGHT,
    TWO,
    bounces,
    frame_on,
    heard,
    says,
    shows,
    taps,
)


def counts(t):
    return [heap.count for heap in shows(t, TapHeaps).heaps]


def heaps_called(t):
    """The pad of each heap that is wanted now."""
    return {heap.seat: heap.pad for heap in shows(t, TapHeaps).heaps if heap.wanted}


def test_the_table_names_the_dealer_and_counts_all_heaps_at_once(t):
    t.start(STRAIGHT, ["human", "human"], dealer=2)
    shows(t, TapHeaps, dealer=2, each=10)
    assert [t.light(seat) for seat in (1, 2, 3, 4)] == ["green", "green", "off", "off"]
    t.place(1, "4H")
    t.place(2, "AC")
    t.wait(0.5)
    t.lift(1)
    t.wait(0.7)
    taps(t, 1, "5H 4H 5H")
    assert counts(t) == [2, 1]
    shows(t, Heap, 1, seat=1, count=2, each=10)
    assert "bounce" not in heard(t)


def test_seen_moves_on_when_all_are_in_and_the_upcard_goes_on_any_pad(t):
    t.start(STRAIGHT, ["human", "human"], dealer=2)
    taps(t, 1, ONE)
    assert (t.light(1), t.light(2)) == ("red", "green")
    bounces(t, HeapIsShort(2, count=0, each=10, pad=2), t.press, 1, "seen")
    bounces(t, CardTooMany(1, each=10), t.tap, 1, "3H")
    taps(t, 2, TWO)
    shows(t, HeapsAreIn)
    bounces(t, HeapsAreIn, t.press, 1, "meld")
    t.press(2, "seen")
    shows(t, TurnUpcard)
    bounces(t, CardWasDealt, t.tap, 1, "AC")
    bounces(t, TurnUpcard, t.press, 1, "discard")
    t.tap(4, "QD")
    assert t.record().endswith("upcard QD\n")
    shows(t, PickUp, seat=1, may_draw=True, may_take=True)


def test_a_card_that_another_seat_tapped_goes_to_whoever_taps_it_again(t):
    t.start(STRAIGHT, ["human", "human"], dealer=2)
    t.tap(1, "AC")
    bounces(t, CardDisputed(1), t.tap, 2, "AC")
    t.tap(2, "AC")
    assert counts(t) == [0, 1]
    bounces(t, NobodyPlaysHere, t.tap, 3, "KD")


def test_a_full_heap_is_told_to_hand_over_another_seats_card(t):
    t.start(STRAIGHT, ["human", "human"], dealer=2)
    t.tap(2, "AC")
    taps(t, 1, ONE)
    bounces(t, CardOfAnotherHeap(2, slot=None), t.tap, 1, "AC")


def test_an_ais_cards_go_face_down_into_slots_in_order(either):
    t = either
    t.start(STRAIGHT, ["easy", "human"], dealer=2)
    taps(t, 1, "4H 5H 5H")
    assert shows(t, TapHeaps).heaps[0].slot == 3
    assert says(t, "slot 3")
    assert says(t, "face down")
    bounces(t, AlreadyInRack(1, slot=1), t.tap, 1, "4H")


def test_a_shared_pad_asks_for_one_heap_at_a_time(small):
    t = small
    t.start(STRAIGHT, ["human", "human"], dealer=1)
    assert (counts(t), heaps_called(t)) == ([0, 0], {1: 1})
    taps(t, 1, ONE + " KD")
    assert "bounce" not in heard(t)
    assert (counts(t), heaps_called(t)) == ([10, 0], {2: 1})
    t.tap(1, "AC")
    for _ in range(2):
        bounces(t, CardOfAnotherHeap(1, slot=None), t.tap, 1, "4H")
    t.press(1, "seen")
    assert counts(t) == [10, 1]


@pytest.mark.parametrize("turns", [0, 3], ids=["landscape", "portrait"])
@pytest.mark.parametrize("seats", [["human"] * 4, ["easy"] * 3 + ["human"]], ids=["people", "ais"])
def test_four_heaps_fit_the_centre_with_a_pad_down(either, seats, turns):
    t = either
    for _ in range(turns):
        t.choose("orientation")
    t.start(Rules.preset("straight", players=4, deal=9), seats, dealer=1)
    assert counts(t) == [0, 0, 0, 0]
    t.tap(1, "AC")
    t.unplug(1)
    assert frame_on(t).failed == (PartName(PartKind.PAD, 1),)
    assert counts(t) == [1, 0, 0, 0]
    assert t.text("centre").count("/9") == 4
