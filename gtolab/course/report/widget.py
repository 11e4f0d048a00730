"""The report's widget. report.js draws its traits, and sends what the reader does as messages."""

import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, ClassVar

import ipywidgets
import traitlets

from gtolab.course.form.widget import Form
from gtolab.course.report import pages
from gtolab.course.report.example import example
from gtolab.course.report.running import Run
from gtolab.course.report.shelf import Decision, Event, Shelf, costliest_first
from gtolab.errors import InputError, InputWarning
from gtolab.study.histories import MAX_CHARACTERS
from gtolab.views.frontend import STYLESHEET, PatientWidget, static
from gtolab.views.panels.page import Page
from gtolab.views.widgets.snapshots import Snapshot

PAGE = 100  # rows in the list, until the reader asks for more


class Board(PatientWidget):
    _esm = static("report.js")
    _css = STYLESHEET + static("report.css")
    view: Any = traitlets.Dict().tag(sync=True)  # all that changes as verdicts arrive
    lobby: Any = traitlets.Dict().tag(sync=True)  # the boxes of one tournament
    notices: Any = traitlets.List().tag(sync=True)  # of ("error" or "warning", sentence)
    opened = traitlets.Unicode().tag(sync=True)  # the decision in the form, which then hides the rest
    tick = traitlets.Int(0).tag(sync=True)  # while it is not 0, the browser asks for news
    most_bytes = traitlets.Int(2 * MAX_CHARACTERS).tag(sync=True)  # as in UTF-16


