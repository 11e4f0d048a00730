"""What the form holds for each hand. A stored hand's stakes are its tournament's, as in the report."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from gtolab.errors import warn
from gtolab.money.stakes import Stakes
from gtolab.study.histories import HandHistory, read_hands
from gtolab.study.judging import events
from gtolab.study.pages.form.example import EXAMPLE, LOBBY
from gtolab.study.pages.form.fields import BLANK, written, written_stakes
from gtolab.study.store import Event, Store, digest, key_of, title_of
from gtolab.views.widgets.kept import Kept

THE_EXAMPLE, TYPED = "example", "typed"


@dataclass(frozen=True)
class Entry:
    """One hand's boxes, with all that the form needs of its history. It is kept as JSON."""

    title: str
    boxes: dict[str, Any]
    ranges: dict[str, str] = field(default_factory=dict)  # the reader's, by the play that each is for
    tournament: str = ""  # its title, if the history names one
    names: list[str] = field(default_factory=list)
    cards: dict[str, str] = field(default_factory=dict)  # those that are known, by seat
    notes: list[str] = field(default_factory=list)  # to stand beside the verdict


def _entry(hand: HandHistory, **boxes: Any) -> Entry:
    known = dict(zip(hand.table.seats, hand.shown, strict=True)) | {hand.hero or "": hand.cards}
    return Entry(
        hand.title,
        BLANK | written(hand) | boxes,
        tournament=title_of(hand),
        names=list(hand.table.names or ()),
        cards={seat: cards for seat, cards in known.items() if cards},
    )


def _shared(key: str) -> dict[str, str]:
    """The boxes that a stored hand shares with the report, and what its tournament calls each."""
    return {name: name for name in events.BLANK} | {"left": key}


