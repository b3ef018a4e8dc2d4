"""The table's advice is true, nothing that it has noted vanishes, and there is always a way on."""

import pytest

from rummy_table.cards import Card, CardSet
from rummy_table.engine.record import replay
from rummy_table.prompts import repairs
from rummy_table.prompts import undo as orders
from rummy_table.prompts.ai import AiDiscards, AiDrawNeedsTap, AiDraws, AiTakes
from rummy_table.prompts.deal import TapHeaps
from rummy_table.prompts.decks import TwoCardsAtOnce
from rummy_table.prompts.ending import CardsLost, HandPoints, Totals
from rummy_table.prompts.turn import (
    DrawCameTooLate,
    DrawIsDropped,
    DrawIsNoted,
    DrawIsNotWanted,
    IsThatYourPickup,
    PickUp,
    Restock,
    Shed,
    StepIsMissing,
)
from tests.menus.keys import offered
from tests.play.steps import (
    ONE,
    READY,
    RESTED_GAP,
    TWO,
    begin,
    bounces,
    discard,
    frame_on,
    moves,
    prompt,
    says,
    shown,
    shows,
    stock_after,
    taps,
    throw,
)
from tests.play.test_ending import lay_all_but_the_king
from tests.repairs.steps import AGAINST_AI, open_picker, pick, rack, read_orders, undo

FIRST_TURN = ["1 draw 3D", "1 discard KD"]


def by_power_cut(t):
    t.power_cut()
    t.choose("continue")


def by_home(t):
    t.choose("home")
    t.choose("continue")


def by_a_setting(t):
    t.choose("single_click")
    for _ in range(2):
        t.press_menu()


leaving = pytest.mark.parametrize("leave", [by_power_cut, by_home, by_a_setting])


def collide(t, pad, first, second):
    t.place(pad, first)
    t.wait(0.3)
    t.place(pad, second)
    t.wait(0.4)


def test_a_draw_tapped_on_a_card_left_lying_does_not_advise_undo(t):
    begin(t)
    t.tap(1, "3D")
    t.place(1, "KD")
    t.wait(0.3)
    t.press(1, "discard")
    throw(t, 2, "TC")
    t.wait(20)
    bounces(t, TwoCardsAtOnce(one_counted=False), t.tap, 1, "6S")
    assert not says(t, "Undo")


def test_one_of_two_cards_counted_if_it_made_a_step(either):
    t = either
    begin(t)
    collide(t, 1, "3D", "TC")
    shows(t, TwoCardsAtOnce, one_counted=True)
    undo(t)
    assert moves(t) == []


@pytest.mark.parametrize("after_undo", [False, True])
def test_a_card_that_was_only_selected_has_not_counted(either, after_undo):
    t = either
    begin(t)
    t.tap(1, "3D")
    if after_undo:
        discard(t, 1, "KD")
        undo(t)
        t.wait(1)
    collide(t, 1, "JS", "7D")
    shows(t, TwoCardsAtOnce, one_counted=False)


def test_a_draw_that_was_only_noted_has_not_counted(t):
    begin(t, ONE, "4C 5C 6C TH JH 3H AS 2S 3S KC", seats=AGAINST_AI, dealer=1)
    prompt(t)
    t.tap(2, "8D")
    collide(t, 1, "3D", "TC")
    shows(t, TwoCardsAtOnce, one_counted=False)


def test_a_covered_pad_is_named_until_its_next_tap(either):
    t = either
    begin(t)
    for card in ("4H", "KD"):
        t.place(1, card)
    t.wait(0.3)
    t.place(1, "JS")
    t.wait(60)
    shows(t, PickUp)
    assert all(says(t, "Keep pad 1 clear", screen) for screen in ("centre", 1)[: t.second])
    t.lift(1)
    t.wait(RESTED_GAP)
    t.tap(1, "3D")
    assert moves(t) == ["1 draw 3D"]
    assert not says(t, "clear")


def run_short(t, **options):
    """Two cards are lost, and the rest of the stock has been thrown. Returns them."""
    cards = stock_after("QD")
    begin(t, *(" ".join(cards[seat:36:3]) for seat in range(3)), **options)
    for number, card in enumerate(cards[36:-2]):
        throw(t, number % 3 + 1 if t.second == 2 else 1, card)
    return cards[-2:]


def test_an_empty_stock_ends_a_blocked_hand_and_the_lost_cards_are_named_after_it(either):
    t = either
    lost = run_short(t, stock="block")
    t.choose("stock_empty")
    assert moves(t)[-1] == "stock empty"
    t.wait(60)
    assert set(shows(t, CardsLost, count=2).cards) == set(map(Card.parse, lost))
    t.press(1, "discard")
    shows(t, HandPoints)
    t.wait(4)
    shows(t, Totals)
    assert replay(t.record())


