"""What the stakes do to a table: each stack's worth, the bubble factors, and one decision in each format."""

from collections.abc import Iterable, Sequence

import pandas as pd

from gtolab.games import Solution
from gtolab.money import PKO, Classic, Table, bubble_factors, risk_premium, seat_values
from gtolab.money.display import chips, ladder_text, money, money_format
from gtolab.money.stakes import Stakes
from gtolab.views.panels.grids import past_forced, strategy_grid
from gtolab.views.panels.page import Panel
from gtolab.views.panels.scene import shortened
from gtolab.views.panels.tables import data_table


def _name(stakes: Stakes) -> str:
    return stakes.name[0].upper() + stakes.name[1:]


def setting(table: Table, stakes: Stakes | None, bounties: Sequence[float] = ()) -> list[str]:
    """The stacks, the antes and the stage, a phrase for each. `bounties` serve where there are no stakes.

    >>> setting(Table([30, 10], ante=0.125), PKO([70, 30], [5, 8], currency="€"))[:3]
    ['SB 30 bb (€5), BB 10 bb (€8)', 'whole bounties, 50% paid in cash', 'ante 0.125 bb']
    """
    stakes = stakes.underlying if stakes else None
    unit, bounties = stakes.unit if stakes else "$", stakes.bounties if isinstance(stakes, PKO) else bounties
    carried = [f" ({money(bounty, unit)})" for bounty in bounties] or [""] * len(table.seats)
    seats = zip(players(table), table.stacks, carried, strict=True)
    parts = [", ".join(f"{seat} {chips(round(stack, 1))} bb{bounty}" for seat, stack, bounty in seats)]
    if isinstance(stakes, PKO):
        parts.append(f"whole bounties, {stakes.cash_share:.0%} paid in cash")
    if table.ante:
        parts.append(f"ante {chips(table.ante)} bb")
    if table.big_blind_ante:
        parts.append(f"big-blind ante {chips(table.big_blind_ante)} bb")
    if isinstance(stakes, Classic | PKO):
        parts += [
            f"{len(table.seats) + len(stakes.field):,} left",
            f"prizes {ladder_text(stakes.prizes, unit)}",
        ]
    return parts


def players(table: Table) -> list[str]:
    """Each seat, with its player's name if that is known."""
    names = table.names or [""] * len(table.seats)
    return [f"{seat} {shortened(name, 80)}".strip() for seat, name in zip(table.seats, names, strict=True)]


def worth_table(table: Table, stakes: Classic | PKO, big_blind: float | None = None) -> Panel:
    """Each seat's stack, and its worth in money. Given the `big_blind`, the stacks are also shown in chips.

    >>> worth_table(Table([30, 10]), Classic([70, 30]))
    What each stack is worth: Stack, Worth, Each bb | SB: 30 bb, $60.00, $2.00 | BB: 10 bb, $40.00, $4.00
    """
    stacks, worth = pd.Series(table.stacks, table.seats), seat_values(table, stakes)
    counted = "Prizes and bounties" if isinstance(stakes, PKO) else "By ICM"
    frame = pd.DataFrame({"Stack": stacks, "Worth": worth, "Each bb": worth / stacks}).set_axis(
        players(table)
    )
    return data_table(
        frame,
        second=frame[["Stack"]] * big_blind if big_blind else None,
        second_format=",.0f",
        title="What each stack is worth",
        subtitle=f"{counted}: {len(stacks) + len(stakes.field):,} left, {len(stakes.prizes):,} paid",
        format={
            "Stack": "{:.3g} bb",
            "Worth": money_format(stakes.unit, 0 if worth.max() > 500 else 2),
            "Each bb": money_format(stakes.unit),
        },
    )


def _factor_text(factor: float) -> str:
    return f"{factor:.2f}" if factor < 100 else f"{factor:.0f}" if factor < 1000 else "999+"


def factor_table(
    table: Table, stakes: Stakes, *, under: Sequence[str] | None = None, subtitle: str | None = None
) -> Panel:
    """Every pair's bubble factor over its risk premium. `under` labels the columns, in place of the stacks.

    >>> factor_table(Table([8, 20, 12]), Classic([700, 300])).title
    'Classic: factors from 1.12 to 1.72'
    """
    factors = bubble_factors(table, stakes)
    low, high = _factor_text(factors.min().min()), _factor_text(factors.max().max())
    labels = under or [f"{stack:.3g}" for stack in table.stacks]
    factors.columns = pd.MultiIndex.from_arrays([table.seats, list(labels)])
    return data_table(
        factors,
        title=f"{_name(stakes)}: "
        + (f"every factor is {low}" if low == high else f"factors from {low} to {high}"),
        subtitle=subtitle or "Row against column, with the stacks in bb under the seats",
        format=_factor_text,
        second=risk_premium(factors),
        second_format="+.1%",
        heat=(0, 2),
        centre=1,
    )


def format_grids(solutions: Iterable[Solution], *line: str, subtitle: str | None = "") -> list[Panel]:
    """One decision in each solution, titled by its stakes and by how many hands play on.

    >>> from gtolab import push_fold
    >>> format_grids([push_fold(Table([10, 10])).solve()])[0].title
    'Chip EV: SB shoves 58%'
    """
    grids = []
    for solution in solutions:
        decision = past_forced(solution.game, line)
        shares = solution.frequencies(*decision)
        title = f"{_name(solution.game.stakes)}: {solution.actor(*decision)}"
        if "fold" in shares:
            verb = shares.index[1] if len(shares) == 2 else "play"
            title += f" {verb}s {1 - shares['fold']:.0%}"
        grids.append(strategy_grid(solution, *decision, title=title, subtitle=subtitle))
    return grids
