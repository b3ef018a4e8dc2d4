"""A dig, as its cards are tapped."""

from rummy_table.cards import NO_CARDS, Card, CardSet
from rummy_table.engine.choices import digs, dug_up
from rummy_table.engine.state import Hand
from rummy_table.prompts.turn import Digs
from rummy_table.rules import Rules


class Digging:
    """The pile cards tapped so far, until they name one meld."""

    def __init__(self, hand: Hand, rules: Rules) -> None:
        self._hand, self._rules = hand, rules
        self.offers = digs(hand.pile, rules)
        self.tapped = NO_CARDS

    def tap(self, card: Card) -> bool:
        for cards in (self.tapped | card, CardSet(card.mask)):
            if any(cards <= meld for meld in self.offers):
                self.tapped = cards | self._hand.pile[-1]
                return True
        return False

    @property
    def named(self) -> CardSet | None:
        fitting = [meld for meld in self.offers if self.tapped and self.tapped <= meld]
        if self.tapped in fitting:
            return self.tapped
        return fitting[0] if len(fitting) == 1 else None

    def prompt(self) -> Digs:
        if meld := self.named:
            return Digs(self._hand.turn, meld, *extras_of(self._hand, meld, self._rules))
        return Digs(self._hand.turn, NO_CARDS)


def extras_of(hand: Hand, meld: CardSet, rules: Rules) -> tuple[int, Card | None]:
    """How many cards come with a dug meld, and the card that they lie above unless they are all the rest."""
    count = len(dug_up(hand.pile, meld, rules))
    return count, min(meld, key=hand.pile.index) if count and rules.deep_draw != "pile" else None
