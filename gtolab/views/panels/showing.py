"""`show`: whatever a lesson's function returns, as a page of panels."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from gtolab.cards import Range
from gtolab.views.panels.figures import Chart, figure_panel
from gtolab.views.panels.grids import range_grid
from gtolab.views.panels.page import Page, Panel
from gtolab.views.panels.tables import data_table, note


def show(*items: Any) -> Page:
    """Panels side by side, wrapping. A list or tuple among them gets rows of its own.

    Text, a Range, a DataFrame, a Series and a matplotlib figure serve as panels, and None is skipped.

    >>> show("Fold.", None, "Or shove.")
    Fold.
    Or shove.
    """
    groups: list[Sequence[Panel]] = []
    flowing: list[Panel] = []
    for item in items:
        if isinstance(item, Mapping):  # an explorer's tabs, all at once
            item = list(item.values())
        if isinstance(item, Page | list | tuple):
            groups += [flowing, *(item if isinstance(item, Page) else show(*item)).groups]
            flowing = []
        elif item is not None:
            flowing.append(_panel(item))
    return Page([group for group in [*groups, flowing] if group])


def _panel(item: Any) -> Panel:
    if isinstance(item, Chart):
        return item.as_shown()
    if isinstance(item, Panel):
        return item
    if isinstance(item, Range):
        return range_grid(item)
    if isinstance(item, pd.DataFrame | pd.Series):
        return data_table(item)
    if hasattr(getattr(item, "figure", None), "savefig"):  # a figure, or axes in one
        return figure_panel(item.figure)
    return note(str(item))
