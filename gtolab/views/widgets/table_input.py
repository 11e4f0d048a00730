"""The control for a reader's own table: a row for each seat, the blinds, the prizes and the field."""

import warnings
from collections.abc import Iterable
from typing import Any

from gtolab.errors import InputError, warn
from gtolab.money import Table, Tournament
from gtolab.money.amounts import amounts
from gtolab.money.display import chips, ladder_text
from gtolab.money.table import MOST_SEATS
from gtolab.readers.boxes import BIG_BLINDS, CHIPS, DEEP, TOO_DEEP, Boxes, is_typed
from gtolab.readers.own_table import OwnTable, read_own_table, read_table
from gtolab.readers.seats import read_seats
from gtolab.readers.stakes import WHOLE_BOUNTIES
from gtolab.views.frontend import static
from gtolab.views.panels.stakes import setting
from gtolab.views.widgets.controls import Control, Input

SEATS = {count: Table([1] * count).seats for count in range(2, MOST_SEATS + 1)}
CARRIED_OVER = {
    "big_blind": "The big blind",
    "ante": "The ante",
    "big_blind_ante": "The BB ante",
    "left": "Players left",
    "average": "The average stack",
}


class TableBoxes(Input):
    """Its value is the text of each box, as typed. A box that the value does not name is not drawn.

    "paste" holds a paste that could not be read, and "said" the warnings of the last that could. "names" is
    empty until a table is pasted, and then has each player's name, or "". The view has the seats' names,
    what stands in for blank boxes, and the boxes to hide. With no "stacks" only the stakes are drawn, and the
    view's "hands" are those for which the value may give the players left.
    """

    _esm = static("table.js")
    _css = static("table.css")


def typed(number: float) -> str:
    """A number as it stands in a box. Three decimals would look like thousands, so they get a fourth."""
    text = f"{number:.12g}"
    return text + "0" if number >= 1 and len(text.partition(".")[2]) == 3 else text


