import pytest

from rummy_table.cards import NO_CARDS, Card, CardSet
from rummy_table.prompts.ai import (
    AiDigs,
    AiDiscards,
    AiDraws,
    Confirmation,
    WrongAiCard,
)
from rummy_table.prompts.turn import (
    CardIsBuried,
    Digs,
    FinishTheDig,
    PickUp,
    Shed,
    WhichDig,
)
from rummy_table.views import Standing
from tests.play.steps import (
    ONE,
    begin,
    board,
    bounces,
    change,
    discard,
    moves,
    prompt,
    shown,
    shows,
    stock_after,
    take,
    taps,
    throw,
)

TENS = CardSet.parse("TC TD TS")


def pile_up(t, cards, second=2, **options):
    """The pile is the 2H and then these cards, an even number of them. Seat 1 is to start its turn."""
    begin(t, game="thousand", upcard="2H", **options)
    for number, card in enumerate(cards.split()):
        throw(t, second if number % 2 else 1, card)


@pytest.mark.parametrize(
    ("deep_draw", "extras", "above", "held"), [("pile", 2, None, 12), ("meld", 1, Card.parse("TC"), 11)]
)
def test_a_dig_says_what_to_pick_up_and_meld_confirms(either, deep_draw, extras, above, held):
    t = either
    pile_up(t, "TC 3D TD TS", t.second, deep_draw=deep_draw)
    shows(t, PickUp, seat=1, may_draw=True, may_take=False, may_dig=True)
    bounces(t, CardIsBuried, t.tap, 1, "3D")
    t.tap(1, "TS")
    assert shown(t) == Digs(1, TENS, extras, above)
    bounces(t, FinishTheDig, t.press, 1, "discard")
    t.press(1, "meld")
    assert moves(t)[-1] == "1 dig TC TD TS"
    assert board(t).standings[0] == Standing(total=0, cards=held, melded=30)
    discard(t, 1, "3D")
    assert moves(t)[-1] == "1 discard 3D"


def test_pile_cards_are_tapped_until_they_name_one_meld(t):
    pile_up(t, "TC TD JD QD TH TS")  # any three tens with the top one, or all four
    t.tap(1, "TC")
    shows(t, Digs, meld=NO_CARDS)
    t.press(1, "seen")
    shows(t, PickUp, seat=1, may_draw=True, may_take=False, may_dig=True)
    t.tap(1, "TS")
    bounces(t, WhichDig, t.press, 1, "meld")
    taps(t, 1, "TD TH")
    shows(t, Digs, meld=CardSet.parse("TD TH TS"))
    t.tap(1, "TC")
    t.press(1, "meld")
    assert moves(t)[-1] == "1 dig TC TD TH TS"


def test_a_draw_stays_legal_when_a_dig_is_half_tapped(t):
    pile_up(t, "TC 3D TD TS")
    taps(t, 1, "TD 8S")
    assert moves(t)[-1] == "1 draw 8S"


@pytest.mark.parametrize(("key", "last"), [("meld", "1 dig TC TD TS"), ("seen", "1 take TS")])
def test_a_take_can_still_become_the_dig(either, key, last):
    t = either
    pile_up(t, "TC 3D TD TS", t.second, must_dig=False)
    shows(t, PickUp, may_draw=True, may_take=True, may_dig=True)
    take(t, 1, "TS")
    assert moves(t)[-1] == "1 take TS"
    t.tap(1, "TC")
    shows(t, Digs, meld=TENS)
    t.press(1, key)
    assert moves(t)[-2:] == ["2 discard TS", last]
    shows(t, Shed, seat=1, tapped=None)


def ai_discards_its_king(t, first_discard):
    low = "2S 3C 5C 7H 3H 2D 4S 6D 8S KC"
    begin(t, ONE, low, game="thousand", upcard="KH", seats=["human", "easy"])
    throw(t, 1, first_discard)
    assert type(prompt(t)) is AiDraws
    t.tap(t.second, "TS")
    assert prompt(t) == AiDiscards(2, Confirmation(t.second), 10, Card.parse("KC"))


@pytest.mark.parametrize("by_taps", [False, True], ids=["seen", "taps"])
def test_an_ai_digs_into_its_free_slots(either, by_taps):
    t = either
    ai_discards_its_king(t, "QD")
    t.press(1, "seen")
    throw(t, 1, "KS")
    assert prompt(t) == AiDigs(2, Confirmation(None), CardSet.parse("KC KH KS"), extras=1, above=None)
    if by_taps:
        taps(t, t.second, "KS KH KC" if t.second == 2 else "KS KS KH KC")
    else:
        t.press(1, "seen")
    assert moves(t)[-1] == "2 dig KC KH KS"
    assert prompt(t) == AiDiscards(2, Confirmation(t.second), 10, Card.parse("QD"))


def test_a_quick_dig_confirms_the_ais_discard(either):
    t = either
    ai_discards_its_king(t, "KS")
    t.tap(1, "KH")
    t.press(1, "meld")
    assert moves(t)[-2:] == ["2 discard KC", "1 dig KC KH KS"]


def test_a_seat_screen_holds_42_cards(t):
    one, two = "2C 5C 8C JC 3D 6D", "9D QD 4H 7H TH KH"
    begin(t, one, two, game="thousand", upcard="AC")
    pile = [*stock_after(one, two, "AC AD AH KS"), "AD", "AH"]
    for number, card in enumerate(pile):
        throw(t, number % 2 + 1, card)
    taps(t, 1, "AC AD")
    t.press(1, "meld")
    assert board(t).standings[0] == Standing(total=0, cards=42, melded=39)
    held = {Card.parse(card).label for card in [*one.split(), *pile[:-2]]}
    assert len(held) == 42
    assert held <= set(t.text(1).splitlines())
    plain = t.image(1).tobytes()
    t.tap(1, "2C")
    assert t.image(1).tobytes() != plain
    t.press(1, "discard")
    assert moves(t)[-1] == "1 discard 2C"


@pytest.mark.parametrize("turns", [0, 3], ids=["landscape", "portrait"])
def test_cards_beyond_the_rack_lie_in_a_numbered_row(t, turns):
    change(t, *["orientation"] * turns)
    hands = "4H 5H 6H 9C 9D 9S 2C 7D 9H 8H AS AD", "2S 3C 5C 7H 3H 2D 4S 6D 8S 4D 7C 6S"
    begin(t, *hands, game="thousand", upcard="KH", seats=["human", "easy"])
    t.unplug(4)  # its alert takes a line
    for thrown, drawn in (("QD", "KC"), ("JD", "TS")):
        throw(t, 1, thrown)
        prompt(t)
        t.tap(2, drawn)
        prompt(t)
        t.press(1, "seen")
    throw(t, 1, "TD")
    t.wait(1)
    shows(t, AiDigs, extras=3, above=None)
    t.press(1, "seen")
    prompt(t)
    bounces(t, WrongAiCard(13, "rack", (14,)), t.tap, 2, "TS")
    bounces(t, WrongAiCard(1, "rack", (14,)), t.tap, 2, "2S")
    t.tap(2, "KC")
    throw(t, 1, "QS")
    assert prompt(t).slot == 14
    bounces(t, WrongAiCard(15, "stock"), t.tap, 2, "KH")
