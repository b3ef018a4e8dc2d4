"""The power failed while the AI's discard was prompted. The readers of seats 1 and 2 have changed places."""

import re
from tempfile import TemporaryDirectory

from rummy_table.sim import SimTable

with SimTable("data") as t:
    stored = t.record()
    assert stored.endswith("2 draw AH\n")  # this step is only in the write-ahead log
    t.choose("continue")
    t.wait(2)
    assert (t.light(1), t.light(2)) == ("red", "green")
    assert "11" in re.findall(r"\d+", t.text("centre"))  # the 4S was in slot 7 until the rack was checked
    t.press(1, "seen")
    assert t.record() == stored + "2 discard 4S\n"

    t.wait(2)
    t.tap(2, "QH")
    t.tap(2, "QH")
    t.press(1, "discard")
    assert t.record() == stored + "2 discard 4S\n1 draw QH\n1 discard QH\n"

    for _ in range(4):  # back into the steps that the release stored
        t.choose("undo")
    assert t.record() == stored.removesuffix("2 draw AH\n")

# The settings read the same as those of a table on which they are chosen today.
with SimTable("data") as t, TemporaryDirectory() as folder, SimTable(folder) as today:
    for entry in ("speed", "single_click"):
        today.choose(entry)
    today.restart()
    for table in (t, today):
        table.choose("settings")
    for _ in range(12):
        assert t.text("centre") == today.text("centre")
        for table in (t, today):
            table.press(1, "discard")
