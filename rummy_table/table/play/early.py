"""A draw that comes before its turn: somebody forgot a tap, or was quicker than an AI's prompt."""

from collections.abc import Callable
from dataclasses import replace

from rummy_table.cards import Card
from rummy_table.engine.choices import digs
from rummy_table.engine.moves import Discard
from rummy_table.engine.state import Phase, seat_after
from rummy_table.events import Key
from rummy_table.phrase import SEEN_KEY
from rummy_table.prompts.turn import DrawIsNoted, OneCardOnly, StepIsMissing
from rummy_table.prompts.undo import ReturnEarlyCard
from rummy_table.public_events import Doubted
from rummy_table.table.answers import IGNORE, Answer, Bounce, Close, Commit, Open, PassDown, Replay
from rummy_table.table.inputs import MenuPress, Press, Tap
from rummy_table.table.journal import Played
from rummy_table.table.page import Hands, Page, Showing
from rummy_table.table.play.ai_turn import AiTurn
from rummy_table.table.play.pickup import Pickup
from rummy_table.table.play.shedding import Shedding
from rummy_table.table.play.stage import Stage

ECHO_SECONDS = 0.4


class EarlyDraw(Page):
    """Keeps the tap until its turn has come, and meanwhile asks for what is missing."""

    exclusive = pauses = False

    def __init__(self, stage: Callable[[], Stage], seat: int, tap: Tap) -> None:
        self._stage, self._seat, self._tap = stage, seat, tap

    def show(self) -> Showing:
        stage = self._stage()
        showing = stage.show()
        if isinstance(stage, AiTurn):  # its prompt must stay up
            return replace(showing, aside=DrawIsNoted(self._seat))
        if not isinstance(stage, Pickup | Shedding):
            return showing
        ask = StepIsMissing(
            stage.seat,
            stage.seating.station(stage.seat),
            "draw" if isinstance(stage, Pickup) else "key" if len(stage.selected) == 1 else "discard",
            self._seat,
        )
        return replace(showing, prompt=ask, hands=Hands.ON_PEEK, keys={**showing.keys, self._seat: SEEN_KEY})

    def tick(self, now: float) -> Answer:
        stage = self._stage()
        if stage.hand.phase in (Phase.DEAL, Phase.OVER):
            return Close()
        ready = stage.prompted if isinstance(stage, AiTurn) else isinstance(stage, Pickup)
        if stage.seat == self._seat and ready:
            return Close(), Replay(replace(self._tap, seat=self._seat, kept=True))
        return IGNORE

    def tap(self, tap: Tap) -> Answer:
        stage, same_card = self._stage(), tap.card == self._tap.card
        if tap.echo:
            return PassDown()
        if seat := early_seat(stage, tap):
            return (Close(), PassDown()) if same_card else Bounce(OneCardOnly(), seat)
        # Its card has now come to the seat on turn: it was read by two pads, or put back on the stock.
        if same_card and (tap.now - self._tap.now < ECHO_SECONDS or tap.card in stage.hand.stock):
            return Close(), PassDown()
        return PassDown(replace(tap, asked_for=True))

    def press(self, press: Press) -> Answer:
        """Seen withdraws the draw. On shared keys, clearing a meld comes first."""
        stage = self._stage()
        keys_of = stage.seating.keys_of
        if press.key is not Key.SEEN or press.keys != keys_of(self._seat):
            return PassDown()
        clears = press.keys == keys_of(stage.seat) and len(stage.selected) > 1
        return Close() if isinstance(stage, Pickup | Shedding) and not clears else PassDown()

    def menu(self, press: MenuPress) -> Answer:
        return PassDown(MenuPress((*press.loose_ends, ReturnEarlyCard(self._seat))))


def keep_early_draw(current_stage: Callable[[], Stage], seat: int, tap: Tap) -> Answer:
    stage, kept = current_stage(), Open(EarlyDraw(current_stage, seat, tap))
    if isinstance(stage, AiTurn) and isinstance(stage.prompted, Discard):
        return Commit(Played(stage.prompted)), kept
    # Before an AI has picked up, the card may well be its own, tapped on the wrong pad.
    doubtful = stage.hand.phase is Phase.DRAW and seat != stage.seat
    return kept, Doubted() if doubtful or not isinstance(stage, AiTurn) else IGNORE


def early_seat(stage: Stage, tap: Tap) -> int | None:
    """The seat whose coming turn this tap would start, if it is not meant for the stage in hand."""
    if not isinstance(stage, Pickup | Shedding | AiTurn):
        return None
    hand, card, seating = stage.hand, tap.card, stage.seating
    turn, following = hand.turn, seat_after(hand.turn, stage.rules)
    on_turns_pad = seating.comes_from(tap, turn)
    if on_turns_pad and hand.phase is Phase.DRAW:
        unprompted = isinstance(stage, AiTurn) and not stage.prompted
        own_pad = set(seating.users_of(tap.pad)) <= {turn}
        return turn if unprompted and own_pad and card in hand.stock else None
    if not seating.comes_from(tap, following):
        return None
    if card in hand.stock:
        shared = any(seating.comes_from(tap, seat) for seat in stage.match.seats if seat != following)
        return following if stage.match.is_person(following) or not shared else None
    if not stage.match.is_person(following):
        return None
    if _digs_under_discard(stage, card):
        return following
    if on_turns_pad:
        return None
    if isinstance(stage, AiTurn):
        return following if stage.prompted == Discard(turn, card) else None
    return following if card in hand.cards_of(turn) else None  # a discard that was never tapped


def _digs_under_discard(stage: Stage, card: Card) -> bool:
    """Whether the card lies in the pile, in a meld with the discard that an AI is prompted to make."""
    if not (isinstance(stage, AiTurn) and isinstance(stage.prompted, Discard) and card in stage.hand.pile):
        return False
    return any(card in meld for meld in digs((*stage.hand.pile, stage.prompted.card), stage.rules))
