"""The centre screen and the lights, drawn in a terminal."""

import shutil
import sys
import time
from pathlib import Path

from PIL import Image

from rummy_table.devices.wiring import Wiring
from rummy_table.prompts.deal import TapHeaps
from rummy_table.seats import CENTRE
from rummy_table.sim.simulation import VirtualSimulation

_STEP_SECONDS = 0.05
_BOARD_SECONDS = 0.7  # real time to take in a new picture
_DEAL_SECONDS = 0.05
_COLOURS = {"green": "\x1b[32m", "red": "\x1b[31m", "off": "\x1b[2m"}
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def picture(image: Image.Image, columns: int, lines: int) -> list[str]:
    """Half blocks where the terminal has room for them, or else Braille at half the size."""
    width, height = image.size
    lit = image.convert("L").tobytes()
    if columns >= width and lines >= height // 2:
        return [
            "".join(
                " ▀▄█"[bool(lit[y * width + x]) + 2 * bool(lit[(y + 1) * width + x])] for x in range(width)
            )
            for y in range(0, height, 2)
        ]

    def cell(x: int, y: int) -> str:
        dots = (bool(lit[(y + dy) * width + x + dx]) << bit for bit, (dx, dy) in enumerate(_BRAILLE_DOTS))
        return chr(0x2800 + sum(dots))

    return ["".join(cell(x, y) for x in range(0, width, 2)) for y in range(0, height, 4)]


class WatchedSimulation(VirtualSimulation):
    """Stops at each new picture for long enough to follow."""

    def __init__(self, folder: Path, wiring: Wiring, seed: int) -> None:
        self._on_show: object = None
        sys.stdout.write("\x1b[2J\x1b[?25l")
        super().__init__(folder, wiring, seed)

    def wait(self, seconds: float) -> None:
        while seconds > 0:
            super().wait(min(seconds, _STEP_SECONDS))
            seconds -= _STEP_SECONDS
            self._redraw()

    def close(self) -> None:
        sys.stdout.write("\x1b[?25h")
        super().close()

    def _redraw(self) -> None:
        image = self.chips.image(CENTRE)
        lights = {seat: self.chips.light(seat) for seat in self.chips.wiring.lights}
        if self._on_show == (showing := (image.tobytes(), lights)):
            return
        self._on_show = showing
        columns, lines = shutil.get_terminal_size()
        lamps = "  ".join(f"{_COLOURS[light]}● {seat} {light:5}\x1b[0m" for seat, light in lights.items())
        rows = [*picture(image, columns, lines - 4), "", lamps, "Ctrl-C stops."]
        sys.stdout.write("\x1b[H" + "".join(f"{row}\x1b[K\n" for row in rows) + "\x1b[J")
        sys.stdout.flush()
        frame = self.frame()
        time.sleep(_DEAL_SECONDS if frame and isinstance(frame.prompt, TapHeaps) else _BOARD_SECONDS)
