"""Solving a turn or a river, and the results: a row for each combo."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from gtolab.cards import Range
from gtolab.cards.boards import COMBO_NAMES, live_combos, run_outs
from gtolab.cards.tables import Floats
from gtolab.errors import InputError
from gtolab.games.results import Results
from gtolab.games.rules import Rules
from gtolab.games.subgames import DRAFT_STEP, NEARLY_DONE
from gtolab.solver import board_training, locks
from gtolab.solver.board_model import (
    TREMBLE,
    UNSEEN_RIVERS,
    BoardDecision,
    BoardModel,
    ByStreet,
    Prices,
    shape_of,
)
from gtolab.solver.board_training import BoardLocks, Valued
from gtolab.solver.indexing import Array
from gtolab.solver.locks import Given, Lock
from gtolab.solver.payoffs import Payoffs
from gtolab.trees.actions import Line
from gtolab.trees.postflop import Street
from gtolab.trees.tree import Node

_model = lru_cache(maxsize=2)(BoardModel)  # a turn's can take hundreds of megabytes


def model_of(rules: Rules) -> BoardModel:
    return _model(_street(rules.node()))


def _street(node: Node) -> Street:
    assert isinstance(node, Street)
    return node


def _prices(rules: Rules, part: int | None = None) -> list[list[Prices]]:
    model = model_of(rules)
    pay = model.pay(Payoffs(rules.ledger, part))
    return [model.prices(player, pay[..., seat]) for player, seat in enumerate(model.root.postflop.players)]


def _river(model: BoardModel, node: Node) -> int:
    """The node's place on the axis of cards."""
    board = node.board
    return 0 if board == model.root.board else run_outs(model.root.board).index(board)


