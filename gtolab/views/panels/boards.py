"""A solution on a real turn or river: the board, a hand's combos, the kinds of hand, and the river cards."""

import numpy as np
import pandas as pd

from gtolab.cards.boards import COMBO_NAMES, KINDS, SUIT_SIGNS, kinds
from gtolab.cards.hands import HAND_OF_COMBO, HANDS, RANKS
from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.games.on_board import OnBoard
from gtolab.money.display import chips, money_format
from gtolab.trees.postflop import pot
from gtolab.views.panels.charts import bar_chart, line_chart
from gtolab.views.panels.page import Panel
from gtolab.views.panels.scene import Box, Scene, Text, shortened
from gtolab.views.panels.tables import data_table, note
from gtolab.views.theme import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, action_colours

SUIT_COLOURS = {"s": INK, "h": ORANGE, "d": BLUE, "c": GREEN}
EQUITY_BANDS = 10
SHORT_KINDS = dict(
    zip(KINDS, ["Straight+", "Set", "Two pair", "Top pair", "Low pair", "Draw", "Air"], strict=True)
)


def _results(solution: Solution) -> OnBoard:
    if not isinstance(results := getattr(solution, "results", None), OnBoard):
        raise InputError("This view needs the solution of a postflop game.")
    return results


def with_suits(cards: str) -> str:
    return cards.translate(str.maketrans(SUIT_SIGNS))


def board_view(spot: Game | Solution, *line: str) -> Panel:
    """The board after a line, with the pot and what each player has behind."""
    game = spot if isinstance(spot, Game) else spot.game
    node = game.node(*line)
    if not node.board:
        raise InputError("This view needs a postflop game.")
    behind = [
        f"{game.table.seats[s]} {chips(round(game.table.depths[s] - node.betting.bets[s], 1))} bb"
        for s in node.betting.live
    ]
    facts = f"Pot {chips(round(pot(game.table, node.betting), 1))} bb. Behind: {', '.join(behind)}."
    small = game.describe(*line)
    if getattr(game.menu, "flop_skipped", False):
        small += ". The ranges and the pot are those that saw the flop."

    def draw(width: float) -> Scene:
        scene, left = Scene(48), 38 * len(node.board) + 12
        for place, (rank, suit) in enumerate(map(tuple, node.board)):
            x, ink = 38 * place + 1, SUIT_COLOURS[suit]
            scene.add(
                Box(x, 1, 33, 45, PAPER, ink, 5, 1.5), Text(x + 16.5, 15, rank, 19, ink, "middle", True)
            )
            scene.add(Text(x + 16.5, 34, SUIT_SIGNS[suit], 18, ink, "middle"))
        scene.add(
            Text(left, 15, facts, 14, INK, bold=True),
            Text(left, 34, shortened(small, width - left), 12, MUTED),
        )
        return scene

    return Panel(draw, f"{' '.join(node.board)}. {facts} {small}")


def combo_table(solution: Solution, *line: str, hand: str) -> Panel:
    """How each combo of one of the 169 hands plays, with its equity and what each action is worth."""
    strategy, values = solution.strategy(*line), solution.action_values(*line)
    own = HAND_OF_COMBO[COMBO_NAMES.get_indexer(strategy.index)] == HANDS.index(hand)
    if not own.any():
        return note(
            "It is not in this range, or the board holds its cards. Click another.", title=hand, beside=True
        )
    equities = _results(solution).equities(solution.game.decision(*line))
    frame = strategy.assign(equity=equities, value=(strategy * values).sum(axis=1))[own]
    unit = money_format(solution.game.stakes.unit, 1 if solution.game.stakes.unit == "bb" else 2)
    formats = dict.fromkeys([*strategy.columns, "equity"], ".0%") | {"value": unit}
    shown = frame.rename(index=with_suits).rename_axis(index=None, columns=None)
    panel = data_table(
        shown, title=f"The combos of {hand}", subtitle="Value is what it holds after the hand", format=formats
    )
    return panel.summarised(f"{own.sum()} combos, with {frame['equity'].mean():.0%} equity")


