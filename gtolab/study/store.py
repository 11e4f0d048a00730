"""The reader's tournaments: their hands, what was typed about each, and the verdicts so far.

All of it is kept in `.gtolab/report/`, which the lessons of a folder share. A tournament has a file of hands
and one of typed boxes, and each judged hand has a file of verdicts.
"""

import hashlib
import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, astuple
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import ClassVar, NamedTuple

from gtolab.errors import InputError, InputWarning, warn
from gtolab.files import kept_folder
from gtolab.solver.solver import MODEL_VERSION
from gtolab.study.histories import HandHistory, read_hands
from gtolab.study.judging.events import BLANK, Setting, settings
from gtolab.study.judging.judgement import CLOSE, DEPENDS, MISTAKE, NOT_JUDGED, RIGHT
from gtolab.study.judging.review import failed, spot_of, turns
from gtolab.study.judging.spot import Spot
from gtolab.study.judging.verdicts import JUDGING_VERSION, Verdict, Workings
from gtolab.views.widgets.kept import Kept

GROUP = "report"
ORDER = (MISTAKE, DEPENDS, NOT_JUDGED, CLOSE, RIGHT)


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def key_of(hand: HandHistory) -> str:
    """Sites reuse numbers and readers correct histories, so a hand is known by all that bears on it."""
    return digest(hand.number, astuple(hand.table), list(map(tuple, hand.actions)), hand.hero, hand.cards)


class Job(NamedTuple):
    """A hand in its setting. Its verdicts are kept with `key`, so that no others can be taken for them."""

    key: str
    hand: HandHistory
    setting: Setting


class Judged(NamedTuple):
    """One decision of a stored hand, with its verdict."""

    event: "Event"
    job: Job
    turn: int
    verdict: Verdict

    @property
    def name(self) -> str:
        return f"{self.job.key} {self.turn}"

    @property
    def spot(self) -> Spot:
        return spot_of(self.job.hand, self.turn, self.job.setting.stakes)


class Event:
    """One tournament. It shares nothing with any other."""

    def __init__(self, key: str, title: str) -> None:
        self.key, self.title = key, title
        self.hands: dict[str, HandHistory] = {}  # by key, in the order of play
        self._lobby = Kept(f"lobby {key}", GROUP)
        # The boxes of the lobby by name, and the players left by a hand's key.
        typed = {name: text for name, text in self._lobby.read().items() if isinstance(text, str)}
        self.typed: dict[str, str] = BLANK | typed
        self._verdicts: dict[str, list[Verdict]] = {}  # by a job's key
        self._failures: dict[str, list[Verdict]] = {}  # not kept, so that they are tried again

    def add(self, hands: Iterable[HandHistory]) -> None:
        both = self.hands | {key_of(hand): hand for hand in hands}
        self.hands = dict(sorted(both.items(), key=lambda item: _when(item[1])))
        vars(self).pop("_plan", None)

    def type(self, name: str, text: str) -> None:
        self.typed[name] = text
        self._lobby.update({name: text})
        vars(self).pop("_plan", None)

    def settings(self, hands: list[HandHistory], places: list[int] | None = None) -> list[Setting]:
        """By what was typed, for its hands or for corrected ones: all, or those in some `places`."""
        left = {place: self.typed[key] for place, key in enumerate(self.hands) if self.typed.get(key)}
        return settings(hands, self.typed, left, places)

    @cached_property
    def _plan(self) -> tuple[list[Job], str]:
        hands = list(self.hands.values())
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            try:
                found, problem = self.settings(hands), ""
            except InputError as error:
                found, problem = settings(hands), f"{error} Until then the stakes are estimated."
        jobs = []
        for (key, hand), setting in zip(self.hands.items(), found, strict=True):
            stakes = [vars(setting.stakes), *(vars(doubt.stakes) for doubt in setting.doubts)]
            if turns(hand):
                jobs.append(
                    Job(digest(key, stakes, setting.notes, MODEL_VERSION, JUDGING_VERSION), hand, setting)
                )
                self._restore(jobs[-1])
        return jobs, " ".join(filter(None, [problem, *(str(warning.message) for warning in caught)]))

    @property
    def jobs(self) -> list[Job]:
        return self._plan[0]

    @property
    def question(self) -> str:
        """What is wrong or doubtful in what was typed."""
        return self._plan[1]

    def waiting(self) -> list[Job]:
        return [job for job in self.jobs if job.key not in self._verdicts]

    def record(self, job: Job, outcome: list[Verdict] | Exception) -> None:
        if isinstance(outcome, Exception):
            self._failures[job.key] = failed(job.hand, outcome)
        else:
            self._verdicts[job.key] = outcome
            self._file_of(job).update({"key": job.key, "verdicts": list(map(asdict, outcome))})

    def _restore(self, job: Job) -> None:
        if job.key not in self._verdicts and (kept := self._file_of(job).read()).get("key") == job.key:
            self._verdicts[job.key] = [
                Verdict(**fields | {"workings": fields["workings"] and Workings(**fields["workings"])})
                for fields in kept["verdicts"]
            ]

    def _file_of(self, job: Job) -> Kept:
        return Kept(f"verdict {self.key} {key_of(job.hand)}", GROUP)

    def decisions(self) -> Iterator[Judged]:
        for job in self.jobs:
            verdicts = self._verdicts.get(job.key) or self._failures.get(job.key, [])
            yield from (Judged(self, job, *pair) for pair in zip(turns(job.hand), verdicts, strict=False))


