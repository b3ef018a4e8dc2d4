"""The start of a person's turn: a draw, a take or a dig, and the new stock that may come before it."""

from dataclasses import replace

from rummy_table.cards import NO_CARDS, CardSet
from rummy_table.engine.choices import may_take
from rummy_table.engine.moves import Dig, Draw, Take
from rummy_table.engine.refusals import DrawFirst
from rummy_table.events import Key
from rummy_table.phrase import Prompt
from rummy_table.prompts import turn
from rummy_table.table.answers import IGNORE, Answer, Bounce, Commit, Replay
from rummy_table.table.inputs import Press, Tap
from rummy_table.table.journal import Played, Restocked
from rummy_table.table.match import Match
from rummy_table.table.page import Hands, Showing
from rummy_table.table.play.digging import Digging
from rummy_table.table.play.stage import Stage
from rummy_table.table.stations import Seating


class Restocking(Stage):
    """Waits until the pile has been made into the stock. A pickup says so too."""

    def prompt(self) -> Prompt:
        return turn.Restock(shuffle=self.rules.stock == "shuffle")

    def show(self) -> Showing:
        return replace(super().show(), hands=Hands.ON_PEEK)

    def tap(self, tap: Tap) -> Answer:
        if tap.card in self.hand.stock or tap.card in self.hand.pile:
            return Commit(Restocked()), Replay(tap)
        return Bounce(self.prompt())

    def press(self, press: Press) -> Answer:
        return Commit(Restocked()) if press.key is Key.SEEN else Bounce(self.prompt())


class Pickup(Stage):
    """Waits for the card that a person picks up."""

    def __init__(self, match: Match, seating: Seating) -> None:
        super().__init__(match, seating)
        self._digging = Digging(self.hand, self.rules)
        self._may_take = may_take(self.hand.pile, self.rules)

    @property
    def dug(self) -> CardSet:
        return self._digging.tapped

    def prompt(self) -> Prompt:
        if self.dug:
            return self._digging.prompt()
        station = self.seating.station(self.seat)
        return turn.PickUp(
            self.seat, station, bool(self.hand.stock), self._may_take, bool(self._digging.offers)
        )

    def show(self) -> Showing:
        showing = super().show()
        return replace(showing, keys={self.seat: showing.prompt.keys})

    def tap(self, tap: Tap) -> Answer:
        seat, card = self.seat, tap.card
        if not self.seating.comes_from(tap, seat):
            return self.out_of_turn()
        if card in self.hand.stock:
            return Commit(Played(Draw(seat, card)))
        if card == self.hand.pile[-1] and self._may_take and not self.dug:
            return Commit(Played(Take(seat, card)))
        if card in self.hand.pile:
            return IGNORE if self._digging.tap(card) else Bounce(turn.CardIsBuried(), seat)
        return Bounce(DrawFirst(seat) if card in self.hand.cards_of(seat) else turn.NotAPickup(), seat)

    def press(self, press: Press) -> Answer:
        own_keys = press.keys == self.seating.keys_of(self.seat)
        if press.key is Key.SEEN:
            if own_keys:
                self._digging.tapped = NO_CARDS
            return IGNORE
        if not own_keys:
            return self.out_of_turn()
        if not self.dug:
            return Bounce(DrawFirst(self.seat), self.seat)
        if press.key is Key.DISCARD:
            return Bounce(turn.FinishTheDig(), self.seat)
        meld = self._digging.named
        return Commit(Played(Dig(self.seat, meld))) if meld else Bounce(turn.WhichDig(), self.seat)
