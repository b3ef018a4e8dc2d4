"""The production driver, with the model or the firmware at the end of its port."""

from dataclasses import replace
from random import Random

import pytest

from rummy_table.devices.pod.messages import BAUD
from rummy_table.events import Key, KeyChanged, Light, PartFailed, PartRecovered, TagArrived, TagLeft
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.ports import MemoryAdapter
from tests.devices.bench import CARD, DARK, OTHER, Bench, picture

WIRING = replace(BUILDS["pods"], seats=BUILDS["pods"].seats[:1])
STEP = 0.002


class Plugged(Bench):
    """Runs a lockstep pod by the virtual clock, on a line that can be made noisy."""

    def __init__(self, pod):
        super().__init__(BUILDS["smallest"], boot=False)
        self.pod, self.noise, self._chance = pod, 0.0, Random(0)
        self.send = lambda data: None
        self.adapter = MemoryAdapter(WIRING.pods[1].port, self, BAUD, self.loop)
        self._step()
        self.boot(replace(self.chips.backends, open_port=lambda path, baud: self.adapter.open(baud)), WIRING)
        assert self.wait(0.5) == []

    def hear(self, heard):
        if isinstance(heard, bytes):
            self.pod.send(self._spoilt(heard))
        else:
            super().hear(heard)

    def reset(self):
        self.pod.unplug()

    def _step(self):
        self.loop.call_at(self.loop.now() + STEP, self._step)
        if self.adapter.plugged and (sent := self.pod.run(STEP)):
            self.send(self._spoilt(sent))

    def _spoilt(self, data):
        return bytes(
            self._chance.randrange(256) if self._chance.random() < self.noise else byte for byte in data
        )

    def shows(self, image):
        return self.pod.image().tobytes() == image.tobytes()

    def press(self, key):
        for down in (True, False):
            self.pod.set_key(key, down)
            self.loop.advance(0.06)


@pytest.fixture
def bench(make_pod):
    return Plugged(make_pod(WIRING.pods[1].id))


def gestures(events):
    return [event for event in events if isinstance(event, TagArrived | KeyChanged)]


def test_taps_keys_lights_and_frames(bench):
    shown = []
    bench.hardware.show(1, picture(1), lambda: shown.append(bench.shows(picture(1))))
    bench.hardware.set_light(1, Light.GREEN)
    bench.pod.place(CARD)
    bench.wait(0.1)
    bench.press("meld")
    bench.pod.lift()
    assert bench.wait(3) == [KeyChanged(1, Key.MELD, True), KeyChanged(1, Key.MELD, False), TagLeft(1, CARD)]
    assert (shown, bench.pod.light()) == ([True], "green")
    bench.hardware.stop()
    assert bench.wait(0.1) == []
    assert (bench.shows(DARK), bench.pod.light()) == (True, "off")


@pytest.mark.parametrize("noise", [0, 0.002])
def test_no_tap_or_press_is_lost_or_doubled_while_frames_stream(bench, noise):
    bench.noise, expected, frames = noise, [], []

    def next_frame():
        frames.append(picture(len(frames)))
        if bench.noise == noise:
            bench.hardware.show(
                1,
                frames[-1],
                lambda: (bench.shows(frames[-1]) or pytest.fail("a spoilt frame"), next_frame()),
            )

    next_frame()
    for number in range(12):
        uid, key = (CARD, OTHER)[number % 2], list(Key)[number % 3]
        bench.pod.place(uid)
        bench.loop.advance(0.12)
        bench.pod.lift()
        bench.press(key)
        bench.loop.advance(0.3)
        expected += [TagArrived(1, uid), KeyChanged(1, key, True), KeyChanged(1, key, False)]
    assert gestures(bench.wait(0.2)) == expected
    assert len(frames) > 15


@pytest.mark.parametrize("mishap", ["noise", "hung reader", "watchdog", "replug"])
def test_it_recovers_with_no_ghost(bench, mishap):
    pod = bench.pod
    bench.hardware.show(1, picture(1))
    bench.hardware.set_light(1, Light.RED)
    pod.place(CARD)
    pod.set_key("seen", True)
    assert len(gestures(bench.wait(0.5))) == 2

    if mishap == "noise":
        bench.noise = 0.5
    else:
        {"hung reader": pod.hang_reader, "watchdog": pod.wedge, "replug": bench.adapter.unplug}[mishap]()
    events = bench.wait(2)
    bench.noise = 0
    if mishap == "replug":
        pod.plug()
        bench.adapter.plug()
    events += bench.wait(3)

    assert gestures(events) == []
    failed = {event.part for event in events if isinstance(event, PartFailed)}
    assert failed == {event.part for event in events if isinstance(event, PartRecovered)}
    assert len(failed) == (0 if mishap == "hung reader" else 3)
    assert (bench.shows(picture(1)), pod.light()) == (True, "red")
    pod.lift()
    bench.wait(0.7)
    pod.place(OTHER)
    assert gestures(bench.wait(0.1)) == [TagArrived(1, OTHER)]


def test_a_dead_reader_or_panel_fails_alone(bench):
    for switch, name in ((bench.pod.set_reader_present, "Pad 1"), (bench.pod.set_panel_present, "Screen 1")):
        switch(False)
        assert [str(event.part) for event in bench.wait(2)] == [name]
        switch(True)
        assert [type(event) for event in bench.wait(2)] == [PartRecovered]
