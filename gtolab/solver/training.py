"""Rounds of learning on one model. When the tree grows, a new training takes over from the old."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from gtolab.cards import Range
from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array, indices
from gtolab.solver.leaves.streets import Phase
from gtolab.solver.locks import Lock
from gtolab.solver.model import Due, Forward, LeafValues, Model, Strategy
from gtolab.solver.row_learner import Learner
from gtolab.solver.schedule import Schedule
from gtolab.solver.tidying import rarest

TEMPTATION = 0.1  # in bb: a hand that would lose this much more by a move is e times less likely to tremble
TREMBLE_STEP = 10  # in round t trembles move TREMBLE_STEP / t of the way; a steady step chases the reply
TILT_PERIOD, FOLDED_PERIOD = 4, 4  # rounds between new values for card removal, and for the seats that fold
USUAL = 0.3  # how fast a decision's usual chance follows its chance
MET_RECENCY = 6  # round t weighs t ** MET_RECENCY in the average of the ranges that replies have met


class Training:
    def __init__(self, model: Model, lock: Lock | None, tolerance: float) -> None:
        self.model, self.lock = model, lock
        self._rarest = rarest(tolerance)
        self._least_frequency = min(0.02, 200 * tolerance)  # a tighter tolerance needs finer mixes
        # With big bounties a table can have a calm equilibrium beside a free-for-all. Starting tight, with
        # the smaller steps of a later round, finds the calm one if there is one. It also saves rounds.
        keen, self._head_start = (0.2, 30) if model.flops or model.layout.seats > 3 else (1, 0)
        # Single precision halves the work on a big tree. Checks are made in double precision all the same.
        moves = len(model.layout.moves)
        dtype: type = np.float32 if moves > 200 else np.float64
        self._least_tremble = 1e-7 if dtype is np.float32 else 0.0
        self._strategy = [np.empty((moves, 169), dtype), *(flops.guess() for flops in model.flops)]
        # By side and kind: the number of an array of the strategy, and a learner that owns part of it.
        self._learners = _before_flop(model, lock, keen, dtype) | _after_flop(model, self._strategy)
        for number, learner in self._learners.values():
            learner.write_play(self._strategy[number])
        self._trembles: Array = np.zeros((moves, 169), dtype)
        # The hands that made each move, trembles included, on average. Every round's range counts alike,
        # however small, as the reply learns as much from it.
        self._met = self._trembles.copy()
        self._weight = 0.0
        self._usual_chance: Floats | None = None
        self._leaf_values: LeafValues | None = None
        self._schedule, self._careful = Schedule(model), False

    def take_over(self, old: "Training") -> None:
        for kind, (number, learner) in self._learners.items():
            if kind in old._learners:
                learner.take_over(old._learners[kind][1])
                learner.write_play(self._strategy[number])
        row = {move.line: row for row, move in enumerate(self.model.layout.moves)}
        rows = [row[move.line] for move in old.model.layout.moves]
        self._trembles[rows], self._met[rows] = old._trembles, old._met
        self._weight, self._head_start = old._weight, old._head_start

    def stalled(self) -> None:
        """Cut the shortcuts: on a bubble, even a rare tremble or a lagging value can decide a play."""
        self._careful = True
        self._rarest = max(self._rarest / 4, 1e-6)
        self._least_frequency = max(self._least_frequency / 4, 1e-4)

    def learn(self, t: int) -> None:
        """One round. A decision learns faster against one that holds still, so two sides take turns."""
        model, crowd, t = self.model, self.model.layout.seats > 2, t + self._head_start
        for side in (0, 1):
            due = None
            if self._leaf_values:
                ends, tilts = self._schedule.ends(t, side), not side and t % TILT_PERIOD == 0
                folded = crowd and (self._careful or (side == 1 and t % FOLDED_PERIOD == 0))
                due = Due(self._leaf_values, ends, tilts, folded, rough=not self._careful)
            forward = model.forward(self._strategy, self._trembles + self._least_tremble, due)
            if due is None or due.tilts:
                self._schedule.weigh(forward, self._careful)
            self._leaf_values, worth = forward.leaf_values, model.values(forward).moves
            # Counterfactual values, over the decision's usual chance to stay within single precision.
            if self._usual_chance is None:
                self._usual_chance = forward.chance.mean(axis=1, keepdims=True) + 1e-30
            self._usual_chance += (forward.chance.mean(axis=1, keepdims=True) - self._usual_chance) * USUAL
            counterfactual = worth * model.layout.choices.spread(forward.chance / self._usual_chance)
            for (own_side, *_), (number, learner) in self._learners.items():
                if own_side != side:
                    continue
                if not number:
                    learner.learn(t, counterfactual, forward.reach)
                elif due is None or due.ends[model.flop_parts[number - 1].ends].any():
                    learner.learn(t, forward.flops[number - 1].values, forward.flops[number - 1].reach)
                learner.write_play(self._strategy[number])
        self._remember(t)
        self._trembles += (self._tempted(forward, worth) - self._trembles) * min(1, TREMBLE_STEP / t)

    def _remember(self, t: int) -> None:
        weight = (t / 100) ** MET_RECENCY
        self._weight += weight
        met = self._strategy[0] + self._trembles + 1e-12
        met *= (weight / self._weight / (met @ PRIOR.astype(met.dtype)))[:, None]
        self._met *= 1 - weight / self._weight
        self._met += met

    def average(self) -> Forward:
        """The pass down for the average strategy, without actions that a hand hardly takes."""
        strategy = [array.copy() for array in self._strategy]
        for number, learner in self._learners.values():
            learner.write_average(strategy[number], 0 if number else self._least_frequency)
        strategy[0] = self.model.layout.choices.shares(strategy[0].astype(float))
        # Too rare to change a value, but a line that nobody takes gets the range that its reply has met.
        return self.model.forward(strategy, self._met.astype(float) * 1e-11)

    def _tempted(self, forward: Forward, worth: Floats) -> Floats | float:
        """Trembles that lift every move to a frequency of `rarest`, on the hands that lose least by it.

        Without them the reply to a move that nobody makes would stop learning, and stay half-formed.
        """
        choices, play, prior = self.model.layout.choices, forward.strategy[0], PRIOR.astype(worth.dtype)
        arrive = forward.reach[self.model.layout.previous]
        arrive /= (arrive @ prior)[:, None]
        lacking = self._rarest - (play * choices.spread(arrive)) @ prior
        rare = np.flatnonzero(lacking > 0)
        if not rare.size:
            return 0.0
        at = choices.decision[rare]
        loss = np.maximum(choices.total(worth * play)[at] - worth[rare], 0)
        loss[arrive[at] < 0.01] = np.inf
        odds = np.exp(np.maximum((loss.min(axis=1, keepdims=True) - loss) / TEMPTATION, -30))
        trembles = np.zeros_like(play)
        trembles[rare] = odds * (lacking[rare] / ((odds * arrive[at]) @ prior))[:, None]
        return trembles


Learners = dict[tuple[Hashable, ...], tuple[int, Learner]]


def _before_flop(model: Model, lock: Lock | None, keen: float, dtype: type) -> Learners:
    layout, groups = model.layout, defaultdict(list)
    for number, node in enumerate(layout.decisions):
        groups[layout.side[number], len(node.actions)].append(number)
    learners: Learners = {}
    for (side, actions), numbers in groups.items():
        rows = layout.choices.first[numbers] + np.arange(actions)[:, None]
        start = np.ones((*rows.shape, 169), dtype) * (lock.open[rows] if lock else True)
        if keen < 1:
            start[1:] *= Range.top(keen).by_hand + 1e-9
        own = Lock(lock.fixed[rows], lock.free[numbers], lock.open[rows]) if lock else None
        lines = [layout.decisions[number].line for number in numbers]
        learners[side, actions] = 0, Learner(rows, layout.previous[numbers], start, lines, 1, own)
    return learners


def _after_flop(model: Model, guesses: Strategy) -> Learners:
    learners: Learners = {}
    for number, (part, flops) in enumerate(zip(model.flop_parts, model.flops, strict=True), 1):
        groups: dict[tuple[int, int], list[Array]] = defaultdict(list)
        for side, own in enumerate(flops.tree.sides):
            for block in own.blocks:
                if block.phase != Phase.CARD:
                    rows = np.arange(block.rows.start, block.rows.stop).reshape(block.pots.shape)
                    groups[side, len(rows)].append(np.vstack([block.previous, rows]))
        lines = [model.layout.leaves[leaf].line for leaf in part.numbers]
        for (side, actions), blocks in groups.items():
            previous, *moves = np.hstack(blocks)
            start = guesses[number][indices(moves)]
            learners[side, actions, part.batch] = number, Learner(indices(moves), previous, start, lines, 2)
    return learners
