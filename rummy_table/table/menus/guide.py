"""The first start: the screen, the keys, the pads and a deck."""

from rummy_table.table.answers import IGNORE, Answer, Open
from rummy_table.table.menus.decks import Enrol
from rummy_table.table.menus.service import DriverTest, KeyTest, PadTest
from rummy_table.table.page import Page
from rummy_table.table.stations import Stations
from rummy_table.table.stored import Stored


def first_start(stored: Stored, stations: Stations) -> Page:
    def keys() -> Answer:
        return Open(KeyTest(stations, then=pads))

    def pads() -> Answer:
        return Open(PadTest(stations, then=deck))

    def deck() -> Answer:
        return stored.settings_with(guided=True), IGNORE if stored.decks.by_name else Open(Enrol(stored))

    return DriverTest(stored, then=keys)
