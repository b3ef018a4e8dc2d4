"""Reaches a menu entry by its id, with key presses alone."""

from rummy_table.events import Brightness, Key, PartKind
from rummy_table.rules import OPTIONS
from rummy_table.seats import CENTRE
from rummy_table.sim.simulation import Simulation
from rummy_table.table.gestures import HOLD_SECONDS
from rummy_table.table.menus.base import Confirm, Menu
from rummy_table.table.menus.game_menu import GameMenu
from rummy_table.table.menus.home import Home
from rummy_table.table.play.ending import Ending
from rummy_table.table.play.play import Play
from rummy_table.table.settings import SETTINGS

_IN_GAME = ("undo", "check", "enter_card", "table", "misdeal", "home")
_AT_HOME = (
    "new_game",
    "continue",
    "settings",
    "how_to_play",
    "stats",
    "sound",
    "decks",
    "service",
    "shut_down",
)
_CHILDREN = {
    "settings": (*SETTINGS, "game", *OPTIONS),
    "new_game": ("start",),
    "decks": ("enrol",),
    "service": ("test_pads", "test_keys", "test_outputs", "assign_pads", "screen_driver", "parts"),
}
_PARENTS = {child: parent for parent, children in _CHILDREN.items() for child in children}
_MAX_HOPS = 16


def choose(simulation: Simulation, entry: str) -> None:
    """Confirms too, where the entry asks. An entry of the open menu comes before any other of that id."""
    if simulation.service.table.scene().brightness is Brightness.OFF:
        simulation.press(CENTRE, Key.MENU)
    first_offer = _offer(simulation)[0]
    if entry in (*first_offer, *_IN_GAME, *_AT_HOME, *_PARENTS):
        for _ in range(_MAX_HOPS):
            if entry in _offer(simulation)[0]:
                _select(simulation, entry)
                _confirm(simulation)
                return
            _hop(simulation, entry)
    raise ValueError(
        f"no menu offers {entry!r} now" + (f"; the open one has {first_offer}" if first_offer else "")
    )


def _hop(simulation: Simulation, entry: str) -> None:
    page, offered = simulation.service.table.page, _offer(simulation)[0]
    parent = _PARENTS.get(entry)
    if isinstance(page, Play) and isinstance(page.stage, Ending) and entry in page.stage.choices:
        simulation.press(_keys(simulation), Key.SEEN)
    elif isinstance(page, GameMenu) and entry not in (*_IN_GAME, *SETTINGS):
        _select(simulation, "home")
    elif parent and parent in offered:
        _select(simulation, parent)
    elif isinstance(page, Home) and entry in _IN_GAME and "continue" in offered:
        _select(simulation, "continue")
    else:
        simulation.press(CENTRE, Key.MENU)


def _offer(simulation: Simulation) -> tuple[list[str], int]:
    page = simulation.service.table.page
    if isinstance(page, Menu):
        return [item.id for item in page.items()], page.cursor
    if isinstance(page, Play) and isinstance(page.stage, Ending) and page.stage.choosing:
        return list(page.stage.choices), page.stage.cursor
    return [], 0


def _select(simulation: Simulation, entry: str) -> None:
    for _ in range(100):
        offered, cursor = _offer(simulation)
        if entry not in offered:
            break
        ahead = offered.index(entry) - cursor
        simulation.press(
            _keys(simulation), Key.MELD if ahead == 0 else Key.DISCARD if ahead > 0 else Key.SEEN
        )
        if ahead == 0:
            return
    raise ValueError(f"the keys do not reach {entry!r}")


def _confirm(simulation: Simulation) -> None:
    page = simulation.service.table.page
    if isinstance(page, Confirm):
        simulation.press(_keys(simulation), Key.MELD, HOLD_SECONDS + 0.2 if page.held else 0.1)


def _keys(simulation: Simulation) -> int:
    page = simulation.service.table.page
    working = page.context.stations.working(PartKind.KEYS)
    if not working:
        raise ValueError("no seat's keys work")
    return page.navigator.owner or working[0]
