import logging
import re
from random import Random

import pytest

from rummy_table import Rules
from rummy_table.cards import Card
from rummy_table.seats import CENTRE
from rummy_table.sim.people.careful import People
from tests.play.steps import begin, heard, says

CARD = re.compile(r"(?<!\w)(?:10|[2-9ATJQK])(?:[♣♦♥♠]|[CDHS]\b)")


class Meddlers(People):
    """People who also make illegal taps and presses, and who note each card named before it is face up."""

    def __init__(self, t, rules, seed, log):
        super().__init__(t._simulation, rules, seed)
        self.t, self.log, self.mischief = t, log, Random(seed)
        self.named, self.face_up, self.meddled, self.over = set(), set(), 0, False
        t._simulation.on_shown.append(self.read)

    def read(self, screen, frame):
        self.over |= "Lay every hand face up." in frame.words
        if screen == CENTRE and not self.over:
            self.named |= cards_in("\n".join(frame.words))

    def step(self, reading):
        if self.mischief.random() < 0.4:
            self.meddle(reading)
        named = self.named | cards_in("\n".join(self.log.messages))
        self.log.clear()
        self.note_face_up()
        super().step(self.look())  # an AI's prompt names the cards that this step turns up
        self.note_face_up()
        assert self.over or named <= self.face_up

    def note_face_up(self):
        self.face_up |= {*self.felt.pile, *(card for meld in self.felt.melds for card in meld.cards)}

    def meddle(self, reading):
        turn, t, choose = reading.turn(), self.t, self.mischief.choice
        if not (turn or reading.find(r"^Seat \d (draws|takes|melds|lays off|discards)")):
            return
        cards = [card for seat in self.felt.hands for card in self.felt.cards_of(seat)]
        if turn and not turn.picking_up:
            cards = [card for card in cards if card not in self.felt.hands[turn.seat]] + self.felt.stock
        cards = [card for card in cards if card not in self.named or turn]
        place, before = choose(list(self.simulation.chips.wiring.pads)), t.record()
        t.wait(0.7)
        heard(t)
        if cards and self.mischief.random() < 0.7:
            t.tap(place, str(choose(cards)))
        else:
            t.press(place, "discard" if turn and not turn.picking_up else choose(["meld", "discard"]))
        assert heard(t)[:1] == ["bounce"]
        held = self.look().find(r"^Seat (\d): hold your card")
        t.press(int(held[1]) if held and place > 1 else place, "seen")
        assert t.record() == before
        self.meddled += 1


def cards_in(text):
    return {Card.parse(word) for word in CARD.findall(text)}


@pytest.mark.parametrize(
    ("build", "game", "options", "seats"),
    [
        ("direct", "straight", {}, "human easy"),
        ("smallest", "straight", {}, "easy human human"),
        ("direct", "thousand", {"must_dig": False}, "human human easy easy"),
        ("smallest", "thousand", {"deep_draw": "meld", "attach": True}, "human easy"),
        ("direct", "thousand", {"hidden": True}, "easy human human"),
        ("smallest", "thousand", {"hidden": True}, "human easy"),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_no_hidden_card_is_named_in_a_hand_full_of_mistakes(
    make_table, caplog, build, game, options, seats, seed
):
    caplog.set_level(logging.INFO, "rummy_table")
    t = make_table(build=build, seed=seed)
    rules = Rules.preset(game, players=len(seats.split()), **options)
    t.start(rules, seats.split())
    people = Meddlers(t, rules, seed, caplog)
    people.play_hand()
    assert people.over
    assert people.meddled
    assert people.named


def public_trace(t, caplog, hands, script, **options):
    """Every centre frame, note, light and log line of a script of (pad, card or key)."""
    frames, lights = [], []
    t._simulation.on_shown.append(
        lambda screen, frame: screen == CENTRE and frames.append(frame.image.tobytes())
    )
    caplog.clear()
    begin(t, *hands, **options)
    for pad, gesture in script:
        (t.press if gesture.islower() else t.tap)(pad, gesture)
        for _ in range(8):
            lights.append([t.light(seat) for seat in (1, 2)])
            t.wait(0.13)
    return frames, [hertz for _, hertz in t._simulation.chips.tones], lights, caplog.messages


@pytest.mark.parametrize("build", ["direct", "smallest"])
@pytest.mark.parametrize("options", [{}, {"hidden": True}], ids=["open", "hidden"])
def test_games_that_differ_only_in_hidden_cards_look_and_sound_the_same(make_table, caplog, build, options):
    caplog.set_level(logging.INFO, "rummy_table")
    second = 2 if build == "direct" else 1
    traces = []
    for one, two, stock in [
        ("4H 5H 6H 9C 9D 9S 2C 7D JS KD", "AC 3C 5C 7H 9H 2D 4S 8D 6S KC", "3D 8C TH"),
        ("AH 3S 5S 7S 8H TC JH 2H 4C KD", "AS 2D 4D 6C 8S 9D 3H 5D 7C KC", "QH 2S 6H"),
    ]:
        mine, its, (first, its_draw, third) = one.split()[0], two.split()[2], stock.split()
        script = [
            *[(1, mine), (1, its), (1, first), (1, its), (1, third), (1, mine), (1, "meld")],
            *[(1, "KD"), (1, "discard"), (second, its), (second, its_draw), (second, its), (1, mine)],
            *[(1, third), (1, "discard")],
        ]
        t = make_table(build=build)
        traces.append(public_trace(t, caplog, (one, two), script, seats=["human", "easy"], **options))
        assert t.record().endswith(f"2 discard KC\n1 draw {third}\n")
    assert all(traces[0])
    assert traces[0] == traces[1]


def test_an_undone_draw_is_named_only_to_its_seat(t):
    begin(t)
    t.tap(1, "3D")
    t.choose("undo")
    assert says(t, "shuffle the stock")
    assert [says(t, "3♦", screen) for screen in ("centre", 1, 2)] == [False, True, False]


def test_without_a_seat_screen_a_hidden_card_is_named_only_while_seen_is_held(small):
    t = small
    begin(t)
    t.tap(1, "3D")
    t.choose("undo")
    assert says(t, "Others look away, hold Seen")
    assert not says(t, "3♦")
    t.hold(1, "seen")
    t.wait(1)
    assert says(t, "3♦")
    t.release(1, "seen")
    t.wait(0.3)
    assert says(t, "Undone")
    assert not says(t, "3♦")
