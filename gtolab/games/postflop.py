"""A turn or a river with real cards, between two players, under any stakes."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Real

import numpy as np

from gtolab.cards import Range
from gtolab.cards.boards import live_combos, read_board, run_outs
from gtolab.cards.hands import COMBOS
from gtolab.cards.ranges import RangeLike
from gtolab.errors import InputError
from gtolab.games.game import Game, Solution
from gtolab.money import ChipEV, Table
from gtolab.money.stakes import Stakes, check_spot
from gtolab.solver.board_model import live_hands
from gtolab.text import quote
from gtolab.trees.betting import covers
from gtolab.trees.postflop import Postflop, Street

SIZES = (0.33, 0.75, math.inf)
MOST_BYTES = 1.6e9  # of arrays, which leaves room in 2 GB for Python itself
# For each move, river and combo: the learner's memory, and two strategies with their values.
BYTES_A_CELL = 60
MOST_NODES = 20_000  # with one river card; counting more would be slow, and so would solving them


def postflop(
    table: Table,
    stakes: Stakes | None = None,
    *,
    board: str,
    ranges: Mapping[str, RangeLike],
    invested: Mapping[str, float],
    sizes: Iterable[float] = SIZES,
    raises: Iterable[float] = (),
) -> Game:
    """Two players on a turn or a river. `ranges` names their seats, and solutions have a row for each combo.

    `invested` is all that a seat has bet in the hand so far; a seat left out has only what it posted. `sizes`
    are shares of the pot, cut down to the stack. A bet may always be raised all-in, and `raises` adds
    multiples of it. After a turn's betting, the river card is part of the line.

    >>> ranges = {"SB": "KK, 65s, 54s", "BB": "QQ"}
    >>> game = postflop(Table([15, 15]), board="Ks8d3c2h7s", ranges=ranges, invested={"SB": 5, "BB": 5})
    >>> game.actions("check"), round(float(game.solve().frequencies("check", "shove")["call"]), 1)
    (('check', 'bet 3.3', 'bet 7.5', 'shove'), 0.5)
    """
    check_spot(table, stakes := ChipEV() if stakes is None else stakes)
    cards = read_board(board)
    if (
        not isinstance(ranges, Mapping)
        or len({table.index(seat) for seat in ranges}) != 2
        or len(ranges) != 2
    ):
        raise InputError(
            "Give a range for each of the two seats still in, as in {'BB': '22+', 'BTN': 'A2+'}."
        )
    by_seat = {table.index(seat): Range(hands) for seat, hands in ranges.items()}
    players = tuple(seat for seat in table.order_after_flop if seat in by_seat)
    live = [Range(by_seat[seat].by_combo * live_combos(cards)) for seat in players]
    for seat, hands in zip(players, live, strict=True):
        if not hands.combos:
            raise InputError(
                f"The {table.seats[seat]}'s range has no combo left on the board {' '.join(cards)}."
            )
    first, second = (np.eye(52)[COMBOS[hands.by_combo > 0]].sum(axis=1) for hands in live)
    if (first @ second.T).all():
        raise InputError("The two ranges cannot meet: every pair of their combos shares a card.")
    menu = Postflop(
        cards,
        players,
        tuple(live),
        _invested(table, invested, players),
        _sizes("A bet's size", sizes, 0.01, "a share of the pot such as 0.5, or math.inf for all-in"),
        _sizes("A raise", raises, 2, "a multiple of the bet such as 3"),
    )
    _check_size(menu.root(table))
    return Game(table, stakes, menu)


def postflop_after(
    solution: Solution, *line: str, board: str, sizes: Iterable[float] = SIZES, raises: Iterable[float] = ()
) -> Game:
    """`postflop` with the table, the stakes, both ranges and the pot of a preflop line that two players end.

    The betting between the flop and this board is skipped, as if both had checked every hand.
    """
    game, node = solution.game, solution.game.node(*line)
    while node.actions and node.labels[0] in ("fold", "check") and node.seat not in node.actors:
        node = node.child(0)
    if not node.has_flop or len(node.betting.live) != 2 or isinstance(node, Street):
        raise InputError(
            f"Two players do not see a flop {game.describe(*node.line)}. Try 'BTN raises, BB calls'."
        )
    seats, last = game.table.seats, {seat: turn for turn, seat in enumerate(node.actors)}
    ranges = {
        seats[seat]: round(solution.range(*node.line[: last[seat] + 1]), 2) for seat in node.betting.live
    }
    invested = dict(zip(seats, node.betting.bets, strict=True))
    made = postflop(
        game.table, game.stakes, board=board, ranges=ranges, invested=invested, sizes=sizes, raises=raises
    )
    assert isinstance(made.menu, Postflop)
    return replace(made, menu=replace(made.menu, flop_skipped=True))


def _sizes(name: str, sizes: Iterable[float], least: float, meaning: str) -> tuple[float, ...]:
    listed = (
        list(islice(sizes, 21)) if isinstance(sizes, Iterable) and not isinstance(sizes, str) else [sizes]
    )
    if len(listed) > 20:
        raise InputError("There are over 20 sizes. Three or four are plenty.")
    for size in listed:
        if isinstance(size, bool) or not isinstance(size, Real) or not float(size) >= least:
            raise InputError(f"{name} is {quote(size)}. Give {least:g} or more: {meaning}.")
    return tuple(sorted({float(size) for size in listed}))


def _invested(table: Table, invested: Mapping[str, float], players: tuple[int, ...]) -> tuple[float, ...]:
    if not isinstance(invested, Mapping):
        raise InputError(
            f"invested is {quote(invested)}. Give each seat's chips, as in {{'BB': 4, 'BTN': 4}}."
        )
    bets = table.blinds.tolist()
    for name, chips in invested.items():
        seat = table.index(name)
        least, most = table.blinds[seat], table.depths[seat]
        if (
            isinstance(chips, bool)
            or not isinstance(chips, Real)
            or not (least <= chips and covers(most, chips))
        ):
            raise InputError(
                f"The {table.seats[seat]} has invested {quote(chips)}, but it has posted {least:g} bb and "
                f"can bet {most:g} bb in all. Give an amount between those."
            )
        bets[seat] = float(chips)
    (first, second), names = (bets[seat] for seat in players), [table.seats[seat] for seat in players]
    if not math.isclose(first, second) or not covers(first, max(bets)):
        raise InputError(
            f"The {names[0]} has invested {first:g} bb and the {names[1]} {second:g} bb. When a street "
            "begins, both have put in the same, and no folded seat has put in more."
        )
    if any(covers(first, table.depths[seat]) for seat in players):
        raise InputError("One of the two is all-in already, so there is nothing left to bet. Invest less.")
    return tuple(bets)


def _check_size(root: Street) -> None:
    combos, rivers = [len(own) for own in live_hands(root)], len(run_outs(root.board))
    needed = 8 * rivers * combos[0] * combos[1]  # the tables of wins and ties
    for count, node in enumerate(root.one_river()):
        if node.actions and not node.deals:
            cards = 1 if node.board == root.board else rivers
            needed += (
                BYTES_A_CELL * len(node.actions) * cards * combos[root.postflop.players.index(node.seat)]
            )
        if needed > MOST_BYTES or count > MOST_NODES:
            raise InputError(
                "This tree is too big to solve in 2 GB. Offer fewer sizes, leave out raises=, or narrow the "
                "ranges. Small bets with deep stacks cost most."
            )
