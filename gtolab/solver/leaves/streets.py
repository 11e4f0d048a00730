"""The betting after the flop, for a batch of flops at once, numbered for array work.

Players are numbered in their order after the flop. As before the flop, each move has a row, and so has each
card that a player sees: the flop, the turn and the river. The players are on two sides, even and odd, which
take turns to learn.
"""

from collections import defaultdict
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.money.table import DUST
from gtolab.solver.indexing import Array, Rows, Scatter, indices
from gtolab.solver.leaves.bet_sizes import Size, StreetMenu, StreetMenus

# Both of these trade detail for fewer rows, by dropping bets that play much like another.
NEARLY_ALL_IN = 0.75  # a bet of this share of the chips behind becomes all-in
LIKE_SIZE = 1.3  # of two bets within this factor, the smaller is dropped


class FlopMove(IntEnum):
    CARD = 0
    CHECK = 1
    FOLD = 2
    CALL = 3
    BET = 4
    RAISE = 5


class Group(NamedTuple):
    """All of one side's decisions with as many actions. Its rows run by action, and then by decision."""

    rows: slice
    actions: int

    def view(self, array: Array) -> Array:
        """The group's part of an array that has a row for each move: [action, decision, ...]."""
        return array[self.rows].reshape(self.actions, -1, *array.shape[1:])


class Block(NamedTuple):
    """Some decisions of a group, none of which follows another. A new card is a decision with one action."""

    street: int  # 0 is the flop
    group: Group
    decisions: slice
    previous: Rows  # decision: the same player's row before
    lift: Scatter  # adds each decision's value to that row

    def view(self, array: Array) -> Array:
        return self.group.view(array)[:, self.decisions]


class Side(NamedTuple):
    rows: slice
    groups: list[Group]  # those with a choice
    blocks: list[Block]  # in the order of play


class _Draft(NamedTuple):
    """A block, before the rows have their final numbers."""

    side: int
    street: int
    previous: Rows  # decision
    rows: Rows  # action, decision


