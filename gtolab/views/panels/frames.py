"""How a DataFrame is laid out and drawn. `tables.data_table` decides what is in each cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gtolab.views.panels.page import HALF
from gtolab.views.panels.scene import Anchor, Box, Polyline, Scene, Text, Tip, measure, wrapped
from gtolab.views.theme import FAINT, INK, MUTED, RULE

LINE, UNDER = 15, 11  # the heights of a line of text, and of the smaller figure under it


class Cell(NamedTuple):
    text: str
    under: str | None = None  # a smaller figure
    fill: str | None = None
    framed: bool = False
    tip: str = ""


class Column(NamedTuple):
    heading: str
    cells: Sequence[Cell]
    wordy: bool  # it holds text, which wraps and stands to the left
    labels: bool = False  # it holds the rows' labels

    def widths(self) -> tuple[float, float]:
        """The least that it needs, and the most that it can use."""
        texts = [measure(cell.text, 12, self.labels) for cell in self.cells]
        full = max([0, *texts, *(measure(cell.under or "", 10) for cell in self.cells)])
        word = max((measure(word, 12, True) for word in self.heading.split()), default=0)
        heading = max(measure(line, 12, True) for line in self.heading.split("\n"))
        least = min(full, 110 + full / 8, 220) if self.wordy else full
        return max(least, min(word, 140)) + 10, max(full, heading, 30) + 24


@dataclass(frozen=True)
class Frame:
    columns: Sequence[Column]
    heated: bool  # its figures lie on colours, so they are centred in cells of one width

    @cached_property
    def _widths(self) -> tuple[list[float], list[float]]:
        """Each column's least width, and its most."""
        widths = np.array([column.widths() for column in self.columns]).reshape(-1, 2)
        figures = [place for place, column in enumerate(self.columns) if not column.wordy]
        if self.heated and figures:
            widths[figures] = widths[figures].max(axis=0)
        return widths[:, 0].tolist(), widths[:, 1].tolist()

    @property
    def most(self) -> float:
        return sum(self._widths[1])

    @property
    def least(self) -> float:
        least, most = self._widths
        if any(column.wordy and wide > 260 for column, wide in zip(self.columns, most, strict=True)):
            return sum(most)  # sentences read better in long lines
        if HALF < sum(least) < 1.2 * HALF:
            return HALF  # smaller type, so that it can stand beside another
        return sum(least)

    def draw(self, width: float) -> Scene:
        least, most = self._widths
        slack = max((width - sum(least)) / max(sum(most) - sum(least), 1), 0)
        scale = min(1, width / max(sum(least), 1))
        widths = [low * scale + (high - low) * slack for low, high in zip(least, most, strict=True)]
        scene, frames = Scene(), []

        def rule(colour: str) -> None:
            scene.add(Polyline([(0, scene.height), (sum(widths), scene.height)], colour))

        if any(column.heading for column in self.columns):
            self._row(
                scene, [Cell(column.heading) for column in self.columns], widths, scale, is_heading=True
            )
            rule(FAINT)
        grouped = sum(column.labels for column in self.columns) > 1
        for number, row in enumerate(zip(*(column.cells for column in self.columns), strict=True)):
            if self.heated and grouped and number and row[0].text:
                rule(FAINT)
            frames += self._row(scene, row, widths, scale, is_heading=False)
            if not self.heated:
                rule(RULE)
        return Scene(scene.height + 2, [*scene.shapes, *frames])

    def _row(
        self, scene: Scene, row: Sequence[Cell], widths: Sequence[float], scale: float, is_heading: bool
    ) -> list[Box]:
        """Add a row at the bottom. Return the frames of its cells, which must lie over later rows."""
        size, ink = 12 * scale, MUTED if is_heading else INK
        bolds = [is_heading or column.labels for column in self.columns]
        texts = [
            wrapped(cell.text, width - 9 * scale, size, bold)
            for cell, width, bold in zip(row, widths, bolds, strict=True)
        ]
        extra = UNDER if any(cell.under is not None for cell in row) else 0
        x, y, height, frames = 0.0, scene.height, LINE * max(map(len, texts)) + 10 + extra, []
        for place, (cell, width, lines) in enumerate(zip(row, widths, texts, strict=True)):
            if cell.fill:
                scene.add(Box(x + 0.5, y + 0.5, width - 1, height - 1, cell.fill))
            anchor, indent = self._alignment(place, width)
            room = height if self.heated and cell.under is None else height - extra
            for number, line in enumerate(lines):
                level = y + room / 2 + LINE * (number - (len(lines) - 1) / 2)
                scene.add(Text(x + indent, level, line, size, ink, anchor, bolds[place]))
            if cell.under is not None:
                scene.add(Text(x + indent, y + height - 10, cell.under, 10 * scale, ink, anchor))
            if cell.framed:
                frames.append(Box(x + 1, y + 1, width - 2, height - 2, None, INK, 2, 2))
            if cell.tip:
                scene.add(Tip(x, y, width, height, cell.tip))
            x += width
        scene.height += height
        return frames

    def _alignment(self, place: int, width: float) -> tuple[Anchor, float]:
        if self.columns[place].wordy:
            return "start", 4
        if self.heated:
            return "middle", width / 2
        return "end", width - min(14, max(5, width - self._widths[0][place]))
