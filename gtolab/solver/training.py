"""Iterations of learning on one model. When the tree grows, a new training takes over from the old.

Most explored decisions are rare. So most turns are taken on a small model of the *common* lines alone, and
only every few on the whole. Each turn on the whole measures how far the small model's values are off, and
that correction is added until the next. The rare decisions learn in those turns only.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from gtolab.cards import Range
from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.solver.flop_training import FlopTraining
from gtolab.solver.indexing import Array, Rows, indices
from gtolab.solver.learner import AT_RARE_DECISIONS, BEFORE_FLOP, Learner, new_memory
from gtolab.solver.locks import Lock
from gtolab.solver.model import Forward, Model, Reached
from gtolab.solver.trembles import rarest, trembles

# Each of these trades the cost of an iteration against how many are needed. They were picked for the least
# time on a spread of tables, and none changes what the tolerance guarantees.
WHOLE_PERIOD = 7  # turns between those on the whole model; odd, so that they alternate between the sides
WARM_UP = 15  # iterations for a new batch of flops, before the play that leads there sees its values
# A batch of flops runs from SLOWEST to FASTEST iterations in each, by the square root of what is to be gained
# there: FASTEST once that is all of the exploitability.
SLOWEST, FASTEST = 0.15, 3
TREMBLE_STEP = 10  # in iteration t, trembles move TREMBLE_STEP / t of the way; a steady step chases the reply
RANGE_RECENCY = 6  # iteration t weighs t ** RANGE_RECENCY in the average range that a reply has faced
# With big bounties a table can have a calm equilibrium beside a free-for-all. Starting with a tight range,
# and with the smaller steps of a later iteration, finds the calm one if there is one. It also saves time.
STARTING_RANGE, HEAD_START = 0.2, 30


class _Decisions(NamedTuple):
    """Decisions before the flop that share a learner."""

    side: int
    numbers: Rows  # in the whole layout
    rows: Rows  # action, decision: their moves there
    common_rows: Rows | None  # the same in the small layout; None for rare decisions
    learner: Learner


class Training:
    def __init__(
        self, model: Model, common: Model | None, lock: Lock | None, tolerance: float, old: "Training | None"
    ) -> None:
        """With no model of the `common` lines, every turn is taken on the whole."""
        self.model, self._common, self.lock = model, common, lock
        self._rarest = rarest(tolerance)
        self._least_frequency = min(0.02, 200 * tolerance)  # a tighter tolerance needs finer mixes
        self._stalls, layout = 0, model.layout
        # Single precision halves the work on a big tree. Checks are made in double precision all the same.
        dtype = np.float32 if len(layout.moves) > 200 else np.float64
        self._least_tremble = 1e-7 if dtype is np.float32 else 1e-16
        start = np.ones((len(layout.moves), 169), dtype) * (lock.open if lock else True)
        self._head_start = HEAD_START if model.flops or layout.seats > 3 else 0
        if self._head_start:
            start[np.delete(np.arange(len(start)), layout.choices.first)] *= _starting_range()
        memory, barred = new_memory(layout.choices.shares(start)), start == 0
        self._play, self._trembles, self._faced = np.zeros((3, *start.shape), dtype)
        self._faced_weight = 0.0
        self._flops: list[FlopTraining] = []
        self._flop_rates: list[float] = []
        if old:
            self._take_over(old, memory)

        small = common.layout if common else layout
        self._common_rows = indices([layout.move_row[move.line] for move in small.moves])
        self._decisions = self._group(memory, barred)
        for decisions in self._decisions:
            self._play[decisions.rows] = self._with_lock(decisions, decisions.learner.play)
        self._reach = layout.reach(self._play + self._trembles + self._least_tremble)
        for number in range(len(self._flops), len(model.flops)):
            self._flops.append(FlopTraining(model.flops[number], self._ranges(number)))
            self._flops[-1].learn(WARM_UP, self._ranges(number))
            self._flop_rates.append(1)
        self._correction: Floats | None = None
        if old and old.model is model:
            for _ in range(old._stalls):
                self.stalled()

    def _take_over(self, old: "Training", memory: Array) -> None:
        rows = indices([self.model.layout.move_row[move.line] for move in old.model.layout.moves])
        for decisions in old._decisions:
            memory[:, rows[decisions.rows]] = decisions.learner.memory.reshape(4, *decisions.rows.shape, 169)
        self._trembles[rows], self._faced[rows] = old._trembles, old._faced
        self._faced_weight, self._head_start = old._faced_weight, old._head_start
        self._flops, self._flop_rates = old._flops, old._flop_rates

    def _group(self, memory: Array, barred: Array) -> list[_Decisions]:
        layout, alike = self.model.layout, defaultdict(list)
        small = self._common.layout if self._common else layout
        for number, node in enumerate(layout.decisions):
            alike[layout.side[number], len(node.actions), node.line in small.number].append(number)
        common_row = np.zeros(len(layout.moves), np.intp)
        common_row[self._common_rows] = range(len(self._common_rows))
        groups = []
        for (side, actions, is_common), numbers in alike.items():
            rows = layout.choices.first[numbers] + np.arange(actions)[:, None]
            own = memory.take(rows, axis=1).reshape(len(memory), actions, -1)
            pace = BEFORE_FLOP if is_common else AT_RARE_DECISIONS
            learner = Learner(own, pace, 169, barred[rows].reshape(actions, -1) if self.lock else None)
            groups.append(
                _Decisions(side, indices(numbers), rows, common_row[rows] if is_common else None, learner)
            )
        return groups

    def _with_lock(self, decisions: _Decisions, play: Array) -> Array:
        """A learner's play as rows, [action, decision, hand]. It shares out what the lock leaves free."""
        play = play.reshape(*decisions.rows.shape, 169)
        return (
            self.lock.fixed[decisions.rows] + self.lock.free[decisions.numbers] * play if self.lock else play
        )

    def _ranges(self, batch: int) -> Array:
        return np.asarray(self._reach[self.model.flop_places[batch].rows] * PRIOR)

    def restart_from_average(self) -> None:
        """Play that circles an equilibrium has its average near the centre, so go on from there.

        It circles between two actions that are much the same, such as a call of 2 bb and a shove of 2.2.
        """
        for decisions in self._decisions:
            decisions.learner.play[:] = decisions.learner.average()
            self._play[decisions.rows] = self._with_lock(decisions, decisions.learner.play)

    def stalled(self) -> None:
        """Cut the shortcuts: on a bubble, even a rare tremble or a lagging value can decide a play."""
        self._stalls += 1
        self._rarest = max(self._rarest / 4, 1e-6)
        self._least_frequency = max(self._least_frequency / 4, 1e-4)

    def learn(self, t: int) -> None:
        """One iteration. A decision learns faster against one that holds still, so two sides take turns."""
        t += self._head_start
        for side in (0, 1):
            for number, (flops, rate) in enumerate(zip(self._flops, self._flop_rates, strict=True)):
                flops.learn(rate / 2, self._ranges(number))
            period = WHOLE_PERIOD if self._common and not self._stalls else 1
            if self._correction is None or (2 * t + side) % period == 0:
                self._turn_on_whole(t, side, period)
            else:
                self._turn_on_common(t, side)

    def _values(self, model: Model, rows: Rows | slice, reuse: bool = False) -> tuple[Reached, Floats]:
        """Both passes on one of the two models, whose moves are these `rows` of the whole."""
        play = self._play[rows]
        reach = model.layout.reach(play + self._trembles[rows] + self._least_tremble)
        worths = [flops.worth for flops in self._flops]
        reached = model.pass_down(
            reach, worths, rough=not self._stalls, tilted=model is self.model, reuse=reuse
        )
        return reached, model.pass_up(reached, play).moves

    def _turn_on_whole(self, t: int, side: int, period: int) -> None:
        # At a small table with no common model, crowded pots are most of the work: once an iteration will do.
        reuse = side == 1 and self.model.layout.seats > 3 and not (self._common or self._stalls)
        reached, worth = self._values(self.model, slice(None), reuse)
        self._reach = reached.reach
        if self._common and period > 1:
            self._correction = worth[self._common_rows] - self._values(self._common, self._common_rows)[1]
        if side or period > 1:
            self._tremble(t, worth, max(period / 2, 1))
        worth = _counterfactual(self.model, reached, worth)
        for decisions in self._decisions:
            if decisions.side == side:
                self._update(t, decisions, worth[decisions.rows])

    def _turn_on_common(self, t: int, side: int) -> None:
        assert self._common and self._correction is not None
        reached, worth = self._values(self._common, self._common_rows, reuse=True)
        self._reach[self._common_rows] = reached.reach[: len(worth)]
        worth = _counterfactual(self._common, reached, worth + self._correction)
        for decisions in self._decisions:
            if decisions.side == side and decisions.common_rows is not None:
                self._update(t, decisions, worth[decisions.common_rows])

    def _update(self, t: int, decisions: _Decisions, values: Array) -> None:
        learner = decisions.learner
        reach = learner.play * self._reach[self.model.layout.previous[decisions.numbers]].ravel()
        learner.learn(t, values.reshape(reach.shape), reach)
        self._play[decisions.rows] = self._with_lock(decisions, learner.play)

    def _tremble(self, t: int, worth: Floats, iterations: float) -> None:
        """Move the trembles on by so many `iterations`, and note the range that each reply has faced.

        Every iteration's range counts alike however small it is, as the reply learns as much from it.
        """
        weight = (t / 100) ** RANGE_RECENCY
        self._faced_weight += weight
        faced = self._play + self._trembles + 1e-12
        faced *= (weight / self._faced_weight / (faced @ PRIOR.astype(faced.dtype)))[:, None]
        self._faced *= 1 - weight / self._faced_weight
        self._faced += faced
        wanted = trembles(self.model.layout, self._play, self._reach, worth, self._rarest)
        self._trembles += (wanted - self._trembles) * min(1, iterations * TREMBLE_STEP / t)

    def pace_flops(self, forward: Forward, exploitability: float) -> None:
        """Spend the iterations after the flop where most is left to gain."""
        shares = self.model.flop_gains(forward) / (exploitability + 1e-12)
        self._flop_rates = (FASTEST * np.sqrt(shares)).clip(SLOWEST, FASTEST).tolist()

    def average(self) -> Forward:
        """The pass down for the average strategy, without actions that a hand hardly takes."""
        play = np.empty(self._play.shape)
        for decisions in self._decisions:
            play[decisions.rows] = self._with_lock(
                decisions, decisions.learner.average(self._least_frequency)
            )
        strategy = [self.model.layout.choices.shares(play), *(flops.average() for flops in self._flops)]
        # Too rare to change a value, but a line that nobody takes gets the range that its reply has faced.
        return self.model.forward(strategy, self._faced.astype(float) * 1e-11)


def _counterfactual(model: Model, reached: Reached, worth: Floats) -> Floats:
    """Counterfactual values, over each decision's mean chance, so that a rare one learns as fast as any."""
    chance = reached.chance / (reached.chance.sum(axis=1, keepdims=True) / 169 + 1e-30)
    return np.asarray(worth * model.layout.choices.spread(chance))


def _starting_range() -> Floats:
    return Range.top(STARTING_RANGE).by_hand + 1e-9
