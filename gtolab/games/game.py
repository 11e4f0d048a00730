"""`Game` and `Solution`: all that a reader can ask. Each makes the other, so they share a file."""

import time
from collections.abc import Iterator, Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from gtolab.cards import Range
from gtolab.cards.tables import Floats
from gtolab.errors import InputError, warn
from gtolab.games import disk_cache, given_play, on_board, saving, subgames
from gtolab.games.results import Results
from gtolab.games.rules import Rules, forget_trees
from gtolab.games.subgames import Subgames
from gtolab.money.stakes import PARTS, PKO
from gtolab.solver import locks
from gtolab.trees.actions import Line
from gtolab.trees.tree import Node

Ranges: TypeAlias = Mapping[Any, Any]


class Game(Rules):
    """Made by `raise_shove_fold`, `push_fold`, `open_raise`, `preflop`, `postflop` or `custom_game`.

    A line lists every action in turn, even the folds, or is in words: "CO raises, BTN to act".
    Play is given as {line: range}: how often each hand takes the line's last action.
    A range may be a Range, its text, or a `strategy()` column.
    """

    def solve(self, tolerance: float | None = None, locked: Ranges | None = None) -> "Solution":
        """An equilibrium: no seat can gain more than `tolerance` big blinds by changing its play.

        The default is 0.005 for a game with flops, 0.1% of the pot on a real board, and otherwise 0.0001
        heads-up and 0.001 with more seats. Play that is `locked` stays as given. If the tolerance cannot be
        reached, a warning gives the figure that was.
        """
        (solution,) = self.solutions(tolerance, locked, drafts=False)
        return _warned(solution)

    def sharpen(self, tolerance: float | None = None, locked: Ranges | None = None) -> Iterator["Solution"]:
        """`solve`, with a few rough solutions on the way. The last is the one that `solve` returns."""
        for solution in self.solutions(tolerance, locked, drafts=True):
            yield _warned(solution)

    def solutions(self, tolerance: float | None, locked: Ranges | None, drafts: bool) -> Iterator["Solution"]:
        """Any drafts and then the solution, with no warning of a miss. Every whole solve passes here."""
        tolerance, given = self.checked_tolerance(tolerance), locks.read(self.node(), locked)
        finished = _finished(self, tolerance, given)
        if not finished and (kept := disk_cache.find(self, tolerance, given)):
            finished.append(Solution(kept))
        if not finished:
            started = time.monotonic()
            solve_game = on_board.solve_game if self.on_board else subgames.solve_game
            for results in solve_game(self, tolerance, given, drafts):
                if results.tolerance is None:
                    yield Solution(results)
                else:
                    remember(Solution(results), time.monotonic() - started)
        yield _finished(self, tolerance, given)[0]

    def solve_from(
        self,
        line: Line,
        earlier: "Solution | Floats | None" = None,
        tolerance: float | None = None,
        locked: Ranges | None = None,
    ) -> "Solution":
        """A new solve of the hand from a preflop line on, against the ranges that arrive there.

        Those come from an `earlier` solution, whose game need have the same actions as this one only along
        the line; or they are given, as [seat, hand]; or else the game is first solved from its start.
        The tolerance, values and exploitability are for the deals that get to the line.
        """
        if self.on_board:
            raise InputError("Only a preflop game is solved again from a line. Make a postflop game there.")
        tolerance, line = self.checked_tolerance(tolerance), self.node(*line).line
        if earlier is None:
            at_start = line == self.start_line
            earlier = self.start.reach if at_start else self.solve_from(self.start_line, None, tolerance)
        source = earlier if isinstance(earlier, Solution) else tuple(map(Range, earlier))
        return _warned(_solved_from(self, line, source, tolerance, locks.read(self.node(), locked)))

    def best_response(self, seat: str, strategies: "Ranges | Solution") -> "Solution":
        """The exact best play of one seat against the others' given play. Its own, if given, is replaced."""
        return self._evaluate(strategies, self.table.index(seat))

    def evaluate(self, strategies: "Ranges | Solution") -> "Solution":
        """The values of everyone's given play, and what each seat could gain by leaving it."""
        return self._evaluate(strategies, None)

    def best_responses(self, rounds: int, start: Ranges | None = None) -> pd.DataFrame:
        """Heads-up: each round, the SB switches to a best response, and then the BB does.

        The first reply is to `start`, or to an even mix. The result has a row for each round: the SB's
        "value", the "exploitability", each action's frequency, and the round's "solution".
        """
        return self._in_turns(rounds, start, average=False)

    def fictitious_play(self, rounds: int, start: Ranges | None = None) -> pd.DataFrame:
        """Like `best_responses`, but each replies to the other's average so far, which is what is listed."""
        return self._in_turns(rounds, start, average=True)

    def _evaluate(self, strategies: "Ranges | Solution", responder: int | None) -> "Solution":
        play: Any = getattr(strategies, "results", strategies)
        evaluate = on_board.evaluate if self.on_board else given_play.evaluate
        return Solution(evaluate(self, play, responder))

    def _in_turns(self, rounds: int, start: Ranges | None, average: bool) -> pd.DataFrame:
        rows = []
        for results, frequencies in given_play.in_turns(self, rounds, start, average):
            solution = Solution(results)
            figures = {"value": solution.values.iloc[0], "exploitability": solution.exploitability}
            rows.append(figures | frequencies | {"solution": solution})
        return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="round"))


