"""Every command and flag. Those that need hardware are taken only as far as a refusal."""

import json
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from rummy_table import Rules
from rummy_table.sim import SimTable

DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, status=0):
    """Standard output, or standard error after a mistake."""
    done = subprocess.run(f"rummy-table {line}", shell=True, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout


@contextmanager
def serving(line):
    words = ["rummy-table", *line.split()]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server
        finally:
            server.terminate()


def test_version_help_and_mistakes():
    assert re.search(r"\d+\.\d+", run("--version"))
    assert "--json" in run("replay --help")
    assert "--no-such-flag" in run("solve AS --no-such-flag", status=2)
    Path("bad.rummy").write_text("rummy 1\nrules straight\n1 discard KD\n")
    assert run("replay bad.rummy", status=1).startswith("bad.rummy:3: ")


def test_demo_and_replay():
    run("demo --rules 'thousand target=1 deal=9' --players 4 --seed 2 --record game.rummy")
    assert {"thousand", "players=4", "target=1"} <= set(Path("game.rummy").read_text().split())
    assert json.loads(run("replay game.rummy --json"))["winner"] in (1, 2, 3, 4)


def test_solve():
    best = json.loads(
        run("solve QS KS AS 7D 2C 9H --rules thousand --table '4D 5D 6D' --table '3C 4C 5C' --json")
    )
    assert (best["deadwood"], best["loose"], sorted(best["layoffs"])) == (9, ["9H"], ["2C", "7D"])
    assert [sorted(meld) for meld in best["melds"]] == [["AS", "KS", "QS"]]


def test_arena():
    hands = json.loads(run("arena holder random --players 3 --hands 4 --seed 1 --json"))
    assert hands["hands_decided"] <= hands["hands"] == 6
    games = json.loads(run("arena hard easy --rules 'thousand target=1' --games 4 --playouts 20 --json"))
    assert games["games_decided"] <= games["games"] == 4
    for figure in ("hand_share", "game_share", "points_a_hand"):
        assert games[figure].keys() >= {"mean", "low", "high"}


def test_games_and_stats():
    with SimTable("data") as t:
        t.start(Rules.preset("straight"), seats=["human", "easy"])
        run("games --export 1 --output game.rummy --data data")
        assert Path("game.rummy").read_text() == t.record()
    assert run("games --data data").split()[0] == "1"
    assert json.loads(run("stats --json --data data"))["players"] == []


def test_deck():
    for first, flag in ((0x71, ""), (0x72, "--replace")):
        rows = ["uid,card", *(f"{first:X}:00:{number:02X}:B1,{card}" for number, card in enumerate(DECK))]
        Path("in.csv").write_text("\n".join(rows))
        run(f"deck import in.csv --name Red {flag} --data data")
    run("deck export Red --output out.csv --data data")
    assert sorted(Path("out.csv").read_text().splitlines()) == sorted(rows)
    assert "Red" in run("deck list --data data")


def test_run_doctor_and_setup_take_their_flags():
    Path("table.toml").write_text("mled = 1\n")
    assert "mled" in run("run --config table.toml --data data", status=1)
    run("doctor --config table.toml --data data > findings", status=1)
    assert "mled" in Path("findings").read_text()
    too_many = " ".join(f"--port port-{number}" for number in range(17))
    run(f"setup --config table.toml --force {too_many} --keys 1 2 --seat-screens sh1106 --bus 3", status=1)
    assert Path("table.toml").read_text() == "mled = 1\n"


def test_sim_serves_a_page():
    with serving("sim --port 0 --no-browser --seed 1 --data data") as server:
        port = next(found[1] for line in server.stdout if (found := re.search(r"127\.0\.0\.1:(\d+)", line)))
        with closing(HTTPConnection("127.0.0.1", int(port), timeout=60)) as connection:
            connection.request("GET", "/")
            assert connection.getresponse().status == 200


def test_sim_serves_readers():
    with serving("sim --ptys") as server:
        ports = (port for line in server.stdout for port in re.findall(r"/dev/\S+", line))
        assert all(Path(next(ports)).is_char_device() for _ in range(4))
