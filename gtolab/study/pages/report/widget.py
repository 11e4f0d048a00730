"""The report's widget. report.js draws its traits, and sends what the reader does as messages."""

import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, ClassVar

import ipywidgets
import traitlets

from gtolab.errors import InputError, InputWarning, warn
from gtolab.study.histories import MAX_CHARACTERS
from gtolab.study.pages.drill.widget import Drill, leak_drill
from gtolab.study.pages.form.widget import Form
from gtolab.study.pages.lobby import Lobby
from gtolab.study.pages.report import pages
from gtolab.study.pages.report.example import example
from gtolab.study.pages.report.running import Run
from gtolab.study.store import Event, Judged, Store, key_of, most_expensive_first
from gtolab.views.frontend import STYLESHEET, PatientWidget, static
from gtolab.views.panels.page import Page
from gtolab.views.widgets.snapshots import PRIVATE, Snapshot

PAGE = 100  # rows in the list, until the reader asks for more


class Board(PatientWidget):
    _esm = static("report.js")
    _css = STYLESHEET + static("report.css")
    view: Any = traitlets.Dict().tag(sync=True)  # all that changes as verdicts arrive
    notices: Any = traitlets.List().tag(sync=True)  # of ("error" or "warning", sentence)
    opened = traitlets.Unicode().tag(sync=True)  # what the form or the drill shows, in place of the rest
    tick = traitlets.Int(0).tag(sync=True)  # while it is not 0, the browser asks for news
    most_bytes = traitlets.Int(2 * MAX_CHARACTERS).tag(sync=True)  # as in UTF-16


