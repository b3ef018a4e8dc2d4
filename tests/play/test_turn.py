import pytest

from rummy_table.cards import NO_CARDS, Card, CardSet
from rummy_table.engine.refusals import (
    AlreadyDrew,
    DoesNotFit,
    DrawFirst,
    JustTaken,
    MeldFirst,
    NoLayoffs,
    NotAMeld,
    NotHeld,
    NotOwnMeld,
)
from rummy_table.prompts.turn import (
    CardCannotGo,
    CardIsBuried,
    Did,
    NotAPickup,
    OutOfTurn,
    PickUp,
    SelectOneToLayOff,
    SelectOnlyOne,
    SelectToDiscard,
    SelectToMeld,
    Shed,
    Station,
)
from rummy_table.screens.scene import HandView
from tests.play.steps import (
    begin,
    board,
    bounces,
    change,
    discard,
    frame_on,
    heard,
    meld,
    moves,
    says,
    shows,
    take,
    taps,
    throw,
)


def test_an_ordinary_turn_is_tap_tap_discard(either):
    t = either
    begin(t)
    heard(t)
    t.tap(1, "3D")
    discard(t, 1, "KD")
    assert heard(t) == ["move", "click", "move"]
    assert board(t).last_step == Did("discard", 1, Card.parse("KD"))
    take(t, t.second, "KD")
    assert moves(t) == ["1 draw 3D", "1 discard KD", "2 take KD"]


def test_cards_of_one_meld_stay_selected_and_any_other_replaces_them(t):
    def selected():
        return frame_on(t, 1).screen.content.selected

    begin(t)
    taps(t, 1, "3D 4H 6H")
    assert selected() == CardSet.parse("4H 6H")
    t.tap(1, "4H")
    assert selected() == CardSet.parse("4H 6H")
    t.tap(1, "9C")
    assert selected() == CardSet.parse("9C")
    t.press(1, "seen", seconds=1)
    assert selected() == CardSet.parse("9C")
    shows(t, Shed, tapped=None)
    t.press(1, "seen")
    assert selected() == NO_CARDS


def test_the_centre_counts_the_cards_tapped_by_a_seat_with_no_screen(small):
    t = small
    begin(t)
    t.tap(1, "3D")
    taps(t, 1, "4H 6H")
    shows(t, Shed, tapped=2)
    t.tap(1, "4H")
    shows(t, Shed, tapped=2)
    t.tap(1, "9C")
    shows(t, Shed, tapped=3)
    t.press(1, "seen", seconds=1)
    shows(t, Shed, tapped=3)
    t.press(1, "seen")
    shows(t, Shed, tapped=None)
    meld(t, 1, "9S 9C 9D")
    assert moves(t) == ["1 draw 3D", "1 meld 9C 9D 9S"]


def test_seen_clears_a_bounce_and_the_selection_together(small):
    t = small
    begin(t)
    taps(t, 1, "3D 4H 5H")
    bounces(t, AlreadyDrew(1), t.tap, 1, "QD")
    t.wait(5)
    shows(t, Shed, tapped=2)
    bounces(t, AlreadyDrew(1), t.tap, 1, "QD")
    t.press(1, "seen")
    shows(t, Shed, tapped=None)


def test_meld_overlooks_one_stray_card(either):
    t = either
    begin(t)
    t.tap(1, "3D")
    meld(t, 1, "KD 4H 5H 6H")
    assert moves(t) == ["1 draw 3D", "1 meld 4H 5H 6H"]


@pytest.mark.parametrize("strays", ["KD JS", "8H"], ids=["two", "of its suit"])
def test_meld_judges_every_card_tapped_and_a_refusal_clears_them(either, strays):
    t = either
    begin(t)
    taps(t, 1, f"8H {strays} 4H 5H 6H")
    bounces(t, NotAMeld, t.press, 1, "meld")
    bounces(t, SelectToMeld, t.press, 1, "meld")
    bounces(t, SelectToDiscard, t.press, 1, "discard")
    meld(t, 1, "4H 5H 6H")
    assert moves(t) == ["1 draw 8H", "1 meld 4H 5H 6H"]


def test_a_bounce_that_asks_for_seen_needs_only_one_press(either):
    t = either
    begin(t)
    taps(t, 1, "3D 4H 5H")
    bounces(t, SelectOnlyOne, t.press, 1, "discard")
    t.press(1, "seen")
    discard(t, 1, "5H")
    assert moves(t)[-1] == "1 discard 5H"


def test_a_second_tap_discards_only_a_plain_card(either):
    t = either
    begin(t)
    taps(t, 1, "3D 3D 3D 4H 4H KD JS KD")
    assert moves(t) == ["1 draw 3D"]
    t.tap(1, "KD")
    assert moves(t) == ["1 draw 3D", "1 discard KD"]
    heard(t)
    t.press(1, "discard")  # out of habit
    assert heard(t) == ["click"]


def test_a_card_that_can_be_laid_off_is_not_plain(t):
    change(t, "single_click")
    after_two_melds(t)
    taps(t, 2, "7H 7H")
    assert moves(t)[-1] == "2 draw TC"


