"""Three drivers that were written for the real chip read the simulated one, each on its own pty."""

import os
import shutil
import subprocess
from contextlib import closing

import nfc.clf.pn532
import nfc.clf.transport
import pytest
import serial
from adafruit_pn532.uart import PN532_UART

from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
from tests.devices.bench import CARD

pytestmark = pytest.mark.parametrize("uid", [CARD, CARD[:4], None], ids=["7 bytes", "4 bytes", "no card"])


@pytest.fixture
def pty(uid):
    with closing(AllChips(BUILDS["smallest"])) as chips:
        if uid:
            chips.place(1, uid)
        yield os.path.realpath(chips.wiring.pads[1].port)


@pytest.mark.skipif(not shutil.which("nfc-list"), reason="needs the Debian package libnfc-bin")
def test_libnfc(pty, uid):
    only_this_pty = {"LIBNFC_AUTO_SCAN": "false", "LIBNFC_DEVICE": f"pn532_uart:{pty}"}
    listing = subprocess.run(
        [shutil.which("nfc-list"), "-v", "-t", "1"],
        env=only_this_pty,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (listing.returncode, listing.stderr) == (0, "")
    assert f"{int(bool(uid))} ISO14443A passive target(s) found" in listing.stdout
    uids = [line.split(":")[1] for line in listing.stdout.splitlines() if "UID (NFCID1)" in line]
    assert list(map(bytes.fromhex, uids)) == ([uid] if uid else [])


def test_nfcpy(pty, uid):
    with closing(nfc.clf.pn532.init(nfc.clf.transport.TTY(pty))) as device:
        assert device.chipset_name == "PN532v1.6"
        target = device.sense_tta(nfc.clf.RemoteTarget("106A"))
    assert (target and target.sdd_res) == uid


def test_adafruit(pty, uid):
    with serial.Serial(pty, 115200, timeout=0.1) as port:
        reader = PN532_UART(port)
        assert reader.firmware_version == (0x32, 1, 6, 7)
        assert reader.read_passive_target(timeout=10 if uid else 0.2) == uid
