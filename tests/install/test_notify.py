"""What the service tells systemd, heard on a socket of the test's own."""

import os
import socket
import subprocess
import sys
import uuid
from contextlib import suppress

import pytest

from rummy_table.service import system
from rummy_table.sim.clock import VirtualLoop

SERVE = """
import pathlib, sys
from rummy_table.service.run import serve
from rummy_table.sim.builds import BUILDS
from rummy_table.sim.chips.all_chips import AllChips
chips = AllChips(BUILDS["smallest"])
serve(chips.wiring, chips.backends, pathlib.Path(sys.argv[1]))
chips.close()
"""


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path_factory, monkeypatch):
    path = request.param == "path"
    address = str(tmp_path_factory.mktemp("sd") / "notify") if path else f"@{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("WATCHDOG_USEC", "400000")
    monkeypatch.delenv("WATCHDOG_PID", raising=False)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address if path else "\0" + address[1:])
        yield listener


def heard(listener):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(listener.recv(100, socket.MSG_DONTWAIT))
    return messages


def test_a_real_process_is_ready_then_alive_then_stopping(systemd, tmp_path):
    systemd.settimeout(60)
    with subprocess.Popen([sys.executable, "-c", SERVE, tmp_path]) as service:
        try:
            assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            service.terminate()
            while (message := systemd.recv(100)) == b"WATCHDOG=1":
                pass
            assert (message, service.wait(60)) == (b"STOPPING=1", 0)
        finally:
            service.kill()


def test_a_service_that_cannot_start_is_never_ready(systemd, tmp_path):
    (tmp_path / "file").touch()
    done = subprocess.run([sys.executable, "-c", SERVE, tmp_path / "file"], capture_output=True, timeout=60)
    assert b"StoreError" in done.stderr
    assert heard(systemd) == []


def test_the_watchdog_is_fed_only_while_the_loop_turns(systemd, monkeypatch):
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    loop = VirtualLoop()
    system.feed_watchdog(loop)
    assert heard(systemd) == []
    loop.advance(0.35)
    assert heard(systemd) == [b"WATCHDOG=1"] * 4


@pytest.mark.parametrize(
    ("name", "value"), [("WATCHDOG_PID", "0"), ("WATCHDOG_USEC", "0"), ("WATCHDOG_USEC", "soon")]
)
def test_no_watchdog_or_one_meant_for_another_process(systemd, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    loop = VirtualLoop()
    system.feed_watchdog(loop)
    loop.advance(1)
    assert heard(systemd) == []


def test_a_listener_that_is_full_or_gone_does_not_stop_the_loop(systemd):
    loop = VirtualLoop()
    system.feed_watchdog(loop)
    loop.advance(200)
    assert heard(systemd)
    loop.advance(1)
    assert heard(systemd)
    systemd.close()
    loop.advance(1)
