"""Pads that read each other's cards, and a key's wait for the pads."""

from random import Random

import pytest

from rummy_table.devices.overhearing import Overhearing
from rummy_table.events import OverhearingChanged, PadsHeard, PartFailed, TagArrived, TagLeft, TagsCollided
from tests.devices.bench import CARD, GONE_SECONDS, NOISE, OTHER, noisy

each_build = pytest.mark.parametrize("build", ["direct", "pods"])
each_crowd = pytest.mark.parametrize(("build", "at_once"), [("direct", 1), ("direct", 2), ("pods", 1)])


def tap(bench, cards, seconds, away=1.8):
    for pad, uid in cards.items():
        bench.chips.place(pad, uid)
    events = bench.wait(seconds)
    for pad in cards:
        bench.chips.lift(pad)
    return events + bench.wait(away)


def arrivals(events, uid):
    return [event for event in events if isinstance(event, TagArrived) and event.uid == uid]


@each_crowd
def test_a_wary_table_gives_each_tap_once_to_its_own_pad(build, at_once):
    bench, chance = noisy(["neighbour"], build=build, wary=True), Random(0)
    bench.loop.job_jitter = 0.05
    for _ in range(30):
        cards = dict(zip(chance.sample(range(1, 5), at_once), (CARD, OTHER), strict=False))
        events = tap(bench, cards, chance.choice([0.4, 3]))
        assert len(events) == 2 * at_once
        for pad, uid in cards.items():
            assert [arrival.pad for arrival in arrivals(events, uid)] == [pad]
            assert TagLeft(pad, uid) in events


@each_crowd
def test_in_all_the_noise_a_tap_counts_once_with_its_own_pad_among_the_rivals(build, at_once):
    bench, chance = noisy(NOISE, build=build, wary=True), Random(0)
    bench.loop.job_jitter = 0.05
    for _ in range(30):
        cards = dict(zip(chance.sample(range(1, 5), at_once), (CARD, OTHER), strict=False))
        events = tap(bench, cards, chance.choice([0.8, 3]))
        for pad, uid in cards.items():
            (arrival,) = arrivals(events, uid)
            assert pad in (arrival.pad, *arrival.rivals)


@pytest.mark.parametrize("noise", [["neighbour"], NOISE], ids=["alone", "noisy"])
def test_a_pod_that_overhears_beside_its_own_card_collides_but_no_tap_goes_astray(noise):
    """A pod's reader can tell that there are two tags, but not which."""
    bench, chance = noisy(noise, seed=2, build="pods", wary=True), Random(2)
    for _ in range(40):
        cards = dict(zip(chance.sample(range(1, 5), 2), (CARD, OTHER), strict=True))
        events = tap(bench, cards, chance.choice([0.4, 0.8, 3]))
        for pad, uid in cards.items():
            found = arrivals(events, uid)
            assert found or TagsCollided(pad) in events
            assert [pad in (arrival.pad, *arrival.rivals) for arrival in found] in ([], [True])


def test_a_brief_tap_in_all_the_noise_may_be_missed_but_never_goes_astray():
    bench, chance, counted = noisy(NOISE, wary=True), Random(0), 0
    for _ in range(30):
        cards = dict(zip(chance.sample(range(1, 5), 2), (CARD, OTHER), strict=True))
        events = tap(bench, cards, 0.4)
        for pad, uid in cards.items():
            found = arrivals(events, uid)
            assert [pad in (arrival.pad, *arrival.rivals) for arrival in found] in ([], [True])
            counted += len(found)
    assert counted >= 54


@pytest.mark.parametrize("noise", [["neighbour"], NOISE], ids=["alone", "noisy"])
@pytest.mark.parametrize("name", ["two_cards", "phone"])
def test_a_stranger_blocks_only_its_own_pad_of_a_wary_table(name, noise):
    bench = noisy(noise, wary=True)
    bench.chips.set_fault(name, 2, True)
    (stranger,) = bench.wait(20)
    bench.chips.place(2, CARD)
    events = bench.wait(20)
    assert TagsCollided(2) in events
    assert all(2 in (arrival.pad, *arrival.rivals) for arrival in arrivals(events, CARD))
    bench.chips.set_fault(name, 2, False)
    bench.chips.lift(2)
    assert TagLeft(2, stranger.uid) in bench.wait(1.8)
    (arrival,) = arrivals(tap(bench, {2: CARD}, 2), CARD)
    assert 2 in (arrival.pad, *arrival.rivals)


