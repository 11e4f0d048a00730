"""The 13x13 grid that players know: aces top left, suited hands above the diagonal."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gtolab.cards import Range
from gtolab.cards.boards import COMBO_NAMES, live_combos
from gtolab.cards.hands import COMBOS_IN_HAND, HAND_OF_COMBO, HANDS
from gtolab.cards.ranges import HAND_INDEX
from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.money.display import money_format
from gtolab.trees.actions import Line
from gtolab.views.panels.page import HALF, THIRD, Panel
from gtolab.views.panels.scene import Box, Scene, Text, Tip, measure
from gtolab.views.panels.tables import accuracy, heat_scale
from gtolab.views.theme import (
    ACTIONS,
    FAINT,
    IN_RANGE,
    INK,
    MUTED,
    ON_FILL,
    ORANGE,
    PAPER,
    UNCHANGED,
    WASH,
    Format,
    action_colours,
    heat_colours,
    is_action,
    written,
)

FRAMED = 325  # the width of a framed grid: enough to click, and low enough to fit under a table's controls
_UNSEEN = 0.005  # a share of a cell too thin to see
Split = Sequence[tuple[str, float]]  # colours, and the share of the cell's width that each takes


def _step(width: float) -> float:
    """From one cell to the next."""
    return (width + 1) // 13


def _grid(
    width: float,
    splits: Sequence[Split],
    tips: Sequence[str],
    heights: Sequence[float] = (1,) * 169,
    figures: Sequence[str] = ("",) * 169,
    grounds: Sequence[str] = (WASH,) * 169,
) -> Scene:
    """Cells filled from the left by their splits, and up to their heights, over their grounds."""
    step = _step(width)
    side, size = step - 1, min(11, 0.3 * step + 2.6)
    longest = max(measure(figure, 1, bold=True) for figure in figures)
    figure_size = min(size, (side - 2) / (longest or 1))
    scene = Scene(13 * step + 5)
    for i, hand in enumerate(HANDS):
        x, y = i % 13 * step, i // 13 * step
        height = heights[i] if splits[i] and heights[i] > _UNSEEN else 0
        if height < 1 - _UNSEEN:
            scene.add(Box(x, y, side, side, grounds[i]))
        left = x
        for colour, share in splits[i] if height else ():
            if share > _UNSEEN:
                scene.add(Box(left, y + side * (1 - height), side * share, side * height, colour))
            left += side * share
        ink = ON_FILL if height > 0.5 else MUTED if height or grounds[i] == UNCHANGED else FAINT
        if figures[i]:
            scene.add(Text(x + side / 2, y + side * 0.28, hand, size * 0.82, INK, "middle"))
            scene.add(Text(x + side / 2, y + side * 0.7, figures[i], figure_size, INK, "middle", True))
        else:
            scene.add(Text(x + side / 2, y + side / 2, hand, size, ink, "middle", i % 14 == 0))
        scene.add(Tip(x, y, step, step, f"{hand}\n{tips[i]}"))
    return scene


def _panel(draw: Callable[[float], Scene], summary: str, title: str, subtitle: str) -> Panel:
    return Panel(draw, summary, title, subtitle, THIRD, HALF)


def framed(grid: Panel, hand: str) -> Panel:
    """A grid with a frame round one hand's cell."""

    def draw(width: float) -> Scene:
        scene, step, (row, column) = grid.draw(width), _step(width), divmod(HANDS.index(hand), 13)
        scene.add(Box(column * step, row * step, step - 1, step - 1, None, INK, 2, 2.5))
        return scene

    return replace(grid, draw=draw, most=FRAMED)


def past_forced(game: Game, line: Line) -> Line:
    """A line as labels, with the forced actions after it, such as the folds of the seats before `first`."""
    node = game.node(*line)
    while len(node.actions) == 1:
        node = node.child(0)
    return node.line


def _how_often(action: str, share: float, format: str = ".0%") -> str:
    """A colon keeps a raise's size apart from its frequency."""
    return f"{action}{':' if ' ' in action else ''} {share:{format}}"


