"""Play after the flop, for two to four players: a small game of its own, solved along with the rest.

A strategy knows a hand only by its bucket, which moves at random from street to street, apart from the other
hands once the flop's class is known. Buckets forget two things, and a hand's value is corrected for both.

- One hand dominates another. So a flop is worth its showdown by the true equities, which is another kind of
  leaf, plus what this one gives: what betting adds to checking down.
- Hands in one bucket have different odds of improving: a small pair has two outs, and second pair has five.
  See `own_odds`.

Arrays are [row, class, bucket], with the rows of `Streets`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.ranges import Range
from gtolab.cards.tables import flop_buckets
from gtolab.solver.indexing import Array, Rows, Scatter, indices
from gtolab.solver.leaves.base import Pot, Worth
from gtolab.solver.leaves.bet_sizes import CLASSES, Kind, menus_for
from gtolab.solver.leaves.flop_ends import Ends
from gtolab.solver.leaves.streets import Streets
from gtolab.solver.payoffs import Payoffs
from gtolab.trees.actions import Line


@dataclass
class FlopPlay:
    """A strategy after the flop, and what it leads to."""

    strategy: Array
    reach: Array  # how much of the player's own range gets to each row
    values: Array  # each row's counterfactual value
    own_odds: Array  # player, flop, hand: what a hand's own odds of improving add to its value
    gains: Array | None = None  # those of `Flops.gains`, which several checks of one strategy ask for


class _Cards(NamedTuple):
    """The table of buckets, as the passes use it. Pairs are for the turn and the river."""

    class_shares: Array
    to_buckets: Array  # hand, (class, bucket): on the flop
    to_hands: Array  # (class, bucket), hand: averages a value over the flops
    usual: Array  # street, class, bucket: where a usual range is before each card
    moves: Array  # street, class, bucket before, bucket after: the chances for that range
    own_moves: Array  # street, (class, bucket before, bucket after), hand: how far each hand is from those


@cache
def _cards(classes: int) -> _Cards:
    table = flop_buckets(classes)
    usual = (Range.top(0.25).by_hand + 0.1) * PRIOR  # mostly hands that people play
    by_hand = np.array([table.turn, table.river])  # street, class, hand, before, after
    shared = np.einsum("h,schba->scba", usual / usual.sum(), by_hand) + 1e-9
    moves = shared / shared.sum(axis=3, keepdims=True)
    own = (by_hand - by_hand.sum(axis=4, keepdims=True) * moves[:, :, None]) * table.share[
        :, None, None, None
    ]
    arrays = (
        table.share,
        np.hstack(list(table.flop)),
        np.hstack(list(table.flop * table.share[:, None, None])).T,
        shared.sum(axis=3),
        moves,
        np.moveaxis(own, 2, 4).reshape(2, -1, 169),
    )
    return _Cards(*(array.astype(np.float32) for array in arrays))


class Flops:
    """A batch of flops with as many players and the same bets on offer, by the lines that lead to them."""

    def __init__(self, by_line: Mapping[Line, Pot], payoffs: Payoffs, kind: Kind) -> None:
        self.lines, pots = list(by_line), list(by_line.values())
        self._cards, menus = _cards(CLASSES[kind]), menus_for(kind, payoffs.ledger.flop_bet)
        self.players = indices([pot.players for pot in pots]).T  # player, flop: the seats
        table, before = payoffs.ledger.table, np.array([pot.bets for pot in pots])
        bets = np.take_along_axis(before, self.players.T, axis=1)
        dead = before.sum(axis=1) - bets.sum(axis=1) + table.antes.sum() + table.dead.sum()
        self.tree = tree = Streets(bets, table.depths[self.players.T], dead, menus)
        self.shape = (tree.rows, *self._cards.usual.shape[1:])
        counts = tree.ends["live"].sum(axis=1)
        self._ends = [Ends(tree.ends[counts == k], k, pots, payoffs) for k in sorted(set(counts.tolist()))]
        self._by_flop = Scatter(np.concatenate([ends.flops for ends in self._ends]))
        by_flop = np.argsort(tree.flop_of_row, kind="stable")
        # Each flop's own rows. Their order does not depend on which other flops are in the batch.
        own_rows = np.split(by_flop, np.bincount(tree.flop_of_row).cumsum()[:-1])
        self.rows = dict(zip(self.lines, own_rows, strict=True))
        self._new_cards = [_new_cards(tree, street) for street in (1, 2)]

    def guess(self) -> Array:
        """A strategy to start from: the better the bucket, the more it bets and calls."""
        good = np.linspace(0, 1, self.shape[-1])
        # A row for each FlopMove.
        weights = np.array([good, 1.2 - good, (1 - good) ** 2, good, 0.1 + good**2 / 2, good**8 / 4])
        return self.shares(np.broadcast_to(weights[self.tree.move_of_row, None] + 0.02, self.shape))

    def shares(self, weights: Array) -> Array:
        """The strategy that plays each move in proportion to its weight."""
        strategy = np.ones(self.shape, np.float32)
        for side in self.tree.sides:
            for group in side.groups:
                own = group.view(weights) + 1e-20
                group.view(strategy)[:] = own / own.sum(axis=0)
        return strategy

    def play(self, strategy: Array, ranges: Array, own_odds: Array | None = None) -> FlopPlay:
        """Both passes, for the `ranges[player, flop, hand]` that see the flops."""
        reach, values = np.empty((2, *self.shape), np.float32)
        for side in (0, 1):
            self.pass_down(strategy, ranges, side, reach)
        for side in (0, 1):
            self.pass_up(strategy, reach, side, values)
        return FlopPlay(
            strategy, reach, values, self.own_odds(strategy, values, ranges) if own_odds is None else own_odds
        )

    def pass_down(self, strategy: Array, ranges: Array, side: int, reach: Array) -> None:
        """Write one side's rows of `reach`."""
        hands = ranges[side::2] / ranges[side::2].sum(axis=2, keepdims=True)
        buckets = hands.astype(np.float32) @ self._cards.to_buckets
        reach[self.tree.dealt[side::2]] = buckets.reshape(*hands.shape[:2], *self.shape[1:])
        self._carry_down(strategy, side, reach)

    def _carry_down(self, strategy: Array, side: int, reach: Array) -> None:
        for block in self.tree.sides[side].blocks:
            before = reach.take(block.previous, axis=0)
            if block.group.actions == 1:
                _by_class(before, self._cards.moves[block.street - 1], block.view(reach)[0])
            else:
                np.multiply(block.view(strategy), before, out=block.view(reach))

    def pass_up(self, strategy: Array | None, reach: Array, side: int, values: Array) -> None:
        """Write one side's rows of `values`. With no strategy, each player takes the best moves.

        That is a true best response, as a bucket's past says nothing of its future.
        """
        rows, _, blocks = self.tree.sides[side]
        mass, sure = _mass(reach), np.zeros(self.shape[:2], np.float32)
        for ends in self._ends:
            ends.add_sure(sure, reach, mass, side)
        values[rows] = sure[rows, :, None]
        for ends in self._ends:
            ends.add_showdowns(values, reach, mass, side)
        for block in reversed(blocks):
            here = block.view(values)
            if block.group.actions == 1:
                value = _by_class(here[0], self._cards.moves[block.street - 1].swapaxes(1, 2))
            elif strategy is None:
                value = here.max(axis=0)
            else:
                value = np.einsum("a...,a...->...", here, block.view(strategy))
            block.lift.add(values, value)

    def own_odds(self, strategy: Array, values: Array, ranges: Array) -> Array:
        """What each hand gains by moving between buckets at its own odds: [player, flop, hand].

        To first order, that is how much likelier the hand is to make each move, times what the move is worth.
        The chance of getting to a card is a usual range's, so that the player's own range plays no part. What
        a whole range gains in this way, the other players lose.
        """
        tree, cards, reach = self.tree, self._cards, np.empty(self.shape, np.float32)
        reach[tree.dealt] = cards.usual[0]
        for side in (0, 1):
            self._carry_down(strategy, side, reach)
        gains = np.zeros((tree.dealt.size, 169), np.float32)
        for (before, after, real), usual, own in zip(
            self._new_cards, cards.usual, cards.own_moves, strict=True
        ):
            chances = reach[before] * (real[..., None, None] / usual)  # owner, card, class, bucket
            by_move = chances.transpose(0, 2, 3, 1) @ values[after].swapaxes(1, 2)
            gains += by_move.reshape(len(gains), -1) @ own
        by_player = gains.reshape(*tree.dealt.shape, 169)
        means = np.vecdot(by_player, ranges) / ranges.sum(axis=2)  # player, flop
        return np.asarray(by_player - ((means.sum(axis=0) - means) / (len(means) - 1))[..., None])

    def hands(self, played: FlopPlay) -> Array:
        """What the betting adds to each hand's value: [player, flop, hand]."""
        return np.asarray(self._by_hand(played.values) + played.own_odds)

    def seats(self, reach: Array) -> Array:
        """What the betting adds to each seat's value: [flop, seat]."""
        mass = _mass(reach)
        by_end = np.concatenate([ends.seats(reach, mass, self._cards.class_shares) for ends in self._ends])
        seats = np.zeros((len(self.lines), by_end.shape[1]))
        self._by_flop.add(seats, by_end)
        return seats

    def worth(self, played: FlopPlay) -> Worth:
        return Worth(self.hands(played), self.seats(played.reach))

    def gains(self, played: FlopPlay) -> Array:
        """What the best play after the flop would add for each hand: [player, flop, hand]."""
        if played.gains is None:
            played.gains = self._by_hand(self._best_values(played)) - self._by_hand(played.values)
        return played.gains

    def best(self, played: FlopPlay) -> Array:
        """The strategy in which every player takes the best move everywhere."""
        values, strategy = self._best_values(played), np.ones(self.shape, np.float32)
        for side in self.tree.sides:
            for group in side.groups:
                actions = np.arange(group.actions)[:, None, None, None]
                group.view(strategy)[:] = group.view(values).argmax(axis=0) == actions
        return strategy

    def _best_values(self, played: FlopPlay) -> Array:
        values = np.empty_like(played.values)
        for side in (0, 1):
            self.pass_up(None, played.reach, side, values)
        return values

    def _by_hand(self, values: Array) -> Array:
        dealt = self.tree.dealt
        return np.asarray(values[dealt].reshape(*dealt.shape, -1) @ self._cards.to_hands)


