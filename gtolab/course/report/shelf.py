"""The reader's tournaments: their files, what was typed about each, and the verdicts so far.

All of it is kept in `.gtolab/report/`, which the lessons of a folder share.
"""

import hashlib
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from gtolab.errors import InputError, warn
from gtolab.money.stakes import ChipEV, Stakes
from gtolab.review.lobby import BLANK, Stage, stages
from gtolab.review.spot import Spot
from gtolab.review.tournament import IN_CHIPS, Row, spot_of, turns
from gtolab.solver.solver import MODEL_VERSION
from gtolab.study.histories import MAX_CHARACTERS, HandHistory, read_hands
from gtolab.text import decoded
from gtolab.views.widgets.kept import Kept

GROUP = "report"


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _key(hand: HandHistory) -> str:
    """Sites reuse numbers and readers correct histories, so a hand is known by all that bears on it."""
    return _digest(hand.number, astuple(hand.table), list(map(tuple, hand.actions)), hand.hero, hand.cards)


class Job(NamedTuple):
    """A hand at its stage. Its verdicts are kept by `key`, so no others can be taken for them."""

    key: str
    hand: HandHistory
    stage: Stage | None  # None for chip EV

    @property
    def stakes(self) -> Stakes:
        return self.stage.stakes if self.stage else ChipEV()


class Decision(NamedTuple):
    event: "Event"
    job: Job
    turn: int
    row: Row

    @property
    def name(self) -> str:
        return f"{self.job.key} {self.turn}"

    @property
    def notes(self) -> tuple[str, ...]:
        """What is estimated or missing in its stakes."""
        return self.job.stage.notes if self.job.stage else (IN_CHIPS,)


class Event:
    """One tournament. It shares nothing with any other."""

    def __init__(self, key: str, title: str) -> None:
        self.key, self.title = key, title
        self.hands: dict[str, HandHistory] = {}  # by key, in the order of play
        self.jobs: list[Job] = []
        self.question = ""  # why what was typed gives no stakes yet
        self._kept_lobby, self._kept_rows = Kept(f"lobby {key}", GROUP), Kept(f"verdicts {key}", GROUP)
        # The boxes of the lobby by name, and the players left by a hand's key.
        typed = {name: text for name, text in self._kept_lobby.read().items() if isinstance(text, str)}
        self.typed: dict[str, str] = BLANK | typed
        self.rows: dict[str, list[Row]] = {}  # by a job's key
        self.failed: dict[str, list[Row]] = {}  # not kept, so that they are tried again
        for job, rows in self._kept_rows.read().items():
            if isinstance(rows, list) and all(map(_is_row, rows)):
                self.rows[job] = [Row(*row) for row in rows]

    def add(self, hands: Iterable[HandHistory]) -> None:
        both = self.hands | {_key(hand): hand for hand in hands}
        self.hands = dict(sorted(both.items(), key=lambda item: _when(item[1])))
        self._plan()

    def type(self, name: str, text: str) -> None:
        self.typed[name] = text
        self._kept_lobby.update({name: text})
        self._plan()

    def _plan(self) -> None:
        hands = list(self.hands.values())
        left = {place: self.typed[key] for place, key in enumerate(self.hands) if self.typed.get(key)}
        found: Iterable[Stage | None] = [None] * len(hands)
        self.question = ""
        if left or any(self.typed[name] != blank for name, blank in BLANK.items()):
            try:
                found = stages(self.typed, left, hands)
            except InputError as problem:
                self.question = str(problem)
        self.jobs = [
            Job(_digest(self.key, key, stage, MODEL_VERSION), hand, stage)
            for (key, hand), stage in zip(self.hands.items(), found, strict=True)
            if turns(hand)
        ]

    @property
    def in_chips(self) -> bool:
        return not any(job.stage for job in self.jobs)

    def waiting(self) -> list[Job]:
        return [job for job in self.jobs if job.key not in self.rows]

    def record(self, rows: dict[str, list[Row]]) -> None:
        self.rows |= rows
        self._kept_rows.update(rows)

    def decisions(self) -> Iterator[Decision]:
        for job in self.jobs:
            rows = self.rows.get(job.key) or self.failed.get(job.key, [])
            yield from (Decision(self, job, *pair) for pair in zip(turns(job.hand), rows, strict=False))


