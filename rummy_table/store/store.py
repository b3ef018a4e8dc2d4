"""Everything that the table remembers, in one folder."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from rummy_table.cards import Card
from rummy_table.seats import Seat
from rummy_table.store import codec, database, games
from rummy_table.store.database import StoreError, explained
from rummy_table.table.decks import Deck
from rummy_table.table.effects import (
    DeleteDeck,
    SaveDeck,
    SaveEntry,
    SaveGame,
    SaveResult,
    SaveSettings,
    Write,
)
from rummy_table.table.match import Match
from rummy_table.table.settings import Settings
from rummy_table.table.stats import Stats


class Unplayable(StoreError):
    """The latest game is stored whole, but the engine no longer accepts it."""


class Store:
    """Every method raises `StoreError` if the file fails it, and a failed write changes nothing."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        """Without `create`, a folder that has no database reads as empty and stays as it is."""
        self.path = folder / database.FILE_NAME
        with explained(self.path):
            if create:
                folder.mkdir(parents=True, exist_ok=True)
            self._db = database.connect(self.path if create or self.path.exists() else None)
        self._outside_version = self._data_version()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def write(self, writes: Iterable[Write]) -> None:
        """When this returns, the writes will survive a power cut."""
        with self._transaction("IMMEDIATE") as db:
            for write in writes:
                match write:
                    case SaveGame(setup):
                        games.begin(db, setup)
                    case SaveEntry():
                        games.append(db, write)
                    case SaveResult():
                        games.set_result(db, write)
                    case SaveSettings(settings):
                        db.executemany(
                            "REPLACE INTO settings VALUES (?, ?)", codec.encode_settings(settings).items()
                        )
                        db.execute("DELETE FROM players")
                        db.executemany("INSERT INTO players VALUES (?)", zip(settings.players))
                    case SaveDeck(deck):
                        db.execute("DELETE FROM tags WHERE deck = ?", (deck.name,))
                        rows = [(uid, deck.name, str(card)) for card, uid in deck.tags.items()]
                        db.executemany("INSERT INTO tags VALUES (?, ?, ?)", rows)
                    case DeleteDeck(name):
                        db.execute("DELETE FROM tags WHERE deck = ?", (name,))

    def settings(self) -> Settings:
        with self._transaction() as db:
            players = [name for (name,) in db.execute("SELECT name FROM players ORDER BY name")]
            return codec.decode_settings(dict(db.execute("SELECT name, value FROM settings")), players)

    def decks(self) -> tuple[Deck, ...]:
        tags: dict[str, dict[Card, bytes]] = {}
        with self._transaction() as db:
            for deck, card, uid in db.execute("SELECT deck, card, uid FROM tags ORDER BY length(deck), deck"):
                tags.setdefault(deck, {})[Card.parse(card)] = uid
        return tuple(Deck(name, cards) for name, cards in tags.items())

    def latest_match(self) -> Match | None:
        with self._transaction() as db:
            try:
                return games.latest_match(db)
            except (ValueError, LookupError, TypeError) as error:
                # The error's own words may name a hidden card, and this goes to the log.
                raise Unplayable(
                    "the latest game no longer replays; `rummy-table games` can export it"
                ) from error

    def record(self, game: int | None = None) -> str | None:
        with self._transaction() as db:
            return games.record(db, game)

    def games(self) -> list[games.StoredGame]:
        with self._transaction() as db:
            return list(games.listed(db))

    def stats(self) -> dict[Seat, Stats]:
        with self._transaction() as db:
            return games.stats(db)

    def changed_outside(self) -> bool:
        """Whether another program has written since the last call."""
        before, self._outside_version = self._outside_version, self._data_version()
        return before != self._outside_version

    def _data_version(self) -> int:
        with explained(self.path):
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    @contextmanager
    def _transaction(self, kind: str = "") -> Iterator[sqlite3.Connection]:
        with explained(self.path):
            self._db.execute(f"BEGIN {kind}")
            try:
                yield self._db
                self._db.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):  # SQLite has already rolled back after some errors
                    self._db.execute("ROLLBACK")
                raise
