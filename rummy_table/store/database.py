"""Opening, migrating and guarding the database file."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from rummy_table.errors import UserError
from rummy_table.store.schema import MIGRATIONS

FILE_NAME = "rummy-table.sqlite"

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreError(UserError):
    """The database cannot be read or written."""


class Damaged(StoreError):
    """The file is not a sound database of this program."""


class InUse(StoreError):
    """Another process has the database."""


def default_folder() -> Path:
    if state := os.environ.get("STATE_DIRECTORY"):  # set by systemd
        return Path(state.split(":")[0])
    return user_data_path("rummy-table")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns whatever the file can cause into a `StoreError`."""
    try:
        yield
    except StoreError:
        raise
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE:
            raise Damaged(f"{path} is damaged: {error}") from error
        raise StoreError(f"{path}: {error}") from error
    except OSError as error:
        raise StoreError(f"{error.filename or path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError) as error:  # a row that does not decode
        raise Damaged(f"{path} is damaged: {error}") from error


def lock(folder: Path) -> BinaryIO:
    """Claim the folder until the returned file is closed or the process ends."""
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        file = (folder / "lock").open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        file.close()
        raise InUse(f"another table is running on {folder}: stop it, or use another folder") from error
    return file


def connect(path: Path | None) -> sqlite3.Connection:
    """The database at the newest schema; with no path, an empty one in memory."""
    db = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False, timeout=2)
    try:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{path} was written by a newer Rummy Table (schema {version}; this one knows "
                f"{len(MIGRATIONS)}). It was left untouched: upgrade to open it."
            )
        if version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged(f"{path} is not a Rummy Table database")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # anything less can lose a commit in a power cut
        if path and 0 < version < len(MIGRATIONS):
            with closing(sqlite3.connect(_unused(path, f"schema-{version}"))) as backup:
                db.backup(backup)
        for reached, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {reached}; COMMIT")
    except BaseException:
        db.close()
        raise
    return db


def verify(path: Path) -> None:
    """Read the whole file, which takes too long for every start."""
    with explained(path):
        if path.exists():
            with closing(connect(path)) as db:
                (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise Damaged(f"{path} is damaged: {' '.join(verdict.split())}")


def set_aside(path: Path) -> Path:
    """Move a damaged database, with its log, to a name of its own."""
    aside = _unused(path, "damaged")
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside


def _unused(path: Path, kind: str) -> Path:
    names = (path.with_name(f"{path.stem}.{kind}-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())
