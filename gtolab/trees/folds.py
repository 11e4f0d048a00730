"""What a fold is worth. Under ICM a seat that folds still gains when the others collide.

The folded cards play no part in this, so it is one number for each fold.
"""

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.trees.indexing import Products, adder
from gtolab.trees.layout import Layout
from gtolab.trees.payoffs import Payoffs
from gtolab.trees.showdowns import unblocked


class Folds:
    """The folds of one tree, in the order of their moves."""

    def __init__(self, layout: Layout, pay: Payoffs) -> None:
        self._layout, self._pay = layout, pay
        self.nodes = [node for node in layout.moves if node.line[-1] == "fold"]
        number = {layout.row[node.line]: number for number, node in enumerate(self.nodes)}
        below = [(number[row], k) for k, leaf in enumerate(layout.leaves) for row in layout.folds(leaf)]
        folds, leaves = np.array(below, dtype=np.intp).reshape(-1, 2).T
        self._seats = np.array([node.actors[-1] for node in self.nodes], dtype=np.intp)
        self._below = adder(folds, leaves, (len(self.nodes), len(layout.leaves)))
        self._chance = Products([layout.path[leaf.line] for leaf in layout.leaves])
        # For each move, the latest move of an opponent who is still in; failing that, a deal.
        faced = [
            [len(layout.moves), *(row for row in layout.path[node.line[:-1]] if layout.mover[row] in rivals)][
                -1
            ]
            for node in layout.moves
            for rivals in [set(node.live) - {node.actors[-1]}]
        ]
        self._faced = np.array(faced, dtype=np.intp)

    def values(self, ranges: Floats, pairs: Floats, finishes: Floats) -> Floats:
        """Each fold's value to its seat, from the two-way pots' values [leaf, seat] and three-way finishes."""
        leaves = [self._pay.walks[:, 0], pairs, np.einsum("lf,lfs->ls", finishes, self._pay.triples)]
        often = np.einsum("mh,mh->m", ranges[: len(self._faced)], unblocked(ranges)[self._faced])
        chance = self._chance(self._layout.choices.shares(often))
        totals = self._below @ (chance[:, None] * np.concatenate(leaves))
        return np.asarray(totals[np.arange(len(totals)), self._seats] / (self._below @ chance))
