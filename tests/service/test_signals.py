"""A signal to a real process. Run as a script, this file is that process."""

import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from rummy_table.events import Key
from rummy_table.phrase import Term
from rummy_table.service.run import serve
from rummy_table.sim import SimTable
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.simulation import provide_deck


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_signal_leaves_the_pins_and_screens_off(tmp_path, name):
    provide_deck(tmp_path)
    command = [sys.executable, __file__, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as service:
        try:
            before = json.loads(service.stdout.readline())
            service.send_signal(signal.Signals[name])
            after, errors = service.communicate(timeout=60)
        finally:
            service.kill()
    assert before == {"screens": [0, 1, 2, 3, 4], "lights": [1], "pins": list(range(4, 28))}
    assert json.loads(after) == {"screens": [], "lights": [], "pins": []}
    assert (service.returncode, errors) == (0, "")
    with SimTable(tmp_path) as t:
        assert t._simulation.frame().prompt.title == Term("titles", "home")


def what_is_on(chips):
    def is_claimed(pin):
        try:
            chips.backends.gpio.input(pin)
        except RuntimeError:
            return False
        return True

    return {
        "screens": [screen for screen in sorted(chips.wiring.screens) if chips.image(screen).getbbox()],
        "lights": [seat for seat in chips.wiring.lights if chips.light(seat) != "off"],
        "pins": list(filter(is_claimed, range(28))),
    }


def light_up(chips):
    """Reports once every screen is lit, and seat 1 has the menu and so a green light."""

    def wait_for(condition):
        give_up = time.monotonic() + 30
        while not condition(what_is_on(chips)) and time.monotonic() < give_up:
            time.sleep(0.01)

    wait_for(lambda on: len(on["screens"]) == 5)
    chips.set_key(1, Key.DISCARD, True)
    wait_for(lambda on: on["lights"])
    print(json.dumps(what_is_on(chips)), flush=True)


def main(folder):
    chips = AllChips(BUILDS["direct"])
    threading.Thread(target=light_up, args=(chips,), daemon=True).start()
    serve(chips.wiring, chips.backends, folder)
    print(json.dumps(what_is_on(chips)))
    chips.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
