"""The screens call players by name."""

import re
import unicodedata

import pytest

from rummy_table import Rules
from tests.play.steps import ONE, STRAIGHT, TWO, begin, change, frame_on, says, throw

SHORT_HANDS = "4H 5H 6H 9C 9D 9S", "AC 3C 5C 7H 2D KC", "AD 3D 5D 7S 2H 8C", "AS 3S 5S 7C 2C 8D"


def names_on_the_board(t):
    names = [seat.name for seat in frame_on(t).screen.content.seats]
    assert all(says(t, name) for name in names)
    return names


def test_the_board_names_people_and_ais(either):
    t = either
    begin(t, *SHORT_HANDS[:3], seats=["human", "easy", "human"], names=["  Mary  Jo ", "Robbie", None])
    assert names_on_the_board(t) == ["Mary Jo", "Robbie", "Guest"]
    throw(t, 1, "KH")
    t.wait(1)
    assert says(t, "Robbie draws")


def test_names_outlast_a_power_cut(t):
    begin(t, seats=["human", "easy"], names=["Zoë", "Robbie"])
    t.power_cut()
    t.choose("continue")
    assert names_on_the_board(t) == ["Zoë", "Robbie"]


@pytest.mark.parametrize(("accented", "plain"), [("Zoë", "Zoe"), ("Émile", "Emile"), ("Iñaki", "Inaki")])
def test_an_accent_is_drawn_however_it_was_typed(make_table, accented, plain):
    def pixels(name):
        t = make_table()
        t.start(STRAIGHT, ["human", "human"], dealer=1, names=[name, "Bo"])
        assert says(t, unicodedata.normalize("NFC", name))
        return t.image("centre").tobytes()

    assert pixels(unicodedata.normalize("NFD", accented)) == pixels(accented) != pixels(plain)


def test_a_decomposed_accent_does_not_count_toward_the_length(t):
    begin(t, names=["Ange\u0301lique\u0301e", "Bo"])
    assert names_on_the_board(t) == ["Angéliquée", "Bo"]


@pytest.mark.parametrize(
    ("names", "error", "message"),
    [
        (["Ann"], ValueError, "needs 2 entries, not 1"),
        (["Ann", "Bo", "Cy"], ValueError, "needs 2 entries, not 3"),
        (["Ann", " Ann"], ValueError, "'Ann' is the name of two seats"),
        (["Zoë", "Zoe\u0308"], ValueError, "'Zoë' is the name of two seats"),
        (["Bartholomew", "Bo"], ValueError, "at most 10 characters, not .Bartholomew"),
        (["Даша", "Bo"], ValueError, "cannot draw .Даша"),
        (["Ann\0", "Bo"], ValueError, "cannot draw"),
        (["Ann", 2], TypeError, "text or None, not int"),
        (["Ann", b"Bo"], TypeError, "text or None, not bytes"),
        ("Bo", TypeError, "a name or None for each seat, not one text"),
        (2, TypeError, "a name or None for each seat, not int"),
        ({"Ann", "Bo"}, TypeError, "a name or None for each seat, not set"),
        ({1: "Ann", 2: "Bo"}, TypeError, "a name or None for each seat, not dict"),
    ],
)
def test_bad_names_are_refused_and_no_game_starts(t, names, error, message):
    with pytest.raises(error, match=message):
        t.start(STRAIGHT, ["human", "human"], names=names)
    assert t.record() == ""


@pytest.mark.parametrize(
    ("seats", "given", "expected"),
    [
        ("human easy hard", None, ["Guest", "Easy AI", "Hard AI"]),
        ("human human easy easy", None, ["Guest 1", "Guest 2", "Easy AI 3", "Easy AI 4"]),
        ("human human", [None, "Guest"], ["Guest 1", "Guest"]),
        ("human human human", [None, None, "Guest"], ["Guest 1", "Guest 2", "Guest"]),
        ("human human human", [None, None, "Guest 1"], ["Guest 4", "Guest 2", "Guest 1"]),
        ("human human human", ["Guest", None, "Guest 2"], ["Guest", "Guest 5", "Guest 2"]),
        ("human easy", ["Easy AI", None], ["Easy AI", "Easy AI 2"]),
    ],
)
def test_no_two_players_are_called_the_same(t, seats, given, expected):
    begin(t, *SHORT_HANDS[: len(expected)], seats=seats.split(), names=given)
    assert names_on_the_board(t) == expected


@pytest.mark.parametrize(
    ("build", "game", "turns"),
    [("direct", "straight", 0), ("smallest", "thousand", 0), ("direct", "thousand", 3)],
)
def test_no_frame_of_a_hand_calls_a_named_player_by_seat(make_table, build, game, turns):
    t, words, names = make_table(build=build), set(), ["Wilhelmina", "Robbie", "Zoë"]
    change(t, *["orientation"] * turns)
    t._simulation.on_shown.append(lambda _, __, drawing: words.update(drawing.words))
    t.start(Rules.preset(game, players=3), ["human", "easy", "human"], names=names)
    t.play_hand()
    assert [line for line in words if re.search(r"seat \d|guest|\bAI\b(?! cards)", line, re.IGNORECASE)] == []
    assert all(any(name in line for line in words) for name in names)


@pytest.mark.parametrize("settings", [(), ("show_hand",)], ids=["open", "covered"])
def test_only_the_seat_on_turn_reads_your_turn(t, settings):
    def told():
        return [screen for screen in ("centre", 1, 2, 3, 4) if says(t, "Your turn", screen)]

    change(t, *settings)
    begin(t, ONE, TWO, names=["Ann", "Bo"])
    assert told() == [1]
    assert says(t, "Ann's turn")
    assert says(t, "Bo", 2)
    t.tap(1, "3D")
    assert told() == [1]
    t.tap(1, "KD")
    t.press(1, "discard")
    assert told() == [2]
    assert says(t, "Ann", 1)
