"""What lesson 10's form says: the spot as it was read, the verdict, and the price of a call."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from gtolab.cards import Range
from gtolab.cards.ranges import HAND_INDEX
from gtolab.money import PKO, ChipEV, Classic, Table
from gtolab.money.display import chips, ladder_text, money, money_format
from gtolab.money.stakes import PARTS, Stakes
from gtolab.study.histories import Move
from gtolab.study.judging.prices import needed, outcomes
from gtolab.study.judging.review import as_frame
from gtolab.study.judging.spot import Spot
from gtolab.study.judging.verdicts import WRONG_SIZE, Verdict, Workings
from gtolab.trees.actions import Line
from gtolab.trees.words import clauses, joined
from gtolab.views import data_table, headline, note, range_grid, table_view
from gtolab.views.panels.grids import FRAMED, framed, play_grid
from gtolab.views.panels.page import HALF, Panel
from gtolab.views.theme import written

COLOURS = {"Right": "blue", "Close": "purple", "Mistake": "orange", "Depends": "grey"}
ASSUMED = (
    "Everyone at other tables has the same stack, and their hands are not played out. Suits are averaged in "
    "the solve."
)


@dataclass
class Shown:
    """Panels to show, and the tables and ranges in them, by name, to copy out."""

    panels: list[Any] = field(default_factory=list)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    ranges: dict[str, Range] = field(default_factory=dict)


def reading(table: Table, actions: tuple[Move, ...], stakes: Stakes | None, hero: str | None) -> Shown:
    """All that the answer rests on, in big blinds and whole bounties."""
    posted = {"each player": table.ante, "the BB": table.big_blind_ante}
    antes = [f"{chips(ante)} bb from {who}" for who, ante in posted.items() if ante]
    facts = {
        "Blinds": f"{chips(table.small_blind)} and 1 bb",
        "Ante": ", and ".join(antes) or "none",
        "Action": ", ".join(clauses(actions, as_played=True)) or ("all fold" if actions else "not given yet"),
    }
    seats = pd.DataFrame({"player": table.names, "stack (bb)": table.stacks}, table.seats)
    if isinstance(stakes, Classic | PKO):
        away, prizes = len(stakes.field), stakes.prizes_left(table)
        facts["Prizes"] = ladder_text(stakes.prizes, stakes.unit)
        facts["Players left"] = f"{len(prizes):,}; the next one out gets {money(prizes[-1], stakes.unit)}"
        if away:
            facts["Other tables"] = (
                f"{away:,} player{'s' if away > 1 else ''}, averaging {stakes.field[0]:,.1f} bb"
            )
        facts["Bounties"] = "none"
        if isinstance(stakes, PKO):
            seats["whole bounty"] = stakes.bounties
            facts["Bounties"] = f"shown whole, {stakes.cash_share:.0%} paid in cash"
            if away:
                facts["Bounties"] += f"; {money(stakes.field_bounties / away, stakes.unit)} each elsewhere"
    else:
        facts["Stakes"] = "chips only" if stakes else "waiting for the answer above"
    told = pd.Series(facts, name="")
    panels = [
        table_view(table, stakes=stakes, seat=hero, title="What was read: the table before the betting"),
        replace(data_table(told), least=HALF),
    ]
    return Shown(panels, {"Seats": seats, "What was read": told.to_frame()})


def _values(frame: pd.DataFrame, stakes: Stakes, title: str, subtitle: str = "") -> Panel:
    shown = frame if isinstance(stakes, PKO) and len(frame.columns) > 1 else frame[["total"]]
    panel = data_table(shown, title=title, subtitle=subtitle, format=money_format(stakes.unit))
    totals = [f"{action} {total:,.0f}" for action, total in frame["total"].items()]
    return panel.summarised(", ".join(totals))  # cents are finer than the solver's tolerance


def _share(need: float) -> str:
    return "any" if need <= 0 else "over 100%" if need > 1 else f"{need:.1%}"


def _equities(need: float, have: float, suffix: str = "") -> dict[str, str]:
    figures = {"Equity needed": (need, _share(need)), "Equity held": (have, f"{have:.1%}")}
    return {name + suffix: text for name, (number, text) in figures.items() if not math.isnan(number)}


def _play(spot: Spot) -> str:
    return "shove" if spot.shoved else spot.played


def _judged(spot: Spot, found: Verdict, title: str) -> Panel:
    """The verdict in big figures."""
    play, workings = f"{_play(spot).capitalize()} with {spot.cards}", found.workings
    figures = {play: f"{found.verdict} in size" if found.fault == WRONG_SIZE else found.verdict}
    if not workings:
        return replace(headline(figures, colours={play: COLOURS[found.verdict]}), title=title)
    edge, unit = (workings.edge, found.currency) if found.currency else (workings.edge_in_blinds, "bb")
    figures[f"Compared with a {workings.other}"] = ("+" if edge > 0 else "") + written(
        edge, money_format(unit)
    )
    is_shove = "shove" in (spot.played, workings.other) and "shove" not in spot.line
    figures |= _equities(workings.needed, workings.held, " if called" if is_shove else "")
    panel = headline(figures, colours={play: COLOURS[found.verdict]})
    guesses = [
        f"the {play} is {Range(workings.ranges[play]).share:.0%} of hands" for play in workings.guessed
    ]
    subtitle = f"We assumed that {joined(guesses)}. You can change that in step 5." if guesses else ""
    return replace(panel, title=title, subtitle=subtitle).summarised(
        f"{found.verdict}, {workings.edge_in_blinds:+.1f} bb"
    )


def _row(found: Verdict, notes: list[str]) -> pd.DataFrame:
    """The verdict as a table to copy out."""
    row = as_frame([("", found)]).drop(columns="hand").set_index("seat")
    row["note"] = " ".join(dict.fromkeys([*(said for said in notes if said not in found.note), found.note]))
    if found.workings:
        row["equity needed"], row["equity held"] = found.workings.needed, found.workings.held
    return row


def _told(found: Verdict) -> Panel:
    return note(found.reason).summarised(f"the best play is a {found.best}")


def _price(spot: Spot, caller: str | None = None) -> Shown:
    """The three ends of a call, and the equity that it needs as prizes and bounties are counted in."""
    ends, stacks = outcomes(spot, caller), outcomes(spot, caller, ChipEV())["total"]
    needs = {"chips only": needed(stacks)}
    if not isinstance(spot.stakes, ChipEV):
        needs["prizes only"] = needed(ends["prizes"])
    if isinstance(spot.stakes, PKO):
        needs["prizes and bounties"] = needed(ends["total"])
    call = f"The {caller} calling your shove" if caller else f"Calling {spot.to_call:.4g} bb more"
    title = f"{call} makes a pot of {stacks['win'] - stacks['lose']:.4g} bb"
    table = _values(ends, spot.stakes, title, "What you hold afterwards, with no more betting")
    listed = ", ".join(
        f"{_share(need)} counting {name}" for name, need in needs.items() if not math.isnan(need)
    )
    return Shown([table, f"Equity needed: {listed}." if listed else None], {title: ends})


def reads(spot: Spot, found: Verdict) -> dict[str, Line]:
    """The opponents' plays that the reader may give a range for. Those with a guessed range come first."""
    if not (workings := found.workings):
        return {}
    known = {play: line for play, line in spot.reads().items() if play in workings.ranges}
    return dict(sorted(known.items(), key=lambda read: read[0] not in workings.guessed))


