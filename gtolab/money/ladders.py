"""Prize ladders that fall as a power of the place, with the power chosen so that they fill the pool:

prize[k] = least + (first - least) * (k^-a - paid^-a) / (1 - paid^-a)
"""

import numpy as np

from gtolab.errors import InputError
from gtolab.money.amounts import Floats

# By name: first place's share of the pool, and the least prize in entries' shares of the pool.
SHAPES = {"standard": (0.2, 1.5), "top-heavy": (0.3, 1.2), "flat": (0.1, 1.8)}
STEEPEST = 45.0  # at this power all places but one pay the same, to rounding


def ladder_shares(
    shape: str, entrants: int, paid: int, first_share: float | None, least_multiple: float | None
) -> Floats:
    """Each place's share of the prize pool. A figure that is None comes from the shape.

    A shape's figures give way where they do not suit the pool: three places cannot share it with 20% for
    first, and if half the entrants are paid, 1.5 entries each leaves no ladder. A reader's figures never do.

    >>> ladder_shares("standard", 20, 3, None, None).round(2).tolist()
    [0.5, 0.31, 0.19]
    """
    if shape == "satellite":
        return np.full(paid, 1 / paid)
    usual_first, usual_least = SHAPES[shape]
    first = usual_first if first_share is None else first_share
    if least_multiple is None:
        # A quarter of what first place leaves stays over, or the other places would all pay the same.
        least = min(usual_least / entrants, (1 - first) / max(paid - 1, 1) * 0.75, first)
    else:
        least = least_multiple / entrants
    if first_share is None and least_multiple is None:
        # Too few places to use up the pool, even on the gentlest usual curve: raise all prizes alike.
        used = min(least * paid + (first - least) * _curve(paid, 0).sum(), 1)
        first, least = first / used, least / used
    if least * paid > 1 + 1e-12:
        raise InputError(
            f"{paid:,} prizes of at least {least * entrants:g} entries each cost more than the {entrants:,} "
            f"entries in the pool. Pay fewer places, or give a least_multiple up to "
            f"{100 * entrants // paid / 100:g}."
        )

    def first_at(power: float) -> float:
        """The first prize that fills the pool; it grows with the power."""
        return float(least + (1 - least * paid) / _curve(paid, power).sum())

    lowest, highest = first_at(-STEEPEST * paid if first_share is not None else 0), first_at(STEEPEST)
    if first_share is None:
        first = min(max(first, lowest), highest)
    elif not lowest - 1e-9 <= first <= highest + 1e-9:
        span = f"{lowest:.1%}" if highest - lowest < 1e-9 else f"between {lowest:.1%} and {highest:.1%}"
        raise InputError(
            f"With {first:.1%} for first, {paid:,} places and a least prize of {least * entrants:.3g} "
            f"entries, the prizes cannot add up to the pool. Give a first_share of {span}."
        )
    low, high = -STEEPEST * paid, STEEPEST
    while high - low > 1e-14 * max(abs(low), 1):
        middle = (low + high) / 2
        low, high = (middle, high) if first_at(middle) < first else (low, middle)
    return least + (first_at(high) - least) * _curve(paid, high)


def _curve(paid: int, power: float) -> Floats:
    """(k^-a - paid^-a) / (1 - paid^-a) by place k, which falls from 1 to 0, without overflow for any a."""
    if paid == 1:
        return np.ones(1)
    height = np.log(paid / np.arange(1, paid + 1))
    if power == 0:
        return np.asarray(height / height[0])
    rise = np.expm1(-abs(power) * height)
    return np.asarray(rise / rise[0] * np.exp(max(power, 0) * (height - height[0])))
