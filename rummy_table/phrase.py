"""Whatever is said to people is first a value. Only the catalogue in `words` turns one into words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, dataclass_transform

KeyUses = tuple[str, str, str]  # what a seat's keys do, from left to right, as ids in the catalogue's `keys`
NO_KEYS: KeyUses = ("", "", "")
SEEN_KEY: KeyUses = ("seen", "", "")


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Phrase:
    """Something to say, with the facts that it needs. Each subclass is a frozen dataclass."""

    private: ClassVar[tuple[str, ...]] = ()  # the fields that only the phrase's own `seat` may know

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @property
    def key(self) -> str:
        """Where its words stand in the catalogue."""
        return type(self).__name__


class Term(Phrase):
    """A fixed word or two, such as the label of a menu entry or of a key."""

    group: str
    id: str

    @property
    def key(self) -> str:
        return f"{self.group}.{self.id}"


class Waits(Enum):
    """What makes a prompt go away."""

    TAP = auto()
    SEEN = auto()
    KEYS = auto()  # any of a seat's three
    TIME = auto()


class Prompt(Phrase):
    """A phrase that can fill a screen: a title, the one thing to do next, and the detail."""

    waits_for: ClassVar[Waits] = Waits.TAP

    @property
    def keys(self) -> KeyUses:
        return SEEN_KEY if self.waits_for is Waits.SEEN else NO_KEYS
