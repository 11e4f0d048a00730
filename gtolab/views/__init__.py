"""What the lessons show: `explore`, its controls, and the panels that its function returns."""

from gtolab.views.controls import choice, slider, text
from gtolab.views.explorer import explore
from gtolab.views.grids import change_grid, heat_grid, range_grid, strategy_grid
from gtolab.views.inputs import matrix_input, range_input
from gtolab.views.page import show
from gtolab.views.tables import data_table, headline, note, solution_summary

__all__ = [
    "change_grid",
    "choice",
    "data_table",
    "explore",
    "headline",
    "heat_grid",
    "matrix_input",
    "note",
    "range_grid",
    "range_input",
    "show",
    "slider",
    "solution_summary",
    "strategy_grid",
    "text",
]
