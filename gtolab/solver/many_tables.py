"""Push/fold at many tables at once, roughly: how likely each outcome is when everyone plays well.

This plays the later hands of a `Lookahead`, where thousands of tables are wanted for their values alone.
It departs from the full solver in four ways. Like hands share one strategy. Once three players are all-in
the rest fold. Three-way odds are worked out from two-way equities. Folded cards are not removed.

A *group* is the seats that are all-in, in acting order. It names both the decision at which its last seat
goes in and the leaf at which nobody else does. Single seats come first, then pairs, then triples.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import hand_odds
from gtolab.money.pots import FOLDED
from gtolab.money.table import DUST, Table
from gtolab.solver.indexing import Array
from gtolab.solver.learner import BEFORE_FLOP, Learner, new_memory

# Time grows with each of these two. With half of either, values are clearly further from `push_fold`'s.
BUCKETS, ITERATIONS = 32, 40
CELLS = 100_000  # decisions x buckets x tables in one pass: few enough for the processor's cache
TREMBLE = 1e-5  # every hand takes both actions this often, so that every leaf has ranges and a chance

ORDERS = np.array(list(permutations(range(3))))  # the places of three players, with 0 the best
FINISHES = {1: [(0,)], 2: [(0, 1), (0, 0), (1, 0)], 3: ORDERS.tolist()}


@cache
def _buckets() -> tuple[Array, Array, Array]:
    """Hands with like equities: each bucket's share of deals, its odds, and whether it is a strong one.

    The odds are the chances that it meets, beats and ties each other bucket: [3, bucket, other].
    """
    from scipy.cluster.hierarchy import fcluster, linkage  # here, as it is slow to import

    deals, wins, ties = hand_odds()
    equity = (wins + ties / 2) / deals
    members = np.eye(BUCKETS)[fcluster(linkage(equity, "ward"), BUCKETS, "maxclust") - 1]  # hand, bucket
    odds = members.T @ np.array([deals, wins, ties]) @ members
    odds /= odds[0].sum(axis=1, keepdims=True)
    strong = odds[1].sum(axis=1) > 0.6
    return (PRIOR @ members).astype(np.float32)[:, None], odds.astype(np.float32), strong[:, None]


class Groups:
    """The decisions, leaves and outcomes of push/fold for a number of seats."""

    def __init__(self, seats: int) -> None:
        groups = [group for size in (1, 2, 3) for group in combinations(range(seats), size)]
        number = {group: place for place, group in enumerate(groups)}
        self.seats = seats
        self.pairs = slice(seats, seats + seats * (seats - 1) // 2)
        self.triples = slice(self.pairs.stop, len(groups))
        self.actor = np.array([group[-1] for group in groups])
        self.parent = np.array([number[group[:-1] or group] for group in groups])  # a shover is its own
        self.children = (self.parent == np.arange(self.pairs.stop)[:, None]).astype(np.float32)
        self.rivals = np.array([[seat in g[:-1] or seat > g[-1] for seat in range(seats)] for g in groups])

        # [leaf, decision]: one where the way to the leaf has that decision's all-in, or its fold.
        self.goes_in, self.folds = np.zeros((2, len(groups), len(groups)))
        ranks, leaves = [], []
        for leaf, group in enumerate(groups):
            for seat in range(seats):
                decision = (*(other for other in group if other < seat), seat)
                if decision in number:
                    (self.goes_in if seat in group else self.folds)[leaf, number[decision]] = 1
            for places in FINISHES[len(group)]:
                ranks.append(
                    [places[group.index(seat)] if seat in group else FOLDED for seat in range(seats)]
                )
                leaves.append(leaf)
        self.ranks, self.leaf = np.array(ranks), np.array(leaves)  # by outcome

    def forced(self, table: Table) -> Array:
        """By decision: whether the seat has nothing left to call, and so stays in with any hand."""
        depths = table.depths
        at_risk = np.minimum(depths[self.actor], (self.rivals * depths).max(axis=1))
        return np.asarray(table.blinds[self.actor] >= at_risk * (1 - DUST))


groups_for = cache(Groups)


def outcome_chances(pay: Array, forced: Array) -> Array:
    """[table, outcome], from what the outcomes pay, [table, outcome, seat], and each table's `forced`."""
    step = CELLS // (BUCKETS * forced.shape[1])
    passes = [slice(first, first + step) for first in range(0, len(pay), step)]
    return np.concatenate([_solve(pay[tables].transpose(1, 2, 0), forced[tables].T).T for tables in passes])


