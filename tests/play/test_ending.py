import pytest

from rummy_table.cards import NO_CARDS, Card
from rummy_table.engine.refusals import (
    ShowLeavesOut,
)
from rummy_table.prompts.deal import (
    TapHeaps,
)
from rummy_table.prompts.ending import HandEnds, HandIsOver, HandPoints, Reveal, Totals
from rummy_table.prompts.menus import MenuList
from rummy_table.prompts.turn import (
    PickUp,
    Restock,
)
from rummy_table.views import Standing
from tests.play.steps import (
    READY,
    TWO,
    begin,
    board,
    bounces,
    discard,
    heard,
    meld,
    moves,
    says,
    shown,
    shows,
    stock_after,
    take,
    taps,
    throw,
)

FOUR = (
    "AC 3C 5C 7C 9C JC KC 2D 4D",
    "6D 8D TD QD AH 3H 5H 7H 9H",
    "JH KH 2S 4S 6S 8S TS QS 2C",
    "4C 6C 8C TC QC AD 3D 5D 7D",
)
STOCK = stock_after(*FOUR, "KS")


def lay_all_but_the_king(t):
    t.tap(1, "4S")
    for cards in ("4H 5H 6H", "9C 9D 9S", "AS 2S 3S 4S"):
        meld(t, 1, cards)


def go_out(t, two="AC 3C 5C 7H 9H 2D 6S 8D QS KC", **options):
    begin(t, READY, two, **options)
    lay_all_but_the_king(t)
    heard(t)
    discard(t, 1, "KD")


def next_page(t):
    t.wait(3)
    return shown(t)


def test_a_hand_ends_with_the_cards_the_points_the_totals_and_continue(either):
    t = either
    go_out(t)
    shows(t, HandEnds, ending="out", seat=1, rummy=True, doubled=True)
    assert heard(t)[-1] == "hand"
    next_page(t)
    shows(t, Reveal, seat=2, deadwood=61, melded=None)
    assert {"A♣", "K♣"} <= set(t.text("centre").splitlines())
    assert next_page(t) == HandPoints(1, (122, 0), (None, None))
    assert next_page(t) == Totals((122, 0), None, ("continue", "home"), cursor=0)
    bounces(t, HandIsOver(game_too=False), t.tap, 1, "3D")
    t.press(1, "meld")
    shows(t, TapHeaps, dealer=1, each=10)


def test_a_habitual_discard_key_after_the_last_tap_skips_nothing(t):
    begin(t, READY, "AC 3C 5C 7H 9H 2D 6S 8D QS KC")
    lay_all_but_the_king(t)
    taps(t, 1, "KD KD")
    t.press(1, "discard")
    shows(t, HandEnds, seat=1)


def test_the_game_ends_with_a_trophy_and_home_keeps_it(t):
    go_out(t, target=100)
    for _ in range(3):
        t.press(2, "discard")
    assert shown(t) == Totals((122, 0), 1, ("new_game", "home"), cursor=0)
    assert heard(t)[-1] == "trophy"
    assert (t.light(1), t.light(2)) == ("green", "red")
    record = t.record()
    t.press(2, "discard")
    t.press(2, "meld")
    assert "settings" in [entry.id for entry in shows(t, MenuList).entries]
    assert t.record() == record


def test_attached_and_held_cards_are_no_deadwood_and_a_score_can_be_negative(t):
    go_out(t, "7H 8H 9H 2C 2D 2H QS KC JD 5S", game="thousand", attach=True)
    assert next_page(t).deadwood == 30
    assert next_page(t).points == (64, 0)
    t.deal(["AC 3C 5C 7H 9H 2D 6S 8D QS KC", READY], "QD")
    t.tap(2, "4S")
    for cards in ("4H 5H 6H", "9C 9D 9S", "AS 2S 3S 4S"):
        meld(t, 2, cards)
    discard(t, 2, "KD")
    assert next_page(t).deadwood == 57
    assert next_page(t).points == (-57, 64)


def test_negative_totals_show_during_the_next_hand(t):
    go_out(t, game="thousand")
    t.deal([READY, TWO], "QD")
    assert board(t).standings[1] == Standing(total=-73, cards=10, melded=0)
    assert says(t, "-73")
    assert says(t, "-73", 2)


def test_a_show_is_one_key_and_the_table_groups_the_hand(either):
    t = either
    begin(t, READY, "AC 3C 5C 7H 9H 2D 6S 8D QS KC", game="thousand", hidden=True)
    taps(t, 1, "3D 4H 5H 6H")
    bounces(t, ShowLeavesOut(1, NO_CARDS), t.press, 1, "meld")
    discard(t, 1, "3D")
    throw(t, t.second, "4S")
    take(t, 1, "4S")
    t.press(1, "meld")
    assert moves(t)[-1].endswith("shed KD")
    shows(t, HandEnds, shed=Card.parse("KD"), rummy=False)
    groups = tuple(tuple(map(Card.parse, group.split())) for group in ("AS 2S 3S 4S", "4H 5H 6H", "9D 9S 9C"))
    next_page(t)
    shows(t, Reveal, seat=1, loose=(), groups=groups, deadwood=0)


def run_down_the_stock(t, cards, first_seat=1):
    for number, card in enumerate(cards, first_seat - 1):
        throw(t, number % 4 + 1, card)


@pytest.mark.parametrize("stock", ["reset", "shuffle"])
def test_the_table_says_when_and_how_to_restock(t, stock):
    begin(t, *FOUR, upcard="KS", stock=stock)
    run_down_the_stock(t, STOCK)
    shows(t, Restock, shuffle=stock == "shuffle")
    if stock == "reset":
        t.press(1, "seen")
        shows(t, PickUp, seat=4, may_draw=True, may_take=True)
    run_down_the_stock(t, ["KS", *STOCK[:-1]], first_seat=4)  # a draw acknowledges it too
    shows(t, HandEnds, ending="draw", seat=None)


def test_a_restock_bounces_all_but_seen_and_a_pickup(t):
    begin(t, *FOUR, upcard="KS", stock="reset")
    run_down_the_stock(t, STOCK)
    for gesture in [(t.press, 4, "meld"), (t.press, 4, "discard"), (t.tap, 4, "4C"), (t.tap, 1, "AC")]:
        bounces(t, Restock, *gesture)
    t.wait(10)
    shows(t, Restock)
    t.tap(4, STOCK[-1])
    assert moves(t)[-1] == f"4 take {STOCK[-1]}"


def test_an_empty_stock_blocks_the_hand(t):
    begin(t, *FOUR, upcard="KS", stock="block")
    run_down_the_stock(t, STOCK)
    shows(t, HandEnds, ending="block", seat=None)
    assert [(type(page), page.seat) for page in [next_page(t) for _ in FOUR]] == [
        (Reveal, seat) for seat in (1, 2, 3, 4)
    ]
