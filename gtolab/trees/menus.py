"""Menus: what the seat on turn may do. Each is a value, so only equal games share a tree."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from gtolab.errors import InputError
from gtolab.money import Table
from gtolab.text import quote
from gtolab.trees.actions import Action, Kind, Line, labelled
from gtolab.trees.betting import covers
from gtolab.trees.tree import Node, Turn, offer, root, when

MOST_COMMITTED = 0.35  # of the effective stack; with more in the pot a player can hardly fold
OPENING_RAISE = 2.0  # in big blinds, where no size is given

# A 3-bet as a multiple of the bet that it faces, where none is given. Regulars go smaller with a short
# stack, so it moves between these from 20 to 50 big blinds.
RERAISE_DEPTHS = (20, 50)
RERAISE_IN_POSITION = (2.25, 3.0)
RERAISE_OUT_OF_POSITION = (3.0, 4.0)
FOUR_BET = 2.1  # as a multiple of the 3-bet
LIMP_RAISE = 3.5  # in big blinds, over one limper


class Menu(ABC):
    name: ClassVar[str]
    leaves_out: ClassVar[str]

    @abstractmethod
    def __call__(self, turn: Turn) -> tuple[Action, ...]:
        """The actions of the seat on turn, with the fold or the check first."""

    def root(self, table: Table) -> Node:
        """Where the game's tree starts."""
        return root(table, self)


def _is_small_blind(turn: Turn) -> bool:
    return turn.table.seats[turn.seat] == "SB"


def _fold_or(turn: Turn, *bets: tuple[Kind, float]) -> tuple[Action, ...]:
    return labelled([("fold", turn.bets[turn.seat]), *bets])


def _all_in(turn: Turn) -> tuple[Kind, float]:
    """In the small games, whoever calls an all-in is all-in too."""
    return "call" if "shove" in turn.line else "shove", turn.betting.depths[turn.seat]


@dataclass(frozen=True)
class PushFold(Menu):
    name = "push/fold"
    leaves_out = "Players can only fold or go all-in: no limps, no small raises, no play after the flop."

    def __call__(self, turn: Turn) -> tuple[Action, ...]:
        return _fold_or(turn, _all_in(turn))


@dataclass(frozen=True)
class RaiseShoveFold(Menu):
    raise_to: float

    name = "raise/shove/fold"
    leaves_out = (
        "The SB cannot limp or shove first, and the BB cannot just call, so there is no play after the flop."
    )

    def __call__(self, turn: Turn) -> tuple[Action, ...]:
        return _fold_or(turn, _all_in(turn) if turn.line else ("raise", self.raise_to))


@dataclass(frozen=True)
class OpenRaise(Menu):
    raise_to: float
    small_blind_raise_to: float
    reraise: float

    name = "opening ranges"
    leaves_out = (
        "One size for each raise, and only the player who closes the action may call, so flops are "
        "two-handed. Whoever calls an all-in is all-in too."
    )

    def __call__(self, turn: Turn) -> tuple[Action, ...]:
        if "shove" in turn.line:
            return _fold_or(turn, _all_in(turn))
        high, raises = max(turn.bets), turn.line.count("raise")
        effective, limped = turn.betting.effective(turn.seat), "limp" in turn.line
        if raises or limped:
            size = high * self.reraise
        else:
            size = self.small_blind_raise_to if _is_small_blind(turn) else self.raise_to
        bets: list[tuple[Kind, float]] = [_all_in(turn)]
        if raises < 2 and size <= MOST_COMMITTED * effective:
            bets.insert(0, ("raise", size))
        # Matching the bet must leave two players, both with chips, for the flop.
        if len(turn.live) > 2 or covers(high, effective):
            return _fold_or(turn, *bets)
        if limped and not raises:
            return labelled([("check", high), *bets])
        return _fold_or(turn, ("call" if raises else "limp", high), *bets)


@dataclass(frozen=True)
class Preflop(Menu):
    """Sizes are by seat. `games.preflop` explains each field."""

    raise_to: tuple[float, ...]
    reraise_in_position: tuple[float | None, ...]
    reraise_out_of_position: tuple[float | None, ...]
    four_bet: float | None
    callers: int
    limps: bool
    first: int

    name = "preflop"
    leaves_out = "Each raise has one size, and only so many players may call it before the one who closes."

    def __call__(self, turn: Turn) -> tuple[Action, ...]:
        if turn.seat < self.first:
            return _fold_or(turn)
        totals = [np.inf]
        if self._may_call(turn):
            totals.append(turn.betting.price)
        size = self._raise(turn)
        if size and size <= MOST_COMMITTED * turn.betting.effective(turn.seat):
            totals.append(size)
        return offer(turn, totals)

    def _may_call(self, turn: Turn) -> bool:
        betting = turn.betting
        if not (betting.opened or self.limps or _is_small_blind(turn)):
            return False
        return self._has_room(turn)

    def _has_room(self, turn: Turn) -> bool:
        if len(turn.betting.waiting) == 1 or turn.seat in turn.actors:
            return True
        return len(_matched(turn)) <= self.callers

    def _raise(self, turn: Turn) -> float | None:
        """A raise grows by one bet for each player who has called that bet."""
        price, raises, matched = turn.betting.price, turn.line.count("raise"), _matched(turn)
        if not raises and not matched and price < OPENING_RAISE:  # a tiny all-in is little more than a blind
            return self.raise_to[turn.seat] + price - 1
        if raises > 1:
            return self.four_bet * price if self.four_bet and raises == 2 else None
        callers = max(len(matched) - 1, 0)
        return (self._reraise(turn) + callers) * price

    def _reraise(self, turn: Turn) -> float:
        order = turn.table.order_after_flop
        entered = [seat for seat in turn.live if seat in turn.actors and seat != turn.seat]
        in_position = all(order.index(seat) < order.index(turn.seat) for seat in entered)
        given = (self.reraise_in_position if in_position else self.reraise_out_of_position)[turn.seat]
        if given:
            return given
        if turn.betting.price == 1:
            return LIMP_RAISE
        usual = RERAISE_IN_POSITION if in_position else RERAISE_OUT_OF_POSITION
        depths = turn.betting.depths
        effective = min(depths[turn.seat], max(depths[seat] for seat in entered))
        return round(float(np.interp(effective, RERAISE_DEPTHS, usual)) * 4) / 4


def _matched(turn: Turn) -> list[int]:
    """Those who have chosen to put in the present bet, and have chips left."""
    betting = turn.betting
    entered = [seat for seat in turn.live if seat in turn.actors and not betting.all_in(seat)]
    return [seat for seat in entered if covers(turn.bets[seat], betting.price)]


@dataclass(frozen=True)
class Listed(Menu):
    """The actions at every decision, written out. It pickles and saves, as a reader's function would not."""

    actions: Mapping[Line, tuple[Action, ...]] = field(hash=False, repr=False)

    name = "custom game"
    leaves_out = "Players have only the bets on this game's menu."

    def __call__(self, turn: Turn) -> tuple[Action, ...]:
        return self.actions[turn.line]


def listed(table: Table, menu: Callable[[Turn], Iterable[float]]) -> Listed:
    """Ask a reader's function about every decision, once."""

    def actions(turn: Turn) -> tuple[Action, ...]:
        totals = menu(turn)
        if isinstance(totals, str) or not isinstance(totals, Iterable):
            raise InputError(
                f"The menu gives {quote(totals)} {when(turn.line)}. It must return a list of total bets, "
                "such as [2, math.inf], or [] for none."
            )
        return offer(turn, totals)

    return Listed({node.line: node.actions for node in root(table, actions).decisions()})
