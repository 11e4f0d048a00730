"""What a solve found, kept by line: all that a solution shows, with no model behind it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.money.stakes import PARTS
from gtolab.solver.layout import Start
from gtolab.solver.leaves import can_play_flop, has_betting_left
from gtolab.solver.left_out import left_out_gains
from gtolab.solver.locks import Lock
from gtolab.solver.model import Forward, Model
from gtolab.solver.payoffs import Ledger, Payoffs
from gtolab.solver.profile import Profile, by_line, profile_of, replay
from gtolab.solver.tidying import CLEAR_LOSS, COMES_UP, worst_shown_losses
from gtolab.trees.actions import Line

RARE_LOSS = 0.1  # in bb: a rare decision whose grid plays an action that loses more is not settled


class Findings(NamedTuple):
    """Values are big blinds gained in the hand. Chances are shares of the deals that get to the start."""

    reach: Floats  # seat, hand: the ranges at the start
    profile: Profile
    worth: Mapping[Line, Floats]  # by decision: action, hand
    chances: Mapping[Line, Floats]  # by decision: action
    unsettled: frozenset[Line]  # rare decisions that are to be solved by themselves before they are shown
    values: Floats  # seat
    gains: Floats  # seat: from a best response
    left_out: Floats  # seat: an estimate of the further gain at decisions that were not explored
    unexplored: float  # the chance of getting past what was explored
    checked_down: float  # the chance of a flop with too many players to play it
    history: tuple[tuple[int, float], ...] = ()  # the exploitability at each iteration that was checked

    @property
    def accuracy(self) -> float:
        """The most that a seat could gain on the whole tree."""
        return float((self.gains + self.left_out).max())


def findings_of(
    model: Model, forward: Forward, lock: Lock | None = None, settle_below: float = 0
) -> Findings:
    """A decision with a chance of `settle_below` or more is shown as it is, however poor its play."""
    layout, values, profile = model.layout, model.values(forward), profile_of(model, forward)
    chances, explored = model.chances(forward), profile.explored
    unexplored, checked_down, edge = 0.0, 0.0, set()
    for move, stop, chance in zip(layout.moves, layout.stops, chances.tolist(), strict=False):
        if stop is not move or (can_play_flop(stop) and stop.line not in explored):
            unexplored += chance
            edge.add(move.line[:-1])
        elif has_betting_left(stop) and stop.line not in explored:
            checked_down += chance
    unsettled = set()
    if settle_below:
        met = layout.choices.total(chances)
        rare = met <= COMES_UP
        shows_loser = worst_shown_losses(model, forward, lock) > np.where(rare, RARE_LOSS, CLEAR_LOSS)
        for number, node in enumerate(layout.decisions):
            if met[number] < settle_below and (shows_loser[number] or (rare[number] and node.line in edge)):
                unsettled.add(node.line)
    gains = np.maximum(model.values(forward, best=True, lock=lock).seats - values.seats, 0)
    return Findings(
        layout.start.reach,
        profile,
        by_line(model, values.moves),
        by_line(model, chances),
        frozenset(unsettled),
        values.seats,
        gains,
        left_out_gains(model, forward),
        unexplored,
        checked_down,
    )


def bounty_gains(start: Start, profile: Profile, ledger: Ledger) -> dict[Line, Floats]:
    """What each action gains in bounty now and in bounties later, by decision: [part, action, hand]."""
    parts = []
    for part in range(1, len(PARTS)):
        model = Model(start, profile.explored, Payoffs(ledger, part))
        parts.append(model.values(replay(model, profile)).moves)
    return {line: rows.swapaxes(0, 1) for line, rows in by_line(model, np.stack(parts, axis=1)).items()}
