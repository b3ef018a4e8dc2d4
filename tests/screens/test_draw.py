from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from rummy_table.cards import DECK, NO_CARDS, CardSet
from rummy_table.screens import draw
from rummy_table.screens.canvas import Box, Canvas
from rummy_table.screens.scene import (
    CoveredHand,
    HandView,
    Header,
    Listing,
    Message,
    Row,
    Score,
    Scoreboard,
    Screen,
    SeatStatus,
)
from tests.screens.samples import (
    BOARD,
    FORTY_TWO,
    HAND,
    MANY,
    MELDED_BOARD,
    MENU_KEYS,
    NOTE,
    PLAY_KEYS,
    SAMPLES,
    TURN,
)
from tools.sheet import contact_sheet


def pixels(content):
    return draw(Screen(content)).image.tobytes()


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_fits_the_panel_however_it_is_turned(name):
    drawings = [draw(replace(SAMPLES[name], quarter_turns=turns)) for turns in range(4)]
    for drawing in drawings:
        assert (drawing.image.size, drawing.image.mode, drawing.faults) == ((128, 64), "1", ())
    for turns in (0, 1):
        assert drawings[turns].image.rotate(180).tobytes() == drawings[turns + 2].image.tobytes()


def test_a_clockwise_quarter_turn_puts_the_top_on_the_right():
    left, _, right, _ = draw(Screen(alert="Pad 2", quarter_turns=1)).image.getbbox()
    assert 120 <= left < right <= 128


def test_no_content_is_a_dark_panel():
    drawing = draw(Screen())
    assert (drawing.image.getbbox(), drawing.words, drawing.faults) == (None, (), ())


def test_changing_a_drawing_leaves_the_next_alone():
    before = draw(SAMPLES["hand"]).image.tobytes()
    draw(SAMPLES["hand"]).image.paste(255, (0, 0, 128, 64))
    assert draw(SAMPLES["hand"]).image.tobytes() == before


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "board",
            "1 Ada 42 10|2 Easy AI 7 7|29|7♥|Seat 2 melded 4♥ 5♥ 6♥|Draw or take|Ada's turn: pad 1, keys 1",
        ),
        (
            "board-alert",
            "Pad 2 down|1 Wilhelmina 142 +45 10|2 Zoë 7 +0 7|12|Q♠|Šárka discarded Q♠|Draw, take or dig"
            "|Wilhelmina's turn: pad 1, keys 1",
        ),
        ("prompt", "Easy AI 2 draws|Tap the top card|Face down, then put it in slot 8.|Seen"),
        ("hand", "Your turn|Deadwood 81→36|42 points|2♦|7♠|7♣|10♥|K♦|4♥|5♥|6♥|Q♦|Q♠|Q♣|Seen|Meld|Discard"),
        ("covered", "Ada|10 cards|42 points|Hold Seen to see your cards|Seen"),
        ("home", "Rummy Table|New game|Continue|Settings|How to play|Stats|<|Choose|>"),
        ("showdown", "Ada|Deadwood 29|2♦|7♠|10♥|K♦|4♥|5♥|6♥"),
        ("hand-empty", "Ada|Deadwood 81→36|42 points"),
        (
            "points-worked",
            "Hand 3|melded - deadwood|Wilhelmina 57-12 45|José 0-31 -31|Søren 120-0 120"
            "|Easy AI 4 30-22 8|Next",
        ),
        ("trophy", "Ada wins!|Ada 112|Easy AI 64|New game|Home|<|Choose|>"),
    ],
)
def test_words_are_in_reading_order(name, words):
    assert draw(SAMPLES[name]).words == tuple(words.split("|"))


def test_groups_can_lie_on_the_left():
    assert draw(Screen(replace(HAND, groups_left=True))).words[3:6] == ("4♥", "5♥", "6♥")


def test_a_shortened_name_is_reported_as_drawn():
    drawing = draw(Screen(replace(BOARD, seats=(SeatStatus(1, "W" * 10, -1234, 42, False),))))
    assert drawing.words[0] == "1 WWWWWWW… -1234 42"
    assert drawing.faults == ()


