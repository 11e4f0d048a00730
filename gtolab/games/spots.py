"""Tables between two hands, as arrays, and how a figure known at some of them is estimated at the rest.

A *spot* is [(stacks, bounties), seat], in acting order, with zeros in front for the players who are out.
"""

from itertools import combinations_with_replacement, permutations, product
from typing import Any

import numpy as np

from gtolab.money.pots import Settlement
from gtolab.money.stakes import PKO, Classic
from gtolab.solver.indexing import Array

# More of either lessens the error of interpolation, and costs time.
NEIGHBOURS = 8  # known spots that an estimate is made from
DEPTHS = 22  # stack sizes on a grid, up to half of the chips

COVERED = 0.9  # of all play, which `likeliest` would rather cover coarsely than a smaller part finely
BLOCK = 5000  # estimates made at once, to bound the memory


def spot_of(stacks: tuple[float, ...], stakes: Classic | PKO) -> Array:
    return np.array([stacks, stakes.bounties if isinstance(stakes, PKO) else np.zeros(len(stacks))])


def players(spots: Array) -> Array:
    return np.asarray((spots[:, 0] > 0).sum(axis=1))


def distinct(spots: Array) -> Array:
    """Each spot once, without those at which nobody is left to play against."""
    spots = spots[players(spots) > 1]
    return np.asarray(spots[np.unique(spots.round(9), axis=0, return_index=True)[1]])


def spots_after(settlement: Settlement, stakes: Classic | PKO, size: int) -> tuple[Array, Array]:
    """Each outcome's spot once the big blind has moved on, and where each seat has gone: [outcome, seat]."""
    spots = np.zeros((len(settlement.stacks), 2, size))
    stacks, bounties = spots[:, :, -settlement.stacks.shape[1] :].swapaxes(0, 1)
    stacks[:] = settlement.stacks
    if isinstance(stakes, PKO):
        grown = stakes.bounties + (1 - stakes.cash_share) * settlement.knockouts @ stakes.bounties
        bounties[:] = grown * (stacks > 0)
    turns = np.where(spots[:, 0] > 0, np.arange(size), -1)
    turns[np.arange(len(turns)), (turns >= 0).argmax(axis=1)] = size  # the first player left is the next BB
    order = turns.argsort(axis=1)
    return np.take_along_axis(spots, order[:, None], axis=2), order.argsort(axis=1)


def _coordinates(spots: Array, all_bounties: float) -> Array:
    """Spots lie close if their stacks are in like proportions, and in a PKO their bounties and cover too."""
    stacks = spots[:, 0]
    if not all_bounties:
        return np.log(stacks + 0.5)
    covered = (stacks[:, :, None] > stacks[:, None] + 1e-9).sum(axis=2)
    return np.hstack([np.log(stacks + 0.5), 0.1 * covered, spots[:, 1] / all_bounties])


def likeliest(spots: Array, chances: Array, most: int) -> tuple[Array, Array]:
    """At most so many spots, with their chances. Near ones are merged until those cover most of the play."""
    order = np.argsort(-chances)
    order = order[players(spots)[order] > 1]
    spots, chances = spots[order], chances[order]
    points = _coordinates(spots, spots[:, 1].sum(axis=1).max())
    for spacing in (1e-9, 0.03, 0.06, 0.12, 0.25, 0.5):
        cells = np.column_stack([players(spots), np.round(points / spacing)]).astype(np.int64)
        _, first, cell = np.unique(cells.view(f"V{cells[0].nbytes}").ravel(), True, True)
        merged = np.bincount(cell, chances)
        kept = np.argsort(-merged)[:most]
        if merged[kept].sum() >= COVERED * merged.sum():
            break
    return spots[first[kept]], merged[kept]


def grid(start: Array, kept_share: float) -> Array:
    """Spots for all that can follow one of two or three players, of whose bounties a knockout keeps a share.

    Short stacks go up in half blinds, as the blinds move them, and deep ones in wider steps.
    """
    chips, size = start[0].sum(), start.shape[1]
    unit = min(0.5, chips / (2 * DEPTHS + 1))
    steps = np.arange(1, DEPTHS + 1)
    stretch = (chips / unit / 2 - DEPTHS - 0.5) * (steps / (DEPTHS + 0.5)) ** 4
    depths = unit * np.append(0.2, steps + stretch.round())
    bounties = {size: [np.roll(start[1], turn) for turn in range(size)]}
    if size == 3:  # heads-up the winner takes both bounties, so only their sum matters
        bounties[2] = [[(start[1].sum() - (1 - kept_share) * lost) / 2] * 2 for lost in start[1]]
    spots = []
    for count, ways in bounties.items():
        for shorter in combinations_with_replacement(depths, count - 1):
            if (deepest := chips - sum(shorter)) >= max(shorter):
                spots += [
                    np.pad(rows, [(0, 0), (size - count, 0)])
                    for rows in product(permutations([*shorter, deepest]), ways)
                ]
    return distinct(np.array(spots))


def interpolation(known: Array, wanted: Array) -> Any:
    """Weights, [wanted, known], by kriging from the nearest known spots with as many players, if any.

    They sum to one, so money that is conserved at the known spots is conserved in the estimates.
    """
    from scipy.sparse import csr_array  # here, as scipy is slow to import
    from scipy.spatial import KDTree

    all_bounties = known[:, 1].sum(axis=1).max()
    weights, nearest = np.zeros((len(wanted), NEIGHBOURS)), np.zeros((len(wanted), NEIGHBOURS), np.int32)
    for count in np.unique(players(known)):
        alike, asked = (np.flatnonzero(players(spots) == count) for spots in (known, wanted))
        points, used = _coordinates(known[alike, :, -count:], all_bounties), min(NEIGHBOURS, len(alike))
        tree = KDTree(points)
        for rows in np.array_split(asked, len(asked) // BLOCK + 1):
            away, near = tree.query(_coordinates(wanted[rows, :, -count:], all_bounties), np.arange(used) + 1)
            squares = points[near] @ points[near].swapaxes(1, 2)
            own = squares.diagonal(axis1=1, axis2=2)
            system = np.ones((len(rows), used + 1, used + 1))
            system[:, :used, :used] = np.sqrt(abs(own[:, None] + own[:, :, None] - 2 * squares))
            system[:, range(used), range(used)] = -1e-6  # not quite zero, in case two spots coincide
            system[:, used, used] = 0
            solved = np.linalg.solve(system, np.pad(away, [(0, 0), (0, 1)], constant_values=1)[..., None])
            weights[rows, :used], nearest[rows, :used] = solved[:, :used, 0], alike[near]
    starts = np.arange(len(wanted) + 1) * NEIGHBOURS
    return csr_array((weights.ravel(), nearest.ravel(), starts), (len(wanted), len(known)))