@dataclass(eq=False)
class OnBoard(Results):
    found: Valued
    checks: tuple[tuple[int, float], ...] = ()
    _parts: dict[tuple[int, int], ByStreet] = field(default_factory=dict)  # by part and player, once asked

    @classmethod
    def of(
        cls, rules: Rules, strategy: list[ByStreet], given: Given = (), tolerance: float | None = None
    ) -> "OnBoard":
        model = model_of(rules)
        found = board_training.valued(model, _prices(rules), strategy, _laid_out(rules, given))
        return cls(rules, given, tolerance, rules.ledger.before, rules.ledger.rates, found)

    @property
    def model(self) -> BoardModel:
        return model_of(self.rules)

    def values(self) -> Floats:
        model, (strategy, reach, _, _) = self.model, self.found
        pay, values, means = model.pay(Payoffs(self.rules.ledger)), model.empty(0), []
        for seat in range(pay.shape[-1]):
            model.pass_up(0, strategy[0], reach[1], model.prices(0, pay[..., seat]), values)
            means.append(model.mean(0, values))
        return np.array(means)

    def gains(self) -> Floats:
        gains = np.zeros(len(self.rates))
        gains[list(self.model.root.postflop.players)] = self.found.gains
        return gains

    def accuracy(self, decision: Node | None) -> float:
        return float(self.found.gains.max())

    def history(self) -> tuple[tuple[int, float], ...]:
        return self.checks

    def notes(self) -> tuple[str, ...]:
        said = [self.rules.menu.leaves_out, self.rules.stakes.model]
        if self.model.root.postflop.flop_skipped:
            said.append(
                "The ranges and the pot are those that saw the flop: the betting since then is skipped."
            )
        return tuple(said)

    def strategies(self) -> dict[Line, Range]:
        ranges = {}
        for line in self.rules.lines:
            decision, river, _ = self._at(node := self.rules.node(*line))
            rows = self.found.strategy[decision.player][decision.street][decision.rows, river]
            for label, row in zip(node.labels[1:], rows[1:], strict=True):
                ranges[*line, label] = self._as_range(decision.player, row)
        return ranges

    def _as_range(self, player: int, weights: Array) -> Range:
        by_combo = np.zeros(len(COMBO_NAMES))
        by_combo[self.model.combos[player]] = weights.clip(0, 1)
        return Range(by_combo)

    def _at(self, node: Node) -> tuple[BoardDecision, int, Array]:
        """A decision, its place on the axis of cards, and the places of its live combos, in order."""
        decision = self.model.decisions[shape_of(node.line)]
        combos = self.model.combos[decision.player]
        order = np.argsort(combos)
        return decision, _river(self.model, node), order[live_combos(node.board)[combos[order]]]

    def _range_at(self, node: Node, player: int) -> Array:
        """How much of each of a player's combos gets to a node, with the trembles."""
        street = len(node.board) - len(self.model.root.board)
        return np.asarray(
            self.found.reach[player][street][
                self.model.latest[shape_of(node.line)][player], _river(self.model, node)
            ]
        )

    def _given_the_deal(self, node: Node, values: ByStreet) -> Floats:
        """Counterfactual values as what each combo gets. One that blocks all the opponent's gets the mean."""
        decision, river, live = self._at(node)
        theirs = self._range_at(node, 1 - decision.player)
        met = self.model.met(decision.player, theirs)[live].astype(float)
        own, can_meet = values[decision.street][decision.rows, river][:, live], met > 1e-5 * theirs.sum()
        mean = own[:, can_meet].sum(axis=1, keepdims=True) / (met[can_meet].sum() or 1)
        return np.asarray(np.where(can_meet, own / np.where(can_meet, met, 1), mean))

    def hands(self, decision: Node) -> "pd.Index[str]":
        at, _, live = self._at(decision)
        names: pd.Index[str] = COMBO_NAMES[self.model.combos[at.player][live]]
        return names

    def play(self, decision: Node) -> Floats:
        at, river, live = self._at(decision)
        play = self.found.strategy[at.player][at.street][at.rows, river][:, live].astype(float)
        return np.asarray(play / play.sum(axis=0))

    def action_values(self, decision: Node) -> Floats:
        return self._given_the_deal(decision, self.found.values[self._at(decision)[0].player])

    def bounty_gains(self, decision: Node) -> Floats:
        player, (strategy, reach, _, _) = self._at(decision)[0].player, self.found
        for part in (1, 2):
            if (part, player) not in self._parts:
                values = self._parts[part, player] = self.model.empty(player)
                prices = _prices(self.rules, part)[player]
                self.model.pass_up(player, strategy[player], reach[1 - player], prices, values)
        return np.array([self._given_the_deal(decision, self._parts[part, player]) for part in (1, 2)])

    def presence(self, decision: Node) -> Floats:
        """Each combo's share of the deals that get to a decision, counting what it blocks."""
        at, _, live = self._at(decision)
        met = self.model.met(at.player, self._range_at(decision, 1 - at.player)).clip(min=0)
        deals = (self._range_at(decision, at.player).astype(float) * met)[live] + 1e-300
        return np.asarray(deals / deals.sum())

    def frequencies(self, decision: Node) -> Floats:
        return np.asarray(self.play(decision) @ self.presence(decision))

    def equities(self, decision: Node) -> Floats:
        """By combo, against the range that the opponent has at a decision."""
        at, river, live = self._at(decision)
        theirs = self._range_at(decision, 1 - at.player)
        return self.model.equities(at.player, theirs, river if at.street else None)[live].astype(float)

    def river_equities(self, node: Node) -> dict[str, float]:
        """The first player's equity on each card that can come at a node, range against range."""
        ours, theirs = (self._range_at(node, player) for player in (0, 1))
        return dict(zip(node.labels, self.model.equities_by_river(ours, theirs).tolist(), strict=True))

    def pot_worth(self, decision: Node) -> tuple[float, float]:
        """The value to the seat on turn of giving up the pot, and of being given it."""
        bets, players = np.array([decision.betting.bets]), np.array([decision.betting.live])
        gains = Payoffs(self.rules.ledger).gains(bets, players, [(0, 1), (1, 0)])[0, :, decision.seat]
        low, high = sorted(self.before[decision.seat].sum() + self.rates[decision.seat] * gains)
        return float(low), float(high)

    def _real_range(self, node: Node, player: int) -> Array:
        reach = self._range_at(node, player)
        return np.asarray(reach * (reach > 10 * TREMBLE * self.model.weights[player]))

    def reach(self, decision: Node) -> Floats:
        at, _, live = self._at(decision)
        return self._real_range(decision, at.player)[live].clip(max=1).astype(float)

    def range(self, move: Node) -> Range:
        if not move.actors or shape_of(move.line)[-1] == "":
            raise InputError("A card has no range. End the line with a player's action.")
        player = self.model.root.postflop.players.index(move.actors[-1])
        return self._as_range(player, self._real_range(move, player).round(5))

    def reached(self, node: Node) -> bool:
        return self.chance(node.line) > 0

    def chance(self, line: Line) -> float:
        def deals(node: Node) -> float:
            return float(self._real_range(node, 0) @ self.model.met(0, self._real_range(node, 1)).clip(min=0))

        node = self.rules.node(*line)
        rivers = 1 if node.board == self.model.root.board else UNSEEN_RIVERS
        return min(deals(node) / deals(self.rules.node()) / rivers, 1)


