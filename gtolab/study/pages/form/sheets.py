"""What the form holds for each hand. Hands share nothing but their own tournament's prizes."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from gtolab.errors import warn
from gtolab.money.stakes import Stakes
from gtolab.study.histories import HandHistory, read_hands
from gtolab.study.pages.form.example import EXAMPLE, LOBBY
from gtolab.study.pages.form.fields import BLANK, written, written_stakes
from gtolab.study.store import Store, digest, key_of, title_of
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
        tournament=title_of(hand),
        names=list(hand.table.names or ()),
        cards={seat: cards for seat, cards in known.items() if cards},
    )


class Sheets:
    """The example, a typed spot, the hands that were pasted or opened here, and each that was edited."""

    def __init__(self, name: str, store: Callable[[], Store]) -> None:
        self._store = store
        (example,) = read_hands(EXAMPLE)
        self.key = THE_EXAMPLE  # of the sheet in the form
        self.turn: int | None = None  # the decision that the report asked for, until the sheet is changed
        self._given = {
            THE_EXAMPLE: replace(_sheet(example, **LOBBY), title="The example", tournament=""),
            TYPED: Sheet("A spot that you type", BLANK),
        }
        self._hands: dict[str, HandHistory] = {}
        self._edited: dict[str, Sheet] = {}
        self._kept, self._kept_history = Kept(f"{name}_sheets"), Kept(f"{name}_history")

    def titles(self) -> list[tuple[str, str]]:
        """Each sheet's title and key."""
        everything: dict[str, Sheet | HandHistory] = {**self._given, **self._hands, **self._edited}
        return [(item.title, key) for key, item in everything.items()]

    @property
    def edited(self) -> bool:
        return self.key in self._edited

    @property
    def is_stored(self) -> bool:
        return self.key in self._hands

    @property
    def sheet(self) -> Sheet:
        sheet = self._edited.get(self.key) or self._given.get(self.key) or _sheet(self._hands[self.key])
        lobby = self._store().event_titled(sheet.tournament).typed if sheet.tournament else {}
        asked = {} if self.turn is None else {"turn": self.turn}
        return replace(sheet, boxes=BLANK | sheet.boxes | {n: lobby[n] for n in SHARED if lobby} | asked)

    def choose(self, key: str) -> None:
        self.key, self.turn = key, None
        self._kept.update({"chosen": key})

    def edit(self, **changes: Any) -> None:
        """Change some fields of the sheet in the form."""
        sheet = replace(self.sheet, **changes)
        if sheet == self.sheet:
            return
        self._edited[self.key], self.turn = sheet, None
        self._kept.update({self.key: asdict(sheet)})
        for name in SHARED if sheet.tournament else ():
            if (event := self._store().event_titled(sheet.tournament)).typed[name] != sheet.boxes[name]:
                event.type(name, sheet.boxes[name])

    def forget(self) -> None:
        """Take back all changes to the sheet in the form. One with no stored hand leaves the list."""
        self._edited.pop(self.key, None)
        self._kept.update({}, dropped=[self.key])
        if self.key not in self._given and self.key not in self._hands:
            self.choose(THE_EXAMPLE)

    def paste(self, history: str | bytes) -> None:
        """Store these hands, offer them too, and choose the first. What cannot be read changes nothing."""
        self.offer(self._store().add("pasted hands", history))

    def offer(self, hands: Sequence[HandHistory]) -> None:
        """List hands that are in the store, ahead of the others, and choose the first."""
        self._hands = {key_of(hand): hand for hand in hands} | self._hands
        self._kept_history.update({"hands": list(self._hands)}, dropped=["text"])
        self.choose(key_of(hands[0]))

    def open(self, hand: HandHistory, turn: int, stakes: Stakes, notes: list[str]) -> None:
        """Choose a sheet of its own for a decision whose stakes were given elsewhere."""
        seat = hand.actions[turn].seat
        sheet = _sheet(hand, **written_stakes(hand, stakes), seat=seat, turn=turn)
        sheet.boxes["cards"] = sheet.cards.get(seat, "")
        key = digest(key_of(hand), sheet.boxes)
        self._given[key] = replace(sheet, title=f"{hand.title} (given stakes)", tournament="", notes=notes)
        self.choose(key)

    def restore(self) -> None:
        """Take up the work that was kept."""
        work, history = self._kept.read(), self._kept_history.read()
        chosen = work.pop("chosen", None)
        for key, entry in work.items():
            match entry:
                case {"title": str(), "boxes": {"stacks": list()}} if set(entry) == set(asdict(self.sheet)):
                    self._edited[key] = Sheet(**entry)
                case {"prizes": str(), "cash": str()}:
                    pass
                case _:
                    warn("Some of your earlier work here is in a form that cannot be put back.")
        for key in history.get("hands", ()):
            if event := self._store().event_of(key):
                self._hands[key] = event.hands[key]
        self._migrate(work, history.get("text"))
        if any(key == chosen for _, key in self.titles()):
            self.key = chosen

    def _migrate(self, work: dict[str, Any], pasted: str | None) -> None:
        """gtolab 0.1 kept the last paste and each tournament's prizes here. They move to the store."""
        if pasted:
            with warnings.catch_warnings(action="ignore"):  # they were shown at the paste
                self.paste(pasted)
        for title, lobby in work.items():
            if isinstance(lobby, dict) and set(lobby) == set(SHARED):
                event, apart = self._store().event_titled(title), {}
                if event.typed["prizes"].strip() in ("", lobby["prizes"].strip()):
                    for name, text in lobby.items():
                        event.type(name, text)
                else:  # the report has other prizes for it, so these stay with the hands that were edited
                    own = {key: sheet for key, sheet in self._edited.items() if sheet.tournament == title}
                    apart = {k: replace(s, tournament="", boxes=s.boxes | lobby) for k, s in own.items()}
                self._edited |= apart
                self._kept.update({key: asdict(sheet) for key, sheet in apart.items()}, dropped=[title])
