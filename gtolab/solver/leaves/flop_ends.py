"""What the ends of the betting after the flop are worth, given how much of each range gets to them.

A player's payoff at an end depends on which of the others they beat. So its mean is a polynomial in the
chances of beating each, with a *term* for every set of opponents. The first opponent is the lowest bit of a
term's number.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import permutations, product
from operator import iadd
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array, Rows, Scatter, indices
from gtolab.solver.leaves.base import Pot
from gtolab.solver.payoffs import Payoffs


@cache
def _term_weights(count: int) -> Floats:
    """[hero, term, order of finishing]. Orders in which the hero beats the same players count equally."""
    orders = np.array(list(permutations(range(count))))
    bits = np.array([bits[::-1] for bits in product((0, 1), repeat=count - 1)]).reshape(2 ** (count - 1), -1)
    # A term is what beating all of its players adds to beating only some of them, by inclusion and exclusion.
    within = (bits[None] <= bits[:, None]).all(axis=2)
    signs = within * (-1.0) ** (bits.sum(axis=1)[:, None] - bits.sum(axis=1))
    weights = []
    for hero in range(count):
        beaten = np.delete(orders > orders[:, [hero]], hero, axis=1)
        fits = (beaten == bits[:, None]).all(axis=2)
        weights.append(signs @ (fits / fits.sum(axis=1, keepdims=True)))
    return np.array(weights)


@cache
def _levels(buckets: int, players: int) -> tuple[Array, Array]:
    """[river bucket, level]: the chance of being at a level of strength, and of being below it.

    Hands in one bucket are in a random order. For three players or more that is an integral over the hero's
    place in the bucket, which Gauss's rule takes exactly with two levels to a bucket.
    """
    same = np.eye(buckets, dtype=np.float32)
    places = [0.5] if players <= 2 else [0.5 - 12**-0.5, 0.5 + 12**-0.5]
    at = np.hstack([same] * len(places)) / len(places)
    return at, np.hstack([np.triu(np.ones_like(same), 1) + place * same for place in places])


class _Payees(NamedTuple):
    """Some of one side's players, each at one end."""

    others: Rows  # other player, payee: the others' rows, with those who are still in first
    pay: Array  # term, payee, 1
    lift: Scatter  # adds to the payees' own rows


class Ends:
    """The ends of a batch at which `count` players are still in. `spots` are some of `Streets.ends`."""

    def __init__(self, spots: Array, count: int, pots: Sequence[Pot], payoffs: Payoffs) -> None:
        self._count, self.flops = count, spots["flop"]
        players = np.argsort(~spots["live"], axis=1, kind="stable")  # end, player: those still in first
        seats = indices([pot.players for pot in pots])[self.flops]
        bets = np.array([pot.bets for pot in pots])[self.flops]  # end, seat
        np.put_along_axis(bets, seats, spots["bets"], axis=1)
        seats, self._rows = (np.take_along_axis(each, players, axis=1) for each in (seats, spots["rows"]))
        orders = list(permutations(range(count)))
        pay = payoffs.gains(bets, seats[:, :count], orders).astype(np.float32)  # end, order, seat
        pay[spots["checked_down"]] *= -1  # a flop's value is what betting adds to checking down
        weights = _term_weights(count).astype(np.float32)
        self._pay_seats = (weights[0] @ pay).swapaxes(0, 1)  # term, end, seat: with the first player as hero

        def payees(side: int, places: slice) -> _Payees:
            end, place = np.nonzero(players[:, places] % 2 == side)
            place += places.start
            others = self._rows[end][np.arange(players.shape[1]) != place[:, None]]
            own = pay[end, :, seats[end, place], None]  # payee, order, 1
            terms = (weights[np.where(place < count, place, 0)] @ own).swapaxes(0, 1).copy()
            others = others.reshape(len(end), players.shape[1] - 1).T.copy()
            return _Payees(others, terms, Scatter(self._rows[end, place]))

        self._still_in = [payees(side, slice(0, count)) for side in (0, 1)]
        self._folded = [payees(side, slice(count, None)) for side in (0, 1)]

    def add_sure(self, total: Array, reach: Array, mass: Array, side: int) -> None:
        """Add to `total[row, class]` what does not depend on the player's own cards."""
        still_in, folded = self._still_in[side], self._folded[side]
        still_in.lift.add(total, still_in.pay[0] * mass.take(still_in.others, axis=0).prod(axis=0))
        if folded.others.size:
            folded.lift.add(total, (self._chances(reach, mass, folded.others) * folded.pay).sum(axis=0))

    def add_showdowns(self, total: Array, reach: Array, mass: Array, side: int) -> None:
        """Add to `total[row, class, bucket]` what the player's cards win."""
        still_in = self._still_in[side]
        if self._count > 1 and still_in.others.size:
            beating, rest = self._terms(reach, mass, still_in.others)
            for chance, pay, others in zip(beating, still_in.pay[1:], rest[1:], strict=True):
                chance *= (pay * others)[..., None]
            by_level, (at, _) = reduce(iadd, beating), _levels(reach.shape[-1], self._count)
            still_in.lift.add(total, by_level if self._count == 2 else _times(by_level, at.T))

    def seats(self, reach: Array, mass: Array, class_shares: Array) -> Array:
        """What each end adds to every seat's value: [end, seat]."""
        chances = self._chances(reach, mass, self._rows.T) @ class_shares
        return np.asarray(np.einsum("te,tes->es", chances, self._pay_seats))

    def _terms(self, reach: Array, mass: Array, others: Rows) -> tuple[list[Array], list[Array]]:
        """By term: the chance of beating its players (but for the empty term), and the others' mass."""
        _, below = _levels(reach.shape[-1], self._count)
        beating: list[Array] = []
        rest = [mass.take(others[self._count - 1 :], axis=0).prod(axis=0)]
        for other in others[: self._count - 1]:
            beats = _times(reach.take(other, axis=0), below)
            beating += [beats, *(both * beats for both in beating)]
            rest = [each * mass.take(other, axis=0) for each in rest] + rest
        return beating, rest

    def _chances(self, reach: Array, mass: Array, rows: Rows) -> Array:
        """Each term's mean over the first player's hands, [term, end, class], from rows [player, end]."""
        beating, rest = self._terms(reach, mass, rows[1:])
        means = [mass.take(rows[0], axis=0)]
        if beating:
            first = _times(reach.take(rows[0], axis=0), _levels(reach.shape[-1], self._count)[0])
            means += [np.einsum("ecl,ecl->ec", first, chance) for chance in beating]
        return np.asarray(np.array(means) * rest)


def _times(rows: Array, matrix: Array) -> Array:
    """`rows @ matrix` as one product, which is far quicker than one for each row."""
    return np.asarray(rows.reshape(-1, len(matrix)) @ matrix).reshape(*rows.shape[:-1], -1)
