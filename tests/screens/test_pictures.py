"""Key screens against stored pictures. After a deliberate change, run with UPDATE_PICTURES=1 and look."""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from rummy_table.screens import draw
from tests.screens.samples import SAMPLES

PICTURES = Path(__file__).parent / "pictures"
KEY_SCREENS = (
    *("board", "board-worst", "prompt", "bounce", "hand", "hand-copper", "hand-modern", "hand-mobile"),
    *("hand-42", "covered", "preview", "showdown", "trophy"),
    *("board-melded", "hand-long", "hand-42-note", "message-worst", "points-worked"),
)


@pytest.mark.parametrize("name", KEY_SCREENS)
def test_key_screen_matches_its_picture(name, tmp_path):
    both = Image.new("1", (196, 128))
    both.paste(draw(SAMPLES[name]).image, (0, 0))
    both.paste(draw(replace(SAMPLES[name], quarter_turns=1)).image.rotate(90, expand=True), (132, 0))
    stored = PICTURES / f"{name}.png"
    if os.environ.get("UPDATE_PICTURES"):
        both.save(stored, optimize=True)

    both.save(tmp_path / stored.name)
    with Image.open(stored) as picture:
        same = picture.tobytes() == both.tobytes()
    assert same, f"compare {stored} with {tmp_path / stored.name}"
