"""The shipped tables, loaded on first use and read-only. `python -m tools.tables` makes them."""

from functools import cache
from itertools import product
from math import comb
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gtolab.cards.hands import COMBOS, COMBOS_IN_HAND, FIRST_COMBO, HAND_OF_COMBO, renamed_suits

Floats = NDArray[np.float64]

DATA = Path(__file__).parent / "data"
BOARDS = comb(48, 5)  # that can follow two hands

# The 13 ways in which three hands can finish, as the place of each: 0 is best, and equal places tie.
FINISHES = tuple(p for p in product(range(3), repeat=3) if set(p) == set(range(max(p) + 1)))


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


@cache
def _load(name: str) -> dict[str, NDArray[Any]]:
    with np.load(DATA / f"{name}.npz") as file:
        return {key: _frozen(file[key]) for key in file.files}


@cache
def disjoint() -> Floats:
    """1 where two combos share no card, else 0: [combo, combo]."""
    cards = (1 << COMBOS.astype(np.int64)).sum(axis=1)
    return _frozen((cards[:, None] & cards == 0).astype(float))


@cache
def combo_odds() -> tuple[Floats, Floats]:
    """The exact chances that the row combo beats, and ties, the column combo; 0 where they share a card."""
    # Only one combo of each hand is stored. Any other is that one with the suits renamed.
    renamed = renamed_suits()
    renaming = (renamed == FIRST_COMBO[HAND_OF_COMBO]).argmax(axis=0)
    wins = _load("heads_up")["wins"][HAND_OF_COMBO[:, None], renamed[renaming]].astype(float)
    return _frozen(wins / BOARDS), _frozen((BOARDS * disjoint() - wins - wins.T) / BOARDS)


@cache
def hand_odds() -> tuple[Floats, Floats, Floats]:
    """For each pair of hands: the number of ways to deal them, and the wins and ties summed over those."""
    cards = (1 << COMBOS.astype(np.int64)).sum(axis=1)
    members = np.eye(169)[HAND_OF_COMBO]  # combo, hand
    pairs = COMBOS_IN_HAND[:, None] * ((cards[FIRST_COMBO, None] & cards == 0) @ members)
    wins = COMBOS_IN_HAND[:, None] * (_load("heads_up")["wins"] @ members)
    return _frozen(pairs), _frozen(wins / BOARDS), _frozen((BOARDS * pairs - wins - wins.T) / BOARDS)


def board_effects() -> NDArray[np.float16]:
    """The covariance of a hand's equity with the number of board cards of a rank: [rank, hand, opponent].

    If each card of a rank is a fraction d likelier to come, the equity rises by d times this.
    """
    return _load("heads_up")["board_effects"]


def three_way() -> tuple[NDArray[np.float32], NDArray[np.float16]]:
    """Three-way showdowns, compressed: a basis [hand, k] and a core [finish, hand, k, k].

    Project two opponents' ranges (chances by hand) on the basis and contract the core with both. That gives
    each hand's chance of a finish, times a factor for card removal that the sum over finishes shows. The core
    has the `FINISHES` in which the first opponent does at least as well as the second; the rest mirror them.
    """
    return _load("three_way")["basis"], _load("three_way")["core"]


def board_classes() -> tuple[NDArray[np.float32], NDArray[np.float16]]:
    """Full boards in classes: each class's share of them, and [class, hand, level of strength].

    The second is the hand's chance of that class and level, over the class's share. Levels go weakest first.
    """
    return _load("many_way")["share"], _load("many_way")["levels"]


class Buckets(NamedTuple):
    """How hands move between buckets after the flop, on each class of flop. Buckets go weakest first."""

    share: NDArray[np.float32]  # class: of all flops
    flop: NDArray[np.float32]  # class, hand, bucket: the hand's chance of both, over the class's share
    turn: NDArray[np.float32]  # class, hand, bucket before, bucket after: the hand's chance of both
    river: NDArray[np.float32]  # the same


def flop_buckets(classes: int) -> Buckets:
    """The table that sorts flops into so many classes."""
    return Buckets(*(_load("buckets")[f"{name}_{classes}"] for name in Buckets._fields))
