"""The controls of an explorer: sliders, choices and text boxes."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets
import traitlets

from gtolab.errors import InputError
from gtolab.views.frontend import PatientWidget
from gtolab.views.panels.page import Panel
from gtolab.views.theme import written

Options = Iterable[Any] | Mapping[str, Any]


class Input(PatientWidget):
    """The widget of a control with a face of its own."""

    description = traitlets.Unicode().tag(sync=True)
    continuous_update = traitlets.Bool(True).tag(sync=True)
    value: Any = traitlets.Any().tag(sync=True)
    view: Any = traitlets.Dict().tag(sync=True)  # what the kernel tells the browser to show


class Control:
    """A widget with a value. `get` gives what the explorer's function receives.

    The reader's work is kept through `state` and `restore`. A subclass overrides them unless the widget's
    `value` is JSON, is all that there is to keep, and fits whenever it has the right type.
    """

    opening: Any = None  # the state before the reader's work is restored

    def __init__(self, widget: Any, start: Any, label: str | None, unit: str = "") -> None:
        self.widget, self.start, self.label, self.unit = widget, start, label or "", unit
        widget.add_class("gtolab-control").add_class("mathjax_ignore")
        self.name("")

    def name(self, name: str) -> None:
        """Take the parameter's name as the label, if none was given."""
        self.label = self.label or (name[0].upper() + name[1:] if len(name) > 1 else name).replace("_", " ")
        self.widget.description = f"{self.label} ({self.unit})" if self.unit else self.label

    def get(self) -> Any:
        return self.widget.value

    def set(self, value: Any) -> None:
        self.widget.value = value

    def reset(self) -> None:
        self.set(self.start)

    def state(self) -> Any:
        """What the reader has entered, readable or not, as JSON: lists and not tuples."""
        return self.widget.value

    def restore(self, state: Any) -> None:
        """Take up a `state` that any edition of the lesson kept. Raise InputError if it does not fit."""
        if not isinstance(state, type(self.state())):
            raise InputError("it is of another kind")
        self.widget.value = state

    @property
    def private(self) -> bool:
        """Whether it holds real players' names, which must stay out of a saved notebook."""
        return False

    def at_start(self) -> bool:
        return bool(self.state() == self.opening)

    def ends(self) -> tuple[Any, Any]:
        """Two extreme values, for tests."""
        return "", self.start

    def observe(self, callback: Callable[[], None]) -> None:
        """Call back whenever the reader, or `set`, changes the value."""
        self.widget.observe(lambda _: callback(), "value")

    def follow(self, controls: Mapping[str, "Control"]) -> None:
        """Catch up with the controls on which this one depends."""

    def saved(self) -> str | Panel:
        """How the value appears in the saved picture."""
        words = " ".join(str(self.get()).split())
        return f"{self.label}: {words}" if len(words) <= 120 else f"{self.label}: {words[:120]}…"


def called_with(controls: Mapping[str, Control], function: Callable[..., Any]) -> Any:
    """Call a function with the values of the controls that its parameters name."""
    return function(**{name: controls[name].get() for name in inspect.signature(function).parameters})


def _with_unit(value: Any, unit: str) -> str:
    if not isinstance(value, int | float) or isinstance(value, bool):
        return str(value)
    number = written(value, ",.10g")
    return {"$": f"${number}", "%": f"{number}%"}.get(unit, f"{number} {unit}".strip())


class _Slider(Control):
    scale = 1  # a percentage is 0 to 100 on screen, so that it can be typed, and a fraction in the function

    def get(self) -> Any:
        value = self.widget.value
        return value if isinstance(value, int) else round(value / self.scale, 10)

    def set(self, value: Any) -> None:
        self.widget.value = round(value * self.scale, 10)

    def state(self) -> Any:
        return self.get()

    def restore(self, state: Any) -> None:
        low, high = self.ends()
        if not isinstance(state, int | float) or not low <= state <= high:
            raise InputError("it is off the slider")
        if isinstance(self.widget.value, int) and state != int(state):
            raise InputError("the slider takes whole numbers")
        self.set(state)

    def ends(self) -> tuple[Any, Any]:
        low, high = self.widget.min, self.widget.max
        return (low, high) if self.scale == 1 else (round(low / self.scale, 10), round(high / self.scale, 10))

    def saved(self) -> str:
        return f"{self.label}: {_with_unit(self.widget.value, self.unit)}"


