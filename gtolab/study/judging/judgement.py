"""One solve's opinion of one decision: what the play gains over the next best action, and how surely."""

from dataclasses import dataclass

from gtolab.cards import Range
from gtolab.games import Solution
from gtolab.games.margins import margins
from gtolab.study.judging.ranges import FINE, ROUGH, Assumed, solve_spot
from gtolab.study.judging.spot import Spot
from gtolab.trees.actions import Line

RIGHT, CLOSE, MISTAKE, DEPENDS, NOT_JUDGED = "Right", "Close", "Mistake", "Depends", "Not judged"
# A first look settles a play that is behind by less than SURE of the model's error, once FLATTERY of the
# chips that it puts in is taken off. Bolder figures save solves; `benchmarks.review --flips` counts misses.
SURE, FLATTERY = 0.6, 0.03

Locks = dict[Line, Range]


@dataclass(frozen=True, eq=False)
class Judgement:
    solution: Solution
    other: str  # the best action besides the one played
    edge: float  # what the play gains over that, in the stakes' unit
    edge_in_blinds: float
    close: float  # a smaller edge than this, in big blinds, is within the error
    assumed: tuple[Assumed, ...]  # the opponents' moves whose ranges are a guess

    @property
    def verdict(self) -> str:
        return CLOSE if abs(self.edge_in_blinds) < self.close else RIGHT if self.edge > 0 else MISTAKE


def judge(spot: Spot, locks: Locks | None = None, tolerance: float | None = None) -> Judgement:
    """Judge the play by what each action is worth to the hand."""
    return _judgement(spot, *solve_spot(spot, locks, FINE if tolerance is None else tolerance), locks)


def first_look(spot: Spot, locks: Locks | None = None) -> Judgement:
    """`judge` by a rough solve of a smaller tree. Fewer players come in behind, which flatters playing on."""
    return _judgement(spot, *solve_spot(spot, locks, ROUGH, first_look=True), locks)


def judge_quickly(spot: Spot) -> Judgement:
    """`judge`, unless a first look leaves no doubt that the play is no mistake."""
    found = first_look(spot)
    values = found.solution.action_values(*spot.line).T[spot.hand] / found.solution.rates[spot.hero]
    worst = found.edge_in_blinds
    if spot.played != "fold" and "fold" in values:
        put_in = min(spot.actions[spot.turn].amount, spot.effective(spot.hero)) - spot.bets[spot.hero]
        worst = min(worst, values[spot.played] - values["fold"] - FLATTERY * put_in)
    return found if worst > -SURE * found.close else judge(spot)


def _judgement(
    spot: Spot, solution: Solution, assumed: tuple[Assumed, ...], locks: Locks | None
) -> Judgement:
    values, rate = solution.action_values(*spot.line).T[spot.hand], float(solution.rates[spot.hero])
    other = str(values.drop(spot.played).idxmax())
    edge = float(values[spot.played] - values[other])
    range_known = any(len(line) <= spot.turn for line in locks or ())
    close = margins(solution, *spot.line, range_known=range_known).T[spot.hand]
    return Judgement(solution, other, edge, edge / rate, close[spot.played if edge < 0 else other], assumed)
