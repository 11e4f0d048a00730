"""What strategies are worth: one pass down the tree for the chances, and one back up for the values.

No chance or payoff that a seat meets depends on its own strategy. So its value is linear in that strategy,
and taking the best action at each decision, last turns first, is an exact best response.
"""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.showdowns import unblocked
from gtolab.cards.tables import Floats
from gtolab.solver import leaves
from gtolab.solver.bystanders import Bystanders
from gtolab.solver.indexing import Array, Rows, adder, indices
from gtolab.solver.layout import Layout, Start
from gtolab.solver.leaves.base import Arrival, Worth
from gtolab.solver.leaves.flops import FlopPlay, Flops
from gtolab.solver.locks import Lock
from gtolab.solver.payoffs import Payoffs
from gtolab.solver.removal import Removal
from gtolab.trees.actions import Line

# Every hand makes every move at least this often, so that a line nobody takes still has a range and values.
LEAST_TREMBLE = 1e-16
# A flop that hardly anyone chooses must still be valued right, or it never would be chosen. So in sharing out
# the work, a player's last action counts as taken this much more often. More slows the common flops.
AS_IF_CHOSEN = 0.05

Strategy = list[Array]
"""Chances by [move, hand], and then one array for each batch of flops."""


class Place(NamedTuple):
    """Where a batch of showdowns or of flops sits in the tree."""

    leaves: Rows  # their numbers in the layout
    rows: Rows  # player, leaf: each player's last move
    points: Rows  # player, leaf: the leaf as that player sees it; see `Removal`


class Reached(NamedTuple):
    """The result of the pass down."""

    reach: Floats  # row, hand: how often the seat's own moves bring the hand there
    chance: Floats  # decision, hand: how often the other seats let the hand get there
    flop_chances: list[Floats]  # player, flop, hand: the same, for each batch of flops
    leaf_values: Floats  # row, hand: the counterfactual value of the leaves before the seat's next decision


class Forward(NamedTuple):
    """A strategy, and all that it leads to."""

    strategy: Strategy
    trembles: Floats | float
    reached: Reached
    flops: list[FlopPlay]

    @property
    def reach(self) -> Floats:
        return self.reached.reach


class Values(NamedTuple):
    moves: Floats  # move, hand: what the move is worth to a hand that gets to it
    seats: Floats  # what the whole game is worth to each seat


