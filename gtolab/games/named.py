"""The games by name. Each is a menu for the one tree."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, TypeAlias

from gtolab.errors import InputError
from gtolab.games.game import Game
from gtolab.money import ChipEV, Table
from gtolab.money.stakes import Stakes, check_spot
from gtolab.text import quote
from gtolab.trees.betting import covers
from gtolab.trees.menus import FOUR_BET, OPENING_RAISE, OpenRaise, Preflop, PushFold, RaiseShoveFold, listed
from gtolab.trees.played import Played
from gtolab.trees.tree import Turn

Reraise: TypeAlias = float | Sequence[float] | None


def _size(name: str, size: object, above: float, meaning: str) -> float:
    if isinstance(size, bool) or not isinstance(size, Real) or not above < float(size) < math.inf:
        raise InputError(f"{name} is {quote(size)}, but it must be a number above {above:g}: {meaning}.")
    return float(size)


def _open(size: object) -> float:
    return _size("The opening raise", size, 1, "it is the opener's total bet, in big blinds")


def _small_blind_open(size: object) -> float:
    return _size("The SB's raise", size, 1, "it is the SB's total bet, in big blinds")


def _reraise(size: object) -> float:
    return _size("The 3-bet", size, 1, "it is a multiple of the bet that it faces")


def _flop_bet(size: object) -> float | None:
    if size is None:
        return None
    return _size("The bet after the flop", size, 0, "it is a share of the pot, such as 0.5")


def _stakes(table: Table, stakes: Stakes | None) -> Stakes:
    stakes = ChipEV() if stakes is None else stakes
    check_spot(table, stakes)
    return stakes


def push_fold(table: Table, stakes: Stakes | None = None) -> Game:
    """Each seat in turn folds or goes all-in.

    >>> solution = push_fold(Table([10, 10])).solve()
    >>> print(f"{solution.frequencies()['shove']:.0%} {solution.frequencies('shove')['call']:.0%}")
    58% 37%
    """
    return Game(table, _stakes(table, stakes), PushFold())


def raise_shove_fold(table: Table, raise_to: float = 2.5, stakes: Stakes | None = None) -> Game:
    """Heads-up: the SB folds or raises to `raise_to`, the BB folds or shoves, and the SB folds or calls.

    >>> print(f"{raise_shove_fold(Table([10, 10]), raise_to=2.5).solve().values['SB']:.3f}")
    9.967
    """
    raise_to = _size("The raise", raise_to, 1, "it is the SB's total bet, in big blinds")
    stakes = _stakes(table, stakes)
    if len(table.seats) != 2:
        raise InputError(
            f"Raise/shove/fold is a game for two, but the table has {len(table.seats)} seats. "
            "Use push_fold or preflop for more."
        )
    if not covers(most := float(table.depths.min()), raise_to):
        raise InputError(
            f"The raise to {raise_to:g} bb is more than the {most:g} bb that the shorter stack can bet. "
            "Lower the raise or deepen the stacks."
        )
    return Game(table, stakes, RaiseShoveFold(min(raise_to, most)))


def open_raise(
    table: Table,
    stakes: Stakes | None = None,
    *,
    raise_to: float = 2,
    small_blind_raise_to: float = 3,
    reraise: float = 3,
    flop_bet: float = 2 / 3,
) -> Game:
    """Opening ranges: raises, 3-bets, shoves and the SB's limp, with two-handed flops played out.

    A 3-bet, or the BB's raise of a limp, is `reraise` times the bet that it faces. `flop_bet` is the
    share of the pot that is bet on the flop, turn and river. Only a player who closes the action may call
    a raise. A raise of over 35% of the effective stack is left out in favour of the shove.

    >>> open_raise(Table([30, 30, 30])).actions("fold")
    ('fold', 'limp', 'raise', 'shove')
    """
    menu = OpenRaise(_open(raise_to), _small_blind_open(small_blind_raise_to), _reraise(reraise))
    return Game(table, _stakes(table, stakes), menu, _flop_bet(flop_bet))


def preflop(
    table: Table,
    stakes: Stakes | None = None,
    raise_to: float | Mapping[str, float] = OPENING_RAISE,
    small_blind_raise_to: float = 3,
    reraise: Reraise | Mapping[str, Reraise] = None,
    *,
    four_bet: float | None = FOUR_BET,
    callers: int = 2,
    limps: bool = False,
    first: str | None = None,
    flop_bet: float | None = None,
    played: Sequence[float | None] | None = None,
) -> Game:
    """The game that people play: opens, flat calls, squeezes, isolation, side pots and flops of up to four.

    `raise_to` is the opening raise, and `reraise` a multiple of the bet that it faces: one number, or a pair
    for in and out of position. Either may be a dict by seat. Left out, a 3-bet is 2.25 and 3 times the
    bet at 20 bb, and 3 and 4 times from 50 bb. It grows by one bet for each caller. A 4-bet is all-in or
    `four_bet` times the 3-bet; with None it is only all-in. A raise of over 35% of the effective stack is
    left out.

    Up to `callers` players may call a bet, and then whoever closes the action or is in the pot already. Only
    the SB may limp, unless there are `limps`. The seats before `first` have folded, and their folds stay in
    the lines.

    After the flop the bets suit the pot and the stacks. A `flop_bet` makes them all that share of the pot.

    `played` adds a real hand to the tree: the total bet at each turn, or None for a fold.

    >>> game = preflop(Table([30] * 6), first="CO")
    >>> game.first_in("CO"), game.actions("fold", "fold", "raise")
    (('fold', 'fold'), ('fold', 'call', 'raise', 'shove'))
    >>> game.history("fold", "fold", "raise", "call", "raise")[-1]
    ('SB', 'raise', 8.5)
    """
    stakes = _stakes(table, stakes)
    if isinstance(callers, bool) or not isinstance(callers, Integral) or callers < 0:
        raise InputError(f"callers is {quote(callers)}. Give a whole number of players, such as 2.")
    if limps not in (True, False):
        raise InputError(f"limps is {quote(limps)}. Give True or False.")
    if first is not None and table.index(first) == len(table.seats) - 1:
        raise InputError("Nobody is left to play against the BB. Give an earlier seat as first.")
    opens = [_open(size) for size in _by_seat(table, raise_to, OPENING_RAISE)]
    named = [table.seats[table.index(seat)] for seat in raise_to] if isinstance(raise_to, Mapping) else []
    if "SB" in table.seats and "SB" not in named:
        opens[-2] = _small_blind_open(small_blind_raise_to)
    in_position, out_of_position = zip(*map(_by_position, _by_seat(table, reraise, None)), strict=True)
    menu = Preflop(
        tuple(opens),
        in_position,
        out_of_position,
        None if four_bet is None else _size("four_bet", four_bet, 1, "it is a multiple of the 3-bet"),
        int(callers),
        bool(limps),
        0 if first is None else table.index(first),
    )
    if played is not None:
        meaning = "it is a seat's total bet in big blinds, or None for a fold"
        bets = tuple(None if bet is None else _size("A bet played", bet, 0, meaning) for bet in played)
        menu = Played(**vars(menu), played=bets)
    return Game(table, stakes, menu, _flop_bet(flop_bet))


def _by_seat(table: Table, sizes: Any, otherwise: float | None) -> list[Any]:
    if not isinstance(sizes, Mapping):
        return [sizes] * len(table.seats)
    given = {table.index(seat): size for seat, size in sizes.items()}
    return [given.get(seat, otherwise) for seat in range(len(table.seats))]


def _by_position(size: Any) -> tuple[float | None, float | None]:
    if size is None:
        return None, None
    if not isinstance(size, tuple | list):
        return _reraise(size), _reraise(size)
    if len(size) != 2:
        raise InputError(f"The 3-bet is {quote(size)}. Give one number, or two: in position and out of it.")
    return _reraise(size[0]), _reraise(size[1])


def custom_game(
    table: Table,
    menu: Callable[[Turn], Iterable[float]],
    stakes: Stakes | None = None,
    *,
    flop_bet: float | None = None,
) -> Game:
    """Any game before the flop. `menu(turn)` gives the total bets, in bb, that the seat on turn may make.

    A turn has the `seat` (a number), the `bets` by seat, the `live` seats, the `line` and the `table`. The
    fold or the check is added, a bet is cut down to the stack, and equal bets are merged.

    >>> def menu(turn):
    ...     return [1, 2, 3.5, math.inf] if max(turn.bets) == 1 else [math.inf]
    >>> custom_game(Table([20, 20]), menu).actions()
    ('fold', 'limp', 'raise 2', 'raise 3.5', 'shove')
    """
    stakes = _stakes(table, stakes)
    if not callable(menu):
        raise InputError(
            f"The menu is {quote(menu)}. Give a function of the turn that returns a list of bets."
        )
    return Game(table, stakes, listed(table, menu), _flop_bet(flop_bet))
