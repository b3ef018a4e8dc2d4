import logging

import pytest

from rummy_table.cards import Card
from rummy_table.prompts.repairs import PickSecretCard
from rummy_table.prompts.turn import PickUp, Station
from rummy_table.prompts.undo import BackToStock
from rummy_table.sim.builds import BUILDS
from tests.play.steps import begin, moves, shows, throw
from tests.play.test_secrets import cards_in
from tests.repairs.steps import asks_to_look_away, down, open_picker, peek, pick, undo


@pytest.fixture(autouse=True)
def _log_everything(caplog):
    caplog.set_level(logging.INFO, "rummy_table")


def break_keys(t, monkeypatch, seat):
    pins, gpio = BUILDS["direct"].keys[seat].values(), t._simulation.chips.backends.gpio
    real_setup, pins_of_service = gpio.setup, t._simulation.service._hardware._pins

    def unless_broken(call):
        def guarded(pin, *arguments, **options):
            if pin in pins:
                raise RuntimeError("GPIO busy")
            return call(pin, *arguments, **options)

        return guarded

    monkeypatch.setattr(gpio, "setup", unless_broken(real_setup))
    monkeypatch.setattr(pins_of_service, "read", unless_broken(gpio.input))
    t.wait(0.5)


def test_a_failed_pad_is_named_on_every_repair_page_and_in_the_log(t, caplog):
    begin(t)
    throw(t, 1, "3D")
    t.unplug(2)
    assert "Pad 2 is down" in caplog.text
    for entries in (["undo"], ["check", "seat_2"], ["table", "moves"], ["enter_card", "seat_2"]):
        for entry in entries:
            t.choose(entry)
        assert down(t) == [("pad", 2)]
    t.plug(2)
    assert not down(t)
    assert "Pad 2 is back" in caplog.text


def test_a_seat_with_failed_keys_borrows_a_neighbours_until_they_are_back(t, monkeypatch, caplog):
    begin(t, dealer=1)
    break_keys(t, monkeypatch, 2)
    assert down(t) == [("keys", 2)]
    shows(t, PickUp, station=Station(2, pad=2, keys=1))
    assert "Keys 2 is down" in caplog.text
    open_picker(t, 2)
    shows(t, PickSecretCard, seat=2, borrowed_keys=1, menu=None)
    assert "hearts" in [entry.id for entry in shows(t, PickSecretCard, 2).menu.entries]
    shows(t, PickSecretCard, 1, menu=None)
    pick(t, "6S")
    t.tap(2, "KC")
    t.press(1, "discard")
    assert moves(t) == ["2 draw 6S", "2 discard KC"]
    monkeypatch.undo()
    t.wait(2)
    assert not down(t)
    assert "Keys 2 is back" in caplog.text


def test_a_secret_moves_behind_seen_when_its_screen_fails(t, caplog):
    begin(t)
    t.tap(1, "3D")
    undo(t)
    t.fault("dead_screen", 1)
    t.wait(2)
    assert down(t) == [("screen", 1)]
    assert asks_to_look_away(t)
    assert "3♦" not in t.text("centre") + peek(t, 2).words + peek(t, 2, 2).words
    glimpse = peek(t, 1)
    assert glimpse.prompt == BackToStock(1, slot=None, card=Card.parse("3D"))
    assert "3♦" in glimpse.words
    assert "Screen 1 is down" in caplog.text
    assert not cards_in(caplog.text) & cards_in("3D")
