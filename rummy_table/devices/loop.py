"""The clock and the workers that drivers run on. There is a real loop and a virtual one."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Timer(Protocol):
    """A call that is still to come, or a watch on a port."""

    def cancel(self) -> None:
        """Harmless when the timer has already run or been cancelled."""


class Loop(Protocol):
    """What a driver may ask of its loop: the time, timers, slow jobs and watches on ports."""

    def now(self) -> float:
        """Monotonic seconds."""

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        """Timers due at the same time run in the order they were made."""

    def submit(
        self, lane: str, job: Callable[[], T], done: Callable[[T], None], *, cost: float = 0.0
    ) -> None:
        """Run slow work off the loop, then `done(result)` on it.

        A lane has one worker, which takes its jobs in order. `cost` is the seconds that the job takes on a
        virtual clock. A job's exception is raised on the loop.
        """

    def watch(self, fd: int, readable: Callable[[], None]) -> Timer:
        """Call `readable` when the port has bytes or an error. Cancel the watch before closing the port."""
