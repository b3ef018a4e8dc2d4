"""An I2C bus with a TCA9548A multiplexer and OLED panels, behind the methods of SMBus."""

import errno
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from PIL import Image

from rummy_table.devices.wiring import I2cWiring, ScreenWiring
from rummy_table.events import SCREEN_SIZE
from rummy_table.sim.chips.panel import PANELS

_BLOCK_LIMIT = 32
_BLOCKS_IN_A_FRAME = 32
_DYING_TIME = 0.1


@dataclass
class _Outage:
    """Begins part of the way through the next frame, or shortly if none is sent."""

    blocks_left: int
    latest_start: float


class I2cBus:
    """Passes each write to the multiplexer, or to the panels that it has selected."""

    def __init__(
        self, wiring: I2cWiring, screens: dict[int, ScreenWiring], now: Callable[[], float], chance: Random
    ) -> None:
        self.panels = {number: PANELS[screen.driver]() for number, screen in screens.items()}
        self._wiring = wiring
        self._screens = screens
        self._now = now
        self._chance = chance
        self._outages: dict[int | None, _Outage] = {}  # by screen; None is the whole bus
        self.power_up()

    def power_up(self) -> None:
        self._is_open = False
        self._multiplexer_held = self._panels_held = False  # in reset, and so deaf
        self._select(0)
        for panel in self.panels.values():
            panel.power_up()

    def set_dead(self, screen: int | None, dead: bool) -> None:
        """Of one panel, or with None of the whole bus."""
        if dead:
            blocks = self._chance.randrange(1, _BLOCKS_IN_A_FRAME)
            self._outages[screen] = _Outage(blocks, self._now() + _DYING_TIME)
            return
        for number, panel in self.panels.items():
            if screen in (None, number):
                panel.power_up()
        del self._outages[screen]

    def image(self, screen: int) -> Image.Image:
        if self._is_dead(None) or self._is_dead(screen):
            return Image.new("1", SCREEN_SIZE)
        return self.panels[screen].image()

    def open(self, number: int) -> "I2cBus":
        if number != self._wiring.bus:
            raise _error(errno.ENOENT)
        self._is_open = True
        return self

    def close(self) -> None:
        self._is_open = False

    def pin_changed(self, pin: int, high: bool) -> None:
        if pin == self._wiring.multiplexer_reset:
            self._multiplexer_held = not high
            if not high:
                self._select(0)
        elif pin == self._wiring.screen_reset:
            self._panels_held = not high
            if not high:
                for panel in self.panels.values():
                    panel.reset()

    def write_byte(self, address: int, value: int) -> None:
        if address != self._wiring.multiplexer:
            self.write_i2c_block_data(address, value, ())
        elif not self._is_open:
            raise _error(errno.EBADF)
        elif self._is_dead(None):
            raise _error(errno.ETIMEDOUT)
        elif self._multiplexer_held:
            raise _error(errno.EREMOTEIO)
        else:
            self._select(value)

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > _BLOCK_LIMIT:
            raise ValueError(f"Data length cannot exceed {_BLOCK_LIMIT} bytes")
        if not self._is_open:
            raise _error(errno.EBADF)
        screens = self._listening.get(address, [])
        if self._outages:
            if not self._takes_block(None, register):
                raise _error(errno.ETIMEDOUT)
            screens = [screen for screen in screens if self._takes_block(screen, register)]
        if self._panels_held or not screens:
            raise _error(errno.EREMOTEIO)
        for screen in screens:
            self.panels[screen].write(register, bytes(data))

    def _is_dead(self, screen: int | None) -> bool:
        outage = self._outages.get(screen)
        return outage is not None and (not outage.blocks_left or self._now() >= outage.latest_start)

    def _takes_block(self, screen: int | None, register: int) -> bool:
        if self._is_dead(screen):
            return False
        if register and (outage := self._outages.get(screen)):
            outage.blocks_left -= 1
        return True

    def _select(self, channels: int) -> None:
        listening: dict[int, list[int]] = {}
        for number, screen in self._screens.items():
            if screen.channel is None or channels >> screen.channel & 1:
                listening.setdefault(screen.address, []).append(number)
        self._listening = listening


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
