"""The one stack of pages, and the bounce that can lie on top of it."""

from collections.abc import Iterator
from typing import TypeVar

from rummy_table.events import Key
from rummy_table.phrase import Prompt, Waits
from rummy_table.table.answers import IGNORE, Answer, Close, PassDown
from rummy_table.table.inputs import MenuPress, Press, Tag, Tap
from rummy_table.table.page import Page

BLINK_SECONDS = 0.6
READING_SECONDS = 1.5  # before the page beneath may replace it with a prompt of its own
BOUNCE_SECONDS = 4.0

P = TypeVar("P", bound=Page)


class BouncePage(Page):
    """Says why a gesture was refused, until the next gesture or for a few seconds."""

    def __init__(self, seat: int, prompt: Prompt, now: float) -> None:
        self.seat, self.prompt = seat, prompt
        self._since = self._now = now
        self._until = now + BOUNCE_SECONDS

    @property
    def blinking(self) -> bool:
        return self._now < self._since + BLINK_SECONDS

    @property
    def deadline(self) -> float | None:
        times = self._since + BLINK_SECONDS, self._since + READING_SECONDS, self._until
        return next((time for time in times if time > self._now), None)

    def tick(self, now: float) -> Answer:
        self._now, self.pauses = now, now < self._since + READING_SECONDS
        return IGNORE if self.deadline else Close()

    def tap(self, tap: Tap) -> Answer:
        return PassDown() if tap.echo else (Close(), PassDown())

    def tag(self, tag: Tag) -> Answer:
        return Close(), PassDown()

    def press(self, press: Press) -> Answer:
        only_clears = press.key is Key.SEEN and self.prompt.waits_for is not Waits.SEEN
        return Close() if only_clears else (Close(), PassDown())

    def repeat(self, press: Press) -> Answer:
        if press.key is Key.SEEN:  # somebody is reading its secret
            self._until = max(self._until, press.now + READING_SECONDS)
        return PassDown()

    def hold(self, press: Press) -> Answer:
        return PassDown()

    def menu(self, press: MenuPress) -> Answer:
        return Close(), PassDown()


class Stack:
    """Home lies at the bottom, and never closes."""

    def __init__(self, home: Page) -> None:
        self.pages = [home]

    @property
    def bounce(self) -> BouncePage | None:
        top = self.pages[-1]
        return top if isinstance(top, BouncePage) else None

    @property
    def front(self) -> Page:
        """The top page, but for a bounce."""
        return self.pages[-2 if self.bounce else -1]

    def find(self, kind: type[P]) -> P | None:
        return next((page for page in self.pages if isinstance(page, kind)), None)

    def running(self) -> Iterator[Page]:
        """The pages for which time passes, from the top down."""
        for page in self.pages[::-1]:
            yield page
            if page.pauses:
                return

    def open(self, page: Page) -> None:
        self.drop_bounce()
        self.pages.append(page)

    def drop_bounce(self) -> None:
        if self.bounce:
            self.pages.pop()

    def remove(self, page: Page) -> None:
        if page in self.pages[1:]:
            self.pages.remove(page)

    def back_to(self, page: Page | None) -> None:
        del self.pages[self.pages.index(page) + 1 if page else 1 :]
