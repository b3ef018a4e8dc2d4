"""Every prompt is drawn whole, and says what to do."""

from dataclasses import replace
from operator import attrgetter

import pytest

from rummy_table.phrase import Waits
from rummy_table.prompts.menus import HelpPage
from rummy_table.prompts.turn import SelectToMeld
from rummy_table.screens import draw
from rummy_table.screens.scene import Board, Message
from tests.words.frames import ALERT, CROWDED, centre, centre_screens, prompt_classes, seat_screens, wordings

each_prompt = pytest.mark.parametrize("kind", prompt_classes(), ids=attrgetter("__name__"))


def widest(kind):
    """For each combination of the catalogue's lines, its first sample and its longest."""
    groups = {}
    for sample, lines in wordings(kind).items():
        groups.setdefault((lines, getattr(sample, "cursor", 0)), []).append(sample)
    longest = (max(group, key=lambda it: len(str(centre(it).content))) for group in groups.values())
    return dict.fromkeys([*(group[0] for group in groups.values()), *longest])


def screens_of(kind):
    screens = []
    for sample in widest(kind):
        screens += seat_screens(sample)
        for alerts in ({}, {"failed": ALERT}, {"crowded": CROWDED}):
            for screen in centre_screens(sample, **alerts):
                screens += screen, replace(screen, quarter_turns=1)
    return dict.fromkeys(screens)


@each_prompt
def test_nothing_is_clipped_and_a_wait_for_seen_names_the_key(kind):
    for screen in screens_of(kind):
        drawing = draw(screen)
        assert not drawing.faults, screen
        if kind.waits_for is Waits.SEEN:
            assert "Seen" in " ".join(drawing.words), screen


@each_prompt
def test_the_next_thing_to_do_is_in_large_type(kind):
    for sample in wordings(kind):
        content = centre(sample).content
        if isinstance(content, Message | Board):
            assert content.detail if kind is HelpPage else content.action, sample


@pytest.mark.parametrize(
    ("alerts", "said"),
    [
        ({}, ""),
        ({"crowded": (2,)}, "Keep pad 2 clear"),
        ({"crowded": (1, 3)}, "Keep pads 1, 3 clear"),
        ({"crowded": (1,), "failed": ALERT[:1]}, "Pad 2 down"),
    ],
)
def test_the_alert_names_crowded_pads_unless_a_part_is_down(alerts, said):
    assert centre(SelectToMeld(), **alerts).alert == said
