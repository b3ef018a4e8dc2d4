"""Measuring, wrapping and rendering text in the small and the large bitmap fonts."""

import re
from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from PIL import Image

from rummy_table.screens import glyphs, large_glyphs
from rummy_table.screens.accents import Marks
from rummy_table.screens.art import LIT, SMALL_SUITS, SUITS, Rows, picture, rows_of

LINE = 8  # a row that only accents use, then the glyphs
LARGE_LINE = 16
MAX_TEXT_LENGTH = 600  # more than a panel can hold, so the rest is never looked at
_WORD = re.compile(r"[\S\N{NO-BREAK SPACE}]+")
_LONE_WORD_LENGTH = 3  # a last word this short is not left on a line by itself

# Characters that are drawn as others.
_SPELLINGS = str.maketrans(
    {"Đ": "Ð", "Ĳ": "IJ", "ĳ": "ij", "Ŀ": "L·", "ŀ": "l·", "ŉ": "'n", "“": '"', "”": '"'}
    | {"ď": "d'", "Ľ": "L'", "ľ": "l'", "ť": "t'"}
    | {"\N{LEFT SINGLE QUOTATION MARK}": "'", "\N{RIGHT SINGLE QUOTATION MARK}": "'"}
    | {"\N{EN DASH}": "\N{MINUS SIGN}", "\N{NO-BREAK SPACE}": " "}
)


def _spelt(text: str) -> str:
    return text if text.isascii() else normalize("NFC", text).translate(_SPELLINGS)


class Font:
    """One cut of one size. A glyph is built when it is first needed."""

    def __init__(
        self, art: Callable[[str], str | None], missing: str, marks: Marks, line: int, spacing: int = 1
    ) -> None:
        self.line = line
        self._art = art
        self._missing = missing
        self._marks = marks
        self._spacing = spacing
        self._glyph = lru_cache(maxsize=512)(self._build)
        self._width = lru_cache(maxsize=2048)(self._measure)
        self._wrap = lru_cache(maxsize=1024)(self._break_lines)
        self.render = lru_cache(maxsize=1024)(self._render)
        self.extent = lru_cache(maxsize=1024)(self._extent)

    def has(self, text: str) -> bool:
        return all(self._rows(character) for character in set(_spelt(text)))

    def width(self, text: str) -> int:
        return self._width(text[:MAX_TEXT_LENGTH])

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        """Lines of at most `width` pixels, broken between words, or inside a word too long for a line."""
        return self._wrap(text[:MAX_TEXT_LENGTH], width)

    def breaks_a_word(self, text: str, width: int) -> bool:
        return any(self.width(word) > width for word in _WORD.findall(text[:MAX_TEXT_LENGTH]))

    def advance(self, line: str, tight: bool = False) -> int:
        """The rows that a line takes. A tight line without descenders keeps no room for them."""
        return self.extent(line)[1] if tight else self.line

    def height(self, text: str, width: int, tight: bool = False) -> int:
        return sum(self.advance(line, tight) for line in self.wrap(text, width))

    def _rows(self, character: str) -> Rows | None:
        if art := self._art(character):
            return rows_of(f". {art}")
        if art := self._marks.drawn.get(character):
            return rows_of(art)
        if (parts := self._marks.split(character)) and (art := self._art(parts[0])):
            return self._marks.put(parts[1], rows_of(f". {art}"))
        return None

    def _build(self, character: str) -> Image.Image:
        return picture(self._rows(character) or rows_of(f". {self._missing}"))

    def _measure(self, text: str) -> int:
        return max(0, sum(self._glyph(each).width + self._spacing for each in _spelt(text)) - self._spacing)

    def _render(self, line: str) -> Image.Image:
        image = Image.new("1", (self.width(line), self.line))
        x = 0
        for glyph in map(self._glyph, _spelt(line)):
            image.paste(LIT, (x, 0), glyph)
            x += glyph.width + self._spacing
        return image

    def _extent(self, line: str) -> tuple[int, int]:
        """The first row that a line needs, and the row below its last."""
        _, top, _, bottom = self.render(line).getbbox() or (0, 1, 0, 0)
        return min(top, 1), max(bottom, self._marks.baseline)

    def _break_lines(self, text: str, width: int) -> tuple[str, ...]:
        lines: list[str] = []
        words = _WORD.findall(normalize("NFC", text))
        for word in words:
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            elif self.width(word) <= width:
                lines.append(word)
            else:
                lines.append(word[0])
                for character in word[1:]:
                    if self.width(lines[-1] + character) <= width:
                        lines[-1] += character
                    else:
                        lines.append(character)
        if len(lines) > 1 and lines[-1] == words[-1] and len(words[-1]) <= _LONE_WORD_LENGTH:
            start, _, end = lines[-2].rpartition(" ")
            if start and self.width(f"{end} {lines[-1]}") <= width:
                lines[-2:] = start, f"{end} {lines[-1]}"
        return tuple(lines)