def _solve(pay: Array, forced: Array) -> Array:
    hand = _Hand(groups_for(pay.shape[1]), np.ascontiguousarray(pay - pay[0], np.float32))
    _, _, strong = _buckets()
    start = strong | forced[:, None]  # decision, bucket, table; tight, as the full solver starts
    barred = np.zeros((2, *start.shape), bool)
    barred[0] = forced[:, None]
    learner = Learner(
        new_memory(np.array([~start, start], np.float32).reshape(2, -1)),
        BEFORE_FLOP,
        1,
        barred.reshape(2, -1),
    )
    values = np.zeros_like(learner.play)  # of folding, which stays zero, and of going in
    for iteration in range(1, ITERATIONS + 1):
        values[1] = hand.gains_over_folding(learner.play[1].reshape(start.shape)).ravel()
        learner.learn(iteration, values, learner.play)
    odds = hand.odds(learner.average()[1].reshape(start.shape))
    chances = odds.finishes * odds.leaves[hand.groups.leaf]
    return np.asarray(chances / chances.sum(axis=0))


class _Odds(NamedTuple):
    blockers: Array  # decision, bucket, table: how much likelier that all-in is when a hero has the bucket
    equity: Array  # the same axes: the hero's equity against the all-in's range
    ties: Array  # the same axes
    leaves: Array  # leaf, table: its chance
    finishes: Array  # outcome, table: its chance once its leaf is reached


def _beats_both(one: Array, other: Array) -> Array:
    """The chance of beating two hands, from the equity against each, by Luce's rule of choice."""
    both = one * other
    return np.asarray(both / (one + other - both))


