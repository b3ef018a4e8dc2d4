from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageChops

from rummy_table.cards import DECK, SUIT_SYMBOLS
from rummy_table.look import Look
from rummy_table.screens import draw
from rummy_table.screens.font import LARGE_FONTS, SMALL_FONTS
from rummy_table.screens.scene import Screen
from tests.screens.samples import BOARD, HAND

FACES = [
    Look("classic"),
    Look("copper"),
    Look("modern"),
    Look("classic", mobile=True),
    Look("copper", mobile=True),
]


def least_difference(images):
    """The fewest pixels in which any two of the images differ."""
    return min(ImageChops.logical_xor(a, b).histogram()[-1] for a, b in combinations(images, 2))


@pytest.mark.parametrize("font", SMALL_FONTS + LARGE_FONTS)
def test_suit_signs_are_far_apart(font):
    assert least_difference(map(font.render, SUIT_SYMBOLS)) >= 6


@pytest.mark.parametrize("mobile", [False, True])
def test_every_back_is_distinct_on_the_board(mobile):
    counts = {"classic": 1, "copper": 18, "modern": 16}
    looks = [Look(style, back + 1, mobile) for style, count in counts.items() for back in range(count)]
    board = replace(BOARD, pile_top=None)
    assert least_difference(draw(Screen(board, look=look)).image for look in looks) >= 20


def test_styles_and_mobile_cards_are_distinct():
    assert least_difference(draw(Screen(HAND, look=look)).image for look in FACES) >= 200


def test_modern_has_no_mobile_cards():
    plain, mobile = (draw(Screen(HAND, look=Look("modern", mobile=on))).image for on in (False, True))
    assert plain.tobytes() == mobile.tobytes()


@pytest.mark.parametrize("look", FACES)
def test_every_face_is_distinct(look):
    faces = {draw(Screen(replace(BOARD, pile_top=card), look=look)).image.tobytes() for card in DECK}
    assert len(faces) == 52
