"""matplotlib figures as panels: ours, which are drawn on demand, and a reader's own."""

import io
import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gtolab.views.panels.page import WIDTH, Panel
from gtolab.views.panels.scene import Drawing, Scene, measure, wrapped
from gtolab.views.theme import FAINT, INK, MUTED, Format, written

PIXELS = 100  # CSS pixels to the inch
POINTS = 72 / PIXELS  # points to the pixel
SMALL = 8  # points: the size of a chart's text


def literal(text: str) -> str:
    """Text that matplotlib will not take for a formula."""
    return text.replace("$", r"\$")


@contextmanager
def _saving() -> Iterator[None]:
    """Text stays text, ids repeat from run to run, and a rare letter is left to the browser's fonts."""
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "gtolab", "savefig.bbox": None}
    settings["figure.constrained_layout.use"] = False  # or saving adds it, and draws twice from then on
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def _svg(figure: Figure, width: float) -> str:
    """The figure as a group for a page's SVG."""
    file = io.StringIO()
    with _saving():
        figure.savefig(file, format="svg", dpi=2 * PIXELS)
    shapes = file.getvalue().partition("</style>")[2].partition("</defs>")[2].rpartition("</svg>")[0]
    shapes = re.sub(r'<g id="[^"]*"', "<g", shapes)
    # A marker's outline is coloured again at each use, and only there can the dark theme's rules reach it.
    shapes = re.sub(r'(<path id="[^>]*)stroke: #\w+;?', r"\1", shapes)
    prefix = f"c{zlib.crc32(shapes.encode()):x}"  # all the pictures of a notebook share one space of ids
    shapes = re.sub(r'( id="|href="#|url\(#)(?=[^<>]*>)', rf"\1{prefix}", shapes)
    scale = width / (72 * figure.get_figwidth())
    return (
        f'<g class="gtolab-figure" fill="{INK}" transform="scale({scale:.4f})">'
        f"{shapes.replace('xlink:href=', 'href=')}</g>"
    )


def _png(figure: Figure, width: float) -> bytes:
    file = io.BytesIO()
    with _saving():
        figure.savefig(file, format="png", dpi=2 * width / figure.get_figwidth())
    return file.getvalue()


def _drawing(figure: Callable[[], Figure], width: float, height: float) -> Drawing:
    return Drawing(width, height, lambda: _svg(figure(), width), lambda: _png(figure(), width))


def course_of(name: str, values: Any, format: Format | None = None) -> str:
    """A line's summary: its first, last and mean value."""
    known = values[np.isfinite(values)]
    if not len(known):
        return f"{name} empty".lstrip()
    first, last, mean = (written(float(n), format or ".3g") for n in (known[0], known[-1], known.mean()))
    return f"{name} {first} to {last}, mean {mean}".lstrip()


def figure_panel(figure: Any) -> Panel:
    """Any figure. Its summary is its titles and the course of each labelled line."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)  # or the notebook would show it a second time
    across, down = (PIXELS * figure.get_size_inches()).tolist()
    told = [figure.get_suptitle()]
    for axes in figure.axes:
        told += [axes.get_title("left"), axes.get_title("center")]
        for line in axes.lines:
            if not line.get_label().startswith("_"):
                told.append(course_of(line.get_label(), np.asarray(line.get_ydata(orig=False))))

    def draw(width: float) -> Scene:
        height = width * down / across
        return Scene(height, [_drawing(lambda: figure, width, height)])

    summary = "; ".join(filter(None, told)) or "A figure"
    return Panel(draw, summary, least=min(0.7 * across, WIDTH), most=min(across, WIDTH))


class ShownFigure(Figure):
    """A figure that shows itself at the end of a cell, without pyplot."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return figure_panel(self)._repr_mimebundle_(**options)


@cache
def _reused_axes(kind: str) -> Any:
    """One figure for each kind of chart, since new axes and ticks cost more than the drawing."""
    return _new_axes(Figure(dpi=PIXELS, constrained_layout=False, frameon=False), kind)


def _new_axes(figure: Figure, kind: str) -> Any:
    axes = figure.add_subplot(projection="3d" if kind == "surface" else None, facecolor="none")
    axes.tick_params(labelsize=SMALL, color=FAINT, labelcolor=MUTED)
    return axes


@dataclass(frozen=True)
class Key:
    """An entry of a legend: a line in matplotlib's style "-" or "--", or else a patch."""

    label: str
    colour: str
    style: Any = ""

    def handle(self) -> Artist:
        if self.style:
            return Line2D([], [], color=self.colour, linestyle=self.style, linewidth=2)
        return Patch(facecolor=self.colour)


