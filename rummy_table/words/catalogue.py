"""One language: a folder of TOML files, whose form docs/architecture.md describes."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = Path(__file__).with_name("english")


class Catalogue:
    """The templates of one language, by dotted key, such as `AiDiscards.action` or `keys.seen`."""

    def __init__(self, templates: Mapping[str, tuple[str, ...]]) -> None:
        self.templates = templates

    @classmethod
    def load(cls, folder: Path) -> "Catalogue":
        files = (tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.toml")))
        return cls({key: lines for tables in files for key, lines in _flattened(tables)})


@cache
def english() -> Catalogue:
    return Catalogue.load(ENGLISH)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, (value,) if isinstance(value, str) else tuple(value)
