"""The editable payoff table."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gtolab.errors import InputError, InputWarning, warn
from gtolab.readers import read_matrix
from gtolab.readers.cells import one_number
from gtolab.saddle import MatrixGame
from gtolab.views.frontend import static
from gtolab.views.panels.page import Panel
from gtolab.views.panels.tables import data_table
from gtolab.views.widgets.controls import Control, Input


class _Payoffs(Input):
    _esm = static("matrix.js")  # its value is the names and the cells, all as they were typed


class _MatrixInput(Control):
    def __init__(self, start: MatrixGame, label: str | None, percent: bool, resizable: bool) -> None:
        super().__init__(_Payoffs(view={"resizable": resizable}), start, label, "%" if percent else "")
        self.scale = 100 if percent else 1
        self.widget.add_class("gtolab-wide" if resizable or start.payoffs.shape[1] > 3 else "gtolab-tall")
        self.widget.on_msg(lambda _, pasted, __: self.paste(**pasted))
        self.set(start)

    def paste(self, text: str, row: int, column: int) -> None:
        """Put a block of cells in the table from this cell on, or replace the table if it is one itself."""
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            try:
                self._place(read_matrix(text).payoffs, self.scale if "%" in text else 1, row, column)
                problems = [str(warning.message) for warning in caught]
            except InputError as problem:
                problems = [f"Nothing was pasted. {problem}"]
        self.widget.send({"problem": " ".join(problems)})

    def _place(self, block: pd.DataFrame, scale: int, row: int, column: int) -> None:
        value, unnamed = self.widget.value, MatrixGame(block.to_numpy()).payoffs
        size = (len(value["rows"]), len(value["columns"]))
        named = [not block.index.equals(unnamed.index), not block.columns.equals(unnamed.columns)]
        is_game = (row, column) == (0, 0) and min(block.shape) > 1 and self.widget.view["resizable"]
        if any(named) or block.shape == size or is_game:
            row, column, shape = 0, 0, block.shape
            if shape != size:  # the old names belong to another game
                value = value | {"rows": unnamed.index, "columns": unnamed.columns}
        else:
            shape = (max(size[0], row + block.shape[0]), max(size[1], column + block.shape[1]))
            if shape != block.shape:
                warn("The paste filled part of the table. The other cells are as they were.")
        if shape != size and not self.widget.view["resizable"]:
            raise InputError(f"The block does not fit: this table has {size[0]} rows and {size[1]} columns.")
        if self.scale == 100 and scale == 1 and block.abs().to_numpy().max() <= 1:
            warn("The pasted numbers were read as fractions, so 0.2 is 20%.")
            scale = 100
        spare = MatrixGame(np.zeros(shape)).payoffs  # for the names of new rows and columns
        rows = block.index if named[0] else [*value["rows"], *spare.index[len(value["rows"]) :]]
        columns = block.columns if named[1] else [*value["columns"], *spare.columns[len(value["columns"]) :]]
        cells = np.full(np.maximum(size, shape), "", dtype=object)
        cells[: size[0], : size[1]] = value["cells"]
        for (down, across), payoff in np.ndenumerate(block.to_numpy()):
            cells[row + down, column + across] = f"{payoff * scale:.12g}"
        self._write(rows, columns, cells[: shape[0], : shape[1]])

    def get(self) -> MatrixGame:
        rows, columns, cells = (self.widget.value[part] for part in ("rows", "columns", "cells"))
        payoffs = [
            [self._number(cell, row, column) for column, cell in zip(columns, line, strict=True)]
            for row, line in zip(rows, cells, strict=True)
        ]
        return MatrixGame(payoffs, rows=rows, columns=columns)

    def _number(self, cell: str, row: str, column: str) -> float:
        if not (found := one_number(cell, three_decimals=True)):
            raise InputError(
                f"The payoff of {row} against {column} is {cell!r}. Type a number, such as 52.5."
            )
        number, unit = found
        return number / (100 if unit == "%" else self.scale)

    def set(self, value: MatrixGame | Sequence[Sequence[float]]) -> None:
        payoffs = (value if isinstance(value, MatrixGame) else MatrixGame(value)).payoffs
        cells = [[f"{cell * self.scale:.12g}" for cell in row] for row in payoffs.to_numpy()]
        self._write(payoffs.index, payoffs.columns, cells)

    def restore(self, state: Any) -> None:
        match state:
            case {"rows": [*rows], "columns": [*columns], "cells": [*cells]} if rows and columns:
                shape = (len(rows), len(columns))
            case _:
                raise InputError("it is not a payoff table")
        if np.array(cells, dtype=object).shape != shape:
            raise InputError("it is not a payoff table")
        if shape != self.start.payoffs.shape and not self.widget.view["resizable"]:
            raise InputError("the table is of another size")
        self._write(rows, columns, cells)

    def _write(self, rows: Iterable[Any], columns: Iterable[Any], cells: Iterable[Iterable[Any]]) -> None:
        self.widget.value = {
            "rows": list(map(str, rows)),
            "columns": list(map(str, columns)),
            "cells": [list(map(str, row)) for row in cells],
        }

    def ends(self) -> tuple[MatrixGame, MatrixGame]:
        """A table of ties, and one in which the first row dominates."""
        payoffs = self.start.payoffs
        names = {"rows": list(payoffs.index), "columns": list(payoffs.columns)}
        falling = np.linspace(1, 0, payoffs.size).reshape(payoffs.shape)
        return MatrixGame(np.zeros(payoffs.shape), **names), MatrixGame(falling, **names)

    def saved(self) -> str | Panel:
        try:
            payoffs = self.get().payoffs
        except InputError:
            return f"{self.label}: not a table"
        return data_table(payoffs * self.scale, title=self.label, format="{:g}" + self.unit)


def matrix_input(
    start: MatrixGame | Sequence[Sequence[float]],
    *,
    label: str | None = None,
    percent: bool = False,
    resizable: bool = False,
) -> Control:
    """A payoff table to edit, names included. The function receives a MatrixGame.

    With `percent`, 0.2 shows and is typed as 20. With `resizable`, rows and columns can come and go.
    """
    return _MatrixInput(
        start if isinstance(start, MatrixGame) else MatrixGame(start), label, percent, resizable
    )
