"""What the lessons show: `explore`, its controls, and the panels that its function returns."""

from gtolab.views.charts import bar_chart, line_chart
from gtolab.views.controls import choice, slider, text
from gtolab.views.diagrams import table_view, tree_diagram
from gtolab.views.explorer import explore
from gtolab.views.grids import change_grid, heat_grid, range_grid, strategy_grid
from gtolab.views.inputs import matrix_input, range_input
from gtolab.views.page import show
from gtolab.views.saddles import saddle_map, saddle_surface
from gtolab.views.tables import data_table, headline, note, solution_summary

__all__ = [
    "bar_chart",
    "change_grid",
    "choice",
    "data_table",
    "explore",
    "headline",
    "heat_grid",
    "line_chart",
    "matrix_input",
    "note",
    "range_grid",
    "range_input",
    "saddle_map",
    "saddle_surface",
    "show",
    "slider",
    "solution_summary",
    "strategy_grid",
    "table_view",
    "text",
    "tree_diagram",
]