class _Choice(Control):
    """The widget holds only labels, so that the values can be anything."""

    values: dict[str, Any]
    source: Callable[..., Options] | None = None

    def offer(self, values: dict[str, Any]) -> None:
        if not values:
            raise InputError(f"There is nothing to choose for {self.label or 'this control'!r}.")
        self.values, chosen = values, self.widget.value
        if tuple(values) != tuple(self.widget.options):
            with self.widget.hold_sync():
                self.widget.options = tuple(values)
                self.widget.value = (
                    chosen if chosen in values else self._label(self.start, next(iter(values)))
                )

    def _label(self, value: Any, otherwise: str | None = None) -> str:
        labels = [label for label, known in self.values.items() if known is value or _equal(known, value)]
        if not labels and isinstance(value, str) and value in self.values:
            return value
        if not labels and otherwise is None:
            raise InputError(f"{value!r} is not among the options, which are {', '.join(self.values)}.")
        return labels[0] if labels else str(otherwise)

    def follow(self, controls: Mapping[str, Control]) -> None:
        if self.source:
            self.offer(_labelled(called_with(controls, self.source)))
            self.start = self.get() if self.start is None else self.start

    def get(self) -> Any:
        return self.values.get(self.widget.value)

    def set(self, value: Any) -> None:
        self.widget.value = self._label(value)

    def restore(self, state: Any) -> None:
        if not isinstance(state, str) or state not in self.values:
            raise InputError("it is not among the options")
        self.widget.value = state

    def at_start(self) -> bool:
        return not self.values or self.widget.value == self._label(self.start, next(iter(self.values)))

    def reset(self) -> None:
        if self.values:
            self.widget.value = self._label(self.start, next(iter(self.values)))

    def ends(self) -> tuple[Any, Any]:
        values = list(self.values.values())
        return values[0], values[-1]

    def saved(self) -> str:
        return f"{self.label}: {self.widget.value}"


def _equal(a: Any, b: Any) -> bool:
    same = a == b
    return bool(same) if getattr(same, "ndim", 0) == 0 else False  # arrays compare cell by cell


def _labelled(options: Options, unit: str = "") -> dict[str, Any]:
    if isinstance(options, Mapping):
        return {str(label): value for label, value in options.items()}

    def label(value: Any) -> str:
        if isinstance(value, tuple):  # a line
            return ", ".join(map(str, value)) or "first to act"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return _with_unit(100 * value if unit == "%" else value, unit)

    return {label(value): value for value in options}


def _choosing(widget: Any, values: dict[str, Any], start: Any, label: str | None) -> _Choice:
    control = _Choice(widget, start, label)
    control.offer(values)
    if start is not None:
        control.set(start)
    control.start = control.get()
    return control


def slider(
    low: float | Options,
    high: float | None = None,
    *,
    start: Any = None,
    step: float | None = None,
    label: str | None = None,
    unit: str = "",
    percent: bool = False,
) -> Control:
    """A slider from low to high, or over a list of values, or over a dict of labels and values.

    With `percent`, give fractions; the reader sees percentages.

    >>> slider(5, 50, start=10, unit="bb").get(), slider(0, 1, start=0.2, percent=True).get()
    (10, 0.2)
    >>> slider([10, 100, 1000], start=100).ends()
    (10, 1000)
    """
    unit = "%" if percent else unit
    if isinstance(low, Iterable):
        values, widget = _labelled(low, unit), ipywidgets.SelectionSlider(options=[""])
        if any(len(words) > 6 for words in values):
            widget.add_class("gtolab-words")
        return _choosing(widget, values, start, label)
    start = low if start is None else start
    if high is None or not (low <= start <= high and low < high) or (step is not None and step <= 0):
        raise InputError(
            f"A slider from {low} to {high} cannot start at {start}{f' in steps of {step}' if step else ''}. "
            "Give the lower end, the higher end and a start between them, as in slider(5, 50, start=10)."
        )
    scale = 100 if percent else 1
    whole = not percent and all(isinstance(number, int) for number in (low, high, start, step or 1))
    whole = whole and (step is not None or high - low > 1)
    least, most, value = (round(number * scale, 10) for number in (low, high, start))
    if step is None:  # a power of ten that gives twenty steps or more, and lands on the start
        stride = 10.0 ** math.floor(math.log10((most - least) / 20))
        stride = min(max(stride, 1) if whole else stride, 10.0 ** -_decimals(value - least, most - least))
    else:
        stride = round(step * scale, 10)
    kind = ipywidgets.IntSlider if whole else ipywidgets.FloatSlider
    digits = _decimals(stride, least, value)
    widget = kind(value=value, min=least, max=most, step=stride, readout_format=f".{digits}f")
    control = _Slider(widget, start, label, unit)
    control.scale = scale
    return control


def _decimals(*numbers: float) -> int:
    return max(len(f"{number:.6f}".rstrip("0").partition(".")[2]) for number in numbers)


def choice(
    options: Options | Callable[..., Options], *, start: Any = None, label: str | None = None
) -> Control:
    """One of a list of values, or of a dict of labels and values.

    The options may be a function, whose parameters name earlier controls; they then follow those controls.

    >>> choice({"Classic": 0, "PKO": 0.5}, start="PKO").get()
    0.5
    """
    if callable(options):
        control = _Choice(ipywidgets.Dropdown(), start, label)
        control.values, control.source = {}, options
        return control
    values = _labelled(options)
    fits = sum(len(name) + 2.5 for name in values) <= 38
    return _choosing(ipywidgets.ToggleButtons() if fits else ipywidgets.Dropdown(), values, start, label)


def text(start: str = "", *, label: str | None = None, lines: int = 1, placeholder: str = "") -> Control:
    """A text box. One line counts on Enter or on leaving it; several lines count as they change."""
    if lines == 1:
        widget = ipywidgets.Text(start, placeholder=placeholder, continuous_update=False)
    else:
        widget = ipywidgets.Textarea(start, placeholder=placeholder, rows=lines)
    if lines > 1 or len(start) > 38:
        widget.add_class("gtolab-wide")
    return Control(widget, start, label)
