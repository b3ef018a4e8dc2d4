"""The shipped firmware, behind Optiboot, on the simavr board in firmware/emulator."""

import ctypes
import fcntl
import os
import shutil
import subprocess
import threading
import time
import tty
from contextlib import suppress
from ctypes import c_bool, c_char_p, c_size_t, c_uint, c_uint8, c_uint64, c_void_p
from functools import cache
from pathlib import Path

import pytest

from rummy_table.sim.chips.panel import Ssd1306

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build/firmware"
OPTIBOOT = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot/optiboot_atmega328.hex")
KEYS = ("seen", "meld", "discard")
FLAWS = (None, "bcc", "crc", "parity", "short", "no sak", "extra level")  # as card_flaw in cards.h

_PACE_SECONDS = 0.003
_LONGEST_CATCH_UP = 0.05
_OPTIBOOT_BLINK_SECONDS = 0.5

_ByteListener = ctypes.CFUNCTYPE(None, c_uint8)
_TransferListener = ctypes.CFUNCTYPE(None, c_void_p, c_size_t)
_SIGNATURES = {
    "pod_new": (c_void_p, c_char_p, c_char_p, _ByteListener, _TransferListener),
    "pod_free": (None, c_void_p),
    "pod_set_power": (None, c_void_p, c_bool),
    "pod_press_reset": (None, c_void_p),
    "pod_run_until": (c_bool, c_void_p, c_uint64),
    "pod_wedge": (None, c_void_p),
    "pod_stack_used": (c_uint, c_void_p),
    "pod_set_key": (None, c_void_p, c_uint, c_bool),
    "pod_lights": (c_uint, c_void_p),
    "pod_reader": (c_void_p, c_void_p),
    "pod_send": (c_bool, c_void_p, c_char_p, c_size_t),
    "pod_baud": (c_uint, c_void_p),
    "pod_set_panel_present": (None, c_void_p, c_bool),
    "pod_jam_i2c": (None, c_void_p, c_uint),
    "rc522_new": (c_void_p,),
    "rc522_free": (None, c_void_p),
    "rc522_advance_to": (None, c_void_p, c_uint64),
    "rc522_set_select_pin": (None, c_void_p, c_bool),
    "rc522_exchange": (c_uint8, c_void_p, c_uint8),
    "rc522_place": (c_bool, c_void_p, c_char_p, c_size_t, c_uint),
    "rc522_lift": (None, c_void_p, c_char_p, c_size_t),
    "rc522_set_version": (None, c_void_p, c_uint8),
    "rc522_set_present": (None, c_void_p, c_bool, c_uint8),
    "rc522_hang": (None, c_void_p),
}


@cache
def library():
    """Builds the firmware and the emulator, and loads the emulator."""
    found = {
        "make": shutil.which("make"),
        "gcc": shutil.which("cc"),
        "gcc-avr": shutil.which("avr-gcc"),
        "avr-libc": Path("/usr/lib/avr/include/avr/io.h").exists(),
        "libsimavr-dev": Path("/usr/include/simavr/sim_avr.h").exists(),
        "arduino-core-avr": OPTIBOOT.exists(),
    }
    if missing := [package for package, there in found.items() if not there]:
        pytest.skip(f"needs the Debian packages {' '.join(missing)}")
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "-s", "-C", ROOT / "firmware", "size", "emulator"], check=True)
        # Calls keep the GIL: they are short, and winning it back from a busy thread is not.
        loaded = ctypes.PyDLL(str(BUILD / "emulator.so"))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded


def _flash_image(*hex_files):
    flash = bytearray(b"\xff" * 0x8000)
    for path in hex_files:
        for line in path.read_text().split():
            length, high, low, kind, *data = bytes.fromhex(line[1:])
            if kind == 0:
                address = high << 8 | low
                flash[address : address + length] = data[:length]
    return bytes(flash)


