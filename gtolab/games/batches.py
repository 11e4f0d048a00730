"""Many jobs, run here, on all cores or on any `concurrent.futures.Executor`. One failure costs one job."""

import multiprocessing
import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread
from typing import Any, Final, Literal, TypeAlias, TypeVar

from gtolab.errors import InputError
from gtolab.solver.progress import listening, report

Key = TypeVar("Key")
Result = TypeVar("Result")
Workers: TypeAlias = Executor | Literal["all cores"] | None  # None is this process

ALL_CORES: Final = "all cores"
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
PAUSE = 0.1  # seconds between two looks at whether to stop


def run_batch(
    work: Callable[..., Result],
    jobs: Mapping[Key, tuple[Any, ...]],
    workers: Workers = None,
    stop: Event | None = None,
) -> Generator[tuple[Key, Result | Exception], None, None]:
    """Each job's key as it finishes, with `work(*arguments)` or the exception that it raised.

    Jobs start in the order given. Setting `stop`, or closing the generator, drops the rest. If a worker dies,
    the batch goes on in fresh processes on this machine, and only a job that kills its worker again fails.

    >>> list(run_batch(divmod, {"whole": (7, 2)}))
    [('whole', (3, 1))]
    """
    stop, waiting = stop or Event(), deque(jobs)

    def run_on(pool: Executor, queue: deque[Key], at_once: int) -> Generator[Any, None, list[Key]]:
        """Work through the queue. If the pool breaks, give the jobs that it had in hand."""
        running: dict[Future[Result], Key] = {}
        try:
            while (queue or running) and not stop.is_set():
                while queue and len(running) < at_once:
                    running[pool.submit(_quietly, work, *jobs[queue[0]])] = queue[0]
                    queue.popleft()
                for future in wait(running, PAUSE, FIRST_COMPLETED).done:
                    if isinstance(error := future.exception(), BrokenExecutor):
                        raise error
                    yield running.pop(future), error or future.result()
        except BrokenExecutor:
            return list(running.values())
        finally:
            if pool is workers:  # our own processes are ended instead
                for future in running:
                    future.cancel()
        return []

    if isinstance(workers, Executor):
        waiting.extendleft(reversed((yield from run_on(workers, waiting, len(waiting)))))
    # A daemon, such as a worker of `multiprocessing.Pool`, may not start processes.
    while waiting and not stop.is_set() and (workers is None or multiprocessing.current_process().daemon):
        key = waiting.popleft()
        try:
            outcome: Result | Exception = _quietly(work, *jobs[key])
        except Exception as error:
            outcome = error
        yield key, outcome
    while waiting and not stop.is_set():
        with _processes(len(waiting)) as (pool, count):
            suspects = yield from run_on(pool, waiting, count + 1)  # one more, so that no worker waits
        for key in suspects:
            with _processes(1) as (pool, _):
                if (yield from run_on(pool, deque([key]), 1)):
                    yield key, RuntimeError("Its worker died twice. It may have run out of memory.")


def finish_batch(
    work: Callable[..., Result], jobs: Mapping[Key, tuple[Any, ...]], workers: Workers, unit: str
) -> dict[Key, Result | Exception]:
    """`run_batch` to its end, behind a progress bar. After an interrupt, the unfinished keys are missing."""
    done: dict[Key, Result | Exception] = {}
    with suppress(KeyboardInterrupt), closing(run_batch(work, jobs, workers)) as outcomes:
        for key, outcome in _with_progress(outcomes, len(jobs), unit):
            done[key] = outcome
    return done


def explained(error: Exception) -> str:
    """Why a job failed, for a reader."""
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


def _with_progress(outcomes: Iterable[Result], count: int, unit: str) -> Iterator[Result]:
    from tqdm import tqdm

    watched = report(0, f"Solving {count} {unit}s")  # an explorer draws its own bar
    bar = tqdm(outcomes, "Solving", count, False, disable=watched, unit=unit, delay=2)
    for number, outcome in enumerate(bar, 1):
        yield outcome
        report(number / count, f"Solved {number} of {count} {unit}s")


def _quietly(work: Callable[..., Result], *arguments: Any) -> Result:
    with listening(None):
        return work(*arguments)


@contextmanager
def _processes(most: int) -> Iterator[tuple[Executor, int]]:
    """A process for each core, and how many. They end on leaving the block, or with this process."""
    import loky  # its processes need no `__main__` guard in a reader's script, and can be ended at once

    # loky takes a worker's caches for a leak, and starts a fresh one. No work is lost, so it need not say so.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")
    count, (theirs, ours) = min(loky.cpu_count(), most), multiprocessing.Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(count, initializer=_end_with_parent, initargs=(theirs,), env=ONE_THREAD)
    with theirs, ours:
        try:
            yield pool, count
        finally:
            pool.shutdown(kill_workers=True)


def _end_with_parent(pipe: Any) -> None:
    """Nothing is ever sent down the pipe. It closes when the parent ends, however that happens."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        os._exit(1)

    Thread(target=watch, daemon=True).start()
