"""All fold: one player takes the pot, and no cards matter."""

from collections.abc import Sequence

import numpy as np

from gtolab.solver.leaves.base import Arrival, Leaves, Pot, Worth
from gtolab.solver.payoffs import Payoffs


class Uncontested(Leaves):
    def __init__(self, pots: Sequence[Pot], payoffs: Payoffs) -> None:
        super().__init__(pots, payoffs)
        self._seats = self._pay([[0]])[:, 0]
        self.players = self.players[:0]

    def worth(self, arrival: Arrival) -> Worth:
        return Worth(np.empty((0, len(self.pots), 169), arrival.ranges.dtype), self._seats)
