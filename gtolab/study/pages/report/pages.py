"""What the report says: for report.js, for the picture that a notebook saves, and as CSV."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from gtolab.money.display import money_format
from gtolab.study.judging.judgement import DEPENDS, MISTAKE, NOT_JUDGED
from gtolab.study.judging.leaks import leaks
from gtolab.study.judging.review import as_frame
from gtolab.study.judging.verdicts import WRONG_SIZE, Verdict
from gtolab.study.store import Event, Judged
from gtolab.trees.words import clauses, joined, spoken
from gtolab.views import data_table, show
from gtolab.views.panels.page import Page
from gtolab.views.panels.tables import to_csv

SAVED_ROWS = 6
ENOUGH = 10  # hands of one situation; with fewer, a standard error says little


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _stack(one: Judged) -> float:
    table = one.job.hand.table
    return table.stacks[table.index(one.verdict.seat)]


def total(verdicts: Sequence[Verdict]) -> str:
    """What some decisions lose: in each currency, and in big blinds where the money is not known."""
    sums: dict[str, float] = {}
    for verdict in verdicts:
        unit, amount = ("bb", verdict.loss) if math.isnan(verdict.cost) else (verdict.currency, verdict.cost)
        if amount >= 0.005:
            sums[unit] = sums.get(unit, 0) + amount
    return joined([money_format(unit).format(amount) for unit, amount in sums.items()])


def _size(verdicts: Sequence[Verdict]) -> float:
    """The length of a bar."""
    return sum(verdict.loss if math.isnan(verdict.cost) else verdict.cost for verdict in verdicts)


def summary(decisions: Sequence[Judged]) -> str:
    words = [one.verdict.verdict for one in decisions]
    mistakes = [one.verdict for one in decisions if one.verdict.verdict == MISTAKE]
    judged = len(words) - words.count(NOT_JUDGED)
    said = [f"No mistake in {_count(judged, 'decision')}" if judged else "No verdicts yet"]
    if mistakes:
        said = [f"{_count(len(mistakes), 'mistake')} in {_count(judged, 'decision')} cost {total(mistakes)}"]
    if DEPENDS in words:
        said.append(f"{words.count(DEPENDS):,} more could go either way")
    if NOT_JUDGED in words:
        said.append(f"{words.count(NOT_JUDGED):,} not judged")
    return "; ".join(said)


def stakes(events: Sequence[Event]) -> str:
    """What the verdicts count."""
    estimated = sum(not event.typed["prizes"].strip() for event in events)
    if not estimated:
        return "Each loss is in money, by the prizes and bounties."
    which = "" if estimated == len(events) else f" for {estimated} of these {len(events)} tournaments"
    return f"The money is estimated from the file{which}. Fill in Prizes for exact figures."


def listed(one: Judged) -> dict[str, Any]:
    """One line of the list."""
    verdict, hand = one.verdict, one.job.hand
    return {
        "name": one.name,
        "where": f"{one.event.title}, hand #{hand.number}. {verdict.note}".strip(),
        "lost": total([verdict]),
        "size": 0 if verdict.verdict == NOT_JUDGED else _size([verdict]),
        "verdict": verdict.verdict,
        "remark": "size" if verdict.fault == WRONG_SIZE else "",
        "cards": verdict.cards,
        "seat": f"{verdict.seat}, {_stack(one):.0f} bb",
        "before": ", ".join(clauses(hand.actions[: one.turn], hand.hero, as_played=True)) or "first in",
        "action": verdict.action,
        "best": "" if verdict.best == verdict.action else verdict.best,
        "reason": verdict.reason if verdict.verdict in (MISTAKE, DEPENDS, NOT_JUDGED) else "",
    }


def totals(decisions: Sequence[Judged]) -> dict[str, list[tuple[str, int, int, str, float]]]:
    """By seat, kind and play: the decisions, the mistakes and what they cost, the most expensive first."""

    def by(group: Callable[[Judged], str]) -> list[tuple[str, int, int, str, float]]:
        groups: dict[str, list[Verdict]] = {}
        for one in decisions:
            if one.verdict.verdict != NOT_JUDGED:
                groups.setdefault(group(one), []).append(one.verdict)
        found = []
        for name, verdicts in groups.items():
            mistakes = [verdict for verdict in verdicts if verdict.verdict == MISTAKE]
            found.append((name, len(verdicts), len(mistakes), total(mistakes), _size(mistakes)))
        return sorted(found, key=lambda row: (-row[4], -row[1]))

    return {
        "Seat": by(lambda one: one.verdict.seat),
        "Kind": by(lambda one: one.verdict.situation),
        "Your play": by(lambda one: spoken(one.job.hand.actions)[one.turn]),
    }


def _frame(decisions: Sequence[Judged]) -> pd.DataFrame:
    return as_frame([(one.job.hand.number, one.verdict) for one in decisions])


def leak_rows(decisions: Sequence[Judged]) -> list[dict[str, Any]]:
    """The lines of the page of leaks."""
    rows = []
    for leak in leaks(_frame(decisions)).reset_index().to_dict("records"):
        spot = leak["seat"], leak["situation"]
        own = [one.verdict for one in decisions if (one.verdict.seat, one.verdict.situation) == spot]
        plays = f"{leak['yours']:.0%} / {leak['solver']:.0%}"
        rows.append(
            {
                "leak": ", ".join(spot),
                "hands": leak["hands"],
                "plays": f"{plays} ± {200 * leak['error']:.0f}"
                if leak["error"] and len(own) >= ENOUGH
                else plays,
                "raises": f"{leak['you_raise']:.0%} / {leak['solver_raises']:.0%}",
                "lost": total(own),
                "finding": leak["finding"],
            }
        )
    return rows


def as_csv(decisions: Sequence[Judged]) -> bytes:
    frame = _frame(decisions)
    frame.insert(2, "stack", [round(_stack(one), 1) for one in decisions])
    frame.index = pd.Index([one.event.title for one in decisions], name="tournament")
    return to_csv(frame.round(3)).encode("utf-8-sig")  # the mark is for Excel


def saved(decisions: Sequence[Judged], event: Event) -> Page:
    """The top of the example's list."""
    columns = {"verdict": "Verdict", "cards": "Cards", "seat": "Seat", "before": "Before you"}
    columns |= {"action": "You", "best": "Best", "lost": "Lost"}
    top = pd.DataFrame(map(listed, decisions[:SAVED_ROWS]), columns=list(columns)).rename(columns=columns)
    table = data_table(
        top, title=f"{event.title}: {summary(decisions)}", subtitle=stakes([event]), index=False
    )
    verdicts = ", ".join(f"{one.verdict.cards} {one.verdict.verdict}" for one in decisions[:SAVED_ROWS])
    return show(table.summarised(verdicts))
