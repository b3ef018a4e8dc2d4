import pytest

from rummy_table import Rules
from rummy_table.prompts.ai import AiDrewInto
from rummy_table.prompts.decks import TwoCardsAtOnce
from rummy_table.prompts.ending import Totals
from rummy_table.prompts.turn import PickUp
from rummy_table.seats import CENTRE
from rummy_table.sim.chips.faults import FAULTS
from rummy_table.sim.people.clumsy import SLIPS
from tests.menus.keys import deal_quick_win, open_menu
from tests.play.steps import shows
from tests.repairs.steps import down


def begin(t, second="human", dealer=2):
    t.start(Rules.preset("straight"), ["human", second], dealer)
    deal_quick_win(t)
    return t


def test_every_fault_is_a_switch_and_play_goes_on_after_it(t):
    t.start(Rules.preset("straight"), ["human", "easy"])
    for name in (*FAULTS, *SLIPS):
        t.fault(name, 3)
        t.wait(1)
        t.fault(name, 3, on=False)
    t.wait(6)
    t.restart()
    t.choose("continue")
    t.play_hand()
    shows(t, Totals)
    with pytest.raises(ValueError, match="flicker"):
        t.fault("gremlins")


def test_a_collision_says_when_one_card_has_counted(t):
    begin(t).place(1, "8C")
    t.wait(0.3)
    t.place(1, "8S")
    t.wait(1)
    shows(t, TwoCardsAtOnce, one_counted=True)
    assert t.record().endswith("1 draw 8C\n")


@pytest.mark.parametrize("first", [1, 2])
def test_a_card_that_two_pads_read_counts_once_for_the_right_seat(t, first):
    begin(t)
    for card, key in (("8C", None), ("KD", "discard")):
        for pad in (first, 3 - first):
            t.place(pad, card)
            t.wait(0.1)
        t.lift(1)
        t.lift(2)
        t.wait(1)
        if key:
            t.press(1, key)
    assert t.record().endswith("upcard 7H\n1 draw 8C\n1 discard KD\n")


def test_a_stuck_menu_key_has_a_stand_in(t):
    begin(t).fault("stuck_key", "centre")
    t.wait(11)
    assert (down(t), open_menu(t)) == ([("keys", CENTRE)], "game_menu")
    t.hold(1, "seen")
    t.wait(0.6)
    t.press(1, "discard")
    t.release(1, "seen")
    shows(t, PickUp, seat=1)


def test_the_only_keys_still_discard_while_one_is_stuck(make_table):
    t = begin(make_table(build="smallest"))
    t.fault("stuck_key", 1)
    t.wait(11)
    t.tap(1, "7H")
    t.tap(1, "KD")
    t.press(1, "discard")
    assert t.record().endswith("1 discard KD\n")


def test_an_ai_draw_that_beats_its_prompt_is_given_its_slot(t):
    begin(t, "easy").tap(1, "7H")
    t.tap(1, "KD")
    t.press(1, "discard")
    t.tap(2, "8S")
    t.wait(2)
    assert t.record().endswith("2 draw 8S\n")
    assert t._simulation.frame().aside == AiDrewInto(slot=11)
