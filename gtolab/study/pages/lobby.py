"""A tournament's stakes, in the boxes of `table_input`. The report and the form edit the same ones."""

from collections.abc import Callable
from typing import Any

from gtolab.study.histories import HandHistory
from gtolab.study.judging.events import BLANK
from gtolab.study.store import Event
from gtolab.views.widgets.table_input import TableBoxes


class Lobby:
    """The boxes without the seats, and with the players left at any of the hands.

    `typed(event, name, text)` is called with the tournament's key for each box that the reader changes.
    """

    def __init__(self, typed: Callable[[str, str, str], None]) -> None:
        self.widget = TableBoxes(value={"event": ""}, view={"hidden": []}).add_class("gtolab-lobby")
        self._typed, self._shown = typed, dict[str, Any]()
        self.widget.observe(lambda _: self._hear(), "value")

    def show(self, event: Event) -> None:
        """A hand has a box for its players left if it is the first or the last, or the reader added it."""
        first, *_, last = *event.hands, *list(event.hands)[-1:]
        added = self.widget.value if self.widget.value["event"] == event.key else {}
        keys = [key for key in event.hands if key in (first, last, *added) or event.typed.get(key)]
        self._shown = {"event": event.key} | {name: event.typed.get(name, "") for name in (*BLANK, *keys)}
        hands = [(key, _moment(place, hand)) for place, (key, hand) in enumerate(event.hands.items(), 1)]
        with self.widget.hold_sync():
            self.widget.view, self.widget.value = {"hidden": [], "hands": hands}, dict(self._shown)

    def _hear(self) -> None:
        boxes = dict(self.widget.value)
        event = boxes.pop("event")
        shown = self._shown if self._shown.get("event") == event else {}
        for name, text in boxes.items():
            if text != shown.get(name, ""):
                self._typed(event, name, text)


def _moment(place: int, hand: HandHistory) -> str:
    parts = [f"hand {place}", f"{hand.time:%H:%M}" if hand.time else "", f"big blind {hand.big_blind:,.0f}"]
    return ", ".join(filter(None, [*parts, hand.cards]))
