"""The production drivers on simulated chips and a virtual clock."""

from dataclasses import replace
from random import Random

from PIL import Image

from rummy_table.devices.hardware import Hardware
from rummy_table.devices.wiring import ScreenWiring
from rummy_table.events import OverhearingChanged
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.clock import VirtualLoop

CARD = bytes.fromhex("04A1B2C3D4E580")
OTHER = bytes.fromhex("04112233445566")
GONE_SECONDS = 1.3  # after which a card that had rested has left
NOISE = ["flicker", "missed_reads", "drop_outs", "neighbour", "no_first_ack"]
NOISE += ["split_replies", "cut_replies", "corrupt_replies", "junk"]
DARK = Image.new("1", (128, 64))


def picture(seed):
    return Image.frombytes("1", (128, 64), Random(seed).randbytes(1024))


def with_centre(driver):
    wiring = BUILDS["smallest"]
    return replace(wiring, centre=replace(wiring.centre, screen=ScreenWiring(driver)))


class Bench:
    def __init__(self, wiring=BUILDS["direct"], boot=True, seed=0):
        self.loop = VirtualLoop(seed)
        self.chips = AllChips(wiring, self.loop, seed)
        self.events = []
        self.wary = False  # kept over a restart, as the service keeps it
        self.last_event_at = None
        if boot:
            self.boot()

    def boot(self, backends=None, wiring=None):
        self.hardware = Hardware(
            wiring or self.chips.wiring, backends or self.chips.backends, self.loop, self.hear
        )
        if self.wary:
            self.hardware.expect_overhearing()
        self.hardware.start()
        self.loop.advance(0.5)

    def hear(self, event):
        if isinstance(event, OverhearingChanged):
            self.wary = event.overhear
        self.events.append(event)
        self.last_event_at = self.loop.now()

    def wait(self, seconds):
        """The events since the last wait."""
        self.loop.advance(seconds)
        events, self.events = self.events, []
        return events

    def shows(self, screen, image):
        return self.chips.image(screen).tobytes() == image.tobytes()


def noisy(faults, seed=0, build="direct", wary=False):
    bench = Bench(BUILDS[build], boot=False, seed=seed)
    bench.wary = wary
    for pad in range(1, 5):
        for name in faults:
            bench.chips.set_fault(name, pad, True)
    bench.boot()
    assert bench.wait(0.5) == []
    return bench
