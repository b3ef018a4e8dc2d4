"""Start-up and the Stats screen with 1,000 and with 10,000 stored games."""

import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rummy_table import Rules
from rummy_table.events import Key
from rummy_table.phrase import Term
from rummy_table.seats import Seat
from rummy_table.sim import SimTable
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.people.careful import People
from rummy_table.sim.simulation import VirtualSimulation
from rummy_table.store.store import Store
from rummy_table.table.effects import SaveGame, StartGame

LIMIT = 2.0
ROUNDS = 15


def fill(folder: Path, games: int) -> None:
    """One game is played; the rest are copies of its rows under twenty names."""
    rules = Rules.preset("straight")
    SimTable(folder).close()
    with closing(VirtualSimulation(folder, BUILDS["direct"])) as simulation:
        simulation.tell(StartGame(rules, (Seat("Ada"), Seat(ai="easy"))))
        People(simulation, rules, 1).play_game()
        setup = simulation.service.table.match.setup
    with Store(folder) as store:
        db = store._db
        db.execute("PRAGMA synchronous = OFF")
        for game in range(2, games + 1):
            store.write([SaveGame(setup._replace(seats=(Seat(f"Name {game % 20}"), Seat(ai="easy"))))])
            db.execute(
                "INSERT INTO journal SELECT ?, number, entry, record FROM journal WHERE game = 1", (game,)
            )
            db.execute("INSERT INTO hands SELECT ?, number, score FROM hands WHERE game = 1", (game,))
            db.execute("UPDATE games SET winner = 1 WHERE id = ?", (game,))


def measure(folder: Path) -> tuple[float, float]:
    start = time.perf_counter()
    with closing(VirtualSimulation(folder, BUILDS["direct"])) as simulation:
        started = time.perf_counter() - start
        for _ in range(4):
            simulation.press(1, Key.DISCARD)
        start = time.perf_counter()
        simulation.press(1, Key.MELD)
        assert simulation.frame().prompt.title == Term("titles", "stats"), simulation.words()
        return started, time.perf_counter() - start


def main() -> int:
    with TemporaryDirectory() as root:
        folders = {games: Path(root) / str(games) for games in (1000, 10_000)}
        for games, folder in folders.items():
            fill(folder, games)
        rounds = [[measure(folder) for folder in folders.values()] for _ in range(ROUNDS)]
        size = sum(file.stat().st_size for file in folders[10_000].iterdir())
    ratios = []
    print("With 1,000 games, then with 10,000")
    for index, name in enumerate(("start-up", "Stats screen")):
        few, many = (min(times[which][index] for times in rounds) for which in (0, 1))
        ratios.append(many / few)
        print(f"{name:13} {few * 1000:.1f} ms, then {many * 1000:.1f} ms: {many / few:.2f}x")
    print(f"10,000 games take {size / 1e6:.0f} MB")
    return max(ratios) > LIMIT


if __name__ == "__main__":
    sys.exit(main())