def _tables(workings: Workings) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The hand's values by action, and every hand's strategy and losses."""
    values = pd.DataFrame(workings.values).T
    parts = values.set_axis(PARTS, axis=1) if len(values.columns) == len(PARTS) else values[[]]
    by_hand = (pd.DataFrame(columns, HAND_INDEX) for columns in (workings.strategy, workings.losses))
    return parts.assign(total=values.sum(axis=1)), next(by_hand), next(by_hand)


def _ranges(workings: Workings, whose: str) -> dict[str, Range]:
    return {f"{play}, {whose}": Range(hands) for play, hands in workings.ranges.items()}


def verdict(spot: Spot, found: Verdict, hand: str, notes: list[str]) -> Shown:
    """The answer against opponents who play well."""
    panels: list[Any] = [_judged(spot, found, f"{hand}: the verdict"), _told(found)]
    tables = {"The verdict at equilibrium": _row(found, notes)}
    if not (workings := found.workings):
        return Shown(panels, tables)
    values, strategy, losses = _tables(workings)
    grids = [framed(play_grid(strategy, losses, workings.reach, "You, at equilibrium"), spot.hand)]
    for play in list(reads(spot, found))[:1]:
        grids.append(replace(range_grid(workings.ranges[play], title=f"The {play}"), most=FRAMED))
    title = f"What each action is worth to {spot.hand}"
    price = _price(spot) if spot.betting.opened and spot.to_call and not spot.call_is_a_shove else Shown()
    tree = "all-ins and folds only" if spot.all_ins_only else "calls, raises and flops played out"
    caveat = "Assumptions that could make another solver, such as HRC, answer differently"
    tabs = {
        "Where the money comes from": [
            _values(values, spot.stakes, title, f"On average, with {tree}"),
            *price.panels,
        ],
        "The ranges": grids,
        "Assumptions": note(f"{workings.model} {ASSUMED}", title=caveat, small=True).summarised(
            "as in the docs"
        ),
    }
    tables |= {
        title: values,
        **price.tables,
        "Your strategy": strategy,
        "What each action loses (bb)": losses,
    }
    return Shown([*panels, tabs], tables, _ranges(workings, "at equilibrium"))


def unchanged(spot: Spot, found: Verdict) -> Shown:
    """What stands beside a range that is not the reader's yet."""
    verdict = replace(_judged(spot, found, "The verdict against this range"), least=HALF)
    return Shown([verdict, note("Paint or paste over it to give them a range of your own.", beside=True)])


def against_yours(spot: Spot, found: Verdict, plays: list[str]) -> Shown:
    """The answer when the opponents make these plays with the reader's ranges."""
    assert found.workings
    title = f"The verdict with your range for the {' and the '.join(plays)}"
    values, strategy, losses = _tables(found.workings)
    grid = play_grid(strategy, losses, found.workings.reach, "Your best reply")
    tabs = {"Verdict": [replace(_judged(spot, found, title), least=HALF)], "Your best reply": grid}
    tables = {title: _row(found, []), f"What each action is worth to {spot.hand}, with your range": values}
    return Shown([tabs, _told(found)], tables, _ranges(found.workings, "with your range"))


def outside(spot: Spot) -> Shown:
    """Why there is no equilibrium to show, and the price that can still be worked out."""
    why = note(str(spot.outside), title="No verdict: the solver cannot follow this hand")
    price = _price(spot, spot.caller) if spot.to_call or spot.caller else Shown()
    return Shown([why, *price.panels], price.tables)
