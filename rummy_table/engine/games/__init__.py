"""Each kind of game is one module: a subclass of `Rummy` that overrides the hooks where it differs."""

from rummy_table.engine.games.hidden import HiddenRummy
from rummy_table.engine.games.rummy import Rummy
from rummy_table.rules import Rules


def game_for(rules: Rules) -> Rummy:
    return HiddenRummy(rules) if rules.hidden else Rummy(rules)
