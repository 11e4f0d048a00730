"""Grading a play or a range by the value that it loses.

A loss is what the best action is worth less what the chosen one is, in big blinds at the seat's own rate,
with everyone else keeping to the equilibrium.
"""

from collections.abc import Container, Mapping

import pandas as pd

from gtolab.cards import Range
from gtolab.cards.hands import COMBOS_IN_HAND
from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.solver.locks import SLACK
from gtolab.trees.actions import Action, Line, kind_of
from gtolab.trees.betting import covers

# In bb. One hand's value is less sure than the whole game's, so a smaller loss than these is let off.
CLOSE_ALL_IN = 0.05
CLOSE_WITH_FLOP = 0.1  # the mean error of a call's value, against solvers that play every flop out
UNANSWERED = 0.25  # of an action that no hand takes, as the replies to it are then a guess
RANGE_ERROR = 0.0015  # the share of a call that hangs on the solve, times how often the bet is made

RAREST = 0.03  # a bet that is made less often than this is no less sure for it
SELDOM = 0.01  # an action that the whole range takes less often than this is one that no hand takes

# The hands whose flops the model is known to misprice (docs/models.md). The pairs were measured on calls.
UNDERVALUED, UNDERVALUED_BY = ("87s", "76s", "65s", "54s", "43s"), 0.1
OVERVALUED, OVERVALUED_BY = ("JJ", "TT", "99", "88", "77"), 0.6


def too_close(game: Game, *line: str) -> float:
    """The gap between two actions after a line below which the model cannot say that either is wrong.

    >>> from gtolab import Table, preflop
    >>> game = preflop(Table([20, 20]))
    >>> too_close(game, "raise"), too_close(game, "shove")
    (0.1, 0.05)
    """
    return CLOSE_WITH_FLOP if _before_a_flop(game, line) else CLOSE_ALL_IN


def _before_a_flop(game: Game, line: Line) -> list[Action]:
    """The actions after a line that stay in the hand and keep chips to bet after the flop."""
    if not game.has_flops:
        return []
    node = game.node(*line)
    most = node.betting.effective(node.seat)
    return [action for action in node.actions if action.kind != "fold" and not covers(action.amount, most)]


def losses(solution: Solution, *line: str) -> pd.DataFrame:
    """What each action after a line loses against the best one, by hand."""
    values = solution.action_values(*line)
    return values.rsub(values.max(axis=1), axis=0) / solution.rates[solution.actor(*line)]


def margins(solution: Solution, *line: str) -> pd.DataFrame:
    """By hand and action, the loss below which a play is close and not a mistake."""
    error = too_close(solution.game, *line)
    if solution.game.has_flops:  # a game of all-ins is solved far more finely
        error += range_error(solution, line)
    return error + allowance(solution, *line)


def range_error(solution: Solution, line: Line, given: Container[Line] = ()) -> float:
    """The rarer the bet that is faced, the less a tolerance says about which hands make it."""
    bets = [turn for turn, label in enumerate(line) if kind_of(label) in ("raise", "shove")]
    if not bets or (bet := line[: bets[-1] + 1]) in given:
        return 0.0
    node = solution.game.node(*line)
    to_call = min(max(node.betting.bets), node.betting.effective(node.seat)) - node.betting.bets[node.seat]
    return to_call * RANGE_ERROR / max(float(solution.frequencies(*bet[:-1])[bet[-1]]), RAREST)


def allowance(solution: Solution, *line: str) -> pd.DataFrame:
    """By hand and action, the doubt about a loss that comes on top of `too_close`."""
    lost = losses(solution, *line)
    # What the solve's own play of a hand loses shows how far it is from settled.
    unsettled = (lost * solution.strategy(*line)).sum(axis=1)
    seldom, best = solution.frequencies(*line) < SELDOM, lost.idxmin(axis=1)
    doubt = pd.DataFrame(
        {action: unsettled + UNANSWERED * (seldom[action] | best.map(seldom)) for action in lost.columns}
    )
    if "shove" not in line:
        for kind, _, label in _before_a_flop(solution.game, line):
            doubt.loc[list(UNDERVALUED), label] += UNDERVALUED_BY
            if kind == "call":
                doubt.loc[lost.index.isin(OVERVALUED) & (best == label)] += OVERVALUED_BY
    return doubt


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
