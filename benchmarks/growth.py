"""How a solve's time and memory grow with the seats, in a PKO with uneven stacks."""

from collections.abc import Callable, Iterator

from benchmarks.jobs import SHORT, STACKS, solve
from benchmarks.timing import by_itself, once, peak_memory, seconds
from gtolab import preflop, push_fold


def measure(game: Callable, stacks: list[int]) -> list[str]:
    solve(game, stacks[:4], left=150)()  # loads the shipped tables
    job = solve(game, stacks, left=150)
    return [seconds(once(job)), f"{len(job().results.whole.profile.play):,}", peak_memory()]


def table() -> Iterator[list[str]]:
    yield ["Seats", "`push_fold`", "Decisions", "Peak memory", "`preflop`", "Decisions", "Peak memory"]
    for seats in range(4, 10):
        short, deep = SHORT[:seats], [*STACKS, 30][:seats]
        yield [str(seats), *by_itself(measure, push_fold, short), *by_itself(measure, preflop, deep)]
