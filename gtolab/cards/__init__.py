"""Hands, ranges and exact all-in equity."""

from gtolab.cards.equity import equities, equity
from gtolab.cards.hands import HANDS
from gtolab.cards.ranges import Range

__all__ = ["HANDS", "Range", "equities", "equity"]
