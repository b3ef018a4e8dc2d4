"""Testing the parts, and telling the table where they are."""

from collections.abc import Callable

from rummy_table.events import SCREEN_DRIVERS, SEAT_KEYS, Key, Light, Part, PartKind, Tone, is_random_uid
from rummy_table.seats import CENTRE, SEATS
from rummy_table.table.menus.base import Item, Menu, rows_to_read
from rummy_table.table.page import Navigator, Notice, Page
from rummy_table.table.scene import KeyLabels, Message, Screen

DRIVER_SECONDS = 5.0
LIGHT_SECONDS = 1.0


class ServiceMenu(Menu):
    title = "Service"

    def items(self) -> list[Item]:
        failed = len(self.context.stations.failed)
        return [
            Item("test_pads", "Test the pads", self.opener(PadTest)),
            Item("test_keys", "Test the keys", self.opener(KeyTest)),
            Item("test_outputs", "Test lights, screens", self.opener(OutputTest)),
            Item("assign_pads", "Assign pads to seats", self.opener(AssignPads)),
            Item("screen_driver", "Centre screen driver", self.opener(DriverTest)),
            Item("parts", "Parts", self.opener(self._parts), f"{failed} down" if failed else "all well"),
        ]

    def _parts(self, navigator: Navigator) -> Page:
        stations = self.context.stations
        rows = [(str(part), "down" if part in stations.failed else "works") for part in stations.parts]
        return rows_to_read(navigator, "Parts", rows)


class _Test(Page):
    """A test that every seat joins. Menu leaves it, so that a broken part is no dead end."""

    exclusive = False

    def __init__(self, navigator: Navigator, then: Callable[[], None] | None = None) -> None:
        super().__init__(navigator)
        self._then = then

    def press_menu(self) -> None:
        self.navigator.back()
        if self._then:
            self._then()

    def passed(self, text: str) -> None:
        self.context.sound(Tone.TURN)
        if self._then:
            self.press_menu()
        else:
            self.navigator.swap(Notice(self.navigator, Message("Passed", (text,))))


class DriverTest(_Test):
    """Tries each driver in turn, as the wrong one shows noise."""

    _DRIVERS = (None, *SCREEN_DRIVERS)

    def __init__(self, navigator: Navigator, then: Callable[[], None] | None = None) -> None:
        super().__init__(navigator, then)
        self._trying = self._DRIVERS.index(self.context.settings.centre_driver)
        self._next_at = self.context.now + DRIVER_SECONDS

    @property
    def centre_driver(self) -> str | None:
        return self._DRIVERS[self._trying]

    @property
    def deadline(self) -> float:
        return self._next_at

    def update(self) -> None:
        if self.context.now >= self._next_at:
            self._trying = (self._trying + 1) % len(self._DRIVERS)
            self._next_at = self.context.now + DRIVER_SECONDS

    def screens(self) -> dict[int, Screen]:
        seats = Screen(Message("Welcome", ("Press a key when you can read the centre screen.",)))
        text = ("Press a key when you can read this.", f"Driver: {self.centre_driver or 'as in the config'}")
        return self.around_the_table(seats) | {CENTRE: Screen(Message("Rummy Table", text))}

    def press(self, keys: int, key: Key) -> None:
        self.press_menu()

    def press_menu(self) -> None:
        self.context.change_settings(centre_driver=self.centre_driver)
        super().press_menu()


class KeyTest(_Test):
    def __init__(self, navigator: Navigator, then: Callable[[], None] | None = None) -> None:
        super().__init__(navigator, then)
        self._left = [(seat, key) for seat in self.context.stations.wired(PartKind.KEYS) for key in SEAT_KEYS]
        self._heard = "Menu skips this."

    def screen(self) -> Screen:
        seat, key = self._left[0]
        return Screen(
            Message("The keys", (f"Press {key.title()} at seat {seat}.", self._heard)),
            KeyLabels("Seen", "Meld", "Discard"),
        )

    def lights(self) -> dict[int, Light]:
        return {self._left[0][0]: Light.GREEN}

    def press(self, keys: int, key: Key) -> None:
        if (keys, key) != self._left[0]:
            self._heard = f"That was {key.title()} at seat {keys}. Menu skips this."
        elif len(self._left) > 1:
            del self._left[0]
            self._heard = "Menu skips this."
        else:
            self.passed("Every key works.")


class PadTest(_Test):
    reads_any_tag = True

    def __init__(self, navigator: Navigator, then: Callable[[], None] | None = None) -> None:
        super().__init__(navigator, then)
        self._left = self.context.stations.wired(PartKind.PAD)

    def screen(self) -> Screen:
        text = f"Tap a card of your deck on pad {', '.join(map(str, self._left))}."
        return Screen(Message("The pads", (text, "Menu skips this.")))

    def lights(self) -> dict[int, Light]:
        return dict.fromkeys(self._left, Light.GREEN)

    def tag(self, pad: int, uid: bytes) -> None:
        if is_random_uid(uid):  # some readers see phones and miss the deck's tags
            self.context.bounce(pad, "Not a playing card", "Use a real card of your deck.")
        elif self._left == [pad]:
            self.passed("Every pad reads.")
        elif pad in self._left:
            self._left.remove(pad)
            self.context.sound(Tone.MOVE)


class OutputTest(_Test):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._light = Light.GREEN
        self._next_at = self.context.now + LIGHT_SECONDS

    @property
    def deadline(self) -> float:
        return self._next_at

    def update(self) -> None:
        if self.context.now >= self._next_at:
            self._light = Light.RED if self._light is Light.GREEN else Light.GREEN
            self._next_at = self.context.now + LIGHT_SECONDS

    def screens(self) -> dict[int, Screen]:
        text = (f"Every {self._light} light is on.", "Menu goes back.")
        return {
            seat: Screen(
                Message(f"Screen {seat}" if seat else "Centre screen", text, bounce=self._light is Light.RED)
            )
            for seat in (CENTRE, *self.context.stations.wired(PartKind.SCREEN))
        }

    def lights(self) -> dict[int, Light]:
        return dict.fromkeys(SEATS, self._light)


class AssignPads(_Test):
    """Asks for a tap at each seat that has a pad, and so learns which reader lies there."""

    reads_any_tag = True

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._seats = self.context.stations.wired(PartKind.PAD)
        self._tapped: list[int] = []

    def screen(self) -> Screen:
        text = f"Tap a card on the pad that lies at seat {self._seats[len(self._tapped)]}."
        return Screen(Message("Assign pads", (text, "Menu cancels.")))

    def lights(self) -> dict[int, Light]:
        return {self._seats[len(self._tapped)]: Light.GREEN}

    def tag(self, pad: int, uid: bytes) -> None:
        if pad in self._tapped:
            seat = self._seats[self._tapped.index(pad)]
            self.context.bounce(seat, f"That is seat {seat}'s pad", "Tap the next one.")
            return
        self._tapped.append(pad)
        if len(self._tapped) == len(self._seats):
            moves = dict(zip(self._tapped, self._seats, strict=True))
            lay = {pad: self.context.stations.placed(Part(PartKind.PAD, pad)).seat for pad in self._seats}
            self.context.change_settings(pad_seats={pad: moves[seat] for pad, seat in lay.items()})
            self.passed("Each pad has its seat.")
