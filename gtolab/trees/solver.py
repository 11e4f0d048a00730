"""The one solver: rounds of learning, until their average cannot be beaten by more than the tolerance.

Nothing guarantees that learning converges with more than two seats, or with money at stake. So the solver
never trusts its regrets: it stops on what a true best response would gain against the strategy it returns.
Every solve starts from an even mix, so the answer does not depend on what was solved before.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.trees import learner
from gtolab.trees.locks import Locks
from gtolab.trees.model import Model, Outlook, Strategy
from gtolab.trees.progress import report
from gtolab.trees.responses import respond

LEAST_ROUNDS = 30  # a rare decision hardly shows in the exploitability, but needs this long to settle
TEMPTATION = 0.1  # in bb: a hand that would lose this much more by a move is e times less likely to slip


class Result(NamedTuple):
    """A strategy, and the exploitability of the average at each round that was checked."""

    strategy: Strategy
    trembles: Floats | float = 0.0
    history: tuple[tuple[int, float], ...] = ()


def solve(model: Model, tolerance: float, locks: Locks | None) -> Result:
    """The first average that is within the tolerance, or the best one if none comes in time."""
    most_rounds = min(max(1e6 / max(len(model.layout.moves), 1), 1000), 5000)
    history: list[tuple[int, float]] = []
    least = math.inf
    for t, outlook, trembles in _averages(model, tolerance, locks):
        gap = float((model.values(outlook, best=True, locks=locks).seats - model.values(outlook).seats).max())
        history.append((t, gap))
        if gap <= max(least, tolerance):
            least, best = gap, (outlook, trembles)
        if t >= (LEAST_ROUNDS if gap <= tolerance else most_rounds):
            break
        # The gap falls about as 1 / t ** 2, which makes this a fair guess at the share of the work done.
        done = min(math.sqrt(tolerance / max(least, tolerance)), t / LEAST_ROUNDS, 0.99)
        report(done, f"Solving: within {least:.2g} bb so far")
    outlook, trembles = best
    # A hand that never gets to a decision has no average there worth showing, so it plays its best action.
    absent = outlook.reach[model.layout.previous] < 1e-9
    return Result(respond(model, outlook, absent, locks), trembles, tuple(history))


def _averages(model: Model, tolerance: float, locks: Locks | None) -> Iterator[tuple[int, Outlook, Floats]]:
    """Learn without end. Every few rounds, yield the round, the cleaned average, and its trembles."""
    strategy, sides = learner.start(model, locks)
    speck = min(0.02, 200 * tolerance)  # a tighter tolerance needs finer mixes
    slips, slow, t = np.zeros(strategy[0].shape), None, 0
    while True:
        for _ in range(3 + t // 12):
            t += 1
            for side in sides:
                outlook = model.look(strategy, slips, slow)
                worth, arrivals, slow = model.values(outlook).moves, model.arrivals(outlook), outlook.slow
                for member in side:
                    member.learn(t, worth, arrivals)
                    member.write_play(strategy)
        slips += 0.3 * (_slips(model, outlook, worth[0], min(tolerance, 1e-3)) - slips)

        average = [np.empty(array.shape) for array in strategy]
        for member in sides[0] + sides[1]:
            member.write_average(average, speck)
        trembles = slips * 1e-8  # too rare to change a value, but they still say who slips
        outlook = model.look(average, trembles)
        slow = outlook.slow
        yield t, outlook, trembles


def _slips(model: Model, outlook: Outlook, worth: Floats, rarest: float) -> Floats | float:
    """Trembles that lift every move to a frequency of `rarest`, on the hands that lose least by it.

    Without them the reply to a move that nobody makes would stop learning, and stay half-formed.
    """
    choices, play = model.layout.choices, outlook.strategy[0]
    arrive = outlook.reach[model.layout.previous]
    arrive /= (arrive @ PRIOR)[:, None]
    lacking = rarest - (play * choices.spread(arrive)) @ PRIOR
    rare = np.flatnonzero(lacking > 0)
    if not rare.size:
        return 0.0
    at = choices.decision[rare]
    loss = np.maximum(choices.total(worth * play)[at] - worth[rare], 0) / outlook.chance[at]
    loss[arrive[at] < 0.01] = np.inf
    odds = np.exp(np.maximum((loss.min(axis=1, keepdims=True) - loss) / TEMPTATION, -30))
    slips = np.zeros(play.shape)
    slips[rare] = odds * (lacking[rare] / ((odds * arrive[at]) @ PRIOR))[:, None]
    return slips
