"""A decision as players name it, such as "CO raises, BTN to act". Whoever is passed over folds or checks."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from gtolab.errors import InputError, warn
from gtolab.money import Table
from gtolab.text import plain_keys, quote
from gtolab.trees.tree import Node, when
from gtolab.trees.words import raise_name

SIZE_TOLERANCE = 0.01  # a size may be rounded by this share, as a heading rounds it to three digits

_HOW = "Write it like 'CO raises, BTN to act' or 'CO raises to 2.5, BB shoves, CO calls'."
_LONG_NAMES = {"CUTOFF": "CO", "HIJACK": "HJ", "LOJACK": "LJ", "SMALLBLIND": "SB", "BIGBLIND": "BB"}
_SEAT = r"(?:the )?(utg ?\+? ?[1-3]|utg|mp|lj|hj|co|btn|bu|sb|bb|(?:lo|hi)jack|cut.?off|button|\w+ blind)\b"
_VERBS = {
    "fold": "fold",
    "check": "check",
    "call": "call|flat|limp|complete",
    "shove": r"(?:re.?|open.?|[3-6].?bet )?(?:shove|jam|push)|(?:is |goes |moves )?all.?in",
    "raise": r"(?:min.?|re.?|open.?)?raise|open|squeeze|[3-6].?bet",
    "bet": "bet",
}
_VERB = "|".join(f"(?P<{kind}>{words})" for kind, words in _VERBS.items())
_PLAY = re.compile(rf"{_SEAT}:? (?:{_VERB})(?:e?s)?\b(?: (?:to|for)\b)? ?(?P<size>.*)")
_TO_ACT = re.compile(rf"(?:fold(?:s|ed) (?:a?round )?to )?{_SEAT}(?:,? first to act| to act| first in)?")


class Clause(NamedTuple):
    """One seat's part in the text."""

    seat: int
    kind: str | None  # None for a seat that is to act; a limp is a "call"
    size: str  # as it was written, or empty
    text: str


def read_clauses(text: str, table: Table) -> list[Clause]:
    """Who does what. The text may also be what `Game.describe` writes.

    >>> [clause[:3] for clause in read_clauses("Cutoff opens to 2.5 bb; BB jams", Table([30] * 4))]
    [(0, 'raise', '2.5 bb'), (3, 'shove', '')]
    """
    text = " ".join(plain_keys(text).split()).strip(" ,;.")
    text = re.sub(r"(?i)^(.*?),? ?\bafter (.*)", r"\2, \1", text).replace(", first in", " first in")
    clauses = []
    for piece in re.split(r"(?i) ?(?:[,;] ?(?![0-9])(?:and |then )?| and | then )", text.strip(", ")):
        if found := _TO_ACT.fullmatch(piece.lower()):
            clauses.append(Clause(seat_named(found[1], table), None, "", piece))
        elif found := _PLAY.fullmatch(piece.lower()):
            kind = next(kind for kind in _VERBS if found[kind])
            clauses.append(Clause(seat_named(found[1], table), kind, found["size"], piece))
        else:
            raise InputError(f"Cannot read {quote(piece)}. {_HOW}")
    return clauses


def seat_named(name: str, table: Table) -> int:
    """A seat's number, from its name at this table or another that players use.

    >>> seat_named("button", Table([20, 20])), seat_named("UTG", Table([20] * 6))
    (0, 0)
    """
    name, seats = re.sub(r"[ -]", "", name.upper()), table.seats
    name = re.sub(r"UTG(?=[0-9])", "UTG+", name)
    if name in seats:
        return seats.index(name)
    aliases = _LONG_NAMES | dict.fromkeys(["BU", "BTN", "BUTTON"], seats[table.order_after_flop[-1]])
    aliases |= dict(zip(["UTG", "UTG+1", "UTG+2"], seats[:-2], strict=False))
    if name == "MP" and len(seats) >= 5:  # tools disagree on which seat that is
        aliases[name] = "HJ" if len(seats) <= 6 else "LJ"
        warn(f"MP was taken to be the {aliases[name]}.")
    return table.index(aliases.get(name, name))


def follow(node: Node, line: Iterable[str]) -> Node:
    """The node after a line, each part of which is an action's label or is in players' words."""
    for part in line:
        if isinstance(part, str) and part not in node.labels and re.search(rf"\b{_SEAT}", part.lower()):
            for clause in read_clauses(part, node.table):
                node = _turn_of(node, clause)
                node = node.child(_chosen(node, clause)) if clause.kind else node
        else:
            node = node.child(node.number(part))
    return node


def _turn_of(node: Node, clause: Clause) -> Node:
    """Fold or check round to the clause's seat."""
    start = node
    while node.actions and node.actions[0].kind in ("fold", "check"):
        if node.seat == clause.seat:
            return node
        node = node.child(0)
    raise InputError(
        f"{quote(clause.text)} cannot come {when(start.line)}: the {node.table.seats[clause.seat]} has no "
        "decision left. Name the players in the order in which they act."
    )


def _chosen(node: Node, clause: Clause) -> int:
    """The number of the one action that fits the clause."""
    if clause.kind == "shove" and "shove" not in node.labels:
        fits = [node.number("shove")]  # which may be a call for the whole stack
    else:
        kinds = ("call", "limp") if clause.kind == "call" else (clause.kind,)
        fits = [number for number, action in enumerate(node.actions) if action.kind in kinds]
    if clause.size:
        size = _size(node, clause)
        amounts = {number: node.actions[number].amount - node.before_street for number in fits}
        fits = [number for number in fits if math.isclose(amounts[number], size, rel_tol=SIZE_TOLERANCE)]
    counted = re.search(r"(?i)\b([3-6]).?bet", clause.text)
    if counted and raise_name(node.line) != f"{counted[1]}-bet":
        raise InputError(
            f"{quote(clause.text)} would be a {raise_name(node.line)} {when(node.line)}. "
            "Name every raise before it."
        )
    if len(fits) != 1:
        choices = ", ".join(f"{kind} ({amount:.4g} bb)" for kind, amount, _ in node.actions[1:])
        raise InputError(
            f"{quote(clause.text)} is not one of the choices {when(node.line)}: {node.labels[0]}"
            f"{', ' if choices else ''}{choices}."
        )
    return fits[0]


def _size(node: Node, clause: Clause) -> float:
    """The total bet in big blinds, from '2.5', '2.5 bb' or a multiple of the bet such as '3x'."""
    found = re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9]{1,6})?) ?(bbs?|big blinds|x)?", clause.size)
    if not found:
        raise InputError(f"Cannot read the size in {quote(clause.text)}. {_HOW}")
    return float(found[1].replace(",", ".")) * (
        node.betting.price - node.before_street if found[2] == "x" else 1
    )
