"""Game theory in poker: ranges and equity, matrix games, tournament money, and one solver.

The names in `__all__`, here and in `gtolab.views` and `gtolab.course`, are public. The rest is internal.
"""

from gtolab.cards import HANDS, Range, equities, equity
from gtolab.errors import InputError, InputWarning
from gtolab.games import Game, Solution, custom_game, open_raise, preflop, push_fold, raise_shove_fold, sweep
from gtolab.games.lookahead import Lookahead
from gtolab.games.postflop import postflop, postflop_after
from gtolab.money import (
    PKO,
    ChipEV,
    Classic,
    Stakes,
    Table,
    Tournament,
    bubble_factors,
    deals,
    icm,
    risk_premium,
    seat_values,
)
from gtolab.notebook import attach_pictures
from gtolab.readers import read_matrix, read_payouts, read_stacks
from gtolab.saddle import MatrixGame
from gtolab.study.histories import read_hands
from gtolab.study.judging.leaks import leaks
from gtolab.study.judging.review import review_hands

__all__ = [
    "HANDS",
    "PKO",
    "ChipEV",
    "Classic",
    "Game",
    "InputError",
    "InputWarning",
    "Lookahead",
    "MatrixGame",
    "Range",
    "Solution",
    "Stakes",
    "Table",
    "Tournament",
    "bubble_factors",
    "custom_game",
    "deals",
    "equities",
    "equity",
    "icm",
    "leaks",
    "open_raise",
    "postflop",
    "postflop_after",
    "preflop",
    "push_fold",
    "raise_shove_fold",
    "read_hands",
    "read_matrix",
    "read_payouts",
    "read_stacks",
    "review_hands",
    "risk_premium",
    "seat_values",
    "sweep",
]

attach_pictures()