def test_an_empty_stock_is_made_anew_without_naming_the_lost_cards(either):
    t, words = either, []
    lost = run_short(t, stock="reset")
    t._simulation.on_shown.append(lambda _, __, drawing: words.extend(drawing.words))
    t.choose("stock_empty")
    shows(t, Restock)
    t.press(1, "seen")
    t.tap(t.second, "QD")
    assert moves(t)[-2:] == ["stock empty", "2 draw QD"]
    assert not any(Card.parse(card).label in line for card in lost for line in words)
    undo(t)
    undo(t)
    assert read_orders(t) == [orders.StockBackToPile(), orders.StockIsCountedAgain()]
    t.tap(t.second, lost[0])
    assert moves(t)[-1] == f"2 draw {lost[0]}"


def test_an_ai_that_is_to_draw_from_an_empty_stock_points_to_the_menu(either):
    t = either
    begin(t, seats=AGAINST_AI, stock="reset")
    throw(t, 1, "KH")
    assert type(prompt(t)) is AiDraws
    bounces(t, AiDrawNeedsTap, t.press, 1, "seen")
    assert "Stock is empty" in " ".join(t.text("centre").split())
    t.choose("stock_empty")
    t.press(1, "seen")
    assert type(prompt(t)) is AiDraws
    t.tap(t.second, "QD")
    assert moves(t)[-2:] == ["stock empty", "2 draw QD"]


def test_the_stock_is_called_empty_only_before_a_pickup(either):
    t = either
    begin(t)
    t.tap(1, "3D")
    t.press_menu()
    assert "stock_empty" not in offered(t)


def draw_early(t):
    begin(t)
    t.tap(1, "3D")
    t.tap(t.second, "TC")


@leaving
def test_a_noted_draw_is_kept(either, leave):
    t = either
    draw_early(t)
    leave(t)
    shows(t, StepIsMissing, ahead=2)
    discard(t, 1, "4H")
    t.tap(t.second, "7H")
    assert moves(t)[:3] == ["1 draw 3D", "1 discard 4H", "2 draw TC"]


def ask_about_the_early_draw(t):
    draw_early(t)
    discard(t, 1, "KD")
    shows(t, IsThatYourPickup, seat=2)


@leaving
def test_a_noted_draw_is_kept_while_the_table_asks_about_it(small, leave):
    t = small
    ask_about_the_early_draw(t)
    leave(t)
    shows(t, IsThatYourPickup, seat=2)
    t.press(1, "meld")
    assert moves(t) == [*FIRST_TURN, "2 draw TC"]
    by_power_cut(t)
    shows(t, Shed, seat=2, tapped=None)


@pytest.mark.parametrize(
    ("gesture", "after"),
    [(("press", 1, "seen"), PickUp), (("tap", 1, "6S"), Shed), (("tap", 1, "KD"), PickUp)],
)
def test_a_noted_draw_that_was_denied_stays_away(small, gesture, after):
    t = small
    ask_about_the_early_draw(t)
    getattr(t, gesture[0])(*gesture[1:])
    by_power_cut(t)
    shows(t, after, seat=2)
    assert frame_on(t).aside is None


def test_an_undo_sends_back_a_noted_draw_that_is_in_doubt(small):
    t = small
    ask_about_the_early_draw(t)
    undo(t)
    assert read_orders(t) == [orders.ReturnEarlyCard(2), orders.BackToHand(1, CardSet.parse("KD"), ())]


def test_the_order_to_return_a_noted_draw_outlives_a_power_cut(either):
    t = either
    draw_early(t)
    undo(t)
    by_power_cut(t)
    assert read_orders(t) == [orders.ReturnEarlyCard(2), orders.BackToStock(1, None, None)]


def test_an_undone_misdeal_sends_back_the_draw_that_was_noted(either):
    t = either
    draw_early(t)
    t.choose("misdeal")
    undo(t)
    assert read_orders(t) == [orders.ReturnEarlyCard(2), orders.VoidedHandIsBack()]


def test_a_withdrawn_draw_is_announced(either):
    t = either
    draw_early(t)
    t.press(t.second, "seen")
    assert frame_on(t).aside == DrawIsDropped(2)


def test_a_noted_draw_that_the_hand_ends_before_is_sent_back(either):
    t = either
    begin(t, READY, "AC 3C 5C 7H 9H 2D 6S 8D QS KC")
    lay_all_but_the_king(t)
    t.tap(t.second, "TC")
    discard(t, 1, "KD")
    t.wait(20)
    assert shown(t) == DrawCameTooLate(2)
    bounces(t, DrawCameTooLate(2), t.tap, t.second, "TC")
    t.press(1, "seen")
    t.wait(20)
    shows(t, Totals)


