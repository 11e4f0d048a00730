"""The betting tree before the flop, for two to nine seats.

This module knows whose turn it is and when the betting ends. What the seat on turn may do is the
business of a menu, and a game is little more than its menu.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gtolab.errors import InputError
from gtolab.money import Table

Line = tuple[str, ...]

MOST_IN_POT = 3  # showdowns are tabled for up to three hands
DUST = 1e-9  # amounts closer than this are equal


@dataclass(frozen=True)
class Node:
    """The hand after some line. Seats are numbers, in acting order."""

    line: Line
    actors: tuple[int, ...]  # who took each action of the line
    bets: tuple[float, ...]  # by seat, blinds included and antes not
    live: tuple[int, ...]  # the seats that have not folded
    in_pot: frozenset[int]  # live seats that chose to play, or are all-in from posting
    actor: int | None = None  # None once the betting is over
    actions: Line = ()

    @property
    def forced(self) -> bool:
        """Whether the seat on turn must fold because the pot is full."""
        return self.actions == ("fold",)


Menu = Callable[[Node, int], dict[str, float]]
"""For a node and the seat on turn: each action other than folding, with the seat's total bet after it."""


def grow(table: Table, menu: Menu) -> dict[Line, Node]:
    """Every node of the game, each before those that follow from it."""
    seats, depths = len(table.seats), table.depths.tolist()
    nodes: dict[Line, Node] = {}

    def on_turn(node: Node) -> int | None:
        free = [seat for seat in node.live if node.bets[seat] < depths[seat] - DUST]
        to_match = max(node.bets[seat] for seat in node.live) - DUST
        start = node.actors[-1] + 1 if node.line else 0
        for seat in sorted(free, key=lambda seat: (seat - start) % seats):
            if node.bets[seat] < to_match or (seat not in node.actors and len(free) > 1):
                return seat
        if len(node.live) > MOST_IN_POT:  # a blind that has matched three tiny all-ins by posting
            return next(seat for seat in node.live if seat not in node.in_pot)
        return None

    def add(node: Node) -> None:
        seat = on_turn(node)
        if seat is None:
            nodes[node.line] = node
            return
        full = len(node.in_pot) >= MOST_IN_POT and seat not in node.in_pot
        bets = {} if full else menu(node, seat)
        if "check" not in bets:
            bets = {"fold": node.bets[seat], **bets}
        nodes[node.line] = replace(node, actor=seat, actions=tuple(bets))
        for action, bet in bets.items():
            folds = action == "fold"
            add(
                Node(
                    line=(*node.line, action),
                    actors=(*node.actors, seat),
                    bets=(*node.bets[:seat], bet, *node.bets[seat + 1 :]),
                    live=tuple(other for other in node.live if not (folds and other == seat)),
                    in_pot=node.in_pot - {seat} if folds else node.in_pot | {seat},
                )
            )

    blinds = tuple(table.blinds.tolist())
    posted = frozenset(seat for seat in range(seats) if blinds[seat] >= depths[seat] - DUST)
    if len(posted) >= MOST_IN_POT and seats > MOST_IN_POT:
        names = ", ".join(table.seats[seat] for seat in sorted(posted))
        raise InputError(
            f"{names} are all-in from posting. At most {MOST_IN_POT} players fit in a pot here, so nobody "
            "else could play. Give one of them more chips, or leave that seat out."
        )
    add(Node((), (), blinds, tuple(range(seats)), posted))
    return nodes


def when(line: Line) -> str:
    """A point in the hand, for a message."""
    return f"after {', '.join(line)}" if line else "at the start"


def follow(nodes: dict[Line, Node], line: Line) -> Node:
    """The node that a line leads to. "shove" also stands for the call of an all-in."""
    node = nodes[()]
    for action in line:
        if not isinstance(action, str):
            raise InputError(
                f"{action!r} is not an action. Give the actions one by one, or put a star before a whole "
                "line: strategy(*line)."
            )
        if action == "shove" and action not in node.actions and "call" in node.actions:
            action = "call"
        if action not in node.actions:
            choices = f"the choices are {', '.join(node.actions)}" if node.actions else "the betting is over"
            raise InputError(f"{action!r} cannot be played {when(node.line)}: {choices}.")
        node = nodes[(*node.line, action)]
    return node
