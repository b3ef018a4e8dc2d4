import json

import pytest

from rummy_table import Rules
from rummy_table.cli import main
from rummy_table.seats import Seat
from rummy_table.table.effects import StartGame
from tests.menus.keys import deal_quick_win, go_out

ADA, BOB = Seat("Ada"), Seat("Bob")


@pytest.fixture
def cli(tmp_path, capsys):
    def run(*words, status=0):
        assert main([*words, "--data", str(tmp_path / "data")]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def seat_one_wins(t, *seats, target=100):
    t._simulation.tell(StartGame(Rules.preset("straight", target=target), seats, 2))
    deal_quick_win(t)
    go_out(t)


def test_an_empty_folder_stays_empty(cli, tmp_path):
    assert cli("games").startswith("No games")
    assert json.loads(cli("stats", "--json")) == {"players": []}
    assert "there is no game 3" in cli("games", "--export", "3", status=1)
    assert not (tmp_path / "data").exists()


def test_games_and_stats(cli, make_table, tmp_path):
    t = make_table(tmp_path / "data")
    for seats in ((ADA, BOB), (ADA, Seat(ai="easy")), (BOB, ADA), (ADA, Seat())):
        seat_one_wins(t, *seats)
    fourth = t.record()
    seat_one_wins(t, ADA, BOB, target=500)

    listed = cli("games").splitlines()
    assert listed[1].endswith("1 hand   seat 1 won  Ada 142, Easy AI 0")
    assert "unfinished" in listed[4]
    assert cli("games", "--export", "4") == fourth
    ada, bob, easy = json.loads(cli("stats", "--json"))["players"]
    assert ada == {
        "name": "Ada", "ai": None, "games": 4, "games_won": 3, "hands": 5, "hands_won": 4,
        "rummies": 4, "best_hand": 142, "points_a_hand": 113.6, "longest_streak": 2,
    }  # fmt: skip
    assert (bob["games"], bob["games_won"], easy["ai"], easy["hands"]) == (2, 1, "easy", 1)

    t.choose("stats")
    t.choose("name:Ada")
    on_screen = t.text("centre").split("\n")[:5]
    assert [" ".join(line.split()) for line in cli("stats").splitlines()[:5]] == on_screen


def test_undoing_the_end_of_a_game_takes_it_out_of_the_stats(cli, make_table, tmp_path):
    t = make_table(tmp_path / "data")
    seat_one_wins(t, ADA, BOB)
    t.choose("undo")
    assert json.loads(cli("stats", "--json")) == {"players": []}
    assert "0 hands  unfinished" in cli("games")
