"""Which hands to review first. These rules of thumb only set the order, and never touch a verdict."""

import math
from collections.abc import Sequence
from functools import cache

from gtolab.cards import Range
from gtolab.money import ChipEV
from gtolab.study.histories import HandHistory
from gtolab.study.judging.review import turns
from gtolab.study.judging.spot import Spot


def likeliest_first(hands: Sequence[HandHistory]) -> list[int]:
    """The places of the hands, those with the likeliest and most expensive mistakes first.

    The quickest hand goes ahead of them, so that there is soon something to see.
    """
    order = sorted(range(len(hands)), key=lambda place: -_suspicion(hands[place]))
    quickest = min(order, key=lambda place: _work(hands[place]), default=None)
    return sorted(order, key=lambda place: place != quickest)


def _suspicion(hand: HandHistory) -> float:
    """For each decision, the chance that the cards are on the wrong side of a usual range, by the stake."""
    total = 0.0
    for turn in turns(hand):
        spot = Spot(hand.table, ChipEV(), hand.actions, turn, hand.cards or "")
        _, action, bet = hand.actions[turn]
        too_weak = 1 / (1 + (_usual_width(spot) / _top_share(spot.cards)) ** 3)
        if action == "fold":
            total += (1 - too_weak) * sum(spot.bets.values()) ** 0.5
        elif action != "check":  # a good hand can be played the wrong way too
            total += (too_weak + 0.2) * min(bet, spot.effective(spot.hero)) ** 0.5
    return total


def _usual_width(spot: Spot) -> float:
    behind = len(spot.betting.waiting) - 1
    if not spot.betting.opened:
        return 0.7 / math.pow(max(behind, 1), 0.7)
    return 0.7 / math.pow(1 + spot.to_call, 0.6) / (2 if behind else 1)


@cache
def _top_share(cards: str) -> float:
    """The narrowest range of best hands that holds the cards, to a point."""
    hand = Range(cards).by_hand.argmax()
    return next(percent for percent in range(1, 101) if _top(percent).by_hand[hand]) / 100


@cache
def _top(percent: int) -> Range:
    return Range.top(percent / 100)


def _work(hand: HandHistory) -> int:
    """A solve grows with the seats from the first to enter, and there is one for each bet."""
    entered = [seat for seat, action, _ in hand.actions if action != "fold" or seat == hand.hero]
    return int(len(entered) * 2 ** (len(hand.table.seats) - hand.table.index(entered[0])))
