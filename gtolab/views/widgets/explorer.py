"""`explore`: controls above a function's panels, redrawn whenever a control moves."""

import inspect
from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from gtolab.errors import InputError
from gtolab.views.panels.page import GAP, WIDTH, Bundle, Page, Panel
from gtolab.views.panels.scene import Box, Group, Scene
from gtolab.views.panels.showing import show
from gtolab.views.panels.tables import note
from gtolab.views.theme import INK, WASH
from gtolab.views.widgets.controls import Control
from gtolab.views.widgets.inputs import SIDE, RangeInput
from gtolab.views.widgets.kept_controls import KeptControls
from gtolab.views.widgets.screen import Screen, last_of
from gtolab.views.widgets.snapshots import PRIVATE, Snapshot

EXPLORERS: list["Explorer"] = []  # all that this kernel has made, for tests and benchmarks
CHANGED = "Not at the defaults"


class Explorer:
    """A function with its controls. Calling it calls the function, and gives its last panels."""

    def __init__(
        self, function: Callable[..., Any], controls: dict[str, Control], follows_drag: bool, name: str = ""
    ) -> None:
        self.function, self.controls, self.follows_drag = function, controls, follows_drag
        self.name = name or function.__name__  # what its work is kept by
        self.screen = Screen(drafts=True)
        self.kept = KeptControls(self.name, controls)
        self._busy = False
        for parameter, control in controls.items():
            control.name(parameter)
            control.observe(self._moved)
            if not follows_drag:
                control.widget.continuous_update = False
        button = ipywidgets.Button(description="Reset", tooltip="Put every control back where it started")
        button.on_click(lambda _: self.reset())
        self.changed = ipywidgets.Label().add_class("gtolab-changed")
        grids = [control.widget for control in controls.values() if isinstance(control, RangeInput)]
        others = [control.widget for control in controls.values() if control.widget not in grids]
        if len(grids) == 1:
            self.screen.first = WIDTH - SIDE - GAP
        bar = [
            ipywidgets.Box(others).add_class("gtolab-controls"),
            self.changed,
            button.add_class("gtolab-reset"),
        ]
        self.widget = ipywidgets.Box([ipywidgets.Box(bar).add_class("gtolab-bar"), *grids, self.screen])
        self.widget.add_class("gtolab-explorer").add_class("gtolab-fit")
        Snapshot(self._repr_mimebundle_, self.screen)
        self.refresh()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return last_of(self.function(*args, **kwargs))

    @property
    def shown(self) -> str:
        return self.screen.shown

    @property
    def message(self) -> str | None:
        """The sentence of the InputError on screen."""
        return self.screen.message

    @property
    def crash(self) -> Exception | None:
        """Any other exception that the last call raised."""
        return self.screen.crash

    @property
    def private(self) -> bool:
        """Whether the screen may show the reader's own hands or real players' names."""
        return any(control.private for control in self.controls.values())

    def reset(self) -> None:
        """Put every control back, and draw once."""
        self.refresh(reset=True)

    def _moved(self) -> None:
        if self._busy:  # a control that is reset, restored, or follows another, calls back too
            return
        if self.follows_drag:
            self.refresh()
        else:
            self.screen.soon(self.refresh)

    def refresh(self, reset: bool = False) -> None:
        def call() -> Any:
            try:
                self.kept.restore_once()
                for control in self.controls.values():
                    control.follow(self.controls)
                    if reset:
                        control.reset()
            finally:  # what cannot be read is the reader's work too
                self.kept.save(forget=reset)
                self.changed.value = "" if all(c.at_start() for c in self.controls.values()) else CHANGED
            return self.function(**{name: control.get() for name, control in self.controls.items()})

        self._busy = True
        try:
            self.screen.run(call)
        finally:
            self._busy = False

    def page(self) -> Page:
        """What is on screen, with the controls' values, as it is saved."""
        saved = [control.saved() for control in self.controls.values()]
        saved += [CHANGED] if self.changed.value else []
        settings = "   ·   ".join(item.replace(" ", "\xa0") for item in saved if isinstance(item, str))

        def draw(width: float) -> Scene:
            words = Scene()
            words.write(settings, width - 20, 12.5, INK)
            height = words.height + 12
            return Scene(height, [Box(0, 0, width, height, WASH, radius=6), Group(10, 6, words.shapes)])

        bar = Panel(draw, "; ".join(item for item in saved if isinstance(item, str))) if settings else None
        pairs = zip(self.controls.values(), saved, strict=False)
        grids = [item for c, item in pairs if isinstance(c, RangeInput) and isinstance(item, Panel)]
        tables = [item for item in saved if isinstance(item, Panel) and item not in grids]
        # Warnings may quote a solver's last digits, so the summary only counts them.
        notices = [
            note(words) if kind == "error" else note(words).summarised("A warning")
            for kind, words in self.screen.notices
        ]
        if self.screen.rough and self.screen.going:
            notices.append(note("A rough answer: this picture was saved before the solve had finished."))
        first, *rest = self.screen.page.groups or [[]]
        return show(bar, tables, notices, [*grids, *first], *rest)

    def __repr__(self) -> str:
        return repr(self.page())

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return (PRIVATE if self.private else self.page()).bundle(self.widget)


def explore(*, on_release: bool = False, **controls: Control) -> Callable[[Callable[..., Any]], Explorer]:
    """Show the decorated function's panels, with a control for each named parameter.

    A slow function should take `on_release=True`: it then runs when a slider is let go. It may also
    be a generator, whose panels are shown at each `yield`.

    >>> from gtolab.views import slider
    >>> @explore(stack=slider(5, 50, start=10, unit="bb"))
    ... def price(stack):
    ...     return f"A call needs {(stack - 2.5) / (2 * stack):.1%}."
    >>> price
    Stack: 10 bb
    A call needs 37.5%.
    """
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise InputError(f"{name}={control!r} is not a control. Try {name}=slider(5, 50, start=10).")

    def decorate(function: Callable[..., Any]) -> Explorer:
        try:
            inspect.signature(function).bind(**controls)
        except TypeError as problem:
            raise InputError(
                f"The controls ({', '.join(controls)}) must match the parameters of "
                f"{function.__name__}: {problem}."
            ) from None
        explorer = Explorer(function, controls, follows_drag=not on_release)
        EXPLORERS.append(explorer)
        if get_ipython():
            display(explorer)  # type: ignore[no-untyped-call]
        return explorer

    return decorate
