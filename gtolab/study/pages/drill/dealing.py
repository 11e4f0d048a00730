"""Which hands are worth asking about, and dealing a round of them from a seed."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gtolab.cards import Range
from gtolab.cards.hands import HANDS
from gtolab.study.pages.drill.questions import Decision, Question, parts_of

ROUND = 10
CLEAR = 1.5  # a hand is worth asking about if its answer stands by this many times what is too close to call
EDGE = 10  # a hand's weight falls by a factor of e for every so many hands that lie nearer the edge
RARE = 0.005  # of all deals. A rarer decision is not worth learning, and may cost a solve of its own.
AGAIN = 0.2  # what is left of a decision's weight, once it has come up in a round

Weights = NDArray[np.uint8]  # by hand


class DrillSpot(NamedTuple):
    """A decision to deal from: how often, and with which hands. A `real` hand is dealt before any other."""

    decision: Decision
    often: float
    weights: Weights
    real: str = ""  # two cards

    @property
    def real_hand(self) -> str:
        return HANDS[Range(self.real).by_hand.argmax()] if self.real else ""


def interest(decision: Decision) -> Weights:
    """How much each hand is worth asking about, up to 255. It is 0 for one that does not get here.

    Half goes to the hands nearest the edge between folding and playing, leaving out toss-ups, which have no
    wrong answer. Half goes to hands for which no action is right in both formats.
    """
    lost, arrives, wrong = decision.losses, decision.reach >= 0.5, _clearly_wrong(decision)
    passive = lost.columns[0]  # the fold or the check
    gap = (lost[passive] - lost.drop(columns=passive).min(axis=1)).abs()
    clear = wrong[passive] | wrong.drop(columns=passive).all(axis=1)
    near = np.exp(-gap.where(arrives & clear).rank().fillna(np.inf) / EDGE)
    weights = near / (near.sum() or 1)
    if decision.twin:
        split = arrives & (wrong | _clearly_wrong(Decision(decision.twin, decision.line))).all(axis=1)
        weights += split / max(split.sum(), 5)
    return np.array(arrives * np.maximum(np.round(255 * weights / (weights.max() or 1)), 1), dtype=np.uint8)


def _clearly_wrong(decision: Decision) -> pd.DataFrame:
    return decision.losses >= CLEAR * decision.margins


def deal(spots: Sequence[DrillSpot], seed: str, number: int = 1) -> list[Question]:
    """The seed's round of this number. Its luck is `Random.random`, which Python keeps in every version."""
    luck = Random(f"{' '.join(seed.casefold().split())}/{number}")

    def draw(weights: NDArray[np.float64]) -> int:
        totals = weights.cumsum()
        return int(np.searchsorted(totals, luck.random() * totals[-1], side="right"))

    often = np.array([spot.often for spot in spots], dtype=float)
    left = np.array([spot.weights for spot in spots], dtype=float)  # spot, hand
    names, dealt = np.array([spot.decision.name for spot in spots]), []  # two spots may share a decision
    for place, spot in enumerate(spots):
        if spot.real and spot.often:
            dealt.append(Question(spot.decision, spot.real_hand, spot.real))
            left[names == names[place], HANDS.index(spot.real_hand)] = 0
    while len(dealt) < ROUND and (often * left.any(axis=1)).any():
        place = draw(often * left.any(axis=1))
        hand = draw(left[place])
        dealt.append(Question(spots[place].decision, HANDS[hand]))
        often[place] *= AGAIN
        left[names == names[place], hand] = 0
    return dealt


def named(spots: Sequence[DrillSpot], names: Sequence[str]) -> list[Question]:
    """Those of the named questions that these spots can deal."""
    by_name, found = {spot.decision.name: spot for spot in spots}, []
    held = {(spot.decision.name, spot.real_hand): spot.real for spot in spots}
    for name in names:
        decision, hand = parts_of(name)
        if decision in by_name and hand in HANDS:
            found.append(Question(by_name[decision].decision, hand, held.get((decision, hand), "")))
    return found
