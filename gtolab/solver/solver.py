"""The one solver: iterations of learning, until their average cannot be beaten by more than the tolerance.

Nothing guarantees that learning converges with more than two seats, or with money at stake. So the solver
never trusts its regrets: it stops on what a true best response would gain against the strategy it returns.
Every solve of a game starts from the same play, and its budget is counted in work and not in seconds, so the
answer depends neither on what was solved before nor on how busy the machine is.
"""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from gtolab.solver import locks
from gtolab.solver.exploring import Frequencies, is_small, survey
from gtolab.solver.layout import Start
from gtolab.solver.locks import Lock, Locks
from gtolab.solver.model import Forward, Model
from gtolab.solver.payoffs import Payoffs
from gtolab.solver.profile import by_line
from gtolab.solver.progress import report
from gtolab.solver.tidying import COMES_UP, COMMON, chance_of_losers, tidy
from gtolab.solver.training import Training
from gtolab.trees.actions import Line

MODEL_VERSION = 4  # raise it with any change to what given play is worth; stored solutions go by it

# How much a line must matter (see `survey`), per big blind of tolerance. Lower figures make bigger trees and
# slower iterations. EXPLORED was chosen so that what is left out is worth about one more tolerance.
FIRST_TREE = 0.4  # to be in the small tree on which the solve finds out where play goes
EXPLORED = 0.03  # to be solved at all
EVERY_TURN = 0.2  # to learn in every turn; see `Training`
FEW_LINES = 30  # with no flops, this many rare lines are too few to be worth a model without them

# When the tree grows, in iterations. Growth sets learning back, so it waits for play to take shape, and the
# first, second and later growths each need a new line that matters so many times the least that is explored.
FIRST_GROWTH, BETWEEN_GROWTHS = 20, 30
GROWTH_THRESHOLDS = 0, 5, 40
# Iterations before the solve may stop, as a rare decision hardly shows in the exploitability.
AFTER_GROWTH = 20

# The budget: at least ITERATIONS_ALLOWED, and then until either limit. An iteration's work is the size of its
# strategy, plus FIXED_WORK. That gives a full table about two minutes.
MOST_WORK, FIXED_WORK, MOST_ITERATIONS, ITERATIONS_ALLOWED = 400_000_000, 100_000, 4000, 400
# Once within the tolerance, a solve goes on until no grid plays a clear loser: for up to PATIENCE times the
# iterations that it took, and LEAST_PATIENCE at least. Waiting longer seldom clears one more.
PATIENCE, LEAST_PATIENCE = 2.5, 150
ROUGH = 0.025  # a looser tolerance than this asks for a quick look, which does not wait for that
CIRCLING = 0.85  # play is taken to be going in circles if one check has left this share of the exploitability
STALLED = 0.8  # a solve has stalled if three checks have left this share of the exploitability


class Checkpoint(NamedTuple):
    """The average strategy at an iteration that was checked, and the exploitability at each so far."""

    model: Model
    forward: Forward
    lock: Lock | None
    history: tuple[tuple[int, float], ...]
    final: bool = False


def solve(
    start: Start,
    payoffs: Payoffs,
    tolerance: float,
    given: Locks,
    least: float | None = None,
    shown: float | None = None,
) -> Iterator[Checkpoint]:
    """Every checkpoint. The last is the first that is good enough, or the best if none comes within budget.

    Lines that matter `least` are explored; by default that goes by the tolerance. The solve waits for clean
    grids at decisions with a chance above `shown`. Flops make iterations slow, so by default it then waits
    only for the common ones. The others are solved again when they are asked about.
    """
    if least is None:
        least = 0 if is_small(start.node) else EXPLORED * tolerance
    run = _Run(start, payoffs, tolerance, given, least)
    # A checkpoint's score is its exploitability above the tolerance, and then its chance of a clear loser.
    best, best_score, patience = None, (math.inf, math.inf), math.inf
    while True:
        checkpoint, gap = run.advance()
        model, forward, lock, history, _ = checkpoint
        if run.grow(forward, nearly_done=gap <= tolerance):
            best_score, patience = (math.inf, math.inf), math.inf
        else:
            losers = math.inf
            if gap <= tolerance and run.t >= run.grew + AFTER_GROWTH:
                patience = min(patience, max(PATIENCE * run.t, LEAST_PATIENCE))
                checkpoint = checkpoint._replace(forward=tidy(model, forward, lock, tolerance))
                usual = COMMON if model.flops else COMES_UP
                losers = chance_of_losers(model, checkpoint.forward, lock, shown or usual)
            if (score := (max(gap, tolerance), losers)) <= best_score:
                best, best_score = checkpoint, score
            if not losers or (losers < math.inf and tolerance > ROUGH) or run.spent or run.t >= patience:
                break
        yield checkpoint
        # The gap falls about as 1 / t ** 2, which makes this a fair guess at the share of the work done.
        done = min(math.sqrt(tolerance / max(gap, tolerance)), run.t / AFTER_GROWTH, 0.95)
        report(done, f"Solving: within {gap:.2g} bb so far")
    assert best is not None
    forward = tidy(model, best.forward, lock, best_score[0]) if best_score[1] == math.inf else best.forward
    yield best._replace(forward=forward, history=history, final=True)


