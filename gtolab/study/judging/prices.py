"""The price of a call or a shove: the equity that it needed, and the equity that it held."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd

from gtolab.cards import Range, equity
from gtolab.cards.hands import HANDS, PRIOR
from gtolab.cards.showdowns import against_two, unblocked
from gtolab.cards.tables import FINISHES
from gtolab.games import Solution
from gtolab.money.pots import FOLDED, settle
from gtolab.money.stakes import PARTS, Stakes
from gtolab.money.table import DUST
from gtolab.study.judging.judgement import Judgement
from gtolab.study.judging.spot import Spot


def outcomes(spot: Spot, caller: str | None = None, stakes: Stakes | None = None) -> pd.DataFrame:
    """The hero's value by source after a fold, a win and a loss, if there is no more betting.

    The hero calls, or else shoves and is called by `caller`. Whoever has yet to match the bet folds.
    Winning is beating everyone and losing is coming last; rivals win equally often among themselves.
    """
    seats, bets = spot.table.seats, spot.bets
    after = bets | {spot.hero: bets[spot.hero] + spot.to_call}
    rivals = spot.rivals(caller)
    if caller:
        after |= {seat: spot.depths[seat] for seat in (spot.hero, caller)}
    ends = {"fold": (bets, spot.committed, FOLDED), "win": (after, rivals, 0), "lose": (after, rivals, 99)}
    rows = {}
    for name, (put_in, live, place) in ends.items():
        orders = [dict(zip(np.roll(live, k), range(1, 10), strict=False)) for k in range(len(live))]
        ranks = [[(order | {spot.hero: place}).get(seat, FOLDED) for seat in seats] for order in orders]
        chips = np.minimum([[put_in[seat] for seat in seats]] * len(ranks), spot.table.depths)
        parts = (stakes or spot.stakes).parts(spot.table, settle(spot.table, chips, ranks))
        rows[name] = parts[:, seats.index(spot.hero)].mean(axis=0)
    frame = pd.DataFrame(list(rows.values()), list(rows), PARTS)
    return frame.assign(total=frame.sum(axis=1))


def needed(values: "pd.Series[float]") -> float:
    """The equity at which playing is worth as much as folding; NaN if winning is no better than losing.

    >>> needed(pd.Series({"fold": 7.5, "win": 20, "lose": 0}))
    0.375
    """
    swing = values["win"] - values["lose"]
    return float((values["fold"] - values["lose"]) / swing) if swing > DUST * values["win"] else np.nan


def held(cards: str, ranges: Sequence[Range]) -> float:
    """The cards' share of a pot against one range, exactly, or against two, from the sampled table."""
    if len(ranges) > 2 or not all(hands.combos for hands in ranges):
        return np.nan
    if len(ranges) == 1:
        return equity(cards, ranges[0])
    odds = against_two(*(hands.by_hand[None] * PRIOR for hands in ranges))[0]  # finish, hand
    shares = [(finish[0] == min(finish)) / finish.count(min(finish)) for finish in FINISHES]
    return float(np.dot(shares, odds[:, Range(cards).by_hand.argmax()]))


class Showdown(NamedTuple):
    """The equities of the play, or of the best way not to fold. NaN where there is no showdown to price."""

    needed: float = np.nan
    held: float = np.nan
    against: Mapping[str, Range] = {}  # by seat: the ranges that a call meets
    called: float = np.nan  # how often a shove is called


def showdown(spot: Spot, found: Judgement) -> Showdown:
    solution, line = found.solution, spot.line
    totals = solution.action_values(*line).T[spot.hand]
    risk = found.other if spot.played == "fold" else spot.played
    # A shove over an all-in plays for a main pot and perhaps a side pot, which no one equity describes.
    if risk == "shove" and "fold" in totals and "shove" not in line:
        called, have, swing = _when_called(spot, solution)
        # The equity at which the shove's edge over folding, the folds included, would be gone.
        need = have - (totals["shove"] - totals["fold"]) / swing if swing > DUST * totals["shove"] else np.nan
        return Showdown(need, have, called=called if called else np.nan)
    if spot.call_is_a_shove or not spot.to_call or not (spot.betting.opened or risk == "limp"):
        return Showdown()
    moves = {seat: line[: turn + 1] for turn, (seat, _, _) in enumerate(spot.actions[: spot.turn])}
    ranges = {s: solution.range(*moves[s]) if s in moves else Range("any two") for s in spot.committed}
    return Showdown(needed(outcomes(spot)["total"]), held(spot.cards, list(ranges.values())), ranges)


def _when_called(spot: Spot, solution: Solution) -> tuple[float, float, float]:
    """How often a shove is called, its equity against the first caller, and the value of all that equity."""
    called, won, swing = 0.0, 0.0, 0.0
    for before, answers in groupby(spot.answers("shove", solution.game), key=lambda line: line[:-1]):
        seat, reach = solution.actor(*before), solution.reach(*before).to_numpy()
        calls = Range(np.sum([solution.range(*line).by_hand for line in answers], axis=0).clip(max=1))
        if calls.combos:
            left = unblocked(np.array([calls.by_hand, reach]) * PRIOR)[:, HANDS.index(spot.hand)]
            chance, values = (1 - called) * left[0] / left[1], outcomes(spot, seat)["total"]
            called, won = called + chance, won + chance * equity(spot.hand, calls)
            swing += chance * (values["win"] - values["lose"])
    return called, won / called if called else np.nan, swing
