"""A name, typed with three keys."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from rummy_table.prompts.menus import NameIsFull, NameSoFar
from rummy_table.seats import MAX_NAME_LENGTH, Seat
from rummy_table.table.answers import IGNORE, Answer, Bounce
from rummy_table.table.menus.base import Item, Menu, entry

# Each choice of Accent takes the last letter one step round its ring.
_RINGS = (
    *("aáàâäãåæąăā", "cçčć", "dďđð", "eéèêëěęėē", "gğ", "iíìîïī", "lłľ", "nñńň", "oóòôöõøőœ"),
    *("rř", "sšśşș", "tťțþ", "uúùûüůűū", "yýÿ", "zžźż"),
)
_NEXT_ACCENT = {letter: ring[(at + 1) % len(ring)] for ring in _RINGS for at, letter in enumerate(ring)}


class NameEntry(Menu):
    """A name, a letter at a time."""

    at = "A"

    def __init__(self, done: Callable[[Seat], Answer]) -> None:
        self._done = done
        self._set("")

    def items(self) -> list[Item]:
        name, last = self._name, self._name[-1:].lower()
        return [
            Item("accent", partial(self._set, name[:-1] + _NEXT_ACCENT.get(last, last))),
            Item("erase", partial(self._set, name[:-1])),
            Item("done", partial(self._done, Seat(" ".join(name.split())))),
            *(Item(letter, partial(self._add, letter), letter) for letter in ascii_uppercase + digits + "-"),
            Item(" ", partial(self._add, " "), entry("space")),
        ]

    def _add(self, letter: str) -> Answer:
        return Bounce(NameIsFull()) if len(self._name) == MAX_NAME_LENGTH else self._set(self._name + letter)

    def _set(self, name: str) -> Answer:
        self._name = name.lstrip().title()
        self.title = NameSoFar(self._name)
        return IGNORE