class Streets:
    """`bets` and `depths` are [flop, player], and `dead[flop]` is the rest of the pot.

    The tree is grown a level at a time, from an array of *spots*: moments of a hand, on any of the flops.
    """

    def __init__(self, bets: Floats, depths: Floats, dead: Floats, menus: StreetMenus) -> None:
        self._depths, self._dead = depths, dead
        flops, players = bets.shape
        self._drafts: list[_Draft] = []
        self._made: list[tuple[Rows, Rows, Rows]] = []  # each new row's flop, player and move
        self.rows = 0
        by_player = [("bets", float), ("live", bool), ("waiting", bool), ("rows", np.intp)]
        fields = [("flop", np.intp), ("actor", np.intp), ("raises", np.intp), ("checked_down", bool)]
        spots = np.zeros(flops, [*fields, *((name, kind, players) for name, kind in by_player)])
        spots["flop"], spots["bets"], spots["live"] = range(flops), bets, True
        for player in range(players):
            spots["rows"][:, player] = self._new_rows(spots["flop"], player, FlopMove.CARD)
        dealt = spots["rows"].T.copy()
        spots = np.concatenate([spots, spots])
        spots["checked_down"][flops:] = True  # each flop again with no betting, to compare with

        ends = []
        for street, betting in enumerate(menus):
            if street:
                self._deal(spots, street)
            spots = self._play_round(spots, street, betting)
            won = spots["live"].sum(axis=1) == 1
            ends.append(spots[won])
            spots = spots[~won]

        final = np.zeros(self.rows, np.intp)  # each row's final number
        self.sides: list[Side] = []
        for side in (0, 1):
            self.sides.append(self._number(side, dealt[side::2].ravel(), final))
        self.dealt = final[dealt]  # player, flop
        self.ends = np.concatenate([*ends, spots])
        self.ends["rows"] = final[self.ends["rows"]]
        self.flop_of_row, self.player_of_row, self.move_of_row = np.hstack(self._made)[:, np.argsort(final)]

    def _new_rows(self, flops: Rows, players: Rows | int, moves: Rows | int) -> Rows:
        self._made.append((flops, players + 0 * flops, moves + 0 * flops))
        self.rows += len(flops)
        return np.arange(self.rows - len(flops), self.rows)

    def _deal(self, spots: Array, street: int) -> None:
        for side in (0, 1):
            spot, player = np.nonzero(spots["live"][:, side::2])
            player = 2 * player + side
            rows = self._new_rows(spots["flop"][spot], player, FlopMove.CARD)
            self._drafts.append(_Draft(side, street, spots["rows"][spot, player], rows[None]))
            spots["rows"][spot, player] = rows

    def _has_chips(self, spots: Array) -> Array:
        return np.asarray(spots["live"] & (spots["bets"] < self._depths[spots["flop"]] * (1 - DUST)))

    def _play_round(self, spots: Array, street: int, betting: StreetMenu) -> Array:
        """Every way for a round of betting to end."""
        has_chips = self._has_chips(spots)
        contested = (has_chips.sum(axis=1) > 1) & ~spots["checked_down"] & bool(betting.bets)
        spots["waiting"], spots["actor"], spots["raises"] = has_chips & contested[:, None], -1, 0
        finished = []
        while True:
            over = ~spots["waiting"].any(axis=1)
            finished.append(spots[over])
            if over.all():
                return np.concatenate(finished)
            spots = self._take_turn(spots[~over], street, betting)

    def _take_turn(self, spots: Array, street: int, betting: StreetMenu) -> Array:
        """The spots after each move of the next player to act."""
        players = spots["waiting"].shape[1]
        seats_on = (np.arange(players) - spots["actor"][:, None] - 1) % players
        spots["actor"] = np.where(spots["waiting"], seats_on, players).argmin(axis=1)
        totals = self._totals(spots, street, betting)
        counts = np.isfinite(totals).sum(axis=1)
        after = []
        for side, count in sorted({*zip((spots["actor"] % 2).tolist(), counts.tolist(), strict=True)}):
            alike = (spots["actor"] % 2 == side) & (counts == count)
            before = spots[alike]
            moved = self._move(np.tile(before, count), totals[alike, :count].T.ravel())
            previous, rows = (each["rows"][np.arange(len(each)), each["actor"]] for each in (before, moved))
            self._drafts.append(_Draft(side, street, previous, rows.reshape(count, -1)))
            after.append(moved)
        return np.concatenate(after)

    def _totals(self, spots: Array, street: int, betting: StreetMenu) -> Floats:
        """The total bet of the player on turn after each move: [spot, move], rising, padded with inf."""
        on_turn = np.arange(len(spots)), spots["actor"]
        depths = self._depths[spots["flop"]] * spots["live"]
        own, price = spots["bets"][on_turn], spots["bets"].max(axis=1)
        call = np.minimum(price, depths[on_turn])
        effective = np.minimum(depths[on_turn], np.sort(depths, axis=1)[:, -2])
        behind = np.maximum(effective - price, 0)
        pot = self._dead[spots["flop"]] + spots["bets"].sum(axis=1) + call - own
        geometric = ((1 + 2 * behind / pot) ** (1 / (3 - street)) - 1) / 2

        def chips(size: Size) -> Floats:
            bet = geometric.clip(*size) * pot
            return np.asarray(np.where(bet > NEARLY_ALL_IN * behind, behind, bet))

        raises = np.zeros((len(betting.bets), len(spots)))  # over the price; 0 where there is none
        for number, size in enumerate(betting.bets):
            raises[number] = chips(size) * (spots["raises"] == 0)
        for number, size in enumerate(betting.raises, 1):
            raises[0] += chips(size) * (spots["raises"] == number)
        raises[:-1] *= raises[:-1] * LIKE_SIZE < np.where(raises[1:] > 0, raises[1:], np.inf)
        bets = np.where(raises > DUST * price, price + raises, np.inf)
        return np.sort(np.column_stack([own, np.where(spots["raises"], call, np.inf), *bets]), axis=1)

    def _move(self, spots: Array, totals: Floats) -> Array:
        """The spots once the player on turn has bet `totals` in all."""
        on_turn = np.arange(len(spots)), spots["actor"]
        facing, passes = spots["raises"] > 0, totals == spots["bets"][on_turn]
        raises = totals > spots["bets"].max(axis=1)
        moves = np.select(
            [passes & facing, passes, raises & facing, raises],
            [FlopMove.FOLD, FlopMove.CHECK, FlopMove.RAISE, FlopMove.BET],
            FlopMove.CALL,
        )
        spots["rows"][on_turn] = self._new_rows(spots["flop"].copy(), spots["actor"], moves)
        spots["bets"][on_turn], spots["live"][on_turn] = totals, moves != FlopMove.FOLD
        spots["raises"] += raises
        spots["waiting"][raises] = self._has_chips(spots[raises])
        spots["waiting"][on_turn] = False
        return spots

    def _number(self, side: int, dealt: Rows, final: Rows) -> Side:
        """Give one side's rows their `final` numbers: its flop cards first, and then group by group."""
        start = self.sides[0].rows.stop if side else 0
        final[dealt] = range(start, start + len(dealt))
        drafts = [draft for draft in self._drafts if draft.side == side]
        groups, first = {}, start + len(dealt)
        for actions in sorted({len(draft.rows) for draft in drafts}):
            rows = np.hstack([draft.rows for draft in drafts if len(draft.rows) == actions]).ravel()
            groups[actions] = Group(slice(first, first + len(rows)), actions)
            final[rows] = range(first, first + len(rows))
            first += len(rows)
        blocks, placed = [], defaultdict[int, int](int)  # the decisions so far in each group
        for draft in drafts:
            actions, count = draft.rows.shape
            decisions, previous = (
                slice(placed[actions], placed[actions] + count),
                indices(final[draft.previous]),
            )
            blocks.append(Block(draft.street, groups[actions], decisions, previous, Scatter(previous)))
            placed[actions] += count
        return Side(slice(start, first), [group for group in groups.values() if group.actions > 1], blocks)
