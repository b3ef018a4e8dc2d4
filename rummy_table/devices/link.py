"""A serial port that is opened off the loop, and again after every failure."""

import termios
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from rummy_table.devices.backends import Port
from rummy_table.devices.loop import Loop, Timer

_PORT_ERRORS = (OSError, termios.error)  # pyserial lets both through, and its own errors are OSErrors
_RETRY_AFTER = 0.5
_OPEN_COST = 0.01
_READ_SIZE = 512


class LinkListener(Protocol):
    """The driver that a `SerialLink` reports to."""

    def link_opened(self) -> None: ...
    def link_received(self, data: bytes) -> None: ...
    def link_lost(self, reason: str) -> None: ...


class SerialLink:
    """Keeps one port open for its listener, for as long as that can be done."""

    def __init__(self, path: str, open_port: Callable[[], Port], loop: Loop, listener: LinkListener) -> None:
        self._path = path
        self._open_port = open_port
        self._loop = loop
        self._listener = listener
        self._port: Port | None = None
        self._waiting: Timer | None = None  # the watch on an open port, or the timer of the next try
        self._stopped = False
        self._opening = threading.Lock()  # so that stop() cannot miss a port that a worker is opening

    def start(self) -> None:
        self._loop.submit(f"port {self._path}", self._open, self._opened, cost=_OPEN_COST)

    def stop(self) -> None:
        with self._opening:
            self._stopped = True
            self._close()

    def write(self, data: bytes) -> None:
        """A failure is reported later, from the loop, so that the caller need not expect it."""
        if self._port is None:
            return
        try:
            self._port.write(data)
        except _PORT_ERRORS as error:
            self._close()
            self._waiting = self._loop.call_at(
                self._loop.now(), partial(self.drop, f"lost {self._path}: {error}")
            )

    def drop(self, reason: str) -> None:
        """Close at once, since a port held through a replug comes back under another name, and retry."""
        self._close()
        self._waiting = self._loop.call_at(self._loop.now() + _RETRY_AFTER, self.start)
        self._listener.link_lost(reason)

    def _open(self) -> str | None:
        with self._opening:
            try:
                if not self._stopped:
                    self._port = self._open_port()
            except _PORT_ERRORS as error:
                return f"cannot open {self._path}: {error}"
        return None

    def _opened(self, failure: str | None) -> None:
        if self._stopped:
            return
        if failure:
            self.drop(failure)
            return
        assert self._port is not None
        self._waiting = self._loop.watch(self._port.fileno(), self._read)
        self._listener.link_opened()

    def _read(self) -> None:
        assert self._port is not None
        try:
            data = self._port.read(_READ_SIZE)
        except _PORT_ERRORS as error:
            self.drop(f"lost {self._path}: {error}")
        else:
            self._listener.link_received(data)

    def _close(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        if self._port:
            with suppress(*_PORT_ERRORS):
                self._port.close()
        self._port = self._waiting = None
