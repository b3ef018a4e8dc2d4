"""Reading the screens as a person does: from their words alone."""

import re
from typing import NamedTuple

from rummy_table.cards import Card

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
MELD = rf"{CARD} to {CARD}|{CARD}(?: {CARD})+"


class Reading:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words
        self._text = "\n".join(words)

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self._text, re.MULTILINE)

    def find_all(self, pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern, self._text, re.MULTILINE))

    def says(self, phrase: str) -> bool:
        return phrase in self._text

    @property
    def pad(self) -> int | None:
        """The pad that the prompt names."""
        named = self.find(r"\bpad (\d)")
        return int(named[1]) if named else None

    @property
    def shows_totals(self) -> bool:
        return bool(self.find(r"^(Totals|Seat \d wins!)$"))

    def is_down(self, part: str) -> bool:
        return bool(self.find(rf"^.*\b{part}\b.* down$"))

    def board(self) -> "Counts | None":
        rows = self.find_all(r"^\d .* -?\d+ (\d+)$")
        stock = self.find(rf"^(\d+)$(?:\n({CARD})$)?")
        if not (rows and stock and self.find(r"^Seat \d(:| is thinking)")):
            return None
        return Counts(
            tuple(int(row[1]) for row in rows), int(stock[1]), Card.parse(stock[2]) if stock[2] else None
        )

    def turn(self) -> "Turn | None":
        """The prompt to a person on the board."""
        prompt = self.find(r"^Seat (\d): ((?:draw|take|dig)|meld or|show or|\d+ selected).*$")
        counts = prompt and self.board()
        if not (prompt and counts):
            return None
        seat = int(prompt[1])
        keys = re.search(r"keys (\d)", prompt[0])
        pad = None if "no pad" in prompt[0] else self.pad or seat
        return Turn(
            seat,
            prompt[2] in ("draw", "take", "dig"),
            counts.hands[seat - 1],
            pad,
            int(keys[1]) if keys else seat,
        )


class Counts(NamedTuple):
    hands: tuple[int, ...]
    stock: int
    pile_top: Card | None


class Turn(NamedTuple):
    seat: int
    picking_up: bool
    cards: int
    pad: int | None
    keys: int


def read_meld(text: str) -> list[Card]:
    cards = [Card.parse(word) for word in re.findall(CARD, text)]
    if " to " not in text:
        return cards
    first, last = cards
    top = 14 if last.rank == 1 else last.rank
    return [Card(first.suit, (rank - 1) % 13 + 1) for rank in range(first.rank, top + 1)]


def read_numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]
