"""Folds that need no solve: a hand far outside any range that the seat could play.

The widths are about twice a solver's. Wider ones would spare fewer solves, and narrower ones could pass a
mistake. `python -m benchmarks.review --flips` checks them against the solver.
"""

from functools import cache

from gtolab.cards import Range, equities
from gtolab.cards.hands import HANDS, RANKS
from gtolab.money import bubble_factors
from gtolab.study.judging.prices import needed, outcomes
from gtolab.study.judging.spot import Spot, situation

OPENS = 2.3  # first in, no seat plays more than this share of hands divided by the players behind
FACING_A_RAISE = 0.4  # outside the big blind, or anywhere against a 3-bet
WIDEST_SHOVE = 0.55  # of a seat before the button with more than SHORT big blinds
SHORT = 6  # in bb: a shorter stack may play anything
# Beyond these a bounty or the bubble can make any two cards a play: the hero's least bubble factor against an
# opponent, and how many times the hero's the opponents' own may be.
LEAST_FACTOR, MOST_PRESSURE = 0.6, 1.5


def is_plain_fold(spot: Spot) -> bool:
    if spot.played != "fold" or spot.all_ins_only or spot.hero in [a.seat for a in spot.actions[: spot.turn]]:
        return False
    if "shove" in spot.line:
        return _lacks_the_equity(spot)
    behind = len(spot.betting.waiting) - 1
    is_priced_in = spot.hero == "BB" and situation(spot.line) != "facing a 3-bet"
    if is_priced_in or (behind < 3 and not spot.betting.opened) or spot.effective(spot.hero) < SHORT:
        return False
    high, low = (RANKS.index(rank) for rank in spot.hand[:2])
    plays_well = high == low or (spot.hand.endswith("s") and (low - high < 4 or high < 2 or behind < 4))
    width = FACING_A_RAISE if spot.betting.opened else OPENS / behind
    return not plays_well and not _top(width).by_hand[HANDS.index(spot.hand)] and _stakes_are_mild(spot)


def _lacks_the_equity(spot: Spot) -> bool:
    """Whether the hand falls short of the price even against the widest range that could shove."""
    turn = spot.line.index("shove")
    shover = spot.actions[turn].seat
    anything = turn >= len(spot.table.seats) - 3 or spot.depths[shover] <= SHORT or not _stakes_are_mild(spot)
    has_side_pots = len(spot.committed) > 1 or spot.to_call < SHORT
    equity = _equities(1 if anything else WIDEST_SHOVE)[spot.hand]
    return not has_side_pots and equity < needed(outcomes(spot)["total"]) - 0.03


def _stakes_are_mild(spot: Spot) -> bool:
    factors = bubble_factors(spot.table, spot.stakes.underlying)
    own, theirs = factors[spot.others].T[spot.hero], factors[spot.hero][spot.others]
    return bool(own.min() >= LEAST_FACTOR and theirs.mean() <= MOST_PRESSURE * own.mean())


_top = cache(Range.top)


@cache
def _equities(share: float) -> dict[str, float]:
    return dict(zip(HANDS, equities(Range.top(share)).loc[list(HANDS)], strict=True))
