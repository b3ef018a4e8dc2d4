"""Players that need no person: a `View` in, a move out."""

from typing import Protocol

from rummy_table.ai.easy import EasyPlayer
from rummy_table.ai.hard import DEFAULT_PLAYOUTS, MAX_PLAYOUTS, HardPlayer
from rummy_table.engine.moves import Move
from rummy_table.engine.view import View
from rummy_table.errors import quoted

LEVELS = ("easy", "hard")


class Player(Protocol):
    """Anything that can choose one of a view's moves."""

    def choose(self, view: View) -> Move:
        """One of `view.moves`."""


def make_ai(level: str, *, seed: int | None = None, playouts: int | None = None) -> Player:
    """An AI of this level. The same seed and view give the same move; `playouts` is the hard AI's effort."""
    if level not in LEVELS:
        raise ValueError(f"the AI level must be {' or '.join(LEVELS)}, not {quoted(level)}")
    if playouts is not None and not (type(playouts) is int and 1 <= playouts <= MAX_PLAYOUTS):
        raise ValueError(
            f"playouts must be a whole number from 1 to {MAX_PLAYOUTS:,}, not {quoted(playouts)}"
        )
    return EasyPlayer() if level == "easy" else HardPlayer(seed or 0, playouts or DEFAULT_PLAYOUTS)
