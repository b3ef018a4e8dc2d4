from rummy_table.events import PartKind
from rummy_table.prompts.ai import AiDraws, Confirmation
from rummy_table.prompts.decks import TwoCardsAtOnce, UnknownTag
from rummy_table.prompts.service import PartName
from rummy_table.prompts.turn import (
    OneCardOnly,
    OutOfTurn,
    PickUp,
    SelectOnlyOne,
    Station,
    StepIsMissing,
    TurnIsUnfinished,
)
from tests.play.steps import (
    RESTED_GAP,
    begin,
    bounces,
    counts_for_seat_2,
    discard,
    frame_on,
    heard,
    moves,
    prompt,
    says,
    shows,
    taps,
    throw,
)

BANK_CARD = bytes.fromhex("04112233445566")


def test_a_resting_or_flickering_card_is_one_tap(t):
    begin(t)
    t.tap(1, "3D")
    t.place(1, "KD")
    t.wait(20)
    for _ in range(3):
        t.lift(1)
        t.wait(0.3)
        t.place(1, "KD")
        t.wait(0.3)
    assert moves(t) == ["1 draw 3D"]


def test_a_card_that_lies_there_when_the_reader_starts_is_no_tap(t):
    begin(t)
    t.unplug(1)
    t.place(1, "3D")
    t.plug(1)
    t.wait(2)
    assert moves(t) == []
    t.lift(1)
    t.wait(RESTED_GAP)
    t.tap(1, "3D")
    assert moves(t) == ["1 draw 3D"]


def test_after_two_cards_at_once_the_pad_waits_until_it_is_empty(t):
    begin(t)
    t.place(1, "3D")
    t.place(1, "QD")
    bounces(t, TwoCardsAtOnce, t.wait, 0.5)
    t.tap(1, "TC")
    assert moves(t) == []
    t.lift(1)
    t.wait(RESTED_GAP)
    t.tap(1, "3D")
    assert moves(t) == ["1 draw 3D"]


def test_a_foreign_tag_gets_one_message_then_silence(either):
    t = either
    begin(t)
    bounces(t, UnknownTag, t.tap_uid, 1, BANK_CARD)
    t.wait(6)
    t.tap_uid(1, BANK_CARD)
    for number in range(3):  # a phone makes up a new UID each time
        t.tap_uid(1, bytes([8, 1, 2, number]))
    assert heard(t) == []
    shows(t, PickUp, seat=1)


def test_a_card_that_the_next_pad_reads_too_counts_once(t):
    begin(t)
    for card, pads in (("3D", (2, 1)), ("KD", (1, 2))):
        for pad in pads:
            t.place(pad, card)
            t.wait(0.12)
        t.lift(1)
        t.lift(2)
        t.wait(0.7)
    t.press(1, "discard")
    assert moves(t) == ["1 draw 3D", "1 discard KD"]
    shows(t, PickUp, seat=2)


def test_a_seat_with_a_broken_pad_borrows_one_until_it_is_back(t):
    begin(t)
    t.unplug(1)
    shows(t, PickUp, seat=1, station=Station(1, pad=2, keys=1))
    assert says(t, "pad 2")
    assert frame_on(t).failed == (PartName(PartKind.PAD, 1),)
    bounces(t, OutOfTurn(1, Station(1, pad=2, keys=1)), t.tap, 3, "3D")
    taps(t, 2, "3D KD")
    t.press(1, "discard")
    throw(t, 2, "TC")
    t.plug(1)
    shows(t, PickUp, station=Station(1, pad=1, keys=1))
    assert not says(t, "pad 2")
    t.tap(1, "TC")
    assert moves(t) == ["1 draw 3D", "1 discard KD", "2 draw TC", "2 discard TC", "1 take TC"]


def test_an_ai_with_a_broken_pad_uses_a_persons(t):
    begin(t, seats=["human", "easy"])
    t.unplug(2)
    throw(t, 1, "KH")
    assert prompt(t) == AiDraws(2, Confirmation(pad=1), slot=11)
    t.tap(1, "TC")
    assert moves(t)[-1] == "2 draw TC"


def test_the_smallest_build_names_the_pad_and_keys_to_use(small):
    begin(small)
    throw(small, 1, "3D")
    shows(small, PickUp, seat=2, station=Station(2, pad=1, keys=1))
    assert says(small, "pad 1, keys 1")


def test_a_forgotten_discard_is_asked_for_and_the_held_draw_then_counts(either):
    t = either
    begin(t)
    t.tap(1, "3D")
    t.tap(t.second, "TC")
    shows(t, StepIsMissing, seat=1, missing="discard", ahead=2)
    assert moves(t) == ["1 draw 3D"]
    bounces(t, OneCardOnly, t.tap, t.second, "JC")
    t.tap(1, "KD")
    shows(t, StepIsMissing, seat=1, missing="key", ahead=2)
    t.press(1, "discard")
    counts_for_seat_2(t, "TC", ["1 draw 3D", "1 discard KD"])


def test_a_forgotten_discard_key_is_asked_for(either):
    t = either
    begin(t)
    taps(t, 1, "3D 4H")
    t.tap(t.second, "TC")
    shows(t, StepIsMissing, seat=1, missing="key", ahead=2)
    t.press(1, "discard")
    counts_for_seat_2(t, "TC", ["1 draw 3D", "1 discard 4H"])


def test_a_whole_forgotten_turn_is_caught_up_with_its_meld(t):
    begin(t)
    t.tap(2, "KD")  # taken from the pile, where seat 1 had put it
    shows(t, TurnIsUnfinished, seat=1, missing="draw")
    t.wait(5)
    assert (t.light(1), t.light(2)) == ("green", "red")
    taps(t, 1, "3D 4H 5H 6H")
    t.press(1, "meld")
    discard(t, 1, "KD")
    shows(t, PickUp, seat=2)
    t.tap(2, "KD")
    assert moves(t) == ["1 draw 3D", "1 meld 4H 5H 6H", "1 discard KD", "2 take KD"]


def test_a_draw_before_a_whole_forgotten_turn_counts_once_its_seat_plays_on(t):
    begin(t)
    t.tap(2, "TC")
    shows(t, StepIsMissing, seat=1, missing="draw", ahead=2)
    assert (t.light(1), t.light(2)) == ("green", "red")
    throw(t, 1, "3D")
    assert moves(t) == ["1 draw 3D", "1 discard 3D"]
    discard(t, 2, "KC")
    assert moves(t)[2:] == ["2 draw TC", "2 discard KC"]


def test_a_draw_made_too_soon_can_be_put_back(t):
    begin(t)
    t.tap(1, "3D")
    t.tap(2, "TC")
    assert t.text(2).endswith("\nSeen")
    t.press(2, "seen")
    t.tap(1, "KD")
    assert moves(t) == ["1 draw 3D"]
    t.press(1, "discard")
    shows(t, PickUp, seat=2)


def test_clearing_a_selection_on_shared_keys_keeps_the_held_draw(small):
    t = small
    begin(t)
    taps(t, 1, "3D 4H 5H TC")
    bounces(t, SelectOnlyOne, t.press, 1, "discard")
    t.press(1, "seen")
    discard(t, 1, "5H")
    counts_for_seat_2(t, "TC", ["1 draw 3D", "1 discard 5H"])
