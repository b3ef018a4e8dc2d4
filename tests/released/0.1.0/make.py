"""Wrote this folder's data. Run by release 0.1.0 as `python make.py CHECKOUT`, with a checkout of it."""

import dataclasses
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rummy_table import Rules
from rummy_table.service.config import load_config
from rummy_table.sim import SimTable

HERE, CHECKOUT = Path(__file__).resolve().parent, Path(sys.argv[1])
DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
READY, CAUGHT = "AS 2S 3S 4H 5H 6H 9C 9D 9S KD", "2C 3D 5C 6D 7C 8D TH JS QC KH"


def write(name, content):
    (HERE / name).parent.mkdir(parents=True, exist_ok=True)
    (HERE / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def command(*words):
    line = [sys.executable, "-m", "rummy_table", *map(str, words)]
    return subprocess.run(line, check=True, capture_output=True).stdout


def blocks(page, language):
    text = (CHECKOUT / "docs" / f"{page}.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def blue(card):
    return bytes([0x77, *divmod(DECK.index(card), 13), 0xB1])


def manual():
    for page in ("python", "simulator"):
        for number, code in enumerate(blocks(page, "python"), 1):
            write(f"manual/{page}_{number}.py", code)
    write("manual/commands.sh", "".join(blocks("commands", "sh")))


def configs():
    for build in ("direct", "pods", "smallest"):
        write(f"configs/{build}.toml", (CHECKOUT / "hw" / f"{build}.toml").read_bytes())
    write("configs/manual.toml", blocks("config", "toml")[0])
    for path in (HERE / "configs").glob("*.toml"):
        meaning = dataclasses.asdict(load_config(path))
        write(path.with_suffix(".json"), json.dumps(meaning, indent=1, default=bytes.hex) + "\n")


def decks():
    write(
        "decks/plain.csv", "uid,card\n" + "".join(f"{blue(card).hex(':').upper()},{card}\n" for card in DECK)
    )
    ranks = [
        "Ace",
        "Two",
        "Three",
        "Four",
        "Five",
        "Six",
        "Seven",
        "Eight",
        "Nine",
        "Ten",
        "Jack",
        "Queen",
        "King",
    ]
    names = [f"{rank} of {suit}" for suit in ("Clubs", "Diamonds", "Hearts", "Spades") for rank in ranks]
    rows = [f"{name};ok;04-a1-b2-c3-d4-{number:02x}-80" for number, name in enumerate(names)]
    write(
        "decks/spreadsheet.csv", "\r\n".join(["My deck", "Card;Note;UID", *rows[::-1], ""]).encode("utf-16")
    )
    for name in ("plain", "spreadsheet"):
        with TemporaryDirectory() as data:
            command("deck", "import", HERE / f"decks/{name}.csv", "--data", data)
            write(f"decks/{name}.exported", command("deck", "export", "--data", data))


def records():
    write("records/manual.rummy", blocks("records", "text")[0])
    typed = blocks("records", "text")[0].replace("TH", "10♥").replace("9C 9D", "9♧,9♦").lower()
    write("records/typed.rummy", typed.replace("\n", "\r\n").encode("utf-16"))
    for name, rules in {
        "straight": "straight players=3 target=40",
        "thousand": "thousand players=4 target=100",
        "hidden": "straight hidden=on attach=on stock=shuffle target=30",
        "variations": "thousand deep_draw=meld meld_first=on short_melds=on "
        "scorers=winner layoff=any target=80",
    }.items():
        command("demo", "--rules", rules, "--seed", 1, "--record", HERE / f"records/{name}.rummy")
    for case in ("block-tie", "second-depletion-draws", "rummy-bonus", "show-and-attach"):
        write(f"records/{case}.rummy", (CHECKOUT / f"tests/engine/cases/{case}.rummy").read_bytes())
    for path in (HERE / "records").glob("*.rummy"):
        write(path.with_suffix(".json"), command("replay", path, "--json"))


def choose(t, *entries):
    for entry in entries:
        t.choose(entry)


def dealer(t):
    return int(re.findall(r"dealer=(\d)", t.record())[-1])


class Hands:
    """Gestures with the first deck, or with the one whose UIDs `uid` gives."""

    def __init__(self, t, uid=None):
        self.t, self.uid = t, uid

    def tap(self, seat, cards, key=None):
        for card in cards.split():
            self.t.tap_uid(seat, self.uid(card)) if self.uid else self.t.tap(seat, card)
        if key:
            self.t.press(seat, key)

    def throw(self, seat, card):
        self.tap(seat, f"{card} {card}", "discard")

    def go_out(self):
        """Seat 1 goes out in its first turn."""
        self.t.deal([READY, CAUGHT], "QD")
        if dealer(self.t) == 1:
            self.throw(2, "4C")
        self.tap(1, "7H")
        for meld in ("4H 5H 6H 7H", "AS 2S 3S", "9C 9D 9S"):
            self.tap(1, meld, "meld")
        self.tap(1, "KD", "discard")


def straight(data):
    """Ada has drawn and melded, in a hand with the second deck whose stock has been turned over."""
    with SimTable(data, seed=1) as t:
        command("deck", "import", HERE / "decks/plain.csv", "--name", "Blue backs", "--data", data)
        t.wait(3)
        choose(t, "target", 100, "new_game", "seat_1", "new_name", *"ADA", "done")
        choose(t, "seat_2", "new_name", *"BO-2", "done", "start")
        Hands(t).go_out()
        choose(t, "new_game", "start")
        Hands(t).go_out()
        choose(t, "home", "target", 200, "new_game", "seat_2", "guest", "start")
        Hands(t).go_out()
        t.choose("continue")
        t.deal([CAUGHT, READY], "QD")
        t.choose("misdeal")

        hands = Hands(t, blue)
        hands.tap(1, READY)
        hands.tap(2, CAUGHT, "seen")
        hands.tap(1, "7H")
        seat = 3 - dealer(t)
        for card in [card for card in DECK if card not in f"{READY} {CAUGHT} 7H"]:
            hands.throw(seat, card)
            seat = 3 - seat
        t.press(1, "seen")  # the pile is the stock now
        if seat == 2:
            hands.throw(2, "AC")
        hands.tap(1, "7H")
        hands.tap(1, "9C 9D 9S", "meld")
        t.choose("undo")
        t.press(1, "seen")
        hands.tap(1, "4H 5H 6H", "meld")
        choose(t, "home", "sound", "meld_sort", "cards", "copper", "deck_design", 7, "mobile_cards")
        choose(t, "ai_level", "show_hand", "orientation", "landscape free", "target", 500, "throw_back")


def thousand(data):
    """The power fails while the table prompts the AI's discard, from a rack that has been renumbered."""
    rack = "2C 3D 5C 6D 7C 8D 4S JS QC KH"
    with SimTable(data, seed=2) as t:
        t.start(Rules.preset("thousand", target=20), ["human", "easy"])
        while json.loads(replayed(t.record()))["winner"] is None:
            t.play_hand()
        t.start(Rules.preset("thousand"), ["human", "hard"], dealer=2)
        t.deal([READY, rack], "TC")
        hands = Hands(t)
        hands.tap(1, "7H")
        hands.tap(1, "4H 5H 6H", "meld")
        hands.tap(1, "7H", "meld")
        hands.tap(1, "KD", "discard")
        choose(t, "home", "speed", "single_click", "assign_pads")
        for pad in (2, 1, 3, 4):  # the readers of seats 1 and 2 have changed places
            t.tap(pad, "AC")
        t.press(1, "seen")
    if not os.fork():
        t = SimTable(data, seed=2)
        t.choose("continue")
        t.wait(2)
        t.tap(1, "AH")
        t.wait(2)
        choose(t, "check", "seat_2")
        Hands(t).tap(1, "AH 2C 3D 5C 6D KH JS QC 7C 8D 4S", "meld")
        t.press(1, "seen")
        t.wait(2)
        print(t.text("centre"), flush=True)
        os._exit(0)
    assert os.wait()[1] == 0


def replayed(record):
    with TemporaryDirectory() as folder:
        (Path(folder) / "game.rummy").write_text(record)
        return command("replay", Path(folder) / "game.rummy", "--json")


def tables():
    for play in (straight, thousand):
        data = HERE / "tables" / play.__name__ / "data"
        shutil.rmtree(data, ignore_errors=True)
        play(data)
    for table in (HERE / "tables").iterdir():
        with TemporaryDirectory() as folder:  # reading a database would fold its log in
            data = ["--data", shutil.copytree(table / "data", Path(folder) / "data")]
            write(table / "games.txt", games := command("games", *data))
            for number in range(1, len(games.splitlines()) + 1):
                write(table / f"game-{number}.rummy", command("games", "--export", number, *data))
            write(table / "stats.json", command("stats", "--json", *data))
            for name in re.findall(r"^(.*):", command("deck", "list", *data).decode(), re.MULTILINE):
                write(table / f"{name.replace(' ', '_')}.csv", command("deck", "export", name, *data))


for part in (manual, configs, decks, records, tables):
    part()