def _laid_out(rules: Rules, given: Given) -> BoardLocks:
    if not given:
        return None
    model = model_of(rules)
    laid = [
        [Lock(zeros, np.ones_like(zeros), np.ones(zeros.shape, bool)) for zeros in model.empty(player)]
        for player in (0, 1)
    ]
    for line, lock in locks.by_decision(rules.node(), given).items():
        street, player, rows, _ = model.decisions[shape_of(line)]
        cells, combos = (rows, _river(model, rules.node(*line))), model.combos[player]
        fixed, free, is_open = laid[player][street]
        fixed[cells], free[cells], is_open[cells] = lock.fixed[:, combos], lock.free[:, combos], lock.open
    return laid


def solve_game(rules: Rules, tolerance: float, given: Given, drafts: bool) -> Iterator[OnBoard]:
    """The results come last, after any `drafts`, which have no tolerance."""
    checks, last_shown, best, ledger = [], math.inf, None, rules.ledger
    for t, found in board_training.solve(model_of(rules), _prices(rules), tolerance, _laid_out(rules, given)):
        checks.append((t, gap := float(found.gains.max())))
        best = found if best is None or gap < best.gains.max() else best
        if drafts and len(found.strategy[0]) > 1 and NEARLY_DONE * tolerance < gap < last_shown / DRAFT_STEP:
            last_shown = gap
            yield OnBoard(rules, given, None, ledger.before, ledger.rates, found)
    assert best is not None
    yield OnBoard(rules, given, tolerance, ledger.before, ledger.rates, best, tuple(checks))


def evaluate(rules: Rules, play: Mapping[Any, Any] | Results, responder: int | None) -> OnBoard:
    """Given play, but for the `responder`'s. What is not given is solved, as nobody can type it all."""
    model, players = model_of(rules), _street(rules.node()).postflop.players
    if responder not in (None, *players):
        raise InputError(
            f"The {rules.table.seats[responder or 0]} has folded, and has nothing to respond with."
        )
    if not isinstance(play, Results):
        given = locks.read(rules.node(), play)
        given = tuple((line, hands) for line, hands in given if rules.node(*line).actors[-1] != responder)
        *_, play = solve_game(rules, rules.checked_tolerance(None), given, drafts=False)
    if not (isinstance(play, OnBoard) and _same_rows(model, play.model)):
        raise InputError(f"That solution is of {play.rules!r}, whose hands or decisions are not these.")
    results = OnBoard.of(rules, play.found.strategy)
    if responder is None:
        return results
    player, strategy = players.index(responder), list(play.found.strategy)
    strategy[player] = board_training.best_response(model, _prices(rules)[player], results.found, player)
    return OnBoard.of(rules, strategy)


def _same_rows(one: BoardModel, other: BoardModel) -> bool:
    same_hands = all(map(np.array_equal, one.combos, other.combos)) and one.root.board == other.root.board
    return same_hands and list(one.decisions.values()) == list(other.decisions.values())
