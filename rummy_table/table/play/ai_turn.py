"""One step of an AI's turn: it thinks, the table prompts, and somebody moves its cards."""

from rummy_table.ai.easy import EasyPlayer
from rummy_table.cards import NO_CARDS, Card
from rummy_table.engine.moves import Dig, Discard, Draw, LayOff, Meld, Move, Show, Take, cards_shown
from rummy_table.engine.view import view_of
from rummy_table.events import Key
from rummy_table.phrase import Prompt
from rummy_table.prompts import ai
from rummy_table.prompts.turn import WhichPad
from rummy_table.prompts.undo import Order
from rummy_table.public_events import AiReplaced, Called
from rummy_table.table.answers import IGNORE, Answer, Bounce, Commit
from rummy_table.table.effects import Think, Thought
from rummy_table.table.inputs import Press, Tap
from rummy_table.table.journal import Planned, Played
from rummy_table.table.match import Match
from rummy_table.table.page import READING_SECONDS, too_soon
from rummy_table.table.play.digging import extras_of
from rummy_table.table.play.orders import unconfirmed
from rummy_table.table.play.stage import Stage
from rummy_table.table.racks import Rack, free_slot, slot_of, slots_of
from rummy_table.table.settings import Settings
from rummy_table.table.stations import Seating

PAUSE_SECONDS = 0.6


class AiTurn(Stage):
    """Asks for the AI's plan, has it judged and stored, prompts it, and waits until it is confirmed."""

    def __init__(self, match: Match, seating: Seating, settings: Settings) -> None:
        super().__init__(match, seating)
        self.prompted: Move | None = None
        self._pause = settings.pause(PAUSE_SECONDS)
        self._prompt_at: float | None = None
        self._tapped = NO_CARDS

    @property
    def deadline(self) -> float | None:
        return self._prompt_at

    def tick(self, now: float) -> Answer:
        plan = self.match.position.plan
        if self._prompt_at is None:
            self._prompt_at, level = now + self._pause, self.match.at(self.seat).ai
            assert level
            if plan is None:
                return Think(self, level, self.match.setup.seed, view_of(self.match.position.game, self.seat))
        elif plan and not self.prompted and now >= self._prompt_at:
            self.prompted, self._prompt_at = plan, now
            return Called()
        return IGNORE

    def thought(self, thought: Thought) -> Answer:
        if thought.token is not self:
            return IGNORE
        if isinstance(thought.move, Move) and self.match.may_plan(thought.move):
            return Commit(Planned(thought.move))
        stand_in = EasyPlayer().choose(view_of(self.match.position.game, self.seat))
        return AiReplaced(self.seat, thought.failure, thought.error), Commit(Planned(stand_in))

    def prompt(self) -> Prompt:
        seat, rack = self.seat, self._rack
        how = ai.Confirmation(self.seating.pad_of(seat), len(self._tapped))
        match self.prompted:
            case Draw():
                return ai.AiDraws(seat, how, free_slot(rack))
            case Take(_, card):
                return ai.AiTakes(seat, how, free_slot(rack), card)
            case Dig(_, cards):
                how = ai.Confirmation(None, how.tapped)
                return ai.AiDigs(seat, how, cards, *extras_of(self.hand, cards, self.rules))
            case Meld(_, cards):
                return ai.AiMelds(seat, how, slots_of(rack, cards), cards)
            case LayOff(_, card, onto):
                meld = self.hand.meld_with(onto)
                assert meld
                return ai.AiLaysOff(seat, how, slot_of(rack, card), card, meld.cards)
            case Discard(_, card):
                return ai.AiDiscards(seat, how, slot_of(rack, card), card)
            case Show(_, _, shed):
                return ai.AiShows(seat, how, slot_of(rack, shed) if shed else None, shed)
        return ai.AiThinks(seat)

    def loose_ends(self) -> tuple[Order, ...]:
        return unconfirmed(self.prompted, self._rack) if self.prompted else ()

    def tap(self, tap: Tap) -> Answer:
        move, card = self.prompted, tap.card
        if not self.seating.comes_from(tap, self.seat):
            return Bounce(ai.AiIsOnTurn(self.seat, self.seating.pad_of(self.seat)))
        if tap.doubtful and card in self._rack and card not in cards_shown(move):
            return IGNORE  # its draw has counted
        if tap.doubtful and card in cards_shown(move) and self.asks_again(tap):
            return Bounce(ai.AiTapIsInDoubt(self.seat), self.seat)
        if move is None:
            return Bounce(ai.AiIsNotReady(self.seat), self.seat)
        if isinstance(move, Draw) and card in self.hand.stock:
            unsure = not self.seating.is_sure(tap) and self.asks_again(tap)
            return Bounce(WhichPad()) if unsure else Commit(Played(Draw(self.seat, card)))
        if card not in cards_shown(move):
            return Bounce(self._wrong_card(card, move), self.seat)
        self._tapped |= card
        return Commit(Played(move)) if self._tapped == cards_shown(move) else IGNORE

    def press(self, press: Press) -> Answer:
        move, pad = self.prompted, self.seating.pad_of(self.seat)
        if press.key is not Key.SEEN:
            return Bounce(ai.AiIsOnTurn(self.seat, pad))
        if isinstance(move, Draw):
            return Bounce(ai.AiDrawNeedsTap(pad))
        if move is None or self._prompt_at is None:
            return IGNORE
        return too_soon() if press.now < self._prompt_at + READING_SECONDS else Commit(Played(move))

    @property
    def _rack(self) -> Rack:
        return self.match.position.racks[self.seat - 1]

    def _wrong_card(self, card: Card, move: Move) -> Prompt:
        home = slot_of(self._rack, card) if card in self._rack else None
        if isinstance(move, Draw | Take | Dig):
            return ai.WrongAiCard(home, "stock" if isinstance(move, Draw) else "pile")
        slots = () if isinstance(move, Show) else slots_of(self._rack, cards_shown(move))
        return ai.WrongAiCard(home, "rack", slots)