def _regular(character: str) -> str | None:
    return glyphs.GLYPHS.get(character) or SUITS.get(character)


def _narrow(character: str) -> str | None:
    if own := glyphs.NARROW_GLYPHS.get(character) or SMALL_SUITS.get(character):
        return own
    art = glyphs.GLYPHS.get(character)
    if art is None or len(rows_of(art)[0]) != 4:
        return art
    return " ".join(row[0] + ("#" if "#" in row[1:3] else ".") + row[3] for row in rows_of(art))


def _large(character: str) -> str | None:
    if own := large_glyphs.REGULAR_GLYPHS.get(character):
        return own
    art = large_glyphs.CONDENSED_GLYPHS.get(character)
    if art is None or len(rows_of(art)[0]) != 6 or not character.isalnum() or character in "łŦ":
        return art
    return " ".join(row[:3] + row[2:] for row in rows_of(art))


_SMALL_MARKS = Marks(glyphs.MARKS_ABOVE, glyphs.MARKS_BELOW, glyphs.ACCENTED, baseline=7)
_LARGE_MARKS = Marks(large_glyphs.MARKS_ABOVE, large_glyphs.MARKS_BELOW, {}, baseline=13)

REGULAR = Font(_regular, glyphs.MISSING, _SMALL_MARKS, LINE)
NARROW = Font(_narrow, glyphs.MISSING, _SMALL_MARKS, LINE)
LARGE = Font(_large, large_glyphs.MISSING, _LARGE_MARKS, LARGE_LINE, spacing=2)
CONDENSED = Font(large_glyphs.CONDENSED_GLYPHS.get, large_glyphs.MISSING, _LARGE_MARKS, LARGE_LINE)
SMALL_FONTS = (REGULAR, NARROW)
LARGE_FONTS = (LARGE, CONDENSED)


def can_draw(text: str) -> bool:
    """Whether every character has a glyph of its own in every font, and none would be drawn as a box."""
    return all(font.has(text) for font in SMALL_FONTS + LARGE_FONTS)


def font_for(text: str, width: int, lines: int = 1) -> Font:
    """The regular font if the text fits in so many lines of it, or else the narrow one."""
    return REGULAR if len(REGULAR.wrap(text, width)) <= lines else NARROW


def large_font_for(text: str, width: int) -> Font:
    """The regular cut, unless the condensed one spares a line or a broken word."""
    longer = len(LARGE.wrap(text, width)) > len(CONDENSED.wrap(text, width))
    return CONDENSED if longer or LARGE.breaks_a_word(text, width) else LARGE


def shortened(name: str, width: int) -> str:
    """The name, or as much of it as fits one narrow line before an ellipsis."""
    if NARROW.width(name) <= width:
        return name
    start = NARROW.wrap(name, width - NARROW.width("…") - 1)
    return f"{start[0]}…" if start and NARROW.width(f"{start[0]}…") <= width else ""
