"""Passes actions from the web server's threads to the table's, and snapshots back."""

import threading
import time
from queue import Empty, Queue

from rummy_table.seats import SEATS
from rummy_table.sim.web.actions import Action
from rummy_table.sim.web.browser_table import BrowserTable
from rummy_table.sim.web.snapshot import Json, signature, snapshot

MAX_WAITING_ACTIONS = 64


class Exchange:
    """The only object that the server's threads and the table's share."""

    def __init__(self, browser: BrowserTable) -> None:
        self.actions: Queue[Action] = Queue(MAX_WAITING_ACTIONS)
        self._table = browser
        self._changed = threading.Condition()
        self._version = time.time_ns() // 1_000_000  # so that no version of an earlier run matches
        self._signature: object = None
        self._snapshots: dict[int, Json] = {}
        browser.on_tick = self._publish
        self._publish()

    def run(self) -> None:
        """Run the table on this thread, until it is interrupted."""
        while True:
            try:
                action = self.actions.get_nowait()
            except Empty:
                self._table.idle()
            else:
                action(self._table)

    def state(self, seat: int, after: int | None, seconds: float) -> Json:
        with self._changed:
            self._changed.wait_for(lambda: self._version != after, seconds)
            return self._snapshots[seat] | {"version": self._version}

    def _publish(self) -> None:
        if (now := signature(self._table)) == self._signature:
            return
        snapshots = {seat: snapshot(self._table, seat) for seat in SEATS}
        with self._changed:
            self._signature, self._snapshots = now, snapshots
            self._version += 1
            self._changed.notify_all()