class EmulatedPod:
    """A pod that has just been plugged in. Any thread may call any method.

    Time passes only in `run`, or with `pty=True` by itself, at the pace of real time. A `blank` pod holds
    only Optiboot. A pty has no DTR to reset it with, so it waits there for the host's first byte.
    """

    def __init__(self, folder, *, pod_id=None, pty=False, blank=False):
        if pod_id is not None and len(pod_id) != 4:
            raise ValueError("a pod id is 4 bytes")
        self._c = library()
        self._lock = threading.RLock()
        self._microseconds = 0
        self._sent, self._transfers = bytearray(), []
        self._panel, self._panel_present = Ssd1306(), True
        self._listeners = _ByteListener(self._sent.append), _TransferListener(self._take_transfer)
        flash = _flash_image(OPTIBOOT) if blank else _flash_image(OPTIBOOT, BUILD / "pod.hex")
        self._pod = self._c.pod_new(flash, pod_id or b"\xff" * 4, *self._listeners)
        self._plugged, self._pty = False, None
        self._link = Path(folder) / "pod" if pty else None
        self.port = str(self._link) if pty else None
        self.plug()

        self._awaits_host = blank
        if blank:
            self.reset()
            self._advance(_OPTIBOOT_BLINK_SECONDS)
        self._closing = threading.Event()
        self._pacer = threading.Thread(target=self._keep_pace, name="emulated pod", daemon=True)
        if pty:
            self._pacer.start()

    @property
    def now(self):
        return self._microseconds / 1e6

    def send(self, data):
        """Queues bytes, which arrive at the line's speed once the UART is on."""
        if not self._call("pod_send", bytes(data), len(data)):
            raise ValueError("more than 64 KB would be waiting for the line")

    def run(self, seconds):
        if self._link:
            raise RuntimeError("a pod on a pty runs by itself")
        return self._advance(seconds)

    def place(self, uid, flaw=None):
        if not self._call_reader("rc522_place", bytes(uid), len(uid), FLAWS.index(flaw)):
            raise ValueError("the pad takes up to 8 cards, with UIDs of 4, 7 or 10 bytes")

    def lift(self, uid=None):
        self._call_reader("rc522_lift", bytes(uid or b""), len(uid or b""))

    def set_key(self, name, down):
        self._call("pod_set_key", KEYS.index(name), down)

    def light(self):
        return ("off", "green", "red", "both")[self._call("pod_lights")]

    def i2c_writes(self):
        with self._lock:
            transfers, self._transfers = self._transfers, []
            return transfers

    def image(self):
        with self._lock:
            return self._panel.image()

    def set_panel_present(self, present):
        """The panel loses its power too, and so what it was showing."""
        with self._lock:
            if present != self._panel_present:
                self._panel.power_up()
            self._panel_present = present
            self._call("pod_set_panel_present", present)

    def jam_i2c(self, clocks):
        """Holds SDA low until SCL has been pulsed that often."""
        self._call("pod_jam_i2c", clocks)

    def hang_reader(self):
        self._call_reader("rc522_hang")

    def set_reader_present(self, present, floating=0xFF):
        self._call_reader("rc522_set_present", present, floating)

    def set_reader_version(self, version):
        self._call_reader("rc522_set_version", version)

    def wedge(self):
        self._call("pod_wedge")

    def reset(self):
        """What the reset button does, or opening a real port: Optiboot listens before the firmware starts."""
        self._call("pod_press_reset")

    def baud(self):
        return self._call("pod_baud")

    def stack_used(self):
        return self._call("pod_stack_used")

    def unplug(self):
        with self._lock:
            self._set_power(False)
            if self._pty:
                self._link.unlink(missing_ok=True)
                for end in self._pty:
                    os.close(end)
                self._pty = None

    def plug(self):
        with self._lock:
            self._set_power(True)
            if self._link and not self._pty:
                master, slave = self._pty = os.openpty()
                tty.setraw(slave)
                os.set_blocking(master, False)
                self._link.parent.mkdir(parents=True, exist_ok=True)
                self._link.symlink_to(os.ttyname(slave))

    def close(self):
        self._closing.set()
        if self._pacer.is_alive():
            self._pacer.join()
        with self._lock:
            if self._pod:
                self.unplug()
                self._call("pod_free")
                self._pod = None

    def _call(self, name, *arguments):
        with self._lock:
            if not self._pod:
                raise RuntimeError("the pod is closed")
            return getattr(self._c, name)(self._pod, *arguments)

    def _call_reader(self, name, *arguments):
        with self._lock:
            return getattr(self._c, name)(self._call("pod_reader"), *arguments)

    def _set_power(self, on):
        if on != self._plugged:
            self._plugged = on
            self._call("pod_set_power", on)
            self._panel.power_up()

    def _take_transfer(self, address, length):
        transfer = ctypes.string_at(address, length)
        self._transfers.append(transfer)
        self._panel.write(transfer[0], transfer[1:])

    def _advance(self, seconds):
        with self._lock:
            self._microseconds += round(seconds * 1e6)
            if not self._call("pod_run_until", self._microseconds):
                raise RuntimeError(f"the firmware crashed by {self.now} s")
            sent = bytes(self._sent)
            self._sent.clear()
            return sent

    def _keep_pace(self):
        last = time.monotonic()
        while not self._closing.wait(_PACE_SECONDS):
            now = time.monotonic()
            with self._lock:
                self._relay(min(now - last, _LONGEST_CATCH_UP))
            last = now

    def _relay(self, seconds):
        if self._pty:
            with suppress(BlockingIOError):
                received = os.read(self._pty[0], 4096)
                self._call("pod_send", received, len(received))  # what overflows the line is lost
                self._awaits_host = False
        if not self._awaits_host and (sent := self._advance(seconds)):
            with suppress(BlockingIOError):  # and so is what nobody reads
                os.write(self._pty[0], sent)