def size_of(hands: Range) -> str:
    return f"{round(hands.combos, 1):,g} combos, {hands.share:.1%} of hands"


def range_colour(action: str | None) -> str:
    if action is not None and not is_action(action):
        raise InputError(f"{action!r} is not an action. The actions are {', '.join(ACTIONS)}.")
    return action_colours([action])[action] if action and action != "fold" else IN_RANGE


def range_grid(
    hands: Range | str, *, title: str = "", subtitle: str | None = None, action: str | None = None
) -> Panel:
    """A range. It takes an action's colour if one is named.

    >>> range_grid("22+, A2s+", title="Shoves", action="shove")
    Shoves: 126 combos, 9.5% of hands
    """
    hands = Range(hands) if isinstance(hands, str) else hands
    weights, colour = hands.weights.tolist(), range_colour(action)
    splits = [[(colour, weight), (ACTIONS["fold"], 1 - weight)] for weight in weights]
    tips = [
        f"{round(w * n, 2):g} of {n} combos" for w, n in zip(weights, COMBOS_IN_HAND.tolist(), strict=True)
    ]
    whole = all(weight in (0, 1) for weight in weights)  # otherwise the weights may be a solver's
    summary = size_of(hands) if whole else f"{hands.share:.0%} of hands"
    subtitle = size_of(hands) if subtitle is None else subtitle
    return _panel(lambda width: _grid(width, splits, tips), summary, title, subtitle)


def by_hand(solution: Solution, line: Line) -> tuple[pd.DataFrame, pd.DataFrame, NDArray[np.float64]]:
    """The strategy, the values and the reach of the 169 hands. On a real board, each is its combos' mean."""
    strategy, values, reach = solution.strategy(*line), solution.action_values(*line), solution.reach(*line)
    if not solution.game.on_board:
        return strategy, values, np.asarray(reach, np.float64)
    members = np.eye(169)[HAND_OF_COMBO[COMBO_NAMES.get_indexer(reach.index)]].T  # hand, combo
    weights = members * (reach.to_numpy() + 1e-9)
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-30)
    board = solution.game.node(*line).board
    left = np.bincount(HAND_OF_COMBO, live_combos(board)).clip(min=1)
    means = [pd.DataFrame(weights @ own.to_numpy(), HAND_INDEX, own.columns) for own in (strategy, values)]
    return means[0], means[1], np.asarray(members @ reach.to_numpy() / left)


def strategy_grid(
    solution: Solution, *line: str, title: str | None = None, subtitle: str | None = None
) -> Panel:
    """How each hand plays after a line. A hand that only sometimes gets there fills part of its cell."""
    line = past_forced(solution.game, line)
    strategy, values, arriving = by_hand(solution, line)
    colours = action_colours(strategy.columns)
    actions = list(colours)
    shares = strategy[actions].to_numpy().tolist()  # hand, action
    worths = values[actions].to_numpy().tolist()
    frequencies, reached = solution.frequencies(*line), solution.reached(*line)
    reach = arriving.tolist()
    stakes, rate = solution.game.stakes, float(solution.rates[solution.actor(*line)])
    money = money_format(stakes.unit)

    def tip(hand: int) -> str:
        if not any(shares[hand]):
            return "not in the range"
        best, lines = max(worths[hand]), []
        for action, share, worth in zip(actions, shares[hand], worths[hand], strict=True):
            loss = (best - worth) / rate if rate > 0 else 0
            behind = f" ({loss:.2f} bb less)" if loss >= 0.005 else ""
            lines.append(f"{_how_often(action, share)}, worth {money.format(worth)}{behind}")
        if reach[hand] < 1 - _UNSEEN:
            lines.append(f"gets here {reach[hand]:.0%} of the time")
        return "\n".join(lines)

    def draw(width: float) -> Scene:
        splits = [list(zip(colours.values(), row, strict=True)) for row in shares]
        heights = reach if max(reach) > _UNSEEN else [float(any(row)) for row in shares]
        scene = _grid(width, splits, [tip(hand) for hand in range(169)], heights)
        scene.legend(
            [(_how_often(action, frequencies[action], ".1%"), colours[action]) for action in actions], width
        )
        if not reached:
            scene.write("Never reached: this is the play if it were.", width, 11.5, ORANGE, bold=True)
        scene.write(accuracy(solution, line)[0], width, 11)
        return scene

    summary = (
        ", ".join(_how_often(action, frequencies[action]) for action in actions) if reached else "unreached"
    )
    spot = solution.game.describe(*line)
    if subtitle is None:
        subtitle = stakes.name if title is None else spot
    return _panel(
        draw, f"{summary}; {accuracy(solution, line)[1]}", spot if title is None else title, subtitle
    )


