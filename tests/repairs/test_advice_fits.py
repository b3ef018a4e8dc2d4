"""Undo's advice for every step of many hands, on the tightest screens."""

from random import Random

import pytest

from rummy_table.engine.game import Game
from rummy_table.engine.moves import Holds, NewHand, Upcard
from rummy_table.screens import draw
from rummy_table.table.journal import Dealt, HeapsDone, Played, Retracted, Setup
from rummy_table.seats import Seat
from rummy_table.table.match import Match
from rummy_table.table.page import LOOK_AWAY
from rummy_table.table.play.undone import put_back
from rummy_table.table.scene import KeyLabels, Message, Screen
from tests.engine.helpers import RandomPlayer, hand_steps, random_rules


def entries_of(steps):
    for step in steps:
        if isinstance(step, Holds):
            yield from (Dealt(step.seat, card, None) for card in step.cards)
        elif isinstance(step, Upcard):
            yield from (HeapsDone(), Played(step))
        elif not isinstance(step, NewHand):
            yield Played(step)


def advice_in_a_hand(seed):
    rules, chance = random_rules(seed), Random(seed)
    seats = tuple(Seat(ai=chance.choice([None, "easy"])) for _ in range(rules.players))
    match = Match(Setup(rules, seats, 1, seed))
    for entry in entries_of(hand_steps(Game(rules), [RandomPlayer(seed)] * rules.players, chance)):
        before = match.position
        match.add(entry)
        match.add(Retracted())
        assert match.position.game is before.game
        yield put_back(match, match.undone)
        match.add(entry)


@pytest.fixture(scope="module")
def longest_advice():
    advice = {(text, bool(hidden)) for seed in range(80) for text, hidden, _ in advice_in_a_hand(seed)}
    by_length = sorted(advice, key=lambda one: (-len(one[0]), one))
    return by_length[:150] + [one for one in by_length if one[1]]


@pytest.mark.parametrize("quarter_turns", [0, 1], ids=["landscape", "portrait"])
@pytest.mark.parametrize("alert", ["", "Screen 1, Pad 2 down"])
def test_no_advice_is_clipped(longest_advice, quarter_turns, alert):
    def is_clipped(text, secret):
        message = Message("Undone", (text, "Then press Seen.", *[LOOK_AWAY] * secret))
        return draw(Screen(message, KeyLabels(), alert=alert, quarter_turns=quarter_turns)).faults

    assert not [text for text, secret in longest_advice if is_clipped(text, secret)]
