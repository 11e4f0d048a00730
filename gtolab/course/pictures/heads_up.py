"""The pictures of lessons 04 and 05, where two players have the same stack."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gtolab import Range, Solution
from gtolab.views import heat_grid, line_chart, range_grid, strategy_grid
from gtolab.views.panels.page import Panel


def price_of_a_call(equity_to_call: Callable[[float, float], float], stack: float, raise_to: float) -> Panel:
    """The equity that a call needs at every stack."""
    needed, deepest = equity_to_call(stack, raise_to), max(stack, 50)
    return line_chart(
        {depth: equity_to_call(depth, raise_to) for depth in np.geomspace(raise_to, deepest, 60)},
        title=f"At {stack:g} bb, a call needs {needed:.1%} equity",
        subtitle=f"After a raise to {raise_to:g} bb",
        x="Stack S (bb)",
        y="Equity needed",
        x_format=".1f",
        y_format=".1%",
        x_range=(0, deepest),
        y_range=(0, 0.56),
        points={f"{needed:.1%}": (stack, needed)},
        y_marks={"half": 0.5},
    )


def calling_hands(equities: "pd.Series[float]", needed: float, raises: Any = True) -> list[Panel]:
    """Every hand's equity against a shove, and the hands with enough among those that `raises` marks."""
    calls = Range((equities > needed) & raises)
    return [
        heat_grid(
            equities,
            format=".0%",
            centre=needed,
            title=f"Equity against the shove runs from {equities.min():.0%} to {equities.max():.0%}",
            subtitle=f"Blue is above the {needed:.1%} needed, orange below",
        ),
        range_grid(
            calls,
            action="call",
            title=f"The SB calls with {calls.share:.2%} of hands",
            subtitle=f"{calls.combos:,g} combos",
        ),
    ]


def node_values(values: Callable[["pd.Series[float]"], pd.DataFrame], needed: float, stack: float) -> Panel:
    """The values of folding, raising and facing a shove, close to the equity that a call needs.

    `values` gives those three columns for a series of equities.
    """
    equities = np.unique((needed + np.linspace(-1, 2, 31) / stack).clip(0, 1))
    lines = values(pd.Series(equities, equities))
    fold, raised, _ = lines.columns
    margin = (lines[raised] - lines[fold]).min()
    always = f"Raising beats folding by {margin:.2f} bb or more"
    return line_chart(
        lines,
        title=always if margin > 0 else "A pure bluff does not beat folding",
        x="The SB's equity against the shove",
        y="The SB's final stack (bb)",
        x_format=".1%",
        y_format=".2f",
        x_marks={"call from here": needed},
        colours=dict(zip(lines.columns, ["fold", "raise", "blue"], strict=True)),
    )


def deepest_stacks(solutions: Mapping[float, Solution], *line: str, title: str) -> Panel:
    """For each hand, the deepest of these stacks at which it is played after the line."""
    played = pd.DataFrame({stack: play.strategy(*line)["fold"] < 0.5 for stack, play in solutions.items()})
    stacks, top = (played * played.columns).max(axis=1), max(solutions)
    return heat_grid(
        stacks,
        title=title,
        heat=(1, top),
        format=lambda stack: f"{top:g}+" if stack >= top else f"{stack:.1f}",
    )


def round_by_round(history: pd.DataFrame, rounds: int, method: str) -> dict[str, Any]:
    """Tabs: both players' strategies at one round, and their frequencies in every round."""
    row: Any = history.loc[rounds]
    chart = line_chart(
        {"SB raises": history["SB: raise"], "BB shoves": history["BB: shove"]},
        title=f"After round {rounds}, a player could still gain {row.exploitability:.2g} bb",
        subtitle=method,
        x="Round",
        y="Share of hands",
        y_format=".0%",
        y_range=(0, 1.05),
        log_x=len(history) > 50,
        x_marks={f"round {rounds}": rounds},
        colours={"SB raises": "raise", "BB shoves": "shove"},
    )
    grids = [
        strategy_grid(row.solution, title=f"The SB raises {row['SB: raise']:.0%}"),
        strategy_grid(row.solution, "raise", title=f"The BB shoves {row['BB: shove']:.0%}"),
    ]
    return {"The ranges": grids, "Round by round": chart}


def race(gaps: Mapping[str, "pd.Series[float]"], name: str, unit: str) -> Panel:
    """Three methods' exploitability over their first hundred rounds."""
    # A lucky round can land on the answer and leave it again, so show the worst still to come.
    lines = {method: gap[::-1].cummax()[::-1].loc[:100].clip(lower=1e-9) for method, gap in gaps.items()}
    early = [f"{method} {line.loc[:20].iloc[-1]:.2g}" for method, line in lines.items()]
    winner = min(lines, key=lambda method: lines[method].iloc[-1])
    return line_chart(
        lines,
        title=f"{name}: the quickest method is {winner}",
        subtitle="The worst exploitability from each round on",
        x="Round",
        y=f"Exploitability ({unit})",
        log_x=True,
        log_y=True,
        colours=dict(zip(lines, ["purple", "green", "blue"], strict=False)),
    ).summarised(f"after 20 rounds, {', '.join(early)}")
