"""Solving again from a line."""

import pytest

from gtolab import InputWarning, Range, Solution, Table, push_fold
from gtolab.games.game import forget

GAME = push_fold(Table([10, 12, 8]))


def test_the_new_solve_meets_the_ranges_that_arrive_and_shows_its_own_accuracy(tmp_path):
    earlier = GAME.solve(0.05, locked={"shove": "QQ+"})
    later = GAME.solve_from(("shove",), earlier, 0.0005)
    assert later.range("shove") == earlier.range("shove")
    assert str(round(later.range("shove", "call"))) == "KK+"
    assert later.exploitability == later.accuracy_at("shove") <= later.tolerance == 0.0005
    assert later.accuracy_at() == earlier.exploitability
    later.save(tmp_path / "later")
    assert Solution.load(tmp_path / "later").gains.equals(later.gains)


def test_with_no_earlier_solution_the_game_is_solved_from_its_start():
    calls = GAME.solve_from(("fold", "shove"), tolerance=0.001).frequencies("fold", "shove")["call"]
    assert calls == pytest.approx(GAME.solve().frequencies("fold", "shove")["call"], abs=0.02)


def test_the_ranges_that_arrive_can_be_given():
    arriving, shoves = GAME.start.reach, Range("QQ+:0.5")
    arriving[0] = shoves.by_hand
    later = GAME.solve_from(("shove",), arriving)
    assert later.range("shove") == shoves
    assert str(round(later.range("shove", "call"))) == "KK+"
    assert later.chance("shove", "call") == pytest.approx(12 / 1326, rel=0.35)


def test_a_miss_is_warned_of(monkeypatch):
    earlier = GAME.solve()
    monkeypatch.setattr("gtolab.solver.solver.MOST_ITERATIONS", 5)
    with pytest.warns(InputWarning, match="did not reach the tolerance of 1e-12 bb"):
        GAME.solve_from(("fold",), earlier, 1e-12)
    forget()