class Model:
    """The arrays that turn strategies into values, for the explored decisions and flops of one game.

    `flops` are batches that an earlier model of the game has built. The rest of the explored flops are added.
    """

    def __init__(
        self, start: Start, explored: Container[Line], payoffs: Payoffs, flops: Sequence[Flops] = ()
    ) -> None:
        self.layout = layout = Layout(start, explored)
        self.payoffs, self._removal, self._bystanders = payoffs, Removal(layout), Bystanders(layout)
        left = unblocked(start.reach * PRIOR)
        self._dealt = start.reach * PRIOR * left.prod(axis=0) / left  # seat, hand: given the others' ranges
        self._dealt /= self._dealt.sum(axis=1, keepdims=True)
        points = self._removal.points
        self._decision_points = indices([points[node.line][node.seat] for node in layout.decisions])
        self._leaf_rows = indices([layout.latest[leaf.line] for leaf in layout.leaves])
        self._leaf_points = indices([points[leaf.line] for leaf in layout.leaves])

        self._showdowns = [
            (batch, self._place(numbers, batch.players))
            for numbers, batch in leaves.showdown_batches(layout.leaves, payoffs)
        ]
        number = {leaf.line: number for number, leaf in enumerate(layout.leaves)}
        built = {line for batch in flops for line in batch.lines}
        new = [leaf for leaf in layout.leaves if leaf.line in explored and leaf.line not in built]
        self.flops = [*flops, *leaves.flop_batches(new, payoffs)]
        # A model of the common lines shares its batches with the whole, and uses only some flops of each.
        self._used = [indices([n for n, line in enumerate(b.lines) if line in number]) for b in self.flops]
        self.flop_places = [
            self._place([number[batch.lines[n]] for n in used], batch.players[:, used])
            for batch, used in zip(self.flops, self._used, strict=True)
        ]
        places = [*(place for _, place in self._showdowns), *self.flop_places]
        rows = np.concatenate([place.rows.ravel() for place in places])
        self._add_to_rows = adder(rows, np.arange(len(rows)), (layout.rows, len(rows)))
        self._points = np.concatenate([place.points.ravel() for place in places])

        # The seats whose cards cease to matter at each stop: they fold on the way, or win the pot there.
        folds, live_before = [], [node.betting.live for node in layout.decisions for _ in node.actions]
        for row, (stop, live) in enumerate(
            zip(layout.stops, [*live_before, range(layout.seats)], strict=True)
        ):
            latest, still_in = layout.latest[stop.line], stop.betting.live
            out = [seat for seat in live if seat not in still_in or len(still_in) == 1]
            folds += [(latest[seat], points[stop.line][seat], row, seat) for seat in out]
        self._folds = indices(folds).reshape(-1, 4).T  # the seat's row, its point, the stop, the seat
        self._fold_values: Any = None
        self._last_worths: dict[int, Worth] = {}

    def _place(self, numbers: list[int], players: Rows) -> Place:
        own = indices(numbers)
        return Place(own, self._leaf_rows[own, players], self._leaf_points[own, players])

    def forward(
        self, strategy: Strategy, trembles: Floats | float = 0, keep: Forward | None = None
    ) -> Forward:
        """The exact pass down. `trembles` are added to the chances of moves.

        A best response is measured with each hand's own odds held still, so it must `keep` them when played.
        """
        reach = self.layout.reach(strategy[0] + (trembles + LEAST_TREMBLE))
        played = [
            batch.play(strategy[1 + n], reach[place.rows] * PRIOR, keep.flops[n].own_odds if keep else None)
            for n, (batch, place) in enumerate(zip(self.flops, self.flop_places, strict=True))
        ]
        worths = [batch.worth(own) for batch, own in zip(self.flops, played, strict=True)]
        return Forward(strategy, trembles, self.pass_down(reach, worths), played)

    def pass_down(
        self,
        reach: Floats,
        flops: Sequence[Worth],
        *,
        rough: bool = False,
        tilted: bool = True,
        reuse: bool = False,
    ) -> Reached:
        """The chances and the leaves' values, given what each batch of `flops` is worth.

        For learning, showdowns may be `rough`, and the cards of third parties ignored (not `tilted`). A pass
        may also `reuse` the last one's values for what costs most and changes least: crowded pots and folds.
        """
        layout, ranges = self.layout, reach * PRIOR.astype(reach.dtype)
        tilts = self._removal.tilts(ranges) if tilted and layout.seats > 2 else None
        chances = self._removal.chances(ranges, tilts)
        hands, seats = [], np.empty((len(layout.leaves), layout.seats))
        for number, (batch, place) in enumerate(self._showdowns):
            if not reuse or len(batch.players) == 2:
                tilt = tilts.leaves[place.leaves] if tilts else None
                self._last_worths[number] = batch.worth(Arrival(ranges, place.rows, tilt, rough))
            worth = self._last_worths[number]
            hands.append(worth.hands.reshape(-1, 169))
            seats[place.leaves] = worth.seats
        for worth, used, place in zip(flops, self._used, self.flop_places, strict=True):
            hands.append(worth.hands[:, used].reshape(-1, 169))
            seats[place.leaves] += worth.seats[used]
        values = np.concatenate(hands, dtype=ranges.dtype)
        values *= chances.take(self._points, axis=0)
        folds = self._fold_values if reuse else self._values_of_folds(ranges, seats)
        leaf_values = self._add_to_rows @ values + folds @ chances
        flop_chances = [chances[place.points] for place in self.flop_places]
        return Reached(reach, chances.take(self._decision_points, axis=0), flop_chances, leaf_values)

    def _values_of_folds(self, ranges: Floats, at_leaves: Floats) -> Any:
        """A matrix, [row, point]. Heads-up a fold ends the hand, so it never changes."""
        if self._fold_values is None or self.layout.seats > 2 or self._fold_values.dtype != ranges.dtype:
            row, point, stop, seat = self._folds
            values = self._bystanders.values(ranges, at_leaves)[stop, seat].astype(ranges.dtype)
            self._fold_values = adder(row, point, (self.layout.rows, self._removal.count), values)
        return self._fold_values

    def values(self, forward: Forward, best: bool = False, lock: Lock | None = None) -> Values:
        """With `best`, each seat in turn takes its best actions while the others stay put."""
        reached = forward.reached
        if best and self.flops:
            leaf_values = reached.leaf_values.copy()
            for batch, place, played, chance in zip(
                self.flops, self.flop_places, forward.flops, reached.flop_chances, strict=True
            ):
                np.add.at(leaf_values, place.rows, batch.gains(played) * chance)
            reached = reached._replace(leaf_values=leaf_values)
        return self.pass_up(reached, None if best else forward.strategy[0], lock)

    def pass_up(self, reached: Reached, play: Floats | None, lock: Lock | None = None) -> Values:
        """The values of some `play`, or with none, of the best that the `lock` allows."""
        worth, deals = reached.leaf_values.copy(), len(self.layout.moves)
        for decisions, moves, choices, _, lift in reversed(self.layout.tiers):
            here = worth[moves]
            if play is not None:
                value = choices.total(here * play[moves])
            elif lock is None:
                value = choices.best(here)
            else:
                top = choices.best(np.where(lock.open[moves], here, -np.inf))
                value = choices.total(here * lock.fixed[moves]) + lock.free[decisions] * top
            lift.add(worth, value)
        given = worth[:deals] / self.layout.choices.spread(reached.chance + np.finfo(worth.dtype).tiny)
        return Values(given, np.vecdot(worth[deals:], self._dealt))

    def gains(self, forward: Forward, lock: Lock | None = None) -> Floats:
        """What each seat's best response would add to its value."""
        return np.maximum(self.values(forward, best=True, lock=lock).seats - self.values(forward).seats, 0)

    def flop_gains(self, forward: Forward) -> Floats:
        """For each batch of flops, the most that a seat could gain there."""
        most = []
        for batch, place, played, chance in zip(
            self.flops, self.flop_places, forward.flops, forward.reached.flop_chances, strict=True
        ):
            before = forward.reach[self.layout.previous_of_row[place.rows]]
            reach = forward.reach[place.rows] + AS_IF_CHOSEN * before
            gains = (batch.gains(played) * chance * reach) @ PRIOR
            most.append(np.bincount(batch.players.ravel(), gains.ravel()).max())
        return np.array(most).clip(min=0)

    def chances(self, forward: Forward) -> Floats:
        """The share of the deals at the start in which each move is made."""
        layout = self.layout
        made = (forward.reach[: len(layout.moves)] * layout.choices.spread(forward.reached.chance)) @ PRIOR
        return np.asarray(made / (layout.start.reach @ PRIOR)[layout.mover])

    def frequencies(self, forward: Forward) -> Floats:
        """Each move's share of the combos that get to its decision."""
        return self.layout.choices.shares(forward.reach[: len(self.layout.moves)] @ PRIOR)
