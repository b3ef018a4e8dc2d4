"""Every method, `choose` id and fault of the manual's page on the simulator."""

import pytest

from rummy_table import Rules
from rummy_table.sim import SimTable

HANDS = ["AS 2S 3S 4H 5H 6H 9C 9D JS KD", "2C 3D 5C 6D 7C 8D TH JH QC KH"]
FAULTS = """flicker missed_reads two_cards neighbour phone no_first_ack split_replies cut_replies
corrupt_replies junk brown_out renamed_port missing_port busy_port dead_screen dead_bus bouncing_keys
stuck_key forgets_taps out_of_turn draws_two wrong_slot jumbles_racks acts_early undoes"""


def begin(t, second="human", dealer=2):
    t.start(Rules.preset("straight"), seats=["human", second], dealer=dealer)
    t.deal(HANDS, upcard="7H")


def moves(t):
    return t.record().rpartition("upcard 7H\n")[2].splitlines()


def choose(t, *entries):
    for entry in entries:
        t.choose(entry)


def rules_of_a_new_game(t):
    t.choose("start")
    return set(t.record().splitlines()[1].split())


@pytest.mark.parametrize("build", ["direct", "smallest", "pods"])
def test_a_turn_in_whole_gestures_and_in_parts(tmp_path, build):
    with SimTable(tmp_path, build=build, seed=1) as t:
        assert t.record() == ""
        begin(t)
        t.place(1, "8C")
        t.wait(0.5)
        t.lift(1)
        t.wait(1)
        for card in ("4H", "5H", "6H"):
            t.tap(1, card)
        t.hold(1, "meld")
        t.wait(0.1)
        t.release(1, "meld")
        t.wait(1)
        t.tap(1, "KD")
        t.press(1, "discard", seconds=0.1)
        assert moves(t) == ["1 draw 8C", "1 meld 4H 5H 6H", "1 discard KD"]


def test_lights_and_screens(sim_table):
    t = sim_table
    begin(t)
    assert [t.light(seat) for seat in (1, 2, 3)] == ["green", "red", "off"]
    for screen in ("centre", 1):
        assert t.image(screen).size == (128, 64)
        assert t.image(screen).getbbox()
        assert t.text(screen).strip()
    board = t.text("centre")
    t.press_menu()
    assert t.text("centre") != board


def test_an_ai_draws_when_it_is_prompted(sim_table):
    t = sim_table
    begin(t, "easy", dealer=1)
    t.wait(2)
    t.tap(2, "8C")
    if not moves(t):  # it wants the upcard
        t.wait(5)
        t.press(1, "seen")
    assert moves(t) in (["2 draw 8C"], ["2 take 7H"])


def test_a_game_outlasts_its_table(tmp_path):
    t = SimTable(tmp_path)
    begin(t)
    t.tap_uid(1, bytes.fromhex("11223344"))
    t.unplug(1)
    t.plug(1)
    for interruption in (t.restart, t.power_cut):
        interruption()
        t.choose("continue")
    t.tap(1, "7H")
    t.close()
    with SimTable(tmp_path) as t:
        assert moves(t) == ["1 take 7H"]


def test_a_first_start_is_not_at_home(tmp_path, sim_table):
    with SimTable(tmp_path, first_start=True) as t:
        assert t.text("centre") != sim_table.text("centre")


def test_a_seed_repeats_a_hand_played_after_every_fault(tmp_path):
    records = []
    for folder in ("first", "second"):
        with SimTable(tmp_path / folder, seed=5) as t:
            for name in FAULTS.split():
                t.fault(name)
                t.fault(name, seat=1, on=False)
            t.wait(5)
            t.start(Rules.preset("thousand", players=4, deal=9), ["human", "easy", "human", "easy"])
            t.play_hand()
            records.append(t.record())
    assert " discard " in records[0]
    assert records[0] == records[1]


def test_the_ids_in_a_game(sim_table):
    t = sim_table
    begin(t)
    choose(t, "enter_card", "seat_1", "clubs", "8C")
    assert moves(t) == ["1 draw 8C"]
    choose(t, "check", "table", "home", "continue", "undo")
    assert moves(t) == []
    t.choose("misdeal")
    assert moves(t) == ["misdeal", "hand dealer=2"]


def test_the_ids_at_home_and_in_service(sim_table):
    t = sim_table
    home = "new_game settings how_to_play stats sound decks enrol service"
    service = "test_pads test_keys test_outputs assign_pads screen_driver parts"
    for entry in (*home.split(), *service.split(), "shut_down"):
        before = t.text("centre")
        t.choose(entry)
        assert t.text("centre") != before, entry


def test_the_ids_of_settings(sim_table):
    t = sim_table
    choose(t, "speed", "meld_sort", "show_hand", "ai_level", "mobile_cards", "single_click")
    choose(t, "orientation", "portrait", "cards", "modern", "deck_design", 16)
    with pytest.raises(ValueError, match="single_click"):
        t.choose("no_such_id")
    begin(t)
    t.tap(1, "7H")
    t.tap(1, "KD")
    assert moves(t) == ["1 take 7H", "1 discard KD"]


@pytest.mark.parametrize(
    ("entries", "rules"),
    [
        (
            "players 3 deal 8 target 100 ace_points 11 ace_high stock shuffle bonus meld_first layoff own",
            "players=3 deal=8 target=100 ace_points=11 ace_high=on stock=shuffle bonus=off "
            "meld_first=on layoff=own",
        ),
        (
            "game scorers throw_back short_melds deep_draw meld must_dig held_melds attach",
            "thousand scorers=winner throw_back=on short_melds=on deep_draw=meld must_dig=off "
            "held_melds=off attach=on",
        ),
        ("scoring hidden shed", "scoring=melds hidden=on shed=off"),
    ],
)
def test_the_ids_of_options(sim_table, entries, rules):
    choose(sim_table, *entries.split())
    assert rules_of_a_new_game(sim_table) >= set(rules.split())
