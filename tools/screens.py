"""Draws every prompt in both orientations, and the fonts, to contact sheets: `make screens`."""

import sys
from dataclasses import replace
from pathlib import Path

from rummy_table.screens import draw
from rummy_table.screens.font import LARGE_FONTS, SMALL_FONTS
from tests.screens.samples import SAMPLES
from tests.words.frames import centre, prompt_classes, seat_screens, wordings
from tests.words.samples import samples
from tools.sheet import contact_sheet, font_sheet

PANELS_A_SHEET = 56


def centre_screens():
    """Each prompt, and more samples of it until every line of the catalogue has been shown."""
    shown = set()
    for kind in prompt_classes():
        for number, (sample, lines) in enumerate(wordings(kind).items()):
            if number == 0 or not lines <= shown:
                shown |= lines
                yield kind.__name__, centre(sample)


def sheet_of(screens, turns=0, columns=7):
    panels = [
        (caption, draw(replace(screen, quarter_turns=turns)).image.rotate(90 * turns, expand=True))
        for caption, screen in screens
    ]
    return contact_sheet(panels, columns, scale=2)


def sheets():
    prompts = list(centre_screens())
    groups = {
        f"prompts-{start // PANELS_A_SHEET + 1}": prompts[start : start + PANELS_A_SHEET]
        for start in range(0, len(prompts), PANELS_A_SHEET)
    }
    for name, screens in {**groups, "layouts": SAMPLES.items()}.items():
        yield f"{name}-landscape", sheet_of(screens)
        yield f"{name}-portrait", sheet_of(screens, turns=1, columns=14)
    own = [(kind.__name__, screen) for kind in prompt_classes() for screen in seat_screens(samples(kind)[0])]
    yield "seats", sheet_of(own)
    yield "fonts", font_sheet(SMALL_FONTS + LARGE_FONTS, width=600, scale=3)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, sheet in sheets():
        sheet.save(path := folder / f"{name}.png")
        print(path)
