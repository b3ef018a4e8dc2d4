"""Cards that have moved without a step."""

import pytest

from rummy_table import Rules
from rummy_table.cards import Card, CardSet
from rummy_table.cli import main
from rummy_table.prompts.ai import AiDiscards, AiDraws, AiIsNotReady
from rummy_table.prompts.deal import UpcardTooSoon
from rummy_table.prompts.undo import BackToHand, BackToStock, ReturnEarlyCard
from rummy_table.store.database import FILE_NAME
from tests.play.steps import shows
from tests.repairs.steps import read_orders, undo

HANDS = ["AS 2S 3S 4H 5H 6H 9C 9D JS KD", "2C 3D 5C 6D 7C 8D TH JH QC KH"]
AI_DRAW_BACK = BackToStock(2, slot=11, card=None)
DISCARD_BACK = BackToHand(1, CardSet.parse("KD"), slots=())
AI_DISCARD_BACK = BackToHand(2, CardSet.parse("KH"), slots=(10,), unconfirmed=True)


def after_my_turn(t):
    t.start(Rules.preset("straight"), ["human", "easy"], dealer=2)
    t.deal(HANDS, upcard="7H")
    t.tap(1, "8S")
    t.tap(1, "KD")
    t.press(1, "discard")
    return t


def test_undo_names_an_ai_discard_that_was_prompted_but_not_confirmed(t):
    after_my_turn(t).wait(1)
    t.tap(2, "4C")
    t.wait(2)
    shows(t, AiDiscards, slot=10, card=Card.parse("KH"))
    undo(t)
    assert read_orders(t) == [AI_DISCARD_BACK, AI_DRAW_BACK]


def test_unread_orders_are_carried_into_a_further_undo(t):
    after_my_turn(t).wait(1)
    t.tap(2, "4C")
    t.wait(2)
    assert undo(t) == AI_DISCARD_BACK
    undo(t)
    assert read_orders(t) == [AI_DRAW_BACK, DISCARD_BACK]


def test_undo_keeps_an_ai_move_secret_until_it_has_been_prompted(t):
    after_my_turn(t).wait(1)
    t.place(2, "4C")
    t.wait(0.3)
    undo(t)
    assert "K♥" not in t.text("centre")
    assert read_orders(t) == [AI_DRAW_BACK]


def test_undo_sends_a_noted_draw_back(t):
    after_my_turn(t).tap(1, "QD")
    undo(t)
    assert read_orders(t) == [ReturnEarlyCard(1), DISCARD_BACK]


def test_a_bounce_does_not_hide_the_prompt_that_makes_a_card_the_ais(make_table):
    t = after_my_turn(make_table(build="smallest"))
    for _ in range(2):
        t.tap(1, "QD")
        shows(t, AiIsNotReady, seat=2)
    t.wait(1)
    shows(t, AiDraws, seat=2)
    assert t.record().endswith("1 discard KD\n")


def test_an_upcard_before_seen_is_not_sent_into_the_stock(t):
    t.start(Rules.preset("straight"), ["human", "human"], dealer=2)
    for seat, hand in enumerate(HANDS, 1):
        for card in hand.split():
            t.tap(seat, card)
    t.tap(1, "7H")
    shows(t, UpcardTooSoon)
    t.press(1, "seen")
    t.tap(1, "7H")
    assert t.record().endswith("upcard 7H\n")


def test_a_deal_that_a_stray_card_spoilt_is_an_error(t):
    t.start(Rules.preset("straight"), ["human", "human"], dealer=2)
    t.tap(1, "QS")
    with pytest.raises(ValueError, match="did not take the deal"):
        t.deal(HANDS, upcard="7H")
    t.close()
    with pytest.raises(ValueError, match="closed"):
        t.wait(1)


def test_an_export_never_overwrites_a_database(make_table, tmp_path, capsys):
    after_my_turn(make_table(tmp_path)).close()
    before = (tmp_path / FILE_NAME).read_bytes()
    assert (
        main(["games", "--data", str(tmp_path), "--export", "1", "--output", str(tmp_path / FILE_NAME)]) == 1
    )
    assert "is a database" in capsys.readouterr().err
    assert (tmp_path / FILE_NAME).read_bytes() == before
