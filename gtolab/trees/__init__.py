"""Betting trees, the one solver, and its solutions."""

from gtolab.trees.game import Game
from gtolab.trees.games import open_raise, push_fold, raise_shove_fold
from gtolab.trees.solution import Solution
from gtolab.trees.sweeps import sweep

__all__ = ["Game", "Solution", "open_raise", "push_fold", "raise_shove_fold", "sweep"]
