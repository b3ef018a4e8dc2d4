import logging

import pytest

from rummy_table.sim.builds import BUILDS
from tests.play.steps import begin, moves, says, throw
from tests.play.test_secrets import cards_in
from tests.repairs.steps import open_picker, peek, pick, undo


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
        assert says(t, "Pad 2 down")
    t.plug(2)
    assert not says(t, "down")
    assert "Pad 2 is back" in caplog.text


def test_a_seat_with_failed_keys_borrows_a_neighbours_until_they_are_back(t, monkeypatch, caplog):
    begin(t, dealer=1)
    break_keys(t, monkeypatch, 2)
    assert says(t, "Keys 2 down")
    assert says(t, "(keys 1)")
    assert "Keys 2 is down" in caplog.text
    open_picker(t, 2)
    assert says(t, "with keys 1")
    assert says(t, "Hearts", 2)
    assert not says(t, "Hearts", 1)
    pick(t, "6S")
    t.tap(2, "KC")
    t.press(1, "discard")
    assert moves(t) == ["2 draw 6S", "2 discard KC"]
    monkeypatch.undo()
    t.wait(2)
    assert not says(t, "down")
    assert "Keys 2 is back" in caplog.text


def test_a_secret_moves_behind_seen_when_its_screen_fails(t, caplog):
    begin(t)
    t.tap(1, "3D")
    undo(t)
    t.fault("dead_screen", 1)
    t.wait(2)
    assert says(t, "Screen 1 down")
    assert says(t, "Others look away, hold Seen")
    assert "3♦" not in t.text("centre") + peek(t, 2) + peek(t, 2, 2)
    assert "It is the 3♦" in peek(t, 1)
    assert "Screen 1 is down" in caplog.text
    assert not cards_in(caplog.text) & cards_in("3D")
