"""Gestures and checks that the tests of play share."""

from rummy_table import CardSet, Rules
from rummy_table.cards import DECK
from rummy_table.devices.buzzer import MELODIES

ONE = "4H 5H 6H 9C 9D 9S 2C 7D JS KD"  # a run, a set and four plain cards
TWO = "AC 3C 5C 7H 9H 2D 4S 8D QS KC"  # no meld; the 7H and 9H fit seat 1's
READY = "4H 5H 6H 9C 9D 9S AS 2S 3S KD"  # three melds and a card to spare
STRAIGHT = Rules.preset("straight")

_FIRST_NOTES = {notes[0][0]: str(tone) for tone, notes in MELODIES.items()}


def begin(t, *hands, game="straight", upcard="QD", seats=None, dealer=None, **options):
    """Deal a hand that seat 1 starts, unless another dealer is named."""
    hands = hands or (ONE, TWO)
    rules = Rules.preset(game, players=len(hands), deal=len(hands[0].split()), **options)
    t.start(rules, seats or ["human"] * len(hands), dealer or len(hands))
    t.deal(hands, upcard)


def stock_after(*dealt):
    return [str(card) for card in DECK if card not in CardSet.parse(" ".join(dealt))]


def taps(t, pad, cards):
    for card in cards.split():
        t.tap(pad, card)


def discard(t, pad, card):
    t.tap(pad, card)
    t.press(pad, "discard")


def meld(t, pad, cards):
    taps(t, pad, cards)
    t.press(pad, "meld")


def throw(t, pad, card):
    """A whole turn: draw a card and discard it."""
    t.tap(pad, card)
    discard(t, pad, card)


def moves(t):
    """The record's lines since the last upcard."""
    return t.record().rpartition("upcard")[2].splitlines()[1:]


def says(t, phrase, screen="centre"):
    return phrase in t.text(screen)


def heard(t):
    """The tones since the last call."""
    notes = t._simulation.chips.tones
    tones = [_FIRST_NOTES[hertz] for _, hertz in notes if hertz in _FIRST_NOTES]
    notes.clear()
    return tones


def bounces(t, reason, gesture, *arguments):
    """The gesture is refused aloud, for that reason, and the game is unchanged."""
    before = t.record()
    heard(t)
    gesture(*arguments)
    assert reason in t.text("centre")
    assert heard(t)[:1] == ["bounce"]
    assert t.record() == before


def prompt(t):
    """Wait for an AI's next step, and return the centre's words."""
    t.wait(1)
    return t.text("centre")


def change(t, *settings):
    """Move each setting on by one value, before a game."""
    for setting in settings:
        t.choose(setting)
