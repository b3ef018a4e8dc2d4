"""`rummy-table stats`: print what the Stats screen shows."""

import argparse
import json

from rummy_table.cli.arguments import add_data_argument
from rummy_table.store.store import Store
from rummy_table.table.stats import FIGURES
from rummy_table.words import Speaker, english


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    with Store(args.data, create=False) as store:
        everyone = store.stats()
    speaker = Speaker(english())
    if args.json:
        players = [
            {"name": speaker.label(who), "ai": who.ai}
            | {figure: getattr(stats, figure) for figure in FIGURES}
            for who, stats in everyone.items()
        ]
        print(json.dumps({"players": players}))
        return 0
    for who, stats in everyone.items():
        print(speaker.label(who))
        for figure in FIGURES:
            print(f"  {speaker.term('figures', figure):15}{stats.written(figure):>7}")
    if not everyone:
        print(f"No named player or AI has finished a hand in {args.data}.")
    return 0
