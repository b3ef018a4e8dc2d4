"""Walks a simulated table through every page, and keeps what its screens showed."""

import re
from dataclasses import replace

from rummy_table import Rules
from rummy_table.sim import SimTable
from rummy_table.table.effects import StartGame
from rummy_table.table.journal import Seat
from rummy_table.table.scene import Listing, Message
from tests.menus.keys import deal_quick_win, enrol, go_home, go_out, people_at

LONG_NAMES = (Seat("Wilhelmina"), Seat(ai="easy"), Seat("Mmmmmmmmmm"), Seat(ai="easy"))


def tour(folder):
    """One screen of each kind: those that differ only in their cards and numbers count as one."""
    screens = {}

    def keep(*_):
        for screen in t._simulation.service.table.scene().screens.values():
            content = screen.content
            text = (content.title, content.paragraphs[:1]) if isinstance(content, Message) else ""
            text = content.title.split(":")[0] if isinstance(content, Listing) else text
            kind = (
                type(content),
                re.sub(r"[AJQK]?[♣♦♥♠]|[\d, ]|Clubs|Diamonds|Hearts|Spades", "", str(text)),
            )
            screens.setdefault(kind, replace(screen, quarter_turns=0))

    with SimTable(folder, first_start=True) as t:
        t._simulation.on_shown.append(keep)
        keep()
        for _ in range(3):
            t.press_menu()
        enrol(t)
        _menus(t)
        _repairs(t)
        for rules in ("straight", "thousand", "thousand hidden"):
            options = {"players": 4, "target": 60, "hidden": "hidden" in rules}
            t._simulation.tell(StartGame(Rules.preset(rules.split()[0], **options), LONG_NAMES, 1))
            t.wait(0.2)
            people_at(t).play_game()
        for entry in ("stats", "name:Wilhelmina"):
            t.choose(entry)
    return [screen for screen in screens.values() if screen.content]


def _menus(t):
    for path in (
        "new_game seat_1 new_name",
        "settings cards copper deck_design",
        "settings orientation",
        "decks deck:Deck_1 replace_tag clubs AC",
        "decks deck:Deck_1 check_deck",
        "service parts",
        "test_outputs",
        "assign_pads",
    ):
        for entry in path.split():
            t.choose(entry.replace("Deck_", "Deck "))
        for _ in range(2):
            t.press_menu()
        go_home(t)
    for booklet in ("gestures", "rules"):
        t.choose("how_to_play")
        t.choose(booklet)
        for _ in range(14):
            t.press(1, "discard")
    go_home(t)


def _repairs(t):
    t.start(Rules.preset("straight"), ["human", "human"], dealer=2)
    deal_quick_win(t)
    for pad, card in ((1, "KD"), (2, "2C"), (2, "8C")):
        t.tap(pad, card)
    t.press(2, "seen")
    t.tap_uid(1, b"\x08abc")
    for path in ("table moves", "enter_card seat_1", "check seat_1"):
        for entry in path.split():
            t.choose(entry)
    t.tap(1, "2C")
    t.press(1, "seen")
    t.press(1, "meld")
    t.press_menu()
    go_out(t)
    t.wait(12)
    for _ in range(6):
        t.choose("undo")
    t.choose("misdeal")
