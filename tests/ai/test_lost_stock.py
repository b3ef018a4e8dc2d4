"""The AIs play on after `stock empty`."""

import random

import pytest

from rummy_table import Game, make_ai
from rummy_table.ai.holder import HolderPlayer
from rummy_table.ai.memory import recall
from rummy_table.engine.moves import StockEmpty
from tests.engine.helpers import RandomPlayer, hand_steps, play_hand, random_rules

PLAYERS = {"easy": make_ai("easy"), "holder": HolderPlayer(), "hard": make_ai("hard", seed=1, playouts=60)}

each_restock = pytest.mark.parametrize("stock", ["reset", "shuffle"])


@each_restock
@pytest.mark.parametrize("name", PLAYERS)
def test_every_move_is_legal_and_the_hand_ends(name, stock):
    moves_after = 0
    for seed in range(30):
        game = Game(random_rules(seed, stock=stock))
        steps = play_hand(game, [PLAYERS[name]] * game.rules.players, random.Random(seed), losing=0.1)
        assert len(game.summary()["hands"]) == 1
        moves_after += len(steps) - steps.index(StockEmpty()) - 1 if StockEmpty() in steps else 0
    assert moves_after > 100


@each_restock
def test_the_hard_ai_keeps_count_of_every_hand_and_knows_the_new_stock(stock):
    for seed in range(30):
        game = Game(random_rules(seed, stock=stock))
        players = [RandomPlayer(seed)] * game.rules.players
        for _ in hand_steps(game, players, random.Random(seed), losing=0.1):
            if (view := game.view(1)).turn:
                known, hand = recall(view), game._state.hand
                assert tuple(s.known.bit_count() + sum(s.hidden) for s in known.seats) == view.hand_sizes
                if view.restocked:
                    assert not int(hand.stock) & ~(sum(known.ordered_stock) | known.pools[1])
