"""An estimate of what each seat could gain at the decisions that a solve did not explore.

The model has every hand fold there, and the best few hands would rather go all-in. So each hand is credited
with what an all-in would win in chips against the biggest bettor and all who are all-in, with the other bets
as dead money. tests/solver/test_solver.py compares it with whole trees.
"""

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.showdowns import against_one
from gtolab.cards.tables import Floats
from gtolab.solver.model import Forward, Model


def left_out_gains(model: Model, forward: Forward) -> Floats:
    """By seat, in big blinds a deal."""
    layout, table = model.layout, model.payoffs.ledger.table
    ranges = forward.reach * PRIOR
    ranges /= ranges.sum(axis=1, keepdims=True)
    wins, ties = against_one(ranges)
    odds_against = 1 / (wins + ties / 2) - 1  # row, hand; against several ranges these about add up
    gains = np.zeros(layout.seats)
    for node, stop, chance in zip(layout.moves, layout.stops, model.chances(forward), strict=False):
        latest = layout.latest[stop.line]
        while node is not stop:  # the decisions that are passed over
            seat, betting = node.seat, node.betting
            others = sorted(set(betting.live) - {seat}, key=lambda other: -betting.bets[other])
            rivals = others[:1] + [other for other in others[1:] if betting.all_in(other)]
            stake = min(betting.depths[seat], max(betting.depths[rival] for rival in rivals))
            put_in = [
                betting.depths[s] if s in (seat, *rivals) else bet for s, bet in enumerate(betting.bets)
            ]
            pot = np.minimum(put_in, stake).sum() + table.antes.sum() + table.dead.sum()
            equity = 1 / (1 + odds_against[[latest[rival] for rival in rivals]].sum(axis=0))
            by_hand = equity * pot - max(stake - betting.bets[seat], 0)
            if len(node.actions) > 1:
                gains[seat] += chance * (by_hand.clip(min=0) @ ranges[latest[seat]])
            node = node.child(0)
    return gains