def test_key_labels_give_way_to_a_long_message():
    message = Message("Help", "", tuple(f"Line {number}" for number in range(7)))
    drawing = draw(Screen(message, PLAY_KEYS))
    assert drawing.words == ("Help", *message.detail)
    assert drawing.faults == ()


@pytest.mark.parametrize("turns", [0, 1])
def test_the_cursor_row_is_always_in_sight(turns):
    rows = tuple(Row(f"Option {number}", "on") for number in range(30))
    drawings = [draw(Screen(Listing("Rules", rows, at), MENU_KEYS, quarter_turns=turns)) for at in range(30)]
    for at, drawing in enumerate(drawings):
        assert f"Option {at} on" in drawing.words
        assert f"Option {(at + 15) % 30} on" not in drawing.words
    assert len({drawing.image.tobytes() for drawing in drawings}) == 30


@pytest.mark.parametrize("hand", [HAND, FORTY_TWO])
def test_each_selection_shows(hand):
    selections = [NO_CARDS, *(CardSet.of([card]) for card in hand.loose + hand.groups[0])]
    assert len({pixels(replace(hand, selected=cards)) for cards in selections}) == len(selections)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Message("No", "", ("Try again",)), Message("No", "", ("Try again",), bounce=True)),
        (HAND, replace(HAND, header=TURN._replace(to_act=False))),
        (BOARD, replace(BOARD, seats=tuple(seat._replace(to_act=False) for seat in BOARD.seats))),
        (replace(FORTY_TWO, loose=MANY, groups=()), replace(FORTY_TWO, loose=MANY[1:], groups=(MANY[:1],))),
        (Scoreboard("End", (Score("Ada", 1),)), Scoreboard("End", (Score("Ada", 1, trophy=True),))),
        (Scoreboard("End", (), ("Continue", "Home")), Scoreboard("End", (), ("Continue", "Home"), cursor=1)),
    ],
)
def test_state_that_has_no_words_shows_in_the_pixels(one, other):
    assert pixels(one) != pixels(other)


def test_text_that_is_cut_is_a_fault_and_only_the_drawn_part_is_in_words():
    screen = Screen(Message("Help", "", ("word " * 80 + "last", "unseen")))
    drawing = draw(screen)
    assert draw(screen).faults
    assert any("unseen" in fault and fault.endswith("is cut") for fault in drawing.faults)
    assert drawing.words[0] == "Help"
    assert set(" ".join(drawing.words[1:]).split()) == {"word"}


def test_rows_that_nobody_can_scroll_to_are_a_fault():
    assert draw(Screen(Listing("Moves", (Row("a move"),) * 40))).faults


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(
    "screen",
    [
        Screen(Message("W" * 100_000, "W " * 100_000, ("x " * 100_000,), bounce=True), PLAY_KEYS),
        Screen(replace(BOARD, seats=(SeatStatus(1, "Ada", 10**40, -1, True),) * 20)),
        Screen(Listing("List", (Row("a" * 900, "b" * 900),), cursor=7, preview=True)),
        Screen(Scoreboard("End", (Score("", 10**40, True),) * 20, ("Continue",) * 200)),
        Screen(
            replace(HAND, loose=DECK, header=Header("W" * 900, ("9" * 900,) * 9, True, "x " * 900)),
            PLAY_KEYS._replace(meld="M" * 90),
            "down " * 90,
        ),
    ],
)
def test_far_too_much_is_a_fault_and_no_error(screen, turns):
    assert draw(replace(screen, quarter_turns=turns)).faults


def with_large_text(text):
    header = Header(text, (), to_act=True)
    return [
        Message("Seat 1", text, ("Some detail",)),
        Message("No", text, ("Some detail",), bounce=True),
        replace(MELDED_BOARD, action=text),
        replace(HAND, header=header),
        CoveredHand(header, 10, "Hold"),
        Scoreboard(text, (Score("Ada", 1, trophy=True),)),
    ]


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("pair", list(zip(with_large_text("HUB"), with_large_text("UBH"), strict=True)))
def test_large_capitals_are_twelve_pixels_high_on_the_panel(pair, turns):
    one, other = (draw(Screen(content, PLAY_KEYS, "Pad 2", quarter_turns=turns)).image for content in pair)
    _, top, _, bottom = ImageChops.logical_xor(one, other).rotate(90 * turns, expand=True).getbbox()
    assert bottom - top == 12


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("text", ["Incomprehensibilities!", "Take a card " * 12])
def test_large_text_that_does_not_fit_is_a_fault(text, turns):
    *prompts, _ = with_large_text(text.upper())
    for content in prompts:
        assert draw(Screen(content, quarter_turns=turns)).faults, content


