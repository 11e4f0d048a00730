"""Looking ahead: against `push_fold`, and against Ganzfried and Sandholm (AAMAS 2008)."""

import math

import pytest

from gtolab import PKO, Classic, InputError, Lookahead, Table, preflop, push_fold, seat_values

PRIZES = [50, 30, 20]
TABLE = Table([3, 14, 7, 10], ante=0.125)
STAKES = [Classic(PRIZES), PKO(PRIZES, [10, 25, 10, 15]), Classic(PRIZES, field=[8, 12])]


def test_no_hands_ahead_is_icm():
    plain, ahead = (push_fold(TABLE, stakes).solve() for stakes in (STAKES[0], Lookahead(STAKES[0], 0)))
    assert ahead.values.tolist() == pytest.approx(plain.values.tolist())


@pytest.mark.parametrize("stakes", STAKES)
def test_a_later_hand_is_worth_what_push_fold_finds(stakes):
    exact = push_fold(TABLE, stakes).solve(1e-4)
    rough = seat_values(TABLE, Lookahead(stakes, 1))
    assert (abs(rough - exact.values) / exact.rates).max() < 0.03  # big blinds
    assert (abs(rough - seat_values(TABLE, stakes)) / exact.rates).max() > 0.1


@pytest.mark.parametrize("stakes", STAKES[:2])
@pytest.mark.parametrize("hands", [1, 2])
def test_money_is_conserved_and_the_solution_says_how_far_it_looked(stakes, hands):
    solution = push_fold(TABLE, Lookahead(stakes, hands)).solve()
    pool = seat_values(TABLE, stakes).sum()
    assert seat_values(TABLE, Lookahead(stakes, hands)).sum() == pytest.approx(pool)
    # Card removal among several seats is approximate, so plain ICM misses the pool by as much.
    assert solution.values.sum() == pytest.approx(push_fold(TABLE, stakes).solve().values.sum(), abs=0.02)
    assert f"{hands} hand" in repr(solution)


def test_a_game_with_flops_can_look_ahead():
    solution = preflop(Table([12, 15, 9]), Lookahead(Classic(PRIZES)), first="SB").solve(0.05)
    assert solution.values.sum() == pytest.approx(100, abs=0.01)


def test_a_short_stack_about_to_post_shoves_far_wider():
    table, prizes = Table([3, 25, 12, 18], big_blind_ante=1), Classic([10_000, 7_000, 5_000, 3_600])
    by_icm, ahead = (push_fold(table, Lookahead(prizes, n)).solve().frequencies()["shove"] for n in (0, 1))
    assert ahead > by_icm + 0.15


def test_a_whole_tournament_is_played_as_in_the_paper():
    solution = push_fold(Table([7.5] * 3), Lookahead(Classic(PRIZES), math.inf)).solve()
    paper = {(): 0.376, ("fold",): 0.652, ("shove",): 0.088, ("shove", "fold"): 0.145}
    ours = {line: 1 - solution.frequencies(*line)["fold"] for line in paper}
    assert ours == pytest.approx(paper, abs=0.025)


@pytest.mark.parametrize(
    ("table", "hands", "cause"),
    [(TABLE, math.inf, "Only two or three"), (Table([10] * 9), 5, "too long"), (TABLE, 1.5, "whole number")],
)
def test_what_cannot_be_done_is_refused(table, hands, cause):
    with pytest.raises(InputError, match=cause):
        push_fold(table, Lookahead(Classic(PRIZES), hands)).solve()
