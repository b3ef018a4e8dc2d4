"""The steps of a game. `str(step)` is its line in a record."""

from dataclasses import dataclass

from rummy_table.cards import NO_CARDS, Card, CardSet, meld_text, union


@dataclass(frozen=True, slots=True)
class NewHand:
    dealer: int

    def __str__(self) -> str:
        return f"hand dealer={self.dealer}"


@dataclass(frozen=True, slots=True)
class Holds:
    seat: int
    cards: CardSet

    def __str__(self) -> str:
        return f"{self.seat} holds {self.cards}"


@dataclass(frozen=True, slots=True)
class Upcard:
    card: Card

    def __str__(self) -> str:
        return f"upcard {self.card}"


@dataclass(frozen=True, slots=True)
class Misdeal:
    def __str__(self) -> str:
        return "misdeal"


@dataclass(frozen=True, slots=True)
class StockEmpty:
    """The real stock has run out, though cards are still counted in it."""

    def __str__(self) -> str:
        return "stock empty"


@dataclass(frozen=True, slots=True)
class Draw:
    """`card` is None before the card is drawn, and for those who did not see it."""

    seat: int
    card: Card | None = None

    def __str__(self) -> str:
        return f"{self.seat} draw {self.card}" if self.card else f"{self.seat} draw"


@dataclass(frozen=True, slots=True)
class Take:
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} take {self.card}"


@dataclass(frozen=True, slots=True)
class Dig:
    seat: int
    cards: CardSet

    def __str__(self) -> str:
        return f"{self.seat} dig {meld_text(self.cards)}"


@dataclass(frozen=True, slots=True)
class Meld:
    seat: int
    cards: CardSet

    def __str__(self) -> str:
        return f"{self.seat} meld {meld_text(self.cards)}"


@dataclass(frozen=True, slots=True)
class LayOff:
    """`onto` is any card of the table meld."""

    seat: int
    card: Card
    onto: Card

    def __str__(self) -> str:
        return f"{self.seat} layoff {self.card} on {self.onto}"


@dataclass(frozen=True, slots=True)
class Discard:
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} discard {self.card}"


@dataclass(frozen=True, slots=True)
class Show:
    seat: int
    melds: tuple[CardSet, ...]
    shed: Card | None = None

    def __str__(self) -> str:
        line = f"{self.seat} show {' / '.join(map(meld_text, self.melds))}"
        return f"{line} shed {self.shed}" if self.shed else line


Move = Draw | Take | Dig | Meld | LayOff | Discard | Show
HandStep = Upcard | StockEmpty | Move  # what a hand's history is made of
Step = NewHand | Holds | Misdeal | HandStep


def cards_shown(move: Move | None) -> CardSet:
    """The cards that everybody sees change places in this move."""
    match move:
        case Take(_, card) | LayOff(_, card) | Discard(_, card):
            return CardSet(card.mask)
        case Dig(_, cards) | Meld(_, cards):
            return cards
        case Show(_, melds, shed):
            return union(melds) | (shed or NO_CARDS)
    return NO_CARDS
