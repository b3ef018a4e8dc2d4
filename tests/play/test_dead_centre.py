"""While the centre screen is dead, the seats' screens say what it would have said."""

import pytest

from rummy_table import Rules
from rummy_table.cards import Card
from rummy_table.engine.refusals import DrawFirst, Flaw, NotAMeld
from rummy_table.events import PartKind
from rummy_table.prompts.ai import AiDiscards, AiDraws
from rummy_table.prompts.deal import HeapsAreIn, TapHeaps, TurnUpcard
from rummy_table.prompts.ending import HandEnds, HandPoints, Reveal, Totals
from rummy_table.prompts.menus import MenuIsBusy, MenuList
from rummy_table.prompts.service import PartName
from rummy_table.prompts.turn import PickUp, Shed, StepIsMissing, WaitForYourTurn
from rummy_table.prompts.undo import BackToStock
from rummy_table.seats import CENTRE, SEATS
from rummy_table.table.secrets import known_cards
from tests.play.steps import (
    ONE,
    STRAIGHT,
    TWO,
    begin,
    change,
    frame_on,
    meld,
    says,
    shown,
    shows,
    taps,
)
from tests.play.test_ending import go_out
from tests.play.test_secrets import cards_in

NOTICE_SECONDS = 3


@pytest.fixture(params=["direct", "pods"])
def t(request, make_table):
    table = make_table(build=request.param)
    kill(table, "centre")
    return table


def kill(t, screen):
    t.fault("dead_screen", screen)
    t.wait(NOTICE_SECONDS)


def both_show(t, kind, **facts):
    t.wait(0.3)
    assert t.text("centre") == ""
    for seat in (1, 2):
        shows(t, kind, seat, **facts)
        assert PartName(PartKind.SCREEN, CENTRE) in frame_on(t, seat).failed


def hand(cards):
    return set(map(Card.parse, cards.split()))


def test_the_deal(t):
    t.start(STRAIGHT, ["human", "human"], dealer=2, names=["Ann", "Bo"])
    assert says(t, "Bo deals 10 each", 1)
    assert says(t, "Bo deals 10 each", 2)
    taps(t, 1, ONE)
    both_show(t, TapHeaps, dealer=2)
    assert [heap.count for heap in shown(t, 2).heaps] == [10, 0]
    taps(t, 2, TWO)
    both_show(t, HeapsAreIn)
    t.press(1, "seen")
    both_show(t, TurnUpcard)


def test_a_turn_is_told_beside_each_seats_own_hand(t):
    begin(t, names=["Ann", "Bo"])
    both_show(t, PickUp, seat=1)
    assert says(t, "Draw or take", 1)
    assert says(t, "Ann", 2)
    t.tap(1, "3D")
    both_show(t, Shed, seat=1)
    assert says(t, "Meld or discard", 1)
    assert [cards_in(t.text(seat)) for seat in (1, 2)] == [hand(f"{ONE} 3D"), hand(TWO)]


def test_a_borrowed_pad(t):
    begin(t)
    t.unplug(1)
    lit = [seat for seat in SEATS if frame_on(t, seat)]  # a pod takes its screen with it
    assert {2, 3, 4} <= set(lit)
    for seat in lit:
        assert shows(t, PickUp, screen=seat, seat=1).station.pad == 2
        assert says(t, "pad 2", seat)


def test_an_ais_steps(t):
    begin(t, seats=["human", "easy"], dealer=1)
    t.wait(1)
    both_show(t, AiDraws, seat=2, slot=11)
    t.tap(2, "6S")
    t.wait(1)
    both_show(t, AiDiscards, slot=10, card=Card.parse("KC"))
    t.hold(1, "seen")
    t.wait(1)
    assert cards_in(t.text(1)) == hand(ONE)


def test_a_bounce_and_a_missing_step(t):
    begin(t)
    t.tap(1, "KD")
    both_show(t, DrawFirst, seat=1)
    t.tap(1, "3D")
    t.tap(2, "TC")
    shows(t, StepIsMissing, 1, seat=1, missing="discard")
    shows(t, WaitForYourTurn, 2, turn=1)


def test_a_refusals_flaw_stays_with_its_seat(t):
    begin(t)
    t.tap(1, "3D")
    meld(t, 1, "4H 5H KD")
    both_show(t, NotAMeld)
    assert [shown(t, seat).why for seat in SEATS] == [Flaw.MIXED, None, None, None]


def test_an_undos_order_names_the_card_only_to_its_seat(t):
    begin(t)
    t.tap(1, "3D")
    t.choose("undo")
    both_show(t, BackToStock, seat=1)
    assert [says(t, "3♦", seat) for seat in SEATS] == [True, False, False, False]


def test_the_secret_of_a_seat_whose_screen_is_dead_too_moves_to_no_other_seat(t):
    begin(t)
    t.tap(1, "3D")
    t.choose("undo")
    kill(t, 1)
    t.hold(1, "seen")
    t.wait(1)
    for seat in (2, 3, 4):
        shows(t, BackToStock, seat, card=None)
        assert not says(t, "3♦", seat)


def test_the_result(t):
    go_out(t)
    for page in (HandEnds, Reveal, HandPoints, Totals):
        both_show(t, page)
        t.press(1, "discard")


def test_a_menu(t):
    begin(t)
    t.press_menu()
    both_show(t, MenuList, cursor=0)
    t.press(2, "discard")
    shows(t, MenuList, 2, cursor=1)
    shows(t, MenuIsBusy, 1, owner=2)


def test_the_centre_takes_its_prompts_back(t):
    begin(t)
    t.fault("dead_screen", "centre", on=False)
    t.wait(NOTICE_SECONDS)
    shows(t, PickUp, seat=1)
    assert (shown(t, 1), frame_on(t, 1).failed, t.text(3)) == (None, (), "")


@pytest.mark.parametrize(
    ("game", "seats", "settings"),
    [
        ("straight", "human human", ()),
        ("thousand", "human easy human human", ()),
        ("straight", "easy human", ("show_hand",)),
    ],
)
def test_people_finish_a_hand_and_see_no_card_of_another_seat(t, game, seats, settings):
    change(t, *settings)
    t.start(Rules.preset(game, players=len(seats.split())), seats.split())
    match, strays = t._simulation.service.table.match, []

    def check(screen, _, drawing):
        position = match.position
        hidden = {card for seat in match.seats if seat != screen for card in position.cards_of(seat)}
        if not match.hand.result:
            strays.extend(cards_in("\n".join(drawing.words)) & hidden - set(known_cards(match)))

    t._simulation.on_shown.append(check)
    t.play_hand()
    assert match.hand.result
    assert strays == []
    both_show(t, Totals)
