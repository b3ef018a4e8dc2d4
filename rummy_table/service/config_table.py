"""Reads one TOML table strictly. Every complaint names the file, the key and the nearest valid value."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from rummy_table.errors import UserError, quoted


class ConfigError(UserError):
    """A config file that cannot be read, or that describes a table that cannot work."""


class ConfigTable:
    """Hands out one table's values, each checked for its type and range."""

    def __init__(self, path: Path, name: str, values: dict[str, Any], keys: Sequence[str]) -> None:
        self._path = path
        self._name = name
        self._values = values
        for key in values:
            if key not in keys:
                self.refuse(None, f"unknown key {quoted(key)}; {_suggest(key, keys)}")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def name(self, key: str | None) -> str:
        return ".".join(part for part in (self._name, key) if part)

    def refuse(self, key: str | None, reason: str) -> NoReturn:
        raise ConfigError(": ".join(part for part in (str(self._path), self.name(key), reason) if part))

    def table(self, key: str, keys: Sequence[str]) -> "ConfigTable":
        """A table that is left out reads as an empty one."""
        values = self._values.get(key, {})
        if not isinstance(values, dict):
            self.refuse(key, f"must be a table with the keys {', '.join(keys)}, not {_shown(values)}")
        return ConfigTable(self._path, self.name(key), values, keys)

    def number(self, key: str, valid: range, what: str, spec: str = "d") -> int:
        """`spec` formats the numbers in a complaint."""
        expected = f"{what} from {valid[0]:{spec}} to {valid[-1]:{spec}}"
        value = self._required(key, expected)
        if type(value) is not int:
            hint = ", without quotes" if isinstance(value, str) else ""
            self.refuse(key, f"must be {expected}{hint}, not {_shown(value)}")
        if value not in valid:
            given = f"{value:{spec}}" if abs(value) < 1 << 32 else "so large a number"
            nearest = min(max(value, valid[0]), valid[-1])
            self.refuse(key, f"must be {expected}, not {given}; the nearest is {nearest:{spec}}")
        return value

    def text(self, key: str, what: str) -> str:
        value = self._required(key, what)
        if not isinstance(value, str):
            self.refuse(key, f"must be {what}, in quotes, not {_shown(value)}")
        return value

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """In any case, since chips are printed in capitals."""
        value = self.text(key, f"one of {', '.join(choices)}")
        if value.lower() not in choices:
            self.refuse(key, f"{quoted(value)} is unknown; {_suggest(value, choices)}")
        return value.lower()

    def _required(self, key: str, what: str) -> object:
        if key not in self._values:
            self.refuse(key, f"is missing; it must be {what}")
        return self._values[key]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 1 << 32:  # too long for repr() to accept, perhaps
        return "a number"
    if isinstance(value, str | int | float):
        return quoted(value)
    if isinstance(value, list):
        return "a list"
    return "a table" if isinstance(value, dict) else "a date or time"


def _suggest(word: str, choices: Sequence[str]) -> str:
    listed = f"choose from {', '.join(choices)}"
    nearest = get_close_matches(word[:40].lower(), choices, n=1, cutoff=0.5)
    return f"did you mean {nearest[0]!r}? Otherwise {listed}" if nearest else listed