def _is_row(kept: Any) -> bool:
    return isinstance(kept, list) and list(map(type, kept)) == list(Row.__annotations__.values())


def _when(hand: HandHistory) -> tuple[datetime, int, str]:
    return (hand.time or datetime.min).replace(tzinfo=None), len(hand.number), hand.number


class Shelf:
    """`events` has the tournaments by key. Trouble with what was kept is an InputWarning."""

    def __init__(self) -> None:
        self.events: dict[str, Event] = {}
        self._index = Kept("files", GROUP)  # by a file's key: its name, and the tournaments taken from it
        for file, entry in self._index.read().items():
            match entry, Kept(f"file {file}", GROUP).read():
                case {"name": str(name), "tournaments": list(wanted)}, {"text": str(text)}:
                    try:
                        self._take(file, name, _read_again(text), wanted)
                    except InputError as problem:
                        warn(f"{name} can no longer be read. {problem}")
                case _:
                    warn("One of the files that you added earlier is gone. Add it again.")

    def add(self, name: str, data: bytes) -> list[Event]:
        """Take in a file, and give its tournaments. A hand that is here already counts once."""
        text = decoded(data, "the hand history", MAX_CHARACTERS)
        hands, file = read_hands(text), _digest(text)
        if not any(hand.hero for hand in hands):
            raise InputError(
                "None of its hands shows your cards. Add the history that your own client saved."
            )
        events = self._take(file, name, hands)
        Kept(f"file {file}", GROUP).update({"text": text})
        self._index.update({file: {"name": name, "tournaments": [event.key for event in events]}})
        return events

    def _take(
        self, file: str, name: str, hands: Iterable[HandHistory], wanted: list[str] | None = None
    ) -> list[Event]:
        found: dict[str, list[HandHistory]] = {}
        for hand in hands:  # with no number to go by, a file is a tournament of its own
            key = _digest(hand.site, hand.tournament or file)
            if wanted is None or key in wanted:
                found.setdefault(key, []).append(hand)
        for key, own in found.items():
            if key not in self.events:
                site, number = own[0].site, own[0].tournament
                self.events[key] = Event(key, f"{site} #{number}" if number else f"{site}, {name}")
            self.events[key].add(own)
        return [self.events[key] for key in found]

    def remove(self, key: str) -> None:
        """Drop a tournament's hands. What was typed and solved for it is back if they are added again."""
        self.events.pop(key, None)
        for file, entry in self._index.read().items():
            match entry:
                case {"tournaments": [only]} if only == key:
                    self._index.update({}, dropped=[file])
                    if path := Kept(f"file {file}", GROUP).path:
                        path.unlink(missing_ok=True)
                case {"tournaments": list(keys)} if key in keys:
                    self._index.update({file: entry | {"tournaments": [k for k in keys if k != key]}})


@lru_cache(maxsize=64)
def _read_again(text: str) -> tuple[HandHistory, ...]:
    with warnings.catch_warnings(action="ignore"):  # they were shown when the file was added
        return tuple(read_hands(text))


def costliest_first(events: Iterable[Event]) -> list[Decision]:
    """Decisions that could not be judged come after those that lost something."""

    def cost(decision: Decision) -> tuple[float, bool]:
        return decision.row.loss if decision.row.loss > 0 else 0, decision.row.verdict != "Right"

    return sorted((decision for event in events for decision in event.decisions()), key=cost, reverse=True)


def mistakes() -> list[Spot]:
    """The mistakes that the report has found in the reader's own files, the costliest first."""
    found = [one for one in costliest_first(Shelf().events.values()) if one.row.verdict == "Mistake"]
    return [spot_of(one.job.hand, one.turn, one.job.stakes) for one in found]