@dataclass(frozen=True)
class Plot:
    """What a chart draws. `paint` must set everything that another chart of its `kind` may have changed."""

    kind: str
    paint: Callable[[Any], None]
    height: float  # of the axes, in pixels
    keys: Sequence[Key] = ()
    y_label: str = ""

    def scene(self, width: float) -> Scene:
        """For a page, which sets the legend and the y label above the axes in its own type."""
        scene = Scene()
        lines = [key for key in self.keys if key.style]
        dashed = [key.label for key in lines if key.style == "--"]
        scene.legend([(key.label, key.colour) for key in lines], width, 4, dashed)
        scene.legend([(key.label, key.colour) for key in self.keys if not key.style], width)
        scene.height += 2
        scene.write(self.y_label, width, 11.5)
        height = self.height if self.kind == "surface" else self.height + 52
        scene.add(_drawing(lambda: self._reused(width, height), width, height)._replace(y=scene.height))
        scene.height += height
        return scene

    def _reused(self, width: float, height: float) -> Figure:
        axes = _reused_axes(self.kind)
        for artist in [*axes.lines, *axes.collections, *axes.patches, *axes.texts]:
            artist.remove()
        axes.containers.clear()
        figure: Figure = axes.figure
        figure.set_size_inches(width / PIXELS, height / PIXELS)
        if self.kind == "surface":
            axes.set_position((0, 0.05, 1, 0.95))
            self.paint(axes)
            return figure

        def fit(left: float, bottom: float) -> None:
            across, up = width - left - 18, height - bottom - 9
            axes.set_position((left / width, bottom / height, across / width, up / height))
            axes.xaxis.set_label_coords(0.5, (2 - bottom) / up)
            axes.yaxis.set_label_coords(0, 0.5)

        fit(36, 43)  # near enough for placing labels
        self.paint(axes)
        axes.xaxis.label.set_verticalalignment("bottom")
        widest = max((measure(name, 12) for name in _tick_names(axes.yaxis)), default=0)
        deepest = max((name.count("\n") for name in _tick_names(axes.xaxis)), default=0)
        label = axes.get_xlabel()
        fit(widest + 10, 26 + 13 * deepest + (17 + 13 * label.count("\n") if label else 0))
        return figure

    def whole(self, title: str, subtitle: str, width: float) -> Figure:
        """A new figure, with its heading and legend."""
        figure = ShownFigure((width / PIXELS, (self.height + 140) / PIXELS), PIXELS, layout="constrained")
        axes = _new_axes(figure, self.kind)
        self.paint(axes)
        if self.kind == "surface":  # the layout leaves no room for a 3-D plot's labels
            axes.set_box_aspect((1, 1, 0.7), zoom=0.9)
        if title:
            heading = literal("\n".join(wrapped(title, 0.85 * width, 13.5, True)))
            figure.suptitle(heading, x=0.01, ha="left", fontsize=9.5, fontweight="bold")
        if subtitle:
            heading = literal("\n".join(wrapped(subtitle, 0.8 * width)))
            axes.set_title(heading, fontsize=SMALL, fontweight="normal", color=MUTED)
        upright = axes.zaxis if self.kind == "surface" else axes.yaxis
        upright.set_label_text(literal("\n".join(wrapped(self.y_label, self.height))), fontsize=SMALL)
        if self.keys:
            room = max(measure(key.label) for key in self.keys) + 65
            figure.legend(
                [key.handle() for key in self.keys],
                [literal(key.label) for key in self.keys],
                loc="outside lower center",
                ncols=max(1, int(width // room)),
                fontsize=SMALL,
            )
        return figure


def _tick_names(axis: Any) -> list[str]:
    names = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())
    return [name.replace(r"\$", "$") for name in names]


@dataclass(frozen=True, repr=False, kw_only=True)
class Chart(Panel):
    """A panel drawn by matplotlib."""

    plot: Plot
    taken: list[Figure] = field(default_factory=list)  # the reader's figure, once asked for

    @property
    def figure(self) -> Figure:
        """A matplotlib figure of its own, to change or save. From then on the chart shows that figure."""
        if not self.taken:
            self.taken.append(self.plot.whole(self.title, self.subtitle, self.most))
        return self.taken[0]

    def as_shown(self) -> Panel:
        return figure_panel(self.figure).summarised(repr(self)) if self.taken else self


def chart(plot: Plot, summary: str, title: str, subtitle: str, most: float = 640) -> Chart:
    return Chart(plot.scene, summary, title, subtitle, 340, most, plot=plot)
