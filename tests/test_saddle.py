import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import linprog

from gtolab import InputError, MatrixGame

POOL = np.array([[0.2, 1.0], [0.6, 0.4]])  # "How Often Should You 12 Pool?"
GAME = MatrixGame(POOL, rows=["12 pool", "macro"], columns=["scout", "no scout"])
SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=6)
TIED = arrays(np.int64, SHAPES, elements=st.integers(-2, 2), fill=st.nothing())
seeded = settings(derandomize=True, deadline=None)


def only_one_optimal_mix(table, value):
    """The slow, obvious test: push each frequency as far as it goes, up and down, among the optimal mixes."""
    rows, columns = table.shape
    optimal = {"A_ub": -table.T, "b_ub": np.full(columns, -value), "A_eq": np.ones((1, rows)), "b_eq": [1]}
    return all(-linprog(-push, **optimal).fun - linprog(push, **optimal).fun < 1e-5 for push in np.eye(rows))


@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (1e-9, 0), (1e15, 0), (1e-300, 0), (1e300, 0), (5, 1e15)]
)
def test_the_twelve_pool_game_at_any_scale(scale, offset):
    saddle = MatrixGame(POOL * scale + offset).solve()
    assert [*saddle.row, *saddle.column] == pytest.approx([0.2, 0.8, 0.6, 0.4], abs=1e-12)
    assert saddle.value == pytest.approx(0.52 * scale + offset, rel=1e-14, abs=0)
    assert saddle.unique


@pytest.mark.parametrize("absurd", [1e6, 1e9, 1e12])
def test_an_absurd_strategy_does_not_blur_the_others(absurd):
    saddle = MatrixGame([[0.2, 1.0, absurd], [0.6, 0.4, absurd], [-absurd, -absurd, 0]]).solve()
    assert [*saddle.row, *saddle.column] == pytest.approx([0.2, 0.8, 0, 0.6, 0.4, 0], abs=1e-9)
    assert saddle.unique


@seeded
@given(TIED | arrays(float, SHAPES, elements=st.floats(-1e12, 1e12)))
def test_neither_player_gains_by_deviating(table):
    saddle = MatrixGame(table).solve()
    row, column = saddle.row.to_numpy(), saddle.column.to_numpy()
    error = 1e-8 * np.ptp(table) + 1e-14 * np.abs(table).max() + 1e-320
    assert min(*row, *column) >= 0
    assert [row.sum(), column.sum()] == pytest.approx([1, 1], abs=1e-12)
    assert (table @ column).max() - error <= saddle.value <= (row @ table).min() + error


@seeded
@given(TIED, st.sampled_from([(1, 0), (0.1, 0.7), (1e-9, 0), (1e15, 0), (1, 1e12)]))
def test_unique_agrees_with_a_search_of_the_optimal_mixes(table, change):
    value = MatrixGame(table).solve().value
    expected = only_one_optimal_mix(table, value) and only_one_optimal_mix(-table.T, -value)
    assert MatrixGame(table * change[0] + change[1]).solve().unique == expected


def test_a_fair_game_is_worth_exactly_nothing():
    assert MatrixGame([[0, -0.1, 0.7], [0.1, 0, -0.3], [-0.7, 0.3, 0]]).solve().value == 0


@pytest.mark.parametrize("mix", [1, [1, 0], "12 pool", {"12 pool": 1}, pd.Series({"macro": 0, "12 pool": 1})])
def test_every_form_of_a_mix(mix):
    assert GAME.value(mix, "scout") == pytest.approx(0.2)
    assert GAME.exploitability(mix, "scout") == pytest.approx(0.4)
    assert GAME.exploitability(mix, "no scout") == pytest.approx(0.8)


@pytest.mark.parametrize("mix", [20, [0.5, 0.6], [1], [1.5, -0.5], "rush", None, [np.nan, 1]])
def test_a_bad_mix_is_quoted(mix):
    with pytest.raises(InputError) as error:
        GAME.value(mix, 0.5)
    assert repr(mix) in str(error.value)


def test_best_responses_cycle_and_their_averages_settle():
    cycle, averages = GAME.best_responses(6), GAME.fictitious_play(2000)
    assert cycle["row: 12 pool"].tolist() == cycle["column: scout"].tolist() == [1, 0, 1, 0, 1, 0]
    assert cycle["exploitability"].tolist() == pytest.approx([0.4, 0.6] * 3)
    assert cycle.index.tolist() == [1, 2, 3, 4, 5, 6]
    last = averages.loc[2000]
    mixes = last["row: 12 pool"], last["column: scout"]
    assert mixes == pytest.approx((0.2, 0.6), abs=0.02)
    assert last["value"] == pytest.approx(GAME.value(*mixes))
    assert last["exploitability"] == pytest.approx(GAME.exploitability(*mixes))


@pytest.mark.parametrize("rounds", [0, 2.5, "ten", 10**9, np.nan])
def test_bad_rounds(rounds):
    with pytest.raises(InputError, match="whole number"):
        GAME.fictitious_play(rounds)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[[1, 2], [3]]], r"Row 2, \[3\]"),
        ([[[1, 2], [3, np.nan]]], "row 2, column 2 is nan"),
        ([[[1, np.inf]]], "is inf"),
        ([[[1, "20%"]]], "'20%'"),
        ([[[1, None]]], "None"),
        ([[[10**400]]], "row 1, column 1"),
        ([np.zeros((2, 2, 2))], "row 1, column 1"),
        ([[]], "empty"),
        ([[[]]], "empty"),
        ([[1, 2]], "not a table"),
        (["1 2"], "not a table"),
        ([POOL, ["a", "a"]], "2 rows are called 'a'"),
        ([POOL, "ab"], "Give a list"),
        ([POOL, None, ["a", "b", "c"]], "one for each column, 2 in all"),
    ],
)
def test_bad_tables_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        MatrixGame(*arguments)


def test_games_and_saddles_are_immutable_and_pickle():
    source = POOL.copy()
    game = MatrixGame(source)
    saddle, payoffs = game.solve(), game.payoffs
    row = saddle.row
    source[0, 0] = payoffs.iloc[0, 0] = row.iloc[0] = 9
    assert game == MatrixGame(POOL) != GAME
    assert pickle.loads(pickle.dumps(saddle)).row.iloc[0] == pytest.approx(0.2)
    assert {pickle.loads(pickle.dumps(GAME)), MatrixGame(GAME.payoffs)} == {GAME}
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.rows = ("a", "b")


def test_names_stay_text_on_display():
    game = MatrixGame([[1, 1]], rows=["<b>x\ny</b>"])
    for shown in (game._repr_html_(), game.solve()._repr_html_()):
        assert "&lt;b&gt;" in shown
        assert "<b>" not in shown
    assert "one of many" in repr(game.solve())
