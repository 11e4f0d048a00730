"""The one interface behind which each kind of showdown is valued."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array, Rows, indices
from gtolab.solver.payoffs import Finishes, Payoffs


class Pot(NamedTuple):
    """All that matters of a leaf."""

    bets: tuple[float, ...]  # by seat
    players: tuple[int, ...]  # the seats still in, in the order in which their kind of leaf takes them


class Arrival(NamedTuple):
    """How play arrives at the leaves of a batch."""

    ranges: Floats  # row, hand: the chance of being dealt the hand and making the move
    rows: Rows  # player, leaf: each player's last move
    tilts: Floats | None  # leaf, hand: how much likelier the folded cards make each hand; None to ignore them
    rough: bool = False  # whether a close guess will do, as it does for learning


class Worth(NamedTuple):
    """What the leaves of a batch are worth, given that the hand gets there."""

    hands: Floats  # player, leaf, hand
    seats: Floats  # leaf, seat: on average over the players' ranges, for the seats that have folded


class Leaves(ABC):
    """A batch of leaves that end the same way. No player's worth may depend on that player's own range."""

    def __init__(self, pots: Sequence[Pot], payoffs: Payoffs) -> None:
        self.pots, self.payoffs = pots, payoffs
        self.players = indices([pot.players for pot in pots]).T  # player, leaf: the seats whose cards matter

    @abstractmethod
    def worth(self, arrival: Arrival) -> Worth: ...

    def _pay(self, finishes: Finishes) -> Floats:
        """Each seat's gain if the players finish in the given places: [leaf, finish, seat]."""
        bets, players = map(np.array, zip(*self.pots, strict=True))
        return self.payoffs.gains(bets, players, finishes)

    def _own(self, pay: Floats) -> Array:
        """Each player's own gain, [player, leaf, finish], from `_pay`."""
        return np.asarray(pay[np.arange(len(pay)), :, self.players])
