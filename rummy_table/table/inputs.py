"""What a page can be given: the devices' events, once the table has made sense of them."""

from dataclasses import dataclass
from enum import Enum, auto

from rummy_table.cards import Card
from rummy_table.events import Key
from rummy_table.prompts.undo import Order


@dataclass(frozen=True)
class Tap:
    """A card on a pad. One entered with the keys has no deck, and names its seat."""

    pad: int
    card: Card
    now: float
    deck: str | None = None
    seat: int | None = None
    echo: bool = False  # the card has just counted on another pad, and still lies there
    kept: bool = False  # it came before its turn, which has now come
    asked_for: bool = False  # the next seat has drawn, and the table has asked for what is missing


@dataclass(frozen=True)
class Tag:
    """Any tag on a pad, for the pages that enrol and test."""

    pad: int
    uid: bytes


class Motion(Enum):
    """What a key has done."""

    PRESS = auto()
    REPEAT = auto()  # it is still down
    HOLD = auto()  # it has been down for long enough to confirm


@dataclass(frozen=True)
class Press:
    """One of a seat's three keys."""

    keys: int
    key: Key
    now: float
    motion: Motion = Motion.PRESS


@dataclass(frozen=True)
class MenuPress:
    """The Menu key. Each page that it passes adds the cards that an undo would have to send back."""

    loose_ends: tuple[Order, ...] = ()
