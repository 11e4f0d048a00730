"""Make the picture that a notebook saves follow its live widget.

Replacing a widget's own output would rebuild the widget under the reader's pointer. So the newest picture
goes to a second output, which JupyterLab cannot show, and the save hook moves it into the widget's.
"""

from collections.abc import Callable

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from gtolab.files import in_voila, open_notebook
from gtolab.views.panels.page import Bundle
from gtolab.views.panels.showing import show
from gtolab.views.widgets.screen import Screen

SNAPSHOT = "application/vnd.gtolab.snapshot+json"  # the save hook has this name too
# Notebooks get shared, so this is saved in place of a reader's own hands or their opponents' names.
PRIVATE = show("Your own hands and your opponents' names are not saved in the notebook. Run it to see them.")


class Snapshot:
    """Takes `bundle()`, a widget's output, when one of its screens has come to rest, or on `take`."""

    def __init__(self, bundle: Callable[[], Bundle], *screens: Screen) -> None:
        self._bundle, self._output = bundle, None
        if get_ipython() and open_notebook() and not in_voila():  # a live page is never saved
            self._output = DisplayHandle()  # type: ignore[no-untyped-call]
            self._output.display({SNAPSHOT: {}}, raw=True)  # type: ignore[no-untyped-call]
            for screen in screens:
                screen.on_rest = self.take

    def take(self) -> None:
        if self._output:
            data, metadata = self._bundle()
            snapshot = {SNAPSHOT: {"data": data, "metadata": metadata}}
            self._output.update(snapshot, raw=True)  # type: ignore[no-untyped-call]
