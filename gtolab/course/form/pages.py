"""What lesson 10's form says: the spot as it was read, the verdict, and the price of a call."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from gtolab.cards import Range
from gtolab.money import PKO, ChipEV, Classic, Table
from gtolab.money.display import chips, ladder_text, money, money_format
from gtolab.money.stakes import Stakes
from gtolab.review.analysis import Review, needed, outcomes
from gtolab.review.spot import Spot, spoken
from gtolab.study.histories import Move
from gtolab.trees.actions import Line
from gtolab.trees.betting import covers
from gtolab.views import data_table, headline, note, strategy_grid, table_view
from gtolab.views.panels.page import HALF, Panel
from gtolab.views.theme import written

RARE = 0.01  # a hand that reaches a decision less often than this is taken never to get there
COLOURS = {"Right": "blue", "Close": "purple", "Mistake": "orange"}
ASSUMED = (
    "Everyone at other tables has the same stack, and their hands are not played out. No later hand is "
    "played, so there is no future game simulation. Suits are averaged in the solve."
)


@dataclass
class Findings:
    """Panels to show, and the tables and ranges in them, by name, to copy out."""

    panels: list[Any] = field(default_factory=list)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    ranges: dict[str, Range] = field(default_factory=dict)


def reading(table: Table, actions: tuple[Move, ...], stakes: Stakes | None, hero: str | None) -> Findings:
    """All that the answer rests on, in big blinds and whole heads."""
    antes = [f"{chips(table.ante)} bb from each player"] * bool(table.ante)
    antes += [f"{chips(table.big_blind_ante)} bb from the BB"] * bool(table.big_blind_ante)
    moves = [
        f"{seat} {action}s"
        + ("" if action in ("fold", "check") else f" {'to ' * (action == 'raise')}{bet:.4g}")
        for (seat, _, bet), action in zip(actions, spoken(actions), strict=True)
    ]
    facts = {
        "Blinds": f"{chips(table.small_blind)} and 1 bb",
        "Ante": ", and ".join(antes) or "none",
        "Action (bb)": ", ".join(moves) or "not given yet",
    }
    seats = pd.DataFrame({"player": table.names, "stack (bb)": table.stacks}, table.seats)
    if isinstance(stakes, Classic | PKO):
        away, prizes = len(stakes.field), stakes.prizes_left(table)
        facts["Prizes"] = ladder_text(stakes.prizes)
        facts["Players left"] = f"{len(prizes):,}; the next one out gets {money(prizes[-1])}"
        if away:
            facts["Other tables"] = f"{away:,} player{'s' * (away > 1)}, averaging {stakes.field[0]:,.1f} bb"
        facts["Bounties"] = "none"
        if isinstance(stakes, PKO):
            seats["bounty (whole head)"] = stakes.bounties
            facts["Bounties"] = f"shown as whole heads, {stakes.cash_share:.0%} paid in cash"
            facts["Bounties"] += f"; {money(stakes.field_bounties / away)} a head elsewhere" if away else ""
    else:
        facts["Stakes"] = "chips only" if stakes else "waiting for the answer above"
    told = pd.Series(facts, name="")
    panels = [
        table_view(table, stakes=stakes, seat=hero, title="What was read: the table before the betting"),
        replace(data_table(told), least=HALF),
    ]
    return Findings(panels, {"Seats": seats, "What was read": told.to_frame()})


def _values(frame: pd.DataFrame, stakes: Stakes, title: str, subtitle: str = "") -> Panel:
    shown = frame if isinstance(stakes, PKO) else frame[["total"]]
    panel = data_table(shown, title=title, subtitle=subtitle, format=money_format(stakes.unit))
    totals = [f"{action} {total:.3g}" for action, total in frame["total"].items()]
    return panel.summarised(", ".join(totals))  # cents are finer than the solver's tolerance


def _share(need: float) -> str:
    return "any" if need <= 0 else "over 100%" if need > 1 else f"{need:.1%}"


def _equities(need: float, have: float, suffix: str = "") -> dict[str, str]:
    figures = {"Equity needed": (need, _share(need)), "Equity held": (have, f"{have:.1%}")}
    return {name + suffix: text for name, (number, text) in figures.items() if not math.isnan(number)}


def _play(spot: Spot) -> str:
    return "shove" if spot.shoved else spot.played


def _judged(spot: Spot, found: Review, title: str) -> Panel:
    """The verdict in big figures."""
    worth = "+" * (found.edge > 0) + written(found.edge, money_format(spot.stakes.unit))
    play = f"{_play(spot).capitalize()} with {spot.cards}"
    figures = {play: found.verdict}
    figures[f"Compared with a {found.other}"] = worth
    figures |= _equities(found.needed, found.held, " if called" * (found.risk == "shove"))
    panel = headline(figures, colours={play: COLOURS[found.verdict]})
    assumed = " ".join(map(str, found.assumed))
    subtitle = f"{assumed} You can change that in step 5." if assumed else ""
    return replace(panel, title=title, subtitle=subtitle).summarised(
        f"{found.verdict}, {found.edge_in_blinds:+.1f} bb"
    )


def _row(spot: Spot, found: Review, notes: list[str]) -> pd.DataFrame:
    """The verdict as a table to copy out."""
    row = {"seat": spot.hero, "cards": spot.cards, "play": _play(spot), "verdict": found.verdict}
    edges = {f"gain ({spot.stakes.unit})": found.edge, "gain (bb)": found.edge_in_blinds}
    equities = {"equity needed": found.needed, "equity held": found.held}
    notes = [*notes, *map(str, found.assumed)]
    told = {**row, "compared with": found.other, **edges, **equities, "notes": " ".join(notes)}
    return pd.DataFrame([told]).set_index("seat")


def _told(spot: Spot, found: Review) -> Panel:
    """The verdict in words, with what its equities do and do not mean."""
    size, better = abs(found.edge_in_blinds), "more" if found.edge > 0 else "less"
    worth = f"${abs(found.edge):,.2f} ({size:.2f} bb)" if spot.stakes.unit == "$" else f"{size:.2f} bb"
    words = [f"On average the {_play(spot)} is worth {worth} {better} than a {found.other}."]
    if found.verdict == "Close":
        words.append(f"The model can be off by {found.close:.2f} bb here, so neither play is a mistake.")
    if found.risk == "shove" and not math.isnan(found.called):
        words.append(
            f"A shove is called about {found.called:.0%} of the time. The equity needed is what it takes to "
            "beat a fold, counting the pots that you win uncalled."
        )
    elif found.risk in ("call", "limp") and not math.isnan(found.needed):
        gain = found.parts["total"][found.risk] - found.parts["total"]["fold"]
        if disagree := (found.held - found.needed) * gain < 0:
            words.append("The two equities suggest the opposite, but go by the verdict.")
        keeps_chips = not covers(spot.bets[spot.hero] + spot.to_call, spot.effective(spot.hero))
        if keeps_chips and any(not covers(spot.bets[seat], spot.depths[seat]) for seat in spot.committed):
            words.append("The equities suppose no more betting; the verdict counts the play after the flop.")
        elif len(spot.others) > 1:
            words.append(
                "The equity needed supposes that you win or lose it all and that nobody else comes along; "
                "the verdict counts side pots and the players behind."
            )
        elif disagree:
            words.append("The equities leave out folded cards and what ties pay.")
    if found.solution.reach(*spot.line)[spot.hand] < RARE:
        words.append(
            f"The solver plays {spot.hand} differently before this point, so judge your earlier play too. "
            "Hands that do not get this far are faded in your grid."
        )
    return note(" ".join(words + spot.cautions)).summarised(f"{size:.1f} bb {better} than a {found.other}")


def _price(spot: Spot, caller: str | None = None) -> Findings:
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
    return Findings([table, f"Equity needed: {listed}." if listed else None], {title: ends})


def reads(spot: Spot, found: Review) -> dict[str, Line]:
    """The opponents' plays that the reader may give a range for. Those with an assumed range come first."""
    assumed = [move.line for move in found.assumed]
    return dict(sorted(spot.reads().items(), key=lambda read: read[1] not in assumed))


