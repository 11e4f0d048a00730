"""Solve the games that lessons read with `look_up`: `python -m tools.solutions [PROCESSES]`.

Files that are there already are kept, and any that no game needs are removed.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from gtolab import Game, Table, preflop
from gtolab.course.opens import short_small_blind, stored_games
from gtolab.course.stages import EVENT
from gtolab.course.stored import FOLDER, path_for
from gtolab.games.saving import save


def facing_an_open() -> list[Game]:
    """Lesson 12's own games, which start from a late seat."""

    def late(first: str, stacks: list[float], left: int, heads: list[float] | None) -> Game:
        table = Table(stacks, ante=0.125)
        event = EVENT if heads else EVENT.classic()
        return preflop(table, event.stakes(table, left, bounties=heads), first=first)

    short = [30.0] * 4 + [6, 30, 30, 30]
    return [
        *(late("BTN", [30] * 8, 32, heads) for heads in (None, [300.0, 250] * 4)),
        *short_small_blind(),
        late("CO", short, 100, None),
        *(late("CO", short, 100, [150.0] * 4 + [head, 150, 150, 150]) for head in (150, 400)),
        late("CO", [34, 21, 22, 38, 17, 26], 50, [150, 100, 325, 225, 175, 100]),
    ]


def games() -> list[Game]:
    """All that the lessons show before a control is moved."""
    return [*stored_games(), *facing_an_open()]


def store(game: Game) -> None:
    save(game.solve().results, path_for(game), lean=True)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    wanted = {path_for(game): game for game in games()}
    for path in set(FOLDER.iterdir()) - wanted.keys():
        path.unlink()
    missing = [game for path, game in wanted.items() if not path.exists()]
    with ProcessPoolExecutor(int(sys.argv[1]) if sys.argv[1:] else 1) as pool:
        list(tqdm(pool.map(store, missing), "Solving", len(missing), unit="game"))


if __name__ == "__main__":
    main()
