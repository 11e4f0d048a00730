"""A decision of a solved game, a question about one hand there, and the answer to it."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import pandas as pd

from gtolab.cards import Range
from gtolab.cards.ranges import HAND_INDEX
from gtolab.games import Game, Solution
from gtolab.games.margins import losses, margins
from gtolab.money import PKO
from gtolab.study.judging.spot import Spot, situation
from gtolab.study.judging.verdicts import Verdict, fault_of
from gtolab.trees.actions import Line

COVERING, COVERED = "PKO, covering", "PKO, covered"


def name_of(game: Game, line: Line) -> str:
    """What kept work knows a decision by."""
    return f"{game.stakes.name}; {list(game.table.stacks)}; {', '.join(line)}"


def parts_of(question: str) -> tuple[str, str]:
    """The decision's name and the hand, from a question's name."""
    decision, _, hand = question.rpartition("; ")
    return decision, hand


class Decision:
    """The seat on turn after a line. `twin` is the same table in the other format, if that is solved."""

    def __init__(self, solution: Solution, line: Line, twin: Solution | None = None) -> None:
        self.solution, self.game, self.line, self.twin = solution, solution.game, line, twin

    @cached_property
    def losses(self) -> pd.DataFrame:
        """By hand and action, in big blinds."""
        return losses(self.solution, *self.line)

    @cached_property
    def margins(self) -> pd.DataFrame:
        """The same: a smaller loss than this is within the model's error."""
        return margins(self.solution, *self.line)

    @cached_property
    def reach(self) -> "pd.Series[float]":
        return self.solution.reach(*self.line)

    @cached_property
    def rate(self) -> float:
        return float(self.solution.rates[self.seat])

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """What the opponents who have `entered` hold."""
        return {seat: self.solution.range(*line) for seat, line in self.entered.items()}

    @property
    def seat(self) -> str:
        return self.game.actor(*self.line)

    @property
    def name(self) -> str:
        return name_of(self.game, self.line)

    @property
    def entered(self) -> dict[str, Line]:
        """The opponents who are in the pot by choice, each with the line that ends on their last action."""
        latest = {seat: turn for turn, (seat, _, _) in enumerate(self.game.history(*self.line))}
        return {
            seat: self.line[: turn + 1]
            for seat, turn in latest.items()
            if seat != self.seat and self.line[turn] != "fold"
        }

    @property
    def opponents(self) -> list[str]:
        """Those who have entered the pot, or if nobody has, those who still may."""
        live = [self.game.table.seats[seat] for seat in self.game.node(*self.line).betting.live]
        return list(self.entered) or [seat for seat in live if seat != self.seat]

    @property
    def covered(self) -> list[str]:
        """The opponents whom the player covers."""
        return [seat for seat in self.opponents if self.game.table.covers(self.seat, seat)]

    @property
    def format(self) -> str:
        if isinstance(self.game.stakes.underlying, PKO):
            return COVERING if self.covered else COVERED
        return self.game.stakes.underlying.name

    @property
    def situation(self) -> str:
        """The kind of decision, by which leaks are counted."""
        return situation(self.line)


class JudgedDecision(Decision):
    """A decision of the reader's own, which its verdict answers for. It has no solution, and needs none."""

    def __init__(self, spot: Spot, verdict: Verdict) -> None:
        workings = verdict.workings
        assert workings
        self.game, self.line, self.twin = spot.game, spot.line, None
        self.hand, self.reason = spot.hand, verdict.reason
        self.strategy, self.losses, self.margins = (
            pd.DataFrame(each, HAND_INDEX) for each in (workings.strategy, workings.losses, workings.margins)
        )
        self.reach, self.rate = pd.Series(workings.reach, HAND_INDEX), workings.rate
        held = {line: workings.ranges.get(play) for play, line in spot.reads().items()}
        self.ranges = {seat: Range(held[line] or "none") for seat, line in self.entered.items()}


@dataclass(frozen=True)
class Question:
    decision: Decision
    hand: str
    real: str = ""  # the cards, if the reader held this hand here in a tournament that they have reviewed

    @property
    def name(self) -> str:
        return f"{self.decision.name}; {self.hand}"

    @property
    def suits(self) -> str:
        """Those that were really held, or else any two that fit the hand, and always the same two."""
        if len(self.real) == 4:
            return self.real[1::2] if self.real[0] == self.hand[0] else self.real[::-2]
        luck = Random(self.name)
        first, second, *_ = sorted("shdc", key=lambda _: luck.random())
        return first + (first if self.hand.endswith("s") else second)

    @cached_property
    def losses(self) -> "pd.Series[float]":
        """What each action loses, in big blinds."""
        return self.decision.losses.T[self.hand]

    @cached_property
    def margins(self) -> "pd.Series[float]":
        """For each action, a smaller loss than this is within the model's error."""
        return self.decision.margins.T[self.hand]

    @property
    def best(self) -> str:
        return str(self.losses.idxmin())


@dataclass(frozen=True)
class Answer:
    question: Question
    action: str

    @property
    def gap(self) -> float:
        """How far the model puts the action behind the best one, in big blinds."""
        return float(self.question.losses[self.action])

    @property
    def fault(self) -> str:
        """Empty if the answer is right, or too close to call wrong."""
        if self.gap < self.question.margins[self.action]:
            return ""
        return fault_of(self.action, self.question.best)

    @property
    def loss(self) -> float:
        """What the score is charged: nothing for a gap within the model's error."""
        return self.gap if self.fault else 0.0
