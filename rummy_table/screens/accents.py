"""Accented letters, built from a base letter and a mark, and never taller than their line."""

from collections.abc import Mapping
from typing import NamedTuple
from unicodedata import normalize

from rummy_table.screens.art import Rows, rows_of

_DOTLESS = {"i": "\N{LATIN SMALL LETTER DOTLESS I}", "j": "ȷ"}
# Unicode gives these a mark that print puts elsewhere.
_PRINTED = {"ģ": "g\N{COMBINING ACUTE ACCENT}"}


class Marks(NamedTuple):
    """A font's drawings of the combining marks, and where its letters stand."""

    above: Mapping[str, str]
    below: Mapping[str, str]
    drawn: Mapping[str, str]  # whole letters, from the top of the line, where a built one reads badly
    baseline: int  # the rows of a line down to the foot of a capital

    def split(self, character: str) -> tuple[str, str] | None:
        """The letter to draw and its mark, if the character has one mark and it is known."""
        letter, *marks = list(_PRINTED.get(character) or normalize("NFD", character))
        if len(marks) != 1:
            return None
        if marks[0] in self.above:
            return _DOTLESS.get(letter, letter), marks[0]
        return (letter, marks[0]) if marks[0] in self.below else None

    def put(self, mark: str, letter: Rows) -> Rows:
        """The letter with the mark on it. Both it and the result start at the top of the line."""
        body, tail = letter[: self.baseline], letter[self.baseline :]
        if mark in self.below:
            return _stacked(body, rows_of(self.below[mark]))
        sign = rows_of(self.above[mark])
        body = _squeezed([row for row in body if "#" in row], self.baseline - len(sign))
        headroom = self.baseline - len(sign) - len(body)
        return _stacked((".",) * headroom, sign, body + tail)


def _squeezed(rows: list[str], height: int) -> Rows:
    """Make room for a mark by taking out the rows that will be missed least."""

    def loss(index: int) -> tuple[int, int]:
        above, row, below = rows[index - 1 : index + 2]
        change = min(sum(a != b for a, b in zip(row, other, strict=True)) for other in (above, below))
        return change, -rows.count(row)

    stroke = max(1, height // 4)  # the top and bottom strokes keep their weight
    while len(rows) > height:
        del rows[min(range(stroke, len(rows) - stroke), key=loss)]
    return tuple(rows)


def _stacked(*parts: Rows) -> Rows:
    rows = [row for part in parts for row in part]
    width = max(map(len, rows))
    return tuple(row.rjust((width + len(row) + 1) // 2, ".").ljust(width, ".") for row in rows)
