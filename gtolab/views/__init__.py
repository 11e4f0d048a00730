"""What the lessons show: `explore`, its controls, and the panels that its function returns."""

from gtolab.money.display import money_format
from gtolab.views.book import chart_book
from gtolab.views.panels.boards import (
    board_view,
    combo_table,
    equity_and_value,
    equity_chart,
    kinds_chart,
    play_by_kind,
)
from gtolab.views.panels.cautions import table_cautions
from gtolab.views.panels.charts import bar_chart, line_chart
from gtolab.views.panels.decisions import decision_view, hand_values
from gtolab.views.panels.diagrams import tree_diagram
from gtolab.views.panels.grids import change_grid, heat_grid, range_grid, strategy_grid
from gtolab.views.panels.saddles import saddle_map, saddle_surface
from gtolab.views.panels.seats import table_view
from gtolab.views.panels.showing import show
from gtolab.views.panels.stakes import factor_table, format_grids, worth_table
from gtolab.views.panels.tables import data_table, headline, note, solution_summary
from gtolab.views.widgets.controls import choice, slider, text
from gtolab.views.widgets.deal import play_for_input
from gtolab.views.widgets.download import download
from gtolab.views.widgets.explorer import explore
from gtolab.views.widgets.inputs import range_input
from gtolab.views.widgets.payoffs import matrix_input
from gtolab.views.widgets.solution_input import solution_input
from gtolab.views.widgets.table_input import table_input
from gtolab.views.widgets.walking import board_input, hand_input, line_input, walk

__all__ = [
    "bar_chart",
    "board_input",
    "board_view",
    "change_grid",
    "chart_book",
    "choice",
    "combo_table",
    "data_table",
    "decision_view",
    "download",
    "equity_and_value",
    "equity_chart",
    "explore",
    "factor_table",
    "format_grids",
    "hand_input",
    "hand_values",
    "headline",
    "heat_grid",
    "kinds_chart",
    "line_chart",
    "line_input",
    "matrix_input",
    "money_format",
    "note",
    "play_by_kind",
    "play_for_input",
    "range_grid",
    "range_input",
    "saddle_map",
    "saddle_surface",
    "show",
    "slider",
    "solution_input",
    "solution_summary",
    "strategy_grid",
    "table_cautions",
    "table_input",
    "table_view",
    "text",
    "tree_diagram",
    "walk",
    "worth_table",
]
