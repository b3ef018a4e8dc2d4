"""The simulation on the real clock."""

import threading
import time
from pathlib import Path

from rummy_table.service.loop import RealLoop
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.simulation import BOOT_SECONDS, Simulation
from rummy_table.table.effects import Event


class LiveSimulation(Simulation):
    """Real threads, the real clock, and pyserial on ptys."""

    loop: RealLoop
    patience = 3.0

    def __init__(self, folder: Path, chips: AllChips, seed: int = 0) -> None:
        super().__init__(folder, seed)
        self.loop = RealLoop()
        self.chips = chips
        self.service = self._new_service()
        self._thread = threading.Thread(target=self.loop.run, name="service", daemon=True)
        self.loop.call_soon(self.service.start)
        self._thread.start()
        self.wait(BOOT_SECONDS)

    def wait(self, seconds: float) -> None:
        if not self._thread.is_alive():
            raise RuntimeError("the service has stopped")
        time.sleep(seconds)

    def tell(self, event: Event) -> None:
        self.loop.call_soon(lambda: self.service.handle(event))

    def close(self) -> None:
        self.loop.stop()
        self._thread.join()
        self.service.stop()
        self.loop.close()
        self.chips.close()
