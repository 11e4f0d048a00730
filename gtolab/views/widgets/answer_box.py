"""The box or buttons in which an exercise is answered."""

from typing import Any

import traitlets

from gtolab.views.frontend import STYLESHEET, PatientWidget, static


class AnswerBox(PatientWidget):
    """With `options` it has a button for each, and otherwise a text box. `reply` is HTML."""

    _esm = static("answer.js")
    _css = STYLESHEET
    options: Any = traitlets.List().tag(sync=True)
    value = traitlets.Unicode().tag(sync=True)
    reply = traitlets.Unicode().tag(sync=True)
    judged = traitlets.Unicode().tag(sync=True)  # the value to which `reply` replies
