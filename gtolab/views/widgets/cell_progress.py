"""A progress bar under a cell that is running, for solves that no live widget is there to follow."""

import time
from html import escape

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from gtolab.files import open_notebook
from gtolab.solver.progress import listen_by_default

PATIENCE = 1.0  # seconds before it appears


class CellProgress:
    """When the cell ends, its bar becomes an empty output, which the save hook drops."""

    def __init__(self) -> None:
        self._due: float | None = None  # None between cells
        self._output: DisplayHandle | None = None

    def start(self, *_: object) -> None:
        self._due = time.monotonic() + PATIENCE

    def report(self, fraction: float, text: str) -> None:
        if self._due is None or time.monotonic() < self._due:
            return
        bar = {"text/html": f'<progress value="{fraction:.3f}"></progress>&ensp;{escape(text)}'}
        if self._output:
            self._output.update(bar, raw=True)  # type: ignore[no-untyped-call]
        else:
            self._output = DisplayHandle()  # type: ignore[no-untyped-call]
            self._output.display(bar, raw=True)  # type: ignore[no-untyped-call]
        self._due = time.monotonic() + 0.2

    def finish(self, *_: object) -> None:
        if self._output:
            self._output.update({}, raw=True)  # type: ignore[no-untyped-call]
        self._due = self._output = None


CELL_PROGRESS = CellProgress()

if (shell := get_ipython()) and open_notebook():
    shell.events.register("pre_run_cell", CELL_PROGRESS.start)
    shell.events.register("post_run_cell", CELL_PROGRESS.finish)
    listen_by_default(CELL_PROGRESS.report)
    CELL_PROGRESS.start()  # for the cell that imports this