def _ranges(spot: Spot, found: Review, whose: str) -> dict[str, Range]:
    lines = {f"{spot.hero}'s {a}": (*spot.line, a) for a in found.parts.index if a != "fold"}
    return {f"{name}, {whose}": found.solution.range(*line) for name, line in (lines | spot.reads()).items()}


def verdict(spot: Spot, found: Review, hand: str, notes: list[str]) -> Findings:
    """The answer at equilibrium."""
    solution, first_read = found.solution, list(reads(spot, found).items())[:1]
    grids = [strategy_grid(solution, *spot.line, title="You, at equilibrium")]
    grids += [strategy_grid(solution, *line[:-1], title=f"The {name}") for name, line in first_read]
    title = f"What each action is worth to {spot.hand}"
    price = _price(spot) if found.risk in ("call", "limp") and not math.isnan(found.needed) else Findings()
    tree = "all-ins and folds only" if spot.all_ins_only else "calls, raises and flops played out"
    caveat = "Assumptions that could make another solver, such as HRC, answer differently"
    return Findings(
        [
            _judged(spot, found, f"{hand}: the verdict at equilibrium"),
            _told(spot, found),
            {
                "Where the money comes from": [
                    _values(found.parts, spot.stakes, title, f"On average, with {tree}"),
                    *price.panels,
                ],
                "The ranges": grids,
                "Assumptions": note(" ".join([*solution.notes, ASSUMED]), title=caveat, small=True),
            },
        ],
        {
            "The verdict at equilibrium": _row(spot, found, notes),
            title: found.parts,
            **price.tables,
            "Your strategy": solution.strategy(*spot.line),
            "Your action values": solution.action_values(*spot.line),
        },
        _ranges(spot, found, "at equilibrium"),
    )


def unchanged(spot: Spot, found: Review) -> Findings:
    """What stands beside a range that is not the reader's yet."""
    verdict = replace(_judged(spot, found, "The verdict against this range"), least=HALF)
    return Findings([verdict, note("Paint or paste over it to give them a range of your own.", beside=True)])


def against_yours(spot: Spot, found: Review, plays: list[str]) -> Findings:
    """The answer when the opponents make these plays with the reader's ranges."""
    title = f"The verdict with your range for the {' and the '.join(plays)}"
    grid = strategy_grid(found.solution, *spot.line, title="Your best reply")
    return Findings(
        [
            {"Verdict": [replace(_judged(spot, found, title), least=HALF)], "Your best reply": grid},
            _told(spot, found),
        ],
        {
            title: _row(spot, found, []),
            f"What each action is worth to {spot.hand}, with your range": found.parts,
        },
        _ranges(spot, found, "with your range"),
    )


def outside(spot: Spot) -> Findings:
    """Why there is no equilibrium to show, and the price that can still be worked out."""
    why = note(str(spot.outside), title="No verdict: the solver cannot follow this hand")
    price = _price(spot, spot.caller) if spot.to_call or spot.caller else Findings()
    return Findings([why, *price.panels], price.tables)
