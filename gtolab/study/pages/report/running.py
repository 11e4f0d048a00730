"""A review that goes on in the background, and keeps each verdict whether or not a page is open."""

from collections.abc import Collection
from concurrent.futures import Executor
from threading import Event as Signal
from threading import Thread

from gtolab.games.batches import ALL_CORES, run_batch
from gtolab.study.judging.order import likeliest_first
from gtolab.study.judging.review import review_hand
from gtolab.study.store import Event, Job


class Run:
    """`finished` counts the hands that have come back, so that a page can tell whether there is news."""

    def __init__(self, executor: Executor | None) -> None:
        self._executor, self._stop = executor, Signal()
        self._thread: Thread | None = None
        self._in_hand: set[str] = set()
        self.finished = 0

    @property
    def going(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, events: Collection[Event]) -> None:
        """Work on all that these tournaments still lack, and on nothing else."""
        waiting = [(event, job) for event in events for job in event.waiting()]
        if self.going and self._in_hand == {job.key for _, job in waiting}:
            return
        self.stop()
        if waiting:
            self._stop, self._in_hand = Signal(), {job.key for _, job in waiting}
            self._thread = Thread(target=self._work, args=(waiting,), daemon=True)
            self._thread.start()

    def _work(self, waiting: list[tuple[Event, Job]]) -> None:
        jobs = {place: waiting[place][1][1:] for place in likeliest_first([job.hand for _, job in waiting])}
        for place, outcome in run_batch(review_hand, jobs, self._executor or ALL_CORES, self._stop):
            event, job = waiting[place]
            event.record(job, outcome)
            self._in_hand.discard(job.key)
            self.finished += 1

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def stop(self) -> None:
        """Keep what is done, and drop the rest."""
        self._stop.set()
        self.wait()
