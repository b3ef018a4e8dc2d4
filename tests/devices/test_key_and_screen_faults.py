"""Every fault of the keys, the screens and their bus, through the production drivers."""

from random import Random

import pytest

from rummy_table.events import (
    SCREEN_DRIVERS,
    Brightness,
    Key,
    KeyChanged,
    Part,
    PartFailed,
    PartKind,
    PartRecovered,
)
from rummy_table.seats import CENTRE
from rummy_table.sim.clock import VirtualLoop
from tests.devices.bench import DARK, Bench, picture, with_centre


def test_bouncing_keys_change_once_for_each_press_and_release():
    bench, chance = Bench(), Random(0)
    bench.chips.set_fault("bouncing_keys", 1, True)
    chatters = 0
    for _ in range(200):
        key = chance.choice([Key.SEEN, Key.MELD, Key.DISCARD])
        for down in (True, False):
            bench.chips.set_key(1, key, down)
            chatters += bench.chips.backends.gpio.input(bench.chips.wiring.keys[1][key]) == down
            assert bench.wait(0.06 + chance.random() / 100) == [KeyChanged(1, key, down)]
    assert chatters > 100


@pytest.mark.parametrize(("seat", "key"), [(2, Key.MELD), (CENTRE, Key.MENU)])
@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_stuck_key_is_named_once_and_does_nothing_as_it_frees_itself(seat, key, from_the_start):
    bench, part = Bench(boot=not from_the_start), Part(PartKind.KEYS, seat)
    bench.chips.set_fault("bouncing_keys", seat, True)
    bench.chips.set_fault("stuck_key", seat, True)
    if from_the_start:
        bench.wait(0.1)
        bench.boot()
    assert bench.wait(9) == ([] if from_the_start else [KeyChanged(seat, key, True)])
    assert bench.wait(20) == [PartFailed(part, f"the {key.capitalize()} key is stuck down")]
    bench.chips.set_fault("stuck_key", seat, False)
    assert bench.wait(0.06) == [PartRecovered(part)]
    bench.chips.set_key(seat, key, True)
    assert bench.wait(1) == [KeyChanged(seat, key, True)]


@pytest.mark.parametrize("seconds", [1, 11])
def test_the_keys_beside_a_stuck_one_still_report(seconds):
    bench = Bench()
    bench.chips.set_fault("stuck_key", 2, True)
    bench.wait(seconds)
    for down in (True, False):
        bench.chips.set_key(2, Key.MELD, down)
        bench.chips.set_key(2, Key.DISCARD, down)
        assert bench.wait(0.1) == [KeyChanged(2, Key.DISCARD, down)]


def test_a_long_look_at_the_hand_is_no_stuck_key():
    bench = Bench()
    bench.chips.set_key(1, Key.SEEN, True)
    assert bench.wait(55) == [KeyChanged(1, Key.SEEN, True)]


@pytest.mark.parametrize("jitter", [0, 0.03])
@pytest.mark.parametrize(("name", "screens"), [("dead_screen", [2]), ("dead_bus", range(5))])
def test_dead_screens_fail_once_in_mid_frame_and_come_back_with_their_last_frame(name, screens, jitter):
    bench, shown = Bench(), []
    bench.loop.job_jitter = jitter
    parts = [Part(PartKind.SCREEN, screen) for screen in screens]
    for screen in range(5):
        bench.hardware.show(screen, picture(screen))
    bench.wait(0.4)
    bench.chips.set_fault(name, 2, True)
    bench.hardware.show(2, picture(9), lambda: shown.append(9))
    assert sorted(event.part for event in bench.wait(7)) == parts
    assert shown == []
    assert [screen for screen in range(5) if bench.shows(screen, DARK)] == list(screens)
    bench.chips.set_fault(name, 2, False)
    assert bench.shows(2, DARK)
    assert bench.wait(1.6) == [PartRecovered(part) for part in parts]
    assert shown == [9]
    assert all(bench.shows(screen, picture(9 if screen == 2 else screen)) for screen in range(5))


@pytest.mark.parametrize("brightness", Brightness)
def test_panels_that_brown_out_between_checks_come_back_as_they_were(brightness):
    bench = Bench()
    bench.hardware.set_brightness(brightness)
    for screen in range(5):
        bench.hardware.show(screen, picture(screen))
    bench.wait(0.3)
    before = [bench.chips.image(screen) for screen in range(5)]
    contrast = bench.chips.contrast(3)
    bench.chips.set_fault("dead_bus", CENTRE, True)
    bench.chips.set_fault("dead_bus", CENTRE, False)
    assert bench.shows(3, DARK)
    assert bench.wait(5) == []
    assert all(bench.shows(screen, image) for screen, image in enumerate(before))
    assert brightness is Brightness.OFF or bench.chips.contrast(3) == contrast


@pytest.mark.parametrize("driver", SCREEN_DRIVERS)
def test_sending_a_screen_afresh_never_changes_what_it_shows(driver, monkeypatch):
    bench = Bench(with_centre(driver))
    bench.hardware.show(CENTRE, picture(1))
    bench.wait(0.1)
    panel = bench.chips.backends.open_bus(1).panels[CENTRE]
    write, contrast, steady = panel.write, panel.contrast, []

    def write_and_look(control, data):
        for byte in data if control == 0 else [None]:
            write(control, data if byte is None else bytes([byte]))
            steady.append(bench.shows(CENTRE, picture(1)) and panel.contrast == contrast)

    monkeypatch.setattr(panel, "write", write_and_look)
    bench.wait(5)
    assert len(steady) > 32
    assert all(steady)
    panel.power_up()
    bench.wait(5)
    assert bench.shows(CENTRE, picture(1))


def test_jitter_reorders_lanes_by_the_seed_but_no_lane_within_itself():
    def order(seed):
        loop, done = VirtualLoop(seed), []
        loop.job_jitter = 0.1
        for job in [(lane, number) for number in range(10) for lane in "ab"]:
            loop.submit(job[0], lambda job=job: job, done.append)
        loop.advance(1)
        return done

    assert order(1) == order(1) != order(2)
    assert [number for lane, number in order(1) if lane == "a"] == list(range(10))
