"""A solution as a file."""

import io
import json
import math
from pathlib import Path

import numpy as np
import pytest

from gtolab import (
    PKO,
    Classic,
    InputError,
    Lookahead,
    Solution,
    Table,
    custom_game,
    postflop,
    preflop,
    push_fold,
)
from gtolab.games.saving import save
from gtolab.solver import solver

TABLE = Table([12, 5, 9], ante=0.125, names=["Ann", "<b>", "李"])
STAKES = PKO([50, 30, 20], bounties=[10, 40, 15], field=[20], field_bounties=25)
VERSION_1 = Path(__file__).with_name("version-1.gtolab")
VERSION_2 = Path(__file__).with_name("version-2.gtolab")


def river():
    ranges, stakes = {"SB": "KK, 65s, 54s", "BB": "QQ"}, Lookahead(Classic([70, 30]), hands=1)
    return postflop(Table([15, 15]), stakes, board="Ks8d3c2h7s", ranges=ranges, invested={"SB": 5, "BB": 5})


@pytest.fixture
def no_solving(monkeypatch):
    return lambda: monkeypatch.setattr(solver, "solve", None)


@pytest.mark.parametrize(
    "solve",
    [
        lambda: push_fold(Table([10, 10])).solve(locked={"shove": "22+, Ax"}),
        lambda: push_fold(Table([0.4, 10]), Classic([70, 30])).solve(),
        lambda: preflop(TABLE, STAKES, raise_to={"BTN": 2.2}, reraise=(2.5, 3)).solve(0.05),
        lambda: preflop(TABLE, first="SB").solve(0.05),
        lambda: push_fold(TABLE, Lookahead(STAKES, hands=2)).solve(),
        lambda: river().solve(),
        lambda: custom_game(Table([20, 20]), lambda turn: [math.inf] if turn.line else [2, 3]).solve(),
    ],
)
def test_a_saved_solution_opens_whole_with_no_solve(solve, tmp_path, no_solving):
    solution = solve()
    solution.save(tmp_path / "spot.gtolab")
    no_solving()
    loaded = Solution.load(str(tmp_path / "spot.gtolab"))
    assert (loaded.game, loaded.notes, repr(loaded)) == (solution.game, solution.notes, repr(solution))
    assert loaded.strategies == solution.strategies
    for member in ("values", "gains", "rates", "history"):
        assert getattr(loaded, member).equals(getattr(solution, member))
    for line in solution.game.lines:
        move = (*line, solution.game.actions(*line)[-1])
        assert loaded.strategy(*line).equals(solution.strategy(*line))
        assert loaded.action_values(*line).equals(solution.action_values(*line))
        assert loaded.value_parts(*move).equals(solution.value_parts(*move))
        assert loaded.chance(*move) == solution.chance(*move)
    assert [path.name for path in tmp_path.iterdir()] == ["spot.gtolab"]


def test_a_loaded_solution_can_be_evaluated_and_saved_again(tmp_path):
    solution = preflop(TABLE, STAKES).solve(0.05)
    solution.save(tmp_path / "first")
    Solution.load(tmp_path / "first").save(tmp_path / "second")
    again = solution.game.evaluate(Solution.load(tmp_path / "second"))
    assert (abs(again.values - solution.values) / solution.rates).max() < 0.05


def test_a_lean_file_is_smaller_and_nearly_the_same(tmp_path):
    solution = preflop(TABLE, STAKES).solve(0.05)
    solution.save(tmp_path / "whole")
    save(solution.results, tmp_path / "lean", lean=True)
    lean = Solution.load(tmp_path / "lean")
    assert (tmp_path / "lean").stat().st_size < (tmp_path / "whole").stat().st_size / 4
    assert abs(lean.strategy() - solution.strategy()).max(axis=None) <= 1 / 64
    assert (
        abs(lean.value_parts("shove") - solution.value_parts("shove")).max(axis=None)
        < 0.01 * solution.rates.max()
    )
    for line in solution.game.lines[-5:]:  # rare ones, which are settled again
        assert lean.strategy(*line).sum(axis=1).to_numpy() == pytest.approx(1)


def test_a_file_of_format_1_shows_what_it_was_saved_with(no_solving):
    no_solving()
    solution = Solution.load(VERSION_1)
    table, stakes = Table([8, 8], ante=0.125), PKO([70, 30], bounties=[20, 40])
    assert solution.game == preflop(table, stakes, four_bet=None, flop_bet=0.75)
    assert solution.game.history("limp", "shove") == (("SB", "limp", 1), ("BB", "shove", 7.875))
    # Pinned from our own output on the day that the file was made.
    assert solution.values.round(4).tolist() == [80.1259, 79.8782]
    assert solution.strategy("shove").loc["AA"].tolist() == [0, 1]
    assert solution.value_parts("shove", "call").loc["AA", "bounty now"] > 8


def test_a_file_of_format_2_shows_what_it_was_saved_with(no_solving):
    no_solving()
    solution = Solution.load(VERSION_2)
    assert solution.game == river()
    assert solution.frequencies("check", "shove")["call"] == pytest.approx(0.5, abs=0.05)


def test_a_damaged_or_foreign_file_gets_a_clear_error(tmp_path):
    data, path = VERSION_1.read_bytes(), tmp_path / "bad.gtolab"
    pickled = io.BytesIO()
    np.savez(pickled, header=np.array([{}]))
    middle = len(data) // 2
    for bad in (
        b"",
        b"AA, KK",
        data[:middle],
        data[:middle] + b"\0" * 9 + data[middle + 9 :],
        pickled.getvalue(),
    ):
        path.write_bytes(bad)
        with pytest.raises(InputError, match="is damaged, or is not a saved solution"):
            Solution.load(path)
    with pytest.raises(InputError, match="cannot be opened: No such file"):
        Solution.load(tmp_path / "missing")
    with pytest.raises(InputError, match="cannot be saved"):
        Solution.load(VERSION_1).save(tmp_path / "missing" / "spot")


def test_a_newer_file_asks_for_an_upgrade(tmp_path):
    header = json.dumps({"format": "gtolab solution", "version": 99}).encode()
    np.savez(tmp_path / "new.npz", header=np.frombuffer(header, np.uint8))
    with pytest.raises(InputError, match=r"newer gtolab, in format 99.*Upgrade"):
        Solution.load(tmp_path / "new.npz")
