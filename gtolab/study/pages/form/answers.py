"""The form's last three steps: the verdict on a spot, the verdict against the reader's ranges, and copies."""

import base64
from collections.abc import Callable, Hashable
from dataclasses import replace

import ipywidgets

from gtolab.cards import Range
from gtolab.errors import InputError
from gtolab.money import ChipEV
from gtolab.study.judging.events import Setting
from gtolab.study.judging.spot import Spot
from gtolab.study.judging.verdicts import Verdict, verdict_on
from gtolab.study.pages.form import copies, layout, pages
from gtolab.study.pages.form.entries import Entries
from gtolab.study.pages.form.layout import FILES, reveal
from gtolab.trees.actions import Line
from gtolab.views import note, range_input, show
from gtolab.views.panels.page import GAP, WIDTH, Page
from gtolab.views.widgets.inputs import SIDE
from gtolab.views.widgets.screen import Screen

WAITING = "For the verdict, press Solve. It takes longer the earlier the seat that opened."
LINK = "color:var(--gtolab-blue);text-decoration:underline"


class Answers:
    """`once` wraps a callback so that the boxes which it fills in do not call back in turn."""

    def __init__(self, entries: Entries, once: Callable[[Callable[[], None]], Callable[..., None]]) -> None:
        self.entries = entries
        self.screens = {name: Screen() for name in ("brief", "verdict", "yours", "copy")}
        self.screens["yours"].first = WIDTH - SIDE - GAP
        self.spot: Spot | None = None
        self.results: dict[str, pages.Shown] = {}
        self._reading, self._notes = pages.Shown(), list[str]()
        self._found: Verdict | None = None
        self._known: Verdict | None = None  # the report's, which stands until Solve is pressed
        self._setting = Setting(ChipEV())
        self._solved: set[Hashable] = set()  # slow solves that are done, and so are cached

        self.solve = {
            "verdict": layout.button("Solve", once(lambda: self.judge(pressed=True)), primary=True),
            "yours": layout.button("Solve", once(lambda: self._yours(pressed=True)), primary=True),
        }
        self.read, self.copy = layout.pick("The range for"), layout.pick("Copy out", *FILES)
        self.painter = range_input()
        self.painter.widget.continuous_update = False
        self.take_back = layout.button("Back to the range assumed", once(self._take_back))
        self.text, self.link = layout.line("Select and copy", lines=8, wide=True), ipywidgets.HTML()
        self.range_bar = layout.step(self.read, layout.row(self.solve["yours"], self.take_back))
        self.copy_bar = layout.step(self.copy, self.link, self.text)
        self.read.observe(once(self._yours), "value")
        self.painter.observe(once(self._painted))
        self.copy.observe(once(self._copy), "value")

    def show(
        self,
        case: tuple[Spot, Setting] | None,
        reading: pages.Shown,
        notes: list[str],
        pressed: bool,
        known: Verdict | None,
    ) -> None:
        """Answer for another spot. `reading` goes into the copies, and `notes` stand beside the verdict."""
        self.spot, self._setting = case or (None, self._setting)
        self._reading, self._notes, self._known = reading, notes, known
        reveal(self.copy_bar, case)
        self.judge(pressed)

    def judge(self, pressed: bool = False) -> None:
        def find() -> pages.Shown:
            if not self.spot:
                return pages.Shown()
            if self.spot.outside:
                return pages.outside(self.spot)
            if self._known and self._known.loss >= 0 and not pressed:
                self._found = self._known
                reveal(self.solve["verdict"], True)
            else:
                self._found = self._reviewed("verdict", self.spot, {}, pressed)
            if not self._found:
                return pages.Shown([note(WAITING, title=self.entries.current.title)])
            return pages.verdict(self.spot, self._found, self.entries.current.title, self._notes)

        self._found = None
        panels = self._run("verdict", find).panels
        self.screens["brief"].run(lambda: panels[:1])
        self.screens["brief"].notices = self.screens["verdict"].notices
        self._yours()

    def _run(self, name: str, find: Callable[[], pages.Shown]) -> pages.Shown:
        reveal(self.solve[name], False)
        self.results[name] = pages.Shown()

        def panels() -> list[object]:
            self.results[name] = find()
            return self.results[name].panels

        self.screens[name].run(panels)
        if not self.results[name].panels:
            self.screens[name].html = ""  # an answer to other input must not stay in sight
        return self.results[name]

    def _reviewed(self, name: str, spot: Spot, locks: dict[Line, Range], pressed: bool) -> Verdict | None:
        """A slow solve waits for its button."""
        key = spot.game, spot.line, tuple(locks.items())
        if spot.slow and key not in self._solved:
            reveal(self.solve[name], True)
            if not pressed:
                return None
        found = verdict_on(spot, self._setting, locks or None)
        self._solved.add(key)
        reveal(self.solve[name], False)
        return found

    def _locks(self) -> dict[Line, Range]:
        """All the ranges that the reader has given for plays of this spot."""
        locks, ranges = dict[Line, Range](), self.entries.current.ranges
        if self.spot and self._found:
            for play, line in self.spot.reads().items():
                if play in ranges:
                    locks |= self.spot.locks(line, Range(ranges[play]))
        return locks

    def _assumed(self) -> dict[Line, Range]:
        """The ranges that the verdict gave to plays which the solver rarely makes."""
        locks: dict[Line, Range] = {}
        if self.spot and self._found and (workings := self._found.workings):
            for play in workings.guessed:
                locks |= self.spot.locks(self.spot.reads()[play], Range(workings.ranges[play]))
        return locks

    def _painted(self) -> None:
        self._yours(ranges=self.entries.current.ranges | {self.read.value: self.painter.state()})

    def _take_back(self) -> None:
        ranges = self.entries.current.ranges
        self._yours(ranges={play: text for play, text in ranges.items() if play != self.read.value})

    def _yours(self, pressed: bool = False, ranges: dict[str, str] | None = None) -> None:
        """The grid shows the range that the verdict assumed, until the reader changes it."""
        spot, found = self.spot, self._found
        reads = pages.reads(spot, found) if spot and found else {}
        play = layout.offer(self.read, {play: play for play in reads}, next(iter(reads), None))

        def find() -> pages.Shown:
            if ranges is not None:
                self.entries.edit(ranges=ranges)
            if not (spot and found and found.workings and play):
                return pages.Shown(self.results["verdict"].panels[:1])
            given = self.entries.current.ranges
            text = given.get(play, found.workings.ranges[play])
            if text != self.painter.state():
                self.painter.set(text)
            self.painter.widget.subject = f"{self.entries.key} {play} {found.workings.ranges[play]}"
            whose = "your range" if play in given else "the range assumed"
            self.painter.widget.description = f"The {play}: {whose}"
            if not (locks := self._locks()):
                return pages.unchanged(spot, found)
            if not (yours := self._reviewed("yours", spot, locks, pressed)):
                return pages.Shown([note("Press Solve when the range is ready.", beside=True)])
            return pages.against_yours(spot, yours, [name for name in reads if name in given])

        for widget in (self.range_bar, self.painter.widget):
            reveal(widget, play)
        self._run("yours", find)
        reveal(self.take_back, play in self.entries.current.ranges)
        self.copy.value = None
        self._copy()

    def page(self) -> Page:
        """What was read and what was found, as it is saved."""
        page = show(*self._reading.panels, self.screens["verdict"].page)
        if not self.results["yours"].tables:
            return page
        painted = self.painter.saved()
        if not isinstance(painted, str):
            painted = replace(painted, title=self.painter.widget.description)
        first, *rest = self.screens["yours"].page.groups
        return show(page, [painted, *first], *rest)

    def export(self, kind: str) -> bytes:
        """One of FILES."""
        if not self.spot:
            raise InputError("There is nothing to copy yet. Answer the question above first.")
        if kind == "PNG":
            return self.page().png()
        if kind == "Python":
            return copies.as_python(self.spot, self._locks(), self._assumed()).encode()
        found = [*self.results.values(), self._reading]
        if kind == "Ranges":
            return copies.as_ranges({name: hands for f in found for name, hands in f.ranges.items()}).encode()
        tables = {name: frame for f in found for name, frame in f.tables.items()}
        return copies.as_csv(tables).encode("utf-8-sig")  # the mark is for Excel

    def _copy(self) -> None:
        kind = self.copy.value
        self.link.value = self.text.value = ""

        def offer() -> None:
            if kind:
                data, name = self.export(kind), FILES[kind]
                address = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
                self.link.value = f'<a style="{LINK}" download="{name}" href="{address}">Download {name}</a>'
                self.text.value = "" if kind == "PNG" else data.decode("utf-8-sig")

        self.screens["copy"].run(offer)
        reveal(self.text, self.text.value)
