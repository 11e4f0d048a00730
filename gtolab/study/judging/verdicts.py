"""The verdict on a decision: what the solves say of it, however the unknowns fall, and why.

A `Verdict` is plain data. It holds all that a page shows, so a kept one opens with no solve.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from gtolab.cards import Range
from gtolab.games.lookahead import Lookahead
from gtolab.games.margins import losses, margins
from gtolab.money import PKO, Classic
from gtolab.study.judging import reasons
from gtolab.study.judging.events import Setting
from gtolab.study.judging.judgement import (
    DEPENDS,
    MISTAKE,
    NOT_JUDGED,
    RIGHT,
    Judgement,
    Locks,
    first_look,
    judge,
    judge_quickly,
)
from gtolab.study.judging.plain_folds import is_plain_fold
from gtolab.study.judging.prices import Showdown, needed, outcomes, showdown
from gtolab.study.judging.spot import Spot, situation
from gtolab.trees.actions import kind_of

JUDGING_VERSION = 3  # raise it with any change to how verdicts are reached; kept ones go by it
TOO_TIGHT, TOO_LOOSE, WRONG_ACTION, WRONG_SIZE = "too tight", "too loose", "wrong action", "wrong size"
RAISES = ("raise", "shove")
SHORT = 12  # in bb: with a stack this short at a final table, the blinds to come can turn a verdict
RANGE_DOUBT = 2.5  # a guessed range may be this many times wider or narrower
# Of the chips at risk: how far other ranges can move an all-in's edge. More costs solves; less misses some.
SAFE_EDGE = 0.15


@dataclass(frozen=True)
class Workings:
    """The figures behind a verdict. Lists by hand are in the order of HANDS."""

    other: str  # the best action besides the one played
    edge: float  # what the play gains over that, in the stakes' unit
    edge_in_blinds: float
    values: dict[str, list[float]]  # by action: the hand's value, or its three parts
    needed: float  # this and the next are NaN where there is no showdown to price
    held: float
    strategy: dict[str, list[float]]  # by action and hand
    losses: dict[str, list[float]]  # the same, in big blinds
    margins: dict[str, list[float]]  # the same: a smaller loss is too close to call
    reach: list[float]  # by hand
    rate: float  # what a big blind is worth to the hero
    ranges: dict[str, str]  # by the name of a play, such as "BTN's shove"
    guessed: list[str]  # the plays whose ranges are a guess
    model: str  # what the solve leaves out


@dataclass(frozen=True)
class Verdict:
    seat: str
    cards: str
    line: str
    action: str
    situation: str
    verdict: str = NOT_JUDGED
    reason: str = ""
    note: str = ""  # what was estimated or guessed
    best: str = ""
    fault: str = ""  # of a mistake
    loss: float = math.nan  # in big blinds
    cost: float = math.nan  # in money
    currency: str = ""
    solver_plays: float = math.nan  # how often the solver goes on with these cards
    solver_raises: float = math.nan
    workings: Workings | None = field(default=None, repr=False)


def verdict_on(spot: Spot, setting: Setting, locks: Locks | None = None, quickly: bool = False) -> Verdict:
    """`locks` are the reader's own ranges. In a batch, `quickly` solves no more than the verdict needs."""
    currency = spot.stakes.unit if setting.priced else ""
    verdict = Verdict(spot.hero, spot.cards, " ".join(spot.line), spot.played, situation(spot.line))
    verdict = replace(verdict, currency=currency, note=" ".join(setting.notes))
    if quickly and is_plain_fold(spot):
        verdict = replace(verdict, verdict=RIGHT, reason=reasons.plain_fold(spot), best="fold", loss=0.0)
        return replace(verdict, cost=0.0 if currency else math.nan, solver_plays=0.0, solver_raises=0.0)

    found = judge_quickly(spot) if quickly else judge(spot, locks)
    odds, word = showdown(spot, found), found.verdict
    fault = fault_of(spot.played, found.other) if word == MISTAKE else ""
    told = [reasons.lead(spot, found, currency, fault == WRONG_SIZE), *reasons.why(spot, found, odds)]
    if turned := _turned_by(spot, setting, found, locks):
        word, fault, told[0] = DEPENDS, "", reasons.depends(spot, found, *turned)
    play = found.solution.strategy(*spot.line).T[spot.hand]
    return replace(
        verdict,
        verdict=word,
        reason=" ".join(told),
        note=" ".join([*setting.notes, *map(str, found.assumed)]),
        best=found.other if found.edge < 0 else spot.played,
        fault=fault,
        loss=max(0.0, -found.edge_in_blinds),
        cost=max(0.0, -found.edge) if currency else math.nan,
        solver_plays=1 - float(play.get("fold", 0)),
        solver_raises=float(sum(play[action] for action in play.index if kind_of(action) in RAISES)),
        workings=_workings(spot, found, odds, in_full=not quickly),
    )


