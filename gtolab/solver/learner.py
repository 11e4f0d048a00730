"""The update rule: each hand shifts its play towards the actions that it regrets not taking.

The frame is counterfactual regret minimisation (Zinkevich and others, 2007): every decision learns by itself
from its counterfactual values, and the answer is the average strategy, weighted by the player's own reach.
As in CFR+ and Discounted CFR (Brown and Sandholm, 2019), two sides take turns and late iterations weigh most.

It departs from those in the local rule. In place of regret matching it takes a projected gradient step, with
a little of the optimism of Rakhlin and Sridharan (2013), scaled as in RMSProp by the recent noise in the
regrets. So a clear choice is made at once and a close one is eased into, whatever the stakes. No published
bound covers this mix, which is why the solver stops on a measured best response and never on its regrets.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from gtolab.solver.indexing import Array

STEP_DECAY = 0.25  # steps shrink as t ** -STEP_DECAY: faster calms the mixes sooner, but slows what is left
LONGEST_GAP = 8  # iterations between two updates that count towards forgetting; more would leave no memory
CACHED_CELLS = 32_000  # cells updated at once: few enough for the processor's cache, and enough to be quick


class Pace(NamedTuple):
    """How a learner moves. It changes how soon a tolerance is met, and not what the tolerance guarantees."""

    step: float  # the first iteration's; longer steps make mixes swing
    forgetting: float  # noise is remembered for about t / forgetting iterations, and damps steps meanwhile
    optimism: float  # the share of a regret's latest change that is expected again: fewer cycles, more noise
    recency: float  # iteration t weighs t ** recency in the average: less early play, but less smoothing
    shared_noise: float  # of a decision's mean noise, added to each hand's, so that a quiet hand cannot jump


# Picked for the fewest iterations on a spread of games, from heads-up push/fold to a full table with flops.
BEFORE_FLOP = Pace(step=0.4, forgetting=20, optimism=0.2, recency=8, shared_noise=0)
AT_RARE_DECISIONS = BEFORE_FLOP._replace(step=0.8)  # they learn less often, so they take longer steps
AFTER_FLOP = Pace(step=0.4, forgetting=10, optimism=0.15, recency=5, shared_noise=0.15)  # real boards too


def new_memory(play: Array) -> Array:
    """All that a learner keeps, before its first iteration: [part, *play.shape].

    The parts are the current play, the sum for its average, the latest regrets, and their noise.
    """
    memory = np.zeros((4, *play.shape), play.dtype)
    memory[0], memory[1] = play, play * 1e-20
    return memory


class Learner:
    """Decisions with the same number of actions, which learn together.

    It updates `memory`, [part, action, cell], in place. A cell is one hand or bucket at one decision, and
    a decision has `width` of them. Where `barred[action, cell]` is true, the action is never played.
    """

    def __init__(self, memory: Array, pace: Pace, width: int, barred: Array | None = None) -> None:
        self._pace, self._width, self._last = pace, width, 0
        self.memory, self.play = memory, memory[0]
        self._penalty = None if barred is None else np.where(barred, -1e9, 0).astype(memory.dtype)

    def learn(self, t: int, values: Array, reach: Array) -> None:
        """Iteration `t`, from each action's counterfactual value and the player's own chance of taking it."""
        pace, (actions, cells) = self._pace, self.play.shape
        remembered = (t / (t + pace.forgetting)) ** (min(t - self._last, LONGEST_GAP) if self._last else 1)
        self._last = t
        length = max(CACHED_CELLS // actions // self._width, 1) * self._width
        for first in range(0, cells, length):
            chunk = slice(first, first + length)
            play, total, last_regret, noise = self.memory[:, :, chunk]
            total += reach[:, chunk] * (t / 100) ** pace.recency  # over 100, to stay within single precision
            regret = values[:, chunk] - np.einsum("ac,ac->c", values[:, chunk], play)
            change = regret - last_regret
            last_regret[:] = regret
            noise = noise[0]  # one figure serves all of a cell's actions
            noise *= remembered
            noise += np.einsum("ac,ac->c", change, change) + 1e-30
            if pace.shared_noise:
                noise = noise.reshape(-1, self._width)
                mean = np.full((self._width, 1), pace.shared_noise / self._width, noise.dtype)
                noise = (noise + noise @ mean).ravel()
            step = np.multiply(change, pace.optimism, out=change)
            step += regret
            step *= pace.step * t**-STEP_DECAY / np.sqrt(noise)
            play += step.clip(-100, 100, out=step)
            if self._penalty is not None:
                play += self._penalty[:, chunk]
            nearest_chances(play)

    def average(self, least_frequency: float = 0) -> Array:
        """The average strategy, without the actions that a cell takes less often than `least_frequency`."""
        total = self.memory[1]
        kept = total * (total >= least_frequency * total.sum(axis=0))
        return np.asarray(kept / kept.sum(axis=0))


@cache
def _subsets(actions: int, dtype: np.dtype) -> tuple[Array, Array]:
    members = np.array(list(product((0, 1), repeat=actions))[1:], dtype)
    sizes = members.sum(axis=1, keepdims=True)
    return members / sizes, 1 / sizes


def nearest_chances(points: Array) -> Array:
    """The nearest chances that sum to one, [action, cell], written over `points`.

    All are lowered by the largest mean excess of any set of actions, and then cut off at zero.

    >>> nearest_chances(np.array([[0.9], [0.5], [-1.0]])).round(9).ravel().tolist()
    [0.7, 0.3, 0.0]
    """
    if len(points) == 2:
        points[1] -= points[0] - 1
        points[1] *= 0.5
        np.subtract(1, points[1].clip(0, 1, out=points[1]), out=points[0])
        return points
    if len(points) <= 5:  # trying every set is quicker than sorting
        means, shares = _subsets(len(points), points.dtype)
        excess = means @ points
        excess -= shares
    else:
        excess = (np.sort(points, axis=0)[::-1].cumsum(axis=0) - 1) / np.arange(1, len(points) + 1)[:, None]
    points -= excess.max(axis=0)
    return points.clip(0, 1, out=points)
