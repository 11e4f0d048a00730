"""Clearing what learning leaves behind, so that a solution's play agrees with the values shown beside it.

Mistakes at rare decisions hardly count towards the exploitability, but a reader sees them. Each change is
kept only if the strategy stays within the tolerance: a reply that looks wrong may be what deters a move.
"""

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array
from gtolab.solver.locks import Lock
from gtolab.solver.model import Forward, Model, Strategy
from gtolab.solver.responses import respond
from gtolab.solver.trembles import rarest

# What a solution promises: at a decision that COMES_UP, no VISIBLE action loses more than CLEAR_LOSS. Tighter
# limits cost iterations. The shares are just under the round figures that the docs give.
COMES_UP = 9e-4  # the share of deals that get to the decision
VISIBLE = 0.095  # a grid shows a hand that gets there this often, and an action that it takes this often
CLEAR_LOSS = 0.25  # in bb
COMMON = (
    0.01  # a decision with this chance is shown as it was measured; a rarer one can be solved again later
)

# How hard to tidy. More makes cleaner grids, but is refused more often for leaving the tolerance.
SMALL_LOSS = 0.05  # in bb: the first pass drops every action that loses more
NEARLY_CLEAR_LOSS = 0.8 * CLEAR_LOSS  # later passes drop what might turn into a clear loss
THIN = 5  # drop an action if no hand plays it half the time and its frequency is under THIN times `rarest`
PASSES = 4


def losses(model: Model, forward: Forward, lock: Lock | None) -> Floats:
    """What each move loses against the best free one: [move, hand]. A locked move loses nothing."""
    worth, choices = model.values(forward).moves, model.layout.choices
    free = np.broadcast_to(lock.open & (choices.spread(lock.free) > 0) if lock else True, worth.shape)
    return np.where(free, choices.spread(choices.best(np.where(free, worth, -np.inf))) - worth, 0)


def _shown(model: Model, forward: Forward) -> Array:
    """Whether a grid shows each move for each hand."""
    layout = model.layout
    return (forward.strategy[0] > VISIBLE) & layout.choices.spread(forward.reach[layout.previous] > VISIBLE)


def _decision_chances(model: Model, forward: Forward) -> Floats:
    return model.layout.choices.total(model.chances(forward))


def worst_shown_losses(model: Model, forward: Forward, lock: Lock | None) -> Floats:
    """At each decision, the most that any action on its grid loses."""
    return model.layout.choices.best((losses(model, forward, lock) * _shown(model, forward)).max(axis=1))


def chance_of_losers(model: Model, forward: Forward, lock: Lock | None, least: float = COMES_UP) -> float:
    """The summed chances of the decisions, likelier than `least`, whose grids play a clear loser."""
    chances = _decision_chances(model, forward)
    return float(chances[(chances > least) & (worst_shown_losses(model, forward, lock) > CLEAR_LOSS)].sum())


def _without(model: Model, forward: Forward, lock: Lock | None, loss: Floats, unwanted: Array) -> Forward:
    """The strategy with the `unwanted` cells handed to the best other action; itself, if there are none."""
    choices, play = model.layout.choices, forward.strategy[0]
    others = np.where(unwanted | (~lock.open if lock else False), -np.inf, -loss)
    has_other = choices.spread(choices.best(others) > -np.inf)
    dropped = (play - (lock.fixed if lock else 0)) * (unwanted & has_other)
    if not dropped.any():
        return forward
    play = play - dropped + choices.first_best(others) * choices.spread(choices.total(dropped))
    return model.forward([play, *forward.strategy[1:]], forward.trembles)


def tidy(model: Model, forward: Forward, lock: Lock | None, tolerance: float) -> Forward:
    """The first step changes so many cells that it often leaves the tolerance. The two others seldom do.

    Filling in comes first as well as last, as it can raise the value of an action that a hand does not take.
    """
    forward = forward._replace(strategy=_filled_in(model, forward, lock))  # too rare to change a range
    for step in (_drop_losers, _drop_rare_actions, _drop_common_losers):
        forward = step(model, forward, lock, tolerance)
    return model.forward(_filled_in(model, forward, lock), forward.trembles)


def _drop_rare_actions(model: Model, forward: Forward, lock: Lock | None, tolerance: float) -> Forward:
    """The strategy without the moves that are hardly made, or without as many as the tolerance allows.

    The reply to one was learnt against every hand that is tempted, and looks absurd against the few left.
    """
    choices, frequencies = model.layout.choices, model.frequencies(forward)
    arrives = choices.spread(forward.reach[model.layout.previous] > VISIBLE)
    nobodys_choice = (forward.strategy[0] * arrives).max(axis=1) < 0.5
    thin = nobodys_choice & (frequencies < THIN * rarest(tolerance))
    rare = frequencies < rarest(tolerance)
    common = choices.spread(_decision_chances(model, forward) > COMMON)
    loss = losses(model, forward, lock)
    for unwanted in (rare | thin, rare, rare & common):
        changed = _without(model, forward, lock, loss, unwanted[:, None])
        if changed is forward or model.gains(changed, lock).max() <= tolerance:
            return changed
    return forward


def _drop_losers(model: Model, forward: Forward, lock: Lock | None, tolerance: float) -> Forward:
    """The strategy without any action that loses much."""
    small_loss = CLEAR_LOSS / 2 if model.flops else SMALL_LOSS  # play after the flop leaves more noise
    comes_up = model.layout.choices.spread(_decision_chances(model, forward) > COMES_UP)[:, None]
    changed, losers = forward, chance_of_losers(model, forward, lock)
    for attempt in range(PASSES):
        before, loss = changed, losses(model, changed, lock)
        looked_at = comes_up | (before.strategy[0] < VISIBLE)  # the rest is settled when it is asked about
        changed = _without(
            model, before, lock, loss, looked_at & (loss > (NEARLY_CLEAR_LOSS if attempt else small_loss))
        )
        if changed is before or model.gains(changed, lock).max() > tolerance:
            break
        if (after := chance_of_losers(model, changed, lock)) <= losers:
            forward, losers = changed, after
        if not after:
            break
    return forward


def _drop_common_losers(model: Model, forward: Forward, lock: Lock | None, tolerance: float) -> Forward:
    """The strategy without the few clear losers at common decisions, if that leaves none there."""
    changed = forward
    for _ in range(PASSES):
        if not chance_of_losers(model, changed, lock, COMMON):
            break
        loss = losses(model, changed, lock)
        common = model.layout.choices.spread(_decision_chances(model, changed) > COMMON)[:, None]
        changed = _without(model, changed, lock, loss, common & _shown(model, changed) & (loss > CLEAR_LOSS))
    if changed is forward or chance_of_losers(model, changed, lock, COMMON):
        return forward
    return changed if model.gains(changed, lock).max() <= tolerance else forward


def _filled_in(model: Model, forward: Forward, lock: Lock | None) -> Strategy:
    """A hand that never gets to a decision has no average worth showing, so it plays its best action."""
    return respond(model, forward, forward.reach[model.layout.previous] < 1e-9, lock)
