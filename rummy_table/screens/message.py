"""Prompts, bounces and pages of help."""

from rummy_table.screens.art import CROSS, DARK
from rummy_table.screens.canvas import Align, Box, Canvas
from rummy_table.screens.chrome import draw_title, heading_font
from rummy_table.screens.font import LINE, NARROW
from rummy_table.screens.scene import Message

_CROSS_WIDTH = 11
_MAX_PARAGRAPH_GAP = 4
_MAX_CENTRED_LENGTH = 90  # longer text reads better from a straight left edge


def draw_message(canvas: Canvas, message: Message, box: Box) -> None:
    font = canvas.prose_font
    detail = [paragraph for paragraph in message.detail if paragraph.strip()]
    paragraphs = [" ".join(detail)] if canvas.tight and detail else detail
    action_height = canvas.large_height(message.action, box.width)
    height = action_height + sum(canvas.text_height(paragraph, box.width, font) for paragraph in paragraphs)
    if message.bounce:
        box = _draw_bounce_title(canvas, message.title, box, box.height - height)
    else:
        box = draw_title(canvas, message.title, box)

    blocks = len(paragraphs) + bool(action_height)
    spare = max(0, box.height - height)
    gap = min(_MAX_PARAGRAPH_GAP, spare // (blocks + 1))
    y = box.y + (spare - gap * (blocks - 1) + 1) // 2
    if action_height:
        y = canvas.large_text(message.action, box.below(y)) + gap
    align: Align = "centre" if sum(map(len, detail)) <= _MAX_CENTRED_LENGTH else "left"
    for paragraph in paragraphs:
        y = canvas.text(paragraph, box.below(y), align, font=font) + gap
    if canvas.words[-1:] == paragraphs:
        # Paragraphs that ran on are still accounted for one by one.
        canvas.words[-1:] = detail


def _draw_bounce_title(canvas: Canvas, title: str, box: Box, room: int) -> Box:
    """A lit banner with a cross, as tall as `room` allows."""
    beside_cross = box.inset(left=_CROSS_WIDTH - 3 * canvas.tight, right=not canvas.tight)
    font = NARROW if canvas.tight and canvas.portrait else heading_font(canvas, title, beside_cross.width)
    height = max(LINE, canvas.text_height(title, beside_cross.width, font))
    padding = max(0, min(4, room - height - 1))
    banner = box.top(height + padding)
    y = box.y + padding // 2
    canvas.fill(banner)
    canvas.icon(CROSS, box.x + 2 - canvas.tight, y + 1, "the cross", DARK)
    canvas.text(title, beside_cross.below(y), ink=DARK, font=font)
    return box.below(banner.bottom)
