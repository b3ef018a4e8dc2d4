import pytest

from rummy_table import Rules
from rummy_table.cards import DECK, Card
from tests.menus.keys import enrol, second_deck_uid, title


def decks(t):
    return {deck.name: deck.tags for deck in t._simulation.service.memory.store.decks()}


@pytest.fixture
def enrolling(t):
    t.choose("enrol")
    return t


def test_an_enrolled_tag_is_refused_by_name(enrolling):
    t = enrolling
    t.tap(1, "7H")
    assert "That tag is the 7♥ of Deck 1" in t.text("centre")
    t.tap_uid(1, b"\x11\x22\x33\x44")
    t.tap_uid(1, b"\x11\x22\x33\x44")
    assert "That tag is the A♣ of Deck 2" in t.text("centre")
    t.tap_uid(1, bytes.fromhex("08A1B2C3"))
    assert title(t) == "Not a fixed tag"
    assert len(decks(t)["Deck 2"]) == 1


def test_back_mends_a_slip_and_enrolling_goes_on_after_a_power_cut(enrolling):
    t = enrolling
    t.tap_uid(1, second_deck_uid(DECK[0]))
    t.tap_uid(1, second_deck_uid(DECK[2]))
    t.press(1, "seen")
    t.power_cut()
    t.choose("decks")
    t.choose("deck:Deck 2")
    t.choose("resume")
    for card in DECK[1:13]:
        t.tap_uid(2, second_deck_uid(card))
    t.tap_uid(2, second_deck_uid(DECK[2]))
    assert "That is the 3♣ of Deck 2" in t.text("centre")


def test_the_first_card_of_a_deal_chooses_the_deck(enrolling):
    t = enrolling
    enrol(t, second_deck_uid)
    t.start(Rules.preset("straight"), seats=["human", "human"], dealer=2)
    t.tap_uid(1, second_deck_uid(DECK[0]))
    t.tap(1, "KS")
    assert "This hand is played with Deck 2" in t.text("centre")
    t.choose("misdeal")
    t.tap(1, "KS")
    assert "Seat 1: 1 of 10" in t.text("centre")


def test_check_names_each_card_and_those_not_read(t):
    t.choose("decks")
    t.choose("deck:Deck 1")
    t.choose("check_deck")
    for card in DECK[:-1]:
        t.tap(1, str(card))
    assert "That is the Q♠ of Deck 1.\nNot read: K♠" in t.text("centre")


def test_replace_a_tag_then_delete_the_deck(t):
    for entry in ("decks", "deck:Deck 1", "replace_tag", "hearts", "7H"):
        t.choose(entry)
    t.tap(1, "8H")
    assert title(t) == "Already enrolled"
    t.tap_uid(1, b"\x11\x22\x33\x44")
    assert decks(t)["Deck 1"][Card.parse("7H")] == b"\x11\x22\x33\x44"
    t.press(1, "seen")
    t.choose("deck:Deck 1")
    t.choose("delete_deck")
    assert decks(t) == {}
