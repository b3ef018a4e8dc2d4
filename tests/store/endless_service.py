"""The production service in a process of its own, printing each step as it acknowledges it."""

import logging
import sys
from pathlib import Path

from rummy_table import Rules
from rummy_table.seats import Seat
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.people.careful import People
from rummy_table.sim.simulation import VirtualSimulation, provide_deck
from rummy_table.table.effects import StartGame

if __name__ == "__main__":
    folder, seed = Path(sys.argv[1]), int(sys.argv[2])
    sys.stdout.reconfigure(encoding="utf-8")
    logging.basicConfig(level=logging.INFO, format="%(message)s", stream=sys.stdout)
    provide_deck(folder)
    rules = Rules.preset("straight", target=10000)
    simulation = VirtualSimulation(folder, BUILDS["direct"], seed)
    simulation.tell(StartGame(rules, (Seat(), Seat(ai="easy"))))
    People(simulation, rules, seed).play_game()
