"""Card removal: how likely the other seats' actions are, as seen by a seat that holds a given hand.

The seat's own cards are removed from each opponent's range exactly, so heads-up nothing is approximated.
With more seats, each third party that has acted tilts that range towards the cards that it seldom holds.
Folders, for one, hold few aces. That is the first-order term of dealing all the hands together.
"""

from typing import NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.showdowns import unblocked
from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Choices, Rows, adder, indices
from gtolab.solver.layout import Layout


class Tilts(NamedTuple):
    """How much likelier the third parties' actions make each hand."""

    views: Floats  # move as someone sees it, hand
    leaves: Floats  # leaf, hand: from the seats that have folded


class Removal:
    """The chance that the others lead the hand to each *point*: a node as one seat sees it.

    A *view* is a decision as seen by a seat that is not on turn. All who have yet to act share one view,
    and so one point.
    """

    def __init__(self, layout: Layout) -> None:
        self.points = {layout.first.line: [0] * layout.seats}  # by node and seat
        self._levels: list[tuple[slice, Rows]] = []  # each level's points, and their parents
        seen: list[int] = []  # the moves of each view; each leads to one point
        sizes: list[int] = []
        third_parties: list[list[int]] = []
        count, deals, before = 1, len(layout.moves), layout.start.node.actors
        for nodes in layout.levels:
            parents: list[int] = []
            for node in nodes:
                here, latest, moves = self.points[node.line], layout.latest[node.line], layout.at(node)
                acted = {
                    seat
                    for seat in node.actors
                    if seat != node.seat and (latest[seat] < deals or seat in before)
                }
                after = [list(here) for _ in node.actions]
                views: dict[int | None, int] = {}
                for seat in node.betting.live:
                    if seat == node.seat:
                        continue
                    viewer = seat if seat in acted else None
                    if viewer not in views:
                        views[viewer] = count + len(parents)
                        parents += [here[seat]] * len(after)
                        seen += range(moves.start, moves.stop)
                        sizes.append(len(after))
                        third_parties.append([latest[other] for other in acted if other != seat])
                    for number, points in enumerate(after):
                        points[seat] = views[viewer] + number
                self.points |= {
                    stop.line: points for stop, points in zip(layout.after[node.line], after, strict=True)
                }
            self._levels.append((slice(count, count + len(parents)), indices(parents)))
            count += len(parents)

        for leaf in layout.leaves:
            latest = layout.latest[leaf.line]
            third_parties.append(
                [latest[seat] for seat in range(layout.seats) if seat not in leaf.betting.live]
            )
        self.count, self._seen, self._views = count, indices(seen), Choices(sizes)
        owners = np.repeat(np.arange(len(third_parties)), [len(rows) for rows in third_parties])
        tilting = [row for rows in third_parties for row in rows]
        self._third_parties = adder(owners, tilting, (len(third_parties), layout.rows))

    def tilts(self, ranges: Floats) -> Tilts:
        left = unblocked(ranges)
        tilts = np.exp(self._third_parties @ np.log(left / (left @ PRIOR)[:, None], dtype=np.float32))
        return Tilts(self._views.spread(tilts), tilts[len(self._views.first) :])

    def chances(self, ranges: Floats, tilts: Tilts | None) -> Floats:
        """[point, hand], from the range that makes each move."""
        held = ranges.take(self._seen, axis=0)
        if tilts:
            held *= tilts.views
        chances = np.ones((self.count, 169), ranges.dtype)
        left = unblocked(held)
        np.divide(left, self._views.spread(self._views.total(left)), out=chances[1:])
        for points, parents in self._levels[1:]:
            chances[points] *= chances.take(parents, axis=0)
        return chances
