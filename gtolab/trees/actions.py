"""An action is a kind and an amount. Its label names it at one decision, and a line is the labels so far."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from gtolab.cards.hands import CARDS

Kind = Literal["fold", "check", "limp", "call", "bet", "raise", "shove", "card"]
Line = tuple[str, ...]


class Action(NamedTuple):
    """`amount` is all that the seat has bet once it has acted, blind included and ante not."""

    kind: Kind
    amount: float
    label: str


def labelled(bets: Sequence[tuple[Kind, float]]) -> tuple[Action, ...]:
    """One decision's actions. A raise names its amount only where there are several.

    >>> [action.label for action in labelled([("fold", 0), ("raise", 2), ("raise", 3.5), ("shove", 20)])]
    ['fold', 'raise 2', 'raise 3.5', 'shove']
    """
    raises = [amount for kind, amount in bets if kind == "raise"]
    if len(raises) < 2:
        return tuple(Action(kind, amount, kind) for kind, amount in bets)
    digits = 4
    while len({f"{amount:.{digits}g}" for amount in raises}) < len(raises):
        digits += 1
    return tuple(
        Action(kind, amount, f"raise {amount:.{digits}g}" if kind == "raise" else kind)
        for kind, amount in bets
    )


def kind_of(label: str) -> Kind:
    """The kind of action that a label names, for tables whose columns are labels.

    >>> kind_of("raise 3.5"), kind_of("fold")
    ('raise', 'fold')
    """
    return "card" if label in CARDS else cast(Kind, label.partition(" ")[0])
