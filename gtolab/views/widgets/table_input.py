"""The control for a reader's own table: a row for each seat, the blinds, the prizes and the field."""

import warnings
from collections.abc import Iterable
from typing import Any

from gtolab.errors import InputError, warn
from gtolab.money import Table, Tournament
from gtolab.money.amounts import amounts
from gtolab.money.display import chips, ladder_text, money
from gtolab.money.table import MOST_SEATS
from gtolab.readers.boxes import BIG_BLINDS, CHIPS, DEEP, TOO_DEEP, Boxes
from gtolab.readers.own_table import OwnTable, read_own_table, read_table
from gtolab.readers.seats import read_seats
from gtolab.readers.stakes import WHOLE_BOUNTIES
from gtolab.views.frontend import static
from gtolab.views.widgets.controls import Control, Input

SEATS = {count: Table([1] * count).seats for count in range(2, MOST_SEATS + 1)}


class _TableBoxes(Input):
    """Its value is the text of each box, as typed. A box that the value does not name is not drawn.

    "paste" holds a paste that could not be read, and "said" the warnings of the last that could.
    The view has the seats' names, hints for blank boxes, and the boxes to hide.
    """

    _esm = static("table.js")
    _css = static("table.css")


def typed(number: float) -> str:
    """A number as it stands in a box. Three decimals would look like thousands, so they get a fourth."""
    text = f"{number:.12g}"
    return text + "0" if number >= 1 and len(text.partition(".")[2]) == 3 else text


class TableInput(Control):
    """`start` is the boxes' text; `set` takes new text for any of them."""

    def __init__(self, start: Boxes, label: str | None, event: Tournament | None = None) -> None:
        start = {**start, "paste": "", "said": []}
        ladder = ladder_text(event.prizes) if event else ""
        view = {"seats": SEATS, "event": ladder, "left": "this table", "hidden": []}
        super().__init__(_TableBoxes(value=start, view=view), start, label or "Table")
        self.event = event
        self.widget.add_class("gtolab-wide")
        self.widget.on_msg(lambda _, message, __: self.paste(message["paste"]))

    def hide(self, *names: str) -> None:
        """Put these boxes out of sight and out of use, keeping their text; show all others."""
        self.widget.view = {**self.widget.view, "hidden": list(names)}

    def boxes(self) -> Boxes:
        """The text of the boxes in use, once whatever the last paste had to say has been said."""
        boxes: Boxes = self.widget.value
        if boxes["paste"].strip():
            self._pasted(boxes["paste"])  # raises again what kept it from being read
        if sentence := " ".join(boxes["said"]):  # one line, as a full table leaves room for no more
            warn(sentence)
        return {name: text for name, text in boxes.items() if name not in self.widget.view["hidden"]}

    def get(self) -> OwnTable:
        boxes = self.boxes()
        return read_own_table(boxes, read_table(boxes), self.event)

    def set(self, value: Boxes) -> None:
        self.widget.value = {**self.widget.value, "paste": "", "said": [], **value}

    def restore(self, state: Any) -> None:
        kinds = {name: type(text) for name, text in self.start.items()}
        if not isinstance(state, dict) or not isinstance(state.get("stacks"), list):
            raise InputError("it is not a table")
        # A table kept by another edition of the lesson may lack some of today's boxes.
        boxes = {**self.start, **state}
        if "bounties" in kinds and "bounties" not in state:
            boxes["bounties"] = [""] * len(state["stacks"])
        if {name: type(text) for name, text in boxes.items()} != kinds or len(state["stacks"]) not in SEATS:
            raise InputError("it has other boxes")
        self.widget.value = boxes

    def paste(self, text: str) -> None:
        """Fill the seats from a list of stacks, with or without bounties."""
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                boxes = self._pasted(text) if text.strip() else {}
            except InputError:
                self.set({"paste": text})
                return
        self.set({**boxes, "said": [str(warning.message) for warning in caught]})

    def _pasted(self, text: str) -> dict[str, Any]:
        stacks, bounties, in_blinds = read_seats(text)
        now = self.widget.value
        if len(stacks) not in SEATS:
            raise InputError(
                f"A table seats 2 to {MOST_SEATS}, and the paste has {len(stacks):,}. "
                "Paste the players at your own table only."
            )
        boxes: dict[str, Any] = {"stacks": [typed(stack) for stack in stacks]}
        if max(stacks) >= TOO_DEEP:
            boxes["unit"] = CHIPS
            if now["unit"] == CHIPS and now["big_blind"].strip():
                warn(f"The big blind is still {now['big_blind']}. Change it if the level has changed.")
        elif in_blinds or max(stacks) <= DEEP:
            boxes["unit"] = BIG_BLINDS
        if "bounties" in now:
            boxes["bounties"] = [typed(head) for head in bounties] or [""] * len(stacks)
        if "bounties" not in now or "bounties" in self.widget.view["hidden"]:
            if bounties:
                warn("This table has no bounties, so the pasted ones are not used.")
        elif bounties and now["heads"]:
            warn(f"Bounties count as {now['heads']}; many sites show the cash half.")
        elif not bounties and any(now["bounties"]):
            warn("The paste has no bounties, so the old ones were cleared.")
        if "\n" in text.strip() and "BB" not in text:
            warn("The last player pasted is the BB; 'Move button' turns the table.")
        return boxes

    def ends(self) -> tuple[Boxes, Boxes]:
        """Two cheap tables: heads-up with a tiny stack, and three-handed with a deep one."""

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
        heads = [f" ({money(head)})" for head in own.bounties] or [""] * len(table.seats)
        seats = zip(table.seats, table.stacks, heads, strict=True)
        parts = [", ".join(f"{seat} {chips(round(stack, 1))} bb{head}" for seat, stack, head in seats)]
        if own.bounties:
            parts.append("bounties are whole heads")
        if table.ante:
            parts.append(f"ante {chips(table.ante)} bb")
        if table.big_blind_ante:
            parts.append(f"big-blind ante {chips(table.big_blind_ante)} bb")
        if "prizes" in self.start:
            parts += [f"{own.left:,} left", f"prizes {ladder_text(own.stakes.prizes)}"]
        return f"{self.label}: {'; '.join(parts)}"


