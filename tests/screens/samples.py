"""Ordinary and worst-case screens of every kind, all in landscape."""

from dataclasses import replace

from rummy_table.cards import DECK, Card, CardSet, parse_cards
from rummy_table.look import Look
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


def cards(text):
    return tuple(parse_cards(text))


def worst(content, keys):
    return Screen(content, keys, "Pad 2, Screen 3 down")


PLAY_KEYS = KeyLabels("Seen", "Meld", "Discard")
MENU_KEYS = KeyLabels("<", "Choose", ">")
LONG_NAMES = ("Maximilian", "Wilhelmina", "MMMMMMMMMM", "Hard AI 4")

BOARD = Board(
    (SeatStatus(1, "Ada", 42, 10, True), SeatStatus(2, "Easy AI", 7, 7, False)),
    stock=29,
    pile_top=Card.parse("7H"),
    last_move="Seat 2 melded 4♥ 5♥ 6♥",
    action="Draw or take",
    detail="Ada's turn: pad 1, keys 1",
)
FOUR_SEATS = replace(
    BOARD,
    seats=(*BOARD.seats, SeatStatus(3, "Grace", 118, 2, False), SeatStatus(4, "Hard AI", 0, 1, False)),
    pile_top=Card.parse("TC"),
    last_move="Seat 4 discarded 10♣",
)
MELDED_BOARD = Board(
    (
        SeatStatus(1, "Wilhelmina", 142, 10, True, 45),
        SeatStatus(2, "Zoë", 7, 7, False, 0),
        SeatStatus(3, "Łukasz", 318, 2, False, 120),
        SeatStatus(4, "Šárka", -15, 14, False, 15),
    ),
    stock=12,
    pile_top=Card.parse("QS"),
    last_move="Šárka discarded Q♠",
    action="Draw, take or dig",
    detail="Wilhelmina's turn: pad 1, keys 1",
)
FULL_BOARD = Board(
    tuple(SeatStatus(seat, name, -1234, 42, seat == 2, 145) for seat, name in enumerate(LONG_NAMES, 1)),
    stock=0,
    pile_top=None,
    last_move="Seat 2 melded 4♠ 5♠ 6♠ 7♠ 8♠",
    action="Discard 10♥ from 14",
    detail="Wilhelmina's turn: pad 2, keys 2",
)
TURN = Header("Your turn", ("Deadwood 81→36", "42 points"), to_act=True)
WAITING = Header("Ada", TURN.facts)
LONG_TURN = Header("Meld or discard", ("Deadwood 71→29", "142 + 45 melded"), to_act=True)
FULL_TURN = Header("Meld or discard", ("Deadwood 288→144", "-1234 + 145 melded"), to_act=True)
NOTE = "Easy AI 2: tap the top card, pad 1"
HINT = "Hold Seen to see your cards"
HAND = HandView(TURN, cards("2D 7S 7C TH KD"), (cards("4H 5H 6H"), cards("QD QS QC")), CardSet.parse("TH"))
THIRTEEN = HandView(
    FULL_TURN,
    cards("KD"),
    (cards("AC 2C 3C"), cards("8D 9D TD"), cards("JS JH JC"), cards("4S 5S 6S")),
    CardSet.parse("JS JH"),
    groups_left=True,
)
MANY = tuple(card for number, card in enumerate(DECK) if number % 5 != 2)
FORTY_TWO = HandView(FULL_TURN, MANY[::2], (MANY[1::2],), CardSet.of(MANY[13:17]))
HOME = tuple(map(Row, ("New game", "Continue", "Settings", "How to play", "Stats", "Decks", "Shut down")))
SETTINGS = (
    Row("Sound", "on"),
    Row("Orientation", "landscape left"),
    Row("Single click play", "off"),
    Row("Cards", "copper"),
    Row("Deck design", "12"),
    Row("Mobile cards", "off"),
)
STATS = (
    Row("Games won", "1234 of 10000"),
    Row("Hands won", "12345 of 99999"),
    Row("Longest winning run", "12"),
    Row("Points a hand", "-1234.5"),
    Row("Maximilian rummies", "1234"),
)
LONG_TEXT = (
    "The 10♦ cannot be discarded in the turn in which it was taken.",
    "Tap another card of your hand, then press Discard.",
)
LONG_DETAIL = ("The 10♦ was taken in this very turn.", "Tap another card.", "Then press Discard to go on.")
WORKED = (
    Score("Wilhelmina", 45, working="57-12"),
    Score("José", -31, working="0-31"),
    Score("Søren", 120, working="120-0"),
    Score("Easy AI 4", 8, working="30-22"),
)

