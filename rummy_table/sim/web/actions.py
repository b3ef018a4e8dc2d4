"""What the page may ask for, checked before it reaches the table."""

from collections.abc import Callable, Container
from typing import Any

from rummy_table.ai import LEVELS
from rummy_table.cards import DECK
from rummy_table.errors import UserError, quoted
from rummy_table.events import Key
from rummy_table.rules import PRESETS
from rummy_table.seats import SEATS
from rummy_table.sim.web.browser_table import BrowserTable

Action = Callable[[BrowserTable], None]


def read_action(request: object) -> Action:
    if not isinstance(request, dict):
        raise UserError("an action is a JSON object")

    def field(name: str, kind: type, allowed: Container[Any] = (True, False)) -> Any:
        value = request.get(name)
        if type(value) is not kind or value not in allowed:
            raise UserError(f"{name} cannot be {quoted(value)}")
        return value

    match request.get("do"):
        case "tap":
            seat, card = field("seat", int, SEATS), field("id", int, range(len(DECK)))
            pad = None if request.get("pad") is None else field("pad", int, SEATS)
            return lambda browser: browser.tap(seat, card, pad)
        case "key":
            seat, key, down = (
                field("seat", int, SEATS),
                Key(field("key", str, list(Key))),
                field("down", bool),
            )
            return lambda browser: browser.set_key(seat, key, down=down)
        case "play":
            game, level = field("game", str, PRESETS), field("level", str, LEVELS)
            return lambda browser: browser.play(game, level)
        case "continue":
            return BrowserTable.resume
        case "auto":
            on = field("on", bool)
            return lambda browser: setattr(browser, "auto", on)
        case "fault":
            name, on = field("name", str, ("unplug", "flicker", "dead_screen")), field("on", bool)
            seat = field("seat", int, (0, *SEATS) if name == "dead_screen" else SEATS)
            return lambda browser: browser.set_fault(name, seat, on=on)
        case "power_cut":
            return BrowserTable.power_cut
        case other:
            raise UserError(f"there is no action {quoted(other)}")
