"""Showdowns of four and more, with side pots, ties and split bounties.

Take the players from the deepest stake to the shortest. One wins a pot exactly when they beat all before
them; call that *taking the lead*. So the leaders say who gets every pot and bounty, and there are
2 ** (players - 1) outcomes. A hero's own chips hang only on how long they hold the lead, which
`cards.crowds` gives for each hand. Who else leads matters a little under ICM, and for that the others' leads
are taken to be independent, each by the strength of their range.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from gtolab.cards.crowds import crowd, keeps_lead, pull
from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array
from gtolab.solver.leaves.base import Arrival, Leaves, Pot, Worth
from gtolab.solver.payoffs import Payoffs


class Outcomes(NamedTuple):
    leads: Array  # outcome, player: 1 for those who take the lead
    results: Array  # hero, outcome, result: 1 at the player who ends the hero's lead; see `_outcomes`
    pairs: Array  # pair, 2: who may chop the main pot
    finishes: list[list[int]]  # the outcomes' places; then each pair's chop, and its two clear wins


@cache
def _outcomes(count: int) -> Outcomes:
    """A hero who never leads has their own number as the result, and one who wins it all has `count`."""
    leads = np.array([(1, *rest) for rest in product((0, 1), repeat=count - 1)])
    results = np.zeros((count, len(leads), count + 1))
    for hero, (outcome, lead) in product(range(count), enumerate(leads)):
        later = [player for player in range(hero + 1, count) if lead[player]]
        results[hero, outcome, min(later, default=count) if lead[hero] else hero] = 1
    finishes = np.where(leads, count - np.arange(count), count + 1).tolist()
    pairs = list(combinations(range(count), 2))
    for (one, other), places in product(pairs, ((0, 0), (0, 1), (1, 0))):
        finish = list(range(2, count + 2))
        finish[one], finish[other] = places
        finishes.append(finish)
    return Outcomes(leads, results, np.array(pairs), finishes)


def _chances(leading: Floats, leads: Array) -> Floats:
    """Each outcome's chance, [..., outcome], from each player's chance of taking the lead, [..., player]."""
    leading, leads = leading[..., 1:].clip(1e-6, 1 - 1e-6), leads[:, 1:]
    return np.asarray(np.exp(np.log(leading) @ leads.T + np.log(1 - leading) @ (1 - leads.T)))


class ManyWayShowdowns(Leaves):
    """The pots' players go from the deepest stake to the shortest."""

    def __init__(self, pots: Sequence[Pot], payoffs: Payoffs) -> None:
        super().__init__(pots, payoffs)
        self._outcomes = outcomes = _outcomes(len(self.players))
        pay = self._pay(outcomes.finishes)
        self._seats, self._hands = pay[:, : len(outcomes.leads)], self._own(pay[:, : len(outcomes.leads)])
        # What a chop is worth beyond a coin flip between the two: nothing in chips, but much on a bubble.
        chop, one, other = (pay[:, len(outcomes.leads) + k :: 3] for k in range(3))
        self._chop_seats = chop - (one + other) / 2  # leaf, pair, seat
        own = self._own(self._chop_seats)
        self._chop_hands = np.zeros((len(own), len(own), len(own), len(pots)))  # hero, one, other, leaf
        for pair, (one, other) in enumerate(outcomes.pairs):
            self._chop_hands[:, one, other] = self._chop_hands[:, other, one] = own[:, :, pair]

    def worth(self, arrival: Arrival) -> Worth:
        leads, results, pairs, _ = self._outcomes
        rows, held = np.unique(arrival.rows, return_inverse=True)  # many pots share a player's range
        distinct = arrival.ranges[rows] / arrival.ranges[rows].sum(axis=1, keepdims=True)
        ranges, players = distinct[held], crowd(distinct, held)  # player, leaf, hand
        count, pulls, chops = len(ranges), pull(distinct)[held], players.chops
        chop_rates = np.einsum("wlh,olh->wol", ranges, chops)  # the share of a winner's wins, with each other
        hands, leading, chopping = np.empty_like(ranges), [], []
        for hero, kept in enumerate(keeps_lead(players)):  # kept: through player hero, hero + 1, ...
            # The hero counts as the others' average, as a worth must not depend on the hero's own range.
            field = pulls.copy()
            field[hero] = (pulls.sum(axis=0) - pulls[hero]) / (count - 1)
            chances, ends = _chances((field / field.cumsum(axis=0)).T, leads), results[hero, :, hero:]
            pay = (chances * self._hands[hero]) @ ends / (chances @ ends).clip(min=1e-300)
            # The hero's wins count half of each chop, so twice that share of them are chops.
            chopped = 2 * kept[-1] * chops  # other, leaf, hand
            hands[hero] = pay[:, :1] + np.einsum("lk,klh->lh", np.diff(pay), kept)
            hands[hero] += np.einsum("ol,olh->lh", self._chop_hands[hero, hero], chopped)
            # When the hero loses, two others may chop. That can keep a player, and a bounty, in the game.
            rest = np.delete(np.arange(count), hero)
            worth = (self._chop_hands[hero] * chop_rates)[rest][:, rest].sum(axis=1)  # winner, leaf
            hands[hero] += (1 - kept[-1]) * np.average(worth, axis=0, weights=pulls[rest])[:, None]
            leading.append(np.vecdot(kept[0], ranges[hero]))
            chopping.append(np.vecdot(chopped, ranges[hero]))
        seats = np.einsum("lo,los->ls", _chances(np.transpose(leading), leads), self._seats)
        seats += np.einsum("pl,lps->ls", np.array(chopping)[*pairs.T], self._chop_seats)
        return Worth(hands, seats)
