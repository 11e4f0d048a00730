"""The output area of a widget: it calls a function and shows its panels, progress, warnings and errors.

JupyterLab hides what a widget's callback raises or prints, so everything has to be shown here.

A kernel hears nothing while it works. So all long work is a generator, which is run in turns, one to a
`yield`. The screen asks the browser for the next turn, and the browser's answer queues behind whatever the
reader has done meanwhile, which can cancel it.
"""

import inspect
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from html import escape
from typing import Any

import traitlets

from gtolab.errors import InputError
from gtolab.files import open_notebook
from gtolab.solver.progress import listening
from gtolab.views.frontend import Canvas
from gtolab.views.panels.page import WIDTH, Page
from gtolab.views.panels.showing import show
from gtolab.views.widgets.cell_progress import CELL_PROGRESS

PATIENCE = 0.5  # seconds before a progress bar appears
STOPPED = "Stopped before it was done."
STOPPED_ROUGH = "Stopped early, so this answer is rough. Move any control to solve again."


class Screen(Canvas):
    """Where results appear. With `drafts`, what a generator yields is marked as rough until it ends.

    >>> screen = Screen()
    >>> screen.run(lambda: "Fold.")
    >>> screen.page, screen.message, screen.crash
    (Fold., None, None)
    """

    notices: Any = traitlets.List().tag(sync=True)  # of ("error" or "warning", sentence)
    progress: Any = traitlets.List().tag(sync=True)  # fraction and text; empty when there is no bar
    going = traitlets.Bool(False).tag(sync=True)  # a generator has yielded, and has not ended
    rough = traitlets.Bool(False).tag(sync=True)  # what is shown is a draft
    turn = traitlets.Int(0).tag(sync=True)  # the number of the turn that is waiting, or 0

    page = Page([])
    message: str | None = None
    crash: Exception | None = None
    first: float = WIDTH
    on_rest: Callable[[], None] | None = None  # called once a new picture has stood for a moment

    def __init__(self, drafts: bool = False) -> None:
        super().__init__()
        self.drafts, self._turns = drafts, 0
        self._next_turn: Callable[[], None] = lambda: None
        self._answers = _answers(lambda: None)
        self._warnings: list[str] = []
        self._reported: list[Any] = []  # the latest progress, shown or not
        self.on_msg(lambda _, content, __: self.hear(content))

    def run(self, function: Callable[[], Any]) -> None:
        """Show what the function returns. If it fails, say why above the last picture, which fades.

        If it returns a generator, a reader sees each thing that it yields, with the progress that it reports
        and a Stop button. A bare `yield` only lets the reader be heard. Stop, or the next `run`, closes the
        generator. With no reader, it runs to its end at once.
        """
        self._answers.close()
        self._answers, self._warnings, self._reported = _answers(function), [], []
        self.page, self.message, self.crash = Page([]), None, None
        self._due = time.monotonic() + PATIENCE
        self.going = False
        self._take_turn()

    def stop(self) -> None:
        """End a generator's work, and keep what it has shown."""
        if self.going:
            self._warnings.append(STOPPED_ROUGH if self.rough else STOPPED)
            self._finish()

    def soon(self, action: Callable[[], None]) -> None:
        """Act once the reader's changes so far have all arrived, in place of any turn that is waiting."""
        if open_notebook():
            self.going = action == self._take_turn  # any other action abandons the generator
            self._turns += 1
            self._next_turn, self.turn = action, self._turns
        else:
            action()

    def hear(self, content: Mapping[str, Any]) -> None:
        """Act on a message from screen.js."""
        if self.turn and content.get("turn") == self.turn:
            self._next_turn()
            if self.turn == content["turn"]:
                self.turn = 0
        elif content.get("stop"):
            self.stop()
        elif content.get("rest") and self.on_rest and not self.turn:
            self.on_rest()

    def _take_turn(self) -> None:
        error, more, html, rough = None, False, self.html, self.rough
        with warnings.catch_warnings(record=True) as caught, listening(self._report):
            warnings.simplefilter("always")
            for for_programmers in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
                warnings.simplefilter("ignore", for_programmers)
            try:
                for result, more in self._answers:
                    if result is not None or not more:
                        html, self.page = _laid_out(result, self.first)
                    if self._reported[:1] != [1]:
                        break
                    self._reported = []  # the work has reported its end, so see at once whether that was all
                else:
                    more = False
                rough = more and self.drafts
            except InputError as problem:
                error = self.message = str(problem)
            except KeyboardInterrupt:
                if self.going:
                    self._warnings.append(STOPPED_ROUGH if rough else STOPPED)
                else:
                    error = "Stopped. Use any control or button to start again."
                more = False
            except Exception as problem:
                self.crash, error = problem, _explained(problem)
        self._warnings += [str(warning.message) for warning in caught]
        with self.hold_sync():
            self.html, self.rough = html, rough
            if more and error is None:
                self.progress, self.notices = self._reported, self._notices(None)
                self.soon(self._take_turn)
            else:
                self._finish(error)

    def _report(self, fraction: float, text: str) -> None:
        CELL_PROGRESS.report(fraction, text)  # while its cell first runs, the screen is not on the page yet
        self._reported = [float(fraction), text]
        if time.monotonic() >= self._due:
            self.progress, self._due = self._reported, time.monotonic() + 0.1

    def _finish(self, error: str | None = None) -> None:
        self._answers.close()
        with self.hold_sync():
            self.progress, self.going, self.turn = [], False, 0
            self.notices = self._notices(error)

    def _notices(self, error: str | None) -> list[tuple[str, str]]:
        errors = [] if error is None else [("error", error)]
        return errors + [("warning", sentence) for sentence in dict.fromkeys(self._warnings)]

    @property
    def shown(self) -> str:
        """Everything that is on the screen now."""
        return "\n".join([*(sentence for _, sentence in self.notices), self.html])


def _answers(function: Callable[[], Any]) -> Generator[tuple[Any, bool], None, None]:
    """Each result to show, and whether another may follow."""
    result = function()
    if inspect.isgenerator(result) and open_notebook():
        with closing(result):
            for better in result:
                yield better, True
    else:
        yield last_of(result), False


def last_of(result: Any) -> Any:
    """The last thing that a generator yields. Any other result stands for itself."""
    if not inspect.isgenerator(result):
        return result
    last = deque((item for item in result if item is not None), maxlen=1)
    return last[0] if last else None


def _laid_out(result: Any, first: float) -> tuple[str, Page]:
    """The HTML and the page of a function's panels. A dict among them holds tabs."""
    items = list(result) if isinstance(result, tuple | list) else [result]
    at = next((index for index, item in enumerate(items) if isinstance(item, Mapping)), None)
    if at is None:
        page = show(*items)
        return page.html(first), page
    above, tabs, below = show(*items[:at]), items[at], show(*items[at + 1 :])
    html = above.html(first)
    for name, panels in tabs.items():
        room = WIDTH if above.groups else first
        html += f'<section data-tab="{escape(str(name))}">{show(panels).html(room)}</section>'
    return html + below.html(), show(*items)


def _explained(problem: Exception) -> str:
    """The exception, and the last line of a notebook cell that it passed through."""
    frames = traceback.extract_tb(problem.__traceback__)
    ours = [frame for frame in frames if "ipykernel_" in frame.filename] or frames
    return f"The code stopped with {type(problem).__name__}: {problem}\nat: {ours[-1].line}"