def test_single_click_discards_a_plain_card_if_nothing_is_selected(either):
    t = either
    begin(t)
    t.choose("single_click")
    t.choose("continue")
    bounces(t, DrawFirst(1), t.tap, 1, "KD")
    taps(t, 1, "3D 3D KD")
    assert moves(t) == ["1 draw 3D"]
    t.press(1, "seen")
    t.tap(1, "JS")
    assert moves(t) == ["1 draw 3D", "1 discard JS"]


def after_two_melds(t, second=2, **options):
    begin(t, **options)
    t.tap(1, "3D")
    meld(t, 1, "4H 5H 6H")
    meld(t, 1, "9C 9D 9S")
    discard(t, 1, "KD")
    t.tap(second, "TC")


def test_a_card_is_laid_off_by_meld_or_by_a_tap_on_the_meld(either):
    t, pad = either, either.second
    after_two_melds(t, pad)
    bounces(t, SelectOneToLayOff, t.tap, pad, "5H")
    t.tap(pad, "7H")
    bounces(t, DoesNotFit(2, None, CardSet.parse("9C 9D 9S"), why=None), t.tap, pad, "9C")
    t.tap(pad, "7H")
    t.tap(pad, "5H")
    meld(t, pad, "9H")
    assert moves(t)[-2:] == ["2 layoff 7H on 5H", "2 layoff 9H on 9C"]


@pytest.mark.parametrize(("last", "onto"), [(None, "4H"), ("7S", "7S")])
def test_a_card_that_fits_two_melds_goes_on_the_first_or_the_one_tapped(t, last, onto):
    begin(t, "4H 5H 6H 7C 7D 7S 7H KD JS 2C", "AC 3C 5C TH 9H 2D 4S 8D QS KC")
    t.tap(1, "3D")
    meld(t, 1, "4H 5H 6H")
    meld(t, 1, "7C 7D 7S")
    t.tap(1, "7H")
    if last:
        t.tap(1, last)
    else:
        t.press(1, "meld")
    assert moves(t)[-1] == f"1 layoff 7H on {onto}"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"layoff": "none"}, NoLayoffs),
        ({"layoff": "own"}, NotOwnMeld),
        ({"meld_first": True}, MeldFirst),
    ],
)
def test_a_barred_lay_off_gives_the_rule(t, options, reason):
    after_two_melds(t, **options)
    t.tap(2, "7H")
    assert not says(t, "Meld", 2)
    bounces(t, CardCannotGo(2, rule=None), t.press, 2, "meld")
    assert type(shows(t, CardCannotGo, 2).rule) is reason
    t.tap(2, "7H")
    bounces(t, reason, t.tap, 2, "6H")


def test_every_illegal_gesture_says_why(t):
    begin(t)
    out_of_turn = OutOfTurn(1, Station(1, pad=1, keys=1))
    for reason, *gesture in [
        (DrawFirst(1), t.tap, 1, "KD"),
        (DrawFirst(1), t.press, 1, "meld"),
        (DrawFirst(1), t.press, 1, "discard"),
        (NotAPickup, t.tap, 1, "AC"),
        (out_of_turn, t.tap, 2, "AC"),
        (out_of_turn, t.tap, 2, "QD"),
        (out_of_turn, t.tap, 3, "3D"),
        (out_of_turn, t.press, 2, "discard"),
    ]:
        bounces(t, reason, *gesture)
    t.tap(1, "QD")
    for reason, *gesture in [
        (AlreadyDrew(1), t.tap, 1, "3D"),
        (NotHeld(1, NO_CARDS), t.tap, 1, "AC"),
        (SelectToMeld, t.press, 1, "meld"),
        (SelectToDiscard, t.press, 1, "discard"),
        (out_of_turn, t.press, 2, "meld"),
    ]:
        bounces(t, reason, *gesture)
    t.tap(1, "QD")
    bounces(t, JustTaken(Card.parse("QD")), t.press, 1, "discard")
    t.tap(1, "QD")
    bounces(t, CardCannotGo, t.press, 1, "meld")
    discard(t, 1, "KD")
    t.tap(2, "3D")
    discard(t, 2, "KC")
    bounces(t, CardIsBuried, t.tap, 1, "KD")


def test_throw_back_lets_the_taken_card_go(t):
    begin(t, throw_back=True)
    throw(t, 1, "QD")
    assert moves(t) == ["1 take QD", "1 discard QD"]


def test_a_bounce_blinks_red_takes_over_the_screens_and_passes(t):
    begin(t)
    t.place(1, "KD")
    lights = []
    for _ in range(12):
        t.wait(0.05)
        lights.append(t.light(1))
    assert {"red", "off"} <= set(lights)
    assert t.text(1) == t.text("centre")
    assert isinstance(frame_on(t, 2).screen.content, HandView)
    t.wait(4)
    assert t.light(1) == "green"
    shows(t, PickUp, seat=1)


def test_with_sound_off_the_table_is_silent(t):
    change(t, "sound")
    heard(t)
    begin(t)
    t.tap(1, "KD")
    shows(t, DrawFirst, seat=1)
    assert heard(t) == []
