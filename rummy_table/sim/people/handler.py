"""The person who does the chores: shuffles, deals, turns the pile, and moves the AIs' cards.

Every chore can be done twice without harm, as a tap may be missed and a prompt shown again.
"""

import re
from random import Random

from rummy_table.cards import Card, CardSet, low_to_high
from rummy_table.engine.choices import best_show
from rummy_table.events import Key, PartKind
from rummy_table.rules import Rules
from rummy_table.sim.people.felt import Felt
from rummy_table.sim.people.reading import CARD, MELD, Reading, read_meld, read_numbers
from rummy_table.sim.simulation import Simulation


class Handler:
    def __init__(self, simulation: Simulation, felt: Felt, rules: Rules, chance: Random) -> None:
        self.simulation, self.felt, self.rules, self.chance = simulation, felt, rules, chance
        self._pads = simulation.chips.wiring.seats_with(PartKind.PAD)
        self._keys = simulation.chips.wiring.seats_with(PartKind.KEYS)
        self._shuffler = Random(chance.random())  # apart, so that the deals do not depend on the fumbles

    def follow(self, reading: Reading) -> bool:
        """Do what the centre screen asks, if it is a chore. Returns whether it was."""
        if reading.find(r"^Undone$"):
            self._put_back(reading)
        elif reading.find(r"^Seat \d deals \d+ each$"):
            self._deal(reading)
            return True
        elif reading.find(r"^The upcard$"):
            if not self.felt.pile:
                self.felt.to_pile(self.felt.stock[-1])
            self.simulation.present(self.any_pad(reading), self.felt.pile[-1])
            return True
        elif reading.says("Leave the top card"):
            if not self.felt.stock:
                self.felt.restock(self._shuffler if reading.says("Shuffle") else None)
        elif draw := reading.find(r"^Seat (\d) draws: .* slot (\d+)"):
            self.draw_for_ai(int(draw[1]), int(draw[2]), reading)
            return True
        elif step := reading.find(r"^Seat (\d) (takes|digs|melds|lays off|discards|shows)\b(.+)$"):
            self.move_for_ai(int(step[1]), step[2], step[3])
        else:
            return False
        self.press(Key.SEEN, reading)
        return True

    def press(self, key: Key, reading: Reading) -> None:
        """On any keys that work."""
        seats = [seat for seat in self._keys if not reading.is_down(f"Keys {seat}")]
        if seats:
            self.simulation.press(self.chance.choice(seats), key)

    def any_pad(self, reading: Reading) -> int:
        working = [pad for pad in self._pads if not reading.is_down(f"Pad {pad}")]
        return self.chance.choice(working or self._pads)

    def draw_for_ai(self, seat: int, slot: int, reading: Reading) -> None:
        if slot not in self.felt.racks[seat]:
            self.felt.to_rack(seat, self.felt.stock[-1], slot)
        if reading.pad:
            self.simulation.present(reading.pad, self.felt.racks[seat][slot])

    def move_for_ai(self, seat: int, verb: str, rest: str) -> None:
        felt = self.felt
        named = [read_meld(text) for text in re.findall(f"{MELD}|{CARD}", rest)]
        if verb == "takes":
            felt.to_rack(seat, named[0][0], read_numbers(rest)[-1])
        elif verb == "digs" and named[0][0] in felt.pile:
            extras = re.search(r"(\d+) card", rest)
            for card in felt.dig(seat, named[0], int(extras[1]) if extras else 0):
                felt.to_rack(seat, card)
        elif verb == "melds":
            felt.lay(seat, named[0])
        elif verb == "lays off":
            felt.lay_off(named[0][0], named[1][0])
        elif verb == "discards":
            felt.to_pile(named[0][0])
        elif verb == "shows":
            self.lay_show(seat, named[0][0] if named else None)

    def lay_show(self, seat: int, shed: Card | None) -> None:
        if shed:
            self.felt.to_pile(shed)
        if (cards := self.felt.cards_of(seat)) and (show := best_show(CardSet.of(cards), seat, self.rules)):
            for meld in show.melds:
                self.felt.lay(seat, meld)

    def _deal(self, reading: Reading) -> None:
        felt = self.felt
        if reading.says("All the cards are in"):
            self.press(Key.SEEN, reading)
            return
        lines = reading.find_all(r"^Seat (\d): (\d+) of (\d+)(?:, (.*))?$")
        each = int(lines[0][3])
        fresh = [len(felt.cards_of(int(line[1]))) for line in lines] == [each] * len(felt.hands)
        if felt.pile or felt.melds or not fresh:
            felt.deal(len(lines), each, self._shuffler)
        for line in lines:
            seat, counted, hint = int(line[1]), int(line[2]), line[4] or ""
            if counted < each and hint not in ("waits", "no pad"):
                pad = re.search(r"pad (\d)", hint)
                self.tap_dealt(seat, int(pad[1]) if pad else seat, counted, racked="slot" in hint)
                return

    def tap_dealt(self, seat: int, pad: int, counted: int, *, racked: bool) -> None:
        """Tap the heap's next card: the table has counted those before it."""
        card = [*self.felt.racks[seat].values(), *self.felt.hands[seat]][counted]
        if racked:
            self.felt.to_rack(seat, card, counted + 1)
        self.simulation.present(pad, card)

    def _put_back(self, reading: Reading) -> None:
        felt = self.felt
        if back := reading.find(rf"^Put (?:the )?({MELD}|{CARD}) back in Seat (\d)'s (hand|slots? [\d, ]+)"):
            cards, seat = read_meld(back[1]), int(back[2])
            if reading.says("The stock becomes the pile") and felt.stock:
                felt.restore_pile()
            felt.to_hand(seat, cards)
            for card, slot in zip(cards, read_numbers(back[3]), strict=False):
                felt.to_rack(seat, card, slot)
        elif taken := reading.find(rf"^Put the ({CARD}) from"):
            felt.to_pile(Card.parse(taken[1]))
        elif dug := reading.find(rf"^Put ({MELD}) and what"):
            if read_meld(dug[1])[0] not in felt.pile:
                felt.restore_pile()
        elif drawn := reading.find(r"^Put the card in Seat (\d)'s slot (\d+) back"):
            if card_drawn := felt.racks[int(drawn[1])].get(int(drawn[2])):
                felt.to_stock(card_drawn)
        elif drew := reading.find(r"^Seat (\d): put the card you drew"):
            if secret := self._peek(int(drew[1])).find(f"It is the ({CARD})"):
                felt.to_stock(Card.parse(secret[1]))
                self.chance.shuffle(felt.stock)
        elif upcard := reading.find(rf"^Shuffle the ({CARD})"):
            felt.to_stock(Card.parse(upcard[1]))
        elif show := reading.find(r"^Seat (\d) takes back"):
            self._take_back_show(int(show[1]), reading)

    def _take_back_show(self, seat: int, reading: Reading) -> None:
        shed = reading.find(f"and the ({CARD})")
        cards = [card for meld in self.felt.melds for card in meld.cards] + (
            read_meld(shed[1]) if shed else []
        )
        self.felt.to_hand(seat, cards)
        if reading.says("low to high"):
            for slot, card in enumerate(low_to_high(self.felt.cards_of(seat)), 1):
                self.felt.to_rack(seat, card, slot)

    def _peek(self, seat: int) -> Reading:
        """Hold Seen, and read whichever screen shows this seat's secret."""
        simulation = self.simulation
        for keys in sorted(self._keys, key=lambda keys: keys != seat):
            simulation.chips.set_key(keys, Key.SEEN, True)
            simulation.wait(0.9)
            reading = Reading(simulation.words(seat) + simulation.words())
            simulation.chips.set_key(keys, Key.SEEN, False)
            simulation.wait(0.2)
            if reading.says("It is the"):
                break
        return reading
