"""The table: an event in, effects out, and a scene to show."""

from dataclasses import replace
from random import Random

from rummy_table.events import (
    Brightness,
    Key,
    KeyChanged,
    Light,
    Part,
    PartFailed,
    PartKind,
    PartRecovered,
    TagArrived,
    TagLeft,
    TagsCollided,
    Tone,
)
from rummy_table.seats import CENTRE, SEATS
from rummy_table.table.context import BLINK_SECONDS, BOUNCE_SECONDS, Context
from rummy_table.table.decks import Decks
from rummy_table.table.effects import (
    Announce,
    DecksChanged,
    Effect,
    Event,
    Saved,
    StartGame,
    StatsLoaded,
    Thought,
    Trouble,
)
from rummy_table.table.gestures import Gesture, Motion
from rummy_table.table.match import Match
from rummy_table.table.menus.guide import start_guide
from rummy_table.table.menus.home import Home, open_game
from rummy_table.table.menus.stats import StatsMenu
from rummy_table.table.page import Navigator, Notice, Page, Tap
from rummy_table.table.play.play import Play
from rummy_table.table.scene import Scene, Screen
from rummy_table.table.tags import Echoes, Strangers

DIM_SECONDS = 120.0
BLANK_SECONDS = 600.0
MENU_OWNER_SECONDS = 30.0  # a seat that walks away must not lock the others out


