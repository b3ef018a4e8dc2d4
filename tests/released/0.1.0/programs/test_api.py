"""Every name of the manual's page on the Python API."""

from array import array

import pytest

from rummy_table import (
    CardSet,
    Game,
    IllegalMove,
    NotationError,
    Rules,
    deadwood,
    deadwood_many,
    make_ai,
    solve,
)

cards = CardSet.parse
DEAL = [
    "hand dealer=2",
    "1 holds AS 2S 3S 4H 5H 6H 9C 9D 9S KD",
    "2 holds 2C 3D 5C 6D 7C 8D TH JS QC KH",
    "upcard 7H",
]
PRESETS = {  # straight, thousand
    "players": (2, 2),
    "deal": (10, 10),
    "target": (200, 1000),
    "ace_points": (1, 13),
    "ace_high": (False, True),
    "stock": ("reset", "block"),
    "scoring": ("difference", "melds"),
    "scorers": ("all", "all"),
    "bonus": (True, False),
    "layoff": ("any", "own"),
    "meld_first": (False, False),
    "throw_back": (False, False),
    "short_melds": (False, False),
    "deep_draw": ("none", "pile"),
    "must_dig": (True, True),
    "held_melds": (False, True),
    "attach": (False, False),
    "hidden": (False, False),
    "shed": (True, True),
}


def played(*lines):
    game = Game(Rules.preset("straight"))
    for line in (*DEAL, *lines):
        game.play(line)
    return game


def test_card_sets():
    hand = cards("AC 2D KS")
    assert int(hand) == 1 << 0 | 1 << 17 | 1 << 60
    assert CardSet(int(hand)) == cards(str(hand)) == hand
    assert len(hand) == 3
    assert sorted((card.suit, card.rank) for card in hand) == [(0, 1), (1, 2), (3, 13)]
    assert [card in cards("2D") for card in hand].count(True) == 1
    assert hand | cards("3H") == cards("AC 2D 3H KS")
    assert hand & cards("AC 3H") == cards("AC")
    assert hand - cards("AC 3H") == cards("2D KS")
    assert (cards("AC") <= hand, cards("3H") <= hand) == (True, False)


def test_rules():
    straight, thousand = Rules.preset("straight"), Rules.preset("thousand")
    assert {name: (getattr(straight, name), getattr(thousand, name)) for name in PRESETS} == PRESETS
    assert Rules.preset("straight", **{name: both[0] for name, both in PRESETS.items()}) == straight
    assert [Rules.preset("thousand", players=players).deal for players in (3, 4)] == [8, 6]
    with pytest.raises(ValueError, match="ace_points"):
        Rules.preset("straight", ace_points=99)
    with pytest.raises(AttributeError):
        straight.target = 1


def test_the_solver():
    hand, thousand = cards("QS KS AS 7D"), Rules.preset("thousand")
    assert (deadwood(hand), deadwood(hand, rules=thousand)) == (28, 7)
    masks = array("Q", [int(hand), 0])
    assert (list(deadwood_many(masks)), list(deadwood_many(masks, rules=thousand))) == ([28, 0], [7, 0])
    assert solve(hand).deadwood == 28
    best = solve(hand, rules=thousand, table=[cards("4D 5D 6D")])
    assert (best.deadwood, list(best.melds), best.layoffs) == (0, [cards("QS KS AS")], cards("7D"))


def test_a_game():
    game = played("1 take 7H", "1 meld 4H 5H 6H 7H", "1 meld AS 2S 3S", "1 meld 9C 9D 9S")
    before = game.record()
    for line, error in (("2 draw 8C", IllegalMove), ("1 discard 8X", NotationError)):
        assert issubclass(error, ValueError)
        with pytest.raises(error):
            game.play(line)
    game.play("1 discard KD")
    assert game.record() == before + "1 discard KD\n"
    assert game.rules == Rules.preset("straight")
    summary = game.summary()
    assert (summary["totals"], summary["winner"]) == ([142, 0], None)
    hand = {"result": "out", "winners": [1], "deadwood": [0, 71], "points": [142, 0]}
    assert summary["hands"][0].items() >= hand.items()
    assert game.view(1).turn is None


def test_a_view():
    game = played("1 draw 8C", "1 meld 4H 5H 6H", "1 discard KD")
    view = game.view(2)
    assert (view.seat, view.rules, list(view.totals), view.turn) == (2, game.rules, [0, 0], 2)
    assert view.hand == cards("2C 3D 5C 6D 7C 8D TH JS QC KH")
    assert (list(view.hand_sizes), view.stock_size) == ([7, 10], 30)
    assert [(card.suit, card.rank) for card in view.pile] == [(2, 7), (1, 13)]
    assert [(meld.owner, meld.cards) for meld in view.melds] == [(1, cards("4H 5H 6H"))]
    assert list(map(str, view.history)) == ["upcard 7H", "1 draw", "1 meld 4H 5H 6H", "1 discard KD"]
    assert sorted(map(str, view.moves)) == ["2 draw", "2 take KD"]
    assert not game.view(1).moves


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_an_ai_chooses_a_legal_move(level):
    view = played("1 draw 8C").view(1)
    for ai in (make_ai(level), make_ai(level, seed=1, playouts=50)):
        assert str(ai.choose(view)) in map(str, view.moves)
