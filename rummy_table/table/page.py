"""The table shows one page at a time, from a stack."""

from collections.abc import Callable
from typing import NamedTuple

from rummy_table.cards import Card
from rummy_table.events import Key, Light, PartKind, Tone
from rummy_table.seats import CENTRE
from rummy_table.table.context import Context
from rummy_table.table.scene import SEEN_LABEL, Look, Message, Screen

LOOK_AWAY = "Others look away, hold Seen."


class Tap(NamedTuple):
    """A card on a pad. One entered with the keys has no deck, and names its seat."""

    pad: int
    card: Card
    deck: str | None = None
    seat: int | None = None
    echo: bool = False  # the card has just counted on another pad, and still lies there


class Navigator:
    def __init__(self, context: Context, home: Callable[["Navigator"], "Page"]) -> None:
        self.context = context
        self.owner: int | None = None  # the keys that have the menu to themselves
        self._pages = [home(self)]

    @property
    def page(self) -> "Page":
        return self._pages[-1]

    def open(self, page: "Page") -> None:
        self._pages.append(page)

    def back(self) -> None:
        if len(self._pages) > 1:
            self._pages.pop()

    def swap(self, page: "Page") -> None:
        self._pages[-1] = page

    def back_to(self, page: "Page") -> None:
        del self._pages[self._pages.index(page) + 1 :]

    def home(self) -> None:
        del self._pages[1:]


class Page:
    """By default a page is part of a menu: one seat has it, and it shows there and at the centre."""

    exclusive = True  # the first seat to press keeps it
    reads_any_tag = False  # it is given tags, not cards

    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.context = navigator.context

    def screen(self) -> Screen:
        raise NotImplementedError

    def screens(self) -> dict[int, Screen]:
        return self.around_the_table(self.screen())

    def around_the_table(self, screen: Screen) -> dict[int, Screen]:
        owner = self.navigator.owner
        busy = Screen(Message("Menu", (f"Seat {owner} has the menu.",)))
        seats = self.context.stations.wired(PartKind.SCREEN)
        return {CENTRE: screen} | {seat: screen if owner in (None, seat) else busy for seat in seats}

    def lights(self) -> dict[int, Light]:
        return {self.navigator.owner: Light.GREEN} if self.navigator.owner else {}

    @property
    def facing(self) -> int | None:
        """The seat that should be able to read the centre screen."""
        return self.navigator.owner

    @property
    def look(self) -> Look:
        return self.context.settings.look

    @property
    def centre_driver(self) -> str | None:
        return self.context.settings.centre_driver

    @property
    def deadline(self) -> float | None:
        return None

    def update(self) -> None:
        """Called after every event, and at the deadline."""

    def press(self, keys: int, key: Key) -> None:
        pass

    def repeat(self, keys: int, key: Key) -> None:
        pass

    def hold(self, keys: int, key: Key) -> None:
        pass

    def press_menu(self) -> None:
        self.navigator.back()

    def tap(self, tap: Tap) -> bool:
        """Returns whether the card was taken to lie on that pad."""
        self.context.bounce(
            tap.pad, "A menu is open", "That card did not count. Use the keys; Menu goes back."
        )
        return False

    def refuses_deck(self, tap: Tap) -> bool:
        """Bounces a card that is not of the deck that this hand was dealt from."""
        in_use = self.context.match.position.deck if self.context.match else None
        if tap.deck in (None, in_use) or in_use not in self.context.decks.by_name:
            return False
        self.context.bounce(tap.pad, "Another deck's card", f"This hand is played with {in_use}.")
        return True

    def tag(self, pad: int, uid: bytes) -> None:
        raise NotImplementedError


class Notice(Page):
    """A message that any key puts away."""

    exclusive = False

    def __init__(self, navigator: Navigator, message: Message) -> None:
        super().__init__(navigator)
        self._message = message
        self.context.sound(Tone.TURN)

    def screen(self) -> Screen:
        return Screen(self._message, SEEN_LABEL)

    def press(self, keys: int, key: Key) -> None:
        self.navigator.back()


def with_secret(context: Context, public: Screen, seat: int, secret: Screen) -> dict[int, Screen]:
    """Show `secret` to one seat: on its screen, or at the centre while the others look away."""
    assert context.match
    assert isinstance(public.content, Message)
    peeking = context.gestures.peeking(context.stations.used_by(seat, PartKind.KEYS, context.match))

    def adding(hint: str) -> Screen:
        assert isinstance(public.content, Message)
        return Screen(Message(public.content.title, (*public.content.paragraphs, hint)), public.keys)

    if not context.stations.has_screen(seat):
        return {CENTRE: secret if peeking else adding(LOOK_AWAY)}
    shown = peeking or context.settings.show_hand == "always"
    return {CENTRE: public, seat: secret if shown else adding("Hold Seen to see more.")}
