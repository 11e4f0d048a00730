"""Solving a preflop game, whole or again from a line, and the results of those solves.

A subgame is the hand from one decision on, against the ranges that arrive there. A tolerance on a whole game
says little about a line that one deal in a hundred takes; on a subgame it holds for the deals that get there.
So a rare decision is solved as a subgame when it is first asked about. Lines are followed from the top down,
so the answer does not depend on what was asked before.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from gtolab.cards import Range
from gtolab.cards.hands import PRIOR
from gtolab.cards.ranges import HAND_INDEX
from gtolab.cards.tables import Floats
from gtolab.errors import InputError, warn
from gtolab.games.notes import notes
from gtolab.games.results import Results
from gtolab.games.rules import Rules
from gtolab.solver import locks, solver
from gtolab.solver.findings import Findings, bounty_gains, findings_of
from gtolab.solver.layout import Start
from gtolab.solver.model import LEAST_TREMBLE
from gtolab.solver.payoffs import Payoffs
from gtolab.solver.tidying import COMMON
from gtolab.trees.actions import Line
from gtolab.trees.tree import Node

# A reader waits for a rare decision, so it is solved more coarsely than a whole game, on a smaller tree.
RARE_TOLERANCE, RARE_EXPLORED = 0.02, 5e-4
SHOWN = 0.5  # a subgame is solved for its first decision; one that fewer of its deals reach can wait

# A draft takes time to make and to draw. So each must be this many times closer to an equilibrium than the
# last, and none is made once the solve is within NEARLY_DONE times its tolerance.
DRAFT_STEP, NEARLY_DONE = 3, 1.5


class Approach(NamedTuple):
    """How play gets to a node."""

    subgame: Line  # where the solve that answers for the node starts
    reach: Floats  # seat, hand: how often the seat's own actions bring the hand there
    trembling_reach: Floats  # the same with trembles, so that every seat has a range


@dataclass(eq=False)
class Subgames(Results):
    """The results of a preflop game: one solve from its start, and any from later lines."""

    findings: dict[Line, Findings]  # by the line at which each solve starts; the earliest is first
    shown: Line  # the solve whose values and accuracy stand for the whole solution
    bounties: dict[Line, Mapping[Line, Floats]] = field(default_factory=dict)  # by solve, once asked for

    @classmethod
    def of(
        cls,
        rules: Rules,
        findings: Findings,
        given: locks.Given = (),
        tolerance: float | None = None,
        line: Line | None = None,
    ) -> "Subgames":
        """The results of one solve, from a line or else from the game's start."""
        ledger, line = rules.ledger, rules.start_line if line is None else line
        return cls(rules, given, tolerance, ledger.before, ledger.rates, {line: findings}, line)

    @property
    def whole(self) -> Findings:
        """The solve that starts earliest."""
        return next(iter(self.findings.values()))

    def values(self) -> Floats:
        return self.findings[self.shown].values

    def gains(self) -> Floats:
        return self.findings[self.shown].gains

    def history(self) -> tuple[tuple[int, float], ...]:
        return self.findings[self.shown].history

    def notes(self) -> tuple[str, ...]:
        return notes(self.rules, self.findings[self.shown])

    def strategies(self) -> dict[Line, Range]:
        play, nothing, best, ranges = self.whole.profile.play, Range("none"), Range.top(0.1), {}
        for node in self.rules.node().decisions():
            for number, label in enumerate(node.labels[1:], 1):
                if node.line in play:
                    ranges[*node.line, label] = Range(play[node.line][number])
                else:
                    calls = label == "call" and node.seat in node.actors
                    ranges[*node.line, label] = best if calls else nothing
        return ranges

    def hands(self, decision: Node) -> "pd.Index[str]":
        return HAND_INDEX

    def play(self, decision: Node) -> Floats:
        if self._is_before_start(decision):
            return np.ones((1, 169))
        return self.findings[self._answering(decision)].profile.play[decision.line]

    def action_values(self, decision: Node) -> Floats:
        return self.findings[self._answering(decision)].worth[decision.line]

    def bounty_gains(self, decision: Node) -> Floats:
        return self.bounty_gains_in(self._answering(decision))[decision.line]

    def bounty_gains_in(self, subgame: Line) -> Mapping[Line, Floats]:
        """`bounty_gains` at every decision of one solve."""
        if subgame not in self.bounties:
            found = self.findings[subgame]
            start = Start(self.rules.node(*subgame), found.reach)
            self.bounties[subgame] = bounty_gains(start, found.profile, self.rules.ledger)
        return self.bounties[subgame]

    def frequencies(self, decision: Node) -> Floats:
        combos = self._arrive(decision).trembling_reach[decision.seat] * PRIOR
        return np.asarray(self.play(decision) @ combos / combos.sum())

    def reach(self, decision: Node) -> Floats:
        return np.asarray(self._arrive(decision).reach[decision.seat])

    def accuracy(self, decision: Node | None) -> float:
        return self.findings[self._answering(decision) if decision else self.shown].accuracy

    def range(self, move: Node) -> Range:
        return Range(self._arrive(move).reach[move.actors[-1]].clip(max=1))

    def reached(self, node: Node) -> bool:
        return bool(self._arrive(node).reach.any(axis=1).all())

    def chance(self, line: Line) -> float:
        chance, reach = 1.0, np.ones(self.whole.reach.shape)
        for node, number in self.rules.node().steps(line):
            if node.line in self.whole.chances:
                chance = float(self.whole.chances[node.line][number])
                reach[node.seat] *= self.whole.profile.play[node.line][number]
            elif number and not self._is_before_start(node):
                return 0.0
        return chance if reach.any(axis=1).all() else 0.0

    def arriving(self, *line: str) -> Floats:
        """The ranges that get to a line, with trembles so that none is empty: [seat, hand]."""
        return self._arrive(self.rules.node(*line), starts_a_solve=True).trembling_reach

    def solved_from(self, rules: Rules, line: Line, tolerance: float, given: locks.Given) -> "Subgames":
        """These results up to a line, and from there on a new solve of `rules`."""
        arriving = self.arriving(*line)
        findings = {
            start: found._replace(unsettled=found.unsettled | {line})  # so that the new solve answers there
            for start, found in self.findings.items()
            if start == line[: len(start)]
        }
        findings[line] = solve_subgame(rules, rules.node(*line), arriving, tolerance, given)
        return Subgames(rules, given, tolerance, rules.ledger.before, rules.ledger.rates, findings, line)

    def _is_before_start(self, node: Node) -> bool:
        return len(node.line) < len(next(iter(self.findings)))

    def _answering(self, decision: Node) -> Line:
        """The solve that holds a decision."""
        if self._is_before_start(decision):
            raise InputError(
                f"The {self.rules.table.seats[decision.seat]} has folded before this game starts. "
                "Ask about a later seat."
            )
        approach = self._arrive(decision)
        return self._settle(approach.subgame, decision, approach.trembling_reach)

    def _arrive(self, node: Node, starts_a_solve: bool = False) -> Approach:
        """Follow the play to a node, solving the rare decisions on the way.

        A fold hardly changes a range, so it is no reason for a solve. The exception is the last move, which
        may be what is asked about, unless the node only `starts_a_solve`.
        """
        last_move_counts = not starts_a_solve and node.line != self.shown
        subgame = next(iter(self.findings))
        start, trembling = self.rules.node(*subgame), self.whole.reach.copy()
        reach = np.ones(trembling.shape)  # a fold that is taken as given shows as a fold of every hand
        reach[list(start.betting.live)] = trembling[list(start.betting.live)]
        for before, number in start.steps(node.line[len(subgame) :]):
            if number or (last_move_counts and before.child(0) is node):
                subgame = self._settle(subgame, before, trembling)
            elif before.line not in self.findings[subgame].worth:
                continue
            profile = self.findings[subgame].profile
            play = profile.play[before.line][number]
            reach[before.seat] *= play
            trembling[before.seat] *= play + profile.trembles[before.line][number] + LEAST_TREMBLE
        return Approach(subgame, reach, trembling)

    def _settle(self, subgame: Line, decision: Node, arriving: Floats) -> Line:
        """`subgame` if its solve settled a decision in it. If not, the decision's own, solved if need be."""
        found, line = self.findings[subgame], decision.line
        if line == subgame or (line in found.worth and line not in found.unsettled):
            return subgame
        if line not in self.findings:
            tolerance = max(RARE_TOLERANCE, self.tolerance or 0)
            found = solve_subgame(self.rules, decision, arriving, tolerance, self.given, RARE_EXPLORED)
            self.findings[line] = found
            if found.gains.max() > tolerance:
                warn(
                    f"A rare decision ({self.rules.describe(*line)}) did not settle to {tolerance} bb: "
                    f"a seat could still gain {found.gains.max():.2g} bb from there on. "
                    "This is the best play found."
                )
        return line


