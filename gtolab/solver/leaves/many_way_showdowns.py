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
        chops = np.zeros((len(own), len(own), len(own), len(pots)))  # hero, one, other, leaf
        for pair, (one, other) in enumerate(outcomes.pairs):
            chops[:, one, other] = chops[:, other, one] = own[:, :, pair]
        heroes = np.arange(len(own))
        self._own_chops = np.moveaxis(chops[heroes, heroes], 2, 0).astype(np.float32)  # leaf, hero, other
        chops[heroes, heroes] = chops[heroes, :, heroes] = 0
        self._others_chops = chops

    def worth(self, arrival: Arrival) -> Worth:
        leads, results, pairs, _ = self._outcomes
        rows, held = np.unique(arrival.rows, return_inverse=True)  # many pots share a player's range
        distinct = arrival.ranges[rows] / arrival.ranges[rows].sum(axis=1, keepdims=True)
        ranges, players = distinct[held], crowd(distinct, held)  # player, leaf, hand
        heroes, pulls, kept = np.arange(len(ranges)), pull(distinct)[held], keeps_lead(players)
        wins, chops = kept[:, -1], players.chops.swapaxes(0, 1)  # chops: leaf, other, hand

        # The hero counts as the others' average, as a worth must not depend on the hero's own range.
        others_pull = pulls.sum(axis=0) - pulls  # hero, leaf
        field = np.tile(pulls.T, (len(heroes), 1, 1))  # hero, leaf, player
        field[heroes, :, heroes] = others_pull / (len(heroes) - 1)
        chances = _chances(field / field.cumsum(axis=2), leads)
        pay = (chances * self._hands) @ results / (chances @ results).clip(min=1e-300)  # hero, leaf, result
        steps = np.diff(pay).astype(ranges.dtype)[:, :, None]  # what beating one more player adds
        hands = pay[..., :1] + (steps @ kept.swapaxes(1, 2))[:, :, 0]

        # The hero's wins count half of each chop, so twice that share of them are chops.
        hands += 2 * wins * (self._own_chops @ chops).swapaxes(0, 1)
        chopping = 2 * (wins * ranges).swapaxes(0, 1) @ chops.swapaxes(1, 2)  # leaf, hero, other
        # When the hero loses, two others may chop. That can keep a player, and a bounty, in the game.
        rates = ranges.swapaxes(0, 1) @ chops.swapaxes(1, 2)  # leaf, winner, other: of the winner's wins
        worth = np.einsum("hwol,lwo,wl->hl", self._others_chops, rates, pulls) / others_pull
        hands += (1 - wins) * worth[..., None]

        leading = np.vecdot(kept[heroes, heroes], ranges).T
        seats = np.einsum("lo,los->ls", _chances(leading, leads), self._seats)
        seats += np.einsum("lp,lps->ls", chopping[:, *pairs.T], self._chop_seats)
        return Worth(hands, seats)
