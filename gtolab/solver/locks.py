"""Play that the reader gives: how often each hand takes an action at a decision."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from gtolab.cards import Range
from gtolab.cards.boards import COMBO_NAMES
from gtolab.cards.hands import HANDS
from gtolab.cards.tables import Floats
from gtolab.errors import InputError, InputWarning
from gtolab.solver.indexing import Array
from gtolab.solver.layout import Layout
from gtolab.trees.actions import Line
from gtolab.trees.naming import follow
from gtolab.trees.postflop import Street
from gtolab.trees.tree import Node, when

SLACK = 1e-6  # frequencies may miss a sum of one by this much

NO_HANDS = Range("none")

Given = tuple[tuple[Line, Range], ...]


class Lock(NamedTuple):
    """The part of the play at one decision, or at all of a layout's, that is not to change."""

    fixed: Floats  # move, hand: the given chances, and 0 for other moves
    free: Floats  # decision, hand: what the given moves leave to the others
    open: Array  # move, 1: the moves that share that; every decision keeps one


Locks = Mapping[Line, Lock]  # by decision


def read(root: Node, plays: Mapping[Any, Any] | None) -> Given:
    """Check a reader's plays, and put them in a form that can key a cache."""
    if plays is not None and not isinstance(plays, Mapping):
        raise InputError(
            f"The play is given as a {type(plays).__name__}. Give a range for each line, "
            "such as {('raise', 'shove'): '22+, A2s+'}."
        )
    given: dict[Line, Range] = {}
    for key, hands in (plays or {}).items():
        line = follow(root, key if isinstance(key, tuple) else (key,)).line
        if not line:
            raise InputError("The line () names no action. End it with the action that the range takes.")
        if line in given:
            raise InputError(
                f"The line {line} is given twice; 'shove' and 'call' name the same action there."
            )
        given[line] = hands if isinstance(hands, Range) else Range(hands)
        if given[line].has_suits and not isinstance(root, Street):
            warnings.warn(
                f"The range for {', '.join(line)} names suits. The solver works on 169 hands, so each hand "
                "was given the mean weight of its combos.",
                InputWarning,
                stacklevel=3,
            )
    return tuple(sorted(given.items(), key=lambda item: item[0]))


def by_decision(root: Node, given: Given) -> dict[Line, Lock]:
    """The given plays as arrays: by hand, or on a real board by combo."""
    plays: dict[Line, dict[str, Range]] = {}
    for line, hands in given:
        plays.setdefault(line[:-1], {})[line[-1]] = hands
    return {line: _lock(root.follow(line), ranges) for line, ranges in plays.items()}


def _lock(node: Node, ranges: Mapping[str, Range]) -> Lock:
    """Where only one action is left out, it takes the rest."""
    if node.deals:
        raise InputError(f"The river card comes {when(node.line)}, and no range can be given for that.")
    names, given = (COMBO_NAMES, "by_combo") if isinstance(node, Street) else (HANDS, "by_hand")
    fixed = np.array([getattr(ranges.get(label, NO_HANDS), given) for label in node.labels])
    left_out = np.array([[label not in ranges] for label in node.labels])
    total = fixed.sum(axis=0)
    for hand in np.flatnonzero((total > 1 + SLACK) | ((total < 1 - SLACK) & ~left_out.any()))[:1]:
        raise InputError(
            f"The frequencies given for {names[hand]} {when(node.line)} add up to {total[hand]:.0%}. "
            "They must come to 100%; an action that you leave out takes the rest."
        )
    full = total > 1 - SLACK
    fixed /= np.where(full, total, 1)
    free = np.where(full, 0, 1 - total)[None]
    if left_out.sum() > 1:
        return Lock(fixed, free, left_out)
    return Lock(fixed + left_out * free, 0 * free, left_out | ~left_out.any())


def whole(play: Mapping[Line, Floats]) -> dict[Line, Lock]:
    """Locks that leave nothing free at the given decisions."""
    return {
        line: Lock(rows, np.zeros((1, 169)), np.ones((len(rows), 1), bool)) for line, rows in play.items()
    }


def laid_out(layout: Layout, locks: Locks) -> Lock | None:
    """The locks of all the layout's decisions, if it has any."""
    nodes = [node for node in layout.decisions if node.line in locks]
    if not nodes:
        return None
    moves = len(layout.moves)
    lock = Lock(np.zeros((moves, 169)), np.ones((len(layout.decisions), 169)), np.ones((moves, 1), bool))
    for node in nodes:
        rows, number = layout.at(node), layout.number[node.line]
        lock.fixed[rows], lock.free[number], lock.open[rows] = locks[node.line]
    return lock


def completed(start: Node, locks: Locks, responder: int | None) -> tuple[dict[Line, Lock], Node | None]:
    """The locks, with a fold for each fourth player of whom they say nothing; and any decision missing."""
    locks = dict(locks)
    for node in _not_given(start, locks, responder, np.ones((len(start.betting.bets), 169))):
        betting = node.betting
        entered = [seat for seat in betting.live if seat in node.actors or betting.all_in(seat)]
        if node.line in locks or node.seat in entered or len(entered) < 3:
            return locks, node
        locks[node.line] = _lock(node, {node.labels[0]: Range("any two")})
    return locks, None


def _not_given(node: Node, locks: Locks, responder: int | None, reach: Floats) -> Iterator[Node]:
    """The decisions that are not given, though one seat could lead the hand there by changing its own play.

    With a `responder`, only that seat may change. `reach[seat, hand]` is above zero where the locks allow it.
    """
    strayed = set(np.flatnonzero(~reach.any(axis=1)).tolist())
    if not node.actions or len(strayed) > 1 or (responder is not None and strayed - {responder}):
        return
    seat = node.seat
    if seat != responder and len(node.actions) > 1:
        free = locks[node.line].free if node.line in locks else 1
        if (free * reach[seat]).any():
            yield node
    lock = locks.get(node.line)
    for number, child in enumerate(node.children):
        after = reach.copy()
        if lock:
            after[seat] *= lock.fixed[number] + lock.open[number] * lock.free[0]
        yield from _not_given(child, locks, responder, after)
