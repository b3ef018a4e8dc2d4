import pytest

from tests.soak.auditor import WrongMove
from tests.soak.evening import play_evening
from tests.soak.mutants import MUTANTS, ROOT


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_a_short_evening_with_slips_and_faults(tmp_path, seed):
    report = play_evening(tmp_path, seed, hands=3)
    assert report.hands == 3
    assert report.moves > 20
    assert report.slips.total() > 0
    assert report.mishaps.total() > 0


def test_the_soak_fails_at_a_move_that_nobody_made(tmp_path, monkeypatch):
    monkeypatch.setattr("rummy_table.table.key_input.GLANCE_SECONDS", 9)
    with pytest.raises(WrongMove):
        play_evening(tmp_path, 6, hands=12, slip_chance=0.2)


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.name)
def test_each_mutant_has_its_one_place_in_the_source(mutant):
    assert (ROOT / "rummy_table" / mutant.file).read_text().count(mutant.right) == 1
