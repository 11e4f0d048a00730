"""Panels, and how they flow into rows. The live page and the saved picture share this layout."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import accumulate
from typing import Any

from gtolab.views.frontend import Canvas
from gtolab.views.panels.scene import Group, Scene, to_png, to_svg
from gtolab.views.theme import INK

WIDTH = 820  # what JupyterLab leaves of a 1,280 px window with the file browser open
GAP = 20
HALF, THIRD = (WIDTH - GAP) // 2, (WIDTH - 2 * GAP) // 3
_MARGIN = 12

Bundle = tuple[dict[str, Any], dict[str, Any]]  # a notebook output: its data and its metadata


@dataclass(frozen=True, repr=False)
class Panel:
    """One picture, which can be drawn at any width from `least` to `most`.

    `summary` is its result in rounded numbers: the alternative text, and what notebook tests compare.
    """

    draw: Callable[[float], Scene]
    summary: str
    title: str = ""
    subtitle: str = ""
    least: float = WIDTH
    most: float = WIDTH

    def summarised(self, summary: str) -> "Panel":
        """The same picture with another summary, for numbers whose last digits depend on the processor."""
        return replace(self, summary=summary)

    def png(self) -> bytes:
        return Page([[self]]).png()

    def __repr__(self) -> str:
        return ": ".join(filter(None, [self.title, self.summary]))

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return Page([[self]])._repr_mimebundle_()


@dataclass(frozen=True, repr=False)
class Page:
    """Groups of panels. Each group starts a new row, and wraps."""

    groups: Sequence[Sequence[Panel]]

    def html(self, first: float = WIDTH) -> str:
        """One SVG a row. The first row has only `first` to itself if a control stands beside it."""
        parts = []
        for room, row in self._rows(first):
            scene, _ = _row_scene(row, room)
            label = escape(" ".join(map(repr, row)))
            style = "clear:both" if room == WIDTH else f"float:right;width:{room / WIDTH:.1%}"
            parts.append(
                f'<svg viewBox="-1 0 {room + 2} {scene.height + 14:.0f}" style="{style}" role="img" '
                f'aria-label="{label}">{to_svg(scene.shapes)}</svg>'
            )
        return "".join(parts)

    def png(self) -> bytes:
        """The page as a PNG file, on white."""
        return self._picture()[0]

    def bundle(self, widget: Any) -> Bundle:
        """A notebook output: the live widget, the picture for where no kernel runs, and the summary."""
        png, width, cuts = self._picture()
        data = {"text/plain": repr(self), "image/png": base64.b64encode(png).decode()}
        # JupyterLab marks a picture that needs a light background, and custom.css darkens it by that mark.
        about = {"width": width, "alt": repr(self), "cuts": cuts}
        return data | view_of(widget), {"image/png": about, "needs_background": "light"}

    def __repr__(self) -> str:
        return "\n".join(filter(None, (repr(panel) for group in self.groups for panel in group)))

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return self.bundle(Canvas(html=self.html()))

    def _picture(self) -> tuple[bytes, int, list[str]]:
        """The PNG, its width, and where an exported page may cut it up for a phone.

        Each row's cuts are its top, and then the left edge of each of its panels.
        """
        shapes, cuts, top, widest = [], [], float(_MARGIN), 0.0
        for room, row in self._rows(WIDTH):
            scene, widths = _row_scene(row, room)
            shapes.append(Group(_MARGIN, top, scene.shapes))
            lefts = accumulate((width + GAP for width in widths[:-1]), initial=_MARGIN - GAP // 2)
            cuts.append(" ".join(map(str, [round(top) - 7, *lefts])))
            top, widest = top + scene.height + 14, max(widest, sum(widths) + GAP * (len(row) - 1))
        width = round(widest) + 2 * _MARGIN
        return to_png(shapes, width, round(top)), width, cuts

    def _rows(self, room: float) -> list[tuple[float, Sequence[Panel]]]:
        rows = []
        for rest in self.groups:
            while rest:
                room = room if rest[0].least <= room else WIDTH
                count = 1
                while count < len(rest) and _needed(rest[: count + 1]) <= room:
                    count += 1
                if count == 3 and [panel.least <= THIRD for panel in rest[3:5]] in ([True], [True, False]):
                    count = 2  # four grids read better as two pairs
                rows.append((room, rest[:count]))
                rest, room = rest[count:], WIDTH
        return rows


def view_of(widget: Any) -> dict[str, Any]:
    """The part of a notebook output that shows a live widget."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view}


def _needed(row: Sequence[Panel]) -> float:
    return sum(panel.least + GAP for panel in row) - GAP


def _row_scene(row: Sequence[Panel], room: float) -> tuple[Scene, list[int]]:
    """Panels side by side with their pictures level, and their widths: as nearly equal as they allow."""
    low, high = 0.0, room
    for _ in range(16):
        level = (low + high) / 2
        widths = [min(max(level, panel.least), panel.most, room) for panel in row]
        low, high = (level, high) if sum(widths) + GAP * (len(row) - 1) <= room else (low, level)
    whole_widths = [round(width) for width in widths]
    headings = [Scene() for _ in row]
    for heading, panel, width in zip(headings, row, whole_widths, strict=True):
        heading.write(panel.title, width, 13.5, INK, bold=True)
        heading.write(panel.subtitle, width)
    top = max(heading.height + 6 if heading.height else 0 for heading in headings)
    scene, x = Scene(), 0.0
    for heading, panel, width in zip(headings, row, whole_widths, strict=True):
        body = panel.draw(width)
        scene.add(Group(x, 0, heading.shapes), Group(x, top, body.shapes))
        scene.height, x = max(scene.height, top + body.height), x + width + GAP
    return scene, whole_widths
