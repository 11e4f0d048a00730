"""Common kinds of opponent at a full table, and the best response to each."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from gtolab.cards import Range
from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.errors import InputError
from gtolab.games import Solution
from gtolab.games.subgames import Subgames
from gtolab.text import quote
from gtolab.trees.actions import kind_of
from gtolab.trees.tree import Node
from gtolab.trees.words import raise_name

EXTRA_CALLS = 0.5  # a loose player adds this share of a solver's range, as calls
EXTRA_FOLDS = 1 / 3  # a timid player folds this share of it
PREMIUMS = 0.025  # the share of hands with which a passive player still 3-bets


class Exploit(NamedTuple):
    """Two solutions against the same opponents, and what the second gains: in bb for each 100 hands dealt."""

    usual: Solution
    best: Solution
    gain: float


def _first(weights: Floats, order: Floats, share: float) -> Floats:
    """How much of each hand is among the first `share` of some `weights`, taken in rising `order`."""
    ranked = np.argsort(order)
    taken = np.zeros(len(weights))
    taken[ranked] = (share - weights[ranked].cumsum()) / (weights[ranked] + 1e-12) + 1
    return taken.clip(0, 1)


@cache
def _strength() -> Floats:
    """By hand, higher for a better one."""
    return np.asarray(np.sum([Range.top(percent / 100).by_hand for percent in range(2, 100, 2)], axis=0))


def _calls_too_much(node: Node, play: Floats, combos: Floats, gains: Floats) -> None:
    if "call" in node.labels:
        added = play[0] * _first(combos * play[0], -gains, EXTRA_CALLS * combos @ (1 - play[0]))
        play[0] -= added
        play[node.number("call")] += added


def _folds_too_much(node: Node, play: Floats, combos: Floats, gains: Floats) -> None:
    played = combos * (1 - play[0])
    play[1:] *= 1 - _first(played, gains, EXTRA_FOLDS * played.sum())
    play[0] = 1 - play[1:].sum(axis=0)


def _rarely_3_bets(node: Node, play: Floats, combos: Floats, gains: Floats) -> None:
    if "call" in node.labels and raise_name(node.line) == "3-bet" and "shove" not in node.line:
        raises = [number for number, label in enumerate(node.labels) if kind_of(label) in ("raise", "shove")]
        play[raises] *= _first(PRIOR, -gains, PREMIUMS)
        play[node.number("call")] += 1 - play.sum(axis=0)


# Each changes a decision's play in place. It is also given the combos that get there, and what each hand
# gains by its best way of playing on.
OPPONENTS: dict[str, Callable[[Node, Floats, Floats, Floats], None]] = {
    "call too much": _calls_too_much,
    "rarely 3-bet": _rarely_3_bets,
    "fold too much": _folds_too_much,
}


@lru_cache(maxsize=4)  # an explorer asks again at every click
def exploit(solution: Solution, seat: str, opponents: str) -> Exploit:
    """What a seat gains by its best response when all the others have one habit.

    They "call too much", "rarely 3-bet" or "fold too much".
    Their habit shows when they face a raise. They do not adapt, and they play well after the flop.
    """
    game, results = solution.game, solution.results
    if opponents not in OPPONENTS or not isinstance(results, Subgames):
        raise InputError(
            f"Cannot exploit {quote(opponents)}. Before the flop, they may {', '.join(OPPONENTS)}."
        )
    found, play = results.whole, dict(results.whole.profile.play)
    for line, worth in found.worth.items():
        node = game.node(*line)
        if node.seat != game.table.index(seat) and node.betting.opened and node.labels[0] == "fold":
            combos = PRIOR.copy()
            for before, number in game.node().steps(line):
                combos *= play[before.line][number] if before.seat == node.seat and before.line in play else 1
            # A stored solution has no values at rare decisions, so there the order is by a hand's strength.
            gains = worth[1:].max(axis=0, initial=-np.inf) - worth[0] if worth.any() else _strength()
            play[line] = play[line].copy()
            OPPONENTS[opponents](node, play[line], combos, gains)
    changed = found._replace(profile=found.profile._replace(play=play, flops=None if game.has_flops else {}))
    usual = game.evaluate(Solution(replace(results, findings={results.shown: changed})))
    best = game.best_response(seat, usual)
    return Exploit(usual, best, float(100 * (best.values - usual.values)[seat] / best.rates[seat]))
