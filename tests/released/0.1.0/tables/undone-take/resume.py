"""The AI's take of the upcard has just been undone. Its plan to take the card still stands."""

from rummy_table.sim import SimTable

with SimTable("data") as t:
    stored = t.record()
    t.choose("continue")
    t.wait(2)
    t.press(1, "seen")  # the card is back on the pile
    t.wait(2)
    t.press(1, "seen")
    assert t.record() == stored + "2 take 7H\n"
