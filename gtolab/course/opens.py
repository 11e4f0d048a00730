"""The full tables of lessons 09 and 12, each as a classic and as a PKO. Their solutions are stored."""

from collections.abc import Iterable

import pandas as pd

from gtolab.course.stages import EVENT, STAGES
from gtolab.games import Game, Solution, preflop
from gtolab.money import Table
from gtolab.trees.actions import Line

ANTE = 0.125
DEPTHS = (20, 30, 50)
EARLY, MIDDLE, BUBBLE = 150, 100, 32  # players left
UNEVEN = (25, 40, 18, 33, 28, 45, 16, 22)  # the button covers everyone, and the BB covers the SB


def both_formats(
    stacks: Iterable[float],
    left: int,
    *,
    heads: float = 1,
    bounties: Iterable[float] | None = None,
    raise_to: float = 2,
    first: str | None = None,
) -> tuple[Game, Game]:
    """The `preflop` games of the course's event as a classic and as a PKO, in a field as deep as the table.

    Each seat carries `heads` times the stage's mean bounty, unless `bounties` gives each its own.

    >>> [game.stakes.name for game in both_formats([30] * 8, left=32)]
    ['classic', 'PKO']
    """
    table = Table(stacks, ante=ANTE)
    carried = heads * EVENT.mean_head(left) if bounties is None else list(bounties)
    classic, pko = (
        preflop(table, event.stakes(table, left, bounties=carried), raise_to, first=first)
        for event in (EVENT.classic(), EVENT)
    )
    return classic, pko


def facing(game: Game, opener: str, action: str, seat: str) -> Line:
    """The line in which one player has come in, and the rest have folded round to a seat.

    >>> facing(preflop(Table([30] * 4)), "BTN", "raise", "BB")
    ('fold', 'raise', 'fold')
    """
    between = game.table.index(seat) - game.table.index(opener) - 1
    return (*game.first_in(opener), action, *["fold"] * between)


def first_in_shares(solution: Solution) -> pd.DataFrame:
    """By seat, the percentage of hands that limp, raise and shove first in, and that play in any way."""
    seats = solution.game.table.seats[:-1]
    shares = 100 * pd.DataFrame({seat: solution.frequencies(*solution.first_in(seat)) for seat in seats}).T
    return shares.reindex(columns=["limp", "raise", "shove"]).assign(plays=100 - shares["fold"])


def short_small_blind() -> tuple[Game, Game]:
    """Lesson 12's re-shove: it is folded to the button, and the SB has 16 bb."""
    return both_formats([30] * 6 + [16, 30], MIDDLE, bounties=[150] * 8, first="BTN")


def stored_games() -> list[Game]:
    games = [game for left in (EARLY, BUBBLE) for game in both_formats(UNEVEN, left)]
    for depth in DEPTHS:
        for left in STAGES.values():
            games += both_formats((depth,) * 8, left)
    for button in (30.1, 29.9):  # just covering the blinds, and just covered
        games += both_formats([30] * 5 + [button, 30, 30], MIDDLE, first="BTN")
    return [*games, *both_formats((75,) * 8, 140)]
