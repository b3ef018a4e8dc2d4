"""What stands over a seat's cards, in every layout from the fullest to the barest."""

from collections.abc import Iterator
from typing import NamedTuple

from rummy_table.screens.art import DARK, LIT
from rummy_table.screens.canvas import Align, Box, Canvas
from rummy_table.screens.font import (
    LARGE_FONTS,
    LINE,
    NARROW,
    REGULAR,
    SMALL_FONTS,
    Font,
    font_for,
    large_font_for,
)
from rummy_table.screens.scene import Header

_PADDING = 2
_GAP = 4


class _Text(NamedTuple):
    """One text in its place."""

    text: str
    box: Box
    align: Align
    font: Font


class Layout(NamedTuple):
    """A header's texts in their places, and the room that they leave for the cards."""

    band: Box  # lit on the seat's turn, and otherwise ruled off
    texts: tuple[_Text, ...]  # the headline first
    rest: Box


def layouts(canvas: Canvas, header: Header, box: Box, large: bool) -> Iterator[Layout]:
    """With all the facts, then with one fewer each time."""
    for count in range(len(header.facts), -1, -1):
        yield _layout(canvas, header, box, large, count)


def _layout(canvas: Canvas, header: Header, box: Box, large: bool, fact_count: int) -> Layout:
    facts = header.facts[:fact_count]
    texts = None if canvas.portrait else _side_by_side(header.headline, facts, box, large)
    banded = len(facts) + 1
    if texts is None:
        headline = _headline_alone(header.headline, box, large)
        texts = [headline, *_facts_alone(facts, box.below(headline.box.bottom))]
        banded = 1 if large else banded
    # Large type has a lit row over it. Small type has the rule, or a lit row, under it.
    edge = not large and not canvas.compact
    band = box.top(max(text.box.bottom for text in texts[:banded]) + edge - box.y)
    y = max(band.bottom, texts[-1].box.bottom)
    if header.note:
        texts.append(
            _centred(header.note, box.below(y), font_for(header.note, box.width, 1 + canvas.portrait))
        )
        y = texts[-1].box.bottom
    return Layout(band, tuple(texts), box.below(y))


def draw_header(canvas: Canvas, header: Header, layout: Layout) -> None:
    band = layout.band
    if header.to_act:
        canvas.plate(band)
    elif not canvas.compact:
        canvas.dotted_line(band.x, band.bottom - 1, band.width)
    for text, box, align, font in layout.texts:
        ink = DARK if header.to_act and box.y < band.bottom else LIT
        if font in LARGE_FONTS:
            canvas.large_text(text, box, align, ink)
        else:
            canvas.text(text, box, align, ink, font)


def _side_by_side(headline: str, facts: tuple[str, ...], box: Box, large: bool) -> list[_Text] | None:
    """The headline on the left and the facts on the right, one over the other, if they fit so."""
    if not facts:
        return None
    box = box.inset(left=_PADDING + large, right=_PADDING)
    for small in SMALL_FONTS:
        facts_width = max(map(small.width, facts))
        room = box.width - facts_width - _GAP
        font = large_font_for(headline, room) if large else small
        if font.width(headline) > room:
            continue
        height = max(font.line, LINE * len(facts))
        left = box.top(height).inset(top=large, right=box.width - room, bottom=-large)
        right = box.top(height).centred(box.width, LINE * len(facts)).top(LINE)
        texts = [_Text(headline, left.centred(room, font.line), "left", font)]
        for number, fact in enumerate(facts):
            texts.append(_Text(fact, right._replace(y=right.y + number * LINE), "right", small))
        return texts
    return None


def _headline_alone(headline: str, box: Box, large: bool) -> _Text:
    inner = box.inset(left=1, right=1)
    if not large:
        return _centred(headline, inner, font_for(headline, inner.width))
    if large_font_for(headline, inner.width).breaks_a_word(headline, inner.width):
        inner = box
    return _centred(headline, inner.inset(top=1), large_font_for(headline, inner.width))


def _facts_alone(facts: tuple[str, ...], box: Box) -> list[_Text]:
    """Two facts at the ends of one line if they fit so, or else each on its own."""
    if len(facts) == 2:
        for font in SMALL_FONTS:
            if sum(map(font.width, facts)) + _GAP <= box.width:
                line = box.top(LINE)
                return [_Text(facts[0], line, "left", font), _Text(facts[1], line, "right", font)]
    font = REGULAR if all(REGULAR.width(fact) < box.width for fact in facts) else NARROW
    texts = []
    for fact in facts:
        texts.append(_centred(fact, box, font))
        box = box.below(texts[-1].box.bottom)
    return texts


def _centred(text: str, box: Box, font: Font) -> _Text:
    return _Text(text, box.top(font.height(text, box.width)), "centre", font)
