"""`rummy-table games`: list the stored games, or export one as a record."""

import argparse

from rummy_table.cli.arguments import add_data_argument, add_output_argument, whole_number, write_output
from rummy_table.errors import UserError
from rummy_table.store.games import StoredGame
from rummy_table.store.store import Store
from rummy_table.words import Speaker, english


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--export", type=whole_number(1, 2**62), metavar="NUMBER", help="write that game's record instead"
    )
    add_output_argument(parser)
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    with Store(args.data, create=False) as store:
        if args.export is None:
            text = "".join(map(_describe, store.games())) or f"No games in {args.data}.\n"
        elif not (text := store.record(args.export) or ""):
            raise UserError(f"there is no game {args.export} in {args.data}")
    write_output(args, text)
    return 0


def _describe(game: StoredGame) -> str:
    scores = ", ".join(
        f"{Speaker(english()).label(seat)} {sum(hand.points[index] for hand in game.hands)}"
        for index, seat in enumerate(game.seats)
    )
    ending = f"seat {game.winner} won" if game.winner else "unfinished"
    preset = game.rules.split()[0]
    hands = f"{len(game.hands):>3} {'hand ' if len(game.hands) == 1 else 'hands'}"
    return f"{game.number:>4}  {game.started[:10]}  {preset:8}  {hands}  {ending:10}  {scores}\n"
