"""What playing on adds to the values of tables, by fitted value iteration.

A spot's *edge* is what later hands add to the values that the stakes give it: [seat, (prizes, bounties)].
Each hand is solved at a limited number of spots, and the edges of other spots are interpolated between those.
"""

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from gtolab.games.spots import grid, interpolation, likeliest, players, spot_of, spots_after
from gtolab.money.pots import FOLDED, settle, untouched
from gtolab.money.stakes import PKO, Classic
from gtolab.money.table import LEAST_STACK, MOST_STACK, Table
from gtolab.solver.indexing import Array
from gtolab.solver.many_tables import groups_for, outcome_chances
from gtolab.solver.progress import report

# Time grows in proportion to these two, and beyond them the values hardly move.
SPOTS = 500  # solved for each later hand; enough for every outcome of one hand at a full table
PASSES = 8  # times that the grid of a whole tournament is solved


def by_seat(weights: Any, edges: Array, moved: Array) -> Array:
    """Interpolated edges, handed back to the seats of the hand before: [outcome, seat, part]."""
    found = (weights @ edges.reshape(len(edges), -1)).reshape(*moved.shape, 2)
    return np.asarray(found[np.arange(len(moved))[:, None], moved])


class Hand:
    """One hand of push/fold, dealt at each of many spots, with the blinds and antes of `table`.

    `reach` is how often each spot comes up, which decides where the following hand is solved.
    """

    def __init__(self, table: Table, stakes: Classic | PKO, spots: Array, reach: Array | None = None) -> None:
        self.table, self.stakes, self.spots = table, stakes, spots
        self._reach = np.ones(len(spots)) if reach is None else reach
        self._solved: dict[float, tuple[Array, Array]] = {}
        self._forced, *by_outcome = zip(*map(self._deal, range(len(spots))), strict=True)
        self._gains, self.after, self.moved = map(np.concatenate, by_outcome)
        self._owner = np.arange(len(spots)).repeat([len(gains) for gains in by_outcome[0]])

    def _deal(self, number: int) -> tuple[Array, Array, Array, Array]:
        """A spot's forced decisions, and by outcome its gains, its next spot and where the seats go."""
        report(number / len(self.spots), "Dealing later hands")
        spot = self.spots[number]
        stacks, bounties = spot[:, spot[0] > 0]
        table = replace(self.table, stacks=stacks.clip(LEAST_STACK, MOST_STACK), names=None)
        stakes = self.stakes.with_bounties(bounties) if isinstance(self.stakes, PKO) else self.stakes
        groups = groups_for(len(stacks))
        settlement = settle(table, np.where(groups.ranks < FOLDED, table.depths, table.blinds), groups.ranks)
        parts = stakes.parts(table, settlement) - stakes.parts(table, untouched(table))
        gains = np.zeros((len(parts), spot.shape[1], 2))
        gains[:, -len(stacks) :] = parts @ [[1, 0], [0, 1], [0, 1]]  # a later hand's cash is a later bounty
        return groups.forced(table), gains, *spots_after(settlement, stakes, spot.shape[1])

    def chances(self, later: Array | float) -> Array:
        """Each outcome's chance in equilibrium, if the spots that they lead to have the edges `later`."""
        pay, counts = (self._gains + later).sum(axis=2), players(self.spots)
        chances = np.empty(len(pay))
        for count in np.unique(counts):
            outcomes = counts[self._owner] == count
            forced = np.array([self._forced[number] for number in np.flatnonzero(counts == count)])
            paid = pay[outcomes, -count:].reshape(len(forced), -1, count)
            chances[outcomes] = outcome_chances(paid, forced).ravel()
        return chances

    def average(self, chances: Array, later: Array | float) -> Array:
        """Each spot's edge, from the chances and the edges of its outcomes."""
        firsts = np.searchsorted(self._owner, np.arange(len(self.spots)))
        return np.asarray(np.add.reduceat(chances[:, None, None] * (self._gains + later), firsts))

    def edges(self, hands: float) -> Array:
        """Each spot's edge when so many hands are played, starting with this one."""
        return self._solve(hands)[1]

    def _solve(self, hands: float) -> tuple[Array, Array]:
        if hands not in self._solved:
            later: Array | float = 0
            if hands == math.inf:
                spots, edges = to_the_end(self.table, self.stakes)
                later = by_seat(interpolation(spots, self.after), edges, self.moved)
            elif hands > 1:
                later = by_seat(self._to_following, self.following.edges(hands - 1), self.moved)
            chances = self.chances(later)
            self._solved[hands] = chances, self.average(chances, later)
        return self._solved[hands]

    @cached_property
    def following(self) -> "Hand":
        """The next hand, at the spots that play is likeliest to reach."""
        chances = self._reach[self._owner] * self._solve(1)[0]
        return Hand(with_small_blind(self.table), self.stakes, *likeliest(self.after, chances, SPOTS))

    @cached_property
    def _to_following(self) -> Any:
        return interpolation(self.following.spots, self.after)


def with_small_blind(table: Table) -> Table:
    """A small blind is dead for one hand only."""
    return replace(table, small_blind=table.small_blind or 0.5, names=None)


def to_the_end(table: Table, stakes: Classic | PKO) -> tuple[Array, Array]:
    """A grid of spots with the table's chips, and their edges when the tournament is played out."""
    seats = len(table.stacks)
    even = replace(with_small_blind(table), stacks=(round(sum(table.stacks), 9) / seats,) * seats)
    return _played_out(even, stakes)  # every way to share out those chips has the same answer


@lru_cache(maxsize=8)
def _played_out(table: Table, stakes: Classic | PKO) -> tuple[Array, Array]:
    """Policy iteration, after Ganzfried and Sandholm: solve each spot, value that play, and repeat."""
    kept_share = 1 - stakes.cash_share if isinstance(stakes, PKO) else 0
    hand = Hand(table, stakes, grid(spot_of(table.stacks, stakes), kept_share))
    weights = interpolation(hand.spots, hand.after)
    chances, later = np.zeros(len(hand.after)), np.zeros((*hand.moved.shape, 2))
    for number in range(PASSES):
        report(number / PASSES, "Playing the tournament out")
        # Averaging in the earlier play damps the swings between passes.
        chances += (hand.chances(later) - chances) * max(0.5, 1 / (number + 1))
        for _ in range(20 + round(sum(table.stacks))):  # deeper stacks last for more hands
            edges = hand.average(chances, later)
            later = by_seat(weights, edges, hand.moved)
    return hand.spots, edges
