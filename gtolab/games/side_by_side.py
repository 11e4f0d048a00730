"""Several games sharpened at once, such as one table as a classic and as a PKO, on a core each."""

import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from gtolab.games.batches import ALL_CORES, run_batch
from gtolab.games.game import Game, Solution, remember

# In bb. A game that a worker is solving is also solved this far here, so that there is a fair draft to show
# meanwhile. A closer figure gives a better draft, and holds up the first game for longer.
DRAFT = 0.05


def side_by_side(games: Sequence[Game | Solution]) -> Iterator[list[Solution]]:
    """Ever better solutions of the games, up to those that `solve` gives. A solution stands as it is."""
    runs = {place: game.sharpen() for place, game in enumerate(games) if isinstance(game, Game)}
    latest = [game if isinstance(game, Solution) else next(runs[place]) for place, game in enumerate(games)]
    slow = [place for place in runs if _is_worth_a_worker(latest[place])]
    jobs = {place: (latest[place].game,) for place in slow[1:]}
    stop, started = Event(), time.monotonic()
    with ThreadPoolExecutor(1) as thread:
        elsewhere = thread.submit(dict, run_batch(Game.solve, jobs, ALL_CORES, stop))
        try:
            yield list(latest)
            while here := [p for p in runs if _goes_on(latest[p], DRAFT if p in jobs else 0)]:
                for place in here:
                    latest[place] = next(runs[place])
                yield list(latest)
            waiting = {p: found for p, found in elsewhere.result().items() if latest[p].tolerance is None}
        finally:
            stop.set()
    for place, found in waiting.items():
        if isinstance(found, Solution):
            remember(found, time.monotonic() - started)
        latest[place] = latest[place].game.solve()  # with its warnings, and solved here if the worker failed
    if waiting:
        yield latest


def _goes_on(solution: Solution, until: float) -> bool:
    return solution.tolerance is None and solution.exploitability >= until


def _is_worth_a_worker(draft: Solution) -> bool:
    """A worker takes a second to start, which is much of a solve with no flops or with under four players."""
    players = len(draft.game.start.node.betting.live)
    return draft.tolerance is None and draft.game.has_flops and players > 3 and (os.cpu_count() or 1) > 1
