import logging
from contextlib import closing
from dataclasses import replace

import pytest

from rummy_table import Rules
from rummy_table.engine.record import replay
from rummy_table.prompts.deal import TapHeaps
from rummy_table.seats import Seat
from rummy_table.service.backends import open_port
from rummy_table.service.config import ConfigError, load_config
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.people.careful import People
from rummy_table.sim.simulation import provide_deck
from rummy_table.table.effects import StartGame
from tests.menus.keys import deal_quick_win, go_out
from tests.play.steps import shows
from tests.pod.emulator import EmulatedPod
from tests.service.live import LiveSimulation

CENTRE = '[centre]\nscreen = { driver = "ssd1309" }\nmenu = 4\n'
POD = '[seat.1]\npod = { id = "0000000a", port = "/dev/ttyUSB0" }\n'


def test_a_hand_on_pods_through_a_power_cut(make_table):
    t = make_table(build="pods")
    t.start(Rules.preset("straight"), ["human", "human"], dealer=2)
    deal_quick_win(t)
    t.power_cut()
    t.choose("continue")
    assert ("K♦" in t.text(1), t.light(1), t.light(2)) == (True, "green", "red")
    go_out(t)
    assert replay(t.record()).summary()["totals"] == [142, 0]


def test_seats_survive_swapped_cables_and_a_stranger_is_named(make_table, caplog):
    caplog.set_level(logging.INFO)
    t = make_table(build="pods")
    pods = t._simulation.chips.pods
    pods[1].pod_id, pods[2].pod_id, pods[3].pod_id = pods[2].pod_id, pods[1].pod_id, b"\x12\x34\x56\x78"
    t.power_cut()
    t.wait(4)
    t.start(Rules.preset("straight"), ["human", "human"], dealer=2)
    t.tap(1, "AS")
    assert [heap.count for heap in shows(t, TapHeaps).heaps] == [0, 1]
    assert "Pad 3 is down: pod 00000003 was not found" in caplog.text
    assert "has the id 12345678, which no seat has" in caplog.text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (POD + "lights = { green = 5, red = 6 }", "seat.1.lights: the seat's pod has its own"),
        (POD.replace("0000000a", "0a"), "seat.1.pod.id: must be eight hexadecimal digits"),
        (POD + POD.replace("seat.1", "seat.2").replace("USB0", "USB1"), "already used by seat.1.pod.id"),
        (POD + '[seat.2]\npad = { port = "/dev/ttyUSB0" }', "already used by seat.1.pod.port"),
    ],
)
def test_mistakes_in_a_pods_config(tmp_path, text, complaint):
    (tmp_path / "table.toml").write_text(CENTRE + text)
    with pytest.raises(ConfigError, match=complaint):
        load_config(tmp_path / "table.toml")


class MixedChips(AllChips):
    """Seat 1 is the firmware under simavr, and seat 2 a PN532 seat. Both are on ptys."""

    def __init__(self, pod):
        super().__init__(replace(BUILDS["direct"], seats=BUILDS["direct"].seats[1:2]))
        self.pod, first = pod, BUILDS["pods"].seats[0]
        first = replace(first, pod=replace(first.pod, port=str(pod.port)))
        self.wiring = replace(self.wiring, seats=(first, *self.wiring.seats))
        self.backends = replace(self.backends, open_port=open_port)

    def place(self, pad, uid):
        self.pod.place(uid) if pad == 1 else super().place(pad, uid)

    def lift(self, pad, uid=None):
        self.pod.lift(uid) if pad == 1 else super().lift(pad, uid)

    def set_key(self, seat, key, down):
        self.pod.set_key(key, down) if seat == 1 else super().set_key(seat, key, down)

    def image(self, screen):
        return self.pod.image() if screen == 1 else super().image(screen)


def test_the_real_firmware_is_one_seat_in_a_hand(tmp_path):
    rules = Rules.preset("straight", deal=6)
    provide_deck(tmp_path / "data")
    with (
        closing(EmulatedPod(tmp_path, pod_id=BUILDS["pods"].pods[1].id, pty=True)) as pod,
        closing(LiveSimulation(tmp_path / "data", MixedChips(pod))) as simulation,
    ):
        assert simulation.wait_until(lambda: simulation.words(1), 60)
        simulation.tell(StartGame(rules, (Seat(), Seat(ai="easy")), 2))
        people, turns = People(simulation, rules, seed=8), []
        take_turn = people.take_turn

        def look_then_take_turn(turn):
            if not people.untold:
                held = {card.label for card in people.felt.hands[1]}
                # `words` gives nothing unless the panel holds that frame, pixel for pixel.
                turns.append(
                    simulation.wait_until(
                        lambda: held <= set(simulation.words(1)) and pod.light() == "green", 60
                    )
                )
            take_turn(turn)

        people.take_turn = look_then_take_turn
        people.play_hand()
        record, hand = simulation.service.memory.store.record(), simulation.service.table.match.hand
    assert len(turns) >= 3
    assert all(turns)
    assert replay(record).summary()["hands"][0]["result"] == "out"
    assert [set(cards) for cards in hand.held] == [set(people.felt.cards_of(seat)) for seat in (1, 2)]
