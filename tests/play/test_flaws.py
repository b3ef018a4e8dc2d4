"""A refused meld says what is wrong with it, but only to the seat that holds the cards."""

import pytest

from rummy_table.cards import NO_CARDS, CardSet
from rummy_table.engine.refusals import DoesNotFit, Flaw, NotAMeld
from rummy_table.prompts.turn import CardCannotGo
from tests.play.steps import begin, bounces, change, heard, meld, says, shows, taps

HANDS = "JS QS KS AS 2S 4H 5H 6H 7H 8H", "AC 3C 5C 7C 9H 2D 4D 8D QH KC"
ACE_IS_LOW = "ace is low in this game"

every_flaw = pytest.mark.parametrize(
    ("cards", "options", "flaw", "words"),
    [
        ("QS KS AS", {}, Flaw.ACE_IS_LOW, ACE_IS_LOW),
        ("QS KS", {}, Flaw.TOO_FEW, "three cards or more"),
        ("QS KS 4H", {}, Flaw.MIXED, "one rank, or all of one suit"),
        ("4H 5H 7H", {}, Flaw.GAP, "no gap"),
        ("KS AS 2S", {}, Flaw.ROUND_THE_CORNER, "round the corner"),
        ("KS AS 2S", {"ace_high": True}, Flaw.ROUND_THE_CORNER, "round the corner"),
        ("4H 5H 6H 7H 8H", {"short_melds": True}, Flaw.TOO_MANY, "four cards at most"),
    ],
)


def offer(t, cards, **options):
    begin(t, *HANDS, **options)
    taps(t, 1, f"3D {cards}")
    bounces(t, NotAMeld, t.press, 1, "meld")


def reads(t, words, screen="centre"):
    return words in " ".join(t.text(screen).split())


@every_flaw
def test_the_flaw_is_on_the_seats_own_screen_only(t, cards, options, flaw, words):
    offer(t, cards, **options)
    shows(t, NotAMeld, 1, cards=CardSet.parse(cards), why=flaw)
    shows(t, NotAMeld, cards=NO_CARDS, why=None)
    assert [screen for screen in ("centre", 1, 2, 3, 4) if reads(t, words, screen)] == [1]


@every_flaw
def test_without_a_seat_screen_the_flaw_is_behind_seen(small, cards, options, flaw, words):
    t = small
    offer(t, cards, **options)
    assert reads(t, "hold Seen")
    assert not reads(t, words)
    t.hold(1, "seen")
    t.wait(1)
    shows(t, NotAMeld, why=flaw)
    assert reads(t, words)
    t.release(1, "seen")
    t.wait(0.3)
    shows(t, NotAMeld, why=None)
    assert not reads(t, words)


def test_a_covered_hands_flaw_is_behind_seen(t):
    change(t, "show_hand")
    offer(t, "QS KS AS")
    shows(t, NotAMeld, 1, why=None)
    t.hold(1, "seen")
    t.wait(1)
    assert reads(t, ACE_IS_LOW, 1)
    assert not reads(t, ACE_IS_LOW)


def test_the_centre_looks_and_sounds_the_same_whichever_cards_were_tapped(either):
    t, noticed = either, set()
    begin(t, *HANDS)
    t.tap(1, "3D")
    for cards in ("QS KS AS", "QS KS 4H", "4H 5H 7H", "KS AS 2S"):
        heard(t)
        taps(t, 1, cards)
        tapped = t.image("centre").tobytes()
        t.press(1, "meld")
        shows(t, NotAMeld)
        noticed.add((tapped, t.text("centre"), t.image("centre").tobytes(), tuple(heard(t))))
    assert len(noticed) == 1


def test_with_the_ace_high_the_same_cards_are_a_run(t):
    begin(t, *HANDS, ace_high=True)
    t.tap(1, "3D")
    meld(t, 1, "QS KS AS")
    assert t.record().endswith("1 meld QS KS AS\n")


@pytest.mark.parametrize("by_key", [True, False], ids=["meld", "tap"])
def test_an_ace_laid_off_after_the_king_is_told_that_it_is_low(t, by_key):
    begin(t, *HANDS)
    t.tap(1, "3D")
    meld(t, 1, "JS QS KS")
    t.tap(1, "AS")
    if by_key:
        t.press(1, "meld")
    else:
        t.tap(1, "KS")
    if by_key:
        assert shows(t, CardCannotGo, 1).rule.why is Flaw.ACE_IS_LOW
        shows(t, CardCannotGo, rule=None)
    else:
        shows(t, DoesNotFit, 1, why=Flaw.ACE_IS_LOW)
        shows(t, DoesNotFit, why=None)
    assert reads(t, ACE_IS_LOW, 1)
    assert not says(t, "A♠")


def test_the_centre_does_not_tell_whether_one_card_nearly_fits(either):
    t, noticed = either, set()
    begin(t, *HANDS)
    t.tap(1, "3D")
    meld(t, 1, "JS QS KS")
    for card in ("AS", "4H"):
        meld(t, 1, card)
        noticed.add(t.text("centre"))
    assert len(noticed) == 1


def test_a_refusal_stays_for_as_long_as_seen_is_held_to_read_it(small):
    offer(small, "QS KS AS")
    small.hold(1, "seen")
    small.wait(7)
    assert reads(small, ACE_IS_LOW)
