"""Grading a whole range by the value that it loses."""

from collections.abc import Mapping

import pandas as pd

from gtolab.cards import Range
from gtolab.cards.hands import COMBOS_IN_HAND
from gtolab.errors import InputError
from gtolab.games import Solution
from gtolab.games.margins import losses
from gtolab.solver.locks import SLACK


def grade_range(
    solution: Solution, hands: Range | str | Mapping[str, Range | str], *line: str
) -> pd.DataFrame:
    """What it loses to play `hands` after a line, and to fold or check the rest.

    Where there are several ways to play, give a range for each: `{"call": ..., "shove": ...}`. One range
    alone is graded on which hands it plays, as if it played each of them in the best way.

    By hand: the "loss" when holding it, and its "share" of the average loss, each hand counted by its combos.

    >>> from gtolab import Table, push_fold
    >>> graded = grade_range(push_fold(Table([10, 10])).solve(), "22+, A2+", "shove")
    >>> print(graded.loss[["AA", "KQs"]].round(1).tolist(), round(graded.share.sum(), 1))
    [0.0, 2.9] 0.2
    """
    loss = (played(solution, hands, *line) * losses(solution, *line)).sum(axis=1)
    combos = COMBOS_IN_HAND * solution.reach(*line)
    return pd.DataFrame({"loss": loss, "share": loss * combos / (combos.sum() or 1)})


def played(solution: Solution, hands: Range | str | Mapping[str, Range | str], *line: str) -> pd.DataFrame:
    """How often each hand takes each action, as `grade_range` reads its ranges."""
    lost, where = losses(solution, *line), solution.game.describe(*line)
    passive, *others = lost.columns
    if not others:
        raise InputError(f"The {where}, can only {passive}. Choose a decision with a choice.")
    play = pd.DataFrame(0.0, lost.index, lost.columns)
    if isinstance(hands, Mapping):
        for action, given in hands.items():
            play[solution.game.node(*line, action).line[-1]] += Range(given).weights
    else:
        best = lost[others].idxmin(axis=1)
        for action in others:
            play[action] = Range(hands).weights.where(best == action, 0)
    total = play.sum(axis=1)
    if total.max() > 1 + SLACK:
        raise InputError(
            f"The ranges play {total.idxmax()} {total.max():.0%} of the time in all. "
            "Give each hand to one action, or split it with weights that add up to 1."
        )
    play[passive] += (1 - total).clip(lower=0)
    return play
