"""The Python pod behind the emulator's methods, so that one set of tests runs against both."""

from rummy_table.devices.pod.messages import NO_ID
from rummy_table.devices.wiring import PodWiring, ScreenWiring
from rummy_table.events import Key
from rummy_table.sim.chips.pod import PodChip
from rummy_table.sim.clock import VirtualLoop


class ModelPod:
    def __init__(self, folder, *, pod_id=None):
        self._loop, self._sent = VirtualLoop(), bytearray()
        self._chip = chip = PodChip(PodWiring(pod_id or NO_ID, "", ScreenWiring("ssd1306")), self._loop)
        chip.send = self._sent.extend
        self.send, self.place, self.light, self.image = chip.hear, chip.place, chip.light, chip.panel.image
        self.unplug, self.plug, self.wedge = chip.reset, chip.resume, chip.restart
        self.plug()

    def run(self, seconds):
        self._loop.advance(seconds)
        sent = bytes(self._sent)
        self._sent.clear()
        return sent

    def lift(self, uid=None):
        self._chip.field.lift(uid)

    def set_key(self, name, down):
        self._chip.set_key(Key(name), down)

    def set_panel_present(self, present):
        self._chip.set_fault("dead_screen", not present)

    def set_reader_present(self, present):
        self._chip.reader_works = present

    def hang_reader(self):
        self.set_reader_present(False)
        self._loop.call_at(self._loop.now() + 0.1, lambda: self.set_reader_present(True))

    def close(self):
        self.unplug()
