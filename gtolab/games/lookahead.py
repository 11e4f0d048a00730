"""Stakes that play the next hands before they value the stacks. Others call it future game simulation."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations, product
from numbers import Real

import numpy as np

from gtolab.errors import InputError
from gtolab.games.later_hands import Hand, by_seat, to_the_end, with_small_blind
from gtolab.games.spots import distinct, interpolation, spot_of, spots_after
from gtolab.money.amounts import Floats
from gtolab.money.display import card
from gtolab.money.pots import FOLDED, Settlement, settle
from gtolab.money.stakes import PKO, Classic, Stakes
from gtolab.money.table import Table
from gtolab.text import quote

# The budget, which keeps the work to about a minute on one core.
MOST_HANDS = {2: 24, 3: 24, 4: 12, 5: 6, 6: 4, 7: 3, 8: 2, 9: 2}  # by seats
MOST_CHIPS_TO_THE_END = 300  # big blinds at the table

# Of the effective stack: where pots short of all-in are solved. 0 is a min-raise.
POT_SHARES = (0, 0.3, 0.6, 0.85)


@dataclass(frozen=True)
class Lookahead(Stakes):
    """What the stacks after this hand are worth when `hands` more are played, and then valued by `stakes`.

    Later hands are push/fold, at the same blinds. `hands=math.inf` plays to the end, with two or three left.

    >>> from gtolab import seat_values
    >>> ahead = Lookahead(Classic([50, 30, 20]), hands=1)
    >>> seat_values(Table([10, 10, 10]), ahead).round().to_dict()
    {'BTN': 34.0, 'SB': 33.0, 'BB': 33.0}
    """

    stakes: Classic | PKO
    hands: float = 1

    def __post_init__(self) -> None:
        if not isinstance(self.stakes, Classic | PKO):
            raise InputError(
                f"Lookahead was given {quote(self.stakes)}. It needs prizes to play for: give Classic(...) "
                "or PKO(...), and the number of hands as hands=."
            )
        hands = self.hands
        if (
            isinstance(hands, bool)
            or not isinstance(hands, Real)
            or not (hands == math.inf or (hands >= 0 and hands % 1 == 0))
        ):
            raise InputError(
                f"hands is {quote(hands)}. Give a whole number such as 2, or math.inf to play to the end."
            )
        hands = math.inf if hands == math.inf else int(hands)
        far = {1: "1 hand ahead", math.inf: "played to the end"}.get(hands, f"{hands} hands ahead")
        played = (
            "to the end of the tournament" if hands == math.inf else f"for {far.removesuffix(' ahead')} more"
        )
        model = (
            f"After this hand the table plays push/fold {played}, at the same blinds and with equal skill."
        )
        if hands < math.inf:
            model += f" Then: {self.stakes.model}"
        vars(self).update(hands=hands, name=f"{self.stakes.name}, {far}", model=model)

    @property
    def unit(self) -> str:
        return self.stakes.unit

    @property
    def underlying(self) -> Classic | PKO:
        return self.stakes

    @staticmethod
    def most_hands(table: Table) -> int:
        """The most hands that the budget allows at a table, short of playing to the end."""
        return MOST_HANDS[len(table.stacks)]

    def rates(self, table: Table) -> Floats:
        """Those of the stakes inside, so that a big blind means the same however far one looks."""
        self._check_budget(table)
        return self.stakes.rates(table)

    def parts(self, table: Table, settlement: Settlement) -> Floats:
        self._check_budget(table)
        parts = self.stakes.parts(table, settlement)
        if self.hands:
            future = _future(table, self.stakes)
            edges = future.after(settlement, self.hands) if settlement.played else future.before(self.hands)
            parts[:, :, ::2] += edges  # to the prizes, and to the bounties later
        return parts

    def _check_budget(self, table: Table) -> None:
        seats, most, chips = len(table.stacks), self.most_hands(table), sum(table.stacks)
        left = seats + len(self.stakes.field)
        if self.hands == math.inf and left > 3:
            problem = f"Only two or three players can play to the end, and {left:,} are left"
        elif self.hands == math.inf and self.stakes.field:
            problem = "To play to the end everyone must be at this table, and one player is in the field"
        elif self.hands == math.inf and chips > MOST_CHIPS_TO_THE_END:
            problem = (
                f"At most {MOST_CHIPS_TO_THE_END} bb can be played to the end, and there are {chips:,.10g}"
            )
        elif most < self.hands < math.inf:
            problem = f"Looking {self.hands:,} hands ahead at {seats} seats would take too long"
        else:
            return
        raise InputError(f"{problem}. Here, hands={most} or fewer would fit.")

    def __repr__(self) -> str:
        return f"Lookahead({self.stakes!r}, hands={self.hands})"

    def _repr_html_(self) -> str:
        return card(f"Stakes: {self.name}", self.stakes.rows(), self.model)


class _Future:
    """The later hands of one table. The next is solved after every all-in of up to three players."""

    def __init__(self, table: Table, stakes: Classic | PKO) -> None:
        self.table, self.stakes, self.spot = table, stakes, spot_of(table.stacks, stakes)

    def before(self, hands: float) -> Floats:
        """The table's own edge, [seat, part]: this hand is the first of those played."""
        if hands == math.inf and self.table.small_blind:
            spots, edges = to_the_end(self.table, self.stakes)
            if len(same := np.flatnonzero(abs(spots - self.spot).max(axis=(1, 2)) < 1e-9)):
                return np.asarray(edges[same[0]])
        return np.asarray(self._this_hand.edges(hands)[0])

    def after(self, settlement: Settlement, hands: float) -> Floats:
        """The edges of outcomes: [outcome, seat, part]."""
        spots, moved = spots_after(settlement, self.stakes, len(self.table.stacks))
        found = np.empty((*moved.shape, 2))
        partial = np.broadcast_to(settlement.partial, len(spots))
        for short_of_all_in in np.unique(partial):
            solved = [self._this_hand.following, *(self._after_small_pots if short_of_all_in else [])]
            known = np.concatenate([hand.spots for hand in solved])
            edges = np.concatenate([hand.edges(hands) for hand in solved])
            rows = partial == short_of_all_in
            found[rows] = by_seat(interpolation(known, spots[rows]), edges, moved[rows])
        return found

    @cached_property
    def _this_hand(self) -> Hand:
        return Hand(self.table, self.stakes, self.spot[None])

    @cached_property
    def _after_small_pots(self) -> list[Hand]:
        """The next hand after pots of a few sizes between each two seats, for games with small bets."""
        table, seats = self.table, len(self.table.stacks)
        bets, ranks = [], []
        for pair, share in product(map(list, permutations(range(seats), 2)), POT_SHARES):
            effective = table.depths[pair].min()
            bets.append(table.blinds.copy())
            bets[-1][pair] = np.minimum(max(share * effective, 2), table.depths[pair])
            ranks.append(np.where(np.arange(seats) == pair[0], 0, FOLDED))
        spots = distinct(spots_after(settle(table, bets, ranks), self.stakes, seats)[0])
        return [Hand(with_small_blind(table), self.stakes, spots)] if len(spots) else []


_future = lru_cache(maxsize=4)(_Future)
