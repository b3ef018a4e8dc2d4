"""Two people working one menu would fight over its cursor."""

from rummy_table.table.page import Page

IDLE_SECONDS = 30.0  # a seat that walks away must not lock the others out


class MenuLock:
    """Which seat's keys have the menus to themselves."""

    def __init__(self) -> None:
        self.owner: int | None = None
        self.deadline: float | None = None

    def held_against(self, keys: int, now: float) -> int | None:
        """The other keys that have the menu, if any do."""
        return self.owner if self.owner != keys and self.deadline and now < self.deadline else None

    def take(self, keys: int, now: float) -> None:
        self.owner, self.deadline = keys, now + IDLE_SECONDS

    def release(self) -> None:
        self.owner = self.deadline = None

    def follow(self, page: Page, now: float) -> None:
        if not page.exclusive or (self.deadline and now >= self.deadline):
            self.release()
