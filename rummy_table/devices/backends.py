"""The one seam between the drivers and the chips: the parts of pyserial, SMBus and RPi.GPIO that we use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol


class Port(Protocol):
    """A serial port that never blocks."""

    def fileno(self) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def close(self) -> None: ...


class Bus(Protocol):
    """An I2C bus, as `smbus2.SMBus` offers it."""

    def write_byte(self, address: int, value: int, /) -> None: ...
    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...
    def close(self) -> None: ...


class Pwm(Protocol):
    """A pulsed pin, as `RPi.GPIO.PWM` offers it."""

    def start(self, duty: float, /) -> None: ...
    def ChangeFrequency(self, hertz: float, /) -> None: ...  # noqa: N802
    def ChangeDutyCycle(self, duty: float, /) -> None: ...  # noqa: N802
    def stop(self) -> None: ...


class Gpio(Protocol):
    """The pins, as the module `RPi.GPIO` offers them."""

    BCM: int
    IN: int
    OUT: int
    PUD_UP: int

    def setmode(self, mode: int, /) -> None: ...
    def setup(self, pin: int, direction: int, /, *, pull_up_down: int = ..., initial: int = ...) -> None: ...
    def input(self, pin: int, /) -> int: ...
    def output(self, pin: int, level: int, /) -> None: ...
    def PWM(self, pin: int, hertz: float, /) -> Pwm: ...  # noqa: N802
    def cleanup(self) -> None: ...


@dataclass(frozen=True)
class Backends:
    """The ports, bus and pins that the drivers are given, real or simulated."""

    open_port: Callable[[str, int], Port]  # by path and baud rate; raises OSError
    open_bus: Callable[[int], Bus]  # by the N of /dev/i2c-N; raises OSError
    gpio: Gpio