def table_input(
    stacks: Iterable[float],
    *,
    bounties: Iterable[float] | None = None,
    ante: float | None = None,
    prizes: Iterable[float] | str | None = None,
    event: Tournament | None = None,
    left: int | None = None,
    label: str | None = None,
) -> Control:
    """A table to type or paste. Give stacks and the ante in big blinds, and bounties as whole heads.

    The function receives its `.table` and `.bounties`. With `prizes`, or an `event` that stands in until the
    reader pastes their own, it also has `.classic`, `.pko`, `.stakes` and `.left`. The boxes for bounties,
    antes and prizes appear only if they are given.

    >>> own = table_input([14, 9, 30], bounties=[100, 600, 250], prizes=[500, 300, 200]).get()
    >>> own.table, own.pko
    (Table([14, 9, 30]), <PKO: 3 paid, $500 for first, $950 on heads, 50% in cash>)
    """
    table = Table(stacks)
    boxes: dict[str, Any] = {"stacks": list(map(typed, table.stacks)), "unit": BIG_BLINDS, "big_blind": ""}
    if ante is not None:
        boxes |= {"ante": f"{typed(ante)} bb" if ante else "", "big_blind_ante": ""}
    if bounties is not None or (event and event.bounty_share):
        heads = [] if bounties is None else list(map(typed, amounts(bounties, "bounties", MOST_SEATS)))
        if heads and len(heads) != len(table.seats):
            raise InputError(f"There are {len(heads)} bounties for {len(table.seats)} seats. Give one each.")
        boxes |= {"bounties": heads or [""] * len(table.seats), "heads": WHOLE_BOUNTIES}
    if prizes is not None or event:
        boxes |= {"prizes": _prizes_text(prizes), "left": str(left or ""), "average": ""}
        if "bounties" in boxes:
            boxes |= {"mean_head": "", "cash": typed(100 * event.cash_share if event else 50)}
    elif left is not None:
        raise InputError("left= needs prizes to play for. Give prizes= or event= too.")
    return TableInput(boxes, label, event)


def _prizes_text(prizes: Iterable[float] | str | None) -> str:
    if prizes is None or isinstance(prizes, str):
        return prizes or ""
    return ", ".join(f"${prize:.2f}".removesuffix(".00") for prize in prizes)
