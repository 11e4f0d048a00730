"""What the form holds for each hand. Hands share nothing but their own tournament's prizes."""

import hashlib
import warnings
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from gtolab.course.form.example import EXAMPLE, LOBBY
from gtolab.course.form.fields import BLANK, written, written_stakes
from gtolab.errors import warn
from gtolab.money.stakes import Stakes
from gtolab.study.histories import HandHistory, read_hands
from gtolab.views.widgets.kept import Kept

THE_EXAMPLE, TYPED = "example", "typed"
SHARED = ("prizes", "cash")  # the boxes that hold for a whole tournament


@dataclass(frozen=True)
class Sheet:
    """One hand's boxes, with all that the form needs of its history. It is kept as JSON."""

    title: str
    boxes: dict[str, Any]
    ranges: dict[str, str] = field(default_factory=dict)  # the reader's, by the play that each is for
    tournament: str = ""  # empty where there is none to share prizes with
    names: list[str] = field(default_factory=list)
    cards: dict[str, str] = field(default_factory=dict)  # those that are known, by seat
    notes: list[str] = field(default_factory=list)  # to stand beside the verdict


def _sheet(hand: HandHistory, **boxes: Any) -> Sheet:
    known = dict(zip(hand.table.seats, hand.shown, strict=True)) | {hand.hero or "": hand.cards}
    return Sheet(
        hand.title,
        BLANK | written(hand) | boxes,
        tournament=f"{hand.site} #{hand.tournament}" if hand.tournament else "",
        names=list(hand.table.names or ()),
        cards={seat: cards for seat, cards in known.items() if cards},
    )


def _key(*facts: object) -> str:
    """Sites reuse numbers and readers correct histories, so a hand is known by all that it holds."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Sheets:
    """The example, a typed spot, the hands of the last paste, and every hand that was worked on."""

    def __init__(self, name: str = "hand") -> None:
        (example,) = read_hands(EXAMPLE)
        self.key = THE_EXAMPLE  # of the sheet in the form
        self._given = {
            THE_EXAMPLE: replace(_sheet(example, **LOBBY), title="The example", tournament=""),
            TYPED: Sheet("A spot that you type", BLANK),
        }
        self._hands: dict[str, HandHistory] = {}
        self._edited: dict[str, Sheet] = {}
        self._lobbies: dict[str, dict[str, str]] = {}  # the SHARED boxes, by tournament
        self._kept, self._kept_history = Kept(f"{name}_sheets"), Kept(f"{name}_history")

    def titles(self) -> list[tuple[str, str]]:
        """Each sheet's title and key."""
        everything: dict[str, Sheet | HandHistory] = {**self._given, **self._hands, **self._edited}
        return [(item.title, key) for key, item in everything.items()]

    @property
    def edited(self) -> bool:
        return self.key in self._edited

    @property
    def sheet(self) -> Sheet:
        sheet = self._edited.get(self.key) or self._given.get(self.key) or _sheet(self._hands[self.key])
        return replace(sheet, boxes=BLANK | sheet.boxes | self._lobbies.get(sheet.tournament, {}))

    def choose(self, key: str) -> None:
        self.key = key
        self._kept.update({"chosen": key})

    def edit(self, **changes: Any) -> None:
        """Change some fields of the sheet in the form."""
        sheet = replace(self.sheet, **changes)
        if sheet == self.sheet:
            return
        self._edited[self.key], work = sheet, {self.key: asdict(sheet)}
        if sheet.tournament:
            work[sheet.tournament] = self._lobbies[sheet.tournament] = {n: sheet.boxes[n] for n in SHARED}
        self._kept.update(work)

    def forget(self) -> None:
        """Take back all changes to the sheet in the form. A hand of an earlier paste leaves the list."""
        self._edited.pop(self.key, None)
        self._kept.update({}, dropped=[self.key])
        if self.key not in self._given and self.key not in self._hands:
            self.choose(THE_EXAMPLE)

    def paste(self, history: str) -> None:
        """Offer these hands, and choose the first. Text that cannot be read changes nothing."""
        self._hands = {_key(hand): hand for hand in read_hands(history)}
        self._kept_history.update({"text": history})
        self.choose(next(iter(self._hands)))

    def open(self, hand: HandHistory, turn: int, stakes: Stakes, notes: list[str]) -> None:
        """Choose a sheet of its own for a decision whose stakes were given elsewhere."""
        seat = hand.actions[turn].seat
        sheet = _sheet(hand, **written_stakes(hand, stakes), seat=seat, turn=turn)
        sheet.boxes["cards"] = sheet.cards.get(seat, "")
        key = _key(hand, sheet.boxes)
        self._given[key] = replace(sheet, title=f"{hand.title} (from the report)", tournament="", notes=notes)
        self.choose(key)

    def restore(self) -> None:
        """Take up the work that was kept."""
        work = self._kept.read()
        chosen = work.pop("chosen", None)
        for key, entry in work.items():
            match entry:
                case {"title": str(), "boxes": {"stacks": list()}} if set(entry) == set(asdict(self.sheet)):
                    self._edited[key] = Sheet(**entry)
                case {"prizes": str(), "cash": str()}:
                    self._lobbies[key] = entry
                case _:
                    warn("Some of your earlier work here is in a form that cannot be put back.")
        try:
            if history := self._kept_history.read().get("text"):
                with warnings.catch_warnings(action="ignore"):  # they were shown at the paste
                    self._hands = {_key(hand): hand for hand in read_hands(history)}
        finally:
            if any(key == chosen for _, key in self.titles()):
                self.key = chosen
