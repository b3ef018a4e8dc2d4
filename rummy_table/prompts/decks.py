"""Enrolling and mending decks, and tags that are no cards."""

from rummy_table.cards import Card
from rummy_table.phrase import KeyUses, Phrase, Prompt, Term, Waits
from rummy_table.prompts.menus import HeldQuestion, News


class TagIs(Phrase):
    """What the table makes of a tag."""

    card: Card | None = None
    deck: str | None = None


class AsksForNewTag(Prompt):
    """A card is wanted with a tag that no deck has."""

    deck: str
    card: Card


class EnrolCard(AsksForNewTag):
    """The next card of a new deck is wanted."""

    count: int

    @property
    def keys(self) -> KeyUses:
        return "back" if self.count else "", "", ""


class TapNewTag(AsksForNewTag):
    """One card of a deck gets another tag."""


class SuitIsEnrolled(Prompt):
    """A pause after each suit, in which its cards can be checked."""

    waits_for = Waits.KEYS
    keys = ("back", "next", "")
    deck: str
    count: int
    suit: Term
    heard: TagIs | None


class TapWholeDeck(Prompt):
    """Each card of a deck is named as it is tapped."""

    keys = ("", "done", "")
    deck: str
    count: int
    heard: TagIs | None
    unread: tuple[Card, ...]  # the first few


class DeckIsReady(News):
    """All its cards are enrolled."""

    deck: str


class TagIsReplaced(News):
    """A card has its new tag."""

    deck: str
    card: Card


class AskDeleteDeck(HeldQuestion):
    """Asks whether to forget a deck's tags."""

    deck: str


class AlreadyEnrolled(Prompt):
    """A tag belongs to one card of one deck."""

    deck: str
    card: Card


class TagIsNotFixed(Prompt):
    """The tag makes up a new number each time."""


class UnknownTag(Prompt):
    """The tag is no card of any deck."""


class TwoCardsAtOnce(Prompt):
    """A pad read two tags together."""

    one_counted: bool
