from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest

from rummy_table.cli import main
from rummy_table.service.checkup import machine
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.clock import VirtualLoop

HW = Path(__file__).parents[2] / "hw"


class Workbench:
    """A simulated build for `setup` and `doctor` to examine, with a scratch /dev, /proc and /sys."""

    def __init__(self, build, folder, monkeypatch, capsys):
        loop = VirtualLoop()
        self.chips = chips = AllChips(BUILDS[build] if isinstance(build, str) else build, loop)
        self.folder, self.config, self._capsys = folder, folder / "etc" / "config.toml", capsys
        backends = chips.backends
        self.machine = machine.Machine(
            loop, loop.advance, backends.open_port, backends.open_bus, lambda: backends.gpio, folder
        )
        for port in chips.wiring.ports.values():
            self.write(port, b"")
        if isinstance(build, str):
            self.write("/etc/config.toml", (HW / f"{build}.toml").read_bytes())
        monkeypatch.setattr(machine, "this_machine", lambda: nullcontext(self.machine))

    def write(self, path, content):
        file = self.folder / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)

    def swap(self, **parts):
        self.machine = replace(self.machine, **parts)

    def run(self, *words):
        data = ["--data", str(self.folder / "data")] if words[0] == "doctor" else []
        status = main([*words, "--config", str(self.config), *data])
        printed = self._capsys.readouterr()
        return status, printed.out + printed.err

    def faults(self):
        """Each fault with its cure, as the doctor prints them."""
        status, printed = self.run("doctor")
        faults = [" ".join(fault.split("\n")[:2]) for fault in printed.split("FAULT  ")[1:]]
        assert status == bool(faults)
        assert all("Cure: " in fault for fault in faults)
        return faults


@pytest.fixture
def workbench(tmp_path, monkeypatch, capsys):
    return lambda build="direct": Workbench(build, tmp_path, monkeypatch, capsys)