SAMPLES: dict[str, Screen] = {
    "board": Screen(BOARD),
    "board-four": Screen(FOUR_SEATS, look=Look("copper")),
    "board-modern": Screen(replace(FOUR_SEATS, seats=FOUR_SEATS.seats[:3]), look=Look("modern")),
    "board-worst": worst(FULL_BOARD, KeyLabels()),
    "board-melded": Screen(MELDED_BOARD),
    "board-alert": Screen(replace(MELDED_BOARD, seats=MELDED_BOARD.seats[:2]), alert="Pad 2 down"),
    "prompt": Screen(
        Message("Easy AI 2 draws", "Tap the top card", ("Face down, then put it in slot 8.",)),
        KeyLabels("Seen"),
    ),
    "prompt-short": Screen(Message("François deals", "Shuffle", ("Then deal 10 cards each.",))),
    "prompt-long": worst(
        Message(
            "Easy AI 2 melds", "Lay 10♥ J♥ Q♥ from slots 4, 5, 9", ("Tap each card on pad 2 as you lay it.",)
        ),
        PLAY_KEYS,
    ),
    "bounce": Screen(Message("Not a meld", "Tap another card", ("4♣ 5♦ 6♥ 7♠ is no run.",), True), PLAY_KEYS),
    "help-worst": worst(Message("How to play, page 3 of 12", "", LONG_TEXT), PLAY_KEYS),
    "message-worst": worst(
        Message("Wilhelmina goes rummy now!", "Discard 10♥ from 14", LONG_DETAIL), PLAY_KEYS
    ),
    "bounce-worst": worst(
        Message("That card cannot go on it", "Discard 10♥ from 14", LONG_DETAIL, True), PLAY_KEYS
    ),
    "hand": Screen(HAND, PLAY_KEYS),
    "hand-copper": Screen(replace(HAND, header=WAITING), look=Look("copper")),
    "hand-modern": Screen(HAND, PLAY_KEYS, look=Look("modern")),
    "hand-mobile": Screen(HAND, PLAY_KEYS, look=Look(mobile=True)),
    "hand-copper-mobile": Screen(HAND, PLAY_KEYS, look=Look("copper", mobile=True)),
    "hand-small": Screen(HandView(Header("Åsa", ("Deadwood 20", "0 points")), cards("AS 9D JC"), ())),
    "hand-13": worst(THIRTEEN, PLAY_KEYS),
    "hand-42": worst(FORTY_TWO, PLAY_KEYS),
    "hand-16": Screen(replace(HAND, loose=cards("AS 2D 3C 7S 7C 8H 9C TH JS KD")), PLAY_KEYS),
    "hand-empty": Screen(HandView(WAITING, (), ())),
    "hand-long": Screen(replace(HAND, header=LONG_TURN), PLAY_KEYS),
    "hand-note": Screen(
        replace(HAND, header=TURN._replace(note=NOTE)), PLAY_KEYS, look=Look("copper", 1, True)
    ),
    "hand-42-note": worst(replace(FORTY_TWO, header=FULL_TURN._replace(note=NOTE)), PLAY_KEYS),
    "covered-turn": Screen(
        CoveredHand(TURN._replace(facts=("142 + 45 melded",)), 10, HINT), KeyLabels("Seen")
    ),
    "covered": Screen(
        CoveredHand(Header("Ada", ("10 cards", "42 points")), 10, HINT),
        KeyLabels("Seen"),
        look=Look("modern", 8),
    ),
    "covered-worst": worst(CoveredHand(FULL_TURN._replace(note=NOTE), 42, HINT), PLAY_KEYS),
    "home": Screen(Listing("Rummy Table", HOME, 0), MENU_KEYS),
    "settings": worst(Listing("Settings", SETTINGS, 1), MENU_KEYS),
    "preview": Screen(Listing("Settings", SETTINGS, 4, True), MENU_KEYS, look=Look("copper", 12)),
    "stats-worst": worst(Listing("Stats for Maximilian", STATS), MENU_KEYS),
    "showdown": Screen(HandView(Header("Ada", ("Deadwood 29",)), cards("2D 7S TH KD"), (cards("4H 5H 6H"),))),
    "showdown-42": worst(
        HandView(Header("MMMMMMMMMM", ("Deadwood 288",)), MANY[:30], (MANY[30:],)), PLAY_KEYS
    ),
    "points": Screen(Scoreboard("Hand 3", (Score("Ada", 29), Score("Easy AI", 0)))),
    "points-worked": Screen(Scoreboard("Hand 3", WORKED, legend="melded - deadwood"), KeyLabels(meld="Next")),
    "trophy-four": Screen(
        Scoreboard(
            "Wilhelmina wins!",
            tuple(Score(name, 512 - 99 * at, at == 0) for at, (name, *_) in enumerate(WORKED)),
            ("New game", "Home"),
        ),
        MENU_KEYS,
    ),
    "totals": Screen(
        Scoreboard(
            "Totals", (Score("Ada", 71), Score("Easy AI", 7), Score("Grace", 18)), ("Continue", "Home")
        ),
        MENU_KEYS,
    ),
    "trophy": Screen(
        Scoreboard("Ada wins!", (Score("Ada", 112, True), Score("Easy AI", 64)), ("New game", "Home")),
        MENU_KEYS,
    ),
    "trophy-worst": worst(
        Scoreboard(
            "Wilhelmina is champion",
            tuple(Score(name, -1234, name == "Wilhelmina") for name in LONG_NAMES),
            ("New game", "Home"),
            cursor=1,
        ),
        MENU_KEYS,
    ),
}