class TableInput(Control):
    """`start` is the boxes' text; `set` takes new text for any of them.

    `left` belongs to the lesson's prizes. It stands in for a blank box only while those are in use.
    """

    def __init__(
        self, start: Boxes, label: str | None, event: Tournament | None = None, left: int | None = None
    ) -> None:
        start = {**start, "names": [], "paste": "", "said": []}
        lesson = {"prizes": start.get("prizes"), "left": left}
        view = {"seats": SEATS, "event": ladder_text(event.prizes) if event else "", "lesson": lesson}
        super().__init__(TableBoxes(value=start, view=view | {"hidden": []}), start, label or "Table")
        self.event, self.left = event, left
        self.widget.add_class("gtolab-wide")
        self.widget.on_msg(lambda _, message, __: self.paste(message["paste"]))

    @property
    def private(self) -> bool:
        return any(self.widget.value["names"]) or bool(self.widget.value["paste"])

    def hide(self, *names: str) -> None:
        """Put these boxes out of sight and out of use, keeping their text; show all others."""
        self.widget.view = {**self.widget.view, "hidden": list(names)}

    def _in_use(self) -> dict[str, Any]:
        hidden = self.widget.view["hidden"]
        return {name: text for name, text in self.widget.value.items() if name not in hidden}

    def boxes(self) -> Boxes:
        """The text of the boxes in use, with a warning of whatever in it is not the reader's own."""
        boxes = self._in_use()
        if boxes["paste"].strip():
            self._pasted(boxes["paste"])  # raises again what kept it from being read
        said, own_prizes = (
            list(boxes["said"]),
            boxes.get("prizes", "").strip() != self.start.get("prizes", ""),
        )
        kept = {"prizes": "the prizes", "bounties": "the bounties", "ante": "the ante"}
        presets = [words for name, words in kept.items() if self._is_preset(boxes, name)]
        if self.left and not is_typed(boxes, "left"):
            if own_prizes:
                said.append("Players left is blank, so everyone left is taken to be at this table.")
            else:
                boxes["left"] = str(self.left)
                presets.append(f"the {self.left:,} players left")
        if presets and (own_prizes or boxes["names"]):
            said.append(f"Still the lesson's, until you type your own: {', '.join(presets)}.")
        if said:
            warn(" ".join(said))  # one line, as a full table leaves room for no more
        return boxes

    def _is_preset(self, boxes: Boxes, name: str) -> bool:
        """Whether a box has the lesson's text, or is blank and the lesson's event stands in for it."""
        if name not in boxes:
            return False
        if text := "".join(boxes[name]).strip():
            return text == "".join(self.start[name])
        return self.event is not None and name != "ante" and not is_typed(boxes, "prizes")

    def get(self) -> OwnTable:
        boxes = self.boxes()
        return read_own_table(boxes, read_table(boxes), self.event)

    def set(self, value: Boxes) -> None:
        names: Boxes = {"names": []} if "stacks" in value else {}
        self.widget.value = {**self.widget.value, "paste": "", "said": [], **names, **value}

    def restore(self, state: Any) -> None:
        if not isinstance(state, dict) or not isinstance(state.get("stacks"), list):
            raise InputError("it is not a table")
        boxes = {"names": [], **state}  # version 1 of kept work may have no names
        kinds = {name: type(text) for name, text in self.start.items()}
        if {name: type(text) for name, text in boxes.items()} != kinds or len(state["stacks"]) not in SEATS:
            raise InputError("it has other boxes")
        if "names" not in state and self.left and not is_typed(state, "left"):
            boxes["left"] = str(len(state["stacks"]))  # which is what a blank meant there
        self.widget.value = boxes

    def paste(self, text: str) -> None:
        """Fill the seats from a list of stacks or a hand history, with whatever else it gives."""
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                boxes = self._pasted(text) if text.strip() else {}
            except InputError:
                self.set({"paste": text})
                return
        self.set({**boxes, "said": [str(warning.message) for warning in caught]})

    def _pasted(self, text: str) -> dict[str, Any]:
        seats, now = read_seats(text), self._in_use()
        count, deepest = len(seats.stacks), max(seats.stacks)
        if count not in SEATS:
            raise InputError(
                f"A table seats 2 to {MOST_SEATS}, and the paste has {count:,}. "
                "Paste the players at your own table only."
            )
        boxes: dict[str, Any] = {"stacks": list(map(typed, seats.stacks)), "names": seats.names}
        if seats.posts:
            boxes["unit"] = CHIPS
            boxes |= {name: typed(size) if size else "" for name, size in seats.posts.items() if name in now}
        elif deepest >= TOO_DEEP:
            boxes["unit"] = CHIPS
        elif seats.in_blinds or deepest <= DEEP:
            boxes["unit"] = BIG_BLINDS
        # What was typed for the last table may fit this one too. If it is in the other unit, it cannot.
        if "big_blind" in now and {now["unit"], boxes.get("unit", CHIPS)} != {CHIPS}:
            boxes.setdefault("big_blind", "")
        for name, words in CARRIED_OVER.items():
            if name in boxes or not is_typed(now, name) or now[name] == self.start[name]:
                continue
            if boxes.get("unit", now["unit"]) != now["unit"] and name != "left" and "b" not in now[name]:
                boxes[name] = ""
                warn(f"{words} was in {now['unit']}, and has been cleared.")
            else:
                warn(f"{words} is still {now[name]}.")
        if "bounties" in self.start:
            boxes["bounties"] = [seats.currency + typed(size) for size in seats.bounties] or [""] * count
        if "bounties" not in now:
            if seats.bounties:
                warn("This table has no bounties, so the pasted ones are not used.")
        elif seats.bounties and seats.posts:
            boxes["heads"] = WHOLE_BOUNTIES  # as every hand history that shows bounties has them
        elif seats.bounties and now["heads"]:
            kind = "whole bounties" if now["heads"] == WHOLE_BOUNTIES else "cash halves"
            warn(f"These count as {kind}; many sites show the cash half.")
        elif not seats.bounties and any(now["bounties"]):
            warn("The paste has no bounties, so the old ones were cleared.")
        if "unit" in now and not seats.seated:
            warn("The last player pasted is the BB; 'Move button' turns the table.")
        return boxes

    def ends(self) -> tuple[Boxes, Boxes]:
        """Two cheap tables: carried-up with a tiny stack, and three-handed with a deep one."""

        def seated(stacks: list[str], bounties: list[str]) -> Boxes:
            return {"stacks": stacks} | ({"bounties": bounties} if "bounties" in self.start else {})

        return seated(["2", "9"], ["50", "900"]), seated(["8", "60", "12"], ["100", "100", "300"])

    def saved(self) -> str:
        with warnings.catch_warnings(action="ignore"):
            try:
                own = self.get()
            except InputError:
                return f"{self.label}: not read"
        table = own.table
        if "unit" in self.widget.view["hidden"]:
            prizes = ladder_text(own.classic.prizes, own.classic.unit)
            return f"Chips: {', '.join(map(chips, table.stacks))}; prizes {prizes}"
        stakes = own.stakes if "prizes" in self.start else None
        return f"{self.label}: {'; '.join(setting(table, stakes, own.bounties))}"


