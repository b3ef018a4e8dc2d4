"""Anything within the sizes that the table keeps to is drawn whole, in every look and orientation."""

import string
from random import Random

import pytest

from rummy_table.cards import DECK, CardSet
from rummy_table.look import Look
from rummy_table.screens import draw
from rummy_table.screens.scene import (
    Board,
    CoveredHand,
    HandView,
    Header,
    KeyLabels,
    Listing,
    Message,
    Row,
    Score,
    Scoreboard,
    Screen,
    SeatStatus,
)

ROUNDS = 300
PROSE = (
    "Seat 2: tap the top card face down, and put it in slot 14. That is not in your hand. Press Discard to "
    "meld a run of 10♥ Q♠ 4♦ on pad 3 with keys Maximilian discarded Continue shuffle pile stock"
)
WORDS = PROSE.split()
KEYS = ("", "<", ">", "Seen", "Meld", "Discard", "Choose", "Confirm", "Back")
ALERTS = ("", "Pad 2 down", "Pad 2, Screen 3 down", "Screen 1, Pad 4 down", "Keys 1, Screen 2 down!")
LABELS = {card.label for card in DECK}


def text(random, limit):
    """Words up to the limit, more often close to it than not."""
    limit = random.choice((limit, limit, random.randint(1, limit)))
    words = []
    while len(" ".join(words)) < limit:
        words.append(random.choice(WORDS))
    return " ".join(words)[:limit].strip()


def action(random, limit):
    """As `text`, but of whole words that each fit a large line in portrait."""
    limit = random.choice((limit, limit, random.randint(9, limit)))
    words = []
    while len(" ".join(words)) <= limit:
        words.append(random.choice([word for word in WORDS if len(word) <= 9]))
    return " ".join(words[:-1])


def name(random, limit=10):
    letters = random.choice((string.ascii_lowercase, string.ascii_uppercase, "MW", "ÅÉŠŁæøß"))
    return "".join(random.choices(letters, k=random.choice((1, 5, limit, limit))))


def score(random):
    return random.choice((0, 7, 118, -1234, 9999))


def hand(random):
    cards = random.sample(DECK, random.choice((random.randint(0, 13), 11, 13, random.randint(14, 42), 42)))
    groups = []
    while cards and random.random() < 0.75:
        length = random.choice((1, 3, 3, 4, 13))
        groups.append(tuple(cards[:length]))
        cards = cards[length:]
    return tuple(cards), tuple(groups)


def paragraphs(random, length, most):
    count = random.randint(1, most)
    cuts = [0, *sorted(random.sample(range(1, length), count - 1)), length]
    return tuple(text(random, cuts[i + 1] - cuts[i]) for i in range(count))


def any_message(random, action, detail):
    title = text(random, 26)
    return Message(title, action, detail, random.random() < 0.5), (title, action, *detail)


def message(random):
    return any_message(random, action(random, 19), paragraphs(random, 90, 3))


def long_action(random):
    return any_message(random, action(random, 32), paragraphs(random, 40, 1))


def help_page(random):
    return any_message(random, "", paragraphs(random, 125, 3))


def board(random):
    melded = random.random() < 0.5
    seats = tuple(
        SeatStatus(
            *(seat, name(random), score(random), random.randint(0, 42), seat == 2),
            random.choice((0, 45, 345)) if melded else None,
        )
        for seat in range(1, random.choice((2, 3, 4, 4)) + 1)
    )
    top = random.choice((None, random.choice(DECK)))
    content = Board(seats, random.randint(0, 51), top, text(random, 34), action(random, 19), text(random, 34))
    return content, (content.action, content.detail, str(content.stock), *([top.label] if top else []))


def header(random):
    deadwood = random.randint(0, 400)
    points = random.choice((f"{score(random)} points", f"{score(random)} + {deadwood} melded"))
    facts = (f"Deadwood {deadwood}→{deadwood // 2}", points)[: random.choice((0, 1, 2, 2))]
    to_act = random.random() < 0.5
    headline = random.choice(("Your turn", action(random, 17))) if to_act else f"{name(random)} 2"
    return Header(headline, facts, to_act, random.choice(("", text(random, 34))))


