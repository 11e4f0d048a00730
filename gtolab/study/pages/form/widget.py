"""Lesson 10's form: paste a hand and its payouts, check what was read, and get a verdict."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import ipywidgets

from gtolab.errors import InputError
from gtolab.money import ChipEV, Table
from gtolab.money.stakes import Stakes
from gtolab.readers.boxes import is_typed
from gtolab.readers.own_table import read_table
from gtolab.readers.stakes import WHOLE_BOUNTIES, read_bounties
from gtolab.study.histories import MAX_CHARACTERS, HandHistory, Move
from gtolab.study.judging.events import Setting, given
from gtolab.study.judging.spot import Spot
from gtolab.study.pages.form import fields, layout, pages
from gtolab.study.pages.form.answers import Answers
from gtolab.study.pages.form.entries import THE_EXAMPLE, TYPED, Entries
from gtolab.study.pages.form.layout import STEPS, button, offer, on_steps, reveal, row, step
from gtolab.study.store import Event, Judged, key_of
from gtolab.text import plain_text
from gtolab.views.widgets.explorer import CHANGED
from gtolab.views.widgets.screen import Screen
from gtolab.views.widgets.snapshots import PRIVATE, Snapshot

TABLE, PLAY, VERDICT = STEPS[1:4]


@contextmanager
def _asked_on(step: str, questions: list[str]) -> Iterator[None]:
    """Add an error to the questions, with the step of the form that has its box, and go on."""
    try:
        yield
    except InputError as problem:
        questions.append(f"Step {step}: {problem}")


class Form:
    """The inputs are `history`, `hand`, `table` and the named `boxes`; the outputs are the `screens`."""

    def __init__(self, name: str = "hand") -> None:
        """Forms of different names keep their edits apart, and share the store of hands."""
        self._known: Judged | None = None  # the decision that the report opened
        self._setting: Setting | None = None
        self._boxes: dict[str, Any] = {}  # as they were last read, to tell which the reader changes
        self._busy = False
        self._spot: Spot | None = None
        self._reading = pages.Shown()
        self.entries = Entries(name)
        self.answers = answers = Answers(self.entries, self._once)
        self.screens = screens = {name: Screen() for name in ("kept", "paste", "upload", "question", "read")}
        screens |= answers.screens
        self.history, self.hand = layout.history(), layout.pick("Hand to judge")
        self.boxes, self.table, self.steps = layout.boxes(), layout.table(), layout.steps()
        self.uploads = {
            "hands": self._upload("hands", screens["paste"], self.entries.paste),
            "payouts": self._upload("payouts", screens["upload"], self._take_prizes),
        }
        self.changed = ipywidgets.Label().add_class("gtolab-changed")
        self.undo = button("Reset this hand", self.reset)
        event, *play = self.boxes.values()
        starts = row(self.uploads["hands"], button("Type a spot", self.clear))
        parts = [  # each with the steps, by their place in STEPS, on which it shows
            ipywidgets.Box([self.steps, self.changed, self.undo]).add_class("gtolab-bar"),
            screens["kept"],
            on_steps(step(self.history, self.hand, starts), 1),
            on_steps(step(event, row(self.uploads["payouts"]), self.table.widget), 2),
            on_steps(step(*play), 3),
            on_steps(screens["paste"], 1),
            on_steps(screens["upload"], 2),
            screens["question"],
            on_steps(screens["brief"], 1, 2, 3),
            on_steps(screens["verdict"], 4),
            *(on_steps(part, 5) for part in (answers.range_bar, answers.painter.widget, screens["yours"])),
            on_steps(answers.solve["verdict"], 1, 2, 3, 4, 5),
            on_steps(screens["read"], 1, 3),
            *(on_steps(part, 6) for part in (answers.copy_bar, screens["copy"])),
        ]
        self.widget = ipywidgets.Box(parts).add_class("gtolab-explorer").add_class("gtolab-fit")
        self.history.observe(self._once(self._pasted), "value")
        self.hand.observe(lambda change: self._turn_to(lambda: self.entries.choose(change.new)), "value")
        for name, box in self.boxes.items():
            box.observe(self._once(self._sit if name == "seat" else self._edited), "value")
        self.table.observe(self._once(self._edited))
        Snapshot(self._repr_mimebundle_, screens["read"], screens["verdict"], screens["yours"])
        self._turn_to(self.entries.restore)

    def open(
        self, hand: HandHistory, turn: int, stakes: Stakes | None = None, notes: str | Iterable[str] = ()
    ) -> None:
        """Judge `hand.actions[turn]` under these stakes, with the notes beside the verdict.

        Whatever was in the form stays in its list of hands.
        """
        self.steps.value = VERDICT
        for screen in self.screens.values():  # or another hand's verdict would stand during the solve
            screen.html = ""
        said = [note for note in ([notes] if isinstance(notes, str) else notes) if note]
        self._turn_to(lambda: self.entries.open(hand, turn, stakes or ChipEV(), said), solve=True)

    def show(self, decision: Judged) -> None:
        """Show a verdict of the report's, with its hand in the boxes. Nothing is solved."""

        def choose() -> None:
            self.entries.offer([decision.job.hand])
            self.entries.turn = decision.turn

        self.steps.value, self._known = VERDICT, decision
        self._turn_to(choose)

    def reset(self) -> None:
        """Take back the reader's changes to the hand on show."""
        self._turn_to(self.entries.forget)

    def clear(self) -> None:
        """Turn to the spot that is typed, in big blinds."""
        self.steps.value = TABLE
        self._turn_to(lambda: self.entries.choose(TYPED))

    def _once(self, change: Callable[[], None]) -> Callable[..., None]:
        """A callback. Boxes that a change fills in call back too, and must not start another."""

        def callback(*_: Any) -> None:
            if not self._busy:
                self._busy = True
                try:
                    change()
                finally:
                    self._busy = False
                    self.changed.value = CHANGED if self.entries.edited else ""
                    reveal(self.undo, self.entries.edited)

        return callback

    def _turn_to(self, choose: Callable[[], None], solve: bool = False) -> None:
        def change() -> None:
            self.screens["kept"].run(choose)
            self.screens["paste"].notices = []
            self._load(solve)

        self._once(change)()

    def _upload(self, name: str, screen: Screen, take: Callable[[bytes], None]) -> Any:
        upload = ipywidgets.FileUpload(description=f"Upload {name}")

        def arrive() -> None:
            (file,), upload.value = upload.value, ()  # emptied, so that the same file can come again
            screen.run(lambda: take(bytes(file["content"])))
            if not screen.message:
                self._load()

        upload.observe(self._once(arrive), "value")
        return upload.add_class("gtolab-reset")

    def _take_prizes(self, file: bytes) -> None:
        prizes = plain_text(file, "the payouts", MAX_CHARACTERS)
        self.entries.edit(boxes=self.entries.current.boxes | {"prizes": prizes})

    def _pasted(self) -> None:
        """Hands that are read leave the box, ready for the next paste. Any other text stays to be fixed."""
        text, screen = self.history.value, self.screens["paste"]
        screen.run(lambda: self.entries.paste(text) if text.strip() else None)
        if text.strip() and not screen.message:
            self.history.value = ""
            self._load()

    def _load(self, solve: bool = False) -> None:
        """Fill every box from the chosen entry."""
        if (titles := self.entries.titles()) != list(self.hand.options):
            self.hand.options = titles
        self.hand.value = self.entries.key
        boxes = self.entries.current.boxes
        self.table.set({name: text for name, text in boxes.items() if name not in self.boxes})
        for name, box in self.boxes.items():
            if name in ("seat", "turn"):  # their options follow from the other boxes, which are not read yet
                box.options = [] if boxes[name] is None else [("", boxes[name])]
            box.value = boxes[name]
        self._update(solve or (self.entries.key == THE_EXAMPLE and not self.entries.edited))

    def _sit(self) -> None:
        if self.entries.current.names:
            self.boxes["cards"].value = self.entries.current.cards.get(self.boxes["seat"].value, "")
        self._edited()

    def _edited(self) -> None:
        boxes = self._typed()
        changed = {name: text for name, text in boxes.items() if text != self._boxes.get(name)}
        self.screens["kept"].run(lambda: self.entries.edit(boxes=self.entries.current.boxes | changed))
        self._fill_table()  # the report may have changed the stakes meanwhile
        self.screens["upload"].notices = []
        self._update()

    def _typed(self) -> dict[str, Any]:
        return {**self.table.state(), **{name: box.value for name, box in self.boxes.items()}}

    def _fill_table(self) -> None:
        boxes = self.entries.current.boxes
        self.table.widget.value = {name: boxes.get(name, text) for name, text in self.table.state().items()}

    def _update(self, solve: bool = False) -> None:
        event = self.boxes["event"].value
        self.table.hide(*fields.UNUSED.get(event, ()), *(() if self.entries.event else fields.OF_THE_EVENT))
        reveal(self.uploads["payouts"], event != "chips only")
        self._reading, self._spot, self._setting = pages.Shown(), None, None
        asked = self.screens["question"]
        asked.run(self._read)
        estimated = self._setting.notes if self._setting else ()
        notes = [
            *self.entries.current.notes,
            *estimated,
            *(words for kind, words in asked.notices if kind == "warning"),
        ]
        errors = [notice for notice in asked.notices if notice[0] == "error"]
        asked.notices = [*errors, ("warning", " ".join(notes))] if notes else errors
        self.screens["read"].run(lambda: self._reading.panels)
        self._boxes = self._typed()
        known = self._known
        is_known = known and self._spot and self._is_known(known) and self._setting == known.job.setting
        case = (self._spot, self._setting) if self._spot and self._setting else None
        self.answers.show(case, self._reading, notes, solve, known.verdict if known and is_known else None)

    def _is_known(self, known: Judged) -> bool:
        return self.entries.key == key_of(known.job.hand) and self._spot == known.spot

    def _stored(self) -> tuple[Event, HandHistory] | None:
        event = self.entries.event
        return (event, event.hands[self.entries.key]) if event else None

    def _read_setting(self, boxes: dict[str, Any], table: Table) -> Setting:
        """A stored hand has its tournament's stakes, unless it is given its own averages."""
        stored = self._stored()
        has_averages = is_typed(boxes, "average") or is_typed(boxes, "mean_head")
        if not stored or boxes["event"] == "chips only" or has_averages:
            stakes = fields.read_stakes(boxes, table)
            return (
                given(stored[1], stakes) if stored else Setting(stakes, priced=stakes.unit not in ("bb", "%"))
            )
        event, hand = stored
        if self.entries.edited:
            bounties = read_bounties({"heads": WHOLE_BOUNTIES, **boxes}, table) or None
            hand = replace(
                hand, table=table, bounties=bounties, bounty_kind=fields.EVENTS.get(boxes["event"])
            )
        place = list(event.hands).index(self.entries.key)
        hands = list(event.hands.values())
        return event.settings([*hands[:place], hand, *hands[place + 1 :]], [place])[0]

    def _read(self) -> None:
        """Read the boxes into a spot. The table is shown even while the rest is missing."""
        boxes = {name: box.value for name, box in self.boxes.items()}
        try:
            boxes |= self.table.boxes()
            if not any(boxes["stacks"]):
                raise InputError("Type or paste the stacks.")
            table = read_table(boxes, tuple(self.entries.current.names))
        except InputError as problem:
            raise InputError(f"Step {TABLE}: {problem}") from None
        untouched = None if self.entries.edited else self._stored()
        table = untouched[1].table if untouched else table  # exactly, since the boxes round the chips
        seat = offer(self.boxes["seat"], {seat: seat for seat in table.seats}, None)
        actions, stakes, questions = tuple[Move, ...](), None, list[str]()
        with _asked_on(TABLE, questions):
            self._setting = self._read_setting(boxes, table)
            stakes = self._setting.stakes
        with _asked_on(PLAY, questions):
            actions = untouched[1].actions if untouched else fields.read_action(boxes, table)
            turns = fields.decisions(actions, seat)
            turn = offer(self.boxes["turn"], turns, max(turns.values(), default=None))
            if not seat:
                raise InputError("Choose the seat whose play is to be judged.")
            if turn is None:
                raise InputError(f"The {seat} has no play in the action. Add one, or choose another seat.")
            cards = fields.read_cards(boxes["cards"])
            if stakes is not None:
                self._spot = Spot(table, stakes, actions, turn, cards, boxes["tree"] == fields.ALL_INS)
        self._reading = pages.reading(table, actions, stakes, seat)
        if questions:
            raise InputError(questions[0])

    @property
    def spot(self) -> Spot | None:
        return self._spot

    def export(self, kind: str) -> bytes:
        """The answer as "Ranges", "CSV", "PNG" or "Python"."""
        return self.answers.export(kind)

    def __repr__(self) -> str:
        return repr(self.answers.page())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return (self.answers.page() if self.entries.key == THE_EXAMPLE else PRIVATE).bundle(self.widget)


def hand_review() -> Form:
    """The form that judges a pasted or typed hand. End a cell with it; it opens on a worked example."""
    return Form()