def play_by_kind(solution: Solution, *line: str) -> pd.DataFrame:
    """By kind of hand: how often it takes each action after a line, and its "share" of the range."""
    strategy, node = solution.strategy(*line), solution.game.decision(*line)
    weights = pd.Series(_results(solution).presence(node), strategy.index)
    kind = pd.Series(kinds(node.board, COMBO_NAMES.get_indexer(strategy.index)), strategy.index)
    shares = weights.groupby(kind).sum()
    plays = strategy.mul(weights, axis=0).groupby(kind).sum().div(shares, axis=0).assign(share=shares)
    return plays.loc[[name for name in KINDS if shares.get(name, 0) >= 0.005]]


def kinds_chart(solution: Solution, *line: str, title: str | None = None) -> Panel:
    """How sets, top pair, draws, air and the rest play after a line."""
    plays = play_by_kind(solution, *line)
    labels = [f"{SHORT_KINDS[str(kind)]}\n{share:.0%}" for kind, share in plays["share"].items()]
    chart = bar_chart(
        plays[list(action_colours(plays.columns.drop("share")))].set_axis(labels),
        title=f"The {solution.actor(*line)}'s play, by kind of hand" if title is None else title,
        subtitle="Under each kind is its share of the range",
        y_format=".0%",
        y_range=(0, 1),
        stacked=True,
    )
    rows = [
        f"{kind}: " + ", ".join(f"{name} {share:.0%}" for name, share in row.items())
        for kind, row in plays.iterrows()
    ]
    return chart.summarised(" | ".join(rows))


def equity_and_value(solution: Solution, *line: str) -> pd.DataFrame:
    """By combo: its "kind", its "weight" in the range, its "equity", and the share of the pot that it "wins".

    That is its value above giving up, over what the whole pot would add. It passes 1 if later bets are paid.
    """
    results, node = _results(solution), solution.game.decision(*line)
    value = (solution.strategy(*line) * solution.action_values(*line)).sum(axis=1)
    nothing, everything = results.pot_worth(node)
    return pd.DataFrame(
        {
            "kind": kinds(node.board, COMBO_NAMES.get_indexer(value.index)),
            "weight": results.presence(node),
            "equity": results.equities(node),
            "wins": (value - nothing) / ((everything - nothing) or 1),
        }
    )


def equity_chart(
    solution: Solution, *line: str, title: str = "Equity against what a hand really wins"
) -> Panel:
    """The share of the pot that hands win, by their equity. On a turn, draws have a line of their own."""
    hands = equity_and_value(solution, *line).query("weight > 1e-7")
    groups = np.where(hands["kind"] == "draw", "draws", "other hands")
    curves = {"its equity": pd.Series([0.0, 1.0], [0.0, 1.0])}
    for name, own in hands.groupby(groups):
        band = (own["equity"] * EQUITY_BANDS).clip(upper=EQUITY_BANDS - 1).astype(int)
        sums = own[["equity", "wins"]].mul(own["weight"], axis=0).groupby(band).sum()
        means = sums.div(own["weight"].groupby(band).sum(), axis=0)
        curves[str(name)] = means.set_index("equity")["wins"]
    chart = line_chart(
        curves,
        title=title,
        subtitle=solution.game.describe(*line),
        x="Equity",
        y="Share of the pot won",
        x_format=".0%",
        y_format=".0%",
        colours={"its equity": "grey", "draws": "orange", "other hands": "blue"},
    )
    equity, wins = (np.average(hands[name], weights=hands["weight"]) for name in ("equity", "wins"))
    return chart.summarised(f"the range has {equity:.0%} equity and wins {wins:.0%} of the pot")


def river_cards(solution: Solution, *line: str) -> Panel:
    """The first player's equity on each river card that can come after a line."""
    results, node = _results(solution), solution.game.node(*line)
    if not node.deals:
        raise InputError(f"No river card comes here: {solution.game.describe(*line)}.")
    equities = results.river_equities(node)
    grid = pd.DataFrame(
        [[equities.get(rank + suit, np.nan) for rank in RANKS] for suit in SUIT_SIGNS],
        list(SUIT_SIGNS.values()),
        list(RANKS),
    )
    first = solution.game.table.seats[node.betting.live[0]]
    title = f"The {first}'s equity on each river"
    table = data_table(
        grid, title=title, subtitle="Choose a card above to go on", format=".0%", heat=(0.2, 0.8), centre=0.5
    )
    return table.summarised(f"from {min(equities.values()):.0%} to {max(equities.values()):.0%}")
