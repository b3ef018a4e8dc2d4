"""Where the cards lie on the page's felt.

A card moves only when the table accepts its tap, so the felt needs no rules and nothing stored: the accepted
steps say where the cards went, and the game's seed gives each shuffle.
"""

from random import Random
from typing import NamedTuple

from rummy_table.cards import DECK, Card
from rummy_table.sim.people.felt import Felt, LaidMeld
from rummy_table.table.journal import NextHand, Redeal
from rummy_table.table.match import Match


class Layout(NamedTuple):
    """The cards' places at one position of the game."""

    felt: Felt
    deck: list[Card]  # as shuffled, top first; a card's place in it is its id on the page


def lay_out(match: Match | None) -> Layout:
    if match is None:
        return Layout(Felt(), list(DECK))
    deals = sum(isinstance(position.entry, NextHand | Redeal) for position in match.positions)
    chance = Random(f"shuffle {match.setup.seed} {deals}")
    deck, position, hand = chance.sample(DECK, len(DECK)), match.position, match.hand
    felt = Felt(pile=list(hand.pile), melds=[LaidMeld(meld.owner, list(meld.cards)) for meld in hand.melds])
    for seat, rack in enumerate(position.racks, 1):
        felt.racks[seat] = {slot: card for slot, card in enumerate(rack, 1) if card}
        felt.hands[seat] = list(position.cards_of(seat)) if match.is_person(seat) else []

    if position.heaps is None:
        order = _restocked(match, chance) if hand.restocked else deck
        felt.stock = [card for card in reversed(order) if card in hand.stock]
        return Layout(felt, deck)
    each, tapped = match.rules.deal, {card for heap in position.heaps for card in heap}
    felt.stock = [card for card in reversed(deck) if card not in tapped]
    for seat, heap in enumerate(position.heaps):
        felt.to_hand(
            seat + 1, [card for card in deck[seat * each :][:each] if card not in tapped][: each - len(heap)]
        )
    for seat in match.seats:  # a card tapped into another's heap is made up from the stock
        while len(felt.cards_of(seat)) < each:
            felt.to_hand(seat, felt.stock[-1:])
    return Layout(felt, deck)


def _restocked(match: Match, chance: Random) -> list[Card]:
    """The old pile as the new stock, top first."""
    pile = list(next(past.hand.pile for past in reversed(match.positions) if not past.hand.restocked))
    return chance.sample(pile, len(pile)) if match.rules.stock == "shuffle" else pile
