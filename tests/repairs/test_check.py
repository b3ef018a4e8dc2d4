import logging

import pytest

from rummy_table.cards import Card, CardSet
from rummy_table.prompts import repairs
from rummy_table.prompts.ai import AiDiscards
from rummy_table.prompts.turn import PickUp
from rummy_table.prompts.undo import BackToHand, BackToStock
from tests.play.steps import ONE, TWO, begin, discard, meld, moves, prompt, shown, shows, taps, throw
from tests.play.test_secrets import cards_in
from tests.repairs.steps import AGAINST_AI, asks_to_look_away, check, peek, rack, read_orders, undo

JUMBLED = " ".join(reversed(TWO.split()))


def without(cards, *gone):
    return " ".join(card for card in cards.split() if card not in gone)


def test_a_right_hand_is_left_alone(either):
    t = either
    begin(t)
    before = t.record()
    check(t, 1)
    taps(t, 1, f"{ONE} KD")
    shows(t, repairs.TapToCheck, seat=1, found=10)
    t.press(1, "meld")
    shows(t, repairs.CheckIsDone, seat=1, searched=False)
    t.press(1, "seen")
    shows(t, PickUp, seat=1)
    assert t.record() == before


def test_each_stray_card_is_sent_home_without_being_named(either, caplog):
    caplog.set_level(logging.INFO, "rummy_table")
    t = either
    three = "AD 3D 5D 7C 8H 2S 4C 8S QC KH"
    begin(t, ONE, TWO, three, seats=["human", "human", "easy"])
    t.tap(1, "TS")
    meld(t, 1, "4H 5H 6H")
    discard(t, 1, "KD")
    caplog.clear()
    check(t, 1)
    for card, (home, named) in {
        "2H": (repairs.StrayCard("stock"), ""),
        "5C": (repairs.StrayCard("seat", holder=2), ""),
        "5D": (repairs.StrayCard("seat", holder=3, slot=3), ""),
        "5H": (repairs.StrayCard("meld", meld=CardSet.parse("4H 5H 6H")), "4H 5H 6H"),
        "QD": (repairs.StrayCard("pile", under=Card.parse("KD")), "KD"),
        "KD": (repairs.StrayCard("pile"), ""),
    }.items():
        t.tap(1, card)
        assert shown(t) == home
        assert cards_in(t.text("centre")) == cards_in(named)
        t.press(1, "seen")
    shows(t, repairs.TapToCheck, seat=1, found=0)
    assert not cards_in(caplog.text)


def test_a_missing_card_is_named_only_to_its_seat(either):
    t = either
    begin(t)
    check(t, 2)
    taps(t, t.second, without(TWO, "3C", "QS"))
    t.press(1, "meld")
    shows(t, repairs.CardsMissing, seat=2, count=2, card=None)
    assert not cards_in(t.text("centre"))
    if t.second == 2:
        shows(t, repairs.CardsMissing, 2, card=Card.parse("3C"))
        assert cards_in(t.text(2)) == cards_in("3C")
        assert not cards_in(t.text(1) + peek(t, 1, 1).words)
    else:
        assert asks_to_look_away(t)
        assert cards_in(peek(t, 1).words) == cards_in("3C")
        assert not cards_in(t.text("centre"))
    t.tap(t.second, "3C")
    t.press(1, "seen")
    shows(t, repairs.CardsMissing, seat=2, count=1, card=None)
    t.tap(t.second, "QS")
    shows(t, repairs.CheckIsDone, seat=2, searched=True)


def test_a_jumbled_rack_is_renumbered_for_good(either):
    t = either
    begin(t, seats=AGAINST_AI, dealer=1)
    prompt(t)
    t.tap(t.second, "6S")
    prompt(t)
    shows(t, AiDiscards, slot=10, card=Card.parse("KC"))
    check(t, 2)
    taps(t, t.second, f"{JUMBLED} 6S QS")
    shows(t, repairs.CheckedAlready, slot=2)
    t.press(1, "seen")
    t.press(1, "meld")
    shows(t, repairs.CheckIsDone, seat=2, searched=False)
    t.power_cut()
    t.choose("continue")
    prompt(t)
    shows(t, AiDiscards, slot=1, card=Card.parse("KC"))
    undo(t)
    assert read_orders(t) == [
        BackToHand(2, CardSet.parse("KC"), slots=(1,), unconfirmed=True),
        BackToStock(2, slot=11, card=None),
    ]
    assert rack(t) == JUMBLED


@pytest.mark.parametrize("dead_tag", [False, True])
def test_a_racks_missing_card_is_found_unseen(either, dead_tag):
    t = either
    begin(t, seats=AGAINST_AI)
    check(t, 2)
    taps(t, t.second, without(TWO, "5C"))
    t.press(1, "meld")
    t.tap(t.second, "2H")
    shows(t, repairs.CardsMissing, seat=2, count=1, card=None)
    assert not cards_in(t.text("centre") + peek(t, 1).words)
    t.press(1, "discard") if dead_tag else t.tap(t.second, "5C")
    shows(t, repairs.CheckIsDone, seat=2, slot=10)
    assert rack(t) == f"{without(TWO, '5C')} 5C"


def test_leaving_a_rack_half_checked_warns_and_does_not_sort_the_rest(t):
    begin(t, ONE, JUMBLED, seats=AGAINST_AI)
    check(t, 2)
    t.tap(2, "7H")
    t.press_menu()
    shows(t, repairs.RackHalfChecked)
    assert rack(t) == f"7H {without(JUMBLED, '7H')}"


def test_a_check_drops_undo_advice_that_names_the_old_slots(t):
    begin(t, seats=AGAINST_AI, dealer=1)
    prompt(t)
    t.tap(2, "6S")
    prompt(t)
    t.press(1, "seen")
    assert undo(t).slots == (10,)
    check(t, 2)
    taps(t, 2, f"{JUMBLED} 6S")
    t.press(1, "meld")
    t.press(1, "seen")
    prompt(t)
    shows(t, AiDiscards, slot=1, card=Card.parse("KC"))


def test_during_the_deal_an_uncounted_card_is_not_sent_to_the_stock(either):
    t = either
    begin(t)
    t.choose("misdeal")
    t.tap(1, "2C")
    check(t, 1)
    t.tap(1, "3C")
    shows(t, repairs.StrayCard, home="deal")


def test_a_check_names_a_pad_that_works(t):
    begin(t)
    throw(t, 1, "3D")
    check(t, 2)
    t.unplug(2)
    shows(t, repairs.TapToCheck, seat=2, pad=1)
    t.press_menu()
    assert moves(t) == ["1 draw 3D", "1 discard 3D"]


def test_a_check_without_a_pad_says_so(small):
    begin(small)
    small.unplug(1)
    check(small, 1)
    shows(small, repairs.NoPadWorks)
