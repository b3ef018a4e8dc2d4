"""Each player's figures."""

from collections.abc import Mapping
from functools import partial

from rummy_table.phrase import Term
from rummy_table.seats import Seat
from rummy_table.table.answers import Answer, Close, Open
from rummy_table.table.menus.base import Item, Menu, entry, rows_to_read
from rummy_table.table.stats import FIGURES, Stats


class StatsMenu(Menu):
    """Lists everybody who has finished a hand."""

    title = Term("titles", "stats")

    def __init__(self, stats: Mapping[Seat, Stats]) -> None:
        self._stats = stats

    def items(self) -> list[Item]:
        items = [
            Item(who.ai or f"name:{who.name}", partial(self._figures, who), who, stats.games_won)
            for who, stats in self._stats.items()
        ]
        return items or [Item("none", Close, entry("no_hands"))]

    def _figures(self, who: Seat) -> Answer:
        return Open(
            rows_to_read(who, [(Term("figures", name), self._stats[who].written(name)) for name in FIGURES])
        )
