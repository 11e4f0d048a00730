"""A player's frequencies beside the solver's, with the same cards in the same spots."""

import math

import numpy as np
import pandas as pd

from gtolab.errors import InputError
from gtolab.study.judging.judgement import MISTAKE
from gtolab.study.judging.verdicts import RAISES
from gtolab.trees.actions import kind_of

COLUMNS = ["hands", "yours", "solver", "error", "you_raise", "solver_raises", "mistakes", "loss", "cost"]
COLUMNS += ["finding"]
SURE, LIKELY = 2.5, 1.5  # standard errors; high, because a player has dozens of situations to look through
WORDS = {  # by situation: what playing on and raising are called
    "first in": ("open", "raise"),
    "facing a limp": ("play", "raise"),
    "facing a raise": ("defend", "3-bet"),
    "facing a 3-bet": ("go on with", "4-bet"),
    "facing a shove": ("call with", "re-shove"),
}


def leaks(found: pd.DataFrame) -> pd.DataFrame:
    """A row for each seat and situation in a review, the most expensive first.

    "yours" is the share of the "hands" that the player played on with, and "solver" the share that the solver
    would have, with the same cards in the same spots. So a run of bad cards is no leak. "error" is the
    standard error of their difference, and "finding" says in words how sure it is. "you_raise" and
    "solver_raises" are the same shares for raising. "loss" and "cost" add up every loss, however small; the
    cost is NaN unless all of it is known, in one currency.
    """
    if not isinstance(found, pd.DataFrame) or "solver_plays" not in found:
        raise InputError("leaks needs the table that review_hands returns.")
    rows = {}
    for spot, own in found.dropna(subset="solver_plays").groupby(["seat", "situation"]):
        plays, raises = own["action"] != "fold", own["action"].map(kind_of).isin(RAISES)
        gaps = plays - own["solver_plays"], raises - own["solver_raises"]
        rows[spot] = [
            len(own),
            plays.mean(),
            own["solver_plays"].mean(),
            _error(gaps[0]),
            raises.mean(),
            own["solver_raises"].mean(),
            int((own["verdict"] == MISTAKE).sum()),
            own["loss"].sum(),
            own["cost"].sum(skipna=False) if own["currency"].nunique() == 1 else math.nan,
            _finding(str(spot[1]), *gaps),
        ]
    index = pd.MultiIndex.from_tuples(list(rows), names=["seat", "situation"])
    table = pd.DataFrame(list(rows.values()), index, COLUMNS)
    by = ["loss"] if table["cost"].isna().any() else ["cost", "loss"]
    return table.sort_values([*by, "hands"], ascending=False)


def _error(gaps: "pd.Series[float]") -> float:
    """If the player differed from the solver only by chance, each gap could have had either sign."""
    return float(np.sqrt((gaps**2).sum()) / len(gaps))


def _finding(situation: str, plays: "pd.Series[float]", raises: "pd.Series[float]") -> str:
    """The surer of the two differences, in words."""
    scores = [gaps.mean() / (_error(gaps) or 1) for gaps in (plays, raises)]
    about_raises = situation != "first in" and bool(abs(scores[1]) > abs(scores[0]))
    score, verb = scores[about_raises], WORDS[situation][about_raises]
    if abs(score) < LIKELY:
        return "No sign of a leak" if len(plays) >= 20 else "Too few hands to say"
    habit = f"{verb} too {'many' if score > 0 else 'few'} hands"
    return f"You {habit}" if abs(score) >= SURE else f"You may {habit}"
