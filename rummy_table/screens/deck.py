"""Faces and backs of cards in the three styles.

Classic cards are lit, with dark ink. Copper cards are line drawings with a milled foot. Modern cards are
square and two-toned. In all three the first column is an edge that parts a card from the one beneath it.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from rummy_table.cards import SUIT_SYMBOLS, Card
from rummy_table.look import Look
from rummy_table.screens.art import DARK, LARGE_RANKS, LIT, RANKS, SMALL_SUITS, SUITS, WIDE_TEN, sprite
from rummy_table.screens.backs import pattern
from rummy_table.screens.canvas import Box, Canvas

_WIDE_INDEX_PITCH = 10
_LONE_HEIGHT = 23


class Size(NamedTuple):
    """A card's measures in pixels."""

    width: int
    height: int
    pitch: int  # how much of the card shows when another lies on it


def is_mobile(look: Look) -> bool:
    return look.mobile and look.style != "modern"


def lone_size(look: Look) -> Size:
    """The size of a card that lies by itself, as the stock and the pile do."""
    return Size(11, _LONE_HEIGHT, 11) if is_mobile(look) else Size(15, _LONE_HEIGHT, 15)


def draw_face(
    canvas: Canvas, card: Card, x: int, y: int, size: Size, look: Look, covered: bool = False
) -> None:
    canvas.image.paste(_face(card, size, look.style, is_mobile(look), covered), (x, y))
    canvas.face_up(card.label, Box(x, y, size.pitch if covered else size.width, size.height))


def draw_backs(canvas: Canvas, x: int, y: int, size: Size, look: Look, count: int = 1) -> None:
    for number in range(count):
        canvas.image.paste(_back(size.width, size.height, look), (x + number * size.pitch, y))
    canvas.claim(Box(x, y, size.width + (count - 1) * size.pitch, size.height), "a card's back")


def draw_empty_place(canvas: Canvas, x: int, y: int, size: Size) -> None:
    edge = "#." * (size.width // 2) + "#"
    sides = ["." * size.width, f"#{'.' * (size.width - 2)}#"] * size.height
    canvas.icon(" ".join([edge, *sides[: size.height - 2], edge]), x, y, "an empty place")


def _blank(width: int, height: int, style: str) -> Image.Image:
    image = Image.new("1", (width, height))
    pen = ImageDraw.Draw(image)
    right, bottom = width - 1, height - 1
    if style == "modern":
        pen.rectangle((0, 0, right, bottom), outline=LIT)
    elif style == "copper":
        pen.rounded_rectangle((0, 0, right, bottom), 2, outline=LIT)
    else:
        pen.rectangle((2, 0, right - 1, bottom), LIT)
        pen.rectangle((1, 1, right, bottom - 1), LIT)
    return image


@lru_cache(maxsize=1024)
def _face(card: Card, size: Size, style: str, mobile: bool, covered: bool) -> Image.Image:
    width, height, pitch = size
    image = _blank(width, height, style)
    wide = pitch >= _WIDE_INDEX_PITCH
    alone = pitch == width
    if mobile and wide:
        rank = sprite(LARGE_RANKS[card.rank - 1])
    else:
        rank = sprite(WIDE_TEN if wide and card.rank == 10 else RANKS[card.rank - 1])
    suit = sprite((SUITS if wide else SMALL_SUITS)[SUIT_SYMBOLS[card.suit]])
    suit_x = (width - suit.width) // 2 if alone else 2
    rank_y = 4 if alone and not mobile else 2
    suit_y = rank_y + rank.height + (1 if mobile and height < _LONE_HEIGHT else 2)
    rank_ink = LIT if style == "copper" else DARK
    suit_ink = LIT if style in ("copper", "modern") else DARK
    if style == "modern":
        image.paste(LIT, (0, 0, width, suit_y))
        if not alone:
            image.paste(DARK, (0, 0, 1, suit_y - 1))
        suit_y += 2
    elif style == "copper":
        for x in range(2, width - 1, 2):
            image.putpixel((x, height - 2), LIT)
    image.paste(rank_ink, (suit_x + (suit.width - rank.width) // 2, rank_y), rank)
    image.paste(suit_ink, (suit_x, suit_y), suit)

    pip = sprite(SMALL_SUITS[SUIT_SYMBOLS[card.suit]])
    pip_x, pip_y = width - pip.width - 2, height - pip.height - 3
    if not covered and not mobile and pip_x > 5 and pip_y >= suit_y + suit.height:
        image.paste(suit_ink, (pip_x, pip_y), pip)
    return image


@lru_cache(maxsize=128)
def _back(width: int, height: int, look: Look) -> Image.Image:
    image = _blank(width, height, look.style)
    is_lit = pattern(look)
    left = 2 if look.style in ("copper", "modern") else 3
    for y in range(2, height - 2):
        for x in range(left, width - 2):
            image.putpixel((x, y), LIT if is_lit(x - width // 2, y - height // 2) else DARK)
    return image
