"""Somebody at the page in headless Chromium, who reads its screens and clicks."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from rummy_table.prompts.ending import Totals
from rummy_table.prompts.turn import PickUp, Shed

CHROMIUM = shutil.which("chromium")
DESKTOP = {"width": 1280, "height": 760}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 60_000
INDEX = {"x": 8, "y": 12}  # the corner that shows in a fan

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


def _showing(kind, seat=""):
    """Selects the centre screen while it shows this kind of prompt."""
    return f'#centre canvas[data-prompt="{kind.__name__}"][data-about="{seat}"]'


class Visitor:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.seat = page.locator('[data-place="bottom"]')
        self.hand = self.seat.locator(".hand .card")
        self.pile = page.locator("#pile .card")
        self.stock = page.locator("#stock .card:enabled")
        self.centre = page.locator("#centre canvas")

    def open(self, port):
        self.page.goto(f"http://127.0.0.1:{port}/")
        expect(self.centre).to_be_visible()

    def reads(self, pattern):
        """Wait for the centre screen to say this."""
        expect(self.centre).to_have_attribute("aria-label", re.compile(pattern))

    def click(self, name):
        self.page.get_by_role("button", name=name).click()

    def press(self, *keys):
        for key in keys:
            self.page.locator(f'[data-key="{key}"]:visible').click()

    def faces(self, cards):
        return cards.evaluate_all("cards => cards.map(card => card.dataset.face)")

    def card(self, face):
        return self.seat.locator(f'.hand [data-face="{face}"]')

    def select(self, face):
        self.card(face).click(position=INDEX)
        expect(self.card(face)).to_have_attribute("aria-pressed", "true")

    def awaits_turn(self, seat=1):
        """False if the hand ends first."""
        self.page.locator(f"{_showing(PickUp, seat)}, {_showing(Totals)}").wait_for()
        return not self.page.locator(_showing(Totals)).count()

    def draw(self):
        held = self.hand.count()
        self.stock.click()
        expect(self.hand).to_have_count(held + 1)

    def suggested(self, group):
        return self.faces(self.seat.locator(f'.hand [data-group="{group}"]'))

    def lay(self, faces, key):
        for face in faces:
            self.select(face)
        self.press(key)
        expect(self.card(faces[0])).to_have_count(0)

    def play_turn(self, seat=1):
        """Draw, lay the first suggested meld if that leaves a card, and discard the highest loose one."""
        self.draw()
        if 3 <= len(meld := self.suggested(1)) < self.hand.count():
            self.lay(meld, "meld")
        self.lay((self.suggested(0) or self.faces(self.hand))[-1:], "discard")
        expect(self.page.locator(_showing(Shed, seat))).to_have_count(0)
