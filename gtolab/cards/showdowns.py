"""The chances of each result when a hand meets one or two ranges. Ranges are chances by hand."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gtolab.cards.hands import COMBOS_IN_HAND
from gtolab.cards.tables import FINISHES, Floats, board_effects, hand_odds, three_way

BOARD_EFFECT_RANK = 24  # numbers kept of a range, for what folds do to the board
ROUGH_TERMS = 128  # of the three-way core's 528; they give an equity to about 0.15 points


@cache
def _pairs(dtype: np.dtype) -> Floats:
    """The share of deals that are possible, won and tied: [kind, opponent's hand, hero's hand]."""
    return np.ascontiguousarray(
        np.swapaxes(hand_odds(), 1, 2) / np.outer(COMBOS_IN_HAND, COMBOS_IN_HAND), dtype
    )


@cache
def _blockers(dtype: np.dtype) -> tuple[Floats, Floats, Floats]:
    """Each hand's cards, [hand, rank]; what a rank leaves, [rank, hero's hand]; and one combo's share."""
    ranks = np.eye(13, dtype=dtype)[[*np.divmod(np.arange(169), 13)]].sum(axis=0)
    leaves = 1 / 2 - ranks.T / 4  # the half makes up the whole range, as every hand has two cards
    return ranks, np.ascontiguousarray(leaves), (1 / COMBOS_IN_HAND).astype(dtype)


def unblocked(ranges: Floats) -> Floats:
    """How much of each range is left once the hero's cards are removed: [range, hero's hand].

    Each card takes away a quarter of its rank, and the combo that holds both was then taken twice.
    """
    ranks, leaves, one_combo = _blockers(ranges.dtype)
    left: Floats = ranges @ ranks @ leaves
    left += ranges * one_combo
    return left


def against_one(ranges: Floats) -> Floats:
    """The chances of a win and of a tie: [win or tie, range, hero's hand]."""
    return ranges @ _pairs(ranges.dtype)[1:] / unblocked(ranges)


@cache
def _board_effects() -> tuple[np.ndarray, np.ndarray]:
    """A basis for ranges, [hand, k], and the effects on it: [(rank, k), hero's hand]."""
    effects = board_effects().swapaxes(1, 2) * _pairs(np.dtype(float))[0]  # rank, opponent, hero
    basis = np.linalg.eigh(np.einsum("roh,rph->op", effects, effects, optimize=True)).eigenvectors[
        :, -BOARD_EFFECT_RANK:
    ]
    return basis.astype(np.float32), (basis.T @ effects).reshape(-1, 169).astype(np.float32)


def _from_richer_board(ranges: Floats, tilts: Floats) -> Floats:
    """The deals won thanks to the folds' effect on the board, for ranges that sum to one.

    To first order, a rank comes as much more often as the square root of its pair does.
    """
    basis, effects = _board_effects()
    richer = np.log(tilts[:, ::14]) / 2  # range, rank; the pairs lie on the grid's diagonal
    return np.asarray((richer[:, :, None] * (ranges @ basis)[:, None, :]).reshape(len(ranges), -1) @ effects)


def after_folds(ranges: Floats, tilts: Floats) -> Floats:
    """`against_one`, when folds have made each hand `tilts[range, hand]` times as likely as before."""
    ranges = ranges * tilts
    ranges /= ranges.sum(axis=1, keepdims=True)
    odds = ranges @ _pairs(ranges.dtype)[1:]
    odds[0] += _from_richer_board(ranges, tilts)
    odds /= unblocked(ranges)
    return odds


def gain_from_folds(ranges: Floats, tilts: Floats) -> Floats:
    """The equity of `after_folds` less that of `against_one`: [range, hero's hand]."""
    _, wins, ties = _pairs(ranges.dtype)
    shares, tilted = wins + ties / 2, ranges * tilts
    tilted /= tilted.sum(axis=1, keepdims=True)
    after = (tilted @ shares + _from_richer_board(tilted, tilts)) / unblocked(tilted)
    return np.asarray(after - ranges @ shares / unblocked(ranges))


class _Core(NamedTuple):
    """The three-way core, split into what a swap of the opponents keeps and what it negates.

    A finish and its mirror image are the sum and the difference of the two, which halves the work.
    """

    p: NDArray[np.intp]  # term: its two directions of the basis
    q: NDArray[np.intp]
    even: NDArray[np.float32]  # term, (finish, hand)
    odd: NDArray[np.float32]
    mix: NDArray[np.float32]  # of both parts' finishes, to give FINISHES


@cache
def _core() -> _Core:
    """The biggest terms come first."""
    core, kept = three_way()[1].astype(np.float32), [f for f in FINISHES if f[1] <= f[2]]
    uneven = [number for number, (_, b, c) in enumerate(kept) if b < c]
    p, q = np.triu_indices(core.shape[-1])
    sizes = np.square(core).sum(axis=(0, 1))
    order = np.argsort(-(sizes + sizes.T)[p, q], kind="stable")
    p, q = p[order], q[order]
    even = (core[..., p, q] + core[..., q, p]) / np.where(p == q, 4, 2).astype(np.float32)
    odd = (core[uneven][..., p, q] - core[uneven][..., q, p]) / 2
    same = np.eye(len(kept))[[kept.index((a, min(b, c), max(b, c))) for a, b, c in FINISHES]]
    signs = np.array([[np.sign(c - b)] for _, b, c in FINISHES])
    mix = np.hstack([same, same[:, uneven] * signs]).astype(np.float32)
    even, odd = (np.ascontiguousarray(part.reshape(-1, len(p)).T) for part in (even, odd))
    return _Core(p, q, even, odd, mix)


def against_two(first: Floats, second: Floats, *, rough: bool = False) -> Floats:
    """The chance of each of FINISHES, with the hero first: [pair of ranges, finish, hero's hand]."""
    basis, core, terms = three_way()[0], _core(), slice(ROUGH_TERMS if rough else None)
    x, y = (
        (ranges / ranges.sum(axis=1, keepdims=True) @ basis).astype(np.float32) for ranges in (first, second)
    )
    p, q = core.p[terms], core.q[terms]
    one_way, other_way = x[:, p] * y[:, q], x[:, q] * y[:, p]
    parts, cut = np.empty((len(x), len(FINISHES) * 169), np.float32), core.even.shape[1]
    np.matmul(one_way + other_way, core.even[terms], out=parts[:, :cut])
    np.matmul(one_way - other_way, core.odd[terms], out=parts[:, cut:])
    odds: Floats = np.asarray(core.mix @ parts.reshape(len(x), len(FINISHES), 169))
    # Compression can leave a rare finish just below zero, and an impossible deal with no finish at all.
    odds.clip(1e-12, np.inf, out=odds)
    odds *= 1 / (np.ones((1, len(FINISHES)), np.float32) @ odds)
    return odds
