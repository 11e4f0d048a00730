"""What the prose of lesson 08 says about states that no saved output shows."""

import pytest
from cells import run_lesson

from gtolab import Table, push_fold
from gtolab.course.stages import EVENT

TABLE = Table([12.5, 20, 9, 16.5, 14, 22.5, 8, 11], ante=0.125)


def blinds(event, bounty=250):
    """How often the SB shoves and the BB calls, with that bounty on the SB."""
    stakes = event.stakes(TABLE, 32, bounties=[200, 350, 150, 250, 200, 350, bounty, 250])
    solution = push_fold(TABLE, stakes).solve()
    line = solution.first_in("SB")
    return solution.frequencies(*line)["shove"], solution.frequencies(*line, "shove")["call"]


def overcalls(mine):
    table = Table([5, 12, mine], ante=0.125)
    solution = push_fold(table, EVENT.stakes(table, 100, average=20)).solve()
    return solution.frequencies("shove", "call")["call"]


def test_the_covered_small_blind_shoves_less():
    assert [blinds(event)[0] for event in (EVENT.classic(), EVENT)] == pytest.approx([0.7, 0.5], abs=0.03)


def test_a_big_bounty_is_called_wide_and_loses_steals():
    assert blinds(EVENT, 1000) == pytest.approx([0.37, 0.75], abs=0.02)


def test_the_overcall_has_a_cliff_at_each_stack():
    assert overcalls(5) > overcalls(4) + 0.1
    assert overcalls(12) > overcalls(11) + 0.1
    assert overcalls(3) > overcalls(4)


def test_what_is_said_of_break_even_bounties():
    lesson = run_lesson("08")
    covered, usual, deep = (lesson["break_even_bounties"](mine, lesson["shoves"]) for mine in (7.5, 11, 30))
    assert usual["72o"] > 3 * 250
    assert (deep <= usual).all() and deep["72o"] < usual["72o"]
    assert ((covered == 0) | (covered > 999)).all()
