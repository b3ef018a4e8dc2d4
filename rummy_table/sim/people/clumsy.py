"""People as they really are: they slip, notice that the table disagrees with their cards, and mend it."""

import re
from collections import Counter
from collections.abc import Callable

from rummy_table.cards import Card
from rummy_table.engine.moves import Dig, Discard, Draw, Move, Take
from rummy_table.engine.state import seat_after
from rummy_table.events import Key, PartKind
from rummy_table.rules import Rules
from rummy_table.sim.people.careful import People
from rummy_table.sim.people.reading import CARD, MELD, Counts, Reading, Turn, read_meld, read_numbers
from rummy_table.sim.people.repairs import Repairs
from rummy_table.sim.simulation import TAGS, Simulation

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


class ClumsyPeople(People):
    def __init__(self, simulation: Simulation, rules: Rules, seed: int = 0) -> None:
        super().__init__(simulation, rules, seed)
        self.slips = set(SLIPS)
        self.slipped: Counter[str] = Counter()
        self.repairs = Repairs(self.handler)
        self._failed_repairs = self._tries = 0
        self._agreed: Counts | None = None
        self._drawn_early: tuple[int, Card] | None = None
        self._stared: tuple[tuple[str, ...], int] = (), 0

    def step(self, reading: Reading) -> None:
        self._stared = reading.words, self._stared[1] + 1 if reading.words == self._stared[0] else 0
        self._settle_early_draw(reading)
        deed: Callable[[Reading], None] | None = None
        if reading.says("Rummy Table") or (reading.words and self._stared[1] > _LOOKS_BEFORE_LEAVING_A_PAGE):
            deed = self._return_to_game
        elif reading.says("A step is missing"):
            deed = self._catch_up
        elif reading.board():
            deed = self._at_the_board
        elif reading.find(r"^Seat \d (draws|takes|digs|melds|lays off|discards|shows)\b."):
            deed = self._at_an_ai_prompt
        if deed:
            deed(reading)
            self.simulation.wait_for_change(reading.words)
        else:
            super().step(reading)

    def _slips(self, name: str) -> bool:
        happens = name in self.slips and self.chance.random() < SLIP_CHANCE
        self.slipped[name] += happens
        return happens

    def _return_to_game(self, reading: Reading) -> None:
        self._stared = (), 0
        self.repairs.choose("continue")

    def _at_the_board(self, reading: Reading) -> None:
        turn = reading.turn()
        if turn:
            self.forget_told(turn)
        else:
            self.untold.clear()
        if turn is None and reading.board() == self._agreed != self._counts():
            return  # the AI's cards have moved, and its step is still to be confirmed
        if not self.untold and not self._drawn_early and self._mends(reading):
            return
        self._tries = self._tries + 1 if self.untold and turn and turn.pad else 0
        if self._tries > _TRIES_BEFORE_MISDEAL:
            self.repairs.misdeal()
            return
        if turn is None:
            self._while_an_ai_thinks(reading)
        elif self.untold or not turn.pad or not self._slips_in_turn(turn, reading):
            self.take_turn(turn)

    def _counts(self) -> Counts:
        felt = self.felt
        sizes = tuple(len(felt.cards_of(seat)) for seat in felt.hands)
        return Counts(sizes, len(felt.stock), felt.pile[-1] if felt.pile else None)

    def _mends(self, reading: Reading) -> bool:
        """Compare the centre screen with the cards, and repair what differs."""
        felt, shown = self.felt, reading.board()
        assert shown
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

    def _slips_in_turn(self, turn: Turn, reading: Reading) -> bool:
        assert turn.pad
        felt, following = self.felt, seat_after(turn.seat, self.rules)
        if self._slips("out_of_turn"):
            self._barge_in(following, reading)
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
                self.tell(self.untold[-1].move, self._own_pad(following, reading) or turn.pad, turn.keys)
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
            if self.look().says("One of them counted"):
                self.repairs.undo()
            return
        self.tell(self.untold[0].move, pad, keys)
        if way == 1:
            self.simulation.present(pad, second)
        else:
            felt.to_hand(move.seat, [second])

    def _barge_in(self, seat: int, reading: Reading) -> None:
        felt = self.felt
        if self.chance.random() < 0.3:
            self.handler.press(self.chance.choice((Key.MELD, Key.DISCARD)), reading)
        elif cards := [*felt.stock[-1:], *felt.pile[-1:], *felt.cards_of(seat)[:1]]:
            pad = self._own_pad(seat, reading) or self.handler.any_pad(reading)
            self.simulation.present(pad, self.chance.choice(cards))

    def _catch_up(self, reading: Reading) -> None:
        behind = reading.find(r"^Seat (\d): (tap the card you drew|tap your discard|press Discard).*$")
        ahead = reading.find(r"^Seat (\d): hold your card")
        assert behind
        assert ahead
        seat, keys = int(behind[1]), re.search(r"keys (\d)", behind[0])
        pickups = [untold for untold in self.untold if isinstance(untold.move, Draw | Take | Dig)]
        owed = [
            untold
            for untold in self.untold
            if untold.move.seat == seat and (untold in pickups) == ("drew" in behind[2])
        ]
        if owed and any(untold.move.seat == int(ahead[1]) for untold in pickups):
            self.tell(owed[0].move, reading.pad or seat, int(keys[1]) if keys else seat)
        else:  # nobody has drawn ahead, so it was a mistake
            self.handler.press(Key.SEEN, reading)

    def _while_an_ai_thinks(self, reading: Reading) -> None:
        thinking = reading.find(r"^Seat (\d) is thinking")
        if not thinking or self._drawn_early:
            return
        seat = int(thinking[1])
        turn_begins = not reading.find(f"^(Seat {seat} (?!is)|Drawn card)")
        if not reading.says("Upcard") and self._slips("undoes"):
            self.repairs.choose("undo")
        elif self._slips("acts_early"):
            pad = self._own_pad(seat, reading)
            if turn_begins and pad and self.felt.stock:
                self._drawn_early = seat, self.felt.stock[-1]
                self.simulation.present(pad, self.felt.stock[-1])
            else:
                self.handler.press(Key.SEEN, reading)

    def _settle_early_draw(self, reading: Reading) -> None:
        """The card waits over the stock until the table says where it goes, or asks for something else."""
        if self._drawn_early and (slot := reading.find(r"^Drawn card: no. (\d+)$")):
            self.felt.to_rack(*self._drawn_early, int(slot[1]))
        if reading.words and (reading.says("Drawn card") or not reading.says("is thinking")):
            self._drawn_early = None

    def _at_an_ai_prompt(self, reading: Reading) -> None:
        prompt = reading.find(r"^Seat (\d) (\w+)(.*)$")
        assert prompt
        seat, rack = int(prompt[1]), self.felt.racks[int(prompt[1])]
        from_rack = re.search(rf"slots? ([\d, ]+), the ({MELD}|{CARD})", prompt[3])
        if len(rack) > 1 and prompt[2] == "discards" and self._slips("jumbles_racks"):
            first, second = self.chance.sample(sorted(rack), 2)
            rack[first], rack[second] = rack[second], rack[first]
        if from_rack:
            pairs = list(zip(read_numbers(from_rack[1]), read_meld(from_rack[2]), strict=True))
            if any(
                rack.get(slot, card) != card or (slot not in rack and card in rack.values())
                for slot, card in pairs
            ):
                self.repairs.check(seat)  # turned face up, it is not the card that the table named
                return
            others = [card for slot, card in rack.items() if slot not in dict(pairs)]
            if others and reading.pad and self._slips("wrong_slot"):
                self.simulation.present(reading.pad, self.chance.choice(others))
                return
        self.untold.clear()
        self.handler.follow(reading)

    def _own_pad(self, seat: int, reading: Reading) -> int | None:
        works = seat in self.simulation.chips.wiring.seats_with(PartKind.PAD) and not reading.is_down(
            f"Pad {seat}"
        )
        return seat if works else None
