"""Working the menus as a person does: by the words on the screen and the keys."""

from rummy_table.cards import DECK
from rummy_table.sim.people.careful import People


def title(t):
    return next(line for line in t.text("centre").split("\n") if not line.endswith(" down"))


def go_home(t):
    for _ in range(4):
        if "Rummy Table" not in t.text("centre"):
            t.press_menu()
    assert title(t) == "Rummy Table"


def type_name(t, name):
    for letter in name.upper():
        t.choose(letter)
    t.choose("done")


def enrol(t, uid_of=None):
    for card in DECK:
        assert f"Tap the {card.label} on any pad" in t.text("centre")
        t.tap_uid(1, uid_of(card)) if uid_of else t.tap(1, str(card))
        if card.rank == 13:
            assert "are in" in t.text("centre")
            t.press(1, "meld")
    assert "The deck is ready" in t.text("centre")
    t.press(1, "seen")


def second_deck_uid(card):
    return bytes([0x77, card.suit, card.rank, 0x01])


def settings_of(t):
    return t._simulation.service.memory.store.settings()


def people_at(t, seed=0):
    return People(t._simulation, t._simulation.service.table.match.rules, seed)


def deal_quick_win(t):
    """Seat 1 can take the upcard and go out for 71, or 142 with the bonus."""
    t.deal(["AS 2S 3S 4H 5H 6H 9C 9D 9S KD", "2C 3D 5C 6D 7C 8D TH JS QC KH"], upcard="7H")


def go_out(t):
    t.tap(1, "7H")
    for meld in ("4H 5H 6H 7H", "AS 2S 3S", "9C 9D 9S"):
        for card in meld.split():
            t.tap(1, card)
        t.press(1, "meld")
    t.tap(1, "KD")
    t.press(1, "discard")
