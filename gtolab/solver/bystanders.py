"""What each stop is worth to a seat whose cards no longer matter.

Under ICM a seat that folds still gains when the others collide. The folded cards play no part in this, so
it is one number for each stop and seat.
"""

import numpy as np

from gtolab.cards.showdowns import unblocked
from gtolab.cards.tables import Floats
from gtolab.solver.indexing import indices
from gtolab.solver.layout import Layout


class Bystanders:
    def __init__(self, layout: Layout) -> None:
        self._choices = layout.choices
        self._leaves = indices([layout.row[leaf.line] for leaf in layout.leaves])
        self._decisions = indices([layout.row[node.line] for node in layout.decisions])
        self._depth = len(layout.levels)
        # For each decision, the row of the last opponent to have acted who is still in, whose cards are
        # removed from the range on turn. Failing that, one who has yet to act.
        faced = []
        for node in layout.decisions:
            rivals = [seat for seat in node.betting.live if seat != node.seat]
            rival = next((seat for seat in reversed(node.actors) if seat in rivals), rivals[0])
            faced.append(layout.latest[node.line][rival])
        self._faced = layout.choices.spread(indices(faced))

    def values(self, ranges: Floats, at_leaves: Floats) -> Floats:
        """[stop, seat], from the range that makes each move and the values [leaf, seat]."""
        moves = len(self._faced)
        often = self._choices.shares(np.vecdot(ranges[:moves], unblocked(ranges)[self._faced]))
        values = np.zeros((moves + 1, at_leaves.shape[1]))
        values[self._leaves] = at_leaves
        for _ in range(self._depth):  # each pass carries the leaves' values one action further up
            values[self._decisions] = self._choices.total(often[:, None] * values[:moves])
        return values
