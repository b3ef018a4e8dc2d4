"""How simulated people put things right, with the table's own menu."""

import re
from collections import Counter
from contextlib import suppress

from rummy_table.cards import Card
from rummy_table.events import Key
from rummy_table.sim.people import menu_walk
from rummy_table.sim.people.handler import Handler
from rummy_table.sim.people.reading import CARD, MELD, Reading, read_meld

_MAX_LOOKS = 300


class Repairs:
    """A repair that a fault interrupts is given up: the people notice that it is still needed."""

    def __init__(self, handler: Handler) -> None:
        self._handler, self._simulation, self._felt = handler, handler.simulation, handler.felt
        self.made: Counter[str] = Counter()

    def choose(self, *entries: str) -> bool:
        with suppress(ValueError):
            for entry in entries:
                menu_walk.choose(self._simulation, entry)
            self._simulation.wait(0.3)
            return True
        return False

    def undo(self) -> None:
        self.made["undo"] += self.choose("undo")

    def misdeal(self) -> None:
        if self.choose("misdeal"):
            self.made["misdeal"] += 1
            self._felt.gather()

    def check(self, seat: int) -> None:
        felt, is_rack = self._felt, bool(self._felt.racks[seat])
        if not self.choose("check", f"seat_{seat}"):
            return
        self.made["check a rack" if is_rack else "check a hand"] += 1
        counted: list[Card] = []
        tapped: Card | None = None
        for _ in range(_MAX_LOOKS):
            reading = Reading(self._simulation.words())
            if progress := reading.find(r"^Check Seat \d: (\d+) in$"):
                if tapped and int(progress[1]) > len(counted):
                    counted.append(tapped)
                    if is_rack:
                        felt.to_rack(seat, tapped, len(counted))
                tapped = next((card for card in felt.cards_of(seat) if card not in counted), None)
                if tapped is None:
                    self._handler.press(Key.MELD, reading)
                elif reading.pad:
                    self._simulation.present(reading.pad, tapped)
            elif tapped and reading.says("Not this seat's card"):
                self._send_home(tapped, reading)
                self._handler.press(Key.SEEN, reading)
            elif reading.says(" missing") or reading.says("is checked"):
                return
            self._simulation.wait_for_change(reading.words)

    def _send_home(self, card: Card, reading: Reading) -> None:
        felt = self._felt
        if reading.says("into the stock"):
            felt.to_stock(card)
        elif seat := reading.find(r"Seat (\d)(?:'s slot (\d+))?"):
            felt.to_hand(int(seat[1]), [card])
            if seat[2]:
                felt.to_rack(int(seat[1]), card, int(seat[2]))
        elif meld := reading.find(f"the meld ({MELD})"):
            others = [other for other in read_meld(meld[1]) if other != card]
            felt.lay_off(card, others[0])
        elif reading.says("pile"):
            under = re.search(CARD, " ".join(reading.words))
            felt.lift(card)
            above = under and Card.parse(under[0])
            felt.pile.insert(felt.pile.index(above) if above in felt.pile else len(felt.pile), card)
