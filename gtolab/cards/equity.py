"""All-in equity before the flop: the chance of winning plus half the chance of a tie.

The figures are exact. Every pair of combos counts by the product of its weights, unless they share a card.
"""

import numpy as np
import pandas as pd

from gtolab.cards import tables
from gtolab.cards.hands import HAND_OF_COMBO
from gtolab.cards.notation import Weights
from gtolab.cards.ranges import HAND_INDEX, Range, RangeLike
from gtolab.errors import InputError
from gtolab.text import quote


def equity(hands: RangeLike, against: RangeLike) -> float:
    """The share of the pot that `hands` wins on average, all-in against the other range.

    >>> round(equity("AhKh", "QdQs"), 4)
    0.4621
    """
    hero, villain = _dealt(hands), _dealt(against)
    suits = hero.has_suits or villain.has_suits
    won, met = _showdowns(villain, suits)
    weights = _weights(hero, suits)
    if not weights @ met:
        raise InputError(
            f"{quote(hero)} and {quote(villain)} share a card, so they cannot meet. Change a suit."
        )
    return float(weights @ won / (weights @ met))


def equities(against: RangeLike) -> "pd.Series[float]":
    """The equity of each of the 169 hands against a range.

    >>> equities("QQ+, AK")[["AA", "AKs", "72o"]].round(3).tolist()
    [0.841, 0.419, 0.214]
    """
    villain = _dealt(against)
    won, met = _showdowns(villain, villain.has_suits)
    if villain.has_suits:
        won, met = (np.bincount(HAND_OF_COMBO, by_combo).astype(float) for by_combo in (won, met))
    # Two cards never block all the combos of a hand, so every hand meets the range.
    return pd.Series(won / met, HAND_INDEX, name="equity", copy=False)


def _dealt(hands: RangeLike) -> Range:
    hands = hands if isinstance(hands, Range) else Range(hands)
    if not hands.by_hand.any():
        raise InputError("The range is empty, so there is no equity to work out. Add at least one hand.")
    return hands


def _weights(hands: Range, suits: bool) -> Weights:
    weights = hands.by_combo if suits else hands.by_hand
    return weights / float(weights.max())  # so that products of tiny weights do not vanish


def _showdowns(villain: Range, suits: bool) -> tuple[Weights, Weights]:
    """Pots won and showdowns met against a range: by combo if suits matter, otherwise by hand."""
    pairs, wins, ties = (tables.disjoint(), *tables.combo_odds()) if suits else tables.hand_odds()
    weights = _weights(villain, suits)
    return wins @ weights + ties @ weights / 2, pairs @ weights
