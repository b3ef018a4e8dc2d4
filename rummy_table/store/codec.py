"""The stored forms of the table's values. They are part of the schema: old ones must always decode."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from rummy_table.cards import Card
from rummy_table.engine.moves import HandStep, Move
from rummy_table.engine.notation import parse_step
from rummy_table.errors import RulesError
from rummy_table.events import SCREEN_DRIVERS
from rummy_table.rules import parse_rules
from rummy_table.seats import Seat
from rummy_table.table.journal import (
    Dealt,
    Entry,
    HeapsDone,
    NextHand,
    Noted,
    OrdersRead,
    Planned,
    Played,
    Racked,
    Redeal,
    Restocked,
    Retracted,
)
from rummy_table.table.settings import SETTINGS, Settings
from rummy_table.table.stats import HandScore

RETRACTION = "undo"

_WORDS: dict[Entry, str] = {
    NextHand(): "next-hand",
    HeapsDone(): "heaps-done",
    Redeal(): "redeal",
    Restocked(): "restocked",
    OrdersRead(): "orders-read",
    Retracted(): RETRACTION,
}
_ENTRIES = {word: entry for entry, word in _WORDS.items()}


def encode_entry(entry: Entry) -> str:
    match entry:
        case Dealt(seat, card, deck):
            return f"dealt {seat} {card} {deck or ''}".rstrip()
        case Played(step):
            return f"played {step}"
        case Planned(move):
            return f"planned {move}"
        case Noted(seat, card):
            return f"noted {seat} {card or ''}".rstrip()
        case Racked(seat, cards):
            return f"racked {seat} {' '.join(map(str, cards))}"
    return _WORDS[entry]


def decode_entry(text: str) -> Entry:
    kind, _, rest = text.partition(" ")
    if kind == "dealt":
        seat, card, *deck = rest.split(" ", 2)
        return Dealt(int(seat), Card.parse(card), deck[0] if deck else None)
    if kind == "racked":
        seat, *cards = rest.split()
        return Racked(int(seat), tuple(map(Card.parse, cards)))
    if kind == "noted":
        seat, *cards = rest.split()
        return Noted(int(seat), Card.parse(cards[0]) if cards else None)
    step = parse_step(rest)
    if kind == "played" and isinstance(step, HandStep):
        return Played(step)
    if kind == "planned" and isinstance(step, Move):
        return Planned(step)
    return _ENTRIES[text]


def decode_seats(text: str) -> tuple[Seat, ...]:
    return tuple(Seat(*seat) for seat in json.loads(text))


def encode_score(score: HandScore) -> str:
    return json.dumps(score._asdict())


def decode_score(text: str) -> HandScore:
    score = json.loads(text)
    return HandScore(
        score["ending"],
        tuple(score["winners"]),
        tuple(score["deadwood"]),
        tuple(score["points"]),
        score["rummy"],
    )


def encode_settings(settings: Settings) -> dict[str, str]:
    values = {
        name: getattr(settings, name)
        for name in (*SETTINGS, "seats", "guided", "centre_driver", "pads_overhear")
    }
    values |= {"rules": str(settings.rules), "pad_seats": sorted(settings.pad_seats.items())}
    return {name: json.dumps(value) for name, value in values.items()}


def decode_settings(rows: Mapping[str, str], players: Iterable[str]) -> Settings:
    stored = {name: json.loads(value) for name, value in rows.items()}
    values: dict[str, Any] = {}
    for name in SETTINGS.keys() & stored.keys():
        with suppress(RulesError):  # a value that is not on offer falls back to the default
            SETTINGS[name].check(stored[name])
            values[name] = stored[name]
    return Settings(
        **values,
        rules=parse_rules(stored.get("rules", "straight")),
        seats=decode_seats(rows.get("seats", "[]")),
        players=tuple(players),
        guided=stored.get("guided", False),
        pads_overhear=stored.get("pads_overhear", False),
        centre_driver=stored["centre_driver"] if stored.get("centre_driver") in SCREEN_DRIVERS else None,
        pad_seats=dict(stored.get("pad_seats", ())),
    )