def play_grid(strategy: pd.DataFrame, losses: pd.DataFrame, reach: Sequence[float], title: str) -> Panel:
    """`strategy_grid` for play that was kept without its solution. The losses are in big blinds."""
    colours = action_colours(strategy.columns)
    weights = COMBOS_IN_HAND * np.array(reach) + 1e-9
    often = {action: float(np.average(strategy[action], weights=weights)) for action in colours}
    splits = [[(colours[action], row[action]) for action in colours] for _, row in strategy.iterrows()]
    tips = [
        "\n".join(f"{_how_often(a, strategy[a][hand])}, loses {losses[a][hand]:.2f} bb" for a in colours)
        for hand in HANDS
    ]

    def draw(width: float) -> Scene:
        scene = _grid(width, splits, tips, reach)
        scene.legend([(_how_often(action, often[action]), colours[action]) for action in colours], width)
        return scene

    return _panel(draw, ", ".join(_how_often(*pair) for pair in often.items()), title, "")


def _by_hand(values: "pd.Series[Any] | Mapping[str, float]") -> NDArray[np.float64]:
    series = pd.Series(values, dtype=float)
    if len(unknown := series.index.difference(list(HANDS))):
        raise InputError(
            f"{unknown[0]!r} is not a hand. A grid needs values labelled AA, AKs, AKo and so on."
        )
    return series.reindex(HANDS).to_numpy(dtype=float)


def heat_grid(
    values: "pd.Series[Any] | Mapping[str, float]",
    *,
    title: str = "",
    subtitle: str = "",
    format: Format = ".3g",
    heat: Any = True,
    centre: float | None = None,
) -> Panel:
    """A number for each hand, coloured by size. `heat` and `centre` are as in `data_table`.

    >>> heat_grid({"AA": 0.85, "72o": 0.35}, format=".0%")
    from 35% to 85%, 52% on average
    """
    numbers = _by_hand(values)
    known = np.isfinite(numbers)
    low, high = heat_scale(numbers, heat)
    colours = heat_colours(numbers, low, high, centre)
    figures = [written(number, format) for number in numbers.tolist()]
    splits = [[(colour, 1.0)] if figure else [] for colour, figure in zip(colours, figures, strict=True)]

    def draw(width: float) -> Scene:
        scene = _grid(width, splits, figures, figures=figures)
        ends = written(low, format), written(high, format)
        left, y = round(measure(ends[0], 11)) + 6, scene.height + 9
        for i, colour in enumerate(heat_colours(np.linspace(low, high, 20), low, high, centre)):
            scene.add(Box(left + 6 * i, y - 5, 6, 10, colour))
        scene.add(Text(0, y, ends[0], 11, INK), Text(left + 126, y, ends[1], 11, INK))
        scene.height += 18
        return scene

    summary = "no values"
    if known.any():
        mean = np.average(numbers[known], weights=COMBOS_IN_HAND[known])
        figured = [written(float(n), format) for n in (numbers[known].min(), numbers[known].max(), mean)]
        summary = "from {} to {}, {} on average".format(*figured)
    return _panel(draw, summary, title, subtitle)


