"""The engine's refusals as bounces: a reason and the one thing to do next, with no card named."""

from rummy_table.engine import refusals

BOUNCES = {
    refusals.DrawFirst: ("Draw first", "Tap the card you draw from the stock or take from the pile."),
    refusals.AlreadyDrew: ("You have your card", "Put that one back where it was, then meld or discard."),
    refusals.NotHeld: ("Wrong card", "That card is not in your hand. Put it back where it was."),
    refusals.NotAMeld: (
        "That is no meld",
        "Tap three or more cards of one rank, or in a row of one suit. Then press Meld.",
    ),
    refusals.NoLayoffs: ("No lay-offs", "These rules allow none. Meld, or discard."),
    refusals.NotOwnMeld: ("Not your meld", "You may extend only your own melds. Meld, or discard."),
    refusals.MeldFirst: ("Meld first", "Lay a meld of your own before you lay off."),
    refusals.DoesNotFit: ("That does not fit", "Keep the card, and choose another meld or discard."),
    refusals.JustTaken: ("You just took that", "It must stay in your hand this turn. Discard another card."),
    refusals.ShowLeavesOut: ("No show yet", "A show needs the whole hand in melds. Discard a card."),
}
