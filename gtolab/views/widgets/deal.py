"""The box for the money that a deal leaves to play for."""

from collections.abc import Mapping
from typing import Any

import ipywidgets

from gtolab.errors import InputError
from gtolab.readers.boxes import read_number
from gtolab.readers.cells import amounts, one_currency
from gtolab.views.widgets.controls import Control
from gtolab.views.widgets.table_input import TableInput


class _PlayFor(Control):
    def follow(self, controls: Mapping[str, Control]) -> None:
        self.table = next(control for control in controls.values() if isinstance(control, TableInput))

    def get(self) -> float:
        text, unit = self.widget.value.strip() or "0", self.table.get().classic.unit
        if one_currency(amounts(text), "amounts") not in ("", unit):
            raise InputError(f"The prizes are in {unit}. Give the money left to play for in {unit} too.")
        return read_number(text, "the money left to play for", "%" if unit == "%" else "money")

    def restore(self, state: Any) -> None:
        if isinstance(state, int | float):  # version 1 of kept work: a share of the gap from first to second
            first, second, *_ = *self.table.get().classic.prizes, 0
            state = f"{state * (first - second):.2f}"
        super().restore(state)

    def ends(self) -> tuple[str, str]:
        return "0", "1"

    def saved(self) -> str:
        return f"{self.label}: {self.widget.value.strip() or 'nothing'}"


def play_for_input(*, label: str = "Left to play for") -> Control:
    """A box for an amount of money, in the currency of the explorer's `table_input`. A blank is 0."""
    return _PlayFor(ipywidgets.Text(placeholder="nothing, or an amount", continuous_update=False), "", label)
