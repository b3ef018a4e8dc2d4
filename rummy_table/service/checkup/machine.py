"""The machine under examination: its system files, and a way to let its drivers run."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rummy_table.devices.backends import Backends, Bus, Gpio, Port
from rummy_table.devices.loop import Loop
from rummy_table.service.backends import import_gpio, open_bus, open_port
from rummy_table.service.loop import RealLoop


@dataclass(frozen=True)
class Machine:
    """All that `setup` and `doctor` touch, so that a simulated machine can stand in."""

    loop: Loop
    wait: Callable[[float], None]
    open_port: Callable[[str, int], Port] = open_port
    open_bus: Callable[[int], Bus] = open_bus
    import_gpio: Callable[[], Gpio] = import_gpio
    root: Path = Path("/")

    def backends(self, gpio: Gpio) -> Backends:
        return Backends(self.open_port, self.open_bus, gpio)

    def read(self, path: str) -> bytes:
        """A system file, or nothing if there is none."""
        try:
            return (self.root / path.lstrip("/")).read_bytes()
        except OSError:
            return b""

    def serial_ports(self) -> list[str]:
        """Each USB serial port once, by the name that follows its socket if it has one."""
        found: dict[Path, str] = {}
        for pattern in ("dev/serial/by-path/*", "dev/ttyUSB*", "dev/ttyACM*"):
            for path in sorted(self.root.glob(pattern)):
                found.setdefault(path.resolve(), f"/{path.relative_to(self.root)}")
        return list(found.values())

    def programs_using(self, port: str) -> list[str]:
        """Those that this user may see. A port's lock is only advisory, so opening it proves nothing."""
        device, programs = os.path.realpath(port), []
        for process in (self.root / "proc").glob("[0-9]*"):
            with suppress(OSError):
                if process.name != str(os.getpid()) and device in map(
                    os.path.realpath, (process / "fd").iterdir()
                ):
                    programs.append(f"{(process / 'comm').read_text().strip()} (process {process.name})")
        return programs


@contextmanager
def this_machine() -> Iterator[Machine]:
    with closing(RealLoop()) as loop:

        def wait(seconds: float) -> None:
            loop.call_at(loop.now() + seconds, loop.stop)
            loop.run()

        yield Machine(loop, wait)