def test_a_card_drawn_early_for_an_ai_that_takes_is_sent_back(t):
    begin(t, ONE, "AC 7H 3C 2D KS KH QS 6C 4S 5D", seats=AGAINST_AI)
    t.tap(1, "3D")
    t.tap(2, "TC")
    discard(t, 1, "KD")
    assert frame_on(t).aside == DrawIsNoted(2)
    assert prompt(t) == DrawIsNotWanted(2)
    t.press(1, "seen")
    assert type(prompt(t)) is AiTakes
    assert moves(t) == FIRST_TURN


@pytest.mark.parametrize("leave", [by_power_cut, by_home])
@pytest.mark.parametrize("gesture", [("press", 1, "seen"), ("tap", 1, "JS")], ids=["seen", "playing on"])
def test_orders_that_were_put_away_stay_away(either, leave, gesture):
    t = either
    begin(t)
    throw(t, 1, "3D")
    undo(t)
    getattr(t, gesture[0])(*gesture[1:])
    leave(t)
    shows(t, Shed, seat=1)


def test_a_second_undo_still_names_the_card_of_an_order_that_it_carries_over(either):
    t = either
    cards = stock_after("QD")
    begin(t, *(" ".join(cards[seat:36:3]) for seat in range(3)), stock="reset")
    for number, card in enumerate(cards[36:-1]):
        throw(t, number % 3 + 1 if t.second == 2 else 1, card)
    last, held = 3 if t.second == 2 else 1, cards[2]
    t.tap(last, cards[-1])
    discard(t, last, held)
    assert undo(t) == orders.StockBackToPile()
    undo(t)
    assert read_orders(t) == [
        orders.BackToHand(3, CardSet.parse(held), ()),
        orders.BackToStock(3, None, None),
    ]


def test_two_undos_in_a_row_still_name_an_ais_card_that_is_hidden_again(t):
    begin(t, seats=AGAINST_AI, dealer=1)
    prompt(t)
    t.tap(2, "6S")
    assert type(prompt(t)) is AiDiscards
    t.press(1, "seen")
    t.tap(1, "3D")
    t.tap(2, "TC")
    undo(t)
    undo(t)
    assert read_orders(t) == [
        orders.BackToStock(1, None, None),
        orders.BackToHand(2, CardSet.parse("KC"), (10,)),
    ]


@pytest.mark.parametrize("dealt", ["a card", "everything"])
def test_one_undo_takes_back_a_misdeal(either, dealt):
    t = either
    begin(t, seats=AGAINST_AI)
    t.tap(1, "3D")
    before = t.record()
    t.choose("misdeal")
    if dealt == "everything":
        t.deal([TWO, ONE], "2H")
    else:
        t.tap(1, "2H")
    assert undo(t) == orders.VoidedHandIsBack()
    assert (t.record(), rack(t)) == (before, TWO)
    by_power_cut(t)
    assert (t.record(), rack(t)) == (before, TWO)


def test_one_step_of_the_deal_after_a_misdeal_can_still_be_undone(either):
    t = either
    begin(t)
    t.choose("misdeal")
    taps(t, 1, "2H 3H")
    t.press_menu()
    t.choose("undo_step")
    t.press(1, "seen")
    assert shows(t, TapHeaps).heaps[0].count == 1


def test_once_play_has_begun_an_undo_leaves_the_misdeal(either):
    t = either
    begin(t)
    t.choose("misdeal")
    t.deal([TWO, ONE], "2H")
    t.tap(1, "3D")
    t.press_menu()
    assert "undo_step" not in offered(t)
    assert undo(t) == orders.BackToStock(1, None, None)


def test_a_card_begun_for_another_seat_is_finished_on_ones_own_screen(t):
    begin(t, dealer=1)
    open_picker(t, 2)
    t.press(1, "discard")
    assert shows(t, repairs.PickSecretCard, 1).menu
    shows(t, repairs.PickSecretCard, 2, menu=None)
    pick(t, "3D")
    assert moves(t) == ["2 draw 3D"]


def test_the_seat_itself_can_take_over_a_card_that_another_began(t):
    begin(t, dealer=1)
    open_picker(t, 2)
    for keys in (1, 2):
        t.press(keys, "discard")
    assert shows(t, repairs.PickSecretCard, 2).menu
    pick(t, "3D")
    assert moves(t) == ["2 draw 3D"]


def test_an_undo_straight_after_a_seen_takes_seen_for_its_orders(t):
    begin(t, seats=AGAINST_AI, dealer=1)
    prompt(t)
    t.tap(2, "6S")
    prompt(t)
    t.press(2, "seen")
    undo(t)
    assert read_orders(t) == [orders.BackToHand(2, CardSet.parse("KC"), (10,))]
