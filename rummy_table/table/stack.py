"""The one stack of pages, and the bounce that can lie on top of it."""

from collections.abc import Iterator
from typing import TypeVar

from rummy_table.events import Key
from rummy_table.phrase import Prompt
from rummy_table.table.answers import IGNORE, Answer, Close
from rummy_table.table.inputs import Press
from rummy_table.table.page import Aside, Input, Overlay, Page

BLINK_SECONDS = 0.6
PAUSE_SECONDS = 1.5  # before the page beneath may replace it with a prompt of its own
BOUNCE_SECONDS = 4.0

P = TypeVar("P", bound=Page)


class BouncePage(Overlay):
    """Says why a gesture was refused, until the next gesture or for a few seconds."""

    pauses = True

    def __init__(self, seat: int, prompt: Prompt, now: float) -> None:
        self.seat, self.prompt = seat, prompt
        self._since = self._now = now
        self._until = now + BOUNCE_SECONDS

    @property
    def blinking(self) -> bool:
        return self._now < self._since + BLINK_SECONDS

    @property
    def deadline(self) -> float | None:
        times = self._since + BLINK_SECONDS, self._since + PAUSE_SECONDS, self._until
        return next((time for time in times if time > self._now), None)

    def tick(self, now: float) -> Answer:
        self._now, self.pauses = now, now < self._since + PAUSE_SECONDS
        return IGNORE if self.deadline else Close()

    def answer(self, given: Input) -> Answer:
        if isinstance(given, Press) and given.key is Key.SEEN:  # if it is held, somebody is reading a secret
            self._until = max(self._until, given.now + PAUSE_SECONDS)
        return super().answer(given)


class Stack:
    """Home lies at the bottom, and never closes."""

    def __init__(self, home: Page) -> None:
        self.pages = [home]

    @property
    def bounce(self) -> BouncePage | None:
        return self.find(BouncePage)

    @property
    def aside(self) -> Aside | None:
        return self.find(Aside)

    @property
    def front(self) -> Page:
        """The top page that has a prompt of its own."""
        return next(page for page in reversed(self.pages) if not isinstance(page, Overlay))

    def find(self, kind: type[P]) -> P | None:
        return next((page for page in self.pages if isinstance(page, kind)), None)

    def running(self) -> Iterator[Page]:
        """The pages for which time passes, from the top down."""
        for page in self.pages[::-1]:
            yield page
            if page.pauses:
                return

    def open(self, page: Page) -> None:
        """A new page replaces any bounce or aside, but an aside leaves a bounce up."""
        stale = Aside if isinstance(page, Aside) else Overlay
        self.pages = [*(other for other in self.pages if not isinstance(other, stale)), page]

    def drop_bounce(self) -> None:
        if self.bounce:
            self.remove(self.bounce)

    def remove(self, page: Page) -> None:
        if page in self.pages[1:]:
            self.pages.remove(page)

    def back_to(self, page: Page | None) -> None:
        del self.pages[self.pages.index(page) + 1 if page else 1 :]
