"""Tables, paragraphs and headline numbers."""

import math
import numbers
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.money.display import money_format
from gtolab.views.panels.frames import Cell, Column, Frame
from gtolab.views.panels.page import HALF, THIRD, WIDTH, Page, Panel
from gtolab.views.panels.scene import Box, Scene, Text, measure, shortened
from gtolab.views.theme import BLUE, INK, MUTED, NAMED, PAPER, WASH, Format, heat_colours, written

MOST_CELLS = 2000
Formats = Format | Mapping[Any, Format] | None


def note(text: str, *, title: str = "", small: bool = False, beside: bool = False) -> Panel:
    """A paragraph, on a row of its own unless it may stand `beside` other panels. It has no markup."""

    def draw(width: float) -> Scene:
        scene = Scene()
        scene.write(text, width, *((12, MUTED) if small else (14, INK)))
        return scene

    return Panel(draw, text, title, least=THIRD if beside else WIDTH)


def headline(
    figures: Mapping[str, Any], *, format: Formats = None, colours: Mapping[str, str] | None = None
) -> Panel:
    """A row of big figures, each under its label. `colours` fills some of the cards, by label.

    >>> headline({"Equity needed": 0.375, "Verdict": "call"}, format=".1%")
    Equity needed 37.5%; Verdict call
    """
    texts = {str(label): _cell(value, format, label) for label, value in figures.items()}

    def draw(width: float) -> Scene:
        scene, x = Scene(54), 0.0
        for label, figure in texts.items():
            card = min(width, max(measure(label), measure(figure, 21, bold=True), 100) + 28)
            if x + card > width:
                x, scene.height = 0, scene.height + 62
            y = scene.height - 54
            fill = NAMED[colours[label]] if colours and label in colours else None
            small, big = (PAPER, PAPER) if fill else (MUTED, INK)
            scene.add(Box(x, y, card, 54, fill or WASH, radius=6), Box(x, y + 10, 3, 34, fill or BLUE))
            scene.add(Text(x + 14, y + 15, shortened(label, card - 28), 12, small))
            scene.add(Text(x + 14, y + 36, shortened(figure, card - 28, 21, True), 21, big, bold=True))
            x += card + 8
        return scene

    return Panel(draw, "; ".join(f"{label} {figure}" for label, figure in texts.items()))


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _cell(value: Any, formats: Formats, *keys: Any) -> str:
    if isinstance(formats, Mapping):
        formats = next((formats[key] for key in keys if key in formats), None)
    if _is_number(value):
        return written(value, formats)
    return "" if value is None or value is pd.NA else str(value)


def heat_scale(values: Any, heat: Any) -> tuple[float, float]:
    """The least and greatest of the numbers or tables in `heat`; of the values themselves if it is True."""
    parts = [values] if isinstance(heat, bool) else heat if isinstance(heat, list | tuple) else [heat]
    pooled = np.concatenate([np.ravel(np.asarray(part, dtype=float)) for part in parts])
    pooled = pooled[np.isfinite(pooled)]
    return (float(pooled.min()), float(pooled.max())) if len(pooled) else (0, 1)


def _labels(key: Any) -> list[str]:
    return [_cell(part, None) for part in (key if isinstance(key, tuple) else (key,))]


def data_table(
    data: "pd.DataFrame | pd.Series[Any]",
    *,
    title: str = "",
    subtitle: str = "",
    format: Formats = None,
    heat: Any = False,
    centre: float | None = None,
    second: pd.DataFrame | None = None,
    second_format: Formats = None,
    highlight: Iterable[tuple[Any, Any]] | pd.DataFrame = (),
    index: bool = True,
) -> Panel:
    """A DataFrame or Series as a table. Columns of text wrap.

    `format` is one for all cells, or a dict by column or by row. `heat` colours the numbers: True, or
    (low, high), or a list of the tables that share a scale; about a `centre`, lower is orange and higher
    blue. `second` puts a smaller figure under each one. `highlight` frames (row, column) cells, or those
    that are True in a table.

    >>> data_table(pd.DataFrame({"BB": [1.27, 1.5]}, index=["BTN", "SB"]), format=".2f")
    BB | BTN: 1.27 | SB: 1.50
    """
    frame = data.to_frame("" if data.name is None else data.name) if isinstance(data, pd.Series) else data
    if frame.size > MOST_CELLS:
        raise InputError(f"A table of {frame.size:,} cells is too big to draw. Pick {MOST_CELLS:,} or fewer.")
    index = index and (frame.index.name is not None or not frame.index.identical(pd.RangeIndex(len(frame))))
    heated = heat is not False or centre is not None
    rows, values = list(frame.index), frame.to_numpy(dtype=object)
    if isinstance(highlight, pd.DataFrame):
        highlight = [(r, c) for c in highlight.columns for r in highlight.index[highlight[c].to_numpy(bool)]]
    framed = set(highlight)
    seconds = None if second is None else second.reindex_like(frame).to_numpy(dtype=object)
    fills = _heat(values, heat, centre) if heated else np.full(values.shape, None)
    stubs = [_labels(row) if index else [] for row in rows]

    def cell(i: int, j: int) -> Cell:
        row, column = rows[i], frame.columns[j]
        text = _cell(values[i, j], format, column, row)
        under = None if seconds is None else _cell(seconds[i, j], second_format, column, row)
        tip = f"{', '.join(stubs[i] + _labels(column))}\n{text}  {under or ''}".strip()
        return Cell(text, under, fills[i, j], (row, column) in framed, tip if heated and text else "")

    body = []
    for j, column in enumerate(frame.columns):
        wordy = any(isinstance(value, str) for value in values[:, j])
        body.append(Column("\n".join(_labels(column)), [cell(i, j) for i in range(len(rows))], wordy))
    laid_out = Frame([*(_label_columns(frame.index) if index else []), *body], heated)
    heading = min(max(measure(title, 13.5, True), measure(subtitle)) + 2, HALF)
    least, most = min(max(laid_out.least, 200), WIDTH), min(max(laid_out.most, heading, 200), WIDTH)
    return Panel(laid_out.draw, _summary(stubs, body), title, subtitle, least, most)


