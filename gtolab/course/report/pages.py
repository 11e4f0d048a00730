"""What the report says: for report.js, for the picture that a notebook saves, and as CSV."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from gtolab.course.report.shelf import Decision, Event
from gtolab.review.lobby import BLANK
from gtolab.review.spot import situation, spoken
from gtolab.review.tournament import NOT_JUDGED, Row
from gtolab.study.histories import HandHistory
from gtolab.views import data_table, note, show
from gtolab.views.panels.page import Page
from gtolab.views.panels.tables import to_csv

SAVED_ROWS = 6


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _before(decision: Decision) -> str:
    """The action that the hero faced, without the folds."""
    hand, said = decision.job.hand, []
    for (seat, _, bet), word in zip(hand.actions[: decision.turn], spoken(hand.actions), strict=False):
        size = f" to {bet:.3g}" if word == "raise" else f" {bet:.0f} bb" if word == "shove" else ""
        if word != "fold":
            said.append(f"you {word}{size}" if seat == hand.hero else f"{seat} {word}s{size}")
    return ", ".join(said) or "first in"


def _stack(decision: Decision) -> float:
    table = decision.job.hand.table
    return table.stacks[table.index(decision.row.seat)]


def _kind(decision: Decision) -> str:
    return situation(spoken(decision.job.hand.actions)[: decision.turn])


def _notes(decision: Decision) -> str:
    return " ".join([*decision.notes, decision.row.note]).strip()


def summary(decisions: Sequence[Decision]) -> str:
    lost = [one.row.loss for one in decisions if one.row.verdict == "Mistake"]
    judged = [one for one in decisions if one.row.verdict != NOT_JUDGED]
    among = _count(len(judged), "decision")
    said = f"{_count(len(lost), 'mistake')} in {among} cost {sum(lost):.1f} bb"
    if not lost:
        said = f"No mistake in {among}" if judged else "No verdicts yet"
    return said + (f"; {len(decisions) - len(judged):,} not judged" if len(judged) < len(decisions) else "")


def stakes(events: Sequence[Event]) -> str:
    """What the verdicts count."""
    chips = sum(event.in_chips for event in events)
    if not chips:
        return "Prizes are counted. A loss in money is shown in big blinds, at what one is worth to you."
    which = "" if chips == len(events) else f" for {chips} of these {len(events)} tournaments"
    return f"In chip EV{which}: no prizes or bounties are counted until you fill in Prizes."


def listed(decision: Decision, all_in_chips: bool = False) -> dict[str, Any]:
    """One line of the list. Chip EV is not repeated under each if the heading says it of all."""
    row = decision.row
    return {
        "name": decision.name,
        "where": f"{decision.event.title}, hand #{row.hand}",
        "loss": None if math.isnan(row.loss) else row.loss,
        "verdict": row.verdict,
        "cards": row.cards,
        "seat": f"{row.seat}, {_stack(decision):.0f} bb",
        "before": _before(decision),
        "action": row.action,
        "best": "" if row.best == row.action else row.best,
        "notes": row.note if all_in_chips else _notes(decision),
    }


def totals(decisions: Sequence[Decision]) -> dict[str, list[tuple[str, int, int, float]]]:
    """By seat, kind and play: the decisions, the mistakes and what they cost, the dearest first."""

    def by(group: Callable[[Decision], str]) -> list[tuple[str, int, int, float]]:
        groups: dict[str, list[Row]] = {}
        for decision in decisions:
            if decision.row.verdict != NOT_JUDGED:
                groups.setdefault(group(decision), []).append(decision.row)
        found = []
        for name, rows in groups.items():
            lost = [row.loss for row in rows if row.verdict == "Mistake"]
            found.append((name, len(rows), len(lost), sum(lost)))
        return sorted(found, key=lambda total: (-total[3], -total[1]))

    def play(decision: Decision) -> str:
        return spoken(decision.job.hand.actions)[decision.turn]

    return {"Seat": by(lambda decision: decision.row.seat), "Kind": by(_kind), "Your play": by(play)}


def lobby(event: Event) -> dict[str, Any]:
    """A tournament's boxes. Players left is asked for at its first and last hand, and may be at any."""
    hands = [(key, _moment(place, hand)) for place, (key, hand) in enumerate(event.hands.items(), 1)]
    return {
        "key": event.key,
        "title": event.title,
        "typed": {name: text for name, text in event.typed.items() if name in BLANK or name in event.hands},
        "hands": hands,
        "question": event.question,
        "has_bounties": all(hand.bounties for hand in event.hands.values()),
    }


def _moment(place: int, hand: HandHistory) -> str:
    parts = [f"Hand {place}", f"{hand.time:%H:%M}" if hand.time else "", f"big blind {hand.big_blind:,.0f}"]
    return ", ".join(filter(None, [*parts, hand.cards]))


def as_csv(decisions: Sequence[Decision]) -> bytes:
    frame = pd.DataFrame([one.row._replace(note=_notes(one)) for one in decisions], columns=Row._fields)
    frame.insert(2, "stack", [round(_stack(one), 1) for one in decisions])
    frame.insert(4, "kind", [_kind(one) for one in decisions])
    frame.index = pd.Index([one.event.title for one in decisions], name="tournament")
    return to_csv(frame.round(3)).encode("utf-8-sig")  # the mark is for Excel


def saved(decisions: Sequence[Decision], events: Sequence[Event], title: str) -> Page:
    """The top of the list. Its text leaves out the losses, whose last digits a solve can move."""
    if not decisions:
        return show(note("No verdicts yet.", title=title))
    columns = {"verdict": "Verdict", "cards": "Cards", "seat": "Seat", "before": "Before you"}
    columns |= {"action": "You", "best": "Best", "loss": "Lost (bb)"}
    top = pd.DataFrame(map(listed, decisions[:SAVED_ROWS]))[list(columns)].rename(columns=columns)
    table = data_table(
        top.astype({"Lost (bb)": float}),
        title=f"{title}: {summary(decisions)}",
        subtitle=stakes(events),
        format=".1f",
        index=False,
    )
    first = decisions[0].row
    return show(
        table.summarised(f"{title}: the costliest of {len(decisions)} is {first.cards}, {first.action}")
    )
