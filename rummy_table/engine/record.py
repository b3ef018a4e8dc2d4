"""A whole record into a game."""

from rummy_table.engine.game import RECORD_VERSIONS, Game
from rummy_table.engine.notation import meaningful
from rummy_table.errors import NotationError, UserError, quoted
from rummy_table.rules import parse_rules
from rummy_table.textfile import FileError

MAX_RECORD_BYTES = 16 * 1024 * 1024

_NO_VERSION = "a record starts with the line `rummy 1` or `rummy 2`"
_NO_RULES = "the line after the version names the rules, as in `rules straight`"


def replay(text: str, name: str = "record") -> Game:
    """Play every line. The first that is unreadable or illegal raises `NAME:LINE: reason`."""
    game: Game | None = None
    versioned = False
    number = 0
    try:
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):  # noqa: B007
            if not line:
                continue
            if game:
                game.play(line)
            elif words := meaningful(line).split():
                if versioned:
                    game = _start(words)
                else:
                    _check_version(words)
                    versioned = True
        if game is None:
            raise NotationError(_NO_RULES if versioned else _NO_VERSION)
    except UserError as error:
        raise FileError(name, number, error) from error
    return game


def _check_version(words: list[str]) -> None:
    if words[0] != "rummy" or len(words) != 2:
        raise NotationError(f"{_NO_VERSION}, not {quoted(' '.join(words))}")
    if words[1] not in map(str, RECORD_VERSIONS):
        raise NotationError(
            f"this program reads records up to version {RECORD_VERSIONS[-1]}, not {quoted(words[1])}"
        )


def _start(words: list[str]) -> Game:
    if words[0] != "rules":
        raise NotationError(_NO_RULES)
    return Game(parse_rules(" ".join(words[1:])))
