"""The seats on the board: number, name, score, melded points and the size of the hand."""

from rummy_table.screens.art import DARK, HANDS, LIT
from rummy_table.screens.canvas import Box, Canvas
from rummy_table.screens.font import LINE, NARROW, REGULAR, Font, shortened
from rummy_table.screens.scene import SeatStatus

TALL_SEAT = 2 * LINE + 1
_HAND_ICON_WIDTH = 7
_MAX_PLATE_HEIGHT = 10
_LEAST_NAME_WIDTH = 28  # six letters and an ellipsis

Seats = tuple[SeatStatus, ...]


def cuts_a_name(seats: Seats, width: int) -> bool:
    """Whether one line a seat is too little for some name beside all its figures."""
    return any(NARROW.width(seat.name) > _name_width(seats, seat, width - 2, NARROW, 2) for seat in seats)


def draw_seat_lines(canvas: Canvas, seats: Seats, box: Box, pitch: int) -> None:
    """One line a seat, in columns.

    For a name's sake the digits get narrow. In portrait the seats' numbers go next, then the melded points.
    """
    width = box.width - 2
    digits, gap = REGULAR, 3
    if any(NARROW.width(seat.name) > _name_width(seats, seat, width, digits, gap) for seat in seats):
        digits, gap = NARROW, 2
    numbered = not (canvas.portrait and cuts_a_name(seats, box.width))
    indent = digits.width("0") + gap
    freed = 0 if numbered else indent
    if not numbered and any(
        _name_width(seats, seat, width, digits, gap) + freed < min(NARROW.width(seat.name), _LEAST_NAME_WIDTH)
        for seat in seats
    ):
        seats = tuple(seat._replace(melded=None) for seat in seats)
    hand_width, melded_width = _columns(seats, digits, gap)
    for number, seat in enumerate(seats):
        row = box.inset(top=number * pitch).top(pitch)
        ink = _light_if_to_act(canvas, seat, row.centred(row.width, min(pitch, _MAX_PLATE_HEIGHT)))
        line = row.centred(width, LINE)
        name = line.inset(left=indent - freed)
        name = name._replace(width=_name_width(seats, seat, width, digits, gap) + freed)
        score = line.inset(right=hand_width + gap + melded_width)
        with canvas.phrase():
            canvas.text(str(seat.seat) if numbered else "", line, ink=ink, font=digits)
            canvas.text(shortened(seat.name, name.width), name, ink=ink)
            canvas.text(str(seat.score), score, "right", ink, digits)
            canvas.text(_melded(seat), line.inset(left=score.width + gap - 1), ink=ink, font=digits)
            _draw_hand_size(canvas, seat.cards, line.inset(left=width - hand_width), ink, digits)


def draw_tall_seats(canvas: Canvas, seats: Seats, box: Box) -> None:
    """Two lines a seat: who it is, then the figures."""
    for number, seat in enumerate(seats):
        row = box.inset(top=number * TALL_SEAT).top(TALL_SEAT)
        ink = _light_if_to_act(canvas, seat, row)
        line = row.inset(left=2, right=2).top(LINE)
        name = line.inset(left=7)
        figures = line._replace(y=line.bottom)
        points = f"{seat.score} {_melded(seat)}".strip()
        hand_width = REGULAR.width("00") + _HAND_ICON_WIDTH
        score = figures.inset(right=hand_width + 2)
        if REGULAR.width(points) <= score.width - 7:
            score = score.inset(left=7)
        with canvas.phrase():
            canvas.text(str(seat.seat), line, ink=ink)
            canvas.text(shortened(seat.name, name.width), name, ink=ink)
            canvas.text(points, score, ink=ink)
            _draw_hand_size(canvas, seat.cards, figures.inset(left=figures.width - hand_width), ink, REGULAR)


def _melded(seat: SeatStatus) -> str:
    return "" if seat.melded is None else f"{seat.melded:+}"


def _columns(seats: Seats, digits: Font, gap: int) -> tuple[int, int]:
    """The widths of the hands' column, and of the melded points' with the space before it."""
    hands = max((digits.width(str(seat.cards)) for seat in seats), default=0) + _HAND_ICON_WIDTH
    melded = max((digits.width(_melded(seat)) for seat in seats), default=0)
    return hands, melded + gap - 1 if melded else 0


def _name_width(seats: Seats, seat: SeatStatus, width: int, digits: Font, gap: int) -> int:
    figures = digits.width("0") + digits.width(str(seat.score)) + sum(_columns(seats, digits, gap))
    return width - figures - 3 * gap


def _light_if_to_act(canvas: Canvas, seat: SeatStatus, box: Box) -> int:
    """Returns the ink to write the seat in."""
    if not seat.to_act:
        return LIT
    canvas.plate(box)
    return DARK


def _draw_hand_size(canvas: Canvas, cards: int, box: Box, ink: int, digits: Font) -> None:
    canvas.icon(HANDS[max(0, min(cards, len(HANDS) - 1))], box.x, box.y + 1, "a hand's backs", ink)
    canvas.text(str(cards), box.inset(left=_HAND_ICON_WIDTH), "right", ink, digits)
