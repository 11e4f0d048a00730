"""Learning to play one batch of flops, against the ranges that the play before the flop sends there."""

import numpy as np

from gtolab.solver.indexing import Array
from gtolab.solver.learner import AFTER_FLOP, Learner, new_memory
from gtolab.solver.leaves.flops import Flops
from gtolab.solver.leaves.streets import Group

# Iterations between new values for the hands' own odds, and for the seats that have folded. Together they
# cost as much as an iteration, and they change slowly.
SLOW_VALUES_PERIOD = 6


class FlopTraining:
    """A batch counts its own iterations. `worth` is what its flops were worth when they were last played."""

    def __init__(self, flops: Flops, ranges: Array) -> None:
        self.flops, self._iterations, self._owed = flops, 0, 0.0
        memory = new_memory(flops.guess())
        self._played = flops.play(memory[0], ranges)  # the learners write into its strategy
        self.worth = flops.worth(self._played)
        self._learners = [
            [(group, _learner(memory, group)) for group in side.groups] for side in flops.tree.sides
        ]

    def learn(self, iterations: float, ranges: Array) -> None:
        """Run so many iterations. A fraction of one is carried over to the next call."""
        whole, self._owed = divmod(self._owed + iterations, 1)
        for _ in range(int(whole)):
            self._iterate(ranges)
        if whole:
            self.worth.hands[:] = self.flops.hands(self._played)

    def _iterate(self, ranges: Array) -> None:
        flops, played = self.flops, self._played
        strategy, reach, values = played.strategy, played.reach, played.values
        self._iterations += 1
        for side in (0, 1):
            flops.pass_down(strategy, ranges, 1 - side, reach)  # the side that has just learnt
            flops.pass_up(strategy, reach, side, values)
            if side and self._iterations % SLOW_VALUES_PERIOD == 0:
                played.own_odds = flops.own_odds(strategy, values, ranges)
                self.worth.seats[:] = flops.seats(reach)
            for group, learner in self._learners[side]:
                cells = learner.play.shape
                learner.learn(
                    self._iterations, values[group.rows].reshape(cells), reach[group.rows].reshape(cells)
                )

    def average(self) -> Array:
        strategy = np.ones(self.flops.shape, np.float32)
        for group, learner in (*self._learners[0], *self._learners[1]):
            strategy[group.rows] = learner.average().reshape(-1, *strategy.shape[1:])
        return strategy


def _learner(memory: Array, group: Group) -> Learner:
    cells = memory[:, group.rows].reshape(len(memory), group.actions, -1)
    return Learner(cells, AFTER_FLOP, width=memory[0, 0].size)
