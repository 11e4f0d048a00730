"""Figures in lesson 13's prose that no cell prints until a control is moved."""

import pytest

from gtolab import Classic, Range, Table, deals, push_fold

PRIZES = [10_000, 7_000, 5_000, 3_600, 2_600, 1_900]


def test_a_fourth_stack_of_12_bb_tames_the_leader_and_frees_the_short_stack():
    def plays(fourth):
        solution = push_fold(Table([fourth, 30, 14, 8], ante=0.125), Classic(PRIZES[:4])).solve()
        lines = [("fold",), ("fold", "shove"), ("fold", "shove", "fold")]
        return [1 - solution.frequencies(*line)["fold"] for line in lines]

    tiny, even = plays(2), plays(12)
    assert [tiny[0], even[0]] == pytest.approx([1, 2 / 3], abs=0.03)
    assert [tiny[1], even[1]] == pytest.approx([0.03, 0.045], abs=0.005)
    assert even[2] / tiny[2] == pytest.approx(3, abs=0.3)


def test_the_big_blind_calls_ten_times_as_often_as_the_second_stack():
    solution = push_fold(Table([11, 4, 22, 15, 9, 6], ante=0.125), Classic(PRIZES)).solve()
    button = ("fold", "fold", "shove")
    blind = (*button, "fold", "fold")
    assert solution.range(*button, "call") == Range("TT+")
    assert solution.frequencies(*blind)["call"] == pytest.approx(0.25, abs=0.02)
    gains = [solution.action_values(*line).loc["AJo"].diff().iloc[-1] for line in (button, blind)]
    assert gains == pytest.approx([-340, 370], abs=10)


@pytest.mark.parametrize("play_for", [0, 600, 3000])
def test_money_left_in_play_does_not_change_what_a_chip_chop_moves(play_for):
    offers = deals([30, 14, 8, 4], PRIZES, play_for)
    gains = (offers["chip chop"] - offers["ICM"]).round().tolist()
    assert gains[0] == 1341 and max(gains[1:]) < 0
