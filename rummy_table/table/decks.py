"""Which tag is which card."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rummy_table.cards import DECK, Card

MAX_DECKS = 20
MAX_DECK_NAME_LENGTH = 12


class Deck(NamedTuple):
    """A named pack of cards, whole or not, and their tags."""

    name: str
    tags: Mapping[Card, bytes]

    @property
    def complete(self) -> bool:
        return len(self.tags) == len(DECK)


class Enrolled(NamedTuple):
    """What a tag stands for."""

    deck: Deck
    card: Card


class Decks:
    """Every enrolled deck."""

    def __init__(self, decks: Iterable[Deck] = ()) -> None:
        self.by_name = {deck.name: deck for deck in decks}
        self._by_uid = {
            uid: Enrolled(deck, card) for deck in self.by_name.values() for card, uid in deck.tags.items()
        }

    def find(self, uid: bytes) -> Enrolled | None:
        return self._by_uid.get(uid)

    def with_deck(self, deck: Deck) -> "Decks":
        return Decks({**self.by_name, deck.name: deck}.values())

    def without(self, name: str) -> "Decks":
        return Decks(deck for deck in self.by_name.values() if deck.name != name)

    def unused_name(self) -> str:
        names = (f"Deck {number}" for number in range(1, len(self.by_name) + 2))
        return next(name for name in names if name not in self.by_name)

    @property
    def playable(self) -> bool:
        return any(deck.complete for deck in self.by_name.values())
