"""The paintable range."""

import warnings
from dataclasses import replace
from typing import Any

import pandas as pd
import traitlets

from gtolab.cards import Range
from gtolab.cards.hands import HANDS
from gtolab.errors import InputError, warn
from gtolab.views.frontend import static
from gtolab.views.panels.grids import range_colour, range_grid, size_of
from gtolab.views.panels.page import Panel
from gtolab.views.widgets.controls import Control, Input

SIDE = 320  # the width of a paintable grid; views.css gives it the same share of the page


class _Painter(Input):
    _esm = static("range.js")  # its value is the text that was typed, or the 169 weights that were painted
    # Whose range it is. Undo does not go back past a change of this.
    subject = traitlets.Unicode().tag(sync=True)


class RangeInput(Control):
    def __init__(self, start: Range | str, label: str | None, action: str | None) -> None:
        super().__init__(_Painter(value=str(start)), start, label)
        self.action = action
        self._had_suits = self._lost_suits = False
        self.widget.observe(lambda _: self._mirror(), "value")
        self._mirror()

    def get(self) -> Range:
        value = self.widget.value
        if self._lost_suits:
            warn("The grid cannot paint single suits, so each hand now has the mean weight of its combos.")
        return Range(value if isinstance(value, str) else pd.Series(value, index=HANDS, dtype=float))

    def set(self, value: Range | str) -> None:
        self.widget.value = str(value)

    def state(self) -> str:
        """The range as text, however it was entered."""
        return str(self.widget.view["text"])

    def ends(self) -> tuple[str, str]:
        return "AA", str(Range(pd.Series(1.0, index=HANDS)))

    def _quietly(self) -> Range | None:
        """The range, if it can be read. Errors and warnings are the screen's to report."""
        with warnings.catch_warnings(action="ignore"):
            try:
                return self.get()
            except InputError:
                return None

    def _mirror(self) -> None:
        """Keep the grid and the text box in step."""
        hands, typed = self._quietly(), self.widget.value
        self._lost_suits = not isinstance(typed, str) and (self._had_suits or self._lost_suits)
        self._had_suits = hands is not None and hands.has_suits
        view: dict[str, Any] = {
            "hands": HANDS,
            "colour": range_colour(self.action),
            "text": typed if isinstance(typed, str) else str(hands),
            "size": "not a range",
        }
        if hands is not None:
            view |= {"weights": hands.weights.tolist(), "size": size_of(hands)}
        self.widget.view = view

    def saved(self) -> str | Panel:
        hands = self._quietly()
        if hands is None:
            return f"{self.label}: {self.widget.value}"
        return replace(range_grid(hands, title=self.label, action=self.action), least=SIDE, most=SIDE)


def range_input(
    start: Range | str = "none", *, label: str | None = None, action: str | None = None
) -> Control:
    """A grid to paint with the mouse, in step with a text box. The function receives a Range.

    It takes an action's colour if one is named.

    >>> range_input("QQ+, AKs").get().combos
    22.0
    """
    return RangeInput(start, label, action)
