"""The one solver: every hand keeps shifting its play towards the actions that it regrets not taking.

This is counterfactual regret minimisation, with an adaptive gradient step at each decision in place of
regret matching; that needs a half to a third of the rounds on these games. The answer is the average of
the rounds, with later ones weighing far more.

Nothing guarantees that this converges with more than two seats, or with money at stake. So the solver
never trusts its regrets: it stops on what a true best response would gain against the strategy it returns.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.trees import flop
from gtolab.trees.locks import Locks
from gtolab.trees.model import Model, Outlook, Slow, Strategy
from gtolab.trees.progress import report
from gtolab.trees.responses import respond

# These were picked for speed on a spread of games. They change how soon the tolerance is met, not whether.
STEP, STEP_DECAY = 0.6, 0.12  # the step in round t is STEP * t ** -STEP_DECAY, over the recent noise
FORGETTING = 4.5  # old noise fades as t ** -FORGETTING
OPTIMISM = 0.15  # how much of a regret's latest change is expected to repeat
RECENCY = 6  # round t weighs t ** RECENCY in the average
FLOOR = 0.3

SETTLING = 30  # rounds that are spent, if need be, on decisions too rare to show in the exploitability
TEMPTATION = 0.1  # in bb: a hand that would lose this much more by a move is e times less likely to slip


class Result(NamedTuple):
    """A strategy, and the exploitability of the average at each round that was checked."""

    strategy: Strategy
    trembles: Floats | float = 0.0
    history: tuple[tuple[int, float], ...] = ()


@cache
def _subsets(actions: int) -> tuple[Floats, Floats]:
    members = np.array(list(product((0.0, 1.0), repeat=actions))[1:])
    sizes = members.sum(axis=1, keepdims=True)
    return members / sizes, 1 / sizes


class Learner:
    """Decisions with the same number of actions that learn together. Its arrays are [action, cell].

    `place` says where they are in a Strategy: which array, and the index into it.
    """

    def __init__(
        self, place: tuple[int, Any], legal: np.ndarray, locked: tuple[Floats, Floats] | None
    ) -> None:
        self.array, self.index = place
        self._shape, self._locked = legal.shape, locked
        legal = legal.reshape(len(legal), -1)
        self._barred = None if legal.all() else np.where(legal, 0.0, -1e9)
        self._play = legal / legal.sum(axis=0)
        self._sum, self._regret, self._noise = self._play * 1e-200, 0.0, 1e-290

    def play(self) -> Floats:
        return self._with_locks(self._play)

    def average(self, speck: float) -> Floats:
        """The average play, without the actions that are taken less often than `speck`."""
        kept = np.where(self._sum < speck * self._sum.sum(axis=0), 0, self._sum)
        return self._with_locks(kept / kept.sum(axis=0))

    def _with_locks(self, play: Floats) -> Floats:
        play = play.reshape(self._shape)
        return play if self._locked is None else self._locked[0] + self._locked[1] * play

    def learn(self, t: int, worth: Floats, reach: Floats) -> None:
        play = self._play
        self._sum += play * (float(t) ** RECENCY * reach.reshape(play.shape).sum(axis=0))
        worth = worth.reshape(play.shape)
        regret = worth - (worth * play).sum(axis=0)
        change, self._regret = regret - self._regret, regret
        self._noise = self._noise * (t / (t + FORGETTING)) + (change * change * (2 * play + FLOOR)).sum(
            axis=0
        )
        step = STEP * t**-STEP_DECAY / np.sqrt(self._noise + 1e-290)
        moved = play + np.clip((regret + OPTIMISM * change) * step, -1e3, 1e3)
        if self._barred is not None:
            moved += self._barred
        # The nearest chances that sum to one: lower all by the largest mean excess of any subset of actions.
        means, shares = _subsets(len(play))
        self._play = np.maximum(moved - (means @ moved - shares).max(axis=0), 0)


def _sides(model: Model, locks: Locks | None) -> tuple[list[Learner], list[Learner]]:
    """Two sides that take turns to learn, since a decision learns faster against one that holds still.

    A decision is on the other side from the bet that it faces. Heads-up the sides are the players.
    """
    layout, sides = model.layout, ([], [])
    groups: dict[tuple[int, int], list[int]] = {}
    for number, node in enumerate(layout.decisions):
        groups.setdefault(((len(node.line) - node.line.count("fold")) % 2, len(node.actions)), []).append(
            number
        )
    for (side, actions), numbers in groups.items():
        rows = layout.choices.first[numbers] + np.arange(actions)[:, None]
        legal = np.ones((*rows.shape, 169), dtype=bool)
        locked = None if locks is None else (locks.fixed[rows], locks.free[numbers])
        sides[side].append(Learner((0, rows), legal if locks is None else legal & locks.open[rows], locked))
    if model.flops:
        for index in product(flop.DECISIONS, (0, 1)):
            sides[index[1]].append(Learner((1, index), model.flops.legal[index], None))
    return sides


def _gather(model: Model, learners: list[Learner], part: Callable[[Learner], Floats]) -> Strategy:
    strategy = [np.empty((len(model.layout.moves), 169))]
    strategy += [np.empty(model.flops.legal.shape)] if model.flops else []
    for learner in learners:
        strategy[learner.array][learner.index] = part(learner)
    return strategy


def even(model: Model, locks: Locks | None) -> Strategy:
    """Every action that is not locked, equally often."""
    first, second = _sides(model, locks)
    return _gather(model, first + second, Learner.play)


def _slips(model: Model, outlook: Outlook, worth: Floats, rarest: float) -> Floats:
    """Trembles that lift every move to a frequency of `rarest`, on the hands that lose least by it.

    Without them the reply to a move that nobody makes would stop learning, and stay half-formed.
    """
    choices, play = model.layout.choices, outlook.strategy[0]
    arrive = outlook.reach[model.layout.previous]
    arrive /= (arrive @ PRIOR)[:, None]
    lacking = rarest - (play * choices.spread(arrive)) @ PRIOR
    rare = np.flatnonzero(lacking > 0)
    at = choices.decision[rare]
    loss = np.maximum(choices.total(worth * play)[at] - worth[rare], 0) / outlook.chance[at]
    loss[arrive[at] < 0.01] = np.inf
    odds = np.exp(np.maximum((loss.min(axis=1, keepdims=True) - loss) / TEMPTATION, -30))
    slips = np.zeros(play.shape)
    slips[rare] = odds * (lacking[rare] / ((odds * arrive[at]) @ PRIOR))[:, None]
    return slips


def _averages(model: Model, tolerance: float, locks: Locks | None) -> Iterator[tuple[int, Outlook, Floats]]:
    """Learn without end. Every few rounds, yield the round, the cleaned average, and its trembles."""
    sides = _sides(model, locks)
    learners = sides[0] + sides[1]
    strategy = _gather(model, learners, Learner.play)
    speck = min(0.02, 200 * tolerance)  # a tighter tolerance needs finer mixes
    slips, slow, t = np.zeros(strategy[0].shape), None, 0
    while True:
        for _ in range(3 + t // 12):
            t += 1
            for side in sides:
                outlook = model.look(strategy, slips, slow)
                worth, reach, slow = model.values(outlook).moves, model.reach(outlook), outlook.slow
                for learner in side:
                    array, index = learner.array, learner.index
                    learner.learn(t, worth[array][index], reach[array][index])
                    strategy[array][index] = learner.play()
        slips += (_slips(model, outlook, worth[0], min(tolerance, 1e-3)) - slips) * 0.3

        average = _gather(model, learners, lambda learner: learner.average(0 if learner.array else speck))
        outlook = model.look(average, trembles := slips * 1e-8)
        slow = outlook.slow
        yield t, outlook, trembles


def solve(model: Model, tolerance: float, locks: Locks | None) -> Result:
    """The first average that no seat can beat by more than `tolerance`, or the best if none comes."""
    most_rounds = min(max(1e6 / max(len(model.layout.moves), 1), 1000), 5000)
    history: list[tuple[int, float]] = []
    least = math.inf
    for t, outlook, trembles in _averages(model, tolerance, locks):
        now = model.values(outlook)
        gap = float((model.values(outlook, best=True, locks=locks).seats - now.seats).max())
        history.append((t, gap))
        if gap <= max(least, tolerance):
            least, best = gap, (outlook, trembles)
        if t >= most_rounds or (
            gap <= tolerance and (t >= SETTLING or _settled(model, outlook, now.moves[0], tolerance, locks))
        ):
            break
        # The gap falls about as 1 / t ** 2, which makes this a fair guess at the share of the work done.
        report(
            min(math.sqrt(tolerance / max(least, tolerance)), 0.99), f"Solving: within {least:.2g} bb so far"
        )
    outlook, trembles = best
    # A hand that never gets to a decision has no average there worth showing, so it plays its best action.
    absent = outlook.reach[model.layout.previous] < 1e-9
    return Result(respond(model, outlook, absent, locks), trembles, tuple(history))


def _settled(model: Model, outlook: Outlook, worth: Floats, tolerance: float, locks: Locks | None) -> bool:
    """Whether each decision is played well given that it comes up, however rarely it does."""
    if locks is not None:
        return False
    choices = model.layout.choices
    arrive = outlook.reach[model.layout.previous] * PRIOR
    loss = (choices.best(worth) - choices.total(worth * outlook.strategy[0])) / outlook.chance
    return bool(((loss * arrive).sum(axis=1) <= tolerance * arrive.sum(axis=1)).all())
