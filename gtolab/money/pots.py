"""Settling hands: side pots, ties, uncalled bets and knockouts, for many outcomes at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gtolab.errors import InputError
from gtolab.money.amounts import Floats
from gtolab.money.table import DUST, Table

FOLDED = 9999  # the rank of a folded seat: worse than any place at showdown, and than any score from treys


@dataclass(frozen=True, eq=False)
class Settlement:
    """Where the chips ended up. A seat that is out has a stack of exactly 0."""

    stacks: Floats  # outcome, seat
    knockouts: Floats  # outcome, winner, loser: the winner's share of that knockout
    played: bool = True  # false for the table before the hand, where the blinds have yet to move on
    partial: ArrayLike = (
        False  # by outcome: whether some seat bet more than its blind and less than its stack
    )


def untouched(table: Table) -> Settlement:
    """The one outcome in which no chip has moved: the table before the hand."""
    seats = len(table.stacks)
    return Settlement(np.array([table.stacks]), np.zeros((1, seats, seats)), played=False)


def settle(table: Table, bets: ArrayLike, ranks: ArrayLike) -> Settlement:
    """Share out the pots of each outcome.

    `bets[outcome, seat]` are the live chips put in: blinds count, antes do not. Of `ranks[outcome, seat]` the
    lowest wins, equal ones tie, and a folded seat has `FOLDED`. Chips that no seat still in the hand has
    matched go back to their owners. Whoever takes a player's last chips gets the knockout.

    >>> result = settle(Table([5, 10, 20]), bets=[[5, 10, 20]], ranks=[[0, 2, 1]])
    >>> result.stacks.tolist()
    [[15.0, 0.0, 20.0]]
    >>> result.knockouts[0, :, 1].tolist()  # the BB won the side pot, so the knockout is the BB's
    [0.0, 0.0, 1.0]
    """
    bets, ranks = np.asarray(bets, dtype=float), np.asarray(ranks)
    stacks = np.array(table.stacks)
    _check(table, bets, ranks)
    staked = bets + table.antes  # outcome, seat

    # Each seat's stake caps one pot. Equal stakes give pots of nothing, which do no harm.
    order = np.argsort(staked, axis=1)
    caps = np.take_along_axis(staked, order, axis=1)  # outcome, pot
    inside = staked[:, None, :] >= caps[:, :, None] * (1 - DUST)  # outcome, pot, seat
    claims = np.where(inside, ranks[:, None, :].astype(np.int32), FOLDED + 1)
    wins = claims == claims.min(axis=2, keepdims=True)  # if only folded seats are inside, they tie: a refund
    shares = wins / wins.sum(axis=2, keepdims=True)
    pots = np.diff(caps, axis=1, prepend=0) * inside.sum(axis=2)
    pots[:, 0] += table.dead.sum()

    behind = table.depths - bets
    behind[behind <= DUST * stacks] = 0
    after = behind + np.einsum("op,ops->os", pots, shares)

    knockouts = np.zeros(shares.shape)
    outcome, pot = np.nonzero(np.take_along_axis(after, order, axis=1) == 0)
    knockouts[outcome, :, order[outcome, pot]] = shares[outcome, pot]
    return Settlement(after, knockouts, partial=((bets > table.blinds) & (behind > 0)).any(axis=1))


def _check(table: Table, bets: Floats, ranks: np.ndarray) -> None:
    if bets.shape != ranks.shape or bets.shape[1:] != (len(table.stacks),):
        raise InputError(
            f"The bets have shape {bets.shape} and the ranks {ranks.shape}. "
            f"Both need a row of {len(table.stacks)} for each outcome."
        )
    affordable = (bets >= 0) & (bets <= table.depths + DUST * np.array(table.stacks))
    if not affordable.all():
        outcome, seat = np.argwhere(~affordable)[0]
        raise InputError(
            f"The {table.seats[seat]} bets {bets[outcome, seat]:g} but can bet 0 to {table.depths[seat]:g}."
        )
    if ranks.dtype.kind not in "iu" or (ranks > FOLDED).any() or (ranks == FOLDED).all(axis=1).any():
        raise InputError(f"Ranks are whole numbers up to FOLDED ({FOLDED}), and one seat must stay in.")
