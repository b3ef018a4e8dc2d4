"""Every fault of a pad, through the production drivers."""

import os
import queue
import threading
from contextlib import closing
from random import Random

import pytest

from rummy_table.devices.frames import ACK, frame
from rummy_table.devices.hardware import Hardware
from rummy_table.events import Part, PartFailed, PartKind, PartRecovered, TagArrived, TagLeft, TagsCollided
from rummy_table.service.loop import RealLoop
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.chips.faults import FAULTS
from tests.devices.bench import CARD, NOISE, OTHER, Bench, noisy

PAD_2 = Part(PartKind.PAD, 2)
NOISY_GONE_SECONDS = 1.7  # time lost between polls is not time away
OWN_NOISE = [name for name in NOISE if name != "neighbour"]  # for the rest, see test_overhearing.py


def on_the_wire(faults, seed=0):
    """What pad 2 sends for 100 polls of a resting card, with no driver in between."""
    bench = Bench(boot=False, seed=seed)
    bench.chips.place(1, OTHER)
    bench.chips.place(2, CARD)
    ports = [bench.chips.backends.open_port(bench.chips.wiring.pads[pad].port, 115200) for pad in (1, 2)]
    for name in faults:
        bench.chips.set_fault(name, 2, True)
    heard = []
    bench.loop.watch(ports[1].fileno(), lambda: heard.append(ports[1].read(512)))
    for command in ["32 05 FF 01 02"] + ["4A 02 00", "32 01 00"] * 100:
        for port in ports:
            port.write(bytes(4) + frame(bytes.fromhex("D4" + command)))
        bench.wait(0.04)
    return heard


@pytest.mark.parametrize("name", [*NOISE, "two_cards", "phone"])
def test_a_fault_shows_on_the_wire(name):
    assert on_the_wire([name]) != on_the_wire([])


def test_the_seed_decides_all():
    assert on_the_wire(NOISE, 1) == on_the_wire(NOISE, 1) != on_the_wire(NOISE, 2)


def test_an_unknown_fault_or_part_is_refused():
    chips = Bench(BUILDS["smallest"], boot=False).chips
    with pytest.raises(ValueError, match=", ".join(FAULTS)):
        chips.set_fault("gremlins", 1, True)
    for name in set(FAULTS) - {"dead_bus"}:
        with pytest.raises(ValueError, match="this build has no"):
            chips.set_fault(name, 2, True)


@pytest.mark.parametrize("faults", [[name] for name in OWN_NOISE] + [OWN_NOISE], ids=[*OWN_NOISE, "all"])
def test_each_tap_counts_once_on_its_own_pad(faults):
    bench, chance = noisy(faults), Random(0)
    bench.loop.job_jitter = 0.05
    for _ in range(30):
        cards = dict(zip(chance.sample(range(1, 5), 2), (CARD, OTHER), strict=True))
        for pad, uid in cards.items():
            bench.chips.place(pad, uid)
        events = bench.wait(chance.choice([0.4, 3]))
        assert sorted(events, key=str) == sorted((TagArrived(*card) for card in cards.items()), key=str)
        for pad in cards:
            bench.chips.lift(pad)
        assert sorted(bench.wait(NOISY_GONE_SECONDS), key=str) == sorted(
            (TagLeft(*card) for card in cards.items()), key=str
        )


@pytest.mark.parametrize("build", ["direct", "pods"])
@pytest.mark.parametrize("faults", [["drop_outs"], OWN_NOISE], ids=["alone", "noisy"])
def test_drop_outs_make_no_second_tap(faults, build):
    bench = noisy(faults, build=build)
    bench.chips.place(2, CARD)
    assert bench.wait(120) == [TagArrived(2, CARD)]


@pytest.mark.parametrize("noise", [[], OWN_NOISE], ids=["quiet", "noisy"])
@pytest.mark.parametrize("name", ["two_cards", "phone"])
def test_a_stranger_arrives_once_and_blocks_the_pad_until_it_goes(name, noise):
    bench = noisy(noise)
    bench.chips.set_fault(name, 2, True)
    (stranger,) = bench.wait(20)
    bench.chips.place(2, CARD)
    assert bench.wait(20) in ([TagsCollided(2)], [TagArrived(2, CARD), TagsCollided(2)])
    bench.chips.set_fault(name, 2, False)
    bench.chips.lift(2)
    assert TagLeft(2, stranger.uid) in bench.wait(NOISY_GONE_SECONDS)
    bench.chips.place(2, CARD)
    assert bench.wait(1) == [TagArrived(2, CARD)]


