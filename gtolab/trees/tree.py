"""The betting tree before the flop, for two to nine seats.

The rules of betting say whose turn it is and when the betting ends. What the seat on turn may do is the
business of a menu, and a game is little more than its menu. A node is made when it is first asked for, as
most of a full tree is never played.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from numbers import Real
from random import Random
from statistics import median
from typing import NamedTuple

from gtolab.errors import InputError
from gtolab.money import Table
from gtolab.text import quote
from gtolab.trees.actions import Action, Kind, Line, labelled
from gtolab.trees.betting import Betting, covers

LONGEST_LINE = 100
MOST_BETS = 50  # at one decision
MOST_DECISIONS = 200_000  # in a tree that is listed whole
WORTH_SIZING = 5000  # after this many, the rest is estimated, so that a huge tree is refused quickly


class Turn(NamedTuple):
    """What a menu is told. Seats are numbers, in acting order."""

    table: Table
    line: Line
    actors: tuple[int, ...]  # who took each action of the line
    betting: Betting

    @property
    def seat(self) -> int:
        return self.betting.seat

    @property
    def bets(self) -> tuple[float, ...]:
        """By seat, blinds included and antes not."""
        return self.betting.bets

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return self.betting.live


class Node:
    """The hand after some line. `actions` has a fold or a check first, and is empty at a leaf."""

    __slots__ = ("_children", "_menu", "actions", "actors", "betting", "line", "table")
    before_street: float = 0  # what each player had bet when this street began
    board: tuple[str, ...] = ()
    deals: bool = False  # whether a card comes here, and nobody acts

    def __init__(self, turn: Turn, menu: Callable[[Turn], tuple[Action, ...]]) -> None:
        self.table, self.line, self.actors, self.betting = turn
        self.actions = () if turn.betting.over else menu(turn)
        self._menu = menu
        self._children: list[Node | None] = [None] * len(self.actions)

    @property
    def seat(self) -> int:
        """The seat on turn."""
        return self.betting.seat

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(action.label for action in self.actions)

    @property
    def has_flop(self) -> bool:
        """Whether the betting is over, and two players or more have chips left for the flop."""
        return not self.actions and sum(not self.betting.all_in(seat) for seat in self.betting.live) > 1

    @property
    def leads_to_flop(self) -> bool:
        return self.has_flop or any(child.leads_to_flop for child in self.children)

    def child(self, number: int) -> "Node":
        """The node after one of the actions."""
        child = self._children[number]
        if child is None:
            child = self._children[number] = self._after(self.actions[number])
        return child

    def _after(self, action: Action) -> "Node":
        betting = self.betting.fold() if action.kind == "fold" else self.betting.bet(action.amount)
        return Node(
            Turn(self.table, (*self.line, action.label), (*self.actors, self.seat), betting), self._menu
        )

    @property
    def children(self) -> list["Node"]:
        return [self.child(number) for number in range(len(self.actions))]

    def number(self, label: str) -> int:
        """Which action a label names. Where there is no shove, "shove" stands for a call of one."""
        if not isinstance(label, str):
            raise InputError(
                f"{label!r} is not an action. Give the actions one by one, or put a star before a whole "
                "line: strategy(*line)."
            )
        if label in self.labels:
            return self.labels.index(label)
        for number, action in enumerate(self.actions):
            if (label, action.kind) == ("shove", "call") and covers(
                action.amount, self.betting.effective(self.seat)
            ):
                return number
        choices = f"the choices are {', '.join(self.labels)}" if self.actions else "the betting is over"
        if self.deals:
            choices = "a river card that is not on the board comes next, such as " + self.labels[-1]
        raise InputError(f"{label!r} cannot be played {when(self.line)}: {choices}.")

    def steps(self, line: Line) -> list[tuple["Node", int]]:
        """Each decision along a line from here, with the number of the action taken."""
        node, steps = self, []
        for label in line:
            steps.append((node, node.number(label)))
            node = node.child(steps[-1][1])
        return steps

    def follow(self, line: Line) -> "Node":
        """The node that a line leads to."""
        node = self
        for label in line:
            node = node.child(node.number(label))
        return node

    def decisions(self) -> Iterator["Node"]:
        """Every decision from here on, each before those that follow from it."""
        waiting, count = [self], 0
        while waiting:
            node = waiting.pop()
            if not node.actions:
                continue
            count += 1
            if len(node.line) >= LONGEST_LINE:
                raise InputError(
                    f"The tree has no end in sight: the betting goes on after {LONGEST_LINE} actions "
                    f"({', '.join(node.line[:6])}, ...). Let the menu stop raising, say after three raises."
                )
            if count > MOST_DECISIONS or (count == WORTH_SIZING and self._size() > 1.5 * MOST_DECISIONS):
                raise InputError(
                    f"The tree has no end in sight: it has over {MOST_DECISIONS:,} decisions, too many to "
                    "list. Offer fewer sizes, raises or calls."
                )
            yield node
            waiting += reversed(node.children)

    def _size(self) -> float:
        """About how many decisions follow, by Knuth's method of random walks down the tree.

        A rare walk can overstate it hugely, so this is the median of several means.
        """
        random, estimates = Random(0), []
        for _ in range(5):
            total = 0
            for _ in range(100):
                node, like_it = self, 1
                while node.actions and len(node.line) < LONGEST_LINE:
                    total += like_it
                    going_on = [child for child in node.children if child.actions] or [node.child(0)]
                    node, like_it = random.choice(going_on), like_it * len(going_on)
            estimates.append(total / 100)
        return median(estimates)


def root(table: Table, menu: Callable[[Turn], tuple[Action, ...]]) -> Node:
    """The hand once the blinds are posted."""
    return Node(Turn(table, (), (), Betting.start(table.depths.tolist(), table.blinds.tolist())), menu)


def offer(turn: Turn, totals: Iterable[float]) -> tuple[Action, ...]:
    """The actions for some total bets: cut down to the stack, merged and named, after the fold or check."""
    betting = turn.betting
    own, call, depth = turn.bets[turn.seat], betting.to_call, betting.depths[turn.seat]
    effective, may_raise = betting.effective(turn.seat), turn.seat not in turn.actors or betting.reopened
    bets: list[tuple[Kind, float]] = [("check" if covers(own, min(call, effective)) else "fold", own)]
    totals = list(islice(totals, MOST_BETS + 1))
    if len(totals) > MOST_BETS:
        raise InputError(f"The menu gives over {MOST_BETS} bets {when(turn.line)}. Offer fewer sizes.")
    for total in sorted(_checked(turn, total) for total in totals):
        if not may_raise or covers(call, min(total, effective)):  # or nobody could put in more than that
            total = call
        elif covers(total, effective):
            total = depth
        if not covers(bets[-1][1], total):
            bets.append((betting.kind(total), total))
    return labelled(bets)


def _checked(turn: Turn, total: object) -> float:
    if isinstance(total, bool) or not isinstance(total, Real) or math.isnan(total):
        raise InputError(
            f"The menu gives the {turn.table.seats[turn.seat]} {quote(total)} {when(turn.line)}. "
            "Give total bets in big blinds, and math.inf for all-in."
        )
    # The highest bet stands for a call even where a short BB has left it below a whole big blind.
    if not covers(float(total), min(max(turn.bets), turn.betting.to_call)):
        raise InputError(
            f"The menu lets the {turn.table.seats[turn.seat]} bet {float(total):g} bb {when(turn.line)}, "
            f"but a call is {turn.betting.to_call:g} bb. Give total bets, with what is already in; "
            "the fold is added for you."
        )
    return float(total)


def when(line: Line) -> str:
    """A point in the hand, for a message."""
    return f"after {', '.join(line)}" if line else "at the start"
