"""What goes to the browser: our scripts, the stylesheet, and the base of our widgets."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from gtolab.views import theme


def static(name: str) -> str:
    return (Path(__file__).parent / "widgets" / "static" / name).read_text(encoding="utf-8")


def _stylesheet() -> str:
    """The fixed rules, the theme's colours as variables, and each colour's twin for the dark theme."""
    names = ("paper", "wash", "rule", "muted", "ink", "blue", "orange", "gold", "purple")
    colours = {name: getattr(theme, name.upper()) for name in names} | {"out": theme.ACTIONS["fold"]}
    light = "".join(f"--gtolab-{name}:{colour};" for name, colour in colours.items())
    dark = "".join(f"--gtolab-{name}:{theme.DARK.get(colour, colour)};" for name, colour in colours.items())
    in_dark = 'body[data-jp-theme-light="false"]'
    rules = [f"body{{{light}}}", f"{in_dark}{{{dark}}}", *theme.dark_rules(f"{in_dark} .gtolab-output")]
    return static("views.css") + "\n".join(rules)


STYLESHEET = _stylesheet()
_PATIENCE = static("connection.js") + static("patient.js")


class PatientWidget(anywidget.AnyWidget):
    """A widget that outlasts a page too busy to start it on time, and says when its kernel is slow or gone.

    A subclass gives `_esm`, a script that ends in `export default {...}`.
    """

    _esm: str

    def __init__(self, **traits: Any) -> None:
        model_id = uuid4().hex
        own = self._esm.replace("export default", "const widget =")
        self._esm = f'{own}const MODEL_ID = "{model_id}";\n{_PATIENCE}'
        super().__init__(model_id=model_id, **traits)


class Canvas(PatientWidget):
    """Shows a page's HTML in the notebook's theme, with its tabs and tooltips."""

    _esm = static("readout.js") + static("fit.js") + static("screen.js")
    _css = STYLESHEET
    html = traitlets.Unicode().tag(sync=True)
