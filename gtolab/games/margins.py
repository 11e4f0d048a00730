"""What an action loses against the best one, and how small a loss is too close to call.

A loss is in big blinds at the seat's own rate, with everyone else keeping to the solution. The review, the
drill and the panels all take their margins from here. docs/review.md has the measurements.
"""

import pandas as pd

from gtolab.games.game import Solution
from gtolab.solver.leaves import MOST_ON_FLOP
from gtolab.trees.actions import Line, kind_of
from gtolab.trees.betting import covers

# The model's errors, in bb. Wider margins forgive real mistakes; narrower ones call right plays wrong.
ALL_IN = 0.05  # one hand's value is less sure than the whole game's
WITH_FLOP = 0.1  # about the error of a call's value, against solvers that play every flop out
CHECKED_DOWN = 0.4  # a flop that has too many players for any betting
UNANSWERED = 0.25  # added for an action that hardly any hand takes, since the replies to it are a guess
SELDOM = 0.01  # "hardly any", as a share of the hands that get to the decision

# A solve's tolerance says little about which hands make a rare bet. So the margin grows by RANGE_ERROR of the
# call, divided by the share of hands that make the bet, or by RAREST if that is more.
RANGE_ERROR, RAREST = 0.0015, 0.03


def losses(solution: Solution, *line: str) -> pd.DataFrame:
    """What each action after a line loses against the best one, by hand."""
    values = solution.action_values(*line)
    return values.rsub(values.max(axis=1), axis=0) / solution.rates[solution.actor(*line)]


def margins(solution: Solution, *line: str, range_known: bool = False) -> pd.DataFrame:
    """By hand and action, the loss below which a play is close, and not a mistake.

    With `range_known`, the bet that is faced was made with a given range, and not with a solved one.

    >>> from gtolab import Table, push_fold
    >>> print(margins(push_fold(Table([10, 10])).solve(), "shove").loc["K9o", "fold"].round(2))
    0.05
    """
    lost = losses(solution, *line)
    error = _model_error(solution, line) + (0 if range_known else _range_error(solution, line))
    # What the solution's own play of a hand loses shows how far that hand is from settled.
    unsettled = (lost * solution.strategy(*line)).sum(axis=1)
    seldom = solution.frequencies(*line) < SELDOM
    best_is_seldom = lost.idxmin(axis=1).map(seldom)
    return pd.DataFrame(
        {action: error + unsettled + UNANSWERED * (rare | best_is_seldom) for action, rare in seldom.items()}
    )


def _model_error(solution: Solution, line: Line) -> float:
    node = solution.game.node(*line)
    most = node.betting.effective(node.seat)
    keeps_chips = any(action.kind != "fold" and not covers(action.amount, most) for action in node.actions)
    if not (solution.game.has_flops and keeps_chips):
        return ALL_IN
    in_pot = set(node.actors) & set(node.betting.live) - {node.seat}
    return CHECKED_DOWN if len(in_pot) >= MOST_ON_FLOP else WITH_FLOP


def _range_error(solution: Solution, line: Line) -> float:
    bets = [turn for turn, label in enumerate(line) if kind_of(label) in ("raise", "shove")]
    if not bets or not solution.game.has_flops:  # a game without flops is solved far more finely
        return 0.0
    node = solution.game.node(*line)
    to_call = min(max(node.betting.bets), node.betting.effective(node.seat)) - node.betting.bets[node.seat]
    return to_call * RANGE_ERROR / max(solution.range(*line[: bets[-1] + 1]).share, RAREST)
