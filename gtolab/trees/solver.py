"""The one solver: rounds of learning, until their average cannot be beaten by more than the tolerance.

Nothing guarantees that learning converges with more than two seats, or with money at stake. So the solver
never trusts its regrets: it stops on what a true best response would gain against the strategy it returns.
Every solve of a game starts from the same play, so the answer does not depend on what was solved before.
"""

import math
from typing import NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.trees import learner
from gtolab.trees.locks import Locks
from gtolab.trees.model import Model, Outlook, Slow, Strategy
from gtolab.trees.progress import report
from gtolab.trees.responses import respond

LEAST_ROUNDS = 25  # a rare decision hardly shows in the exploitability, but needs this long to settle
BLUNDERS = (0.05, 0.25, 1.0)  # in bb: the first limit on an action's loss that the tolerance can afford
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
    least, training = math.inf, Training(model, tolerance, locks)
    while True:
        t, outlook, trembles = training.advance()
        gap = _gap(model, outlook, locks)
        history.append((t, gap))
        if len(history) > 8 and gap > 0.75 * history[-5][1]:  # it has stalled
            training.patient = False
        if gap <= max(least, tolerance):
            least, best = gap, (outlook, trembles)
        if t >= (LEAST_ROUNDS if least <= tolerance else most_rounds):
            break
        # The gap falls about as 1 / t ** 2, which makes this a fair guess at the share of the work done.
        done = min(math.sqrt(tolerance / max(least, tolerance)), t / LEAST_ROUNDS, 0.99)
        report(done, f"Solving: within {least:.2g} bb so far")
    outlook, trembles = best
    for blunder in BLUNDERS[-1:] if model.flops else BLUNDERS:  # play after the flop leaves more noise
        tidy = model.look(_without(model, outlook, blunder, locks), trembles)
        if _gap(model, tidy, locks) <= max(least, tolerance):
            outlook = tidy
            break
    # A hand that never gets to a decision has no average there worth showing, so it plays its best action.
    absent = outlook.reach[model.layout.previous] < 1e-9
    return Result(respond(model, outlook, absent, locks), trembles, tuple(history))


def _gap(model: Model, outlook: Outlook, locks: Locks | None) -> float:
    return float((model.values(outlook, best=True, locks=locks).seats - model.values(outlook).seats).max())


def _without(model: Model, outlook: Outlook, blunder: float, locks: Locks | None) -> Strategy:
    """The strategy, with each action that loses more than `blunder` handed to the best one."""
    choices, (play, *after) = model.layout.choices, outlook.strategy
    worth = np.where(locks.open if locks else True, model.values(outlook).moves[0], -np.inf)
    dropped = (play - (locks.fixed if locks else 0)) * (worth < choices.spread(choices.best(worth)) - blunder)
    return [play - dropped + choices.first_best(worth) * choices.spread(choices.total(dropped)), *after]


class Training:
    """The learners of one solve."""

    def __init__(self, model: Model, tolerance: float, locks: Locks | None) -> None:
        self._model, self._t = model, 0
        # With big bounties a table can have a calm equilibrium and a free-for-all, which the cap on the pot
        # cannot represent. Starting tight, with the smaller steps of a later round, finds the calm one if
        # there is one. It also saves rounds.
        entering, self._head_start = (0.2, 30) if model.flops else (1, 0)
        self._strategy, self._sides = learner.start(model, locks, entering)
        self._speck = min(0.02, 200 * tolerance)  # a tighter tolerance needs finer mixes
        self._rarest, self._slips = min(tolerance, 1e-3), np.zeros(self._strategy[0].shape)
        self._slow: Slow | None = None
        # Flops take so many rounds that the slow terms can wait for the next average. Where they matter
        # most, as with a tiny stack on a bubble, that lag makes the play swing, and they must not wait.
        self.patient = model.flops is not None

    def advance(self) -> tuple[int, Outlook, Floats]:
        """Learn for a few rounds. Returns the round, the cleaned average, and its trembles."""
        model, strategy = self._model, self._strategy
        for _ in range(
            max(4 + (self._t + self._head_start) // 12, 9 * (model.seats > 2))
        ):  # with more seats, checks cost more
            self._t += 1
            slow = self._slow if self.patient else None
            for side in self._sides:
                outlook = model.look(strategy, self._slips, slow)
                worth, arrivals, slow = model.values(outlook).moves, model.arrivals(outlook), outlook.slow
                for member in side:
                    member.learn(self._t + self._head_start, worth, arrivals)
                    member.write_play(strategy)
            self._slow = slow
        self._slips += 0.3 * (_slips(model, outlook, worth[0], self._rarest) - self._slips)

        average = [np.empty(array.shape) for array in strategy]
        for member in self._sides[0] + self._sides[1]:
            member.write_average(average, self._speck)
        trembles = self._slips * 1e-8  # too rare to change a value, but they still say who slips
        outlook = model.look(average, trembles)
        self._slow = outlook.slow
        return self._t, outlook, trembles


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
    loss = np.maximum(choices.total(worth * play)[at] - worth[rare], 0)
    loss[arrive[at] < 0.01] = np.inf
    odds = np.exp(np.maximum((loss.min(axis=1, keepdims=True) - loss) / TEMPTATION, -30))
    slips = np.zeros(play.shape)
    slips[rare] = odds * (lacking[rare] / ((odds * arrive[at]) @ PRIOR))[:, None]
    return slips
