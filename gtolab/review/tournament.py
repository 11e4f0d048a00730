"""Many hands reviewed into one table, on all cores or on any `concurrent.futures.Executor`."""

import math
import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeAlias

import pandas as pd

from gtolab.errors import InputError, warn
from gtolab.money import ChipEV
from gtolab.money.stakes import Stakes, check_spot
from gtolab.review.judging import judge_quickly
from gtolab.review.spot import Spot, spoken
from gtolab.solver.progress import listening
from gtolab.study.histories import HandHistory
from gtolab.text import quote

StakesOfHands: TypeAlias = Stakes | Callable[[HandHistory], Stakes | None] | None

NOT_JUDGED = "Not judged"
IN_CHIPS = "In chip EV, as no prizes were given."
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class Row(NamedTuple):
    """One decision of the hero's. `loss` is in big blinds."""

    hand: str
    seat: str
    cards: str
    line: str
    action: str
    best: str
    loss: float
    verdict: str
    note: str


def review_hands(
    hands: Iterable[HandHistory],
    stakes: StakesOfHands = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """A row for each of the hero's decisions before the flop, in the order of the hands.

    `stakes` is one for all, or a function of the hand; without any, the review is in chip EV. The "loss" is
    what the "best" action is worth less what the played one is, in big blinds. The "verdict" is "Right",
    "Close" or "Mistake". A hand that fails, or that an interrupt leaves unfinished, has a loss of NaN and the
    reason in its "note"; the others stand.
    """
    from tqdm import tqdm

    listed = list(hands) if isinstance(hands, Iterable) and not isinstance(hands, str | bytes) else [hands]
    histories = [hand for hand in listed if isinstance(hand, HandHistory)]
    if len(histories) < len(listed):
        raise InputError(f"The hands are {quote(hands)}. Give the list that read_hands returns.")
    if not (stakes is None or isinstance(stakes, Stakes) or callable(stakes)):
        raise InputError(
            f"The stakes are {quote(stakes)}. Give ChipEV(), Classic(...), PKO(...), or a function that "
            "gives them for a hand."
        )
    if watched := sum(not (hand.hero and hand.cards) for hand in histories):
        warn(f"{watched} of the hands show no hero's cards, and have no rows.")
    histories = [hand for hand in histories if turns(hand)]
    rows: dict[int, list[Row]] = {}
    with _workers(executor, len(histories)) as pool, suppress(KeyboardInterrupt):
        futures = {}
        try:
            for number, hand in enumerate(histories):
                futures[submit(pool, hand, stakes)] = number
            for future in tqdm(as_completed(futures), "Reviewing", len(futures), False, unit="hand", delay=2):
                rows[futures[future]] = rows_of(histories[futures[future]], future)
        finally:
            if pool is executor:  # after an interrupt, nobody is waiting for the rest
                for future in futures:
                    future.cancel()
    if len(rows) < len(histories):
        said = f"The review was interrupted with {len(histories) - len(rows)} of {len(histories)} hands left."
        warn(said)
    for number, hand in enumerate(histories):
        rows.setdefault(number, [_unjudged(hand, turn, "Interrupted.") for turn in turns(hand)])
    frame = pd.DataFrame([row for number in sorted(rows) for row in rows[number]], columns=Row._fields)
    return frame.astype({"loss": float})


@contextmanager
def _workers(executor: Executor | None, jobs: int) -> Iterator[Executor]:
    """The executor given, which is left running, or one of our own."""
    if executor is not None:
        yield executor
    elif jobs < 2 or multiprocessing.current_process().daemon:  # a daemon may not start processes
        thread = ThreadPoolExecutor(1)
        try:
            yield thread
        finally:
            thread.shutdown(wait=False, cancel_futures=True)
    else:
        with all_cores(jobs) as pool:
            yield pool


@contextmanager
def all_cores(most: float = math.inf) -> Iterator[Executor]:
    """A process for each core, all ended on leaving. That fails if a waiting future has been cancelled."""
    import loky  # its processes need no `__main__` guard in a reader's script, and can be ended at once

    pool = loky.ProcessPoolExecutor(min(loky.cpu_count(), most), env=ONE_THREAD)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def submit(pool: Executor, hand: HandHistory, stakes: StakesOfHands) -> "Future[list[Row]]":
    """A notebook's function cannot reach a fresh process, but the stakes that it gives can."""
    try:
        return pool.submit(review_hand, hand, stakes(hand) if callable(stakes) else stakes)
    except Exception as error:
        future: Future[list[Row]] = Future()
        future.set_exception(error)
        return future


def rows_of(hand: HandHistory, future: "Future[list[Row]]") -> list[Row]:
    """Whatever went wrong, a worker's death included, the other hands stand."""
    try:
        return future.result()
    except Exception as error:
        return [_unjudged(hand, turn, _reason(error)) for turn in turns(hand)]


def turns(hand: HandHistory) -> list[int]:
    """Where the hero's decisions stand among a hand's actions."""
    return [turn for turn, action in enumerate(hand.actions) if action.seat == hand.hero and hand.cards]


def spot_of(hand: HandHistory, turn: int, stakes: Stakes | None) -> Spot:
    assert hand.cards
    stakes = ChipEV() if stakes is None else stakes
    check_spot(hand.table, stakes)
    return Spot(hand.table, stakes, hand.actions, turn, hand.cards)


def review_hand(hand: HandHistory, stakes: Stakes | None) -> list[Row]:
    """A hand's decisions go together, as they share their solves."""
    rows = []
    for turn in turns(hand):
        try:
            with listening(None):
                row = _row(hand, spot_of(hand, turn, stakes))
        except Exception as error:  # whatever it was, the other decisions stand
            row = _unjudged(hand, turn, _reason(error))
        if stakes is None:
            row = row._replace(note=f"{IN_CHIPS} {row.note}".strip())
        rows.append(row)
    return rows


def _row(hand: HandHistory, spot: Spot) -> Row:
    if spot.outside:
        row = _unjudged(hand, spot.turn, spot.outside)
        return row if row.action == "fold" else row._replace(best=row.action, loss=0.0, verdict="Right")
    found = judge_quickly(spot)
    notes = [str(assumed) for assumed in found.assumed]
    if found.verdict == "Close":
        notes.insert(0, f"A {found.other} is within the error of {found.close:.2f} bb.")
    best, loss = found.other if found.edge < 0 else spot.played, max(0.0, -found.edge_in_blinds)
    line = " ".join(spot.line)
    return Row(
        hand.number, spot.hero, spot.cards, line, spot.played, best, loss, found.verdict, " ".join(notes)
    )


def _unjudged(hand: HandHistory, turn: int, note: str) -> Row:
    *line, action = spoken(hand.actions)[: turn + 1]
    seat, cards = hand.actions[turn].seat, hand.cards or ""
    return Row(hand.number, seat, cards, " ".join(line), action, "", math.nan, NOT_JUDGED, note)


def _reason(error: BaseException) -> str:
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
