"""What seats are worth, and what they risk against each other.

A bubble factor weighs an all-in's downside against its upside, with nothing in the pot but the two stacks,
so that it compares with the articles' figures. A large enough bounty takes it under 1.
"""

from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from gtolab.errors import InputError
from gtolab.money.pots import FOLDED, settle, untouched
from gtolab.money.stakes import Stakes, check_spot
from gtolab.money.table import Table
from gtolab.text import quote

Factors = TypeVar("Factors", float, np.ndarray, "pd.Series[float]", pd.DataFrame)

NOISE = 1e-12  # a change of less than this share of a value cannot be told from rounding


def seat_values(table: Table, stakes: Stakes) -> "pd.Series[float]":
    """What each seat is worth before the hand: big blinds under chip EV, money otherwise.

    >>> from gtolab.money import Classic
    >>> seat_values(Table([50, 30, 20]), Classic([70, 30])).round(2).to_dict()
    {'BTN': 45.18, 'SB': 32.25, 'BB': 22.57}
    """
    check_spot(table, stakes)
    values = stakes.parts(table, untouched(table))[0].sum(axis=1)
    return pd.Series(values, index=list(table.seats), name=f"value ({stakes.unit})")


def bubble_factors(table: Table, stakes: Stakes) -> pd.DataFrame:
    """Value lost over value gained when the row seat plays for stacks against the column seat.

    The factor is infinite if there is something to lose and nothing to win, and 1 if there is neither.

    >>> from gtolab.money import Classic
    >>> bubble_factors(Table([50, 30, 20]), Classic([70, 30])).round(2)
          BTN    SB    BB
    BTN   NaN  1.23  1.12
    SB   1.72   NaN  1.14
    BB   1.44  1.20   NaN
    """
    check_spot(table, stakes)
    seats, bare = len(table.stacks), Table(table.stacks)
    winner, loser = np.indices((seats, seats)).reshape(2, -1, 1)  # a seat against itself moves no chips
    seat = np.arange(seats)
    ranks = np.where(seat == winner, 0, np.where(seat == loser, 1, FOLDED))
    settlement = settle(bare, np.where(ranks < FOLDED, bare.depths, 0), ranks)
    values = stakes.parts(table, settlement).sum(axis=2).reshape(seats, seats, seats)  # winner, loser, seat

    row, column = np.indices((seats, seats))
    now, won, lost = values[row, row, row], values[row, column, row], values[column, row, row]
    gain, loss = (np.where(abs(change) > NOISE * now, change, 0) for change in (won - now, now - lost))
    factors = np.divide(loss, gain, out=np.where(loss > 0, np.inf, 1.0), where=gain != 0)
    np.fill_diagonal(factors, np.nan)
    return pd.DataFrame(factors, index=list(table.seats), columns=list(table.seats))


def risk_premium(bubble_factor: Factors) -> Factors:
    """How far above 50% the break-even equity of an all-in lies. Takes a factor or a table of them.

    >>> risk_premium(3.0)
    0.25
    """
    factor: Any = np.array(bubble_factor) if isinstance(bubble_factor, list | tuple) else bubble_factor
    numbers = np.asarray(factor)
    if numbers.dtype.kind not in "iuf" or (numbers < 0).any():
        raise InputError(
            f"The bubble factor is {quote(numbers)}. Give a number of 0 or more; "
            "a factor below 1 is a negative risk premium."
        )
    return cast(Factors, 0.5 - 1 / (factor + 1))  # BF / (BF + 1) - 1/2, in a form that takes infinity
