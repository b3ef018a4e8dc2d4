"""The production service on simulated chips, with the hands, eyes and ears of those around it."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from rummy_table.cards import DECK, Card
from rummy_table.devices.loop import Loop
from rummy_table.devices.wiring import Wiring
from rummy_table.events import Key
from rummy_table.outputs.panels import Frame
from rummy_table.screens import Drawing
from rummy_table.seats import CENTRE
from rummy_table.service.service import Service
from rummy_table.sim.chips.all_chips import AllChips
from rummy_table.sim.clock import VirtualLoop
from rummy_table.store.database import FILE_NAME
from rummy_table.store.store import Store
from rummy_table.table.decks import Deck
from rummy_table.table.effects import Event, SaveDeck, SaveSettings
from rummy_table.table.settings import Settings
from rummy_table.words import Catalogue

SIMULATOR_MARK = "simulator"  # a file that tells a simulated table's folder from a real one's
BOOT_SECONDS = 0.6
KEY_SECONDS = 0.06
SHORTEST_TAP_SECONDS = 0.1
TAP_GAP_SECONDS = 0.62  # a card counts again after half a second off the pad


def tags_of_pack(pack: int) -> dict[Card, bytes]:
    """NTAG-style UIDs of seven bytes."""
    return {card: bytes([0x04, 0x5A, card.suit, card.rank, 0x3C ^ pack, 0x61, 0x80]) for card in DECK}


TAGS = tags_of_pack(0)


def provide_deck(folder: Path) -> None:
    """Skip the first start of a table that has not had one."""
    if not (folder / FILE_NAME).exists():
        with Store(folder) as store:
            (folder / SIMULATOR_MARK).touch()
            store.write([SaveSettings(Settings(guided=True)), SaveDeck(Deck("Deck 1", TAGS))])


class Simulation:
    """What both clocks share: gestures, and the frames that have reached a panel."""

    chips: AllChips
    loop: Loop
    service: Service
    patience = 1.0  # seconds after which a gesture counts as unanswered

    def __init__(self, folder: Path, seed: int, catalogue: Catalogue | None = None) -> None:
        self.folder, self.catalogue = folder, catalogue
        self.on_shown: list[Callable[[int, Frame, Drawing], None]] = []
        self._chance = Random(seed)
        self._drawn: dict[int, tuple[Frame, Drawing]] = {}
        self._lifted_at: dict[tuple[int, bytes], float] = {}

    def wait(self, seconds: float) -> None:
        raise NotImplementedError

    def tell(self, event: Event) -> None:
        """Hand the service an event that no device sent."""
        raise NotImplementedError

    def frame(self, screen: int = CENTRE) -> Frame | None:
        """None unless the panel really shows it, pixel for pixel."""
        frame, drawing = self._drawn.get(screen, (None, None))
        return frame if drawing and self.chips.image(screen).tobytes() == drawing.image.tobytes() else None

    def words(self, screen: int = CENTRE) -> tuple[str, ...]:
        return self._drawn[screen][1].words if self.frame(screen) else ()

    def press(self, keys: int, key: Key, seconds: float = KEY_SECONDS) -> None:
        self.chips.set_key(keys, key, True)
        self.wait(seconds)
        self.chips.set_key(keys, key, False)
        self.wait(KEY_SECONDS)

    def tag_of(self, card: Card) -> bytes:
        return TAGS[card]

    def present(self, pad: int, card: Card) -> bool:
        """Hold a card on a pad until the table answers, as people do. Returns whether it did."""
        uid = self.tag_of(card)
        self.wait(
            max(0.0, self._lifted_at.get((pad, uid), -TAP_GAP_SECONDS) + TAP_GAP_SECONDS - self.loop.now())
        )
        before = self._signs()
        self.chips.place(pad, uid)
        self.wait(SHORTEST_TAP_SECONDS)
        answered = self.wait_until(lambda: self._signs() != before)
        self.chips.lift(pad, uid)
        self._lifted_at[pad, uid] = self.loop.now()
        self.wait(KEY_SECONDS)
        return answered

    def wait_until(self, happened: Callable[[], bool], seconds: float | None = None) -> bool:
        end = self.loop.now() + (self.patience if seconds is None else seconds)
        while not happened():
            if self.loop.now() >= end:
                return False
            self.wait(0.03)
        return True

    def _signs(self) -> object:
        return self.chips.tones[-1] if self.chips.tones else None, self._drawn.get(CENTRE)

    def _new_service(self) -> Service:
        self._drawn.clear()
        return Service(
            self.chips.wiring,
            self.chips.backends,
            self.loop,
            self.folder,
            power_off=lambda: None,
            chance=self._chance,
            catalogue=self.catalogue,
            on_shown=self._shown,
        )

    def _shown(self, screen: int, frame: Frame, drawing: Drawing) -> None:
        self._drawn[screen] = frame, drawing
        for listener in self.on_shown:
            listener(screen, frame, drawing)


class VirtualSimulation(Simulation):
    """One thread and a virtual clock."""

    loop: VirtualLoop
    _closed = False

    def __init__(
        self, folder: Path, wiring: Wiring, seed: int = 0, catalogue: Catalogue | None = None
    ) -> None:
        super().__init__(folder, seed, catalogue)
        self.loop = VirtualLoop()
        self.chips = AllChips(wiring, self.loop, seed)
        self.boot()

    def wait(self, seconds: float) -> None:
        if self._closed:
            raise ValueError("this table has been closed")
        self.loop.advance(seconds)

    def tell(self, event: Event) -> None:
        self.service.handle(event)

    def boot(self) -> None:
        self.service = self._new_service()
        self.service.start()
        self.wait(BOOT_SECONDS)

    def cut_power(self, *, chips_too: bool = True) -> None:
        """Without `chips_too` only the service dies, wherever it was."""
        self.loop.clear()
        (self.chips.power_cut if chips_too else self.chips.restart_host)()
        self.service.memory.close()

    def close(self) -> None:
        self.service.stop()
        self.chips.close()
        self._closed = True