class Solution:
    """Returned by a game's `solve`, `best_response` and `evaluate`. Immutable.

    Values are totals once the hand is over, in big blinds for chip EV and else in money. Gains and the
    exploitability are in big blinds, at each seat's own rate. A rare decision is solved when it is first
    asked about, which can take a moment.

    >>> from gtolab import Table, push_fold
    >>> solution = push_fold(Table([10, 10])).solve()
    >>> solution.strategy("shove").loc["K9o"].tolist(), solution.actor("shove")
    ([0.0, 1.0], 'BB')
    >>> solution.action_values("shove").loc["K9o"].round(1).tolist()
    [9.0, 10.4]
    """

    game: Game
    tolerance: float | None  # what `solve` aimed for
    exploitability: float  # the most that any seat gains in the explored lines, without changing locked play
    results: Results  # the arrays, for the package's own use

    def __init__(self, results: Results) -> None:
        rules = results.rules
        vars(self).update(
            game=rules if isinstance(rules, Game) else Game(**vars(rules)),
            tolerance=results.tolerance,
            exploitability=float(results.gains().max()),
            results=results,
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A solution cannot be changed. Solve again to get another {name}.")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game, the play and its values to a file, whole or not at all."""
        saving.save(self.results, Path(path))

    @staticmethod
    def load(path: str | PathLike[str]) -> "Solution":
        """Open a saved solution. Nothing is solved, and it shows the values that it was saved with."""
        return Solution(saving.load(Path(path)))

    @property
    def values(self) -> "pd.Series[float]":
        """What each seat holds after the hand, on average."""
        results = self.results
        return self._by_seat(results.before.sum(axis=1) + results.rates * results.values(), "value")

    @property
    def gains(self) -> "pd.Series[float]":
        """What each seat's best response would add to its value, in big blinds."""
        return self._by_seat(self.results.gains(), "gain")

    @property
    def rates(self) -> "pd.Series[float]":
        """What a big blind is worth to each seat, in the unit of its value."""
        return self._by_seat(self.results.rates, "rate")

    @property
    def history(self) -> "pd.Series[float]":
        """The exploitability at each round at which the solver checked it; empty unless solved."""
        history = dict(self.results.history())
        return pd.Series(list(history.values()), pd.Index(history, name="round"), float, "exploitability")

    @property
    def strategies(self) -> dict[Line, Range]:
        """All the measured play, as `evaluate`, `best_response` and `locked=` take it.

        Each decision's first action is left out, so replacing one range of a pair is enough. Where the solver
        did not explore, a seat folds, but calls with its best hands once it is in the pot.
        """
        return self.results.strategies()

    @property
    def notes(self) -> tuple[str, ...]:
        """What the model leaves out, in sentences."""
        return self.results.notes()

    @property
    def cautions(self) -> tuple[str, ...]:
        """What `solve` warns of."""
        if self.tolerance is None or self.exploitability <= self.tolerance:
            return ()
        return (
            f"The solver did not reach the tolerance of {self.tolerance:g} bb: a seat could still gain "
            f"{self.exploitability:.2g} bb by changing its play. It stopped after {self.history.index[-1]:,} "
            "rounds, and this is the best that it found.",
        )

    def actor(self, *line: str) -> str:
        """The seat that acts after a line."""
        return self.game.actor(*line)

    def first_in(self, seat: str) -> Line:
        """The line of folds before a seat."""
        return self.game.first_in(seat)

    def strategy(self, *line: str) -> pd.DataFrame:
        """How often each hand takes each action after a line. One that never gets there plays its best."""
        node = self.game.decision(*line)
        return self._by_hand(node, self.results.play(node), pd.Index(node.labels, name="action"))

    def action_values(self, *line: str) -> pd.DataFrame:
        """What each action after a line is worth to each hand."""
        node, results = self.game.decision(*line), self.results
        values = results.before[node.seat].sum() + results.rates[node.seat] * results.action_values(node)
        return self._by_hand(node, values, pd.Index(node.labels, name="action"))

    def value_parts(self, *line: str) -> pd.DataFrame:
        """The value of a line's last action to each hand: prizes, bounty now and bounties later."""
        *earlier, label = self._move(line).line
        node, total = self.game.node(*earlier), self.action_values(*earlier)[label]
        parts = np.zeros((len(PARTS), len(total)))
        if isinstance(self.game.stakes.underlying, PKO):
            gains = self.results.bounty_gains(node)[:, node.number(label)]
            parts[1:] = self.results.before[node.seat, 1:, None] + gains
        parts[0] = total - parts.sum(axis=0)
        return self._by_hand(node, parts, pd.Index(PARTS, name="part"))

    def frequencies(self, *line: str) -> "pd.Series[float]":
        """How often each action is taken after a line, over the combos that get there."""
        node = self.game.decision(*line)
        return pd.Series(
            self.results.frequencies(node), pd.Index(node.labels, name="action"), name="frequency"
        )

    def range(self, *line: str) -> Range:
        """The hands that get to a line's last action and take it."""
        return self.results.range(self._move(line))

    def reach(self, *line: str) -> "pd.Series[float]":
        """How often the earlier actions of the seat on turn bring each hand to the decision after a line."""
        node = self.game.decision(*line)
        return pd.Series(self.results.reach(node), self.results.hands(node), name="reach", copy=True)

    def chance(self, *line: str) -> float:
        """The share of all deals that begin with a line. Past what was explored, everyone folds or checks."""
        return self.results.chance(self.game.node(*line).line)

    def reached(self, *line: str) -> bool:
        """Whether a line is ever played. If not, its values assume that a player has slipped."""
        return self.results.reached(self.game.node(*line))

    @property
    def accuracy(self) -> float:
        """The `exploitability`, with an estimate of what a seat could gain in the unexplored lines."""
        return self.results.accuracy(None)

    def accuracy_at(self, *line: str) -> float:
        """The `accuracy` of the solve that gives the play after a line. A rare decision has its own."""
        return self.results.accuracy(self.game.decision(*line))

    def _move(self, line: Line) -> Node:
        if not line:
            raise InputError(f"Name the action too, such as {self.game.actions()[-1:] or ('shove',)}.")
        return self.game.node(*line)

    def _by_seat(self, values: Floats, name: str) -> "pd.Series[float]":
        return pd.Series(values, pd.Index(self.game.table.seats, name="seat"), name=name, copy=True)

    def _by_hand(self, node: Node, rows: Floats, columns: "pd.Index[str]") -> pd.DataFrame:
        return pd.DataFrame(rows.T, self.results.hands(node), columns, float, copy=True)

    def __repr__(self) -> str:
        bound = max(self.accuracy, self.tolerance or 0)
        return (
            f"<Solution of {self.game.name}, {self.game.stakes.name}: within {bound:.2g} bb of equilibrium>"
        )


def _warned(solution: Solution) -> Solution:
    for caution in solution.cautions:
        warn(caution)
    return solution


@lru_cache(maxsize=32)
def _finished(game: Game, tolerance: float, given: locks.Given) -> list[Solution]:
    """A place for the game's solution, empty until a solve has run to its end."""
    return []


@lru_cache(maxsize=32)
def _solved_from(
    game: Game, line: Line, earlier: Solution | tuple[Range, ...], tolerance: float, given: locks.Given
) -> Solution:
    if isinstance(earlier, tuple):
        arriving = np.array([hands.by_hand for hands in earlier])
        findings = subgames.solve_subgame(game, game.node(*line), arriving, tolerance, given)
        return Solution(Subgames.of(game, findings._replace(reach=arriving), given, tolerance, line))
    assert isinstance(earlier.results, Subgames)
    return Solution(earlier.results.solved_from(game, line, tolerance, given))


def remember(solution: Solution, seconds: float) -> None:
    """Take a solve that ran to its end, here or in a worker, as the answer to the same question next time."""
    assert solution.tolerance
    _finished(solution.game, solution.tolerance, solution.results.given).append(solution)
    disk_cache.keep(solution.results, solution.tolerance, seconds)


def forget() -> None:
    """Empty the caches, so that a test starts from nothing."""
    forget_trees()
    _finished.cache_clear()
    _solved_from.cache_clear()