def table_input(
    stacks: Iterable[float],
    *,
    bounties: Iterable[float] | None = None,
    ante: float | None = None,
    prizes: Iterable[float] | str | None = None,
    event: Tournament | None = None,
    left: int | None = None,
    deal: bool = False,
    label: str | None = None,
) -> Control:
    """A table to type or paste. Give stacks and the ante in big blinds, and whole bounties.

    The function receives its `.table` and `.bounties`. With `prizes`, or an `event` that stands in until the
    reader pastes their own, it also has `.classic`, `.pko`, `.stakes` and `.left`. The boxes for bounties,
    antes and prizes appear only if they are given. A table for a `deal` has no blinds and no other tables,
    and its stacks are in any unit.

    >>> own = table_input([14, 9, 30], bounties=[100, 600, 250], prizes=[500, 300, 200]).get()
    >>> own.table, own.pko.bounties, own.pko.prizes
    (Table([14, 9, 30]), (100.0, 600.0, 250.0), (500.0, 300.0, 200.0))
    """
    table = Table(stacks)
    boxes: dict[str, Any] = {"stacks": list(map(typed, table.stacks)), "unit": BIG_BLINDS, "big_blind": ""}
    if ante is not None:
        boxes |= {"ante": f"{typed(ante)} bb" if ante else "", "big_blind_ante": ""}
    if bounties is not None or (event and event.bounty_share):
        carried = [] if bounties is None else list(map(typed, amounts(bounties, "bounties", MOST_SEATS)))
        if carried and len(carried) != len(table.seats):
            raise InputError(
                f"There are {len(carried)} bounties for {len(table.seats)} seats. Give one each."
            )
        boxes |= {"bounties": carried or [""] * len(table.seats), "heads": WHOLE_BOUNTIES}
    if prizes is not None or event:
        boxes |= {"prizes": _prizes_text(prizes), "left": "", "average": ""}
        if "bounties" in boxes:
            boxes |= {"mean_head": "", "cash": typed(100 * event.cash_share if event else 50)}
    elif left is not None:
        raise InputError("left= needs prizes to play for. Give prizes= or event= too.")
    control = TableInput(boxes, label, event, left)
    if deal:
        control.hide("unit", "big_blind", "left", "average")
    return control


def _prizes_text(prizes: Iterable[float] | str | None) -> str:
    if prizes is None or isinstance(prizes, str):
        return prizes or ""
    return ", ".join(f"${prize:.2f}".removesuffix(".00") for prize in prizes)
