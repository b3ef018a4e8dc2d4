"""A `Screen` into pixels, with the words that were drawn and anything that did not fit."""

from rummy_table.screens.canvas import Drawing
from rummy_table.screens.font import can_draw
from rummy_table.screens.panel import draw

__all__ = ["Drawing", "can_draw", "draw"]