def _heat(values: NDArray[Any], heat: Any, centre: float | None) -> NDArray[Any]:
    """A colour for each value that is a number, and None for the rest."""
    amounts = np.array([value if _is_number(value) else np.nan for value in values.flat], dtype=float)
    colours = np.array(heat_colours(amounts, *heat_scale(amounts, heat), centre), dtype=object)
    colours[np.isnan(amounts)] = None
    return colours.reshape(values.shape)


def _label_columns(index: "pd.Index[Any]") -> list[Column]:
    """A column for each level of the index. An outer label stands only in the first row of its group."""
    stubs, columns = [_labels(row) for row in index], []
    for level, name in enumerate(index.names):
        cells, is_outer = [], level < index.nlevels - 1
        for before, stub in pairwise([[], *stubs]):
            repeats = is_outer and stub[: level + 1] == before[: level + 1]
            cells.append(Cell("" if repeats else stub[level]))
        columns.append(Column(str(name or ""), cells, wordy=True, labels=True))
    return columns


def _summary(stubs: list[list[str]], body: list[Column]) -> str:
    lines = [", ".join(column.heading.replace("\n", " ") for column in body)]
    for i, stub in enumerate(stubs):
        label = f"{' '.join(stub)}:" if stub else ""
        lines.append(f"{label} {', '.join(column.cells[i].text for column in body if column.cells[i].text)}")
    return " | ".join(filter(None, lines))


def accuracy(solution: Solution, line: tuple[str, ...] | None = None) -> tuple[str, str]:
    """The exploitability for the picture, and a bound on it that is the same on every processor.

    With a line, they are those of the solve that gives the play there.
    """
    gap = solution.accuracy if line is None else solution.accuracy_at(*line)
    figure = (
        np.format_float_positional(gap, 2, fractional=False, trim="-") if gap >= 1e-6 else "under 0.000001"
    )
    bound = solution.tolerance
    if not bound or gap > bound:
        bound = 10.0 ** math.ceil(math.log10(max(gap, 1e-6)))
    return f"Exploitability {figure} bb", f"within {np.format_float_positional(bound, trim='-')} bb"


def title_of(game: Game) -> str:
    return f"{game.name[:1].upper()}{game.name[1:]}, {game.stakes.name}"


def solution_summary(solution: Solution) -> Page:
    """Each seat's value and what its best response would gain, with what the model leaves out."""
    game, values, gains, rates = solution.game, solution.values, solution.gains, solution.rates
    frame = pd.DataFrame(
        {"Stack": list(game.table.stacks), "Value after the hand": values}, index=values.index
    )
    formats = {
        "Stack": "{:,.4g} bb",
        "Value after the hand": "{:,.4f} bb",
        "Best response gains": "{:.5f} bb",
    }
    frame["Best response gains"] = gains
    unit = game.stakes.unit
    if unit != "bb":
        frame["Gain in money"], frame["1 bb is worth"] = gains * rates, rates
        formats |= {
            "Value after the hand": money_format(unit),
            "Gain in money": money_format(unit, 4),
            "1 bb is worth": money_format(unit),
        }
    figure, bound = accuracy(solution)
    coarse = money_format(unit, 2 if unit == "bb" else 0)
    summary = ", ".join(f"{seat} {written(value, coarse)}" for seat, value in values.items())
    table = data_table(frame, title=title_of(game), subtitle=figure, format=formats)
    notes = [note("\n".join(solution.notes), small=True)] if solution.notes else []
    return Page([[table.summarised(f"{summary}; {bound}"), *notes]])


def to_csv(frame: pd.DataFrame) -> str:
    """A table as CSV, in which no text can be taken for a formula by a spreadsheet.

    >>> to_csv(pd.DataFrame({"stack": [-1.5]}, index=["=Ann"])).splitlines()
    [',stack', "'=Ann,-1.5"]
    """

    def safe(value: Any) -> Any:
        risky = isinstance(value, str) and value.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
        return "'" + value if risky else value

    frame = frame.map(safe).rename(index=safe, columns=safe).rename_axis(index=safe, columns=safe)
    return frame.to_csv(lineterminator="\n")
