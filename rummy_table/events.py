"""What devices report and what they are told. A device is named by the seat it is wired to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rummy_table.seats import CENTRE

SCREEN_SIZE = (128, 64)
SCREEN_DRIVERS = ("ssd1306", "ssd1309", "sh1106")
UID_SIZES = (4, 7, 10)


def is_random_uid(uid: bytes) -> bool:
    """ISO 14443-3 marks a UID that is made up anew each time, as a phone's is, with a first byte of 08."""
    return len(uid) == 4 and uid[0] == 0x08


class Key(StrEnum):
    """A seat's three keys, and the centre's one."""

    SEEN = "seen"
    MELD = "meld"
    DISCARD = "discard"
    MENU = "menu"


SEAT_KEYS = (Key.SEEN, Key.MELD, Key.DISCARD)  # from left to right


class Light(StrEnum):
    """What a seat's pair of lights shows."""

    OFF = "off"
    GREEN = "green"
    RED = "red"
    BLINK = "blink"  # the red light, flashing


class Tone(StrEnum):
    """What the buzzer can signal."""

    CLICK = "click"  # a key or tap was heard
    MOVE = "move"  # a step was accepted
    BOUNCE = "bounce"  # low: a step was refused
    TURN = "turn"  # the table wants attention
    HAND = "hand"  # the end of a hand
    TROPHY = "trophy"


class Brightness(StrEnum):
    """How brightly all the screens shine."""

    FULL = "full"
    DIM = "dim"
    OFF = "off"


class PartKind(StrEnum):
    """The kinds of part whose failure can be noticed."""

    PAD = "pad"
    KEYS = "keys"
    SCREEN = "screen"


class Part(NamedTuple):
    """A device that can be missing or broken. The centre's keys are the Menu key."""

    kind: PartKind
    seat: int

    def __str__(self) -> str:
        if self.seat == CENTRE:
            return "Menu key" if self.kind is PartKind.KEYS else f"Centre {self.kind}"
        return f"{self.kind.capitalize()} {self.seat}"


@dataclass(frozen=True, slots=True)
class TagArrived:
    """A tap. A tag that rests or flickers on the pad arrives once."""

    pad: int
    uid: bytes
    rivals: tuple[int, ...] = ()  # where pads overhear each other, the others on which it may really lie


@dataclass(frozen=True, slots=True)
class TagLeft:
    """A tag that arrived has gone, or its reader failed."""

    pad: int
    uid: bytes


@dataclass(frozen=True, slots=True)
class TagsCollided:
    """Two tags were read together. The pad reports no tap until it has been empty."""

    pad: int


@dataclass(frozen=True, slots=True)
class PadsHeard:
    """Every card that lay on a pad when the table asked has been reported."""


@dataclass(frozen=True, slots=True)
class OverhearingChanged:
    """The pads have been found to read each other's cards, or have long stopped."""

    overhear: bool


@dataclass(frozen=True, slots=True)
class KeyChanged:
    """A debounced key went down or up. The Menu key's seat is `CENTRE`."""

    seat: int
    key: Key
    down: bool


@dataclass(frozen=True, slots=True)
class PartFailed:
    """A part stopped working. Its keys, if it has any, count as let go. Parts start out as working."""

    part: Part
    reason: str


@dataclass(frozen=True, slots=True)
class PartRecovered:
    """A part that had failed works again."""

    part: Part


DeviceEvent = (
    TagArrived
    | TagLeft
    | TagsCollided
    | PadsHeard
    | OverhearingChanged
    | KeyChanged
    | PartFailed
    | PartRecovered
)