class Report:
    _latest: ClassVar["Report | None"] = None

    def __init__(self, executor: Executor | None = None) -> None:
        if Report._latest:  # a cell that is run again must not leave the old workers going
            Report._latest.stop()
        Report._latest = self
        self.board, self.run = Board(), Run(executor)
        self.lobby = Lobby(self._type)
        self.widget = ipywidgets.Box([self.board, self.lobby.widget]).add_class("gtolab-reporting")
        self.form: Form | None = None
        self.drill: Drill | None = None
        self._seen = 0  # how many hands had come back when the page was last drawn
        self.decisions: list[Judged] = []  # those of the chosen tournaments, the most expensive first
        self._chosen, self._edited = "", ""  # the keys of the tournaments in the list and in the boxes
        self._length, self._stopped = PAGE, False
        self._example: Event | None = None
        self._arriving, self._added = bytearray(), list[tuple[str, str]]()
        self._snapshot = Snapshot(self._repr_mimebundle_)
        self.board.on_msg(lambda _, content, buffers: self.hear(content, buffers))
        with self._telling():
            self.store = Store.open()
            self.store.changed = lambda: self.hear({"do": "show"})
            self._show()

    @property
    def events(self) -> dict[str, Event]:
        """The reader's tournaments, or the example until there is one."""
        if self.store.events:
            return self.store.events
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
        with self._telling(keep=content["do"] in ("tick", "show", "more", "csv", "open", "drill", "close")):
            self._act(content)

    def _act(self, content: Mapping[str, Any]) -> None:
        match content:
            case {"do": "tick"}:
                if self.run.going and self.run.finished == self._seen:
                    return
            case {"do": "added"}:
                self.board.notices, self._added = _by_kind(self._added), []
                self.go_on()
                self.board.send({"added": True})  # even if nothing else has changed
            case {"do": "type", "event": key, "name": name, "text": text} if key in self.events:
                self.events[key].type(name, text)
                self._go_on_unless_stopped()
            case {"do": "choose", "event": key}:
                self._chosen, self._edited, self._length = key, key or self._edited, PAGE
            case {"do": "edit", "event": key}:
                self._edited = key
            case {"do": "remove", "event": key}:
                was_going = self.run.going
                self.run.stop()  # or a late verdict would be written after the rest are gone
                self.store.remove(key)
                if was_going:
                    self.go_on()
            case {"do": "more"}:
                self._length += PAGE
            case {"do": "go on"}:
                self.go_on()
            case {"do": "stop"}:
                self.stop()
            case {"do": "open", "name": name}:
                self.open(next(decision for decision in self.decisions if decision.name == name))
            case {"do": "drill", "leak": leak}:
                self.drill_leak(leak)
            case {"do": "close"}:
                self.board.opened = ""
                self._go_on_unless_stopped()  # the form may have changed the stakes
            case {"do": "csv"}:
                self.board.send({}, [pages.as_csv(self.decisions)])
        self._show()
        if content["do"] != "tick" or not self.run.going:
            self._snapshot.take()

    def _add(self, name: str, data: bytes) -> list[tuple[str, str]]:
        """Gives what there is to say of a file. One that cannot be read changes nothing."""
        with _noticing() as notices:
            hands = self.store.add(name, data)
            event = self.store.event_of(key_of(hands[0]))
            self._chosen, self._edited = "", event.key if event else ""
            if not any(hand.hero for hand in hands):
                warn("None of its hands shows your cards. Add the history that your own client saved.")
        return [(kind, f"{name}: {words}") for kind, words in notices]

    def go_on(self) -> None:
        """Solve whatever has no verdict yet."""
        self._stopped = False
        self.run.start(self.events.values())

    def _go_on_unless_stopped(self) -> None:
        if not self._stopped:
            self.go_on()

    def _type(self, event: str, name: str, text: str) -> None:
        self.hear({"do": "type", "event": event, "name": name, "text": text})

    def stop(self) -> None:
        self._stopped = True
        self.run.stop()
        self.board.tick = 0

    def open(self, decision: Judged) -> None:
        """Show a decision's verdict in the report's own form, which takes the place of the list."""
        self.board.opened = f"{decision.event.title}, hand #{decision.job.hand.number}"
        self.form = self.form or Form("report")
        self.widget.children = [self.board, self.lobby.widget, self.form.widget]
        self.form.show(decision)

    def drill_leak(self, leak: str) -> None:
        """Deal hands from one line of the page of leaks, in place of the list."""
        self.board.opened = f"Drilling a leak: {leak}"
        self.drill = leak_drill(leak, self._chosen_events)
        self.widget.children = [self.board, self.lobby.widget, self.drill.widget]
        self.drill.deal()

    @contextmanager
    def _telling(self, keep: bool = False) -> Iterator[None]:
        """Show what goes wrong inside, and have the browser ask for news for as long as there may be some."""
        if not keep:
            self.board.notices = []
        with _noticing() as notices:
            yield
        self.board.notices = list(dict.fromkeys([*self.board.notices, *notices]))
        self.board.tick = self.board.tick + 1 if self.board.view.get("going") else 0

    def _chosen_events(self) -> list[Event]:
        return [self.events[self._chosen]] if self._chosen in self.events else list(self.events.values())

    def _show(self) -> None:
        events, chosen = self.events, self._chosen_events()
        going, self._seen = self.run.going, self.run.finished  # first, so that no late verdict is missed
        self.decisions = most_expensive_first(chosen)
        hands = sum(len(event.jobs) for event in events.values())
        edited = events.get(self._edited) or chosen[0]
        self.lobby.show(edited)
        self.board.view = {
            "events": [(key, event.title) for key, event in events.items()],
            "chosen": self._chosen if self._chosen in events else "",
            "edited": edited.key,
            "question": edited.question,
            "example": not self.store.events,
            "hands": hands,
            "done": hands - sum(len(event.waiting()) for event in events.values()),
            "going": going,
            "summary": pages.summary(self.decisions),
            "stakes": pages.stakes(chosen),
            "rows": [pages.listed(decision) for decision in self.decisions[: self._length]],
            "more": len(self.decisions) > self._length,
            "totals": pages.totals(self.decisions),
            "leaks": pages.leak_rows(self.decisions),
        }

    def page(self) -> Page:
        """What a notebook saves: the example, and never the reader's own hands."""
        return PRIVATE if self.store.events else pages.saved(self.decisions, self._chosen_events()[0])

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
