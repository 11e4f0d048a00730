"""A reader's own table, from the text in the boxes of `table_input`.

Whatever was typed is used, refused or warned about.
"""

from dataclasses import dataclass

from gtolab.errors import InputError, warn
from gtolab.money import PKO, Classic, Table, Tournament
from gtolab.readers.boxes import CHIPS, DEEP, TOO_DEEP, Boxes, in_blinds, is_typed, read_chips, read_number
from gtolab.readers.stakes import read_bounties, read_stakes
from gtolab.text import quote


@dataclass(frozen=True)
class OwnTable:
    """What `table_input` gives an explorer. `bounties` are whole bounties by seat, or empty.

    `big_blind` is in chips, if the stacks were given so.
    """

    table: Table
    bounties: tuple[float, ...] = ()
    _classic: Classic | None = None
    _pko: PKO | None = None
    big_blind: float | None = None

    @property
    def classic(self) -> Classic:
        """The prizes and the field, with no bounties."""
        if self._classic is None:
            raise InputError("This table has no prizes. Give table_input prizes= or event=.")
        return self._classic

    @property
    def pko(self) -> PKO:
        """The prizes, the field and the bounties."""
        if self._pko is None:
            _ = self.classic
            raise InputError("Type a bounty for each seat, or paste the stacks with their bounties.")
        return self._pko

    @property
    def stakes(self) -> Classic | PKO:
        """The PKO if there are bounties, and otherwise the classic."""
        return self.pko if self.bounties else self.classic

    @property
    def left(self) -> int:
        """The players left, this table included."""
        return len(self.table.stacks) + len(self.classic.field)


def read_own_table(boxes: Boxes, table: Table, event: Tournament | None = None) -> OwnTable:
    """The stakes at a table that `read_table` gave. An event stands in for blank prizes and bounties."""
    in_chips = boxes.get("unit") == CHIPS and is_typed(boxes, "big_blind")
    big_blind = read_number(boxes["big_blind"], "the big blind") if in_chips else None
    if "prizes" not in boxes:
        return OwnTable(table, read_bounties(boxes, table), big_blind=big_blind)
    stakes = read_stakes(boxes, table, event)
    prizes = event.classic().prizes if event and not is_typed(boxes, "prizes") else stakes.prizes
    classic = Classic(prizes, stakes.field, currency=stakes.currency)
    if isinstance(stakes, PKO):
        return OwnTable(table, stakes.bounties, classic, stakes, big_blind)
    return OwnTable(table, (), classic, None, big_blind)


def read_table(boxes: Boxes, names: tuple[str, ...] | None = None) -> Table:
    """The stacks, blinds and antes. With no box for the unit, the stacks stand as they were typed."""
    names = names or tuple(boxes.get("names", ()))
    names = names if any(names) and len(names) == len(boxes["stacks"]) else None
    if "unit" not in boxes:
        typed = enumerate(boxes["stacks"], 1)
        return Table([read_number(text, f"stack {place}", "bb") for place, text in typed], names=names)
    seats = Table([1] * len(boxes["stacks"])).seats
    stacks = [
        read_chips(boxes, text, f"the {seat}'s stack")
        for seat, text in zip(seats, boxes["stacks"], strict=True)
    ]
    deepest = max(stacks)
    advice = "Choose 'Stacks in chips' and type the big blind."
    if boxes["unit"] == CHIPS:
        advice = "Check the big blind, or choose 'Stacks in big blinds'."
    if deepest >= TOO_DEEP or deepest <= 1:
        raise InputError(f"The biggest stack comes to {in_blinds(deepest)} big blinds. {advice}")
    if deepest > DEEP:
        warn(f"The biggest stack comes to {in_blinds(deepest)} big blinds. Is that right? If not: {advice}")
    ante = _posted(boxes, "ante", "the ante from each", 0, 1)
    dead = _posted(boxes, "big_blind_ante", "the big-blind ante", 0, 3)
    if ante and dead:
        warn("Both kinds of ante are posted. If the event has only one, empty the other box.")
    small = _posted(boxes, "small_blind", "the small blind", 0.5, 1)
    return Table(stacks, ante, dead, small, names)


def _posted(boxes: Boxes, name: str, what: str, blank: float, most: float) -> float:
    blinds = read_chips(boxes, boxes[name], what) if is_typed(boxes, name) else blank
    if blinds > most or 0 < blinds < 0.005:
        raise InputError(
            f"{quote(boxes[name])} makes {what} {in_blinds(blinds)} big blinds. "
            f"Give it in {boxes['unit']}, or like '0.125 bb'."
        )
    return blinds
