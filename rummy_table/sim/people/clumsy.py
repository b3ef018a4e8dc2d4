"""People as they really are: they slip, notice that the table disagrees with their cards, and mend it."""

from collections import Counter
from typing import NamedTuple

from rummy_table.cards import Card
from rummy_table.engine.moves import Dig, Discard, Draw, Move, Take
from rummy_table.engine.state import seat_after
from rummy_table.events import Key, PartKind
from rummy_table.outputs.panels import Frame
from rummy_table.prompts.ai import AiDiscards, AiDrewInto, AiIsNotReady, AiStep, AiThinks
from rummy_table.prompts.decks import TwoCardsAtOnce
from rummy_table.prompts.menus import MenuList
from rummy_table.prompts.turn import StepIsMissing
from rummy_table.rules import Rules
from rummy_table.sim.people.careful import People
from rummy_table.sim.people.handler import WrongSlot
from rummy_table.sim.people.repairs import Repairs
from rummy_table.sim.people.sight import NOTHING, Turn, is_down, turn_in
from rummy_table.sim.simulation import TAGS, Simulation
from rummy_table.views import PublicGame

SLIPS = {
    "forgets_taps": "A person makes a draw or a discard without its tap, and play goes on.",
    "out_of_turn": "A person taps a card or presses a key in another's turn.",
    "draws_two": "A person draws two cards, and may keep both until the counts give it away.",
    "wrong_slot": "The handler taps a card from the wrong slot of a rack.",
    "jumbles_racks": "The handler lets two cards of a rack change places.",
    "acts_early": "The handler taps an AI's draw, or presses Seen, before its prompt.",
    "undoes": "Somebody undoes a step while an AI thinks.",
}
SLIP_CHANCE = 0.04
_UNDOS_BEFORE_MISDEAL = 4
_TRIES_BEFORE_MISDEAL = 20
_LOOKS_BEFORE_LEAVING_A_PAGE = 8  # longer than any bounce, or page of a hand's end


class Counts(NamedTuple):
    """What can be compared at a glance between the board and the cards."""

    hands: tuple[int, ...]
    stock: int
    pile_top: list[Card]


