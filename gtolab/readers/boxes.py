"""Numbers typed in the boxes of a page. A box that the page does not have is left out of the mapping.

Chips are in the unit that the box "unit" names, unless a number says 'bb' itself.
"""

from collections.abc import Mapping
from typing import Any

from gtolab.errors import InputError
from gtolab.money.amounts import amount
from gtolab.readers.cells import one_number
from gtolab.text import quote

Boxes = Mapping[str, Any]

BIG_BLINDS, CHIPS = "big blinds", "chips"
DEEP, TOO_DEEP = 300, 1000  # big blinds: rare in a tournament, and surely chips


def read_number(text: str, what: str, *units: str) -> float:
    """One number, plain or in one of the `units` that `cells.unit` names."""
    if not text.strip():
        raise InputError(f"Fill in {what}.")
    found = one_number(text)
    if not found or found[0] < 0 or found[1] not in ("", *units):
        raise InputError(f"Cannot read {quote(text)} as {what}. Type one number, such as 25.")
    return found[0]


def read_chips(boxes: Boxes, text: str, what: str) -> float:
    """An amount of chips, in big blinds."""
    number = read_number(text, what, "bb")
    if boxes["unit"] == BIG_BLINDS or "b" in text.lower():
        return number
    if not is_typed(boxes, "big_blind"):
        raise InputError(
            "The stacks are in chips. Type the big blind, so that they can be counted in blinds."
        )
    return number / amount(read_number(boxes["big_blind"], "the big blind"), "The big blind", low=1e-6)


def in_blinds(blinds: float) -> str:
    return f"{blinds:,.0f}" if blinds >= 100 else f"{blinds:.2g}"


def is_typed(boxes: Boxes, name: str) -> bool:
    return bool(boxes.get(name, "").strip())
