"""Jobs that have no open peer. Each runs in a process of its own, so that its memory can be told."""

import math
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import by_itself, peak_memory, runs, seconds, verdict
from gtolab import (
    Classic,
    Lookahead,
    Range,
    Table,
    Tournament,
    bubble_factors,
    icm,
    open_raise,
    postflop,
    preflop,
    push_fold,
    raise_shove_fold,
)
from gtolab.course import both_formats, sharpening

STACKS = [25, 40, 18, 33, 28, 45, 16, 22]
SHORT = [12, 20, 9, 16, 14, 22, 8, 11, 15]
Job = Callable[[], Any]


def solve(
    game: Callable, stacks: list[int], left: int = 0, entrants: int = 200, bounties: float = 0.5
) -> Job:
    table = Table(stacks, ante=0.125)
    event = Tournament(entrants=entrants, buy_in=200, paid=entrants * 3 // 20, bounty_share=bounties)
    stakes = event.stakes(table, left=left, spread=0.6) if left else None
    return lambda: game(table, stakes=stakes).solve()


def both(stacks: list[int], left: int) -> Job:
    """A table as a classic and as a PKO, as an explorer solves them."""
    return lambda: list(sharpening(both_formats(stacks, left)))


def field(players: int) -> Job:
    stacks, prizes = np.random.default_rng(0).lognormal(0, 0.8, players), 1 / np.arange(1, players * 0.15 + 1)
    return lambda: icm(stacks, prizes)


def factors(left: int) -> Job:
    table = Table(STACKS)
    stakes = Tournament(entrants=left, buy_in=200, paid=left * 3 // 20).stakes(table, left=left, spread=0.6)
    return lambda: bubble_factors(table, stakes)


def on_board(board: str, sizes: list[float]) -> Job:
    """The button against the BB, with about 550 combos each, 10 bb in the pot and 20 bb behind."""
    ranges = {"BB": Range(Range.top(0.5).weights - Range.top(0.05).weights), "SB": Range.top(0.45)}
    invested = dict.fromkeys(ranges, 5)
    return lambda: postflop(
        Table([25, 25]), board=board, ranges=ranges, invested=invested, sizes=sizes
    ).solve()


def ahead(stacks: Sequence[float], hands: float) -> Job:
    prizes = Classic([50, 30, 20, 14, 10, 8, 6, 5, 4][: len(stacks)])
    return lambda: push_fold(Table(stacks), Lookahead(prizes, hands)).solve()


JOBS: dict[str, tuple[Callable[[], Job], float | None]] = {
    "Raise/shove/fold, 10 bb": (lambda: solve(raise_shove_fold, [10, 10]), 0.03),
    "Raise/shove/fold, 50 bb": (lambda: solve(raise_shove_fold, [50, 50]), 0.03),
    "Push/fold, six seats, PKO, 1,000 left": (lambda: solve(push_fold, SHORT[:6], 1000, 1000), 0.3),
    "Push/fold, nine seats, PKO, 1,000 left": (lambda: solve(push_fold, SHORT, 1000, 1000), 0.5),
    "The same, 10,000 left": (lambda: solve(push_fold, SHORT, 10_000, 10_000), None),
    "`preflop`, blind against blind, 30 bb": (lambda: solve(preflop, [30, 30]), None),
    "`preflop`, from the button, 30 bb": (lambda: solve(partial(preflop, first="BTN"), [30] * 8), 1),
    "`preflop`, six seats, 30 bb": (lambda: solve(preflop, [30] * 6), 3),
    "`preflop`, eight seats, 30 bb, chip EV": (lambda: solve(preflop, [30] * 8), 10),
    "The same, PKO, uneven stacks, 32 left": (lambda: solve(preflop, STACKS, 32), 10),
    "That table as a classic and a PKO, with drafts": (lambda: both(STACKS, 33), None),
    "`open_raise`, eight seats, 30 bb": (lambda: solve(open_raise, [30] * 8), 3),
    "A river, three sizes": (lambda: on_board("Ks8d3s2h7c", [0.33, 0.75, math.inf]), 0.15),
    "A turn, one size": (lambda: on_board("Qd7s4s2h", [0.6]), None),
    "A turn, three sizes": (lambda: on_board("Qd7s4s2h", [0.33, 0.75, math.inf]), None),
    "One hand ahead, six seats": (lambda: ahead(SHORT[:6], 1), 3),
    "One hand ahead, nine seats": (lambda: ahead(SHORT, 1), 15),
    "Two hands ahead, six seats": (lambda: ahead(SHORT[:6], 2), 30),
    "A whole three-player tournament": (lambda: ahead([7.5] * 3, math.inf), 60),
    "8x8 bubble factors, 1,000 left, field included": (lambda: factors(1000), 0.03),
    "8x8 bubble factors, 10,000 left, field included": (lambda: factors(10_000), None),
    "ICM, 1,000 stacks, 150 paid": (lambda: field(1000), 0.1),
    "ICM, 10,000 stacks, 1,500 paid": (lambda: field(10_000), 3),
}


def measure(name: str) -> tuple[Sequence[float], str]:
    (times,) = runs(JOBS[name][0]())
    return times, peak_memory()


def row(name: str, times: Sequence[float], goal: float | None, memory: str = "") -> list[str]:
    usual = statistics.median(times)
    judged = [seconds(goal), verdict(usual <= goal)] if goal else ["", ""]
    return [name, seconds(min(times)), seconds(usual), *judged, memory]


def table() -> Iterator[list[str]]:
    yield ["Job", "Best", "Median", "Goal", "", "Peak memory"]
    for name, (_, goal) in JOBS.items():
        times, memory = by_itself(measure, name)
        yield row(name, times, goal, memory)
    usual = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # or each start would compile pandas afresh
    (times,) = runs(lambda: subprocess.run([sys.executable, "-c", "import gtolab"], env=usual, check=True))
    yield row("Starting Python and `import gtolab`", times, 1)
