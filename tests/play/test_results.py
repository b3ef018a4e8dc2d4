"""Turning the pages of a result, and the points that melds score."""

import re

import pytest

from rummy_table.prompts.deal import TapHeaps
from rummy_table.prompts.ending import HandEnds, HandPoints, Reveal, Totals, Working
from tests.play.steps import (
    READY,
    begin,
    board,
    change,
    discard,
    meld,
    says,
    shown,
    shows,
    taps,
)
from tests.play.test_ending import go_out


def pages_after(t, *keys):
    pages = []
    for key in keys:
        t.press(1, key)
        pages.append(type(shown(t)))
    return pages


def test_seen_turns_back_and_the_other_keys_turn_on(either):
    t = either
    go_out(t)
    assert pages_after(t, "meld", "discard") == [Reveal, HandPoints]
    assert pages_after(t, "seen", "seen") == [Reveal, HandEnds]
    assert pages_after(t, "discard", "meld", "meld", "meld") == [Reveal, HandPoints, Totals, TapHeaps]


@pytest.mark.parametrize("pause", [0, 1])
@pytest.mark.parametrize("late", [0, 4, 7], ids=["first", "second", "third"])
def test_seen_pressed_again_and_again_reaches_the_totals_and_stays(either, late, pause):
    t = either
    go_out(t)
    t.wait(late)
    for _ in range(8):
        t.press(1, "seen")
        t.wait(pause)
    shows(t, Totals, cursor=0)


def test_seen_goes_on_from_the_first_page_and_back_again_after_a_pause(either):
    t = either
    go_out(t)
    assert pages_after(t, "seen") == [Reveal]
    t.wait(2)
    assert pages_after(t, "seen") == [HandEnds]


def test_the_totals_turn_back_too_once_the_cursor_is_at_the_left(either):
    t = either
    go_out(t)
    t.wait(10)
    record, totals = t.record(), shows(t, Totals, cursor=0)
    t.press(1, "discard")
    shows(t, Totals, cursor=1)
    assert pages_after(t, "seen", "seen", "seen") == [Totals, HandPoints, Reveal]
    assert pages_after(t, "discard", "discard") == [HandPoints, Totals]
    assert (shown(t), t.record()) == (totals, record)


def test_pages_stop_turning_by_themselves_once_turned_back(t):
    go_out(t)
    t.wait(6)
    t.press(2, "seen")
    t.wait(30)
    assert [type(shown(t, screen)) for screen in range(3)] == [Reveal] * 3
    t.press(2, "discard")
    t.wait(30)
    shows(t, HandPoints)


def test_the_keys_that_turn_pages_are_labelled(t):
    go_out(t)
    assert (says(t, "Back", 1), says(t, "Next", 1)) == (False, True)
    t.press(1, "discard")
    assert (says(t, "Back", 1), says(t, "Next", 1)) == (True, True)


def test_rummy_1000_shows_melded_points_in_play_and_in_the_result(t):
    begin(t, READY, "TC JC QC 7D 9H 2D 6S 8D 5D KH", game="thousand", names=["Ann", "Bo"])
    t.tap(1, "4S")
    meld(t, 1, "4H 5H 6H")
    discard(t, 1, "KD")
    t.tap(2, "2C")
    meld(t, 2, "TC JC QC")
    discard(t, 2, "2C")
    assert [standing.melded for standing in board(t).standings] == [15, 30]
    assert {"1 Ann 0 +15 7", "2 Bo 0 +30 7"} <= set(t.text("centre").splitlines())
    assert says(t, "15 melded", 1)
    assert says(t, "30 melded", 2)

    t.tap(1, "5S")
    meld(t, 1, "9C 9D 9S")
    meld(t, 1, "AS 2S 3S 4S 5S")
    t.press(1, "meld")
    shows(t, Reveal, seat=2, melded=30, deadwood=47)
    assert says(t, "Melded 30")
    t.press(1, "meld")
    shows(t, HandPoints, points=(69, -17), workings=(Working(69, 0, False), Working(30, 47, False)))
    assert re.search(r"Ann.*69-0.*69\nBo.*30-47.*-17", t.text("centre"))


def test_straight_rummy_shows_no_melded_points(t):
    begin(t)
    t.tap(1, "3D")
    meld(t, 1, "4H 5H 6H")
    assert [standing.melded for standing in board(t).standings] == [None, None]
    assert not any(says(t, "melded", seat) for seat in (1, 2))


def test_one_point_and_one_card_are_singular(t):
    words = set()
    t._simulation.on_shown.append(lambda _, __, drawing: words.update(drawing.words))
    change(t, "show_hand")  # a covered hand gives its number of cards
    hands = "4H 5H 6H 7H 9C 9D", "2C 3C 4C 5C 6C AS"
    begin(t, *hands)
    t.tap(1, "KH")
    meld(t, 1, "4H 5H 6H 7H")
    discard(t, 1, "KH")
    t.tap(2, "KC")
    meld(t, 2, "2C 3C 4C 5C 6C")
    discard(t, 2, "KC")
    assert "1 card" in t.text(2).splitlines()
    t.tap(1, "9S")
    meld(t, 1, "9C 9D 9S")
    t.wait(10)
    t.deal(hands, "QD")
    assert "1 point" in t.text(1).splitlines()
    assert [line for line in words if re.search(r"\b1 (points|cards)", line)] == []


def test_one_tapped_card_is_singular(small):
    begin(small)
    taps(small, 1, "3D 4H")
    assert says(small, "1 card tapped")
    small.tap(1, "5H")
    assert says(small, "2 cards tapped")