def test_the_last_move_gives_way_only_to_four_seats_and_an_alert():
    def shown(seats, alert):
        drawing = draw(Screen(replace(MELDED_BOARD, seats=MELDED_BOARD.seats[:seats]), PLAY_KEYS, alert))
        assert drawing.faults == ()
        return MELDED_BOARD.last_move in drawing.words

    assert [shown(4, ""), shown(3, "Pad 2 down"), shown(4, "Pad 2 down")] == [True, True, False]


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_board_holds_still_between_moves(seats, turns):
    board = replace(MELDED_BOARD, seats=MELDED_BOARD.seats[:seats])
    moves = [
        board,
        replace(board, last_move=""),
        replace(board, last_move="Zoë drew", action="Discard", detail=""),
    ]
    images = [draw(Screen(move, quarter_turns=turns)).image.rotate(90 * turns, expand=True) for move in moves]
    assert len({image.crop((0, 0, image.width, 56 if turns else 32)).tobytes() for image in images}) == 1
    _, top, _, bottom = ImageChops.logical_xor(*images[:2]).getbbox()
    assert bottom - top <= 8 * (1 + turns)


@pytest.mark.parametrize(
    ("seats", "first_line"),
    [(2, "1 Wilhelmina 142 +45 10"), (3, "1 Wilhelmina 142 +45 10"), (4, "Wilhelmi… 142 10")],
)
def test_a_portrait_board_keeps_its_names_readable(seats, first_line):
    words = draw(Screen(replace(MELDED_BOARD, seats=MELDED_BOARD.seats[:seats]), quarter_turns=1)).words
    assert words[0] == first_line
    assert MELDED_BOARD.last_move in words


def test_a_full_hand_sheds_key_labels_and_then_the_large_type():
    def seen(alert, note):
        drawing = draw(Screen(replace(FORTY_TWO, header=TURN._replace(note=note)), PLAY_KEYS, alert))
        assert drawing.faults == ()
        edge = [drawing.image.getpixel((1, y)) for y in range(8 * bool(alert), 64)]
        return "Seen" in drawing.words, edge.index(0) > 12

    assert seen("", "") == (True, True)
    assert seen("Pad 2 down", "") == seen("", NOTE) == (False, True)
    assert seen("Pad 2 down", NOTE) == (False, False)


@pytest.mark.parametrize("turns", [0, 1])
def test_drawing_adds_no_words_of_its_own(turns):
    header = Header("", ())
    for content in (HandView(header, (), ()), CoveredHand(header, 3, ""), Message("", "", bounce=True)):
        assert draw(Screen(content, quarter_turns=turns)).words == ()


def test_the_canvas_names_overlaps_and_clipping():
    canvas = Canvas(128, 64)
    canvas.text("one", Box(0, 0, 60, 8))
    canvas.text("two", Box(10, 4, 60, 8))
    canvas.face_up("7♥", Box(120, 20, 15, 23))
    canvas.face_up("8♥", Box(0, 64, 15, 23))
    assert canvas.faults == ["'two' overlaps 'one'", "'7♥' is clipped", "'8♥' is clipped"]
    assert canvas.words == ["one", "two", "7♥"]


def test_a_contact_sheet_holds_each_panel_enlarged():
    lit = Image.new("1", (128, 64), 255)
    sheet = contact_sheet(((name, lit) for name in "abc"), columns=2, scale=3)
    assert sheet.size == (3 * (2 * 132 + 4), 3 * (2 * 76 + 4))
    assert (3 * 128 * 64 * 9, (255, 255, 255)) in sheet.getcolors()
