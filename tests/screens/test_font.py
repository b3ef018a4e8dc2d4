import string
from unicodedata import normalize

import pytest

from rummy_table.cards import SUIT_SYMBOLS
from rummy_table.screens import can_draw, draw
from rummy_table.screens.font import CONDENSED, LARGE_FONTS, REGULAR, SMALL_FONTS
from rummy_table.screens.scene import Message, Screen
from tools.sheet import font_sheet

FONTS = SMALL_FONTS + LARGE_FONTS
PRINTABLE = string.ascii_letters + string.digits + string.punctuation + SUIT_SYMBOLS + " …→▶\N{MINUS SIGN}"
LATIN = "".join(filter(str.isalpha, map(chr, range(0xC0, 0x180))))
NAMES = "Zoë José Åsa Łukasz Søren Çağla François Ñico Šárka Weiß Þóra Æsa"


def shape(font, text):
    """The ink alone, so that a blank margin is no difference."""
    image = font.render(text)
    left, _, right, _ = image.getbbox() or (0, 0, 1, 0)
    return right - left, image.crop((left, 0, right, image.height)).tobytes()


@pytest.mark.parametrize("font", FONTS)
def test_every_character_has_its_own_shape_and_the_rest_share_a_box(font):
    assert len({shape(font, character) for character in PRINTABLE + "語"}) == len(PRINTABLE) + 1
    assert shape(font, "語") == shape(font, "Ж") == shape(font, "\0")


@pytest.mark.parametrize("font", FONTS)
def test_accented_letters_differ_from_plain_letters_and_from_the_box(font):
    plain = {shape(font, character) for character in string.ascii_letters + "語"}
    assert [letter for letter in LATIN if shape(font, letter) in plain] == []


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize(
    "letters", ["àáâãäåą", "èéêëěę", "òóôõöőø", "ÀÁÂÃÄÅ", "ÈÉÊË", "ćčç", "ŚŠŞśšş", "źżž"]
)
def test_marks_differ_from_one_another(font, letters):
    assert len({shape(font, letter) for letter in letters}) == len(letters)


@pytest.mark.parametrize("font", FONTS)
def test_no_glyph_is_taller_than_its_line(font):
    assert max(len(font._rows(letter)) for letter in PRINTABLE + LATIN if font._rows(letter)) == font.line


def test_accented_capitals_leave_the_line_above_alone():
    plain, accented = (
        draw(Screen(Message("", "", ("gypsy jig", name)))).image for name in ("ESAUO", "ÉŠÅÜÖ")
    )
    top = plain.getbbox()[1]
    above = (0, 0, 128, top + REGULAR.line - 1)
    assert plain.crop(above).tobytes() == accented.crop(above).tobytes()


@pytest.mark.parametrize("font", FONTS)
def test_separate_marks_are_drawn_on_their_letters(font):
    assert shape(font, normalize("NFD", NAMES)) == shape(font, NAMES)


@pytest.mark.parametrize("text", ["", PRINTABLE, LATIN, NAMES, normalize("NFD", NAMES), "Ștefan"])
def test_latin_text_can_be_drawn(text):
    assert can_draw(text)


@pytest.mark.parametrize("text", ["語", "Жанна", "Ada\0", "two\nlines", "Nguyễn", "\N{COMBINING TILDE}", "й"])
def test_other_text_cannot_be_drawn(text):
    assert not can_draw(text)


@pytest.mark.parametrize("font", LARGE_FONTS)
def test_large_capitals_and_digits_are_twelve_pixels_high(font):
    for character in string.ascii_uppercase + string.digits:
        _, top, _, bottom = font.render(character).getbbox()
        assert (top, bottom) == (1, 15 if character == "Q" else 13), character


@pytest.mark.parametrize("text", ["Discard 10♥ from 14", "Meld or discard", "Draw, take or dig"])
def test_an_ordinary_action_takes_one_large_line(text):
    assert CONDENSED.width(text) <= 128


def test_wrapping_loses_nothing_and_breaks_only_overlong_words():
    assert REGULAR.wrap("tap the top card", 36) == ("tap the", "top card")
    lines = REGULAR.wrap("W" * 25, 64)
    assert "".join(lines) == "W" * 25
    assert max(map(REGULAR.width, lines)) <= 64


def test_a_short_last_word_is_not_left_alone():
    assert REGULAR.wrap("put it in slot 8.", REGULAR.width("put it in slot")) == ("put it in", "slot 8.")


def test_a_no_break_space_holds_two_words_together():
    pad = "pad\N{NO-BREAK SPACE}1"
    assert REGULAR.wrap(f"tap on {pad} now", REGULAR.width("tap on pad")) == ("tap on", f"{pad} now")


def test_a_font_sheet_holds_every_font():
    assert font_sheet(FONTS, 400, 1).height == sum(font_sheet([font], 400, 1).height for font in FONTS) > 0
