"""A hand's points, as a family would work them out from the cards. Only the solver is the table's."""

from rummy_table.cards import CardSet, union
from rummy_table.engine.moves import Dig, Draw, LayOff, Meld, Show, Take, cards_shown
from rummy_table.solver import arrange


def hand_points(rules, felt, steps):
    seats = range(1, rules.players + 1)
    out = next((seat for seat in seats if not felt.cards_of(seat)), None)
    if not out and rules.stock != "block":
        return [0 for _ in seats]

    def worth(cards):
        return sum(rules.ace_points if card.rank == 1 else min(card.rank, 10) for card in cards)

    def laid(seat, steps):
        own = [step for step in steps if isinstance(step, Dig | Meld | LayOff | Show) and step.seat == seat]
        return union(union(step.melds) if isinstance(step, Show) else cards_shown(step) for step in own)

    attach_to = [CardSet.of(meld.cards) for meld in felt.melds if rules.attach and meld.owner == out]
    options = {"melds": rules.held_melds or rules.hidden, "best_net": rules.scoring == "melds"}
    left = {seat: arrange(CardSet.of(felt.cards_of(seat)), rules, attach_to, **options) for seat in seats}
    dead = {seat: worth(left[seat].loose) for seat in seats}
    if rules.scoring == "difference":
        winners = [out] if out else [seat for seat in seats if dead[seat] == min(dead.values())]
        points = {seat: sum(other - dead[seat] for other in dead.values()) for seat in winners}
    else:
        scorers = [seat for seat in seats if rules.scorers == "all" or seat == out]
        points = {seat: worth(laid(seat, steps) | union(left[seat].melds)) - dead[seat] for seat in scorers}
    last_turn = max(at for at, step in enumerate(steps) if isinstance(step, Draw | Take | Dig))
    if out and rules.bonus and not rules.hidden and not laid(out, steps[:last_turn]):
        points[out] *= 2
    return [points.get(seat, 0) for seat in seats]
