"""The table: an event in; effects, the public view and each seat's view out."""

from random import Random

from rummy_table.events import (
    Brightness,
    Key,
    KeyChanged,
    Part,
    PartFailed,
    PartKind,
    PartRecovered,
    TagArrived,
    TagLeft,
    TagsCollided,
)
from rummy_table.prompts.decks import TwoCardsAtOnce, UnknownTag
from rummy_table.prompts.menus import MenuIsBusy
from rummy_table.prompts.service import PartName, TryDriver
from rummy_table.public_events import Bounced, Doubted, Heard, PartCameBack, PartWentDown
from rummy_table.seats import CENTRE
from rummy_table.table import gate
from rummy_table.table.answers import BackTo, Bounce, Open
from rummy_table.table.conductor import Conductor
from rummy_table.table.decks import Decks
from rummy_table.table.effects import (
    DecksChanged,
    Effect,
    Event,
    Saved,
    StartGame,
    StatsLoaded,
    Thought,
    Trouble,
)
from rummy_table.table.gestures import Gestures
from rummy_table.table.inputs import MenuPress, Motion, Press, Tag, Tap
from rummy_table.table.match import Match
from rummy_table.table.menu_lock import MenuLock
from rummy_table.table.menus.guide import first_start
from rummy_table.table.menus.stats import StatsMenu
from rummy_table.table.page import Page, Showing, tell
from rummy_table.table.stations import Stations
from rummy_table.table.stored import Stored
from rummy_table.table.tags import Echoes, Strangers
from rummy_table.views import Presentation, PublicView, SeatView

DIM_SECONDS = 120.0
BLANK_SECONDS = 600.0


