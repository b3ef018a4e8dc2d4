"""A seat's green and red lights."""

from rummy_table.devices.loop import Loop, Timer
from rummy_table.devices.pins import Pins
from rummy_table.devices.wiring import LightWiring
from rummy_table.events import Light

_HALF_BLINK = 0.1


class Lights:
    """Drives one seat's two pins, and keeps the time for blinking."""

    def __init__(self, wiring: LightWiring, pins: Pins, loop: Loop) -> None:
        self._wiring = wiring
        self._pins = pins
        self._loop = loop
        self._light: Light | None = None
        self._red_on = False
        self._timer: Timer | None = None

    def set(self, light: Light) -> None:
        if light == self._light:
            return
        self._light = light
        if self._timer:
            self._timer.cancel()
        if light == Light.GREEN:
            self._set_red(False)
            self._pins.write(self._wiring.green, True)
            return
        self._pins.write(self._wiring.green, False)
        if light == Light.BLINK:
            self._blink()
        else:
            self._set_red(light == Light.RED)

    def _blink(self) -> None:
        self._set_red(not self._red_on)
        self._timer = self._loop.call_at(self._loop.now() + _HALF_BLINK, self._blink)

    def _set_red(self, on: bool) -> None:
        self._red_on = on
        self._pins.write(self._wiring.red, on)