def _new_cards(tree: Streets, street: int) -> tuple[Rows, Rows, Array]:
    """The rows before and after each card of a street, by the player and flop that own them: [owner, card].

    Owners with fewer cards are padded. The third array is true for the real ones.
    """
    blocks = [b for side in tree.sides for b in side.blocks if b.group.actions == 1 and b.street == street]
    before = np.concatenate([block.previous for block in blocks])
    after = np.concatenate([block.view(np.arange(tree.rows))[0] for block in blocks])
    owners = (tree.player_of_row * tree.dealt.shape[1] + tree.flop_of_row)[before]
    counts = np.bincount(owners, minlength=tree.dealt.size)
    real = np.arange(counts.max()) < counts[:, None]
    padded = np.zeros(real.shape, np.intp)
    padded[real] = np.argsort(owners, kind="stable")
    return before[padded], after[padded], real


def _by_class(rows: Array, matrices: Array, out: Array | None = None) -> Array:
    """Each class's buckets times that class's own matrix."""
    out = np.empty(rows.shape, np.float32) if out is None else out
    np.matmul(rows.swapaxes(0, 1), matrices, out.swapaxes(0, 1))
    return out


def _mass(reach: Array) -> Array:
    """The sum over buckets. A product with ones is the quickest way."""
    size = reach.shape[-1]
    return np.asarray(reach.reshape(-1, size) @ np.ones(size, np.float32)).reshape(reach.shape[:-1])
