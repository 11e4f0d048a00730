"""What the prose of lesson 16 says about states that no saved output shows."""

import pytest
from cells import run_lesson

from gtolab.views import play_by_kind


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("16")


def test_the_solver_agrees_with_the_geometric_size(lesson):
    by_size, size = lesson["by_size"], lesson["size"]
    assert by_size.idxmax() == size
    assert by_size[[size, 2]].tolist() == pytest.approx([lesson["pots_won"](size, 2), 5 / 3], abs=0.02)


def test_draws_and_top_pair_bet_and_weak_pairs_check(lesson):
    bets = play_by_kind(lesson["solution"], "check")["bet"]
    assert bets["top pair or overpair"] > 0.85
    assert bets["draw"] > bets["weaker pair"] + 0.2


def test_kings_and_jacks_are_the_blinds_worst_rivers(lesson):
    solution = lesson["solution"]
    equities = solution.results.river_equities(solution.game.node("check", "bet", "call"))
    worst = sorted(equities, key=equities.get)[:8]
    assert worst[0] == "Ks"
    assert {card[0] for card in worst} == {"K", "J"}
