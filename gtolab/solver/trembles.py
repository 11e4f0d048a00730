"""Trembles: slips by which every move is made now and then, even one that no hand wants to make.

Without them the reply to such a move would stop learning, and stay half-formed. The hands that tremble are
those that lose least by it, as in Myerson's proper equilibrium, so the reply is to a sensible range.
"""

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.solver.layout import Layout

TEMPTATION = 0.1  # in bb: a hand that loses this much more is e times less likely to tremble; less is jumpy
LEAST_REACH = 0.01  # a hand that gets to the decision less often than this does not tremble


def rarest(tolerance: float) -> float:
    """How often every move is made while the solver learns. More would bend the values by the tolerance."""
    return min(tolerance, 2e-3)


def trembles(layout: Layout, play: Floats, reach: Floats, worth: Floats, frequency: float) -> Floats:
    """What to add to the `play`, [move, hand], so that each move is made with at least this `frequency`."""
    choices, prior, added = layout.choices, PRIOR.astype(worth.dtype), np.zeros_like(play)
    arrive = reach[layout.previous]
    arrive /= (arrive @ prior)[:, None]
    lacking = frequency - (play * choices.spread(arrive)) @ prior
    rare = np.flatnonzero(lacking > 0)
    if rare.size:
        arrive, value = arrive[choices.decision[rare]], choices.total(worth * play)[choices.decision[rare]]
        loss = np.where(arrive < LEAST_REACH, np.inf, np.maximum(value - worth[rare], 0))
        odds = np.exp(np.maximum((loss.min(axis=1, keepdims=True) - loss) / TEMPTATION, -30))
        added[rare] = odds * (lacking[rare] / ((odds * arrive) @ prior))[:, None]
    return added