def finish(checkpoints: Iterator[Checkpoint]) -> Checkpoint:
    return next(checkpoint for checkpoint in checkpoints if checkpoint.final)


class _Run:
    """A training on a tree that grows."""

    def __init__(self, start: Start, payoffs: Payoffs, tolerance: float, given: Locks, least: float) -> None:
        self._start, self._payoffs, self._given = start, payoffs, given
        self._tolerance, self._least = tolerance, least
        self.t = 0  # the iteration
        self.grew = 0  # the iteration in which the tree last grew
        self._growths, self._work = 0, 0
        self._surveyed, self._nearly_done = 0, False  # the iteration of the last survey, and how things stood
        self._history: list[tuple[int, float]] = []
        self._explored: set[Line] = set()
        first = max(least, FIRST_TREE * tolerance) if least else 0
        self._training = self._train(survey(start.node, (), {}, first), {}, None)
        # The new lines and the frequencies of a survey. They are taken in only if the solve goes on.
        self._found: tuple[Collection[Line], Frequencies] | None = None

    def _train(self, new: Collection[Line], frequencies: Frequencies, old: Training | None) -> Training:
        """A training with the `new` lines too, and with common and rare lines told apart afresh."""
        self._explored.update(new)
        if old and not new:
            model = old.model
        else:
            model = Model(self._start, self._explored, self._payoffs, old.model.flops if old else ())
        lines = self._explored.intersection(
            survey(self._start.node, (), frequencies, EVERY_TURN * self._tolerance)
        )
        common = None
        if len(self._start.reach) > 2 and (model.flops or len(self._explored) - len(lines) > FEW_LINES):
            common = Model(self._start, lines, self._payoffs, model.flops)
        return Training(model, common, locks.laid_out(model.layout, self._given), self._tolerance, old)

    @property
    def spent(self) -> bool:
        return self.t >= MOST_ITERATIONS or (self.t >= ITERATIONS_ALLOWED and self._work >= MOST_WORK)

    def advance(self) -> tuple[Checkpoint, float]:
        """Learn for a few iterations, and measure the average's exploitability."""
        if self._found:
            self._training, self._found = self._train(*self._found, self._training), None
        training = self._training
        iterations = self._iterations_to_next_check()
        for _ in range(iterations):
            self.t += 1
            training.learn(self.t)
        forward = training.average()
        self._work += iterations * (FIXED_WORK + sum(array.size for array in forward.strategy))
        gap = float(training.model.gains(forward, training.lock).max())
        self._history.append((self.t, gap))
        training.pace_flops(forward, gap)
        if self._is_stuck(checks=1, share=CIRCLING):
            training.restart_from_average()
        if self._is_stuck(checks=3, share=STALLED):
            training.stalled()
        return Checkpoint(training.model, forward, training.lock, tuple(self._history)), gap

    def _is_stuck(self, checks: int, share: float) -> bool:
        """Whether the last few `checks` have left this `share` of the gap, on a tree that has settled."""
        earlier, earlier_gap = self._history[-1 - checks :][0]
        return earlier >= self.grew + AFTER_GROWTH and self._history[-1][1] > share * earlier_gap

    def _iterations_to_next_check(self) -> int:
        """A check costs several iterations, so those that are sure to fail are skipped."""
        if self.t == self.grew > 0:
            return AFTER_GROWTH
        fewest = max(4 + self.t // 12, 10 if len(self._start.reach) > 2 or self._training.model.flops else 0)
        if self.t < self.grew + BETWEEN_GROWTHS:
            return fewest
        # Go a third of the way to where a gap that falls as 1 / t ** 2 would meet the tolerance.
        times_longer = math.sqrt(self._history[-1][1] / self._tolerance)
        return max(fewest, int(self.t * min(times_longer - 1, 1) / 3))

    def grow(self, forward: Forward, nearly_done: bool) -> bool:
        """Explore the lines that the play so far makes worth it, if any of them matters enough."""
        old = self._training
        if self.spent or self.t < self.grew + (BETWEEN_GROWTHS if self.grew else FIRST_GROWTH):
            return False
        if not self._least and len(self._explored) <= FEW_LINES:  # all is explored, and all is common
            return False
        just_got_close = nearly_done and not self._nearly_done
        if self.t < 1.5 * self._surveyed and not just_got_close:  # a survey is slow, and play changes slowly
            return False
        self._surveyed, self._nearly_done = self.t, nearly_done
        frequencies = {
            line: shares.tolist()
            for line, shares in by_line(old.model, old.model.frequencies(forward)).items()
        }
        found = survey(self._start.node, self._explored, frequencies, self._least)
        if max(found.values(), default=0) <= GROWTH_THRESHOLDS[min(self._growths, 2)] * self._least:
            self._found = (), frequencies
            return False
        self._found, self.grew = (found, frequencies), self.t
        self._growths += 1
        return True
