from rummy_table.cards import Card
from rummy_table.prompts.turn import Did, Shed
from rummy_table.views import Standing
from tests.play.steps import begin, board, change, frame_on, shows, taps

LOOSE = ["2♣", "7♦", "J♠", "K♦"]
MELDABLE = ["4♥", "5♥", "6♥", "9♦", "9♠", "9♣"]
LABELS = {"Seen", "Meld", "Discard"}


def cards_on(t, seat):
    return [word for word in t.text(seat).splitlines() if word[-1] in "♦♠♥♣"]


def labels(t, seat):
    return LABELS & set(t.text(seat).splitlines())


def test_the_centre_shows_the_public_state(t):
    begin(t)
    t.tap(1, "3D")
    words = t.text("centre").splitlines()
    assert {"1 Guest 1 0 11", "2 Guest 2 0 10", "30", "Q♦", "Guest 1 drew a card"} <= set(words)
    assert board(t).standings == (Standing(0, 11, None), Standing(0, 10, None))
    assert (board(t).stock, board(t).pile, board(t).last_step) == (30, (Card.parse("QD"),), Did("draw", 1))
    shows(t, Shed, seat=1, by_show=False, tapped=None)
    assert [t.light(seat) for seat in (1, 2, 3, 4)] == ["green", "red", "off", "off"]
    assert t.text(3) == ""


def test_a_seat_sees_its_hand_sorted_with_its_deadwood_score_and_turn(t):
    begin(t)
    assert cards_on(t, 1) == LOOSE + MELDABLE
    assert {"Your turn", "Deadwood 71→29", "0 points"} <= set(t.text(1).splitlines())
    assert [frame_on(t, seat).screen.content.header.to_act for seat in (1, 2)] == [True, False]


def test_meld_sort_moves_the_melds_to_the_left(t):
    change(t, "meld_sort")
    begin(t)
    assert cards_on(t, 1) == MELDABLE + LOOSE


def test_a_key_is_labelled_when_it_can_be_used(t):
    begin(t)
    t.tap(1, "QD")
    assert labels(t, 1) == set()
    for cards, usable in [
        ("QD", {"Seen"}),
        ("4H", {"Seen", "Discard"}),
        ("5H", {"Seen"}),
        ("6H", {"Seen", "Meld"}),  # the queen alone was a change of mind
        ("JS", {"Seen", "Discard"}),
        ("4H 5H 6H", {"Seen"}),  # Meld would judge the queen and the jack too
    ]:
        before = t.image(1).tobytes()
        taps(t, 1, cards)
        assert t.image(1).tobytes() != before  # the card is raised
        assert (labels(t, 1), labels(t, 2)) == (usable, set())
    t.press(1, "seen")
    taps(t, 1, "4H 5H 6H")
    assert (labels(t, 1), labels(t, 2)) == ({"Seen", "Meld"}, set())


def test_a_covered_hand_shows_only_while_seen_is_held(t):
    change(t, "show_hand")
    begin(t)
    taps(t, 1, "QD 4H 5H 6H")
    assert (cards_on(t, 1), labels(t, 1)) == ([], {"Seen"})
    t.hold(1, "seen")
    t.wait(1)
    assert len(cards_on(t, 1)) == 11
    assert cards_on(t, 2) == []
    t.release(1, "seen")
    t.wait(0.3)
    assert cards_on(t, 1) == []
    t.tap(2, "3D")
    assert "Meld" not in labels(t, 1)  # not under a prompt either
    t.press(1, "meld")
    assert t.record().endswith("1 meld 4H 5H 6H\n")
