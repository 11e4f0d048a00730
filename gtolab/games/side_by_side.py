"""Several games sharpened at once, such as one table as a classic and as a PKO, on a core each."""

import os
import time
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from gtolab.games.batches import ALL_CORES, finish_batch
from gtolab.games.game import Game, Solution, remember

# Workers start afresh, so the drafts made here are extra work. The first alone is too rough to show for long.
DRAFTS_HERE = 2
FEWEST_PLAYERS = 6  # a smaller game is done here before workers would have caught up


def side_by_side(games: Sequence[Game | Solution]) -> Iterator[list[Solution]]:
    """Ever better solutions of the games, up to those that `solve` gives. A solution stands as it is."""
    runs = [game.sharpen() if isinstance(game, Game) else iter([game]) for game in games]
    latest: list[Solution] = []
    for drafts, step in enumerate(zip_longest(*runs), 1):
        latest = [solution or latest[place] for place, solution in enumerate(step)]
        yield latest
        slow = {place: (draft.game,) for place, draft in enumerate(latest) if _is_worth_a_worker(draft)}
        if drafts == DRAFTS_HERE and len(slow) > 1 and (os.cpu_count() or 1) > 1:
            started = time.monotonic()
            done = finish_batch(Game.solve, slow, ALL_CORES, "table")
            if len(done) < len(slow):
                raise KeyboardInterrupt  # which `finish_batch` has caught
            for found in done.values():
                if isinstance(found, Solution):
                    remember(found, time.monotonic() - started)
            # This gives any warnings, and solves a game here if its worker failed.
            yield [game.solve() if isinstance(game, Game) else game for game in games]
            return


def _is_worth_a_worker(draft: Solution) -> bool:
    players = len(draft.game.start.node.betting.live)
    return draft.tolerance is None and draft.game.has_flops and players >= FEWEST_PLAYERS