class Table:
    def __init__(self, saved: Saved, wired: frozenset[Part], chance: Random, now: float) -> None:
        self._context = Context(saved, wired, chance, now)
        self._navigator = Navigator(self._context, Home)
        self._echoes = Echoes()
        self._strangers = Strangers()
        self._last_use = now
        self._owner_until = now
        self._facing = 1
        if not saved.settings.guided:
            start_guide(self._navigator)

    @property
    def page(self) -> Page:
        return self._navigator.page

    @property
    def match(self) -> Match | None:
        return self._context.match

    def handle(self, event: Event, now: float) -> list[Effect]:
        context = self._context
        context.now = now
        for gesture in context.gestures.due(now):
            self._gesture(gesture)
        if context.bounced and now >= context.bounced.since + BOUNCE_SECONDS:
            context.bounced = None
        if now >= self._owner_until:
            self._navigator.owner = None
        self._dispatch(event)
        self.page.update()
        if not self.page.exclusive:
            self._navigator.owner = None
        self._facing = self.page.facing or self._facing
        effects, context.effects = context.effects, []
        return effects

    @property
    def deadline(self) -> float | None:
        """When the table next wants a `Tick`."""
        context = self._context
        times = [self._last_use + DIM_SECONDS, self._last_use + BLANK_SECONDS, self.page.deadline]
        if context.bounced:
            times += [context.bounced.since + BLINK_SECONDS, context.bounced.since + BOUNCE_SECONDS]
        if self._navigator.owner:
            times.append(self._owner_until)
        coming = [time for time in times if time is not None and time > context.now]
        if (repeat := context.gestures.deadline) is not None:
            coming.append(repeat)
        return min(coming, default=None)

    def scene(self) -> Scene:
        context = self._context
        screens, lights = self.page.screens(), self.page.lights()
        if bounce := context.bounced:
            screens[CENTRE] = screens[bounce.seat] = Screen(bounce.message)
            if context.now < bounce.since + BLINK_SECONDS:
                lights[bounce.seat] = Light.BLINK
        look, alert = self.page.look, context.stations.alert
        centre = replace(screens[CENTRE], look=look, alert=alert, quarter_turns=self._quarter_turns())
        seat_alert = "" if context.stations.has_screen(CENTRE) else alert
        seats = {
            seat: replace(screens.get(seat, Screen()), look=look, alert=seat_alert)
            for seat in context.stations.wired(PartKind.SCREEN)
        }
        return Scene(
            screens={CENTRE: centre, **seats},
            lights={seat: lights.get(seat, Light.OFF) for seat in SEATS},
            brightness=self._brightness(),
            centre_driver=self.page.centre_driver,
        )

    def _dispatch(self, event: Event) -> None:
        context = self._context
        match event:
            case KeyChanged():
                asleep = self._brightness() is Brightness.OFF
                if event.down:
                    self._last_use = context.now
                if not (asleep and event.down):
                    for gesture in context.gestures.change(event, context.now):
                        self._gesture(gesture)
            case TagArrived(pad, uid):
                self._tag(self._placed(pad), uid)
            case TagLeft(pad, uid):
                self._echoes.left(self._placed(pad), uid)
            case TagsCollided(pad):
                self._collision(self._placed(pad))
            case PartFailed(part) | PartRecovered(part):
                self._part_changed(event, part)
            case Thought():
                if isinstance(self.page, Play):
                    self.page.thought(event)
            case StatsLoaded(stats):
                self._navigator.open(StatsMenu(self._navigator, stats))
            case DecksChanged(decks):
                context.decks = Decks(decks)
            case StartGame(rules, seats, dealer):
                self._last_use = context.now
                context.start_game(rules, seats, dealer)
                open_game(self._navigator)
            case Trouble(message, saved):
                self._last_use = context.now
                context.bounced = None
                if saved:
                    context.load(saved)
                    self._navigator.home()
                self._navigator.open(Notice(self._navigator, message))

    def _gesture(self, gesture: Gesture) -> None:
        context, navigator = self._context, self._navigator
        keys, key, motion = gesture
        pressed = motion is Motion.PRESS
        if key is not Key.MENU and self.page.exclusive:
            if navigator.owner not in (None, keys):
                if pressed:
                    context.bounce(keys, f"Seat {navigator.owner} has the menu", "Wait until it is free.")
                return
            if pressed:
                navigator.owner, self._owner_until = keys, context.now + MENU_OWNER_SECONDS
        if not pressed:
            (self.page.hold if motion is Motion.HOLD else self.page.repeat)(keys, key)
            return
        context.sound(Tone.CLICK)
        bounced, context.bounced = context.bounced, None
        # Seen only puts a bounce away, unless pressing Seen is what the bounce asked for.
        in_the_way = bounced and not bounced.message.paragraphs[0].startswith("Press Seen")
        if key is Key.MENU or self._stands_in_for_menu(keys, key):
            self.page.press_menu()
        elif not (in_the_way and key is Key.SEEN):
            self.page.press(keys, key)

    def _stands_in_for_menu(self, keys: int, key: Key) -> bool:
        """While the Menu key is down, Discard with Seen held takes its place."""
        menu_is_down = Part(PartKind.KEYS, CENTRE) in self._context.stations.failed
        return menu_is_down and key is Key.DISCARD and self._context.gestures.peeking(keys)

    def _tag(self, pad: int, uid: bytes) -> None:
        context = self._context
        found = context.decks.find(uid)
        if not found and not self.page.reads_any_tag:
            if self._strangers.is_new(pad, uid, context.now):
                self._last_use = context.now
                context.bounce(
                    pad, "Unknown tag", "That is no card of an enrolled deck. Take it off the pad."
                )
            return
        echo = self._echoes.is_echo(pad, uid)
        if not echo:
            self._last_use = context.now
            context.bounced = None
            context.sound(Tone.CLICK)
        if self.page.reads_any_tag:
            counted = not echo
            if counted:
                self.page.tag(pad, uid)
        else:
            assert found
            counted = self.page.tap(Tap(pad, found.card, found.deck.name, echo=echo))
        # A reading that was refused may itself have been the echo.
        if counted and not context.bounced:
            self._echoes.counted(pad, uid)

    def _collision(self, pad: int) -> None:
        self._last_use = self._context.now
        advice = "Clear the pad, then tap one at a time."
        if self._echoes.has_counted(pad):  # the reader saw one of them alone first
            advice = "Clear the pad. One of them counted: if it may be the wrong one, Undo."
        self._context.bounce(pad, "Two cards at once", advice)

    def _part_changed(self, event: PartFailed | PartRecovered, part: Part) -> None:
        context = self._context
        context.stations.report(part, works=isinstance(event, PartRecovered))
        name = context.stations.placed(part)
        if isinstance(event, PartRecovered):
            context.effects.append(Announce(f"{name} is back"))
            return
        context.effects.append(Announce(f"{name} is down: {event.reason}"))
        if part.kind is PartKind.KEYS:
            context.gestures.let_go(part.seat)
            if self._navigator.owner == part.seat:
                self._navigator.owner = None

    def _placed(self, pad: int) -> int:
        return self._context.stations.placed(Part(PartKind.PAD, pad)).seat

    def _brightness(self) -> Brightness:
        if self._context.now >= self._last_use + BLANK_SECONDS:
            return Brightness.OFF
        return Brightness.DIM if self._context.now >= self._last_use + DIM_SECONDS else Brightness.FULL

    def _quarter_turns(self) -> int:
        context = self._context
        if context.settings.orientation == "landscape free":
            players = (context.match.rules if context.match else context.settings.rules).players
            return 2 if self._facing > (players + 1) // 2 else 0
        return {"landscape left": 0, "landscape right": 2, "portrait": 1}[context.settings.orientation]