class Report:
    _latest: ClassVar["Report | None"] = None

    def __init__(self, executor: Executor | None = None) -> None:
        if Report._latest:  # a cell that is run again must not leave the old workers going
            Report._latest.stop()
        Report._latest = self
        self.board, self.run = Board(), Run(executor)
        self.widget = ipywidgets.Box([self.board]).add_class("gtolab-reporting")
        self.form: Form | None = None
        self.decisions: list[Decision] = []  # those of the chosen tournaments, the costliest first
        self._chosen, self._edited = "", ""  # the keys of the tournaments in the list and in the boxes
        self._length, self._stopped = PAGE, False
        self._example: Event | None = None
        self._arriving, self._added = bytearray(), list[tuple[str, str]]()
        self._snapshot = Snapshot(self._repr_mimebundle_)
        self.board.on_msg(lambda _, content, buffers: self.hear(content, buffers))
        with self._telling():
            self.shelf = Shelf()
            self._show()

    @property
    def events(self) -> dict[str, Event]:
        """The reader's tournaments, or the example until there is one."""
        if self.shelf.events:
            return self.shelf.events
        self._example = self._example or example()
        return {self._example.key: self._example}

    def hear(self, content: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> None:
        """Act on a message from report.js. A file comes in parts, as a server limits a message's size."""
        match content:
            case {"do": "part", "first": first}:
                self._arriving = bytearray() if first else self._arriving
                self._arriving += buffers[0]
                return
            case {"do": "file", "name": name}:
                data, self._arriving = bytes(self._arriving), bytearray()
                self._added += self._add(name, data)
                return
            case {"do": "tick", "tick": tick} if tick != self.board.tick:  # another window was first
                return
        with self._telling(keep=content["do"] in ("tick", "more", "csv", "open", "close")):
            self._act(content)

    def _act(self, content: Mapping[str, Any]) -> None:
        match content:
            case {"do": "tick"}:
                if not self.run.collect():
                    return
            case {"do": "added"}:
                self.board.notices, self._added = _by_kind(self._added), []
                self.go_on()
                self.board.send({"added": True})  # even if nothing else has changed
            case {"do": "type", "event": key, "name": name, "text": text} if key in self.events:
                self.events[key].type(name, text)
                if not self._stopped:
                    self.go_on()
            case {"do": "choose", "event": key}:
                self._chosen, self._edited, self._length = key, key or self._edited, PAGE
            case {"do": "edit", "event": key}:
                self._edited = key
            case {"do": "remove", "event": key}:
                self.shelf.remove(key)
                if self.run.going:
                    self.go_on()
            case {"do": "more"}:
                self._length += PAGE
            case {"do": "go on"}:
                self.go_on()
            case {"do": "stop"}:
                self.stop()
            case {"do": "open", "name": name}:
                self.open(next(decision for decision in self.decisions if decision.name == name))
            case {"do": "close"}:
                self.board.opened = ""
            case {"do": "csv"}:
                self.board.send({}, [pages.as_csv(self.decisions)])
        self._show()
        if not self.run.going:
            self._snapshot.take()

    def _add(self, name: str, data: bytes) -> list[tuple[str, str]]:
        """Gives what there is to say of a file. One that is refused changes nothing."""
        with _noticing() as notices:
            first, *_ = self.shelf.add(name, data)
            self._chosen, self._edited = "", first.key
        return [(kind, f"{name}: {words}") for kind, words in notices]

    def go_on(self) -> None:
        """Solve whatever has no verdict yet."""
        self._stopped = False
        self.run.start(self.events.values())

    def stop(self) -> None:
        self._stopped = True
        self.run.stop()
        self.board.tick = 0

    def open(self, decision: Decision) -> None:
        """Put a decision in the report's own form, which takes the place of the list."""
        self.board.opened = f"{decision.event.title}, hand #{decision.row.hand}"
        if not self.form:
            self.form = Form("report")
            self.widget.children = [self.board, self.form.widget]
        job = decision.job
        self.form.open(job.hand, decision.turn, job.stakes, decision.notes)

    @contextmanager
    def _telling(self, keep: bool = False) -> Iterator[None]:
        """Show what goes wrong inside, and have the browser ask for news for as long as there may be some."""
        if not keep:
            self.board.notices = []
        with _noticing() as notices:
            yield
        self.board.notices = list(dict.fromkeys([*self.board.notices, *notices]))
        self.board.tick = self.board.tick + 1 if self.run.going else 0

    def _chosen_events(self) -> list[Event]:
        return [self.events[self._chosen]] if self._chosen in self.events else list(self.events.values())

    def _show(self) -> None:
        events, chosen = self.events, self._chosen_events()
        self.decisions = costliest_first(chosen)
        hands = sum(len(event.jobs) for event in events.values())
        in_chips = all(event.in_chips for event in chosen)
        self.board.lobby = pages.lobby(events.get(self._edited) or chosen[0])
        self.board.view = {
            "events": [(key, event.title) for key, event in events.items()],
            "chosen": self._chosen if self._chosen in events else "",
            "example": not self.shelf.events,
            "hands": hands,
            "done": hands - sum(len(event.waiting()) for event in events.values()),
            "going": self.run.going,
            "summary": pages.summary(self.decisions),
            "stakes": pages.stakes(chosen),
            "rows": [pages.listed(decision, in_chips) for decision in self.decisions[: self._length]],
            "more": len(self.decisions) > self._length,
            "totals": pages.totals(self.decisions),
        }

    def page(self) -> Page:
        """The top of the list, as it is saved."""
        events = self._chosen_events()
        title = events[0].title if len(events) == 1 else f"{len(events)} tournaments"
        return pages.saved(self.decisions, events, title)

    def __repr__(self) -> str:
        return repr(self.page())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.page().bundle(self.widget)


@contextmanager
def _noticing() -> Iterator[list[tuple[str, str]]]:
    """Errors and warnings as sentences, since JupyterLab hides whatever a callback raises."""
    notices: list[tuple[str, str]] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        try:
            yield notices
        except InputError as problem:
            notices.append(("error", str(problem)))
        except Exception as problem:
            notices.append(("error", f"The code stopped with {traceback.format_exception_only(problem)[-1]}"))
    notices += [("warning", str(one.message)) for one in caught if one.category is InputWarning]


def _by_kind(notices: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """One notice of each kind, with a line for each file."""
    kinds = {kind: [words for own, words in notices if own == kind] for kind in ("error", "warning")}
    return [(kind, "\n".join(lines)) for kind, lines in kinds.items() if lines]


def hand_report(executor: Executor | None = None) -> Report:
    """The report on uploaded hand histories. End a cell with it; it opens on a small example.

    It solves on all cores, or on any `concurrent.futures.Executor` that it is given.
    """
    return Report(executor)
