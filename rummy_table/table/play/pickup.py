"""The start of a person's turn: a draw, a take or a dig."""

from rummy_table.cards import NO_CARDS, Card, CardSet
from rummy_table.engine import refusals
from rummy_table.engine.choices import digs, dug_up, may_take
from rummy_table.engine.moves import Dig, Draw, Take
from rummy_table.engine.state import Hand
from rummy_table.events import Key
from rummy_table.rules import Rules
from rummy_table.table.context import Context
from rummy_table.table.journal import Played
from rummy_table.table.page import Tap
from rummy_table.table.play.display import board
from rummy_table.table.play.refused import BOUNCES
from rummy_table.table.play.stage import Stage
from rummy_table.table.scene import NO_LABELS, Content, KeyLabels, Message
from rummy_table.table.words import counted, meld_words

DIG_KEYS = KeyLabels(seen="Seen", meld="Meld")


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

    def message(self) -> Message:
        title = f"Seat {self._hand.turn} digs"
        if not self.named:
            return Message(title, ("Tap more pile cards of the meld you mean.", "Seen cancels."))
        extras = pickup_words(self._hand, self.named, self._rules)
        return Message(title, (f"Lay down {meld_words(self.named)}{extras}.", "Meld confirms, Seen cancels."))

    def bounce_unfinished(self, context: Context) -> None:
        context.bounce(self._hand.turn, "Finish the dig first", "Meld confirms it.")

    def bounce_unnamed(self, context: Context) -> None:
        context.bounce(self._hand.turn, "Which meld?", "Tap more pile cards of the meld you mean.")


def pickup_words(hand: Hand, meld: CardSet, rules: Rules) -> str:
    extras = dug_up(hand.pile, meld, rules)
    if not extras:
        return ""
    if rules.deep_draw == "pile":
        return f" and pick up the rest of the pile, {counted(len(extras), 'card')}"
    deepest = min(meld, key=hand.pile.index)
    return f" and pick up {counted(len(extras), 'card')} above the {deepest.label}"


class Pickup(Stage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._seat = self.hand.turn
        self._digging = Digging(self.hand, self.rules)

    @property
    def dug(self) -> CardSet:
        return self._digging.tapped

    def centre(self) -> Content:
        if self.dug:
            return self._digging.message()
        options = ["draw"] if self.hand.stock else []
        options += ["take"] if may_take(self.hand.pile, self.rules) else []
        options += ["dig"] if self._digging.offers else []
        return board(self.match, f"Seat {self._seat}: {' or '.join(options)}{self.borrowed(self._seat)}")

    def labels(self, seat: int) -> KeyLabels:
        return DIG_KEYS if seat == self._seat and self._digging.tapped else NO_LABELS

    def tap(self, tap: Tap) -> None:
        seat, card = self._seat, tap.card
        if not self.comes_from(tap, seat):
            self.bounce_out_of_turn(tap.pad)
        elif card in self.hand.stock:
            self.context.commit(Played(Draw(seat, card)))
        elif card == self.hand.pile[-1] and may_take(self.hand.pile, self.rules) and not self._digging.tapped:
            self.context.commit(Played(Take(seat, card)))
        elif card in self.hand.pile:
            if not self._digging.tap(card):
                self.context.bounce(
                    seat, "That card is buried", "Put it back. Draw, or tap the top of the pile."
                )
        elif card in self.hand.cards_of(seat):
            self.context.bounce(seat, *BOUNCES[refusals.DrawFirst])
        else:
            self.context.bounce(
                seat, "Wrong card", "Put it back. Draw from the stock, or take the top of the pile."
            )

    def press(self, keys: int, key: Key) -> None:
        if key is Key.SEEN:
            if keys == self.keys_of(self._seat):
                self._digging.tapped = NO_CARDS
        elif keys != self.keys_of(self._seat):
            self.bounce_out_of_turn(keys)
        elif not self._digging.tapped:
            self.context.bounce(self._seat, *BOUNCES[refusals.DrawFirst])
        elif key is Key.DISCARD:
            self._digging.bounce_unfinished(self.context)
        elif meld := self._digging.named:
            self.context.commit(Played(Dig(self._seat, meld)))
        else:
            self._digging.bounce_unnamed(self.context)
