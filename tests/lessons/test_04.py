"""Lesson 04's figures from "Game 2: The preflop raise/shove/fold game", and what its sliders should show."""

import pytest
from cells import run_lesson

from gtolab import Range, Table, equities, raise_shove_fold
from gtolab.views import show

SHOVES = Range("22+, A2s+, K2s+, Q8s+, J8s+, T7s+, 96s+, 86s+, 75s+, 64s+, 54s, A2o+, K8o+, Q9o+, J9o+, T9o")


def reply(shoves=SHOVES, stack=10, raise_to=2.5):
    game = raise_shove_fold(Table([stack, stack]), raise_to=raise_to)
    return game.best_response("SB", {("raise", "shove"): shoves})


def calls(solution):
    return solution.range("raise", "shove", "call")


def test_the_articles_figures():
    best = reply()
    assert (SHOVES.combos, best.range("raise").combos, calls(best).combos) == (526, 1326, 718)
    assert calls(best) == Range(equities(SHOVES) > 0.375)
    assert best.values["SB"] == pytest.approx(10.0144, abs=5e-5)  # pinned from our own output


def test_the_three_things_to_try():
    assert "32o" not in reply(raise_to=3).range("raise")
    for solution in reply(stack=30), reply(Range("77+, AJ+")):
        assert solution.range("raise").share == 1
        assert calls(solution).share < calls(reply()).share * 0.6


@pytest.mark.parametrize(("share", "raised"), [(0.405, True), (0.41, False)])
def test_card_removal_ends_the_worst_bluff_at_about_41_percent(share, raised):
    wide = Range(f"{SHOVES}, K2o+, Q2s+")
    part = (share - SHOVES.share) / (wide.share - SHOVES.share)
    looser = Range(SHOVES.weights + part * (wide.weights - SHOVES.weights))
    assert ("32o" in reply(looser).range("raise")) == raised


def test_a_lecturer_can_change_the_stack_and_the_raise():
    names = run_lesson("04", lambda source: source.replace("S, R = 10, 2.5", "S, R = 15, 2"))
    shown = repr(show(*names["six_pictures"](15, 2, SHOVES)))
    assert "At 15 bb, a call needs 43.3% equity" in shown
    assert "Hands that raise 100%" in shown
