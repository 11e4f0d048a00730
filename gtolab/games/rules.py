"""What a game is before anyone solves it: a table, a tree and stakes, and the questions that they answer."""

import math
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real

import numpy as np

from gtolab.cards import Range
from gtolab.errors import InputError
from gtolab.money import Table
from gtolab.money.stakes import Stakes, check_spot
from gtolab.solver.layout import Start
from gtolab.solver.payoffs import Ledger
from gtolab.trees import naming
from gtolab.trees.actions import Line
from gtolab.trees.menus import Listed, Menu, Preflop
from gtolab.trees.postflop import Postflop, pot
from gtolab.trees.tree import Node
from gtolab.trees.words import clauses, joined

DEALER = "River"
USUAL_OPENS = 1.1  # a seat plays about this share of hands, divided by the number of players behind it


@dataclass(frozen=True, repr=False)
class Rules:
    """The part of a `Game` that needs no solver.

    `flop_bet` is how the flops of a preflop game are played. A number is the one bet size, as a share of the
    pot. With None the solver picks sizes that suit each pot, and with 0 there is no betting after the flop.
    """

    table: Table
    stakes: Stakes
    menu: Menu
    flop_bet: float | None = 0.0

    def __post_init__(self) -> None:
        check_spot(self.table, self.stakes)
        self.stakes.rates(self.table)  # refuses stakes that do not fit now, and not at the first question

    @property
    def name(self) -> str:
        return self.menu.name

    def node(self, *line: str) -> Node:
        """The hand after a line, with its actions as data. The line may be in players' words."""
        return naming.follow(_root(self.table, self.menu), line)

    def decision(self, *line: str) -> Node:
        """`node`, for a line after which somebody has to act."""
        node = self.node(*line)
        if not node.actions or node.deals:
            raise InputError(f"Nobody has a decision {self.describe(*line)}. Ask about a shorter line.")
        return node

    @property
    def lines(self) -> tuple[Line, ...]:
        """The line before each decision that offers a choice, shortest first."""
        return _lines(self.table, self.menu)

    def actions(self, *line: str) -> Line:
        """What may be done after a line; nothing once the betting is over."""
        return self.node(*line).labels

    def actor(self, *line: str) -> str:
        """The seat that acts after a line, or "River" where that card comes."""
        return DEALER if self.node(*line).deals else self.table.seats[self.decision(*line).seat]

    def first_in(self, seat: str) -> Line:
        """The line of folds before a seat."""
        number, node = self.table.index(seat), self.node()
        while node.actions and node.seat < number:
            node = node.child(0)
        return node.line

    def history(self, *line: str) -> tuple[tuple[str, str, float], ...]:
        """The seat, the action and the seat's total bet on that street, for each action of a line."""
        taken = []
        for node, number in self.node().steps(self.node(*line).line):
            _, amount, label = node.actions[number]
            seat = DEALER if node.deals else self.table.seats[node.seat]
            taken.append((seat, label, max(amount - node.before_street, 0)))
        return tuple(taken)

    def describe(self, *line: str) -> str:
        """A line in words, such as "BB, after BTN shoves". Folds are left out unless they say something."""
        told = clauses(self.history(*line))
        story = f"after {joined(told)}"
        if self.node(*line).actions:
            first = "first to act" if self.on_board else "first in"
            return f"{self.actor(*line)}, {story if told else first}"
        if told:
            return story
        return "once the table has folded" if line else "once the blinds are posted"

    @property
    def start(self) -> Start:
        """Where a solve begins: past the folds that the game takes as given.

        Those seats held the hands that they usually fold, which leaves more good cards for the rest.
        """
        node, seats = self.node(), len(self.table.seats)
        reach = np.ones((seats, 169))
        while isinstance(self.menu, Preflop) and node.actions and node.seat < self.menu.first:
            reach[node.seat] -= Range.top(USUAL_OPENS / (seats - 1 - node.seat)).by_hand
            node = node.child(0)
        return Start(node, reach)

    @property
    def start_line(self) -> Line:
        """The folds that the game takes as given."""
        return self.start.node.line

    @property
    def on_board(self) -> bool:
        """Whether this is a turn or a river with real cards."""
        return isinstance(self.menu, Postflop)

    @property
    def has_flops(self) -> bool:
        """Whether the preflop betting can lead to a flop that is played out."""
        return self.flop_bet != 0 and (not isinstance(self.menu, Listed) or self.node().leads_to_flop)

    @property
    def ledger(self) -> Ledger:
        """What each way of ending the hand is worth."""
        return _ledger(self.table, self.stakes, self.flop_bet)

    def checked_tolerance(self, tolerance: float | None) -> float:
        """A tolerance in big blinds, or this game's default for None."""
        if tolerance is None:
            if self.on_board:
                return 0.001 * pot(self.table, self.node().betting)
            if self.has_flops:
                return 0.005
            return 1e-4 if len(self.table.seats) == 2 else 1e-3
        is_number = isinstance(tolerance, Real) and not isinstance(tolerance, bool)
        if not (is_number and 0 < float(tolerance) < math.inf):
            raise InputError(f"The tolerance is {tolerance!r}. Give big blinds above zero, such as 0.001.")
        return float(tolerance)

    def __repr__(self) -> str:
        sizes = dict(vars(self.menu))
        sizes |= {"flop_bet": self.flop_bet} if self.flop_bet else {}
        said = "".join(f", {name}={size:.4g}" for name, size in sizes.items() if isinstance(size, float))
        return f"<{self.name}, {self.stakes.name}: {self.table!r}{said}>"


_ledger = lru_cache(maxsize=4)(Ledger)


@lru_cache(maxsize=32)
def _root(table: Table, menu: Menu) -> Node:
    return menu.root(table)


@lru_cache(maxsize=4)
def _lines(table: Table, menu: Menu) -> tuple[Line, ...]:
    choices = (
        node.line for node in _root(table, menu).decisions() if len(node.actions) > 1 and not node.deals
    )
    return tuple(sorted(choices, key=len))


def forget_trees() -> None:
    """Empty the caches of trees and payoffs."""
    for cached in (_root, _ledger, _lines):
        cached.cache_clear()
