"""The page of a game in progress. It hands each gesture to the stage that the game has reached."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rummy_table.engine.moves import Discard
from rummy_table.engine.state import Hand, Phase
from rummy_table.events import Key, Light, Tone
from rummy_table.seats import CENTRE
from rummy_table.table.effects import Thought
from rummy_table.table.journal import NextHand, Played, Restocked
from rummy_table.table.page import Navigator, Page, Tap, with_secret
from rummy_table.table.play.ai_turn import AiTurn
from rummy_table.table.play.deal import TapHeaps, TapUpcard
from rummy_table.table.play.display import hand_view
from rummy_table.table.play.early import EarlyDraw, catch_up_prompt, early_seat
from rummy_table.table.play.ending import Ending
from rummy_table.table.play.pickup import Pickup
from rummy_table.table.play.shedding import Shedding
from rummy_table.table.play.stage import Stage
from rummy_table.table.play.undone import PutBack, put_back, unconfirmed
from rummy_table.table.racks import slot_of
from rummy_table.table.scene import SEEN_LABEL, Board, Content, CoveredHand, Message, Screen
from rummy_table.table.words import then_seen

SPARE_DISCARD_SECONDS = 3.0

_RESTOCK = {
    "reset": "Leave the top card. Turn the rest of the pile over as the stock.",
    "shuffle": "Leave the top card. Shuffle the rest of the pile into a new stock.",
}


class Exits(NamedTuple):
    """The menus that a game leads to."""

    game_menu: Callable[["Play"], Page]
    new_game: Callable[[Navigator], Page]


class Play(Page):
    exclusive = False

    def __init__(self, navigator: Navigator, exits: Exits) -> None:
        super().__init__(navigator)
        assert self.context.match
        self.match = self.context.match
        self._exits = exits
        self._early: EarlyDraw | None = None
        self._put_back: PutBack | None = None
        self._moved_at = self.context.now
        self._drew_unprompted: Hand | None = None  # the hand just after an AI's draw that beat its prompt
        self._tap_discarded: tuple[int | None, float] = (None, 0.0)  # whose keys, and until when
        self.stage = self._new_stage()
        self.explain_undo()

    def explain_undo(self) -> None:
        early, self._early, self._put_back = self._early, None, None
        if undone := self.match.undone:
            first: tuple[str, ...] = (f"Seat {early.seat}: return your early card.",) if early else ()
            if isinstance(self.stage, AiTurn) and self.stage.prompted:
                first += unconfirmed(self.stage.prompted, undone)
            self._put_back = put_back(self.match, undone)._replace(first=first)

    @property
    def deadline(self) -> float | None:
        return self.stage.deadline

    @property
    def facing(self) -> int | None:
        return min(filter(self.match.is_person, self.stage.to_act()), default=None)

    def update(self) -> None:
        self._follow()
        if self._put_back or self.match.position.restock_due:
            return
        self.stage.update()
        early, stage = self._early, self.stage
        if early is None:
            return
        if isinstance(stage, Shedding):
            stage.hurried = True
        if stage.hand.phase in (Phase.DEAL, Phase.OVER):
            self._early = None
        elif stage.hand.turn == early.seat and (not isinstance(stage, AiTurn) or stage.prompted):
            self._early = None
            stage.tap(early.tap._replace(seat=early.seat))
            if isinstance(stage, AiTurn) and self.match.hand is not stage.hand:
                self._drew_unprompted = self.match.hand
            self.update()

    def thought(self, thought: Thought) -> None:
        if isinstance(self.stage, AiTurn):
            self.stage.thought(thought)

    def tap(self, tap: Tap) -> bool:
        if tap.echo and not isinstance(self.stage, TapHeaps):
            return False
        if self.refuses_deck(tap):
            return False
        self._put_back = None
        if self.match.position.restock_due and self.stage.is_pickup(tap.card):
            self.context.commit(Restocked())
        self._follow()
        self.stage.update()
        if seat := early_seat(self.stage, tap):
            return self._hold(EarlyDraw(seat, tap, self.context.now))

        stage, early = self.stage, self._early
        if early and early.tap.card == tap.card and early.was_mistaken(stage, self.context.now):
            self._drop_early()
        stage.tap(tap)
        if isinstance(stage, Shedding) and self.match.position.entry == Played(
            Discard(stage.hand.turn, tap.card)
        ):
            self._tap_discarded = stage.keys_of(stage.hand.turn), self.context.now + SPARE_DISCARD_SECONDS
        return True

    def press(self, keys: int, key: Key) -> None:
        stage = self.stage
        spare_keys, until = self._tap_discarded
        self._tap_discarded = None, 0.0
        if key is Key.DISCARD and keys == spare_keys and self.context.now < until and not stage.selected:
            return  # the tap had discarded already
        if key is Key.SEEN and self._put_back:
            self._put_back = self._put_back.after_seen()
        elif key is Key.SEEN and self.match.position.restock_due:
            self.context.commit(Restocked())
        elif key is Key.SEEN and self._puts_early_back(keys):
            self._drop_early()
        else:
            self._put_back = None
            stage.press(keys, key)

    def press_menu(self) -> None:
        if isinstance(self.stage, AiTurn):
            self.stage.forget_thought()
        self.navigator.open(self._exits.game_menu(self))

    def screens(self) -> dict[int, Screen]:
        notice = self._notice()
        centre = Screen(notice or self._centre())
        screens = {CENTRE: centre}
        for seat in self.match.seats:
            if self.context.stations.has_screen(seat):
                screens[seat] = self._seat_screen(seat, centre, notice)
        if notice and self._put_back and self._put_back.hidden:
            seat, card = self._put_back.hidden
            secret = Message(notice.title, (self._put_back.text, f"It is the {card.label}."))
            screens |= with_secret(self.context, centre, seat, Screen(secret, SEEN_LABEL))
        return screens

    def lights(self) -> dict[int, Light]:
        to_act = self.stage.to_act()
        return {seat: Light.GREEN if seat in to_act else Light.RED for seat in self.match.seats}

    def _centre(self) -> Content:
        content, hand = self.stage.centre(), self.stage.hand
        if hand is self._drew_unprompted:  # nobody has been told yet where that card goes
            where = f"Drawn card: no. {slot_of(self.stage.position.racks[hand.turn - 1], *hand.picked_up)}"
            if isinstance(content, Board):
                return replace(content, last_move=where)
            if isinstance(content, Message):
                return replace(content, title=where)
        if self._early and isinstance(content, Message):  # an AI's prompt, which must stay up
            return replace(content, title=f"Seat {self._early.seat}'s draw is noted")
        return content

    def _notice(self) -> Message | None:
        """What must be dealt with before the stage's own prompt."""
        if self._put_back:
            return self._put_back.page()
        if self.match.position.restock_due:
            return then_seen("The stock is empty", _RESTOCK[self.match.rules.stock])
        if self._early and not isinstance(self.stage, AiTurn):
            return catch_up_prompt(self.stage, self._early)
        return None

    def _seat_screen(self, seat: int, centre: Screen, notice: Message | None) -> Screen:
        context, stage = self.context, self.stage
        peeking = context.gestures.peeking(stage.keys_of(seat)) and self.match.is_person(seat)
        hand_is_open = context.settings.show_hand == "always" or peeking
        if notice and not peeking:
            catching_up = self._early and seat != self._early.seat
            return Screen(notice, stage.labels(seat) if catching_up and hand_is_open else SEEN_LABEL)
        if screen := stage.seat_screen(seat):
            return screen
        stands_in = not context.stations.has_screen(CENTRE) and isinstance(centre.content, Message)
        if not self.match.is_person(seat) or (stands_in and not peeking):
            return Screen(centre.content, stage.labels(seat))
        view = hand_view(self.match, seat, stage.selected, groups_left=context.settings.meld_sort == "left")
        if hand_is_open:
            return Screen(view, stage.labels(seat))
        # Which keys would work tells a neighbour something about the hand.
        return Screen(CoveredHand(len(stage.hand.cards_of(seat)), view.score, view.to_act), SEEN_LABEL)

    def _hold(self, early: EarlyDraw) -> bool:
        stage = self.stage
        if self._early and self._early.tap.card != early.tap.card:
            self.context.bounce(early.seat, "One card only", "Your first card is noted. Put this one back.")
            return False
        self._early = early
        if isinstance(stage, AiTurn) and isinstance(stage.prompted, Discard):
            self.context.commit(Played(stage.prompted))
            return True
        # Before an AI has picked up, the card may well be its own, tapped on the wrong pad.
        doubtful = stage.hand.phase is Phase.DRAW and early.seat != stage.hand.turn
        if doubtful or not isinstance(stage, AiTurn):
            self.context.sound(Tone.BOUNCE)
        return False

    def _puts_early_back(self, keys: int) -> bool:
        """Whether Seen on these keys withdraws the held draw. On shared keys, clearing a meld comes first."""
        early, stage = self._early, self.stage
        if not early or isinstance(stage, AiTurn) or keys != stage.keys_of(early.seat):
            return False
        return keys != stage.keys_of(stage.hand.turn) or len(stage.selected) < 2

    def _drop_early(self) -> None:
        self._early = None
        if isinstance(self.stage, Shedding):
            self.stage.hurried = False

    def _follow(self) -> None:
        if self.stage.position is not self.match.position:
            if self.stage.hand is not self.match.hand:
                self._moved_at = self.context.now
            self.stage = self._new_stage()

    def _new_stage(self) -> Stage:
        context, hand = self.context, self.match.hand
        if self.match.position.heaps is not None:
            return TapHeaps(context)
        if hand.phase is Phase.DEAL:
            return TapUpcard(context)
        if hand.phase is Phase.OVER:
            return Ending(
                context,
                {
                    "continue": lambda: context.commit(NextHand()),
                    "new_game": lambda: self.navigator.swap(self._exits.new_game(self.navigator)),
                    "home": self.navigator.home,
                },
            )
        if not self.match.is_person(hand.turn):
            return AiTurn(context, self._moved_at)
        return Pickup(context) if hand.phase is Phase.DRAW else Shedding(context)
