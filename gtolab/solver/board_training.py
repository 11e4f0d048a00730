"""Solving a turn or a river: the same update rule as before the flop, stopped by a true best response."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.solver.board_model import BoardModel, ByStreet, Prices
from gtolab.solver.learner import AFTER_FLOP, Learner, new_memory
from gtolab.solver.locks import Lock
from gtolab.solver.progress import report

MOST_ITERATIONS = 5000
LEAST_FREQUENCY = 0.002  # rarer moves are left out of the answer; leaving out more slows the last digits

BoardLocks = Sequence[Sequence[Lock]] | None  # player, street; their arrays are [row, card, combo]


class Valued(NamedTuple):
    """Both players' strategies, and what they lead to. Each list is by player."""

    strategy: list[ByStreet]
    reach: list[ByStreet]
    values: list[ByStreet]
    gains: Floats  # from a best response


def valued(
    model: BoardModel, prices: list[list[Prices]], strategy: list[ByStreet], locks: BoardLocks
) -> Valued:
    reach, values, gains = [model.empty(0), model.empty(1)], [model.empty(0), model.empty(1)], np.zeros(2)
    for player in (0, 1):
        model.pass_down(player, strategy[player], reach[player])
    for player, own in enumerate(values):
        model.pass_up(player, None, reach[1 - player], prices[player], own, locks[player] if locks else None)
        best = model.mean(player, own)
        model.pass_up(player, strategy[player], reach[1 - player], prices[player], own)
        gains[player] = max(best - model.mean(player, own), 0)
    return Valued(strategy, reach, values, gains)


def best_response(model: BoardModel, prices: list[Prices], found: Valued, player: int) -> ByStreet:
    values, strategy = model.empty(player), model.empty(player)
    model.pass_up(player, None, found.reach[1 - player], prices, values)
    for street, group in model.groups[player]:
        actions = np.arange(group.actions)[:, None, None, None]
        group.view(strategy[street])[:] = group.view(values[street]).argmax(axis=0) == actions
    return strategy


class _Player:
    def __init__(self, model: BoardModel, player: int, locks: Sequence[Lock] | None) -> None:
        self._locks, self.reach, self.values = locks, model.empty(player), model.empty(player)
        memories, self._learners = [new_memory(array) for array in model.empty(player)], []
        for street, group in model.groups[player]:
            memory = memories[street][:, group.rows].reshape(4, group.actions, -1)
            is_open = locks[street].open[group.rows].reshape(memory[0].shape) if locks else None
            start = np.ones(memory[0].shape, np.float32) if is_open is None else is_open
            memory[:] = new_memory(start / start.sum(axis=0))
            learner = Learner(
                memory, AFTER_FLOP, len(model.combos[player]), None if is_open is None else ~is_open
            )
            self._learners.append((street, group, learner))
        self._free_play = [memory[0] for memory in memories]  # the learners write into it

    def _with_locks(self, play: ByStreet) -> ByStreet:
        if not self._locks:
            return play
        return [lock.fixed + lock.free * own for lock, own in zip(self._locks, play, strict=True)]

    def play(self) -> ByStreet:
        return self._with_locks(self._free_play)

    def learn(self, t: int) -> None:
        for street, group, learner in self._learners:
            values, reach = (
                own[street][group.rows].reshape(learner.play.shape) for own in (self.values, self.reach)
            )
            learner.learn(t, values, reach)

    def average(self) -> ByStreet:
        average = [np.zeros_like(own) for own in self._free_play]
        for street, group, learner in self._learners:
            average[street][group.rows] = learner.average(LEAST_FREQUENCY).reshape(
                -1, *average[street].shape[1:]
            )
        return self._with_locks(average)


def solve(
    model: BoardModel, prices: list[list[Prices]], tolerance: float, locks: BoardLocks
) -> Iterator[tuple[int, Valued]]:
    """Each iteration that is checked, until one is within the tolerance or the budget is spent."""
    players = [_Player(model, player, locks[player] if locks else None) for player in (0, 1)]
    for number, player in enumerate(players):
        model.pass_down(number, player.play(), player.reach)
    next_check = 12
    for t in range(1, MOST_ITERATIONS + 1):
        for number, player in enumerate(players):
            model.pass_up(number, player.play(), players[1 - number].reach, prices[number], player.values)
            player.learn(t)
            model.pass_down(number, player.play(), player.reach)
        if t in (next_check, MOST_ITERATIONS):
            found = valued(model, prices, [player.average() for player in players], locks)
            yield t, found
            if (gap := found.gains.max()) <= tolerance:
                return
            report(math.sqrt(tolerance / gap), f"Solving: within {gap:.2g} bb so far")
            # The gap falls about as 1 / t ** 2. Go most of the way to where that meets the tolerance.
            next_check = t + max(int(t * min(0.7 * (math.sqrt(gap / tolerance) - 1), 1.5)), 4 + t // 15)
