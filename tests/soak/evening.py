"""An evening of games at one table, with clumsy people and every fault coming and going."""

import gc
import logging
import re
import resource
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from rummy_table import Rules
from rummy_table.cards import Card
from rummy_table.engine.record import replay
from rummy_table.prompts.deal import TapHeaps
from rummy_table.seats import CENTRE, SEATS, Seat
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.faults import FAULTS
from rummy_table.sim.people.clumsy import ClumsyPeople
from rummy_table.sim.simulation import VirtualSimulation, provide_deck
from rummy_table.table.effects import StartGame
from rummy_table.table.secrets import secret_for

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
MISHAP_CHANCE = 0.02  # for each look at the table
MISHAP_SECONDS = 12
BUILD_BY_SEED = ("direct", "pods", "direct", "smallest")
# These leave a part usable, so they are on all evening. The others stop it, so they come and go.
CONSTANT = (
    "flicker", "missed_reads", "neighbour", "no_first_ack", "split_replies", "cut_replies",
    "corrupt_replies", "junk", "renamed_port", "bouncing_keys",
)  # fmt: skip


@dataclass
class Report:
    hands: int = 0
    slips: Counter = field(default_factory=Counter)
    mishaps: Counter = field(default_factory=Counter)
    repairs: Counter = field(default_factory=Counter)
    resident_kib: list = field(default_factory=list)  # after each game
    table_seconds: float = 0.0


class Watcher(logging.Handler):
    """Fails on a clipped frame, or a card at the centre or in the log that has not been face up."""

    def __init__(self, simulation):
        super().__init__()
        self.simulation, self.public = simulation, set()

    def frame(self, screen, frame, drawing):
        assert not drawing.faults, drawing.words
        text = "\n".join(drawing.words)
        if screen == CENTRE and isinstance(frame.prompt, TapHeaps):
            self.public.clear()
        if screen == CENTRE and not (secret_for(frame.prompt) and self._peeking()):
            self._check(text)

    def emit(self, record):
        self._check(record.getMessage())

    def _peeking(self):
        return any(self.simulation.service.table.seat_view(seat).peeking for seat in SEATS)

    def _check(self, text):
        if match := self.simulation.service.table.match:
            for position in match.positions[-3:]:
                hand = position.hand
                self.public.update(
                    hand.pile, *(meld.cards for meld in hand.melds), *(hand.held if hand.result else ())
                )
                self.public.update(map(Card.parse, re.findall(r"\b[2-9ATJQK][CDHS]\b", str(position.plan))))
        assert not set(map(Card.parse, re.findall(CARD, text))) - self.public, (
            f"a hidden card leaked: {text!r}"
        )


class Gremlin:
    def __init__(self, simulation, chance, report, power_cuts):
        self.simulation, self.chance, self.report = simulation, chance, report
        self.kinds = [*(name for name in FAULTS if name not in CONSTANT), "unplug"]
        self.kinds += ["power_cut", "restart"] if power_cuts else []
        self.cures = {}
        simulation.loop.job_jitter = 0.02
        for name in CONSTANT:
            for seat in self._seats(name):
                simulation.chips.set_fault(name, seat, True)

    def meddle(self):
        now = self.simulation.loop.now()
        for (name, seat), until in list(self.cures.items()):
            if until <= now:
                del self.cures[name, seat]
                self._switch(name, seat, False)
        if self.chance.random() >= MISHAP_CHANCE:
            return
        name = self.chance.choice(self.kinds)
        self.report.mishaps[name] += 1
        if name in ("power_cut", "restart"):
            self.simulation.cut_power(chips_too=name == "power_cut")
            self.simulation.boot()
        elif (name, seat := self.chance.choice(self._seats(name))) not in self.cures:
            self.cures[name, seat] = now + self.chance.uniform(1, MISHAP_SECONDS)
            self._switch(name, seat, True)

    def _switch(self, name, seat, on):
        chips = self.simulation.chips
        if name == "unplug":
            (chips.unplug if on else chips.plug)(seat)
        else:
            chips.set_fault(name, seat, on)

    def _seats(self, name):
        wiring, part = self.simulation.chips.wiring, FAULTS[name].part if name in FAULTS else "pad"
        return sorted(seat for kind, seat in wiring.parts if kind == part) or [0]


def random_game(chance):
    players = chance.choice((2, 2, 3, 4))
    options = {"players": players, "target": 100}
    if chance.random() < 0.5:
        options |= {
            "stock": chance.choice(("reset", "shuffle", "block")),
            "meld_first": chance.random() < 0.3,
        }
        options |= {"deep_draw": chance.choice(("none", "pile", "meld")), "must_dig": chance.random() < 0.5}
        options |= {"hidden": chance.random() < 0.25, "attach": chance.random() < 0.5}
    seats = [Seat(), *(chance.choice((Seat(), Seat(ai="easy"))) for _ in range(players - 1))]
    return Rules.preset(chance.choice(("straight", "thousand")), **options), tuple(
        chance.sample(seats, players)
    )


def assert_agreement(simulation, felt):
    match = simulation.service.table.match
    hand = match.hand
    assert [set(cards) for cards in hand.held] == [set(felt.cards_of(seat)) for seat in match.seats]
    assert (list(hand.pile), set(hand.stock)) == (felt.pile, set(felt.stock))
    assert {frozenset(meld.cards) for meld in hand.melds} == {frozenset(meld.cards) for meld in felt.melds}
    assert replay(simulation.service.memory.store.record()).summary()["totals"] == list(
        match.position.game.totals
    )


def resident_kib():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() // 1024


def play_evening(folder, seed, hands):
    """Every third seed has no power cuts, so that leaks add up."""
    chance, report, log = Random(seed), Report(), logging.getLogger("rummy_table")
    provide_deck(folder)
    with closing(VirtualSimulation(folder, BUILDS[BUILD_BY_SEED[seed % 4]], seed)) as simulation:
        watcher, level = Watcher(simulation), log.level
        simulation.on_shown.append(watcher.frame)
        log.addHandler(watcher)
        log.setLevel(logging.INFO)
        try:
            gremlin = Gremlin(simulation, chance, report, power_cuts=seed % 3 != 2)
            while report.hands < hands:
                _play_game(simulation, gremlin, chance, report, hands)
                report.resident_kib.append(resident_kib())
        finally:
            log.removeHandler(watcher)
            log.setLevel(level)
        report.table_seconds = simulation.loop.now()
    return report


def _play_game(simulation, gremlin, chance, report, hands):
    rules, seats = random_game(chance)
    simulation.tell(StartGame(rules, seats))
    simulation.wait(0.5)
    people = ClumsyPeople(simulation, rules, chance.getrandbits(32))
    people.between_steps = gremlin.meddle
    for _ in range(10):
        people.play_hand()
        assert_agreement(simulation, people.felt)
        report.hands += 1
        if report.hands == hands or not people.deal_again():
            break
    report.slips += people.slipped
    report.repairs += people.repairs.made
