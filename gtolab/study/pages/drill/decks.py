"""The drill's own games: their tables, each as a classic and as a PKO, and the decisions asked about.

A solve's last digits differ between processors, and learning can magnify them. So that a seed deals the same
hands everywhere, the weights come from a shipped file and never from the solves. `python -m tools.drill`
rebuilds it. Run that after a change to the tables, the stored solutions or the model.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gtolab.course import opens
from gtolab.course.stages import EVENT
from gtolab.course.stored import FOLDER, solved
from gtolab.games import Game, Solution, push_fold
from gtolab.money import Table
from gtolab.solver.progress import listening, report
from gtolab.study.pages.drill.dealing import DrillSpot
from gtolab.study.pages.drill.questions import Decision
from gtolab.trees.actions import Line

Pair = tuple[Game, Game]  # a classic and a PKO
Tables = dict[tuple[float, ...], tuple[float, ...]]  # stacks, and their bounties as multiples of the average

WEIGHTS = FOLDER.with_name("drill.npz")
SHORT_AVERAGE = 15  # the stack at the other tables, in push/fold
SHORT_TABLES: Tables = {  # five seats keep the wait short
    (16, 14, 22, 8, 11): (1, 1, 1.5, 1, 1),
    (13, 20, 9, 16, 12): (1, 1.5, 1.5, 1, 0.75),
    (15, 12, 10, 13, 21): (0.75, 1, 1, 2, 1.5),
}
FINAL_TABLES: Tables = {  # lesson 13's stacks, with the leader in different seats
    (11, 4, 22, 15, 9, 6): (1, 0.5, 1.75, 1.25, 0.75, 0.75),
    (2, 30, 14, 8): (0.5, 1.75, 1, 0.75),
    (2, 14, 8, 30): (0.5, 1, 0.75, 1.75),
    (12, 8, 30, 14): (0.75, 0.5, 1.75, 1),
}
RESHOVE = 25  # the deepest stack that is asked whether to re-shove


def _push_fold(stacks: Sequence[float], multiples: Sequence[float], left: int) -> Pair:
    table, bounties = (
        Table(stacks, ante=opens.ANTE),
        [round(multiple * EVENT.mean_head(left)) for multiple in multiples],
    )
    classic, pko = (
        push_fold(table, event.stakes(table, left, average=SHORT_AVERAGE, bounties=bounties))
        for event in (EVENT.classic(), EVENT)
    )
    return classic, pko


def _short_tables(left: int) -> list[Pair]:
    return [_push_fold(stacks, multiples, left) for stacks, multiples in SHORT_TABLES.items()]


def _final_tables(_: int) -> list[Pair]:
    return [_push_fold(stacks, multiples, len(stacks)) for stacks, multiples in FINAL_TABLES.items()]


def _full_tables(left: int, depths: Sequence[float] = opens.DEPTHS) -> list[Pair]:
    """Those of lessons 09 and 12, whose solutions ship."""
    tables: list[tuple[float, ...]] = [(depth,) * 8 for depth in depths]
    if left in (opens.EARLY, opens.BUBBLE):
        tables.append(opens.UNEVEN)
    return [opens.both_formats(stacks, left) for stacks in tables]


def _reshove_tables(left: int) -> list[Pair]:
    tables = _full_tables(left, [depth for depth in opens.DEPTHS if depth <= RESHOVE])
    return [*tables, opens.short_small_blind()] if left == opens.MIDDLE else tables


def _all_ins(game: Game) -> dict[Line, float]:
    asked = {(): 4, ("shove",): 2, ("shove", "call"): 0.2}  # by the actions other than folds
    plays = {line: tuple(action for action in line if action != "fold") for line in game.lines}
    return {line: asked[made] for line, made in plays.items() if made in asked}


def _first_in(game: Game) -> dict[Line, float]:
    return {game.first_in(seat): 1 for seat in game.table.seats[:-1]}


def _facing_an_open(game: Game) -> dict[Line, float]:
    """Each seat against each opener. The blinds come up most, as they do in play."""
    asked: dict[Line, float] = {}
    for opener, seat in combinations(game.table.seats, 2):
        if "raise" in game.actions(*game.first_in(opener)):
            asked[opens.facing(game, opener, "raise", seat)] = {"BB": 8, "SB": 4}.get(seat, 1)
    return asked


def _reshoves(game: Game) -> dict[Line, float]:
    """A short stack that faces an open, and the opener who faces its shove once the rest have folded."""
    asked: dict[Line, float] = {}
    for line in _facing_an_open(game):
        seat, opener = len(line), line.index("raise")
        if game.table.stacks[seat] <= RESHOVE and "shove" in game.actions(*line):
            asked[line] = (1 + opener) ** 2  # the later the open, the more there is to shove
            back = (*line, "shove", *("fold",) * (len(game.table.seats) - 1 - seat))
            asked[back] = asked[line] / 2
    return asked


class Deck(NamedTuple):
    """What one game of the drill deals from."""

    key: str  # in the file of weights
    tables: Callable[[int], list[Pair]]  # by the players left
    asked: Callable[[Game], dict[Line, float]]  # the decisions, and how often to ask about each
    staged: bool = True  # whether the players left make a difference

    def key_at(self, left: int) -> str:
        return f"{self.key}_{left}" if self.staged else self.key

    def decisions(self, left: int) -> list[tuple[Decision, float]]:
        """Each decision, solved, and how often to ask about it. Two in three are PKOs."""
        solutions, found = _set_up([game for pair in self.tables(left) for game in pair]), []
        for classic, pko in zip(solutions[::2], solutions[1::2], strict=True):
            for line, often in self.asked(pko.game).items():
                found += [(Decision(classic, line, pko), often), (Decision(pko, line, classic), 2 * often)]
        return found

    def spots(self, left: int) -> list[DrillSpot]:
        with np.load(WEIGHTS) as file:
            rows = file[self.key_at(left)]
        return [DrillSpot(*asked, weights) for asked, weights in zip(self.decisions(left), rows, strict=True)]


DECKS = {
    "Push/fold": Deck("push_fold", _short_tables, _all_ins),
    "Opening ranges": Deck("preflop", _full_tables, _first_in),
    "Defending": Deck("defending", _full_tables, _facing_an_open),
    "Re-shoves": Deck("reshoves", _reshove_tables, _reshoves),
    "Final table": Deck("final_table", _final_tables, _all_ins, staged=False),
}


def _set_up(games: Sequence[Game]) -> list[Solution]:
    """The games' solutions, stored ones where there are any, with one progress bar for all."""
    solutions = []
    for number, game in enumerate(games):
        report(number / len(games), f"Setting up table {number + 1} of {len(games)}")
        with listening(None):
            solutions += solved([game])
    return solutions