class _Hand:
    """One hand at many tables. Play is how often each bucket goes in: [decision, bucket, table]."""

    def __init__(self, groups: Groups, pay: Array) -> None:
        self.groups, self.pay = groups, pay  # outcome, seat, table
        self._first = first = np.flatnonzero(np.diff(groups.leaf, prepend=-1))  # by leaf: its first outcome

        def paid(leaves: slice, seats: Array, finishes: int) -> Array:
            return np.asarray(pay[first[leaves] + np.arange(finishes)[:, None], seats, None])

        # Each player's pay at a showdown, as a polynomial in their odds against the others.
        self._two_way, self._three_way = [], []
        pairs, triples, parent = groups.pairs, groups.triples, groups.parent
        shover, caller = (paid(pairs, groups.actor[seats], 3) for seats in (parent[pairs], pairs))
        for win, tie, lose in (shover, caller[::-1]):
            self._two_way.append((lose, win - lose, tie - (win + lose) / 2))
        for hero, seats in enumerate((parent[parent[triples]], parent[triples], triples)):
            own = paid(triples, groups.actor[seats], len(ORDERS))
            beaten = np.delete(ORDERS[:, [hero]] < ORDERS, hero, axis=1) @ [1, 2]
            neither, one, other, both = (own[beaten == which].mean(axis=0) for which in range(4))
            self._three_way.append((neither, one - neither, other - neither, both - one - other + neither))

    def odds(self, play: Array) -> _Odds:
        groups, (shares, by_bucket, _) = self.groups, _buckets()
        pairs, triples, parent = groups.pairs, groups.triples, groups.parent
        play = play.clip(TREMBLE, 1 - TREMBLE)
        meets, wins, ties = by_bucket[:, None] @ play
        equity, ties = (wins + ties / 2) / meets, ties / meets

        dealt = np.empty_like(play)  # what the seat on turn holds, given the ranges that are in
        dealt[: groups.seats] = shares
        dealt[pairs] = shares * meets[parent[pairs]]
        dealt[triples] = (dealt[pairs] * meets[pairs])[parent[triples] - groups.seats]
        ranges = dealt * play
        going_in = ranges.sum(axis=1, keepdims=True)
        ranges /= going_in
        often = (going_in / dealt.sum(axis=1, keepdims=True))[:, 0]
        leaves = np.exp(groups.goes_in @ np.log(often) + groups.folds @ np.log1p(-often))

        # The players are a, b and c in acting order, and `ba` is b's equity against a.
        ba, tie = ((ranges[pairs] * odds[parent[pairs]]).sum(axis=1) for odds in (equity, ties))
        two_way = np.stack([1 - ba - tie / 2, tie, ba - tie / 2], axis=1)
        second = parent[triples]
        ba = ba[second - groups.seats]
        ca, cb = ((ranges[triples] * equity[other]).sum(axis=1) for other in (parent[second], second))
        ab, ac, bc = 1 - ba, 1 - ca, 1 - cb
        a, b, c = _beats_both(ab, ac), _beats_both(ba, bc), _beats_both(ca, cb)
        three_way = np.stack([a * bc, a * cb, b * ac, c * ab, b * ca, c * ba], axis=1) / (a + b + c)[:, None]
        parts = (np.ones_like(often[: groups.seats]), two_way, three_way)
        finishes = np.concatenate([part.reshape(-1, play.shape[2]) for part in parts])
        return _Odds(meets / often[:, None], equity, ties, leaves, finishes)

    def gains_over_folding(self, play: Array) -> Array:
        groups, (blockers, equity, ties, leaves, finishes) = self.groups, self.odds(play)
        seats, pairs, triples, parent = groups.seats, groups.pairs, groups.triples, groups.parent
        by_leaf = np.add.reduceat(finishes[:, None] * self.pay, self._first) * leaves[:, None]
        folding = np.empty(leaves.shape)
        for seat in range(seats):
            own = groups.actor == seat
            folding[own] = groups.folds.T[own] @ by_leaf[:, seat]
        folding /= (groups.folds.T @ leaves).clip(min=1e-300)  # a BB who is walked has no fold
        reach = groups.goes_in.T @ leaves
        ends = (leaves / reach).astype(np.float32)[:, None]  # the chance that nobody else goes in
        joins = (reach / reach[parent]).astype(np.float32)[:, None]  # that this seat is the next one in

        def two_way(hero: int, other: Array | slice) -> Array:
            lose, win, tie = self._two_way[hero]
            return np.asarray(lose + win * equity[other] + tie * ties[other])

        def three_way(hero: int, one: Array, other: Array) -> Array:
            neither, first, second, both = self._three_way[hero]
            return np.asarray(neither + first * one + second * other + both * _beats_both(one, other))

        def over_next(parents: slice, children: slice, values: Array) -> Array:
            return np.tensordot(groups.children[parents, children], joins[children] * values, 1)

        a, b, c = equity[parent[parent[triples]]], equity[parent[triples]], equity[triples]
        steals = self.pay[np.arange(seats), np.arange(seats), None]
        called = ends[pairs] * two_way(0, pairs) + over_next(pairs, triples, three_way(0, b, c))
        worth = [
            steals + over_next(slice(seats), pairs, blockers[pairs] * (called - steals[parent[pairs]])),
            ends[pairs] * two_way(1, parent[pairs]) + over_next(pairs, triples, three_way(1, a, c)),
            three_way(2, a, b),
        ]
        return np.asarray(np.concatenate(worth) - folding.astype(np.float32)[:, None])
