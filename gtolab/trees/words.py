"""Actions in players' words. Every page and message that tells of betting gets its words here."""

from collections.abc import Sequence
from typing import NamedTuple

from gtolab.trees.actions import kind_of
from gtolab.trees.betting import covers


class Move(NamedTuple):
    """An action that a seat took. `amount` is all that it has then bet, in big blinds, without its ante."""

    seat: str
    action: str
    amount: float


Moves = Sequence[tuple[str, str, float]]  # a hand's `actions`, or a game's `history`


def with_size(action: str, amount: float) -> str:
    """An action as a button shows it: with the seat's total bet, where the player chose that.

    >>> with_size("raise", 2.5), with_size("shove", 11.875), with_size("call", 2.5)
    ('raise 2.5', 'shove 11.9', 'call')
    """
    if (kind := kind_of(action)) == "card":
        return action
    return f"{kind} {_size(amount)}" if kind in ("bet", "raise", "shove") else kind


def spoken(moves: Moves) -> list[str]:
    """The kind of each action as players name it: an all-in is a shove if it raises, and a call if not.

    A push/fold tree differs: there the first all-in is the shove, and all later ones are calls.

    >>> spoken([("CO", "shove", 6), ("BTN", "call", 30), ("SB", "call", 20)])
    ['shove', 'shove', 'call']
    """
    kinds: list[str] = []
    highest = 1.0
    for _, action, amount in moves:
        if action in ("call", "shove"):
            kinds.append("call" if covers(highest, amount) else "shove")
        else:
            kinds.append(kind_of(action))
        highest = max(highest, amount)
    return kinds


def clauses(moves: Moves, hero: str | None = None, as_played: bool = False) -> list[str]:
    """A clause for each action, but for the folds of players who had not yet acted. The `hero` is "you".

    `as_played` is for a real hand: its all-ins are named as in `spoken`, and a shove gives its size.

    >>> moves = [("CO", "raise", 2), ("BTN", "raise", 6), ("SB", "fold", 0.5), ("BB", "shove", 25)]
    >>> clauses(moves)
    ['CO raises to 2 bb', 'BTN 3-bets to 6 bb', 'BB shoves']
    >>> clauses(moves, hero="CO", as_played=True)
    ['you raise to 2 bb', 'BTN 3-bets to 6 bb', 'BB shoves 25 bb']
    """
    kinds = spoken(moves) if as_played else [kind_of(action) for _, action, _ in moves]
    told, acted = [], set()
    for turn, ((seat, _, amount), kind) in enumerate(zip(moves, kinds, strict=True)):
        verb = raise_name(kinds[:turn]) if kind == "raise" else kind
        clause = f"you {verb}" if seat == hero else f"{seat} {verb}s"
        if kind == "card":
            clause = f"the {moves[turn][1]} comes"
        elif kind == "raise":
            clause += f" to {_size(amount)} bb"
        elif kind == "bet" or (kind == "shove" and as_played):
            clause += f" {_size(amount)} bb"
        if kind != "fold" or seat in acted:
            told.append(clause)
        acted.add(seat)
    return told


def raise_name(earlier: Sequence[str]) -> str:
    """What a raise is called after these actions. The big blind counts as the first bet.

    >>> raise_name(["limp"]), raise_name(["raise 2", "fold"]), raise_name(["check", "bet"])
    ('raise', '3-bet', 'raise')
    """
    kinds = [kind_of(action) for action in earlier]
    raises = kinds.count("raise") + kinds.count("shove")
    return f"{raises + 2}-bet" if raises and "bet" not in kinds else "raise"


def joined(parts: Sequence[str]) -> str:
    """A list in a sentence.

    >>> joined(["CO raises", "BTN calls", "BB shoves"])
    'CO raises, BTN calls and BB shoves'
    """
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def _size(amount: float) -> str:
    return f"{amount:.3g}" if amount < 100 else f"{amount:,.0f}"
