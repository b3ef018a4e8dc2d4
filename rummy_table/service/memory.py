"""The service's hold on its store, through damage and full disks."""

import logging
from contextlib import ExitStack, suppress
from pathlib import Path

from rummy_table.phrase import Prompt
from rummy_table.prompts.service import DataIsDamaged, GameWontOpen, NotSaved
from rummy_table.store import database
from rummy_table.store.database import Damaged, StoreError, explained
from rummy_table.store.store import Store, Unplayable
from rummy_table.table.effects import Saved, SaveDeck, SaveSettings, Trouble, Write

log = logging.getLogger("rummy_table")


class Memory:
    """Holds the folder's lock. `news` is what the people at the table should be told first."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._store: Store | None = None
        self.news: Prompt | None = None
        with ExitStack() as undo:
            self._lock = database.lock(folder)
            undo.callback(self.close)
            try:
                self._store = Store(folder)
                self.saved = self._load()
            except Damaged as error:
                self.saved, self.news = self._start_afresh(error), DataIsDamaged()
            undo.pop_all()

    @property
    def store(self) -> Store:
        assert self._store
        return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._lock.close()

    def recover(self, error: StoreError) -> Trouble:
        """After a failure, go back to what is really stored. If even that cannot be read, this raises."""
        if not isinstance(error, Damaged):
            log.error("%s", error)
            try:
                return Trouble(NotSaved(), self._load())
            except Damaged as worse:
                error = worse
        return Trouble(DataIsDamaged(), self._start_afresh(error))

    def _load(self) -> Saved:
        match = None
        try:
            match = self.store.latest_match()
        except Unplayable as error:
            log.error("%s", error)
            self.news = GameWontOpen()
        return Saved(self.store.settings(), self.store.decks(), match)

    def _start_afresh(self, error: Damaged) -> Saved:
        salvage: list[Write] = []
        if self._store:
            with suppress(StoreError):
                salvage += map(SaveDeck, self._store.decks())
                salvage.append(SaveSettings(self._store.settings()))
            self._store.close()
        with explained(self._folder):
            aside = database.set_aside(self._folder / database.FILE_NAME)
        log.error("%s. It was set aside as %s", error, aside)
        self._store = Store(self._folder)
        self._store.write(salvage)
        return self._load()
