"""The 52 cards, the 1,326 combos and the 169 hands, and how they map onto each other.

A card is a number, 4 * rank + suit, so the aces come first. Hands are in the order of the 13x13 grid,
row by row, with suited hands above the diagonal.
"""

from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

RANKS = "AKQJT98765432"
SUITS = "shdc"
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
HANDS = tuple(
    a + b if row == column else a + b + "s" if row < column else b + a + "o"
    for row, a in enumerate(RANKS)
    for column, b in enumerate(RANKS)
)

COMBOS = np.array(list(combinations(range(52), 2)))  # combo, (higher card, lower card)
_high, _low = (COMBOS // 4).T
_suited = COMBOS[:, 0] % 4 == COMBOS[:, 1] % 4
HAND_OF_COMBO = np.where(_suited, 13 * _high + _low, 13 * _low + _high)
COMBOS_IN_HAND = np.bincount(HAND_OF_COMBO)  # 6, 4 or 12
PRIOR = COMBOS_IN_HAND / len(COMBOS)  # the chance of being dealt each hand
FIRST_COMBO = np.unique(HAND_OF_COMBO, return_index=True)[1]  # one combo to stand for each hand


def renamed_suits() -> NDArray[np.intp]:
    """What each combo becomes under each of the 24 ways to rename the suits: [renaming, combo]."""
    number = np.zeros((52, 52), dtype=np.intp)
    number[*COMBOS.T] = number[*COMBOS.T[::-1]] = np.arange(len(COMBOS))
    cards = COMBOS // 4 * 4 + np.array(list(permutations(range(4))))[:, COMBOS % 4]
    return np.asarray(number[cards[..., 0], cards[..., 1]])
