"""The 52 cards, the 1,326 combos and the 169 hands, and how they map onto each other.

A card is a number, 4 * rank + suit, so the aces come first. Hands are in the order of the 13x13 grid,
row by row, with suited hands above the diagonal.
"""

from itertools import combinations

import numpy as np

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
