"""The ranges that get to a decision of a real hand, and the solve of that decision against them.

Each move before it is solved where it was made. People also make moves that a solver rarely does, and
its idea of those is a stray hand or two. Such a player is taken to have a habit, and is solved again with
their other raises removed, or if the move is still too rare, with every other way to play on removed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from gtolab.cards import Range
from gtolab.cards.hands import PRIOR
from gtolab.games import Game, Solution
from gtolab.money import ChipEV
from gtolab.solver.locks import Given, read
from gtolab.study.judging.spot import Spot
from gtolab.trees.actions import Line, kind_of
from gtolab.trees.played import Played
from gtolab.trees.tree import Turn

ROUGH, FINE = 0.03, 0.01  # tolerances, in bb for each deal that gets to a decision

# A move is rare below both of the first two, or below the last, which is little more than aces.
RARE, RARE_AMONG_PLAYED, ALWAYS_RARE = 0.02, 0.15, 0.006
NARROWEST = 0.03  # an assumed range has at least this share of the hands that get to its decision

NOTHING = Range("none")
# People who limp in do so with many weak hands, and raise most of their best. No solve gives such a range.
LIMPED, RAISED, SLOW_PLAYED = 0.45, 0.1, 0.2


class Habit(Enum):
    """What is assumed of a player who makes a rare move, from the least to the most."""

    ONLY_RAISE = "every hand that it raises"
    ONLY_PLAY = "every hand that it plays"
    BEST_HANDS = "the hands that suit it best"
    LIMPER = "many weak hands and few of its best"


@dataclass(frozen=True)
class Assumed:
    """A move that the solver rarely makes, and the range that it is given instead."""

    seat: str
    line: Line  # ends with the move, as `Spot.reads` and `Spot.locks` have it
    habit: Habit
    hands: Range

    def __str__(self) -> str:
        move = f"{self.seat} {kind_of(self.line[-1])}s"
        return (
            f"We assumed that the {move} this way with {self.habit.value}: {self.hands.share:.0%} of hands."
        )


def solve_spot(
    spot: Spot, locked: Mapping[Line, Range] | None, tolerance: float, first_look: bool = False
) -> tuple[Solution, tuple[Assumed, ...]]:
    """A solution that holds the hero's decision, and what it assumes of the opponents.

    A habit is a guess, which no finer solve would improve. So it is always that of the first look.
    """
    given = read(spot.game.node(), locked)
    habits = _habits(spot, given)
    game = _game(spot, first_look)
    solution, assumed = None, []
    for move in _moves(spot):
        if move not in habits:
            solution = _solve_move(game, solution, move, tolerance, given, None)
            continue
        solution = _solve_move(_game(spot, first_look=True), solution, move, ROUGH, given, habits[move])
        if (seat := game.actor(*move[:-1])) != spot.hero:
            assumed.append(Assumed(seat, move, habits[move], solution.range(*move)))
    later = tuple(play for play in given if play[0][: spot.turn] == spot.line and len(play[0]) > spot.turn)
    return _solve(game, solution, spot.line, tolerance, later), tuple(assumed)


def _moves(spot: Spot) -> list[Line]:
    """The lines that end in a bet or a call before the hero's decision."""
    return [spot.line[: turn + 1] for turn, label in enumerate(spot.line) if label not in ("fold", "check")]


def _game(spot: Spot, first_look: bool) -> Game:
    """The spot's game, less what cannot matter; for a first look, less what matters little.

    With prizes a fold gains from the others' all-ins, so a first look errs against folding.
    """
    game = spot.game
    if not isinstance(game.menu, Played):
        return game
    first_only = first_look or isinstance(spot.stakes, ChipEV)
    return replace(game, menu=replace(game.menu, first_only=first_only, two_way=first_look))


def _habits(spot: Spot, given: Given) -> dict[Line, Habit]:
    game, solution, habits = _game(spot, first_look=True), None, {}
    for move in _moves(spot):
        tries: list[Habit | None] = [None]
        if move not in dict(given):
            tries = _tries(game, move)
        for habit in tries:
            tried = _solve_move(game, solution, move, ROUGH, given, habit)
            if not _is_rare(tried, move, habit):
                break
        solution = tried
        if habit:
            habits[move] = habit
    return habits


def _tries(game: Game, move: Line) -> list[Habit | None]:
    """The habits to try in turn. One that rules out nothing more than the last is skipped."""
    node = game.node(*move[:-1])
    if move[-1] == "limp" and game.actor(*move[:-1]) != "SB":
        return [Habit.LIMPER]
    turn = Turn(node.table, node.line, node.actors, node.betting)
    tries: list[Habit | None] = [] if isinstance(game.menu, Played) and game.menu.is_added(turn) else [None]
    for habit in (Habit.ONLY_RAISE, Habit.ONLY_PLAY):
        if _ruled_out(game, move, habit) != (_ruled_out(game, move, tries[-1]) if tries else ()):
            tries.append(habit)
    return [*tries, Habit.BEST_HANDS]


def _ruled_out(game: Game, move: Line, habit: Habit | None) -> Given:
    """Locks that give no hands to the actions that a player with a habit does not use."""
    others = [label for label in game.actions(*move[:-1])[1:] if label != move[-1]]
    if habit is Habit.ONLY_RAISE:
        raises = ("raise", "shove")
        others = [label for label in others if kind_of(label) in raises and kind_of(move[-1]) in raises]
    return tuple(((*move[:-1], label), NOTHING) for label in others) if habit else ()


def _is_rare(solution: Solution, move: Line, habit: Habit | None) -> bool:
    shares = solution.frequencies(*move[:-1])
    if habit:
        return bool(shares[move[-1]] < NARROWEST)
    return bool(shares[move[-1]] < max(min(RARE, RARE_AMONG_PLAYED * shares.iloc[1:].sum()), ALWAYS_RARE))


def _solve_move(
    game: Game, earlier: Solution | None, move: Line, tolerance: float, given: Given, habit: Habit | None
) -> Solution:
    """A player does not know what the reader says of later ones, so only a lock on this move counts."""
    before, ruled_out = move[:-1], _ruled_out(game, move, habit)
    own = tuple(play for play in given if play[0][:-1] == before)
    if habit is Habit.LIMPER and not own:
        limps = Range.top(LIMPED).by_hand - (1 - SLOW_PLAYED) * Range.top(RAISED).by_hand
        own = ((move, Range(limps)),)
    solution = _solve(game, earlier, before, tolerance, own or ruled_out)
    if habit is Habit.BEST_HANDS and not own:
        return _solve(game, earlier, before, tolerance, (*ruled_out, (move, _best_hands(solution, move))))
    return solution


def _best_hands(solution: Solution, move: Line) -> Range:
    """The narrowest range allowed, of the hands that gain most by a move, or lose least."""
    values = solution.action_values(*move[:-1])
    order = np.argsort((values.iloc[:, 0] - values[move[-1]]).to_numpy())
    arrive = (solution.reach(*move[:-1]).to_numpy() * PRIOR)[order]
    chosen = np.zeros(len(order))
    chosen[order] = arrive.cumsum() - arrive <= NARROWEST * arrive.sum()
    return Range(chosen)


def _solve(game: Game, earlier: Solution | None, line: Line, tolerance: float, given: Given) -> Solution:
    return game.solve_from(line, earlier, tolerance, dict(given))
