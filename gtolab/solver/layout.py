"""The explored part of a tree, numbered for array work.

Each action at each explored decision is a *move*, and has a row in strategies and values. After the moves
comes one row for each seat, which stands for the deal: the move before its first. A decision that is not
explored is passed over, as if every hand folded or checked there.
"""

from collections.abc import Container
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Choices, Rows, Scatter, indices
from gtolab.trees.actions import Line
from gtolab.trees.tree import Node


class Start(NamedTuple):
    """Where a solve begins: at the deal, or later in the hand with the ranges that get there."""

    node: Node
    reach: Floats  # seat, hand


class Tier(NamedTuple):
    """The decisions that are a seat's first, or second, and so on."""

    decisions: slice
    moves: slice
    choices: Choices
    previous: Rows  # by move: the same seat's move before it
    lift: Scatter  # adds each decision's value to that earlier move


class Layout:
    def __init__(self, start: Start, explored: Container[Line]) -> None:
        self.start, self.seats = start, len(start.reach)
        self.first = _next_stop(start.node, explored)
        self.levels: list[list[Node]] = []  # the decisions, by how many moves come before them
        self.leaves: list[Node] = []
        self.after: dict[Line, list[Node]] = {}  # by decision: the decision or leaf that each move leads to
        nodes = [self.first]
        while nodes:
            self.leaves += [node for node in nodes if not node.actions]
            level, nodes = [node for node in nodes if node.actions], []
            self.levels += [level] if level else []
            for node in level:
                self.after[node.line] = [_next_stop(child, explored) for child in node.children]
                nodes += self.after[node.line]

        self.decisions = sorted(chain(*self.levels), key=_turns_taken)
        self.number = {node.line: number for number, node in enumerate(self.decisions)}
        self.choices = Choices([len(node.actions) for node in self.decisions])
        # Two sides take turns to learn. A decision is on the other side from the bet that it faces.
        self.side = indices([(len(node.line) - node.line.count("fold")) % 2 for node in self.decisions])
        self.moves = [child for node in self.decisions for child in node.children]
        self.mover = indices([move.actors[-1] for move in self.moves])
        self.move_row = {move.line: row for row, move in enumerate(self.moves)}
        self.rows = len(self.moves) + self.seats
        # Where each move leads, and then where the start does; and the place of each in that list.
        self.stops = [*(stop for node in self.decisions for stop in self.after[node.line]), self.first]
        self.row = {stop.line: row for row, stop in enumerate(self.stops)}

        # At each stop, the row of each seat's latest move, or of its deal.
        self.latest = {self.first.line: tuple(range(len(self.moves), self.rows))}
        for node in chain(*self.levels):
            rows, seat = self.latest[node.line], node.seat
            for stop in self.after[node.line]:
                self.latest[stop.line] = (*rows[:seat], self.row[stop.line], *rows[seat + 1 :])
        self.previous = indices([self.latest[node.line][node.seat] for node in self.decisions])
        deals = np.arange(len(self.moves), self.rows)
        self.previous_of_row = np.concatenate([self.choices.spread(self.previous), deals])
        self.tiers = [self._tier(list(tier)) for _, tier in groupby(self.decisions, _turns_taken)]

    def _tier(self, nodes: list[Node]) -> Tier:
        choices, number = Choices([len(node.actions) for node in nodes]), self.number[nodes[0].line]
        decisions = slice(number, number + len(nodes))
        moves = slice(self.at(nodes[0]).start, self.at(nodes[-1]).stop)
        previous = self.previous[decisions]
        return Tier(decisions, moves, choices, choices.spread(previous), Scatter(previous))

    def at(self, node: Node) -> slice:
        """The rows of a decision's moves."""
        first = self.row[self.after[node.line][0].line]
        return slice(first, first + len(node.actions))

    def reach(self, play: Floats) -> Floats:
        """How often a seat's own moves bring each hand to each row."""
        reach = np.concatenate([play, self.start.reach], dtype=play.dtype)
        for tier in self.tiers:
            reach[tier.moves] *= reach.take(tier.previous, axis=0)
        return reach


def _next_stop(node: Node, explored: Container[Line]) -> Node:
    while node.actions and node.line not in explored:
        node = node.child(0)
    return node


def _turns_taken(node: Node) -> int:
    return node.actors.count(node.seat)
