"""Best responses, and the two old ways of chaining them towards an equilibrium."""

from collections.abc import Iterator

import numpy as np

from gtolab.solver.indexing import Array
from gtolab.solver.locks import Lock
from gtolab.solver.model import Forward, Model, Strategy


def even_mix(model: Model, lock: Lock | None) -> Strategy:
    """The locked play, with what it leaves free shared evenly, and a rough guess after the flop."""
    choices = model.layout.choices
    play = choices.shares(np.ones((len(model.layout.moves), 169)) * (lock.open if lock else 1))
    if lock:
        play = lock.fixed + choices.spread(lock.free) * play
    return [play, *(flops.guess() for flops in model.flops)]


def respond(model: Model, forward: Forward, where: Array | None, lock: Lock | None = None) -> Strategy:
    """The strategy with the best action put in wherever `where[decision, hand]` is true, or everywhere."""
    choices = model.layout.choices
    worth = model.values(forward, best=True, lock=lock).moves
    if lock is not None:
        worth = np.where(lock.open, worth, -np.inf)
    best = choices.first_best(worth)
    if lock is not None:
        best = lock.fixed + choices.spread(lock.free) * best
    return [
        best if where is None else np.where(choices.spread(where), best, forward.strategy[0]),
        *forward.strategy[1:],
    ]


def best_response(model: Model, forward: Forward, seat: int) -> Strategy:
    """The strategy with one seat's play, before the flop and after, replaced by its best."""
    best = respond(model, forward, None)[:1]
    best += [flops.best(played) for flops, played in zip(model.flops, forward.flops, strict=True)]
    return [np.where(*arrays) for arrays in zip(_cells(model, seat), best, forward.strategy, strict=True)]


def take_turns(model: Model, strategy: Strategy, average: bool) -> Iterator[Forward]:
    """Rounds in which each seat in turn replies to the others: to their latest play, or their average."""
    forward = model.forward(strategy)
    totals = [array * 1e-20 for array in strategy]
    while True:
        for seat in range(model.layout.seats):
            forward = model.forward(best_response(model, forward, seat))
            if average:
                # A reply counts at a decision as often as it brings the hand there.
                cells = _cells(model, seat)
                reach = [
                    forward.reach[: len(model.layout.moves)],
                    *(played.reach for played in forward.flops),
                ]
                totals = [total + own * part for total, own, part in zip(totals, cells, reach, strict=True)]
                mixes = [model.layout.choices.shares(totals[0])]
                mixes += [flops.shares(total) for flops, total in zip(model.flops, totals[1:], strict=True)]
                forward = model.forward(
                    [np.where(*a) for a in zip(cells, mixes, forward.strategy, strict=True)]
                )
        yield forward


def _cells(model: Model, seat: int) -> list[Array]:
    """Which entries of a Strategy are the seat's own."""
    cells = [(model.layout.mover == seat)[:, None]]
    for flops in model.flops:
        seat_of_row = flops.players[flops.tree.player_of_row, flops.tree.flop_of_row]
        cells.append((seat_of_row == seat)[:, None, None])
    return cells