def test_two_cards_put_down_together_collide_on_a_wary_table():
    bench = noisy(["neighbour"], wary=True)
    bench.chips.place(1, CARD)
    bench.chips.place(1, OTHER)
    assert bench.wait(3) == [TagsCollided(1)]


@each_build
def test_one_overheard_card_makes_the_table_wary_and_it_says_so_once(build):
    bench = noisy(["neighbour"], build=build)
    assert tap(bench, {2: CARD}, 1).count(OverhearingChanged(True)) == 1
    assert OverhearingChanged(True) not in tap(bench, {3: OTHER}, 1)


def test_the_service_is_wary_from_the_first_card_after_a_restart(make_table):
    def is_weighed(t):
        simulation = t._simulation
        simulation.chips.place(1, CARD)
        weighed = simulation.wait_until(lambda: simulation.service.is_weighing_a_card)
        simulation.chips.lift(1)
        t.wait(GONE_SECONDS)
        return weighed

    t = make_table()
    assert not is_weighed(t)
    t._simulation.chips.set_fault("neighbour", 2, True)
    assert not is_weighed(t)
    t._simulation.chips.set_fault("neighbour", 2, False)
    t.power_cut()
    assert is_weighed(t)


def test_a_hundred_clean_taps_bring_the_quick_taps_back():
    bench = noisy([], wary=True)
    for number in range(99):
        assert len(tap(bench, {1 + number % 4: CARD}, 0.3, away=0.7)) == 2
    assert OverhearingChanged(False) in tap(bench, {1: CARD}, 0.3)
    bench.chips.place(1, CARD)
    assert bench.wait(0.1) == [TagArrived(1, CARD)]


def test_an_overheard_tap_starts_the_count_of_clean_ones_again():
    overhearing = Overhearing([1, 2])
    overhearing.wary = True
    for second, pads in enumerate([[1] * 6] * 99 + [[1] * 6 + [2]] + [[1] * 6] * 100):
        assert overhearing.wary
        for pad in pads:
            overhearing.sort(pad, (CARD,), second, crowded=False)
        overhearing.sort(1, (), second + 0.9, crowded=False)
    assert not overhearing.wary


@each_build
@pytest.mark.parametrize("in_the_air", [0.1, 0.3, 0.6])
def test_carrying_a_card_from_pad_to_pad_makes_nobody_wary(build, in_the_air):
    bench, events = noisy([], build=build), []
    for pad in (1, 2, 3, 4):
        events += tap(bench, {pad: CARD}, 0.2, away=in_the_air)
    assert arrivals(events, CARD) == [TagArrived(pad, CARD) for pad in (1, 2, 3, 4)]
    assert not bench.wary


@each_build
@pytest.mark.parametrize("faults", [[], ["missed_reads"], ["flicker"], ["neighbour"]], ids=str)
def test_the_pads_are_heard_only_after_a_card_that_has_just_been_laid(build, faults):
    bench = noisy(faults, build=build, wary="neighbour" in faults)
    for phase in range(0, 40, 2):
        bench.wait(phase / 1000)
        bench.chips.place(2, CARD)
        bench.hardware.listen_to_pads()
        assert [type(event) for event in bench.wait(1)] == [TagArrived, PadsHeard]
        bench.chips.lift(2)
        bench.wait(1.8)


@each_build
def test_empty_pads_are_heard_once_and_soon(build):
    bench = noisy([], build=build)
    asked = bench.loop.now()
    bench.hardware.listen_to_pads()
    bench.hardware.listen_to_pads()
    assert bench.wait(2) == [PadsHeard()]
    assert bench.last_event_at - asked < 0.25


@each_build
@pytest.mark.parametrize("unplugged_for", [0, 3])
def test_a_pad_that_is_down_is_not_waited_for(build, unplugged_for):
    bench = noisy([], build=build)
    bench.chips.unplug(2)
    events = bench.wait(unplugged_for)
    bench.hardware.listen_to_pads()
    events += bench.wait(2)
    assert [event for event in events if not isinstance(event, PartFailed)] == [PadsHeard()]
