"""The public view of a hand in play: the seats, the stock and the pile, the last move and what to do."""

from typing import NamedTuple

from rummy_table.look import Look
from rummy_table.screens.art import HANDS
from rummy_table.screens.canvas import Box, Canvas
from rummy_table.screens.deck import Size, draw_backs, draw_empty_place, draw_face, lone_size
from rummy_table.screens.font import LARGE_LINE, LINE, Font, font_for
from rummy_table.screens.scene import Board
from rummy_table.screens.seats import TALL_SEAT, cuts_a_name, draw_seat_lines, draw_tall_seats

_PILES_WIDTH = 32
_PILES_HEIGHTS = (32, 24)  # with the stock's count under a whole card, or under a short one
_FLAT_PILES_HEIGHT = LINE + 2
_MAX_SEAT_HEIGHT = 13


class _Table(NamedTuple):
    """One way to lay out the seats and the piles."""

    height: int
    seat_height: int
    flat_piles: bool = False  # a line of text in place of two cards


class _Heights(NamedTuple):
    """The rows given to each of the three texts."""

    last_move: int
    action: int
    detail: int


def board_fits(canvas: Canvas, board: Board, box: Box, look: Look) -> bool:
    """Whether there is room for everything, the last move included."""
    return _tables(canvas, board, look)[-1].height + sum(_needed(canvas, board, box)) <= box.height


def draw_board(canvas: Canvas, board: Board, box: Box, look: Look) -> None:
    tables = _tables(canvas, board, look)
    room = box.height - tables[-1].height
    needed = _needed(canvas, board, box)
    # Room for the usual texts is kept even when they are short, so that all holds still between moves.
    lines = 2 if canvas.portrait else 1
    usual = _Heights(lines * LINE, lines * LARGE_LINE, lines * LINE)
    kept = _Heights(*map(max, needed, usual))
    choices = [kept, needed, kept._replace(last_move=0), needed._replace(last_move=0)]
    if not board.last_move:
        del choices[1]
    heights = next((choice for choice in choices if sum(choice) <= room), choices[-1])
    table = next((each for each in tables if each.height + sum(heights) <= box.height), tables[-1])

    if canvas.portrait:
        _draw_portrait_table(canvas, board, box.top(table.height), table, look)
    else:
        _draw_landscape_table(canvas, board, box.top(table.height), table, look)
    _draw_texts(canvas, board, box.inset(top=table.height), heights, needed)


def _tables(canvas: Canvas, board: Board, look: Look) -> list[_Table]:
    """The roomiest first."""
    count = max(1, len(board.seats))
    if not canvas.portrait:
        heights = (max(height, count * LINE) for height in _PILES_HEIGHTS)
        return [_Table(height, min(_MAX_SEAT_HEIGHT, height // count)) for height in heights]
    piles = lone_size(look).height + 3
    tables = [_Table(count * pitch + piles, pitch) for pitch in (TALL_SEAT, LINE + 2, LINE)]
    if cuts_a_name(board.seats, canvas.box.width):
        tables.insert(1, _Table(count * TALL_SEAT + _FLAT_PILES_HEIGHT, TALL_SEAT, flat_piles=True))
    return [*tables, _Table(count * LINE + _FLAT_PILES_HEIGHT - canvas.tight, LINE, flat_piles=True)]


def _small_font(canvas: Canvas, text: str, box: Box) -> Font:
    return font_for(text, box.width, 2 if canvas.portrait else 1)


def _needed(canvas: Canvas, board: Board, box: Box) -> _Heights:
    last_move, detail = (
        canvas.text_height(text, box.width, _small_font(canvas, text, box))
        for text in (board.last_move, board.detail)
    )
    return _Heights(last_move, canvas.large_height(board.action, box.width), detail)


def _draw_texts(canvas: Canvas, board: Board, box: Box, heights: _Heights, needed: _Heights) -> None:
    if box.height >= sum(heights) + 2:
        canvas.dotted_line(box.x, box.y, box.width)
        box = box.inset(top=2)
    gap = max(0, min(3, (box.height - sum(heights)) // 3))
    if heights.last_move:
        font = _small_font(canvas, board.last_move, box)
        canvas.text(board.last_move, box.inset(top=gap), "centre", font=font)
    box = box.inset(top=heights.last_move + 2 * gap)
    canvas.large_text(board.action, box.inset(top=(heights.action - needed.action) // 2))
    font = _small_font(canvas, board.detail, box)
    canvas.text(board.detail, box.inset(top=heights.action + gap), "centre", font=font)


def _draw_landscape_table(canvas: Canvas, board: Board, box: Box, table: _Table, look: Look) -> None:
    seats = box.inset(right=_PILES_WIDTH + 3)
    height = table.seat_height * len(board.seats)
    draw_seat_lines(canvas, board.seats, seats.centred(seats.width, height), table.seat_height)

    size = lone_size(look)
    piles = box.inset(left=box.width - _PILES_WIDTH).centred(2 * size.width + 2, box.height)
    stock = size._replace(height=min(size.height, box.height - LINE - 1))
    canvas.text(str(board.stock), Box(piles.x, piles.y + stock.height, size.width, LINE), "centre")
    _draw_piles(canvas, board, piles, stock, look)


def _draw_portrait_table(canvas: Canvas, board: Board, box: Box, table: _Table, look: Look) -> None:
    if table.seat_height == TALL_SEAT:
        draw_tall_seats(canvas, board.seats, box)
    else:
        draw_seat_lines(canvas, board.seats, box, table.seat_height)
    box = box.inset(top=len(board.seats) * table.seat_height + 1)
    if table.flat_piles:
        _draw_flat_piles(canvas, board, box.top(LINE))
        return
    size = lone_size(look)
    piles = box.centred(2 * size.width + 2, size.height)
    canvas.text(str(board.stock), Box(box.x, piles.centred(0, LINE).y, piles.x - box.x - 2, LINE), "right")
    _draw_piles(canvas, board, piles, size, look)


def _draw_piles(canvas: Canvas, board: Board, box: Box, stock: Size, look: Look) -> None:
    size = lone_size(look)
    if board.stock:
        draw_backs(canvas, box.x, box.y, stock, look)
    else:
        draw_empty_place(canvas, box.x, box.y, stock)
    if board.pile_top is None:
        draw_empty_place(canvas, box.right - size.width, box.y, size)
    else:
        draw_face(canvas, board.pile_top, box.right - size.width, box.y, size, look)


def _draw_flat_piles(canvas: Canvas, board: Board, line: Box) -> None:
    stock, pile = line.inset(left=8, right=36), line.inset(left=34, right=7)
    canvas.icon(HANDS[-1 if board.stock else 0], stock.x, stock.y + 1, "the stock")
    canvas.text(str(board.stock), stock.inset(left=8))
    if board.pile_top is None:
        draw_empty_place(canvas, pile.x, pile.y + 1, Size(pile.width, LINE - 1, pile.width))
    else:
        canvas.button(board.pile_top.label, pile)
