"""What each way of ending the hand gains each seat."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.money import Table
from gtolab.money.pots import FOLDED, settle, untouched
from gtolab.money.stakes import PARTS, PKO, Stakes
from gtolab.solver.indexing import Array

BLOCK = 20_000  # outcomes settled at once, to bound the memory

Finishes = Sequence[Sequence[int]]  # finish, player: the places of the players still in, with 0 the best


class Ledger:
    """Settles the outcomes of one game, and remembers them while its tree grows."""

    def __init__(self, table: Table, stakes: Stakes, flop_bet: float | None) -> None:
        self.table, self.stakes, self.flop_bet = table, stakes, flop_bet
        self.before = stakes.parts(table, untouched(table))[0]  # seat, part
        self.rates = stakes.rates(table)
        counted = stakes.underlying
        self.pays_bounties = isinstance(counted, PKO) and counted.cash_share * sum(counted.bounties) > 0
        self._settled: dict[tuple[tuple[int, ...], ...], dict[bytes, Floats]] = {}

    def gains(self, bets: Floats, players: Array, finishes: Finishes) -> Floats:
        """What is gained over the value before the hand: [pot, finish, seat, part].

        `bets` is [pot, seat], and `players` has the seats still in, [pot, player].
        """
        settled = self._settled.setdefault(tuple(map(tuple, finishes)), {})
        pots = [pot.tobytes() for pot in np.column_stack([bets, players])]
        if new := {pot: number for number, pot in enumerate(pots) if pot not in settled}:
            numbers = list(new.values())
            settled.update(zip(new, self._settle(bets[numbers], players[numbers], finishes), strict=True))
        return np.array([settled[pot] for pot in pots])

    def _settle(self, bets: Floats, players: Array, finishes: Finishes) -> Floats:
        pots, seats = bets.shape
        places = np.full((pots, len(finishes), seats), FOLDED)
        np.put_along_axis(places, players[:, None, :], np.array([finishes]), axis=2)
        ranks, bets = places.reshape(-1, seats), bets.repeat(len(finishes), axis=0)
        blocks = [
            self.stakes.parts(self.table, settle(self.table, bets[at : at + BLOCK], ranks[at : at + BLOCK]))
            for at in range(0, len(bets), BLOCK)
        ]
        return np.asarray((np.concatenate(blocks) - self.before).reshape(pots, len(finishes), seats, -1))


class Payoffs(NamedTuple):
    """A ledger, read in one unit: all of a value in big blinds, or one `part` of it in the stakes' own."""

    ledger: Ledger
    part: int | None = None

    def gains(self, bets: Floats, players: Array, finishes: Finishes) -> Floats:
        """`Ledger.gains` in this unit: [pot, finish, seat]."""
        gains = self.ledger.gains(bets, players, finishes)
        if self.part is not None:
            return gains[..., self.part]
        return np.asarray(gains @ np.ones(len(PARTS)) / self.ledger.rates)