class Table:
    """Turns the devices' events into inputs for the pages. It does no I/O, and is told the time."""

    def __init__(self, saved: Saved, wired: frozenset[Part], chance: Random, now: float) -> None:
        self.stored = Stored(saved)
        self.stations = Stations(wired)
        self.stations.assign_pads(saved.settings.pad_seats)
        self.menu_lock = MenuLock()
        self._conductor = Conductor(self.stored, self.stations, chance, now)
        self.stack = self._conductor.stack
        self._gestures, self._echoes, self._strangers = Gestures(), Echoes(), Strangers()
        self._now = self._last_use = now
        self._facing = 1
        if not saved.settings.guided:
            self.stack.open(first_start(self.stored, self.stations))
        self._moment = self._take_stock()

    @property
    def page(self) -> Page:
        return self.stack.front

    @property
    def match(self) -> Match | None:
        return self.stored.match

    def handle(self, event: Event, now: float) -> list[Effect]:
        conductor = self._conductor
        self._now = conductor.now = now
        for press in self._gestures.due(now):
            self._key(press)
        self._dispatch(event)
        conductor.settle()
        self.menu_lock.follow(self.page, now)
        self._moment = self._take_stock()
        effects, conductor.effects = conductor.effects, []
        return effects

    def public_view(self) -> PublicView:
        return gate.public_view(self._moment)

    def seat_view(self, seat: int) -> SeatView:
        return gate.seat_view(self._moment, seat)

    @property
    def deadline(self) -> float | None:
        """When the table next wants a `Tick`."""
        times = [self._last_use + DIM_SECONDS, self._last_use + BLANK_SECONDS, self.menu_lock.deadline]
        times += [page.deadline for page in self.stack.running()]
        coming = [time for time in times if time is not None and time > self._now]
        if (repeat := self._gestures.deadline) is not None:
            coming.append(repeat)
        return min(coming, default=None)

    def _dispatch(self, event: Event) -> None:
        conductor = self._conductor
        match event:
            case KeyChanged():
                asleep = self._brightness() is Brightness.OFF
                if event.down:
                    self._last_use = self._now
                if not (asleep and event.down):
                    for press in self._gestures.change(event, self._now):
                        self._key(press)
            case TagArrived(pad, uid):
                self._tag(self._placed(pad), uid)
            case TagLeft(pad, uid):
                self._echoes.left(self._placed(pad), uid)
            case TagsCollided(pad):
                self._last_use, pad = self._now, self._placed(pad)
                conductor.act(Bounce(TwoCardsAtOnce(self._echoes.has_counted(pad)), pad))
            case PartFailed() | PartRecovered():
                self._part_changed(event)
            case Thought():
                conductor.give(event)
            case StatsLoaded(stats):
                conductor.act(Open(StatsMenu(stats)))
            case DecksChanged(decks):
                self.stored.decks = Decks(decks)
            case StartGame():
                self._last_use = self._now
                conductor.act(event)
            case Trouble(news, saved):
                self._last_use = self._now
                if saved:
                    self.stored.load(saved)
                    self.stations.assign_pads(saved.settings.pad_seats)
                    conductor.act(BackTo())
                conductor.act(tell(news))

    def _key(self, press: Press) -> None:
        conductor, pressed = self._conductor, press.motion is Motion.PRESS
        if press.key is not Key.MENU and self.page.exclusive:
            if owner := self.menu_lock.held_against(press.keys, self._now):
                if pressed:
                    conductor.act(Bounce(MenuIsBusy(owner), press.keys))
                return
            if pressed:
                self.menu_lock.take(press.keys, self._now)
        if pressed:
            conductor.act(Heard())
        if not self._means_menu(press):
            conductor.give(press, press.keys)
        elif pressed:
            if self.page is self.stack.pages[0]:
                self.menu_lock.release()
            conductor.give(MenuPress())

    def _means_menu(self, press: Press) -> bool:
        """While the Menu key is stuck, Discard with Seen held takes its place."""
        stuck = Part(PartKind.KEYS, CENTRE) in self.stations.failed
        return press.key is Key.MENU or (
            stuck and press.key is Key.DISCARD and press.keys in self._gestures.peeking
        )

    def _tag(self, pad: int, uid: bytes) -> None:
        conductor, found = self._conductor, self.stored.decks.find(uid)
        if not found and not self.page.reads_any_tag:
            if self._strangers.is_new(pad, uid, self._now):
                self._last_use = self._now
                conductor.act(Bounce(UnknownTag(), pad))
            return
        echo = self._echoes.is_echo(pad, uid)
        if not echo:
            self._last_use = self._now
            conductor.act(Heard())
        if found and not self.page.reads_any_tag:
            conductor.give(Tap(pad, found.card, self._now, found.deck.name, echo=echo), pad)
        elif not echo:
            conductor.give(Tag(pad, uid), pad)
        # A reading that was refused may itself have been the echo.
        if not echo and not any(isinstance(effect, Bounced | Doubted) for effect in conductor.effects):
            self._echoes.counted(pad, uid)

    def _part_changed(self, event: PartFailed | PartRecovered) -> None:
        part = event.part
        self.stations.report(part, works=isinstance(event, PartRecovered))
        name = PartName(*self.stations.placed(part))
        if isinstance(event, PartRecovered):
            self._conductor.act(PartCameBack(name))
            return
        self._conductor.act(PartWentDown(name, event.reason))
        if part.kind is PartKind.KEYS:
            self._gestures.let_go(part.seat)
            if self.menu_lock.owner == part.seat:
                self.menu_lock.release()

    def _placed(self, pad: int) -> int:
        return self.stations.placed(Part(PartKind.PAD, pad)).seat

    def _take_stock(self) -> gate.Moment:
        showing, settings, match = self.page.show(), self.stored.settings, self._conductor.match_on_show
        people = filter(match.is_person, showing.to_act) if match else ()
        self._facing = self.menu_lock.owner or min(people, default=self._facing)
        return gate.Moment(
            showing=showing,
            bounce=self.stack.bounce,
            match=match,
            menu_owner=self.menu_lock.owner,
            peeking=self._gestures.peeking,
            stations=self.stations,
            settings=settings,
            presentation=self._presentation(showing),
        )

    def _presentation(self, showing: Showing) -> Presentation:
        settings, prompt = self.stored.settings, showing.prompt
        players = (self.match.rules if self.match else settings.rules).players
        return Presentation(
            look=showing.look or settings.look,
            brightness=self._brightness(),
            quarter_turns=settings.quarter_turns(far_side=self._facing > (players + 1) // 2),
            centre_driver=prompt.driver if isinstance(prompt, TryDriver) else settings.centre_driver,
            sound=settings.sound,
        )

    def _brightness(self) -> Brightness:
        if self._now >= self._last_use + BLANK_SECONDS:
            return Brightness.OFF
        return Brightness.DIM if self._now >= self._last_use + DIM_SECONDS else Brightness.FULL
