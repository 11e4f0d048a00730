"""One decision of a solution: its grid, and what each action is worth to one hand."""

import re
from functools import lru_cache

import pandas as pd

from gtolab.cards import Range
from gtolab.cards.hands import HANDS
from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.games.margins import margins
from gtolab.money.display import money_format
from gtolab.money.stakes import PARTS
from gtolab.text import quote
from gtolab.trees.words import with_size
from gtolab.views.panels.boards import board_view, combo_table, river_cards
from gtolab.views.panels.cautions import cautions
from gtolab.views.panels.grids import framed, past_forced, strategy_grid
from gtolab.views.panels.page import Panel
from gtolab.views.panels.scene import Scene
from gtolab.views.panels.tables import data_table
from gtolab.views.theme import INK, ORANGE, written


def hand_named(text: str) -> str:
    """The one of the 169 hands that a name or two cards stand for."""
    weights = Range(re.sub(r"\s", "", str(text)) or "none").by_hand
    if (weights > 0).sum() != 1:
        raise InputError(f"{quote(text)} is not one hand. Type one such as ATs, ATo, 77 or AdTc.")
    return HANDS[int(weights.argmax())]


def action_text(game: Game, *line: str) -> str:
    """A line's last action, with the seat's total bet where that says something.

    >>> from gtolab import Table, push_fold
    >>> action_text(push_fold(Table([12, 20])), "shove")
    'shove 12'
    """
    return with_size(*game.history(*line)[-1][1:])


@lru_cache(maxsize=16)
def _parts(solution: Solution, line: tuple[str, ...]) -> pd.DataFrame:
    return solution.value_parts(*line)


def hand_values(solution: Solution, *line: str, hand: str, title: str | None = None) -> Panel:
    """What each action after a line is worth to a hand: prizes, bounty now and bounties later.

    >>> from gtolab import Table, push_fold
    >>> hand_values(push_fold(Table([10, 10])).solve(), "shove", hand="K9o")
    K9o: call: played, value | fold: 0%, 9.0 bb | call: 100%, 10.4 bb
    """
    game, hand, line = solution.game, hand_named(hand), past_forced(solution.game, line)
    if game.on_board:
        return combo_table(solution, *line, hand=hand)
    worth, played = solution.action_values(*line).T[hand], solution.strategy(*line).T[hand]
    actions = list(worth.index)
    frame = pd.DataFrame({"played": played, "value": worth})
    if hasattr(game.stakes.underlying, "bounties"):
        parts = pd.DataFrame({action: _parts(solution, (*line, action)).loc[hand] for action in actions})
        frame = frame.join(parts.T)[["played", *PARTS, "value"]]
    changes = (frame - frame.iloc[0]).drop(columns="played").iloc[1:]
    names = {action: action_text(game, *line, action) for action in actions}
    unit = game.stakes.unit
    rate = float(solution.rates[solution.actor(*line)])
    amount = money_format(unit, 0 if rate >= 100 else 2)  # about a hundredth of a big blind

    def signed(change: float) -> str:
        text = written(change, amount)
        return "+" + text if change > 0 and text != written(0, amount) else text

    def table(amounts: str) -> Panel:
        return data_table(
            frame.rename(index=names).rename_axis(index=None),
            format=dict.fromkeys(frame.columns, amounts) | {"played": ".0%"},
            second=changes.rename(index=names),
            second_format=signed,
        )

    best, second = worth.sort_values(ascending=False, kind="stable").index[:2]
    gap = float(worth[best] - worth[second])
    verdict = f"{names[best].capitalize()} beats {names[second]} by {written(gap, amount)}"
    verdict += f", or {gap / rate:.2f} bb." if unit != "bb" else "."
    if gap / rate < margins(solution, *line)[second][hand]:
        verdict += " That is too close to call."
    if solution.reach(*line)[hand] < 0.005:
        verdict += f" {hand} plays differently earlier and does not get here; this is its play if it did."
    shown = table(amount)

    def draw(width: float) -> Scene:
        scene = shown.draw(width)
        scene.height += 6
        scene.write(verdict, width, 13, INK)
        scene.write(f"Small figures are the change from a {names[actions[0]]}.", width, 11)
        for caution in cautions(game):
            scene.height += 6
            scene.write(caution, width, 11.5, ORANGE)
        return scene

    heading = f"{hand}: {names[played.idxmax()]}" if title is None else title
    subtitle = f"What the {solution.actor(*line)} holds after the hand, on average"
    summary = table(money_format(unit, 1 if unit == "bb" else 0)).summary
    return Panel(draw, summary, heading, subtitle, max(shown.least, 280), max(shown.most, 340))


def decision_view(solution: Solution, *line: str, hand: str) -> list[Panel]:
    """A decision's grid with one hand framed, beside that hand's values; on a real board, its combos."""
    board = [board_view(solution, *line)] if solution.game.on_board else []
    if solution.game.node(*line).deals:
        return [*board, river_cards(solution, *line)]
    grid = framed(strategy_grid(solution, *line), hand_named(hand))
    return [*board, grid, hand_values(solution, *line, hand=hand)]
