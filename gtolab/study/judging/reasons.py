"""Why a play was right or wrong, in a coach's words."""

import math

from gtolab.money import PKO, ChipEV
from gtolab.money.display import money_format
from gtolab.study.judging.judgement import CLOSE, MISTAKE, Judgement
from gtolab.study.judging.prices import Showdown, needed, outcomes
from gtolab.study.judging.spot import Spot
from gtolab.trees.actions import kind_of
from gtolab.trees.betting import covers
from gtolab.trees.words import joined

RARE = 0.01  # a hand that reaches a decision less often than this is taken never to get there


def _named(spot: Spot, action: str) -> str:
    if action == spot.played and spot.shoved:
        return "shove"
    kind, amount = kind_of(action), spot.game.history(*spot.line, action)[-1][2]
    return f"raise to {amount:.3g} bb" if kind == "raise" else kind


def lead(spot: Spot, found: Judgement, currency: str, wrong_size: bool) -> str:
    """The finding, in money if there is a `currency`."""
    played, other = _named(spot, spot.played), _named(spot, found.other)
    gap = f"{abs(found.edge_in_blinds):.2f} bb"
    if currency:
        gap = f"{money_format(currency).format(abs(found.edge))} ({gap})"
    if found.verdict == CLOSE:
        return (
            f"With {spot.hand} your {played} and a {other} are {gap} apart. The model can be off by "
            f"{found.close:.2f} bb here, so neither is a mistake."
        )
    if wrong_size:
        return f"{spot.hand} is the right hand to play, but the size costs: a {other} is worth {gap} more."
    than = "less" if found.verdict == MISTAKE else "more"
    return f"With {spot.hand} your {played} is worth {gap} {than} than a {other}."


def depends(spot: Spot, found: Judgement, unknown: str, case: str) -> str:
    played, other = _named(spot, spot.played), _named(spot, found.other)
    ask = f"Fill in {unknown} to settle it." if unknown else "So it depends on how far you look ahead."
    if found.verdict == MISTAKE:
        gap = f"{-found.edge_in_blinds:.2f} bb"
        return f"As it stands a {other} beats your {played} by {gap}, but {case} yours is fine. {ask}"
    return f"As it stands your {played} is fine, but {case} it is a mistake. {ask}"


def plain_fold(spot: Spot) -> str:
    price = (
        _price(spot) if spot.betting.opened else [f"With {len(spot.others)} players behind, it is too weak."]
    )
    return " ".join([f"{spot.hand} is far outside any range that plays on here.", *price])


def why(spot: Spot, found: Judgement, odds: Showdown) -> list[str]:
    """The width of the solver's range, the price, the equity, and what the stakes change."""
    solution, line = found.solution, spot.line
    shares = solution.frequencies(*line)
    told = (
        [f"The solver plays on with {1 - shares['fold']:.0%} of its hands here."] if "fold" in shares else []
    )
    if spot.betting.opened and spot.to_call:
        told += _price(spot)
    if odds.against and not math.isnan(odds.held):
        ranges = joined([f"the {seat}'s {hands.share:.0%}" for seat, hands in odds.against.items()])
        told.append(f"You held {odds.held:.0%} equity against {ranges} of hands.")
    if not math.isnan(odds.called):
        told.append(f"A shove is called {odds.called:.0%} of the time, and then you hold {odds.held:.0%}.")
    if not (spot.betting.opened and spot.to_call):
        told += _steal(spot, found)
        rival = spot.others[-1]
        if changed := _stakes_effect(spot, rival):
            chips = needed(outcomes(spot, rival, ChipEV())["total"])
            told.append(f"All-in against the {rival} you would need {chips:.0%} in chips{changed}.")
    keeps_chips = not covers(spot.bets[spot.hero] + spot.to_call, spot.effective(spot.hero))
    if odds.against and keeps_chips and "shove" not in line:
        told.append(
            "With a flop to play, a hand wins more or less than its equity, and the verdict counts that."
        )
    if solution.reach(*line)[spot.hand] < RARE:
        told.append(
            f"The solver plays {spot.hand} differently before this point, so judge your earlier play too."
        )
    return told + spot.cautions


def _price(spot: Spot) -> list[str]:
    stacks = outcomes(spot, None, ChipEV())["total"]
    if math.isnan(chips := needed(stacks)):
        return []
    price = f"A call costs {spot.to_call:.3g} bb for a pot of {stacks['win'] - stacks['lose']:.3g} bb"
    return [f"{price}, so in chips it needs {chips:.0%}{_stakes_effect(spot, None)}."]


def _stakes_effect(spot: Spot, caller: str | None) -> str:
    """How the prizes and then the bounties move the equity needed; empty if they hardly do."""
    stakes = spot.stakes.underlying
    if isinstance(stakes, ChipEV):
        return ""
    ends, last, moves = outcomes(spot, caller, stakes), needed(outcomes(spot, caller, ChipEV())["total"]), []
    steps = {"the prizes": ends["prizes"]} | (
        {"the bounties": ends["total"]} if isinstance(stakes, PKO) else {}
    )
    for cause, values in steps.items():
        if abs((need := needed(values)) - last) >= 0.01:
            moves.append(f"{cause} {'raise' if need > last else 'lower'} that to {max(need, 0):.0%}")
            last = need
    return f"; {joined(moves)}" if moves else ""


def _steal(spot: Spot, found: Judgement) -> list[str]:
    """What a small raise risks, and how often it wins the pot at once."""
    action = next((each for each in (spot.played, found.other) if kind_of(each) == "raise"), None)
    if action is None or not (chance := found.solution.chance(*spot.line, action)):
        return []
    end = (*spot.line, action)
    while "fold" in spot.game.actions(*end):
        end = (*end, "fold")
    risk = spot.game.history(*spot.line, action)[-1][2] - spot.bets[spot.hero]
    pot = sum(spot.bets.values()) + spot.table.antes.sum() + spot.table.dead.sum()
    folds = found.solution.chance(*end) / chance
    return [f"A raise risks {risk:.3g} bb to win {pot:.3g} bb, and everyone folds {folds:.0%} of the time."]
