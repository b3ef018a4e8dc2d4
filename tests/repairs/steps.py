"""Gestures and looks that the tests of repairs share."""

from rummy_table.cards import Card

AGAINST_AI = ("human", "easy")


def undo(t):
    t.choose("undo")
    return t.text("centre")


def rack(t, seat=2):
    """What the table believes to stand in each slot."""
    return " ".join(str(card or "-") for card in t._simulation.service.table.match.position.racks[seat - 1])


def stats(t):
    return t._simulation.service.memory.store.stats()


def check(t, seat):
    t.choose("check")
    t.choose(f"seat_{seat}")


def open_picker(t, seat):
    t.choose("enter_card")
    t.choose(f"seat_{seat}")


def pick(t, card):
    t.choose(("clubs", "diamonds", "hearts", "spades")[Card.parse(card).suit])
    t.choose(card)


def enter(t, seat, card):
    open_picker(t, seat)
    pick(t, card)


def peek(t, keys, screen="centre"):
    t.hold(keys, "seen")
    t.wait(1)
    words = t.text(screen)
    t.release(keys, "seen")
    t.wait(0.3)
    return words
