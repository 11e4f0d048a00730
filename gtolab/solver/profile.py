"""Everyone's play and what it is worth, kept by line, so that it outlives the arrays of any one model."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array
from gtolab.solver.model import Forward, Model, Strategy
from gtolab.trees.actions import Line


class Profile(NamedTuple):
    """Play at each explored decision and flop."""

    play: Mapping[Line, Floats]  # action, hand
    trembles: Mapping[Line, Floats]  # the same: too rare to change a value, but they give each line a range
    flops: Mapping[Line, Array] | None  # row, class, bucket; None if a file left it out

    @property
    def explored(self) -> set[Line]:
        return {*self.play, *(self.flops or ())}


def by_line(model: Model, rows: Array) -> dict[Line, Array]:
    """An array with a row for each move, split by decision."""
    return {node.line: rows[model.layout.at(node)] for node in model.layout.decisions}


def profile_of(model: Model, forward: Forward) -> Profile:
    play, *after_flop = forward.strategy
    flops = {
        line: strategy[rows]
        for batch, strategy in zip(model.flops, after_flop, strict=True)
        for line, rows in batch.rows.items()
    }
    return Profile(by_line(model, play), by_line(model, forward.trembles + np.zeros(play.shape)), flops)


def replay(model: Model, profile: Profile) -> Forward:
    """The pass down, for a profile that has all of the model's decisions and flops."""
    play, trembles = (
        np.concatenate([np.empty((0, 169)), *(rows[node.line] for node in model.layout.decisions)])
        for rows in (profile.play, profile.trembles)
    )
    strategy: Strategy = [play]
    after_flop = profile.flops or {}
    for batch in model.flops:
        strategy.append(np.empty(batch.shape, np.float32))
        for line, rows in batch.rows.items():
            strategy[-1][rows] = after_flop[line]
    return model.forward(strategy, trembles)
