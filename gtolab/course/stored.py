"""Solutions that ship with the course, as a full table takes a while to solve and lessons compare dozens.

Each is a saved solution, named by a digest of all that defines its game and of the model's version. So a
changed stack, prize, size or model can never be answered with another game's ranges.
`python -m tools.solutions` rebuilds them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from gtolab.games import Game, Solution
from gtolab.games.saving import digest
from gtolab.games.side_by_side import side_by_side
from gtolab.trees.menus import Preflop

FOLDER = Path(__file__).with_name("data") / "solutions"


def path_for(game: Game) -> Path:
    return FOLDER / f"{digest(game)}.gtolab"


@lru_cache(maxsize=64)
def look_up(game: Game) -> Solution | None:
    """The game's solution if the course ships it, and else None: `look_up(game) or game.solve()`."""
    path = path_for(game)
    return Solution.load(path) if path.exists() else None


def solved(games: Iterable[Game]) -> list[Solution]:
    """Each game's stored solution, or else a new one."""
    return [look_up(game) or game.solve() for game in games]


def sharpening(games: Sequence[Game], first: str | None = None) -> Iterator[list[Solution]]:
    """Ever better solutions of some games, for an explorer to show as they come. Stored ones come at once.

    `preflop` games that are not stored are solved from the seat `first` on, which is quicker.
    """
    if first and not all(map(look_up, games)):
        games = [_from_seat(game, first) for game in games]
    return side_by_side([look_up(game) or game for game in games])


def _from_seat(game: Game, first: str) -> Game:
    if not isinstance(game.menu, Preflop):
        return game
    return replace(game, menu=replace(game.menu, first=game.table.index(first)))