def _widening(before: float, after: float) -> str:
    """The change in the share of hands that play on, in words."""
    points = round(100 * (after - before))
    if not points:
        return "The range is as wide as before."
    size = "1 point" if abs(points) == 1 else f"{abs(points)} points"
    return f"The range is {size} {'wider' if points > 0 else 'tighter'}."


def _with_sizes(game: Game, line: Line, strategy: pd.DataFrame) -> pd.DataFrame:
    """A lone raise named by its size, as it is where there are several."""
    if "raise" not in strategy:
        return strategy
    return strategy.rename(columns={"raise": f"raise {game.history(*line, 'raise')[-1][2]:.4g}"})


def change_grid(
    before: Solution,
    after: Solution,
    *line: str,
    names: tuple[str, str] | None = None,
    title: str = "Hands that change",
    subtitle: str | None = None,
) -> Panel:
    """The hands that play differently in the second solution, in the colour of what they do more often."""
    old_line, new_line = past_forced(before.game, line), past_forced(after.game, line)
    (old, _, old_reach), (new, _, new_reach) = by_hand(before, old_line), by_hand(after, new_line)
    if any(" " in action for action in (*old.columns, *new.columns)):  # one of them has several raises
        old, new = _with_sizes(before.game, old_line, old), _with_sizes(after.game, new_line, new)
    colours = action_colours([*old.columns, *new.columns, "fold"]) | {"fold": FAINT}  # pale grey is no change
    actions = list(colours)
    was = old.reindex(columns=actions, fill_value=0.0).to_numpy()  # hand, action
    now = new.reindex(columns=actions, fill_value=0.0).to_numpy()
    there = np.minimum(old_reach, new_reach) > _UNSEEN
    gained = np.maximum(now - was, 0) * there[:, None]
    moved = gained.sum(axis=1)
    combos = COMBOS_IN_HAND @ gained
    names = names or (before.game.stakes.name, after.game.stakes.name)
    kept = np.minimum(was, now)  # the fold comes last
    grounds = np.where(
        there, np.where(kept[:, :-1].sum(axis=1) > kept[:, -1], UNCHANGED, WASH), PAPER
    ).tolist()
    meanings = {UNCHANGED: "plays in both", WASH: "folds in both"}
    key = [(words, ground) for ground, words in meanings.items() if ground in grounds]

    folds = before.frequencies(*old_line).get("fold", 0.0), after.frequencies(*new_line).get("fold", 0.0)
    widths = [1 - share for share in folds]

    def play(shares: list[float]) -> str:
        return ", ".join(
            _how_often(a, share) for a, share in zip(actions, shares, strict=True) if share > _UNSEEN
        )

    def draw(width: float) -> Scene:
        tips = [
            f"{names[0]}: {play(a)}\n{names[1]}: {play(b)}"
            for a, b in zip(was.tolist(), now.tolist(), strict=True)
        ]
        rows = (gained / np.maximum(moved, _UNSEEN)[:, None]).tolist()
        splits = [list(zip(colours.values(), row, strict=True)) for row in rows]
        scene = _grid(width, splits, tips, moved.tolist(), grounds=grounds)
        entries = [
            (f"now {action}: {count} {'combo' if count == 1 else 'combos'}", colours[action])
            for action, count in zip(actions, map(round, combos), strict=True)
            if count
        ]
        scene.legend(entries, width)
        scene.legend(key, width)
        if PAPER in grounds:
            scene.write("A blank hand does not get here in both.", width, 11)
        scene.write(_widening(*widths) if entries else "No hand changes.", width, 12, INK)
        rougher = max((before, old_line), (after, new_line), key=lambda at: at[0].accuracy_at(*at[1]))
        scene.write(accuracy(*rougher)[0], width, 11)
        return scene

    summary = f"plays {widths[0]:.0%}, then {widths[1]:.0%}; {math.fsum(combos) / 1326:.0%} of hands change"
    return _panel(draw, summary, title, f"From {names[0]} to {names[1]}" if subtitle is None else subtitle)
