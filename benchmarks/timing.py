"""Timing with no cached answers. The shipped tables stay loaded, as they do after a lesson's first cell."""

import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

SHIPPED = ("gtolab.cards", "gtolab.solver.leaves", "gtolab.views")


def forget() -> None:
    """Empty every cache in the package that could hold an answer."""
    for name, module in list(sys.modules.items()):
        if name.startswith("gtolab"):
            for thing in vars(module).values():
                if callable(getattr(thing, "cache_clear", None)) and not thing.__module__.startswith(SHIPPED):
                    thing.cache_clear()


def once(job: Callable[[], object]) -> float:
    forget()
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def runs(*jobs: Callable[[], object]) -> list[tuple[float, ...]]:
    """Seconds on the clock for each run of each job, after one run to load what it needs.

    The jobs take turns, so that a busy spell slows them alike: five times, or as often as fills five seconds.
    Slow ones stop after twenty seconds.
    """
    for job in jobs:
        job()
    rounds, start = [], time.perf_counter()
    while time.perf_counter() < start + (20 if len(rounds) < 5 else 5):
        rounds.append([once(job) for job in jobs])
    return list(zip(*rounds, strict=True))


def median(job: Callable[[], object]) -> float:
    return statistics.median(runs(job)[0])


def by_itself(function: Callable[..., Any], *args: object) -> Any:
    """Call a function in a process of its own, so that its memory can be told."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *args).result()


def peak_memory() -> str:
    if sys.platform != "linux":
        return "not measured"
    with open("/proc/self/status", encoding="ascii") as status:
        return next(f"{int(line.split()[1]) / 1000:.0f} MB" for line in status if line.startswith("VmHWM"))


def seconds(time_taken: float) -> str:
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{1000 * time_taken:.3g} ms"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"
