"""Working on a whole tree with a few array operations."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gtolab.cards.tables import Floats

Array: TypeAlias = NDArray[Any]
Rows: TypeAlias = NDArray[np.intp]


def indices(numbers: ArrayLike) -> Rows:
    """An array to index with, even if it is empty."""
    return np.array(numbers, dtype=np.intp)


def adder(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], weights: Array | None = None) -> Any:
    """A matrix with ones, or `weights`, at (rows, columns), to add up rows. A small one is quicker dense."""
    places = indices(rows), indices(columns)
    weights = np.ones(len(places[0]), np.float32) if weights is None else weights
    if shape[0] * shape[1] <= 1000:
        matrix = np.zeros(shape, weights.dtype)
        np.add.at(matrix, places, weights)
        return matrix
    from scipy.sparse import csr_array

    return csr_array((weights, places), shape=shape)


class Scatter:
    """Adds values into given rows of an array, where a row may be named many times.

    >>> total = np.zeros((3, 1))
    >>> Scatter([2, 0, 2]).add(total, np.array([[1.0], [2.0], [4.0]]))
    >>> total.ravel().tolist()
    [2.0, 0.0, 5.0]
    """

    def __init__(self, rows: ArrayLike) -> None:
        self._rows, self._adder = indices(rows).ravel(), None
        distinct, places = np.unique(self._rows, return_inverse=True)
        if len(distinct) < len(places):
            self._rows = distinct
            self._adder = adder(places, np.arange(len(places)), (len(distinct), len(places)))

    def add(self, total: Array, values: Array) -> None:
        if self._adder is not None:
            values = self._adder @ values.reshape(self._adder.shape[1], -1)
        rows = total.take(self._rows, axis=0)  # twice as quick as `total[rows] += values`
        rows += values.reshape(rows.shape)
        total[self._rows] = rows


class Choices:
    """Decisions whose actions are consecutive rows of an array."""

    def __init__(self, sizes: Sequence[int]) -> None:
        counts = indices(sizes)
        self.first = counts.cumsum() - counts  # each decision's first row
        self.decision = np.repeat(np.arange(len(counts)), counts)  # each row's decision
        self._adder = adder(self.decision, np.arange(counts.sum()), (len(counts), counts.sum()))
        self._padded = self.first + np.minimum(np.arange(counts.max(initial=1))[:, None], counts - 1)

    def total(self, rows: Floats) -> Floats:
        """The sum over each decision's actions."""
        return self._adder @ rows  # type: ignore[no-any-return]

    def best(self, rows: Floats) -> Floats:
        """The maximum over each decision's actions."""
        return rows.take(self._padded, axis=0).max(axis=0)  # type: ignore[no-any-return]

    def first_best(self, rows: Floats) -> Floats:
        """1 for the first action that reaches its decision's maximum, and 0 for the others."""
        chosen = self.first[:, None] + rows.take(self._padded, axis=0).argmax(axis=0)
        return np.asarray(self.spread(chosen) == np.arange(len(rows))[:, None], dtype=float)

    def spread(self, rows: Array) -> Array:
        """Each decision's row, repeated for its actions."""
        return rows.take(self.decision, axis=0)

    def shares(self, rows: Floats) -> Floats:
        """The rows, scaled to sum to one at each decision."""
        totals: Floats = self.spread(self.total(rows))
        return np.divide(rows, totals, out=totals)
