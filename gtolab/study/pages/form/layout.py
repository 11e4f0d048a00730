"""The boxes and buttons of the form, with their labels."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from gtolab.study.pages.form.fields import ALL_INS, BLANK_TABLE, EVENTS, REAL_GAME
from gtolab.views.widgets.controls import Control
from gtolab.views.widgets.table_input import TableInput

STEPS = ("1. Hand", "2. Table", "3. Play", "4. Verdict", "5. Your range", "6. Copy")
FILES = {"Ranges": "ranges.txt", "CSV": "tables.csv", "PNG": "verdict.png", "Python": "spot.py"}


def history() -> Any:
    box = line("Hand history", "Paste one hand or many here", 2, wide=True)
    box.continuous_update = True  # a paste should show at once, and reading is quick
    return box


def boxes() -> dict[str, Any]:
    """The event and the play, by name. Choosers without options get them once the table has been read."""
    return {
        "event": pick("Event", *EVENTS, "chips only"),
        "action": line("Action", "CO raise 2.5, BB shove, CO call", wide=True),
        "seat": pick("Your seat"),
        "cards": line("Your cards", "AdTc or ATo"),
        "turn": pick("Decision to judge"),
        "tree": pick("Plays allowed", REAL_GAME, ALL_INS),
    }


def table() -> TableInput:
    """The seats, the blinds, the prizes and the field, all blank."""
    return TableInput(BLANK_TABLE, "Table")


def line(label: str, hint: str = "", lines: int = 1, wide: bool = False) -> Any:
    """A text box that counts on Enter or on leaving it, so that nothing is solved between keystrokes."""
    box = ipywidgets.Text() if lines == 1 else ipywidgets.Textarea(rows=lines)
    box.placeholder, box.continuous_update = hint, False
    return Control(box.add_class("gtolab-wide") if wide else box, "", label).widget


def pick(label: str, *options: str) -> Any:
    box = ipywidgets.ToggleButtons(options=options, value=None) if options else ipywidgets.Dropdown()
    return Control(box, None, label).widget


def offer(box: Any, options: dict[str, Any], otherwise: Any) -> Any:
    """Change a chooser's options, keeping its choice where it still stands, and give that choice."""
    if list(options.items()) != list(box.options):
        chosen, box.options = box.value, list(options.items())
        box.value = chosen if chosen in options.values() else otherwise
    return box.value


def button(label: str, press: Callable[[], None], primary: bool = False) -> Any:
    made = ipywidgets.Button(description=label)
    made.on_click(lambda _: press())
    if primary:
        made.button_style, made.layout.margin = "primary", "0 0 8px"
    return made if primary else made.add_class("gtolab-reset")


def steps() -> Any:
    """The buttons that choose a step. views.css does the rest, so a step opens even during a solve."""
    return ipywidgets.ToggleButtons(options=STEPS).add_class("gtolab-control").add_class("gtolab-steps")


def on_steps(widget: Any, *places: int) -> Any:
    """Show the widget only on these steps, counted from 1."""
    for place in places:
        widget.add_class("gtolab-stepped").add_class(f"gtolab-step-{place}")
    return widget


def step(*widgets: Any) -> Any:
    return ipywidgets.Box([ipywidgets.Box(widgets).add_class("gtolab-controls")]).add_class("gtolab-bar")


def row(*widgets: Any) -> Any:
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap"})


def reveal(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"
