"""Strength buckets for play after the flop, counted over every flop, turn and river.

A hand's strength on the river is the share of other combos that it beats, ties counting half. On the
turn and the flop it is the mean of that over the cards to come: its equity against a random hand.
"""

from itertools import combinations

import numpy as np
from tqdm import tqdm

from gtolab.cards.build.scores import DEAD, Array, distinct_boards, scores
from gtolab.cards.hands import HAND_OF_COMBO

# The share of all hands that lies below each bucket's upper edge. Strong hands play the big pots.
EDGES = (0.12, 0.24, 0.36, 0.47, 0.57, 0.66, 0.74, 0.81, 0.87, 0.92, 0.955, 0.98, 0.993)
BINS = 500  # strengths are counted this finely, since the edges are known only at the end
LIVE = 1081  # combos that a full board leaves
RUNOUTS = np.array(list(combinations(range(49), 2)))


def _bin(strength: Array) -> Array:
    return np.minimum((strength * BINS).astype(np.intp), BINS - 1)


def _count(rows: Array, columns: Array, height: int = BINS) -> Array:
    return np.bincount(rows * BINS + columns, minlength=height * BINS).reshape(height, BINS)


def _tally(flop: Array) -> list[Array]:
    """One flop's counts: hand to flop, flop to turn, turn to river, pairs of hands, and tied pairs."""
    rest = np.setdiff1d(np.arange(52), flop)
    score = scores(np.hstack([np.tile(flop, (len(RUNOUTS), 1)), rest[RUNOUTS]]))  # runout, combo
    runout, combo = np.nonzero(score < DEAD)
    _, level = np.unique(score[runout, combo], return_inverse=True)
    place = runout * (levels := level.max() + 1) + level
    equal = np.bincount(place, minlength=len(RUNOUTS) * levels).reshape(-1, levels)
    tied = equal.ravel()[place]
    strength = np.zeros(score.shape)
    strength[runout, combo] = (LIVE - equal.cumsum(axis=1).ravel()[place] + tied / 2) / LIVE
    on_river = _bin(strength[runout, combo])
    on_turn = _bin(np.eye(49)[RUNOUTS].sum(axis=1).T @ strength / 46)  # turn card, combo
    on_flop = _bin(strength.sum(axis=0) / LIVE)[combo]
    turns = [on_turn[RUNOUTS[runout, card], combo] for card in (0, 1)]  # either card may come first
    spread = _count(runout, on_river, len(RUNOUTS)).astype(float)
    return [
        _count(HAND_OF_COMBO[combo], on_flop, 169),
        _count(on_flop, turns[0]) + _count(on_flop, turns[1]),
        _count(turns[0], on_river) + _count(turns[1], on_river),
        spread.T @ spread,
        np.bincount(on_river, tied, BINS),
    ]


def _members(counts: Array) -> Array:
    """Which bucket each bin belongs to, [bin, bucket], from the counts that arrive in the bins."""
    mass = counts.sum(axis=0) / counts.sum()
    return np.asarray(np.eye(len(EDGES) + 1)[np.searchsorted(EDGES, mass.cumsum() - mass / 2)])


def build() -> dict[str, Array]:
    """The matrices that `tables.flop_buckets` describes."""
    totals: list[Array] = [np.zeros(())] * 5
    flops, sizes = distinct_boards(3)
    for cards, size in zip(tqdm(flops, desc="buckets"), sizes, strict=True):
        totals = [total + size * count for total, count in zip(totals, _tally(cards), strict=True)]
    to_flop, to_turn, to_river, pairs, ties = totals
    flop, turn, river = _members(to_flop), _members(to_turn), _members(to_river)
    moves = {"flop": to_flop @ flop, "turn": flop.T @ to_turn @ turn, "river": turn.T @ to_river @ river}
    chances = {street: move / move.sum(axis=1, keepdims=True) for street, move in moves.items()}
    return chances | {"ties": ties @ river / np.diag(river.T @ pairs @ river)}
