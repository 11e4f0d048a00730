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

import numpy as np

from gtolab.solver.indexing import Array

# These four change how soon a tolerance is met, and not what it guarantees. They were picked for the fewest
# iterations on a spread of games, from heads-up push/fold to a full table with flops.
STEP, STEP_DECAY = 0.4, 0.25  # iteration t steps STEP * t ** -STEP_DECAY; longer steps make mixes swing
FORGETTING = 20  # noise is remembered for about t / FORGETTING iterations, and damps the steps meanwhile
OPTIMISM = 0.2  # how much of a regret's latest change is expected to repeat; it damps cycles, but adds noise
RECENCY = 8  # iteration t weighs t ** RECENCY in the average, which forgets poor early play but smooths less

CACHED_CELLS = 32_000  # cells updated at once: few enough for the processor's cache, and enough to be quick


def new_memory(play: Array) -> Array:
    """All that a learner keeps, before its first iteration: [part, *play.shape].

    The parts are the current play, the sum for its average, the latest regrets, and their noise.
    """
    memory = np.zeros((4, *play.shape), play.dtype)
    memory[0], memory[1] = play, play * 1e-20
    return memory


class Learner:
    """Decisions with the same number of actions, which learn together.

    It updates `memory`, [part, action, cell], in place. A cell is one hand or bucket at one decision.
    Where `barred[action, cell]` is true, the action is never played.
    """

    def __init__(self, memory: Array, barred: Array | None = None) -> None:
        self.memory, self.play = memory, memory[0]
        self._penalty = None if barred is None else np.where(barred, -1e9, 0).astype(memory.dtype)

    def learn(self, t: int, values: Array, reach: Array) -> None:
        """Iteration `t`, from each action's counterfactual value and the player's own chance of taking it."""
        actions, cells = self.play.shape
        length = CACHED_CELLS // actions
        for first in range(0, cells, length):
            chunk = slice(first, first + length)
            play, total, last_regret, noise = self.memory[:, :, chunk]
            total += reach[:, chunk] * (t / 100) ** RECENCY  # over 100, to stay within single precision
            regret = values[:, chunk] - np.einsum("ac,ac->c", values[:, chunk], play)
            change = regret - last_regret
            last_regret[:] = regret
            noise = noise[0]  # one figure serves all of a cell's actions
            noise *= t / (t + FORGETTING)
            noise += np.einsum("ac,ac->c", change, change) + 1e-30
            step = np.multiply(change, OPTIMISM, out=change)
            step += regret
            step *= STEP * t**-STEP_DECAY / np.sqrt(noise)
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
