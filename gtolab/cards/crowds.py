"""The chances of a hand against three ranges or more. Ranges are chances by hand, and sum to one.

Hands are taken to be independent once the class of the board is known. That forgets which hands dominate
which, so each chance is then corrected by what the exact table says of the hand against each range alone.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gtolab.cards.hands import PRIOR
from gtolab.cards.ranges import Range
from gtolab.cards.showdowns import against_one
from gtolab.cards.tables import Floats, board_classes

Singles = NDArray[np.float32]


class _Boards(NamedTuple):
    share: Singles  # class
    alive: Singles  # hand, class: less than 1 where the boards hold the hand's cards
    at: Singles  # (class, level), hand
    below: Singles  # hand, (class, level): the chance of a worse level, and half that of the same
    wins: Singles  # opponent, hand: as this model has it
    meets: Singles  # opponent, hand


@cache
def _boards() -> _Boards:
    share, levels = (table.astype(np.float32) for table in board_classes())
    at = levels.transpose(1, 0, 2)  # hand, class, level
    alive, below = at.sum(axis=2), (at.cumsum(axis=2) - at / 2).reshape(169, -1)
    wins = below @ (at * share[:, None]).reshape(169, -1).T
    at = np.ascontiguousarray(at.reshape(169, -1).T)
    return _Boards(share, alive, at, below, wins, alive * share @ alive.T)


class Crowd(NamedTuple):
    """What the model needs to know of each range. Every array starts with the axes of the ranges."""

    alive: Singles  # class
    below: Singles  # class, level: the chance of a worse level, and half that of the same
    errors: Singles  # hand: the log of the exact equity against the range, over this model's
    chops: Singles  # hand: the share of that equity which comes from ties


def crowd(ranges: Floats, players: NDArray[np.intp]) -> Crowd:
    """`ranges` is [range, hand], and `players[player, pot]` says which of them each player holds."""
    boards = _boards()
    singles: NDArray[Any] = ranges.astype(np.float32)
    alive = singles @ boards.alive
    below = (singles @ boards.below).reshape(*alive.shape, -1) / alive[..., None]
    wins, ties = against_one(singles)
    errors = np.log((wins + ties / 2) * (singles @ boards.meets) / (singles @ boards.wins))
    return Crowd(*(each[players] for each in (alive, below, errors, ties / (2 * wins + ties))))


def keeps_lead(players: Crowd) -> Singles:
    """Each hero's chance of beating all the others up to each player: [hero, player, pot, hand].

    It is given from the hero on, and is 1 for earlier players. So the diagonal has the chance of beating all
    who come before, and the last column that of beating the whole table. A tie counts as a coin flip.
    """
    boards, (alive, below, errors, _) = _boards(), players
    count, pots, _ = alive.shape
    lasts, heroes = np.tril_indices(count)  # the pairs to work out, by the last player to beat
    weights = boards.share * alive.prod(axis=0) / alive  # hero, pot, class
    beaten = np.empty((len(lasts), *below.shape[1:]), np.float32)  # pair, pot, class, level
    earlier = np.ones_like(below[0])
    for last in range(count):
        # Each earlier hero must now beat this player too, who as a hero must beat all of them.
        first = last * (last + 1) // 2  # where this player's pairs start
        np.multiply(beaten[first - last : first], below[last], out=beaten[first : first + last])
        np.multiply(earlier, weights[last, ..., None], out=beaten[first + last])
        earlier *= below[last]
    chances = (beaten.reshape(-1, len(boards.at)) @ boards.at).reshape(-1, pots, 169)
    chances /= (weights @ boards.alive.T)[heroes]
    # One opponent's correction makes the chance exact. Several overlap, as they blame the same cards.
    overlap = np.sqrt(np.maximum(lasts, 1), dtype=np.float32)[:, None, None]
    chances *= np.exp((errors.cumsum(axis=0)[lasts] - errors[heroes]) / overlap)
    kept = np.ones((count, count, pots, 169), np.float32)
    kept[heroes, lasts] = np.minimum(chances, 1)
    return kept


@cache
def _usual_share() -> Any:
    """Each hand's share of a pot against three usual ranges."""
    usual = Range.top(0.25).by_hand * PRIOR
    return keeps_lead(crowd(usual[None] / usual.sum(), np.zeros((4, 1), np.intp)))[-1, -1, 0]


def pull(ranges: Floats) -> Floats:
    """A rough strength for each range, such that ranges win a pot about in proportion to theirs."""
    share = ranges @ _usual_share()
    return np.asarray(share / (1 - share))