class Entries:
    """The example, a typed spot, the hands that were pasted or opened here, and each that was edited."""

    def __init__(self, name: str) -> None:
        (example,) = read_hands(EXAMPLE)
        self.key = THE_EXAMPLE  # of the entry in the form
        self.turn: int | None = None  # the decision that the report asked for, until the entry is changed
        self._given = {
            THE_EXAMPLE: replace(_entry(example, **LOBBY), title="The example", tournament=""),
            TYPED: Entry("A spot that you type", BLANK),
        }
        self._hands: dict[str, HandHistory] = {}
        self._edited: dict[str, Entry] = {}
        self._kept, self._kept_history = Kept(f"{name}_sheets"), Kept(f"{name}_history")

    def titles(self) -> list[tuple[str, str]]:
        """Each entry's title and key."""
        everything: dict[str, Entry | HandHistory] = {**self._given, **self._hands, **self._edited}
        return [(item.title, key) for key, item in everything.items()]

    @property
    def edited(self) -> bool:
        return self.key in self._edited

    @property
    def event(self) -> Event | None:
        """The tournament of the hand in the form, if that is a stored one."""
        return Store.shared().event_of(self.key) if self.key in self._hands else None

    @property
    def current(self) -> Entry:
        entry = self._edited.get(self.key) or self._given.get(self.key) or _entry(self._hands[self.key])
        event, asked = self.event, {} if self.turn is None else {"turn": self.turn}
        shared = {box: event.typed.get(name, "") for box, name in _shared(self.key).items()} if event else {}
        return replace(entry, boxes=BLANK | entry.boxes | shared | asked)

    def choose(self, key: str) -> None:
        self.key, self.turn = key, None
        self._kept.update({"chosen": key})

    def edit(self, **changes: Any) -> None:
        """Change some fields of the entry in the form."""
        before = self.current
        entry = replace(before, **changes)
        if event := self.event:
            for box, name in _shared(self.key).items():
                if entry.boxes[box] != before.boxes[box]:
                    event.type(name, entry.boxes[box])
                    Store.shared().changed()
        if entry != self.current:
            self._edited[self.key], self.turn = entry, None
            self._kept.update({self.key: asdict(entry)})

    def forget(self) -> None:
        """Take back all changes to the entry in the form. One with no stored hand leaves the list."""
        self._edited.pop(self.key, None)
        self._kept.update({}, dropped=[self.key])
        if self.key not in self._given and self.key not in self._hands:
            self.choose(THE_EXAMPLE)

    def paste(self, history: str | bytes) -> None:
        """Store these hands, offer them too, and choose the first. What cannot be read changes nothing."""
        self.offer(Store.shared().add("pasted hands", history))
        Store.shared().changed()

    def offer(self, hands: Sequence[HandHistory]) -> None:
        """List hands that are in the store, ahead of the others, and choose the first."""
        self._hands = {key_of(hand): hand for hand in hands} | self._hands
        self._kept_history.update({"hands": list(self._hands)}, dropped=["text"])
        self.choose(key_of(hands[0]))

    def open(self, hand: HandHistory, turn: int, stakes: Stakes, notes: list[str]) -> None:
        """Choose an entry of its own for a decision whose stakes were given elsewhere."""
        seat = hand.actions[turn].seat
        entry = _entry(hand, **written_stakes(hand, stakes), seat=seat, turn=turn)
        entry.boxes["cards"] = entry.cards.get(seat, "")
        key = digest(key_of(hand), entry.boxes)
        self._given[key] = replace(entry, title=f"{hand.title} (given stakes)", tournament="", notes=notes)
        self.choose(key)

    def restore(self) -> None:
        """Take up the work that was kept."""
        work, history = self._kept.read(), self._kept_history.read()
        chosen = work.pop("chosen", THE_EXAMPLE)
        for key, kept in work.items():
            match kept:
                case {"title": str(), "boxes": {"stacks": list()}} if set(kept) == set(asdict(self.current)):
                    self._edited[key] = Entry(**kept)
                case {"prizes": str(), "cash": str()}:
                    pass
                case _:
                    warn("Some of your earlier work here is in a form that cannot be put back.")
        for key in history.get("hands", ()):
            if event := Store.shared().event_of(key):
                self._hands[key] = event.hands[key]
        chosen = self._migrate(work, history.get("text"), chosen)
        if any(key == chosen for _, key in self.titles()):
            self.key = chosen

    def _migrate(self, work: dict[str, Any], pasted: str | None, chosen: str) -> str:
        """gtolab 0.1 kept the last paste and the stakes here. They move to the store.

        Gives the key of the entry that was `chosen`.
        """
        store = Store.shared()
        if pasted:
            with warnings.catch_warnings(action="ignore"):  # they were shown at the paste
                self.paste(pasted)
        lobbies = {title: own for title, own in work.items() if isinstance(own, dict) and "prizes" in own}
        for key, entry in [item for item in self._edited.items() if "entrants" not in item[1].boxes]:
            entry = replace(entry, boxes=BLANK | entry.boxes | lobbies.get(entry.tournament, {}))
            event = store.event_titled(entry.tournament) if entry.tournament else store.event_of(key)
            typed = {name: entry.boxes[box] for box, name in _shared(key).items()}
            new_key = key
            if event and not _take_over(event, typed):  # the report has other stakes, so it stands alone
                new_key, entry = digest(key), replace(entry, title=f"{entry.title} (own stakes)")
                del self._edited[key]
                chosen = new_key if chosen == key else chosen
            self._edited[new_key] = entry
            self._kept.update({new_key: asdict(entry)}, dropped=[key])
        for title, typed in lobbies.items():
            _take_over(store.event_titled(title), typed)
        if pasted or lobbies:
            self._kept.update({"chosen": chosen}, dropped=lobbies)
        return chosen


def _take_over(event: Event, typed: dict[str, str]) -> bool:
    """Give a tournament what was typed for it elsewhere, unless it has something else in any of the boxes."""
    new = {name: text for name, text in typed.items() if text != events.BLANK.get(name, "")}
    if any(event.typed.get(name, "") not in ("", events.BLANK.get(name), new[name]) for name in new):
        return False
    for name, text in new.items():
        event.type(name, text)
    return True