@pytest.mark.parametrize("phase", range(0, 40, 4))
def test_a_brown_out_loses_no_card_and_repeats_none(phase):
    bench = Bench()
    bench.wait(phase / 1000)
    bench.chips.set_fault("brown_out", 2, True)
    assert bench.wait(0.1) == []
    bench.chips.place(2, CARD)
    assert bench.wait(1) == [TagArrived(2, CARD)]
    bench.chips.set_fault("brown_out", 2, False)
    bench.chips.set_fault("brown_out", 2, True)
    assert bench.wait(2) == []
    bench.chips.lift(2)
    assert bench.wait(NOISY_GONE_SECONDS) == [TagLeft(2, CARD)]


@pytest.mark.parametrize("phase", range(0, 40, 4))
def test_a_host_that_restarts_in_mid_poll_makes_no_tap_of_a_resting_card(phase):
    # A card that is lost for the whole of a reader's warm-up cannot be told from a tap.
    bench = noisy([name for name in NOISE if name != "drop_outs"], seed=phase)
    bench.chips.place(2, CARD)
    bench.wait(1 + phase / 1000)
    bench.loop.clear()
    bench.chips.restart_host()
    bench.boot()
    assert bench.wait(3) == []
    bench.chips.place(3, OTHER)
    (tap,) = bench.wait(2)
    assert tap.uid == OTHER
    assert 3 in (tap.pad, *tap.rivals)


def test_the_chip_finishes_its_poll_for_the_next_host():
    bench = Bench(boot=False)
    path = bench.chips.wiring.pads[2].port
    bench.chips.place(2, CARD)
    port = bench.chips.backends.open_port(path, 115200)
    port.write(bytes(4) + frame(bytes.fromhex("D4 4A 01 00")))
    bench.wait(0.005)
    assert port.read(512) == ACK
    bench.loop.clear()
    bench.chips.restart_host()
    port = bench.chips.backends.open_port(path, 115200)
    bench.wait(0.1)
    assert CARD in port.read(512)


@pytest.mark.parametrize("name", ["missing_port", "busy_port"])
def test_a_port_fault_is_reported_once_outlives_a_power_cut_and_heals(name):
    bench = Bench()
    bench.chips.set_fault(name, 2, True)
    bench.chips.place(2, CARD)
    assert [event.part for event in bench.wait(5)] == [PAD_2]
    bench.loop.clear()
    bench.chips.power_cut()
    bench.boot()
    (failed,) = bench.wait(5)
    assert f"cannot open {bench.chips.wiring.pads[2].port}" in failed.reason
    bench.chips.set_fault(name, 2, False)
    assert bench.wait(2) == [PartRecovered(PAD_2)]
    bench.chips.lift(2)
    bench.chips.place(2, OTHER)
    assert bench.wait(0.1) == [TagArrived(2, OTHER)]


def test_a_renamed_port_is_opened_again():
    bench = Bench()
    bench.chips.place(2, CARD)
    bench.wait(0.1)
    bench.chips.set_fault("renamed_port", 2, True)
    assert list(map(type, bench.wait(3))) == [TagLeft, PartFailed, PartRecovered]


def test_the_end_of_a_fault_does_not_plug_a_cable_in():
    bench = Bench()
    bench.chips.unplug(2)
    for name in ("missing_port", "busy_port", "renamed_port"):
        bench.chips.set_fault(name, 2, True)
        bench.chips.set_fault(name, 2, False)
    assert list(map(type, bench.wait(3))) == [PartFailed]


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("missing_port", "plugged in"), ("busy_port", "another program"), ("renamed_port", None)],
)
def test_port_faults_on_ptys(name, refusal):
    with closing(AllChips(BUILDS["direct"])) as chips, closing(RealLoop()) as loop:
        events, path = queue.Queue(), chips.wiring.pads[2].port
        hardware = Hardware(chips.wiring, chips.backends, loop, events.put)
        thread = threading.Thread(target=loop.run)
        chips.set_fault("missing_port", 2, True)  # so that its recovery says when it is ready, with no sleep
        hardware.start()
        thread.start()
        try:
            assert events.get(timeout=30).part == PAD_2
            chips.set_fault("missing_port", 2, False)
            assert events.get(timeout=30) == PartRecovered(PAD_2)
            device = os.path.realpath(path)
            chips.set_fault(name, 2, True)
            assert f"lost {path}" in events.get(timeout=30).reason
            if refusal:
                with pytest.raises(OSError, match=refusal):
                    chips.backends.open_port(path, 115200)
                chips.set_fault(name, 2, False)
            assert events.get(timeout=30) == PartRecovered(PAD_2)
            assert os.path.realpath(path) != device
            chips.place(2, CARD)
            assert events.get(timeout=30) == TagArrived(2, CARD)
        finally:
            loop.stop()
            thread.join()
            hardware.stop()
