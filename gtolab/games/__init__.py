"""Games by name, their solutions, and sweeps over many."""

from gtolab.games.game import Game, Solution
from gtolab.games.named import custom_game, open_raise, preflop, push_fold, raise_shove_fold
from gtolab.games.sweeps import sweep

__all__ = [
    "Game",
    "Solution",
    "custom_game",
    "open_raise",
    "preflop",
    "push_fold",
    "raise_shove_fold",
    "sweep",
]
