"""Enter a card, Table and Misdeal."""

import logging

from rummy_table import Rules
from tests.play.steps import ONE, TWO, begin, discard, meld, moves, prompt, says, stock_after, taps, throw
from tests.play.test_secrets import cards_in
from tests.repairs.steps import AGAINST_AI, enter, open_picker, peek, pick, rack, undo


def test_an_entered_card_stands_in_for_any_tap_and_stays_secret(either, caplog):
    caplog.set_level(logging.INFO, "rummy_table")
    t, public = either, []
    t.start(Rules.preset("straight"), ["human", "human"], dealer=2)
    t._simulation.on_shown.append(lambda screen, frame: screen != 1 and public.extend(frame.words))
    taps(t, 1, ONE.removesuffix(" KD"))
    enter(t, 1, "KD")
    assert not cards_in(" ".join(public))
    taps(t, t.second, TWO)
    t.press(1, "seen")
    t.choose("enter_card")
    pick(t, "QD")
    public.clear()
    enter(t, 1, "3D")
    taps(t, 1, "4H 5H")
    enter(t, 1, "6H")
    assert not cards_in(" ".join(public) + caplog.text) & cards_in(f"{ONE} 3D")
    t.press(1, "meld")
    enter(t, 1, "KD")
    t.press(1, "discard")
    assert moves(t) == ["1 draw 3D", "1 meld 4H 5H 6H", "1 discard KD"]


def test_without_a_seat_screen_the_picker_shows_only_while_seen_is_held(small):
    t = small
    begin(t)
    open_picker(t, 1)
    t.choose("hearts")
    assert says(t, "Others look away, hold Seen")
    assert not says(t, "♥")
    cursor = t._simulation.service.table.page.cursor
    assert "♥" in peek(t, 1)
    assert t._simulation.service.table.page.cursor == cursor
    t.press_menu()
    assert "Hearts" in peek(t, 1)


def test_counting_the_presses_does_not_tell_which_card_was_entered(t):
    begin(t)
    starts = set()
    for _ in range(8):
        open_picker(t, 1)
        suit = t._simulation.service.table.page.cursor
        t.choose("hearts")
        starts.add((suit, t._simulation.service.table.page.cursor))
        for _ in range(4):
            t.press_menu()
    assert all(len(set(column)) > 2 for column in zip(*starts, strict=True))


def test_an_ais_unreadable_draw_is_exchanged_unseen(either):
    t = either
    begin(t, seats=AGAINST_AI, dealer=1)
    prompt(t)
    open_picker(t, 2)
    assert says(t, "Exchange it unseen")
    t.press(1, "seen")
    t.tap(t.second, "6S")
    prompt(t)
    open_picker(t, 2)
    assert says(t, "No tap is needed")
    assert moves(t) == ["2 draw 6S"]


def test_with_no_pad_left_the_keys_still_play_for_an_ai(small):
    t = small
    begin(t, seats=AGAINST_AI, dealer=1)
    t.unplug(1)
    assert "Enter a card" in prompt(t)
    open_picker(t, 2)
    assert says(t, "Others look away")
    pick(t, "6S")
    assert moves(t) == ["2 draw 6S"]
    assert rack(t) == f"{TWO} 6S"


def test_table_lists_the_melds_the_moves_and_the_pile_but_no_drawn_card(either):
    t = either
    hand = "TC TD TH TS 4H 5H 6H 7D JS KD"
    begin(t, hand, TWO)
    t.tap(1, "3D")
    meld(t, 1, "TC TD TH TS")
    discard(t, 1, "KD")
    t.tap(t.second, "6S")
    t.choose("table")
    for entry, rows in {
        "melds": ["10♣ 10♦ 10♥ 10♠", "Seat 1"],
        "moves": ["2 drew a card", "1 discarded K♦", "1 melded", "1 drew a card", "Upcard Q♦"],
        "pile": ["K♦ top\nQ♦"],
    }.items():
        t.choose(entry)
        assert all(says(t, row) for row in rows), t.text("centre")
        assert cards_in(t.text("centre")) <= cards_in("TC TD TH TS KD QD")
        t.press_menu()


def test_a_misdeal_needs_a_held_key_and_can_be_undone(either):
    t = either
    begin(t, seats=AGAINST_AI)
    t.tap(1, "3D")
    before = t.record()
    t.press_menu()
    for _ in range(4):
        t.press(1, "discard")
    t.press(1, "meld", seconds=2)  # the press that asks does not also confirm
    t.press(1, "meld")
    assert says(t, "Misdeal?")
    assert t.record() == before
    t.press(1, "meld", seconds=1.5)
    assert says(t, "Seat 2 deals 10 each")
    assert rack(t) == ""
    assert "The voided hand is back" in undo(t)
    assert (t.record(), rack(t)) == (before, TWO)
    t.choose("misdeal")
    t.deal([TWO, ONE], "2H")
    throw(t, 1, stock_after(ONE, TWO)[0])
    assert t.record().count("misdeal") == 1
    assert len(moves(t)) == 2