class ClumsyPeople(People):
    """Players who make each of `slips` now and then."""

    def __init__(self, simulation: Simulation, rules: Rules, seed: int = 0) -> None:
        super().__init__(simulation, rules, seed)
        self.slips = set(SLIPS)
        self.slipped: Counter[str] = Counter()
        self.repairs = Repairs(self.handler)
        self._failed_repairs = self._tries = 0
        self._agreed: Counts | None = None
        self._drawn_early: tuple[int, Card] | None = None
        self._stared = NOTHING, 0

    def step(self, frame: Frame) -> None:
        prompt = frame.prompt
        self._stared = frame, self._stared[1] + 1 if frame == self._stared[0] else 0
        self._settle_early_draw(frame)
        if isinstance(prompt, MenuList) or (prompt and self._stared[1] > _LOOKS_BEFORE_LEAVING_A_PAGE):
            self._stared = NOTHING, 0
            self.repairs.choose("continue")
        elif isinstance(prompt, StepIsMissing):
            self._catch_up(prompt, frame)
        elif frame.board:
            self._at_the_board(frame, frame.board)
        elif isinstance(prompt, AiStep):
            self._at_an_ai_prompt(prompt, frame)
        else:
            super().step(frame)

    def _slips(self, name: str) -> bool:
        happens = name in self.slips and self.chance.random() < SLIP_CHANCE
        self.slipped[name] += happens
        return happens

    def _at_the_board(self, frame: Frame, board: PublicGame) -> None:
        turn = turn_in(frame)
        shown = Counts(tuple(seat.cards for seat in board.standings), board.stock, list(board.pile[-1:]))
        if turn:
            self.forget_told(turn)
        else:
            self.untold.clear()
        if turn is None and shown == self._agreed != self._counts():
            return  # the AI's cards have moved, and its step is still to be confirmed
        if not self.untold and not self._drawn_early and self._mends(shown):
            return
        self._tries = self._tries + 1 if self.untold and turn and turn.pad else 0
        if self._tries > _TRIES_BEFORE_MISDEAL:
            self.repairs.misdeal()
            return
        if turn is None:
            self._while_an_ai_thinks(frame, board)
        elif self.untold or not turn.pad or not self._slips_in_turn(turn, frame):
            self.take_turn(turn)

    def _counts(self) -> Counts:
        felt = self.felt
        sizes = tuple(len(felt.cards_of(seat)) for seat in felt.hands)
        return Counts(sizes, len(felt.stock), felt.pile[-1:])

    def _mends(self, shown: Counts) -> bool:
        """Compare the centre screen with the cards, and repair what differs."""
        felt = self.felt
        if shown == self._counts():
            self._failed_repairs, self._agreed = 0, shown
            return False
        self._failed_repairs += 1
        too_many = [seat for seat, size in enumerate(shown.hands, 1) if len(felt.cards_of(seat)) > size]
        if self._failed_repairs > _UNDOS_BEFORE_MISDEAL:
            self.repairs.misdeal()
        elif too_many and shown.stock > len(felt.stock):
            self.repairs.check(too_many[0])
        else:
            self.repairs.undo()
        return True

    def _slips_in_turn(self, turn: Turn, frame: Frame) -> bool:
        assert turn.pad
        felt, following = self.felt, seat_after(turn.seat, self.rules)
        if self._slips("out_of_turn"):
            self._barge_in(following, frame)
            return True
        move = self.think(turn.seat, picking_up=turn.picking_up)
        if isinstance(move, Draw) and len(felt.stock) > 3 and self._slips("draws_two"):
            self._draw_two(move, turn.pad, turn.keys)
            return True
        if isinstance(move, Draw) and self._slips("forgets_taps"):
            self.make(move)
            self.make(self.think(turn.seat, picking_up=False))
            self.tell(self.untold[-1].move, turn.pad, turn.keys)
            return True
        play_goes_on = len(felt.hands[turn.seat]) > 1 and felt.stock and felt.hands[following]
        if isinstance(move, Discard) and play_goes_on and self._slips("forgets_taps"):
            self.make(move)
            if isinstance(pickup := self.think(following, picking_up=True), Draw | Take):
                self.make(pickup)
                self.tell(self.untold[-1].move, self._own_pad(following, frame) or turn.pad, turn.keys)
            return True
        return False

    def _draw_two(self, move: Move, pad: int, keys: int) -> None:
        felt, chips = self.felt, self.simulation.chips
        self.make(move)
        second = felt.stock[-1]
        way = self.chance.randrange(3)
        if way == 0:  # both on the pad at once
            for card in (second, felt.hands[move.seat][-1]):
                chips.place(pad, TAGS[card])
            self.simulation.wait(0.4)
            chips.lift(pad)
            self.simulation.wait(0.7)
            if self.look().prompt == TwoCardsAtOnce(one_counted=True):
                self.repairs.undo()
            return
        self.tell(self.untold[0].move, pad, keys)
        if way == 1:
            self.simulation.present(pad, second)
        else:
            felt.to_hand(move.seat, [second])

    def _barge_in(self, seat: int, frame: Frame) -> None:
        felt = self.felt
        if self.chance.random() < 0.3:
            self.handler.press(self.chance.choice((Key.MELD, Key.DISCARD)), frame)
        elif cards := [*felt.stock[-1:], *felt.pile[-1:], *felt.cards_of(seat)[:1]]:
            pad = self._own_pad(seat, frame) or self.handler.any_working(PartKind.PAD, frame)
            self.simulation.present(pad, self.chance.choice(cards))

    def _catch_up(self, ask: StepIsMissing, frame: Frame) -> None:
        pickups = [untold for untold in self.untold if isinstance(untold.move, Draw | Take | Dig)]
        owed = [
            untold
            for untold in self.untold
            if untold.move.seat == ask.seat and (untold in pickups) == (ask.missing == "draw")
        ]
        if owed and any(untold.move.seat == ask.ahead for untold in pickups):
            self.tell(owed[0].move, ask.station.pad or ask.seat, ask.station.keys or ask.seat)
        else:  # nobody has drawn ahead, so it was a mistake
            self.handler.press(Key.SEEN, frame)

    def _while_an_ai_thinks(self, frame: Frame, board: PublicGame) -> None:
        seat, last = board.turn, board.last_step
        if not (seat and last) or self._drawn_early:
            return
        if last.kind != "upcard" and self._slips("undoes"):
            self.repairs.choose("undo")
        elif self._slips("acts_early"):
            pad = self._own_pad(seat, frame)
            if last.seat != seat and pad and self.felt.stock:
                self._drawn_early = seat, self.felt.stock[-1]
                self.simulation.present(pad, self.felt.stock[-1])
            else:
                self.handler.press(Key.SEEN, frame)

    def _settle_early_draw(self, frame: Frame) -> None:
        """The card waits over the stock until the table says where it goes, or asks for something else."""
        if self._drawn_early and isinstance(frame.aside, AiDrewInto):
            self.felt.to_rack(*self._drawn_early, frame.aside.slot)
            self._drawn_early = None
        if frame.prompt and not isinstance(frame.prompt, AiThinks | AiIsNotReady):
            self._drawn_early = None

    def _at_an_ai_prompt(self, prompt: AiStep, frame: Frame) -> None:
        rack, pad = self.felt.racks[prompt.seat], prompt.confirmation.pad
        if isinstance(prompt, AiDiscards):
            if len(rack) > 1 and self._slips("jumbles_racks"):
                first, second = self.chance.sample(sorted(rack), 2)
                rack[first], rack[second] = rack[second], rack[first]
            others = [card for card in rack.values() if card != prompt.card]
            if others and pad and self._slips("wrong_slot"):
                self.simulation.present(pad, self.chance.choice(others))
                return
        self.untold.clear()
        try:
            self.handler.follow(frame)
        except WrongSlot:
            self.repairs.check(prompt.seat)

    def _own_pad(self, seat: int, frame: Frame) -> int | None:
        wired = seat in self.simulation.chips.wiring.seats_with(PartKind.PAD)
        return seat if wired and not is_down(frame, PartKind.PAD, seat) else None
