"""Ada has drawn and melded, in a hand with the second deck whose stock has been turned over."""

from tempfile import TemporaryDirectory

from rummy_table import Game, Rules
from rummy_table.sim import SimTable

DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
CHOSEN = ["sound", "meld_sort", "cards", "copper", "deck_design", 7, "mobile_cards", "ai_level", "show_hand"]
CHOSEN += ["orientation", "landscape free", "target", 500, "throw_back"]


def tap_blue(t, cards, key):
    for card in cards.split():
        t.tap_uid(1, bytes([0x77, *divmod(DECK.index(card), 13), 0xB1]))
    t.press(1, key)


def settings_menu(t):
    t.choose("settings")
    pages = []
    for _ in range(30):
        pages.append(t.text("centre"))
        t.press(1, "discard")
    return pages


with SimTable("data") as t:
    stored = t.record()
    t.choose("continue")
    assert (t.light(1), t.light(2)) == ("green", "red")

    t.tap(1, "KD")  # of the other deck
    t.wait(5)
    t.press(1, "discard")
    t.wait(5)
    assert t.record() == stored

    tap_blue(t, "7H", "meld")
    tap_blue(t, "9C 9D 9S", "meld")
    tap_blue(t, "AS 2S 3S", "meld")
    tap_blue(t, "KD", "discard")
    assert t.record() == stored + "1 layoff 7H on 4H\n1 meld 9C 9D 9S\n1 meld AS 2S 3S\n1 discard KD\n"
    game = Game(Rules.preset("straight"))
    for line in t.record().splitlines()[2:]:
        game.play(line)
    assert (game.summary()["totals"], game.summary()["winner"]) == ([284, 0], 1)

# The settings read the same as those of a table on which they are chosen today.
with SimTable("data") as t, TemporaryDirectory() as folder, SimTable(folder) as today:
    for entry in CHOSEN:
        today.choose(entry)
    today.restart()
    assert settings_menu(t) == settings_menu(today)

    for entry in ("new_game", "seat_2", "name:Bo-2", "start"):
        t.choose(entry)
    assert {"straight", "target=500", "throw_back=on"} <= set(t.record().splitlines()[1].split())
    t.deal(["AS 2S 3S 4H 5H 6H 9C 9D 9S KD", "2C 3D 5C 6D 7C 8D TH JS QC KH"], upcard="7H")
    assert "Ada" in t.text("centre")
    assert "Bo-2" in t.text("centre")