def hand_view(random):
    loose, groups = hand(random)
    cards = [card for stack in (loose, *groups) for card in stack]
    selected = CardSet.of(card for card in cards if random.random() < 0.3)
    content = HandView(header(random), loose, groups, selected, random.random() < 0.5)
    return content, [content.header.headline, content.header.note, *(card.label for card in cards)]


def covered_hand(random):
    content = CoveredHand(header(random), random.randint(0, 42), "Hold Seen to see your cards")
    return content, [content.header.headline, content.header.note, content.hint]


def row(random):
    value = random.choice(("", "on", "-1234", text(random, 14)))
    return Row(text(random, 24 - len(value)), value)


def menu(random):
    rows = tuple(row(random) for _ in range(random.randint(1, 20)))
    cursor = random.randrange(len(rows))
    return Listing(text(random, 22), rows, cursor, random.random() < 0.3), [" ".join(rows[cursor]).strip()]


def fixed_list(random):
    rows = tuple(row(random) for _ in range(random.choice((0, 3, 5, 5))))
    return Listing(text(random, 22), rows), [" ".join(row).strip() for row in rows]


def scoreboard(random):
    legend = random.choice(("", "melded - deadwood"))
    scores = tuple(
        Score(
            name(random, 12),
            score(random),
            random.random() < 0.2,
            legend and random.choice(("57-12", "345-120")),
        )
        for _ in range(random.randint(2, 4))
    )
    choices = random.choice(((), ("Home",), ("Continue", "Home"), ("New game", "Home")))
    title = text(random, 22)
    return Scoreboard(title, scores, choices, random.randint(0, 1), legend), (title, legend, *choices)


def look(random):
    return Look(random.choice(("classic", "copper", "modern")), random.randint(1, 16), random.random() < 0.5)


def screen_of(make, seed, turns):
    random = Random(seed)
    content, expected = make(random)
    keys = KeyLabels() if make is board else KeyLabels(*random.choices(KEYS, k=3))
    return Screen(content, keys, random.choice(ALERTS), look(random), turns), expected


def must_keep_keys(screen):
    match content := screen.content:
        case Listing():
            return True
        case Scoreboard():
            return not content.legend
    return False


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(
    "make", [message, long_action, help_page, board, hand_view, covered_hand, menu, fixed_list, scoreboard]
)
def test_everything_within_the_budgets_is_drawn_whole(make, turns):
    for seed in range(ROUNDS):
        screen, expected = screen_of(make, seed, turns)

        drawing = draw(screen)

        assert drawing.faults == (), screen
        required = {*expected, screen.alert, *(screen.keys if must_keep_keys(screen) else ())} - {""}
        assert required <= set(drawing.words), screen
        if make in (hand_view, covered_hand):
            assert LABELS.intersection(drawing.words) == LABELS.intersection(expected), screen


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("headline", ["Your turn", "Meld or discard"])
def test_an_ordinary_hand_keeps_its_fans_its_whole_header_and_its_key_labels(headline, turns, monkeypatch):
    monkeypatch.delattr("rummy_table.screens.spread._draw_suit_rows")
    header = Header(headline, ("Deadwood 71→29", "142 + 45 melded"), to_act=True)
    keys = KeyLabels("Seen", "Meld", "Discard")
    for seed in range(ROUNDS):
        random = Random(seed)
        cards, groups = random.sample(DECK, 11), []
        while len(cards) >= 3 and random.random() < 0.7:
            length = random.randint(3, 5)
            groups.append(tuple(cards[:length]))
            cards = cards[length:]
        content = HandView(header, tuple(cards), tuple(groups), groups_left=random.random() < 0.5)
        screen = Screen(content, keys, look=look(random), quarter_turns=turns)

        drawing = draw(screen)

        assert drawing.faults == (), screen
        assert {headline, *header.facts, *keys} <= set(drawing.words), screen
