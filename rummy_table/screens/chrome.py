"""What surrounds every kind of content: the alert above, a title, the key labels below."""

from functools import lru_cache

from rummy_table.screens.art import HAZARD, sprite
from rummy_table.screens.canvas import BUTTON_PADDING, Box, Canvas
from rummy_table.screens.font import LINE, SMALL_FONTS, Font, font_for
from rummy_table.screens.scene import KeyLabels

# The line of each label, counted from the bottom. Labels too wide for one line are stacked.
_KEY_LINES = ((0, 0, 0), (0, 1, 0), (2, 1, 0))


def heading_font(canvas: Canvas, text: str, width: int) -> Font:
    return font_for(text, width, 2 if canvas.portrait else 1)


def _centred_heading(canvas: Canvas, text: str, box: Box) -> list[Box]:
    """Draw a heading, and return the box of each line."""
    font = heading_font(canvas, text, box.width)
    canvas.text(text, box, "centre", font=font)
    boxes = []
    for line in font.wrap(text, box.width):
        height = font.advance(line, canvas.tight)
        boxes.append(box.top(height).centred(font.width(line), height))
        box = box.inset(top=height)
    return boxes


def draw_alert(canvas: Canvas, alert: str, box: Box) -> Box:
    """Draw the alert between hazard stripes, and return the room that is left."""
    stripe = sprite(HAZARD)
    for line in _centred_heading(canvas, alert, box):
        for offset in range(3, line.x - 2, stripe.width):
            canvas.stamp(stripe, line.x - offset - stripe.width, line.y + 1)
            canvas.stamp(stripe, line.right + offset, line.y + 1)
        box = box.below(line.bottom)
    return box


def draw_title(canvas: Canvas, title: str, box: Box) -> Box:
    """Draw the title between two rules, or over one in portrait, and return the room that is left."""
    lines = _centred_heading(canvas, title, box)
    if not lines:
        return box
    line = lines[-1]
    if canvas.portrait and not canvas.compact:
        canvas.fill(Box(box.x, line.bottom + 1, box.width, 1))
        return box.below(line.bottom + 2)
    for y in (line.y + 3, line.y + 5):
        canvas.fill(Box(box.x, y, line.x - 3 - box.x, 1))
        canvas.fill(Box(line.right + 3, y, box.right - line.right - 3, 1))
    return box.below(line.bottom)


@lru_cache(maxsize=128)
def _tabs(keys: KeyLabels, panel: Box, compact: bool) -> tuple[tuple[str, Box], ...]:
    pitch = LINE if compact else LINE + 1
    for lines in _KEY_LINES:
        for font in SMALL_FONTS:
            widths = [min(panel.width, font.width(label) + 2 * BUTTON_PADDING) for label in keys]
            lefts = (0, (panel.width - widths[1]) // 2, panel.width - widths[2])
            tabs = tuple(
                (label, Box(left, panel.bottom - LINE - line * pitch, width, LINE))
                for label, left, width, line in zip(keys, lefts, widths, lines, strict=True)
                if label.strip()
            )
            boxes = [box for _, box in tabs]
            if not any(
                a.y == b.y and a.right > b.x - (not compact)
                for i, a in enumerate(boxes)
                for b in boxes[i + 1 :]
            ):
                return tabs
    return tabs


def above_keys(canvas: Canvas, keys: KeyLabels, box: Box) -> Box:
    top = min((tab.y for _, tab in _tabs(keys, canvas.box, canvas.compact)), default=box.bottom)
    return box.top(top - box.y)


def draw_keys(canvas: Canvas, keys: KeyLabels) -> None:
    for label, tab in _tabs(keys, canvas.box, canvas.compact):
        canvas.button(label, tab)