def solve_subgame(
    rules: Rules,
    node: Node,
    arriving: Floats,
    tolerance: float,
    given: locks.Given,
    explored: float | None = None,
) -> Findings:
    """Solve the hand from a node on. `arriving` is the reach there, [seat, hand], on any scale."""
    start = Start(node, arriving / arriving.max(axis=1, keepdims=True))
    later = tuple((line, hands) for line, hands in given if line[:-1][: len(node.line)] == node.line)
    locked = locks.by_decision(rules.node(), later)
    last = solver.finish(solver.solve(start, Payoffs(rules.ledger), tolerance, locked, explored, SHOWN))
    findings = findings_of(last.model, last.forward, last.lock, settle_below=math.inf)
    return findings._replace(history=last.history)


def solve_game(rules: Rules, tolerance: float, given: locks.Given, drafts: bool) -> Iterator[Subgames]:
    """Solve a whole game. The results come last, after any `drafts`, which have no tolerance."""
    locked, last_shown = locks.by_decision(rules.node(), given), math.inf
    for checkpoint in solver.solve(rules.start, Payoffs(rules.ledger), tolerance, locked):
        model, forward, lock, history, final = checkpoint
        _, exploitability = history[-1]
        if final:
            findings = findings_of(model, forward, lock, settle_below=COMMON)._replace(history=history)
            yield Subgames.of(rules, findings, given, tolerance)
        elif drafts and NEARLY_DONE * tolerance < exploitability < last_shown / DRAFT_STEP:
            last_shown = exploitability
            yield Subgames.of(rules, findings_of(model, forward, lock), given)