def fault_of(played: str, best: str) -> str:
    """What is wrong with a mistake. A hand that should raise, and did, has only the wrong size.

    >>> fault_of("shove", "raise 2"), fault_of("shove", "fold")
    ('wrong size', 'too loose')
    """
    if "fold" in (played, best):
        return TOO_TIGHT if played == "fold" else TOO_LOOSE
    return WRONG_SIZE if kind_of(played) in RAISES and kind_of(best) in RAISES else WRONG_ACTION


def _turned_by(spot: Spot, setting: Setting, found: Judgement, locks: Locks | None) -> tuple[str, str] | None:
    """The first unknown that could clear a mistake, or make one of a close all-in, and the case that does."""
    for unknown, case, other, ranges in _cases(spot, setting, found):
        if found.verdict != MISTAKE and not _could_turn(spot, found, other):
            continue
        if (first_look(other, (locks or {}) | ranges).verdict == MISTAKE) != (found.verdict == MISTAKE):
            return unknown, case
    return None


def _could_turn(spot: Spot, found: Judgement, other: Spot) -> bool:
    """Whether a play that is no mistake is an all-in, or the refusal of one, that is close enough to turn."""
    if "shove" not in (spot.played, *spot.line) and (spot.played, found.other) != ("fold", "shove"):
        return False
    caller = None if "shove" in spot.line else spot.others[-1]
    at_risk = min(spot.depths[spot.hero], spot.depths[caller] if caller else spot.high)
    more_needed = needed(outcomes(other, caller)["total"]) - needed(outcomes(spot, caller)["total"])
    against_the_play = max(-more_needed if spot.played == "fold" else more_needed, 0)
    return found.edge_in_blinds < (SAFE_EDGE + 2 * against_the_play) * at_risk


def _cases(spot: Spot, setting: Setting, found: Judgement) -> Iterator[tuple[str, str, Spot, Locks]]:
    """Each other way in which the unknowns could fall."""
    for guess in found.assumed:
        for words, times in (("wider", RANGE_DOUBT), ("tighter", 1 / RANGE_DOUBT)):
            hands = Range.top(min(guess.hands.share * times, 1))
            case = f"against a {words} range, the best {hands.share:.0%} of hands"
            yield f"the {guess.seat}'s range", case, spot, spot.locks(guess.line, hands)
    for doubt in setting.doubts:
        yield doubt.unknown, doubt.case, replace(spot, stakes=doubt.stakes), {}
    stakes, is_short = spot.stakes, spot.depths[spot.hero] <= SHORT
    at_final_table = isinstance(stakes, Classic | PKO) and not stakes.field and len(spot.table.seats) > 2
    if found.verdict == MISTAKE and isinstance(stakes, Classic | PKO) and at_final_table and is_short:
        yield "", "once the next hand's blinds are counted", replace(spot, stakes=Lookahead(stakes)), {}


def _workings(spot: Spot, found: Judgement, odds: Showdown, in_full: bool) -> Workings:
    """A value's parts and the replies to the hero take more solving, so they come only `in_full`."""
    solution, line = found.solution, spot.line
    values = {action: [value] for action, value in solution.action_values(*line).T[spot.hand].items()}
    if in_full:
        values = {action: solution.value_parts(*line, str(action)).T[spot.hand].tolist() for action in values}
    reads = {name: read for name, read in spot.reads().items() if in_full or len(read) <= spot.turn}
    own = {f"{spot.hero}'s {action}": (*line, str(action)) for action in values if action != "fold"}
    guessed = [guess.line for guess in found.assumed]
    strategy, lost, close = (
        {str(action): frame[action].round(4).tolist() for action in frame.columns}
        for frame in (solution.strategy(*line), losses(solution, *line), margins(solution, *line))
    )
    return Workings(
        found.other,
        found.edge,
        found.edge_in_blinds,
        {str(action): parts for action, parts in values.items()},
        odds.needed,
        odds.held,
        strategy,
        lost,
        close,
        solution.reach(*line).round(2).tolist(),
        float(solution.rates[spot.hero]),
        {name: str(round(solution.range(*read), 2)) for name, read in (own | reads).items()},
        [name for name, read in reads.items() if read in guessed],
        f"Solved to within {solution.accuracy_at(*line):.2g} bb. {' '.join(solution.notes)}",
    )
