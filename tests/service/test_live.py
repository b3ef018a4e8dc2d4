from contextlib import closing

from rummy_table import Rules
from rummy_table.engine.record import replay
from rummy_table.seats import Seat
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.people.careful import People
from rummy_table.sim.simulation import provide_deck
from rummy_table.table.effects import StartGame
from tests.service.live import LiveSimulation


def test_a_hand_on_real_threads_with_pyserial_on_ptys(tmp_path):
    rules = Rules.preset("straight", deal=6)
    provide_deck(tmp_path)
    with closing(LiveSimulation(tmp_path, AllChips(BUILDS["direct"]))) as simulation:
        simulation.tell(StartGame(rules, (Seat(), Seat(ai="easy")), 2))
        people = People(simulation, rules, seed=8)
        people.play_hand()
        match = simulation.service.table.match
        (hand,) = replay(simulation.service.memory.store.record()).summary()["hands"]
    assert hand["result"] == "out"
    assert [set(match.hand.cards_of(seat)) for seat in (1, 2)] == [
        set(people.felt.cards_of(seat)) for seat in (1, 2)
    ]
    assert list(match.hand.pile) == people.felt.pile