def _when(hand: HandHistory) -> tuple[datetime, int, str]:
    return (hand.time or datetime.min).replace(tzinfo=None), len(hand.number), hand.number


class Store:
    """`events` has the tournaments by key. Trouble with what was kept is an InputWarning."""

    _open: ClassVar[dict[Path | None, "Store"]] = {}

    @classmethod
    def open(cls) -> "Store":
        """Read what is kept afresh. The pages of this kernel then share it."""
        cls._open = {kept_folder(): cls()}
        return cls.shared()

    @classmethod
    def shared(cls) -> "Store":
        return cls._open.get(kept_folder()) or cls.open()

    def __init__(self) -> None:
        self.changed: Callable[[], None] = lambda: None  # a form calls this, so that the report keeps up
        self.events: dict[str, Event] = {}
        self._migrate()
        for name in _kept_names("hands *"):
            key, work = name.removeprefix("hands "), Kept(name, GROUP).read()
            event = self.events[key] = Event(key, str(work.pop("title", key)))
            event.add(hand for text in work.values() for hand in _read_again(str(text), event.title))

    def add(self, name: str, data: str | bytes) -> list[HandHistory]:
        """Take in a file, a zip or a paste, and give its hands. A hand that is here already counts once."""
        hands = read_hands(data)
        self._keep(hands, name, digest(data))
        return hands

    def _keep(
        self, hands: Iterable[HandHistory], name: str, file: str, wanted: list[str] | None = None
    ) -> None:
        found: dict[str, list[HandHistory]] = {}
        for hand in hands:  # with no number to go by, a file is a tournament of its own
            found.setdefault(digest(hand.site, hand.tournament or file), []).append(hand)
        for key, own in found.items():
            if wanted is None or key in wanted:
                title = title_of(own[0]) or f"{own[0].site}, {name}"
                event = self.events[key] = self.events.get(key) or Event(key, title)
                event.add(own)
                texts = {key_of(hand): hand.text for hand in own}
                Kept(f"hands {key}", GROUP).update({"title": event.title, **texts})

    def event_of(self, hand_key: str) -> Event | None:
        return next((event for event in self.events.values() if hand_key in event.hands), None)

    def event_titled(self, title: str) -> Event:
        """The tournament that `title_of` names, even if none of its hands are here."""
        key = digest(*title.split(" #", 1))
        return self.events.get(key) or Event(key, title)

    def remove(self, key: str) -> None:
        """Delete a tournament's hands and verdicts. What was typed for it is back if they are added again."""
        self.events.pop(key, None)
        for name in (f"hands {key}", *_kept_names(f"verdict {key} *")):
            Kept(name, GROUP).change(dict.clear)

    def _migrate(self) -> None:
        """gtolab 0.1 kept each file whole, and verdicts that today's model does not give."""
        index = Kept("files", GROUP)
        for file, entry in index.read().items():
            whole = Kept(f"file {file}", GROUP)
            match entry, whole.read():
                case {"name": str(name), "tournaments": list(wanted)}, {"text": str(text)}:
                    hands = _read_again(text, name)
                    self._keep(hands, name, file, wanted)
                    written = set(_kept_names("hands *"))
                    if hands and all(f"hands {key}" in written for key in wanted):
                        index.update({}, dropped=[file])
                        whole.change(dict.clear)
                case _:
                    warn("One of the files that you added earlier is gone. Add it again.")
                    index.update({}, dropped=[file])
        for name in _kept_names("verdicts *"):
            Kept(name, GROUP).change(dict.clear)


def title_of(hand: HandHistory) -> str:
    return f"{hand.site} #{hand.tournament}" if hand.tournament else ""


def _kept_names(pattern: str) -> list[str]:
    folder = kept_folder()
    return sorted(path.stem for path in (folder / GROUP).glob(f"{pattern}.json")) if folder else []


@lru_cache(maxsize=50_000)
def _read_again(text: str, source: str) -> tuple[HandHistory, ...]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they were shown when the hands were added
            return tuple(read_hands(text))
    except InputError as problem:
        warn(f"A hand of {source} can no longer be read. {problem}")
        return ()


def most_expensive_first(events: Iterable[Event]) -> list[Judged]:
    """Mistakes first. Within a kind of verdict, by money where that is known, and then by big blinds."""

    def rank(one: Judged) -> tuple[int, float, float]:
        cost, loss = (0 if math.isnan(figure) else figure for figure in (one.verdict.cost, one.verdict.loss))
        return ORDER.index(one.verdict.verdict), -cost, -loss

    return sorted((one for event in events for one in event.decisions()), key=rank)
