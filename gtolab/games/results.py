"""The arrays behind a `Solution`. Preflop games and games on a real board each have their own kind."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import pandas as pd

from gtolab.cards import Range
from gtolab.cards.tables import Floats
from gtolab.games.rules import Rules
from gtolab.solver.locks import Given
from gtolab.trees.actions import Line
from gtolab.trees.tree import Node


@dataclass(eq=False)
class Results(ABC):
    """Values here are big blinds gained in the hand. `Solution` says what each member means to a reader."""

    rules: Rules
    given: Given  # the play that was locked
    tolerance: float | None  # what the solve aimed for; None for play that was only evaluated
    before: Floats  # seat, part: the values before the hand, in the stakes' unit
    rates: Floats  # seat: what a big blind is worth in that unit

    @abstractmethod
    def values(self) -> Floats:
        """By seat."""

    @abstractmethod
    def gains(self) -> Floats:
        """By seat, what a best response would add."""

    @abstractmethod
    def history(self) -> tuple[tuple[int, float], ...]:
        """The exploitability at each iteration that was checked."""

    @abstractmethod
    def strategies(self) -> dict[Line, Range]: ...

    @abstractmethod
    def notes(self) -> tuple[str, ...]: ...

    @abstractmethod
    def hands(self, decision: Node) -> "pd.Index[str]":
        """The labels of the "hand" axis at a decision."""

    @abstractmethod
    def play(self, decision: Node) -> Floats:
        """How often each action is taken: [action, hand]."""

    @abstractmethod
    def action_values(self, decision: Node) -> Floats:
        """By [action, hand]."""

    @abstractmethod
    def bounty_gains(self, decision: Node) -> Floats:
        """What is gained in bounty now and in bounties later, in money: [part, action, hand]."""

    @abstractmethod
    def frequencies(self, decision: Node) -> Floats:
        """By action."""

    @abstractmethod
    def reach(self, decision: Node) -> Floats:
        """By hand, for the seat on turn."""

    @abstractmethod
    def accuracy(self, decision: Node | None) -> float:
        """Of the solve that holds a decision, or with None, of the one that gives the values."""

    @abstractmethod
    def range(self, move: Node) -> Range:
        """The hands with which the seat that has just acted gets to a node."""

    @abstractmethod
    def reached(self, node: Node) -> bool: ...

    @abstractmethod
    def chance(self, line: Line) -> float: ...
