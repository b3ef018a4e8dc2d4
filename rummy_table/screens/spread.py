"""A hand laid out face up: fanned cards, or a row a suit when there are too many for that."""

from typing import NamedTuple

from rummy_table.cards import SUIT_SYMBOLS, Card, CardSet
from rummy_table.look import Look
from rummy_table.screens.art import DARK, LIT, RANKS, SUITS, sprite
from rummy_table.screens.canvas import Box, Canvas
from rummy_table.screens.deck import Size, draw_empty_place, draw_face, is_mobile, lone_size

MAX_FANNED = 13
_STACK_GAP = 2
_ROW_GAP = 2
# Largest first.
_SIZES = (Size(17, 29, 12), Size(15, 29, 10), Size(13, 29, 10), Size(11, 29, 10), Size(9, 29, 8))
_MOBILE_SIZES = (Size(11, 29, 11), Size(11, 29, 10), Size(9, 29, 8))
_LEAST_HEIGHT = 22
_MARGIN = 1  # keeps lit cards off a lit header and the key labels
# How far a selected card rises and a meldable one sinks, most first.
_STEPS = ((5, 4), (4, 3))

_SUIT_ORDER = "♦♠♥♣"
_SUIT_COLUMN = 8
_CELL_WIDTH = 7
_CELL_HEIGHTS = range(9, 13)


class Stack(NamedTuple):
    """Cards that overlap one another."""

    cards: tuple[Card, ...]
    meldable: bool

    def width(self, size: Size) -> int:
        return size.width + (len(self.cards) - 1) * size.pitch


class _Fans(NamedTuple):
    """Rows of fanned stacks, and the measures at which they fit."""

    rows: list[list[Stack]]
    size: Size
    rise: int
    sink: int

    def row_height(self, row: list[Stack]) -> int:
        return self.rise + self.size.height + self.sink * any(stack.meldable for stack in row)

    def height(self) -> int:
        return sum(map(self.row_height, self.rows)) + _ROW_GAP * (len(self.rows) - 1)


def spread_fits(canvas: Canvas, stacks: list[Stack], box: Box, look: Look) -> bool:
    if not stacks:
        return box.height >= lone_size(look).height
    suit_rows = _suit_grid(canvas)[0] * len(_SUIT_ORDER) * _CELL_HEIGHTS[0]
    return box.height >= suit_rows or _fans(stacks, box, look) is not None


def draw_spread(canvas: Canvas, stacks: list[Stack], selected: CardSet, box: Box, look: Look) -> None:
    if not stacks:
        size = lone_size(look)
        place = box.centred(size.width, size.height)
        draw_empty_place(canvas, place.x, place.y, size)
    elif fans := _fans(stacks, box, look):
        _draw_fans(canvas, fans, selected, box, look)
    else:
        _draw_suit_rows(canvas, stacks, selected, box)


def _fans(stacks: list[Stack], box: Box, look: Look) -> _Fans | None:
    """The widest cards that fit, as tall as the box allows."""
    if sum(len(stack.cards) for stack in stacks) > MAX_FANNED:
        return None
    sizes = _MOBILE_SIZES if is_mobile(look) else _SIZES
    for size, arrange in (*((size, _rows) for size in sizes), (sizes[-1], _run_on)):
        rows = arrange(stacks, size, box.width)
        for rise, sink in _STEPS:
            excess = _Fans(rows, size, rise, sink).height() + 2 * _MARGIN - box.height
            height = size.height + min(0, -excess // len(rows))
            if height >= _LEAST_HEIGHT:
                return _Fans(rows, size._replace(height=height), rise, sink)
    return None


def _row_width(row: list[Stack], size: Size) -> int:
    return sum(stack.width(size) for stack in row) + _STACK_GAP * (len(row) - 1)


def _rows(stacks: list[Stack], size: Size, width: int) -> list[list[Stack]]:
    """Fill rows with whole stacks; one too wide for a row is split evenly."""
    most = (width - size.width) // size.pitch + 1
    rows: list[list[Stack]] = []
    for cards, meldable in stacks:
        parts = -(-len(cards) // most)
        length = -(-len(cards) // parts)
        for start in range(0, len(cards), length):
            part = Stack(cards[start : start + length], meldable)
            if rows and _row_width([*rows[-1], part], size) <= width:
                rows[-1].append(part)
            else:
                rows.append([part])
    return rows


def _run_on(stacks: list[Stack], size: Size, width: int) -> list[list[Stack]]:
    """Fill each row to its end, even if that parts a stack."""
    rows: list[list[Stack]] = [[]]
    for cards, meldable in stacks:
        while cards:
            room = width - _row_width([*rows[-1], Stack(cards[:1], meldable)], size)
            if room < 0:
                rows.append([])
                continue
            length = room // size.pitch + 1
            rows[-1].append(Stack(cards[:length], meldable))
            cards = cards[length:]
    return rows


def _draw_fans(canvas: Canvas, fans: _Fans, selected: CardSet, box: Box, look: Look) -> None:
    size = fans.size
    top = box.centred(0, fans.height()).y
    for row in fans.rows:
        spare = box.width - _row_width(row, size)
        extra_gap = min(3, spare // len(row))
        x = box.x + (spare - extra_gap * (len(row) - 1)) // 2
        for stack in row:
            for number, card in enumerate(stack.cards):
                y = top + fans.sink * stack.meldable + fans.rise * (card not in selected)
                draw_face(canvas, card, x + number * size.pitch, y, size, look, number < len(stack.cards) - 1)
            x += stack.width(size) + _STACK_GAP + extra_gap
        top += fans.row_height(row) + _ROW_GAP


def _suit_grid(canvas: Canvas) -> tuple[int, int]:
    """The lines and the columns of one suit."""
    return (2, 7) if canvas.portrait else (1, 13)


def _draw_suit_rows(canvas: Canvas, stacks: list[Stack], selected: CardSet, box: Box) -> None:
    """Each rank has its own column, so sets line up. Meldable cards are underlined, selected ones lit."""
    meldable = {card: stack.meldable for stack in stacks for card in stack.cards}
    lines_a_suit, columns = _suit_grid(canvas)
    lines = lines_a_suit * len(_SUIT_ORDER)
    height = max(_CELL_HEIGHTS[0], min(_CELL_HEIGHTS[-1], box.height // lines))
    pitch = (box.width - _SUIT_COLUMN) // columns
    top = max(box.y, box.centred(0, lines * height).y)
    for number, symbol in enumerate(_SUIT_ORDER):
        suit_top = top + number * lines_a_suit * height
        canvas.icon(SUITS[symbol], box.x, suit_top + 1, symbol)
        for index, rank in enumerate(RANKS):
            line, column = divmod(index, columns)
            x = box.right - (columns - column) * pitch + 1
            cell = Box(x, suit_top + line * height, _CELL_WIDTH, min(height, 10))
            card = Card(SUIT_SYMBOLS.index(symbol), index + 1)
            if card not in meldable:
                canvas.fill(Box(cell.x + 3, cell.y + 4, 1, 1))
                continue
            ink = LIT
            if card in selected:
                canvas.fill(cell)
                ink = DARK
            canvas.stamp(sprite(rank), cell.x + 1, cell.y + 1, ink)
            if meldable[card]:
                canvas.fill(Box(cell.x + 1, cell.y + 8, _CELL_WIDTH - 2, 1), ink)
            canvas.face_up(card.label, cell)
