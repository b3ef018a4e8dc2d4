"""A whole evening in a made-up language, for which no code is changed."""

import json
import logging
import re
import string
import tomllib
from contextlib import closing

from rummy_table.events import Key
from rummy_table.prompts.menus import HelpPage
from rummy_table.prompts.undo import Order
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.people.clumsy import ClumsyPeople
from rummy_table.sim.people.menu_walk import choose
from rummy_table.sim.simulation import VirtualSimulation, provide_deck
from rummy_table.words import Catalogue, english
from rummy_table.words.catalogue import ENGLISH

# No letter stays in ASCII, so any that is shown has come from outside the catalogue.
LETTERS = "àþçðèŧğĥìĵķĺŵñòŗřŕśţùůŷžýź"
CIPHER = str.maketrans(string.ascii_letters, LETTERS + LETTERS.upper())
PEOPLES_OWN = {"Jo", "Deck"}  # a name that is typed in, and that of the stored deck

MENUS = (
    "settings orientation",
    "settings cards copper deck_design 2",
    "decks deck:Deck_1 replace_tag hearts",
    "decks deck:Deck_1 check_deck",
    "decks enrol",
    "service parts",
    "service test_keys",
    "service test_pads",
    "service test_outputs",
    "service assign_pads",
    "stats",
    "new_game seat_1 new_name J O done",
)


def enciphered(value):
    if isinstance(value, str):
        return re.sub(r"(\{.*?\})|[^{]+", lambda found: found[1] or found[0].translate(CIPHER), value)
    if isinstance(value, list):
        return list(map(enciphered, value))
    return {name: enciphered(inner) for name, inner in value.items()}


def toml_lines(table, path=()):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from toml_lines(value, (*path, name))
        else:
            yield f"{'.'.join(map(json.dumps, (*path, name)))} = {json.dumps(value, ensure_ascii=False)}\n"


def translated_into(folder):
    folder.mkdir()
    for path in ENGLISH.glob("*.toml"):
        table = enciphered(tomllib.loads(path.read_text("utf-8")))
        (folder / path.name).write_text("".join(toml_lines(table)), "utf-8")
    return Catalogue.load(folder)


class Evening:
    """Works the menus, then plays an AI at a hand of one game and the whole of the other."""

    def __init__(self, folder, catalogue):
        self.records, self.words, self.prompts = [], set(), set()
        provide_deck(folder)
        with closing(VirtualSimulation(folder, BUILDS["direct"], 1, catalogue)) as self.simulation:
            self.simulation.on_shown.append(self._shown)
            for path in MENUS:
                self._walk(path)
            for game, play in (("straight", ClumsyPeople.play_hand), ("thousand", ClumsyPeople.play_game)):
                self._read("rules")
                self._play(game, play)
                self._walk("settings game")
            self._read("gestures")
            self._walk("stats name:Jo")
            for switch in (self.simulation.chips.unplug, self.simulation.chips.plug):
                switch(3)
                self.simulation.wait(6)

    def _shown(self, screen, frame, drawing):
        self.words.update(drawing.words)
        self.prompts.add(type(frame.prompt))

    def _walk(self, path):
        for entry in path.split():
            choose(self.simulation, entry.replace("Deck_", "Deck "))
        self.simulation.wait(0.3)

    def _read(self, booklet):
        self._walk(f"how_to_play {booklet}")
        for _ in range(self.simulation.frame().prompt.pages):
            self.simulation.press(1, Key.DISCARD)
            self.simulation.wait(0.2)

    def _play(self, game, play):
        simulation = self.simulation
        self._walk("settings target 100")
        self._walk("new_game start")
        match = simulation.service.table.match
        assert (match.rules.game, match.is_person(1), match.is_person(2)) == (game, True, False)
        people = ClumsyPeople(simulation, match.rules, seed=1)

        def undo_once():
            board = people.look().board
            if board and board.last_step.kind == "discard" and not people.repairs.made["undo"]:
                people.repairs.undo()

        people.between_steps = undo_once
        play(people)
        assert people.repairs.made["undo"]
        self.records.append(simulation.service.memory.store.record())
        for listed in ("melds", "moves", "pile"):
            self._walk(f"table {listed}")
        self._walk("home")


def test_an_evening_in_another_language_is_the_same_game_without_a_word_of_english(tmp_path, caplog):
    in_english = Evening(tmp_path / "english", english())
    with caplog.at_level(logging.INFO, "rummy_table"):
        caplog.clear()
        foreign = Evening(tmp_path / "foreign", translated_into(tmp_path / "language"))

    assert foreign.records == in_english.records
    assert HelpPage in foreign.prompts
    assert any(issubclass(kind, Order) for kind in foreign.prompts)
    is_down = enciphered(" is down: ")  # then comes the driver's own reason
    assert any(is_down in line for line in caplog.messages)
    said = "\n".join([*foreign.words, *(line.partition(is_down)[0] for line in caplog.messages)])
    assert set(re.findall("[A-Za-z]{2,}", said)) == PEOPLES_OWN
