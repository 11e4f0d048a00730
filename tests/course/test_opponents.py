"""The best response to common kinds of opponent."""

import pytest

from gtolab import InputError, Table, preflop
from gtolab.course import exploit


@pytest.fixture(scope="module")
def solution():
    return preflop(Table([20, 20, 20], ante=0.125)).solve(0.02)


@pytest.mark.parametrize(
    ("opponents", "action", "more"),
    [("call too much", "call", True), ("fold too much", "fold", True), ("rarely 3-bet", "shove", False)],
)
def test_they_have_the_habit_and_adjusting_to_it_gains(solution, opponents, action, more):
    usual, _, gain = exploit(solution, "BTN", opponents)
    change = usual.frequencies("raise")[action] - solution.frequencies("raise")[action]
    assert (change if more else -change) > 0.03
    assert usual.frequencies().tolist() == pytest.approx(solution.frequencies().tolist())
    assert gain > 2


def test_you_steal_more_from_players_who_fold_too_much(solution):
    usual, best, _ = exploit(solution, "BTN", "fold too much")
    assert best.frequencies()["fold"] < usual.frequencies()["fold"] - 0.1


def test_an_unknown_habit_is_named(solution):
    with pytest.raises(InputError, match="tilt"):
        exploit(solution, "BTN", "tilt")
