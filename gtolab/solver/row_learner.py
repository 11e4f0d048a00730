"""The update rule: each hand shifts its play towards the actions that it regrets not taking.

The frame is counterfactual regret minimisation (Zinkevich and others, 2007): every decision learns by itself
from its counterfactual values, and the answer is the average strategy, weighted by the player's own reach.
As in CFR+ and Discounted CFR (Brown and Sandholm, 2019), two sides take turns and late rounds weigh most.

It departs from those in the local rule. In place of regret matching it takes a projected gradient step, with
a little of the optimism of Rakhlin and Sridharan (2013), scaled as in RMSProp by the recent noise in the
regrets. So a clear choice is made at once and a close one is eased into, whatever the stakes. No published
bound covers this mix, which is why the solver stops on a measured best response and never on its regrets.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from gtolab.solver.indexing import Array, Rows
from gtolab.solver.locks import Lock
from gtolab.trees.actions import Line

# Picked for speed on a spread of games. They change how soon a tolerance is met, not what it guarantees.
STEP, STEP_DECAY = 0.4, 0.25  # the step in round t is STEP * t ** -STEP_DECAY
FORGETTING = 20  # in round t, noise is remembered for about t / FORGETTING rounds
OPTIMISM = 0.2  # how much of a regret's latest change is expected to repeat
RECENCY = 8  # round t weighs t ** RECENCY in the average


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
        excess = means @ points - shares
    else:
        excess = (np.sort(points, axis=0)[::-1].cumsum(axis=0) - 1) / np.arange(1, len(points) + 1)[:, None]
    points -= excess.max(axis=0)
    return points.clip(0, 1, out=points)


class Learner:
    """Decisions with the same number of actions, which learn together. Its arrays are [action, cell].

    It owns the rows `moves[action, decision]` of one array of a strategy, and `previous` has each decision's
    own move before. `start`, shaped like those rows, weighs the actions for the first round; one that it
    gives nothing is never played. `lines` name the entries along `axis` of `start`.
    """

    def __init__(
        self,
        moves: Rows,
        previous: Rows,
        start: Array,
        lines: Sequence[Line],
        axis: int,
        lock: Lock | None = None,
    ) -> None:
        self._moves, self._previous, self._shape, self._lock = moves, previous, start.shape, lock
        self._place, self._axis = {line: place for place, line in enumerate(lines)}, axis
        start = start.reshape(len(start), -1)
        self._barred = None if start.all() else np.where(start > 0, 0, -1e9).astype(start.dtype)
        self._ones = np.ones(len(start), start.dtype)  # a product with this is the quickest sum over actions
        self._play = start / start.sum(axis=0)
        self._sum, self._regret, self._noise = self._play * 1e-20, 0 * self._play, 0 * self._play[:1]

    def take_over(self, old: "Learner") -> None:
        """Go on from what another learnt, before the tree grew."""
        index = (slice(None),) * self._axis + ([self._place[line] for line in old._place],)
        for name in ("_play", "_sum", "_regret", "_noise"):
            getattr(self, name).reshape(-1, *self._shape[1:])[index] = getattr(old, name).reshape(
                -1, *old._shape[1:]
            )

    def learn(self, t: int, worth: Array, reach: Array) -> None:
        play = self._play
        weight = (t / 100) ** RECENCY  # over 100, to stay within single precision
        self._sum += play * (weight * reach.take(self._previous, axis=0).ravel())
        regret = worth.take(self._moves, axis=0).reshape(play.shape)
        regret -= np.einsum("ac,ac->c", regret, play)
        change = np.subtract(regret, self._regret, out=self._regret)
        self._regret = regret
        self._noise *= t / (t + FORGETTING)
        self._noise += np.einsum("ac,ac->c", change, change) + 1e-30
        step = np.multiply(change, OPTIMISM, out=change)
        step += regret
        step *= STEP * t**-STEP_DECAY / np.sqrt(self._noise)
        play += step.clip(-100, 100, out=step)
        if self._barred is not None:
            play += self._barred
        nearest_chances(play)

    def write_play(self, strategy: Array) -> None:
        self._write(strategy, self._play)

    def write_average(self, strategy: Array, least_frequency: float) -> None:
        """Actions that a hand takes less often than `least_frequency` are left out."""
        kept = self._sum * (self._sum >= least_frequency * (self._ones @ self._sum))
        self._write(strategy, kept / (self._ones @ kept))

    def _write(self, strategy: Array, play: Array) -> None:
        play = play.reshape(self._shape)
        strategy[self._moves] = self._lock.fixed + self._lock.free * play if self._lock else play
