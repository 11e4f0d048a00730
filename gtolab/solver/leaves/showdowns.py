"""Showdowns of two and three, from the tables of every hand against every other."""

from collections.abc import Sequence

import numpy as np

from gtolab.cards.showdowns import after_folds, against_one, against_two, gain_from_folds, unblocked
from gtolab.cards.tables import FINISHES
from gtolab.solver.leaves.base import Arrival, Leaves, Pot, Worth
from gtolab.solver.payoffs import Payoffs

RESULTS = ((0, 1), (0, 0), (1, 0))  # the first of two hands wins, ties or loses

# Each of three players in turn as the hero, and where each finish as the hero sees it stands in FINISHES.
TURNS = ((0, 1, 2), (1, 0, 2), (2, 0, 1))
AS_SEEN = [[FINISHES.index(tuple(f[turn.index(k)] for k in range(3))) for f in FINISHES] for turn in TURNS]
# How the chances of FINISHES move when a hero who would have come last comes first instead.
LAST_TO_FIRST = np.array([(1 - f[0]) / 2 if len(set(f)) == 3 else 0 for f in FINISHES], np.float32)


class TwoWayShowdowns(Leaves):
    def __init__(self, pots: Sequence[Pot], payoffs: Payoffs) -> None:
        super().__init__(pots, payoffs)
        self._seats = self._pay(RESULTS)
        first, second = self._own(self._seats)
        win, tie, lose = np.array([first, second[:, ::-1]]).transpose(2, 0, 1)[..., None]
        self._steps = np.array([lose, win - lose, tie - lose])  # step, player, leaf, 1

    def worth(self, arrival: Arrival) -> Worth:
        ranges = arrival.ranges.take(arrival.rows, axis=0)  # player, leaf, hand
        faced = ranges[::-1].reshape(-1, 169)
        if arrival.tilts is None:
            odds = against_one(faced)
        else:
            odds = after_folds(faced, np.tile(arrival.tilts, (2, 1)))
        wins, ties = odds.reshape(2, *ranges.shape)
        lose, win_more, tie_more = self._steps.astype(ranges.dtype)
        hands = lose + wins * win_more + ties * tie_more
        if self._seats.shape[-1] == 2:  # heads-up, nobody has folded
            return Worth(hands, np.zeros((len(self.pots), 2)))
        first, second = ranges
        odds = np.array([wins[0], ties[0]])
        if arrival.tilts is not None and not arrival.rough:
            # With no tilts, as a fold's worth must not depend on the folder's range.
            odds = against_one(second)
        first *= unblocked(second)
        win, tie = np.vecdot(odds, first) / first.sum(axis=1)
        return Worth(hands, np.einsum("rl,lrs->ls", [win, tie, 1 - win - tie], self._seats))


class ThreeWayShowdowns(Leaves):
    """Folded cards help or harm a hand against both opponents at once, as much as they would against one."""

    def __init__(self, pots: Sequence[Pot], payoffs: Payoffs) -> None:
        super().__init__(pots, payoffs)
        self._seats = self._pay(FINISHES)
        own = self._own(self._seats)
        self._hands = np.array([own[k][:, None, AS_SEEN[k]] for k in range(3)], dtype=np.float32)
        self._swing = self._hands @ LAST_TO_FIRST  # player, leaf, 1
        self._faced = np.array(TURNS)[:, 1:]  # hero, opponent

    def worth(self, arrival: Arrival) -> Worth:
        # All who may call two players face the same two ranges, so each pair of ranges is worked out once.
        ranges, (one, other) = arrival.ranges, arrival.rows[self._faced.T]
        pairs, copies = np.unique(one * len(ranges) + other, return_inverse=True)  # copies: hero, leaf
        one, other = np.divmod(pairs, len(ranges))
        one, other = (ranges[rows] / ranges[rows].sum(axis=1, keepdims=True) for rows in (one, other))
        odds = against_two(one, other, rough=arrival.rough)[copies]  # hero, leaf, finish, hand
        hands = (self._hands @ odds)[:, :, 0].astype(ranges.dtype)
        if arrival.tilts is not None:
            gains = gain_from_folds((one + other)[copies.ravel()], np.tile(arrival.tilts, (3, 1)))
            hands += self._swing * gains.reshape(hands.shape)
        finishes = (odds[0] @ ranges[arrival.rows[0], :, None].astype(odds.dtype))[..., 0]
        finishes /= finishes.sum(axis=1, keepdims=True)
        return Worth(hands, np.einsum("lf,lfs->ls", finishes, self._seats))
