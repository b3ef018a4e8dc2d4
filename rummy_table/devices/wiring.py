"""What is connected where. Pins are BCM numbers."""

from dataclasses import dataclass

from rummy_table.events import Key, Part, PartKind
from rummy_table.seats import CENTRE

SCREEN_ADDRESSES = range(0x3C, 0x3E)
MULTIPLEXER_ADDRESSES = range(0x70, 0x78)
MULTIPLEXER_CHANNELS = range(8)


@dataclass(frozen=True)
class PadWiring:
    """The serial port of a PN532."""

    port: str


@dataclass(frozen=True)
class KeyWiring:
    """The pins of a seat's three keys."""

    seen: int
    meld: int
    discard: int


@dataclass(frozen=True)
class LightWiring:
    """The pins of a seat's two lights."""

    green: int
    red: int


@dataclass(frozen=True)
class ScreenWiring:
    """A panel's controller, and its place on the I2C bus."""

    driver: str
    channel: int | None = None  # of the multiplexer; None for a screen on the bus itself
    address: int = 0x3C


@dataclass(frozen=True)
class PodWiring:
    """Which pod serves a seat, and its screen if it has one."""

    id: bytes
    port: str  # where it is expected; it is found on any pod's port
    screen: ScreenWiring | None = None


@dataclass(frozen=True)
class SeatWiring:
    """A pod, or any of the other four."""

    number: int
    pad: PadWiring | None = None
    keys: KeyWiring | None = None
    lights: LightWiring | None = None
    screen: ScreenWiring | None = None
    pod: PodWiring | None = None


@dataclass(frozen=True)
class CentreWiring:
    """The parts in the middle of the table: a screen, the Menu key and the buzzer."""

    screen: ScreenWiring
    menu: int
    buzzer: int | None = None


@dataclass(frozen=True)
class I2cWiring:
    """The screens' bus, with its multiplexer and reset pins."""

    bus: int = 1
    multiplexer: int | None = None  # the address of a TCA9548A
    multiplexer_reset: int | None = None
    screen_reset: int | None = None  # one pin for all the screens


@dataclass(frozen=True)
class Wiring:
    """`pads`, `keys`, `lights` and `screens` are those wired straight to the Pi."""

    centre: CentreWiring
    seats: tuple[SeatWiring, ...]
    i2c: I2cWiring = I2cWiring()

    @property
    def pads(self) -> dict[int, PadWiring]:
        return {seat.number: seat.pad for seat in self.seats if seat.pad}

    @property
    def pods(self) -> dict[int, PodWiring]:
        return {seat.number: seat.pod for seat in self.seats if seat.pod}

    @property
    def ports(self) -> dict[int, str]:
        return {seat.number: place.port for seat in self.seats if (place := seat.pad or seat.pod)}

    @property
    def keys(self) -> dict[int, dict[Key, int]]:
        """The pin of every key by seat, the centre's Menu key included."""
        return {CENTRE: {Key.MENU: self.centre.menu}} | {
            seat.number: {Key.SEEN: keys.seen, Key.MELD: keys.meld, Key.DISCARD: keys.discard}
            for seat in self.seats
            if (keys := seat.keys)
        }

    @property
    def lights(self) -> dict[int, LightWiring]:
        return {seat.number: seat.lights for seat in self.seats if seat.lights}

    @property
    def screens(self) -> dict[int, ScreenWiring]:
        return {CENTRE: self.centre.screen} | {seat.number: seat.screen for seat in self.seats if seat.screen}

    @property
    def parts(self) -> frozenset[Part]:
        """Every pad, set of keys and screen that is wired."""
        return frozenset(
            [Part(PartKind.PAD, seat) for seat in (*self.pads, *self.pods)]
            + [Part(PartKind.KEYS, seat) for seat in (*self.keys, *self.pods)]
            + [Part(PartKind.SCREEN, seat) for seat in self.screens]
            + [Part(PartKind.SCREEN, seat) for seat, pod in self.pods.items() if pod.screen]
        )

    def seats_with(self, kind: PartKind) -> list[int]:
        return sorted(part.seat for part in self.parts if part.kind is kind and part.seat != CENTRE)
