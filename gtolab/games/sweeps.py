"""Many spots solved into one tidy table, here or on any `concurrent.futures.Executor`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import pandas as pd

from gtolab.errors import InputError, warn
from gtolab.games.batches import finish_batch
from gtolab.games.game import Game
from gtolab.trees.actions import Line

GameOrMaker = Game | Callable[[], Game]

_DECISION = ["seat", "line", "action"]
_SPOT = ["exploitability", "error"]


def sweep(
    games: Mapping[Any, GameOrMaker] | Iterable[GameOrMaker],
    executor: Executor | None = None,
    *,
    names: Sequence[str] = ("spot",),
    tolerance: float | None = None,
    entered: int = 1,
    by_hand: bool = False,
) -> pd.DataFrame:
    """Solve each game, and list the decisions that follow at most `entered` actions other than folds.

    `games` is a list, or maps labels to games; a function that makes a game will do for one. With several
    `names`, each label is a tuple and gets a column for each. There is a row for each action, with its
    frequency, its range and the seat's value; `by_hand` gives each hand's frequency and value instead.
    A spot that fails leaves one row, with the reason under "error", and a warning. So does each that an
    interrupt leaves unfinished; the finished ones stand.

    >>> from gtolab import Table, push_fold
    >>> book = sweep({bb: push_fold(Table([bb, bb])) for bb in (10, 20)}, names=["stack"], entered=0)
    >>> book[book.action == "shove"].set_index("stack").frequency.round(2).to_dict()
    {10: 0.58, 20: 0.4}
    """
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise InputError(f"The games are {games!r}. Give a list of games, or a dict of them by label.")
    spots: dict[Any, GameOrMaker] = dict(games) if isinstance(games, Mapping) else dict(enumerate(games))
    names = [names] if isinstance(names, str) else list(names)
    figures = ["hand", "frequency", "value"] if by_hand else ["frequency", "range", "value"]
    columns = [*names, *_DECISION, *figures, "reached", *_SPOT]
    if len(set(columns)) < len(columns):
        raise InputError(f"The names {names} repeat each other or a column of the result. Choose others.")
    for label in spots:
        if len(names) != 1 and not (isinstance(label, tuple) and len(label) == len(names)):
            raise InputError(f"The label {label!r} does not give one part for each of {names}.")

    # A notebook's function cannot reach a fresh process, but the game that it makes can.
    made = {label: _made(spot) if executor else spot for label, spot in spots.items()}
    jobs = {label: (spot, tolerance, entered, by_hand) for label, spot in made.items()}
    done = finish_batch(_rows, jobs, executor, "spot")
    if len(done) < len(spots):
        warn(f"The sweep was interrupted with {len(spots) - len(done)} of {len(spots)} spots unfinished.")
    tables: list[pd.DataFrame] = []
    for label in spots:
        outcome = done.get(label, (pd.DataFrame({"error": ["Interrupted"]}), ()))
        if isinstance(outcome, Exception):
            reason = f"{type(outcome).__name__}: {outcome}"
            outcome = pd.DataFrame({"error": [reason]}), (f"It was not solved. {reason}",)
        rows, remarks = outcome
        for remark in remarks:
            warn(f"Spot {label!r}: {remark}")
        parts = zip(names, label if len(names) > 1 else [label], strict=True)
        tables.append(rows.assign(**{name: [part] * len(rows) for name, part in parts}))
    return pd.concat(tables or [pd.DataFrame()], ignore_index=True).reindex(columns=columns)


def _made(spot: GameOrMaker) -> GameOrMaker | Exception:
    try:
        return spot() if callable(spot) else spot
    except Exception as error:
        return error


def _rows(
    spot: GameOrMaker | Exception, tolerance: float | None, entered: int, by_hand: bool
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    if isinstance(spot, Exception):
        raise spot
    game = spot() if callable(spot) else spot
    if not isinstance(game, Game):
        raise InputError(f"{game!r} is not a game. Make one with push_fold, preflop or custom_game.")
    (solution,) = game.solutions(tolerance, None, drafts=False)
    rows = []
    for line in _lines(game, entered):
        seat, play, worth = game.actor(*line), solution.strategy(*line), solution.action_values(*line)
        for action, frequency in solution.frequencies(*line).items():
            row = {"seat": seat, "line": " ".join(line), "action": action, "reached": solution.reached(*line)}
            if by_hand:
                hands = zip(play.index, play[action], worth[action], strict=True)
                rows += [
                    row | {"hand": hand, "frequency": share, "value": value} for hand, share, value in hands
                ]
            else:
                hands_text = str(round(solution.range(*line, str(action)), 2))
                rows.append(
                    row | {"frequency": frequency, "range": hands_text, "value": solution.values[seat]}
                )
    # A hand with no decision in it still leaves a row, so that no spot goes missing.
    return pd.DataFrame(rows or [{}]).assign(exploitability=solution.exploitability), solution.cautions


def _lines(game: Game, entered: int) -> list[Line]:
    """The game's lines with at most so many actions other than folds, without growing its whole tree."""
    nodes = [game.node()]
    for node in nodes:
        nodes += [child for child in node.children if len(child.line) - child.line.count("fold") <= entered]
    return [node.line for node in nodes if len(node.actions) > 1]
