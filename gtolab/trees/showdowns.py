"""The chances of each result when a hand meets one or two ranges. Ranges are chances by hand."""

from functools import cache

import numpy as np

from gtolab.cards.hands import COMBOS_IN_HAND
from gtolab.cards.tables import FINISHES, Floats, board_effects, hand_odds, three_way

# Each of three players in turn as the hero, and where each finish as the hero sees it stands in FINISHES.
TURNS = ((0, 1, 2), (1, 0, 2), (2, 0, 1))
AS_SEEN = np.array(
    [[FINISHES.index(tuple(f[turn.index(k)] for k in range(3))) for f in FINISHES] for turn in TURNS]
)

_RANKS = np.eye(13)[[*np.divmod(np.arange(169), 13)]].sum(axis=0)  # hand, rank: how many cards
_TAKEN = 1 / 2 - _RANKS.T / 4  # the half makes up the whole range, as every hand has two cards
_ONE_COMBO = 1 / COMBOS_IN_HAND


@cache
def _pairs() -> Floats:
    """The share of deals that are possible, won and tied: [kind, opponent's hand, hero's hand]."""
    return np.ascontiguousarray(np.swapaxes(hand_odds(), 1, 2) / np.outer(COMBOS_IN_HAND, COMBOS_IN_HAND))


def unblocked(ranges: Floats) -> Floats:
    """How much of each range is left once the hero's cards are removed: [range, hero's hand].

    Each card takes away a quarter of its rank, and the combo that holds both was then taken twice.
    """
    left: Floats = ranges @ _RANKS @ _TAKEN
    left += ranges * _ONE_COMBO
    return left


def against_one(ranges: Floats) -> Floats:
    """The chances of a win and of a tie: [win or tie, range, hero's hand]."""
    return ranges @ _pairs()[1:] / unblocked(ranges)


@cache
def _board_effects() -> np.ndarray:
    return np.ascontiguousarray(board_effects().swapaxes(1, 2) * _pairs()[0], dtype=np.float32).reshape(
        -1, 169
    )


def after_folds(ranges: Floats, decks: Floats) -> Floats:
    """`against_one`, when folds have made each hand `decks[range, hand]` times as likely as before.

    That tilts the range, and the board too: to first order, a rank comes as much more often as the
    square root of its pair does.
    """
    ranges = ranges * decks
    ranges /= ranges.sum(axis=1, keepdims=True)
    richer = np.log(decks[:, ::14]) / 2  # range, rank; the pairs lie on the grid's diagonal
    by_rank = (richer[:, :, None] * ranges[:, None, :]).astype(np.float32).reshape(-1, 13 * 169)
    odds = against_one(ranges)
    odds[0] += by_rank @ _board_effects() / unblocked(ranges)
    return odds


def against_two(first: Floats, second: Floats) -> Floats:
    """The chance of each of FINISHES, with the hero first: [pair of ranges, finish, hero's hand]."""
    basis, core = three_way()
    x, y = (
        (ranges / ranges.sum(axis=1, keepdims=True) @ basis).astype(np.float32) for ranges in (first, second)
    )
    odds = (x[:, :, None] * y[:, None, :]).reshape(-1, basis.shape[1] ** 2) @ core.reshape(
        -1, core[0, 0].size
    )
    # Compression can leave a rare finish just below zero, and an impossible deal with no finish at all.
    odds = np.maximum(odds, 1e-12, out=odds).reshape(len(x), len(FINISHES), 169)
    return odds / odds.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
