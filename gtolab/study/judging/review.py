"""Many hands reviewed into one table, on all cores or on any `concurrent.futures.Executor`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import TypeAlias

import pandas as pd

from gtolab.errors import InputError, warn
from gtolab.games.batches import ALL_CORES, explained, finish_batch
from gtolab.money.stakes import Stakes, check_spot
from gtolab.study.histories import HandHistory
from gtolab.study.judging.events import Setting, given, settings
from gtolab.study.judging.judgement import RIGHT
from gtolab.study.judging.spot import Spot, situation
from gtolab.study.judging.verdicts import Verdict, verdict_on
from gtolab.text import quote
from gtolab.trees.words import spoken

StakesOfHands: TypeAlias = Stakes | Callable[[HandHistory], Stakes | None] | None

COLUMNS = ["seat", "cards", "line", "action", "best", "loss", "verdict", "note", "cost", "currency"]
COLUMNS += ["reason", "fault", "situation", "solver_plays", "solver_raises"]


def review_hands(
    hands: Iterable[HandHistory], stakes: StakesOfHands = None, executor: Executor | None = None
) -> pd.DataFrame:
    """A row for each of the hero's decisions before the flop, in the order of the hands.

    `stakes` is one for all, or a function of the hand. Without any, they are estimated from the file. The
    "loss" is what the "best" action is worth less what the played one is, in big blinds, and the "cost" is
    that in money. The "verdict" is "Right", "Close", "Mistake" or "Depends", and the "reason" says why.
    A hand that fails, or that an interrupt leaves unfinished, is "Not judged"; the others stand.
    """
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
    jobs, done = {}, defaultdict[int, list[Verdict] | Exception](lambda: InputError("Interrupted."))
    for number, hand in enumerate(histories):
        try:  # here, since a notebook's function cannot reach a fresh process
            chosen = stakes(hand) if callable(stakes) else stakes
            jobs[number] = hand, settings([hand])[0] if chosen is None else given(hand, chosen)
        except Exception as error:
            done[number] = error
    done |= finish_batch(review_hand, jobs, executor or (ALL_CORES if len(jobs) > 1 else None), "hand")
    if left := len(histories) - len(done):
        warn(f"The review was interrupted with {left} of {len(histories)} hands left.")
    rows = []
    for number, hand in enumerate(histories):
        outcome = done[number]
        verdicts = failed(hand, outcome) if isinstance(outcome, Exception) else outcome
        rows += [(hand.number, verdict) for verdict in verdicts]
    return as_frame(rows)


def as_frame(rows: Sequence[tuple[str, Verdict]]) -> pd.DataFrame:
    """The table that `review_hands` gives, from verdicts with the numbers of their hands."""
    cells = [[number, *(getattr(verdict, name) for name in COLUMNS)] for number, verdict in rows]
    numbers = dict.fromkeys(["loss", "cost", "solver_plays", "solver_raises"], float)
    return pd.DataFrame(cells, columns=["hand", *COLUMNS]).astype(numbers)


def turns(hand: HandHistory) -> list[int]:
    """Where the hero's decisions stand among a hand's actions."""
    return [turn for turn, action in enumerate(hand.actions) if action.seat == hand.hero and hand.cards]


def spot_of(hand: HandHistory, turn: int, stakes: Stakes) -> Spot:
    check_spot(hand.table, stakes)
    return Spot(hand.table, stakes, hand.actions, turn, hand.cards or "")


def review_hand(hand: HandHistory, setting: Setting) -> list[Verdict]:
    """A hand's decisions go together, as they share their solves."""
    verdicts = []
    for turn in turns(hand):
        spot = spot_of(hand, turn, setting.stakes)
        if not spot.outside:
            verdicts.append(verdict_on(spot, setting, quickly=True))
        elif (forced := _not_judged(hand, turn, spot.outside)).action == "fold":
            verdicts.append(forced)
        else:  # a call that the rules of betting left no choice about
            verdicts.append(replace(forced, verdict=RIGHT, best=forced.action, loss=0.0, note=""))
    return verdicts


def failed(hand: HandHistory, error: Exception) -> list[Verdict]:
    return [_not_judged(hand, turn, explained(error)) for turn in turns(hand)]


def _not_judged(hand: HandHistory, turn: int, why: str) -> Verdict:
    *line, action = spoken(hand.actions)[: turn + 1]
    seat, cards = hand.actions[turn].seat, hand.cards or ""
    return Verdict(seat, cards, " ".join(line), action, situation(line), reason=why, note=why)
