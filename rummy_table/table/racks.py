"""An AI's rack: which card stands in which numbered slot."""

from collections.abc import Sequence

from rummy_table.cards import Card, CardSet, in_meld_order

Rack = tuple[Card | None, ...]


def slot_of(rack: Rack, card: Card) -> int:
    return rack.index(card) + 1


def slots_of(rack: Rack, cards: CardSet) -> tuple[int, ...]:
    """Where these cards stand, in the order of their meld. Nowhere, for a person's empty rack."""
    return tuple(slot_of(rack, card) for card in in_meld_order(cards) if card in rack)


def free_slot(rack: Rack) -> int:
    return (*rack, None).index(None) + 1


def refill(rack: Rack, cards: Sequence[Card], former: Rack = ()) -> Rack:
    """The rack holding exactly `cards`.

    Those already in it stay put. A new one goes where it stood in `former` if that is free, or else,
    in the order given, into the lowest free slot.
    """
    slots = [card if card in cards else None for card in rack]
    slots += [None] * (max(len(cards), len(former)) - len(slots))
    for index, card in enumerate(former):
        if card in cards and card not in slots and slots[index] is None:
            slots[index] = card
    for card in cards:
        if card not in slots:
            slots[slots.index(None)] = card
    while slots and slots[-1] is None:
        slots.pop()
    return tuple(slots)
