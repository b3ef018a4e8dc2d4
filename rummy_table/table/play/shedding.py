"""The rest of a person's turn: selecting cards, melding, laying off, discarding or showing."""

from rummy_table.cards import NO_CARDS, Card, CardSet, union
from rummy_table.engine import refusals
from rummy_table.engine.choices import best_show, layoffs, may_discard
from rummy_table.engine.moves import Dig, Discard, LayOff, Meld, Move, Take
from rummy_table.engine.refusals import Refusal
from rummy_table.events import Key
from rummy_table.solver import is_meld, melds_in
from rummy_table.table.context import Context
from rummy_table.table.journal import Played, Retracted
from rummy_table.table.page import Tap
from rummy_table.table.play.display import board, suggestion
from rummy_table.table.play.pickup import DIG_KEYS, Digging
from rummy_table.table.play.refused import BOUNCES
from rummy_table.table.play.stage import Stage
from rummy_table.table.scene import NO_LABELS, Content, KeyLabels


class Shedding(Stage):
    hurried = False  # the next seat has drawn already, and the table has asked for this seat's discard

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._seat = self.hand.turn
        self._cards = self.hand.cards_of(self._seat)
        self._melds = melds_in(self._cards, self.rules)
        self._layoffs = list(layoffs(self.hand, self._seat, self.rules))
        self._show = best_show(self._cards, self._seat, self.rules) if self.rules.hidden else None
        just_took = self.hand.taken and self.position.entry == Played(Take(self._seat, self.hand.taken))
        self._late_dig = Digging(self.match.positions[-2].hand, self.rules) if just_took else None

    @property
    def dug(self) -> CardSet:
        return self._late_dig.tapped if self._late_dig else NO_CARDS

    def centre(self) -> Content:
        if self._late_dig and self._late_dig.tapped:
            return self._late_dig.message()
        if self.selected and not self.context.stations.has_screen(self._seat):
            wanted = f"{len(self.selected)} selected"
        else:
            wanted = "show or discard" if self.rules.hidden else "meld or discard"
        return board(self.match, f"Seat {self._seat}: {wanted}{self.borrowed(self._seat)}")

    def labels(self, seat: int) -> KeyLabels:
        if seat != self._seat:
            return NO_LABELS
        if self._late_dig and self._late_dig.tapped:
            return DIG_KEYS
        only = self._only_selected()
        can_meld = self.selected in self._melds or any(move.card == only for move in self._layoffs)
        return KeyLabels(
            seen="Seen" if self.selected else "",
            meld="Show" if self._show else "Meld" if can_meld and not self.rules.hidden else "",
            discard="Discard" if only and may_discard(self.hand, only, self.rules) else "",
        )

    def tap(self, tap: Tap) -> None:
        card, seat = tap.card, self._seat
        if not self.comes_from(tap, seat):
            self.bounce_out_of_turn(tap.pad)
        elif self._late_dig and self._joins_dig(self._late_dig, card):
            self.selected = NO_CARDS
        elif card in self._cards:
            self._late_dig_off()
            self._select(card)
        elif self.hand.meld_with(card):
            if only := self._only_selected():
                self._play(LayOff(seat, only, card))
            else:
                self.context.bounce(
                    seat, "Select one card", "To lay off, tap one card of your hand, then the meld."
                )
        else:
            picked = card in self.hand.stock or card in self.hand.pile
            self.context.bounce(seat, *BOUNCES[refusals.AlreadyDrew if picked else refusals.NotHeld])

    def press(self, keys: int, key: Key) -> None:
        if keys != self.keys_of(self._seat):
            if key is not Key.SEEN:
                self.bounce_out_of_turn(keys)
        elif key is Key.SEEN:
            self.selected = NO_CARDS
            self._late_dig_off()
        elif key is Key.MELD:
            self._press_meld()
        elif self._late_dig and self._late_dig.tapped:
            self._late_dig.bounce_unfinished(self.context)
        elif only := self._only_selected():
            self._play(Discard(self._seat, only))
        elif self.selected:
            self.context.bounce(
                self._seat,
                f"{len(self.selected)} cards selected",
                "Press Seen to clear them, then tap the one to discard.",
            )
        else:
            self.context.bounce(
                self._seat, "No card selected", "Tap the card to discard, then press Discard."
            )

    def _joins_dig(self, digging: Digging, card: Card) -> bool:
        return (card in self.hand.pile or (card == self.hand.taken and bool(digging.tapped))) and digging.tap(
            card
        )

    def _late_dig_off(self) -> None:
        if self._late_dig:
            self._late_dig.tapped = NO_CARDS

    def _select(self, card: Card) -> None:
        useful = union(self._melds) | CardSet.of(move.card for move in self._layoffs)
        useful |= self._cards - suggestion(self.match, self._seat).loose
        plain = card not in useful and card not in self.hand.picked_up
        at_once = card in self.selected or (self.context.settings.single_click and not self.selected)
        asked_for = self.hurried and card not in useful
        if (plain and at_once) or asked_for:
            self._play(Discard(self._seat, card))
        elif not self.rules.hidden and any(self.selected | card <= meld for meld in self._melds):
            self.selected |= card
        else:
            self.selected = CardSet(card.mask)

    def _press_meld(self) -> None:
        seat, only = self._seat, self._only_selected()
        if self._late_dig and self._late_dig.tapped:
            if meld := self._late_dig.named:
                self.context.commit(Retracted())
                self.context.commit(Played(Dig(seat, meld)))
            else:
                self._late_dig.bounce_unnamed(self.context)
        elif self._show:
            self._play(self._show)
        elif self.rules.hidden:
            self.context.bounce(seat, *BOUNCES[refusals.ShowLeavesOut])
        elif only and (move := self._first_layoff(only)):
            self._play(move)
        elif self.selected:
            self._play(Meld(seat, self.selected))
        else:
            self.context.bounce(
                seat, "No card selected", "Tap the cards of a meld, or one to lay off. Then press Meld."
            )

    def _first_layoff(self, card: Card) -> LayOff | None:
        """The first legal lay-off, or else a barred one, so that its bounce gives the real reason."""
        fitting = (meld.cards for meld in self.hand.melds if is_meld(meld.cards | card, self.rules))
        barred = (LayOff(self._seat, card, next(iter(meld))) for meld in fitting)
        return next((move for move in (*self._layoffs, *barred) if move.card == card), None)

    def _only_selected(self) -> Card | None:
        return next(iter(self.selected)) if len(self.selected) == 1 else None

    def _play(self, move: Move) -> None:
        try:
            self.context.commit(Played(move))
        except Refusal as refusal:
            self.context.bounce(self._seat, *BOUNCES[type(refusal.reason)])
