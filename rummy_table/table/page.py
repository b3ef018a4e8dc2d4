"""A page is one layer of the table's stack: a menu, the game, or something that interrupts either."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from rummy_table.cards import NO_CARDS, CardSet
from rummy_table.look import Look
from rummy_table.phrase import KeyUses, Phrase, Prompt
from rummy_table.prompts.menus import MenuIsOpen
from rummy_table.public_events import Called
from rummy_table.table.answers import IGNORE, Answer, Bounce, Close, Open, PassDown
from rummy_table.table.effects import Thought
from rummy_table.table.inputs import MenuPress, Motion, Press, Tag, Tap

Input = Tap | Tag | Press | MenuPress | Thought


class Hands(Enum):
    """When the players' screens show their hands instead of the prompt."""

    ALWAYS = auto()
    ON_PEEK = auto()
    NEVER = auto()


@dataclass(frozen=True)
class Showing:
    """What a page has to show, secrets and all. Only the gate reads it."""

    prompt: Prompt
    aside: Phrase | None = None
    to_act: frozenset[int] = frozenset()
    waiting: frozenset[int] = frozenset()
    hands: Hands | None = None  # None outside play, where every seat's screen shows the prompt
    own: Mapping[int, Prompt] = field(default_factory=dict)  # for the seats that are told something else
    keys: Mapping[int, KeyUses] = field(default_factory=dict)  # under each seat's hand
    selected: CardSet = NO_CARDS
    look: Look | None = None  # one that is being tried


class Page:
    """By default a page is part of a menu: one seat's keys have it, and the pages beneath it wait."""

    exclusive = True  # the first keys to press keep it
    reserved_for: int | None = None  # the keys that have it as it opens
    pauses = True  # no time passes for the pages beneath
    reads_any_tag = False  # it is given tags, not cards

    def show(self) -> Showing:
        raise NotImplementedError

    @property
    def deadline(self) -> float | None:
        """When it next needs a `tick`."""
        return None

    def tick(self, now: float) -> Answer:
        """Called after every event, and at the deadline, until no page answers."""
        return IGNORE

    def answer(self, given: Input) -> Answer:
        match given:
            case Tap():
                return self.tap(given)
            case Tag():
                return self.tag(given)
            case Press(motion=Motion.REPEAT):
                return self.repeat(given)
            case Press(motion=Motion.HOLD):
                return self.hold(given)
            case Press():
                return self.press(given)
            case MenuPress():
                return self.menu(given)
        return self.thought(given)

    def tap(self, tap: Tap) -> Answer:
        return Bounce(MenuIsOpen())

    def tag(self, tag: Tag) -> Answer:
        return PassDown()

    def press(self, press: Press) -> Answer:
        return IGNORE

    def repeat(self, press: Press) -> Answer:
        return IGNORE

    def hold(self, press: Press) -> Answer:
        return IGNORE

    def menu(self, press: MenuPress) -> Answer:
        return Close()

    def thought(self, thought: Thought) -> Answer:
        return PassDown()


class Notice(Page):
    """A prompt that any key puts away."""

    exclusive = False

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt

    def show(self) -> Showing:
        return Showing(self._prompt)

    def press(self, press: Press) -> Answer:
        return Close()


def tell(prompt: Prompt) -> Answer:
    return Open(Notice(prompt)), Called()
