"""The claims of "PKO Versus Classic: Preflop RFI Range Comparisons", set against lesson 09's tables.

The figures and verdicts are computed. The reasons are our reading of them, so read them again after a change
to the model.
"""

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from gtolab.course.opens import BUBBLE, DEPTHS, EARLY, UNEVEN, both_formats, facing
from gtolab.course.stages import STAGES
from gtolab.course.stored import solved
from gtolab.course.verdicts import Figure, direction, size
from gtolab.games import Solution

SEATS = ("UTG", "UTG+1", "LJ", "HJ", "CO", "BTN", "SB")
PLAYS = ("limp", "raise", "shove")
SMALL_BLIND_NOISE = 3  # points: its limp, raise and shove are worth much the same to many hands
WIDE_SPREAD = 5  # points

Pair = list[Solution]  # the classic and the PKO


class Claim(NamedTuple):
    statement: str
    article: str
    figures: list[Figure]
    reason: str


def _solved(stacks: Iterable[float], left: int) -> Pair:
    return solved(both_formats(stacks, left))


def _first_in(label: str, pair: Pair, seat: str, *actions: str) -> Figure:
    """How often a seat takes any of the actions when it is folded to."""
    shares = [solution.frequencies(*solution.first_in(seat)) for solution in pair]
    classic, pko = (100 * float(share[share.index.isin(actions)].sum()) for share in shares)
    return (
        Figure(label, classic, pko, noise=SMALL_BLIND_NOISE) if seat == "SB" else Figure(label, classic, pko)
    )


def _calls(pair: Pair, shover: str, caller: str, published: float) -> Figure:
    """How often a seat calls a first-in shove, once everyone between has folded."""
    line = facing(pair[0].game, shover, "shove", caller)
    classic, pko = (100 * float(solution.frequencies(*line)["call"]) for solution in pair)
    return Figure(f"{caller} calls", classic, pko, published=published)


def _plays(pair: Pair) -> list[Figure]:
    return [_first_in(seat, pair, seat, *PLAYS) for seat in SEATS]


def _with_equal_stacks() -> list[Claim]:
    means, changes, shoves, smaller_bets = [], [], [], []
    for left in STAGES.values():
        label, short = f"{left} left", _solved([20] * 8, left)
        cells = [cell for depth in DEPTHS for cell in _plays(_solved([depth] * 8, left))]
        means.append(Figure(label, fmean(c.before for c in cells), fmean(c.after for c in cells)))
        changes += [cell.change for cell in cells]
        shoves.append(replace(_first_in(label, short, "SB", "shove"), rises=False))
        smaller_bets.append(_first_in(label, short, "SB", "limp", "raise"))
    spread = Figure("Points, lowest to highest", min(changes), max(changes), noise=WIDE_SPREAD, unit="")
    return [
        Claim(
            "Equal stacks: PKO ranges are wider (mean of all seats and depths)",
            "Wider",
            means,
            "A bounty to win and wider calls nearly cancel, most of all near the bubble.",
        ),
        Claim(
            "They widen by very different amounts",
            "A wide spread",
            [spread],
            "The SB has one opponent and moves most, while early seats hardly move.",
        ),
        Claim(
            "On 20 bb the SB shoves less",
            "Most shoves go",
            shoves,
            "A BB who can win a bounty calls wider, so a shove steals less.",
        ),
        Claim(
            "On 20 bb the SB limps or raises more",
            "More",
            smaller_bets,
            "It can play for the BB's bounty cheaply, and its lost shoves become limps.",
        ),
    ]


def _early(pair: Pair) -> list[Claim]:
    late_seats = [
        _first_in(f"{seat} {action}s", pair, seat, action)
        for seat in ("CO", "BTN")
        for action in ("raise", "shove")
    ]
    button = replace(_first_in("BTN shoves", pair, "BTN", "shove"), published=4.4)
    blinds = [_calls(pair, "BTN", "SB", 6.1), _calls(pair, "BTN", "BB", 5.9)]
    raises = replace(_first_in("SB raises", pair, "SB", "raise"), rises=False)
    return [
        Claim(
            "150 left: late seats both raise and shove more",
            "More of both",
            late_seats,
            "Our button shoves hands that it used to raise. Our cutoff is too deep to shove.",
        ),
        Claim(
            "150 left: a covering button shoves more",
            "+4.4 points",
            [button],
            "Our blinds are short, and for many hands a shove and a raise are close.",
        ),
        Claim(
            "150 left: the blinds call its shove wider",
            "SB +6.1, BB +5.9",
            blinds,
            "They cannot win its bounty, but they face a wider range.",
        ),
        Claim(
            "150 left: a covered SB turns to limp-or-shove",
            "Hardly raises",
            [raises],
            "Ours never raises in the PKO, but it hardly raised in the classic either.",
        ),
    ]


def _near_the_bubble(pair: Pair, early: Pair) -> list[Claim]:
    button = _first_in("BTN shoves", pair, "BTN", "shove")
    blinds = [_calls(pair, "BTN", "SB", 3.5), _calls(pair, "BTN", "BB", 5.7)]
    small_blind = replace(_first_in("SB shoves", pair, "SB", "shove"), published=10)
    big_blind = _calls(pair, "SB", "BB", 22.7 - 15.8)
    before, after = (fmean(abs(seat.change) for seat in _plays(each)) for each in (early, pair))
    effect = Figure("Points moved, early to late", before, after, rises=False, unit="")
    return [
        Claim(
            "Bubble: a covering button shoves more",
            "More",
            [button],
            "Our classic button shoves on the blinds' fear, and the PKO eases that fear.",
        ),
        Claim(
            "Bubble: the blinds call its shove wider",
            "SB +3.5, BB +5.7",
            blinds,
            "The PKO's prizes are half the size, so the blinds have less to protect.",
        ),
        Claim(
            "Bubble: a covered SB shoves more",
            "+10 points",
            [small_blind],
            "It can win no bounty and is called wider, so its steals stop paying.",
        ),
        Claim(
            "Bubble: the BB calls that shove wider",
            "15.8% to 22.7%",
            [big_blind],
            "The BB covers, so it can win the SB's bounty.",
        ),
        Claim(
            "Bubble: risk premiums drown the bounty (mean of the seats)",
            "A smaller effect",
            [effect],
            "Big stacks already bully in the classic, and every stack has more to lose.",
        ),
    ]


def opening_claims() -> pd.DataFrame:
    """A row for each claim: the article's figures, ours, the verdicts on direction and size, and why."""
    early, late = _solved(UNEVEN, EARLY), _solved(UNEVEN, BUBBLE)
    rows = {
        claim.statement: {
            "The article": claim.article,
            "Ours": "\n".join(map(str, claim.figures)),
            "Direction": direction(claim.figures),
            "Size": size(claim.figures),
            "Why": claim.reason,
        }
        for claim in [*_with_equal_stacks(), *_early(early), *_near_the_bubble(late, early)]
    }
    return pd.DataFrame(rows).T.rename_axis("Claim")
