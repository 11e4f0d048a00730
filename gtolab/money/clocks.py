"""The Malmuth-Harville model as an integral, which is exact for any field and needs no sampling.

Give each player a clock that rings after an exponential time, at a rate equal to their stack. The clocks
ring in the model's finishing order, first place first. So

    value of i = integral over t of  s_i exp(-s_i t) * E[prize after as many places as others have rung by t]

`field_values` takes that integral for every player of a large field. `table_values` takes it for a few seats
and many outcomes, with the other tables folded into the ladder once. Ladders here have no trailing zeros.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.chebyshev import chebpts1, chebvander
from numpy.typing import NDArray

from gtolab.money.amounts import Floats

Complexes = NDArray[np.complex128]

TAIL = 36.0  # chances below exp(-TAIL), which is 2e-16, are left out
STEP = 0.24  # of the trapezoid rule; the tests compare with exact sums
BLOCK = 4096  # times x outcomes in one pass, so that the work stays in the processor's cache


def field_values(stacks: Floats, ladder: Floats) -> Floats:
    """Every player's value. Stacks are positive."""
    times, widths = _times(stacks.sum(), stacks.min(), len(stacks), len(ladder))
    values = np.zeros(len(stacks))
    for time, width, (factors, weights) in zip(
        times, widths, _counts(stacks, ladder, times, 1), strict=False
    ):
        # Dividing a player's own factor out of the product leaves the count of the others.
        prize = ((weights[0] * factors.prod(axis=1)) @ np.reciprocal(factors)).real
        values += width * stacks * np.exp(-stacks * time) * np.maximum(prize, 0)
    return values


def table_values(stacks: Floats, ladder: Floats, field: Floats) -> Floats:
    """Values by outcome and seat, for stacks by outcome and seat. A seat with no chips gets nothing here."""
    seats = stacks.shape[1]
    least = stacks.min(where=stacks > 0, initial=np.inf)
    # Rounding the bounds outwards lets the next hand at this table find its fold in the cache.
    chips, floor = 2.0 ** math.ceil(math.log2(stacks.sum(axis=1).max())), 256.0 ** (math.log2(least) // 8)
    if len(field):
        times, ladders = _folded(ladder.tobytes(), field.tobytes(), seats, chips, floor)
    else:
        times, widths = _times(chips, least, seats, len(ladder))
        ladders = np.concatenate([ladder, np.zeros(seats)])[:seats, None] * widths
    needed = np.searchsorted(times, TAIL / least) + 1
    times, ladders = times[:needed], ladders[:, :needed]
    size = max(BLOCK // len(times), 1)
    return np.concatenate([_seats(stacks[i : i + size], times, ladders) for i in range(0, len(stacks), size)])


def _seats(stacks: Floats, times: Floats, ladders: Floats) -> Floats:
    """The integral for one block of outcomes, by a backward and a forward pass over the seats."""
    # The floor on the exponent keeps products clear of subnormal numbers, which are slow.
    silent = np.exp(np.maximum(stacks.T[:, :, None] * -times, -2 * TAIL))  # seat, outcome, time
    rung = 1 - silent
    # prizes[seat][k]: the seat's expected prize if k of the seats before it have rung.
    prizes = [ladders[:, None, :]]  # k, outcome, time
    for seat in range(len(silent) - 1, 0, -1):
        prize = prizes[0][:-1] * silent[seat]
        prize += prizes[0][1:] * rung[seat]
        prizes.insert(0, prize)
    chances = np.zeros(silent.shape)  # k, outcome, time: that k of the seats so far have rung
    chances[0] = 1
    values = np.empty(stacks.shape)
    for seat, prize in enumerate(prizes):
        so_far = chances[: seat + 1]
        moved = so_far * rung[seat]
        so_far *= silent[seat]
        values[:, seat] = np.vecdot(so_far, prize).sum(axis=0)
        if seat + 1 < len(prizes):
            chances[1 : seat + 2] += moved
    return values * stacks


@lru_cache(maxsize=128)
def _folded(prizes: bytes, others: bytes, seats: int, chips: float, least: float) -> tuple[Floats, Floats]:
    """The times, and by (k, time) the expected prize of a seat that rings after k others at its table.

    The other tables do not change within a hand, so this serves every outcome. Widths are multiplied in.
    """
    ladder, field = np.frombuffer(prizes), np.frombuffer(others)
    times, widths = _times(chips + field.sum(), least, seats + len(field), len(ladder))
    expected = [
        (weights @ factors.prod(axis=1)).real for factors, weights in _counts(field, ladder, times, seats)
    ]
    used = len(expected)
    times, ladders = times[:used], np.maximum(np.transpose(expected), 0) * widths[:used]

    # In a large field the prizes are gone before the table's clocks have run far. The table's part of the
    # integrand is then a polynomial to rounding, so its values at a few Chebyshev points stand for the rest.
    degree = math.ceil(math.sqrt(TAIL * chips * times[-1])) + 5
    if degree < used:
        points = chebpts1(degree + 1)
        spread = chebvander(2 * times / times[-1] - 1, degree) @ np.linalg.inv(chebvander(points, degree))
        times, ladders = (points + 1) / 2 * times[-1], ladders @ spread
    return times, np.ascontiguousarray(ladders)


def _times(chips: float, least: float, players: int, paid: int) -> tuple[Floats, Floats]:
    """Times and widths for the trapezoid rule, from the start until the least stack has surely rung.

    By the time that k clocks have rung the integrand changes over 1/sqrt(k) in log time, and k matters only
    up to the places paid. So sqrt(time) goes up in even steps at first and log(time) later, which is a sinh.
    Steps shrink doubly exponentially towards zero, so that the rule has no error from that end.
    """
    knee = math.sqrt(min(paid, 0.65 * players) + 4)
    u = np.arange(-2.8, knee * math.asinh(math.sqrt(TAIL * chips / least) / knee) + 2 * STEP, STEP)
    bend = np.exp(-np.minimum(u, 2 * TAIL))
    y = np.logaddexp(0, u - bend)
    slope = -np.expm1(-y) * (1 + bend)  # dy/du
    return (knee * np.sinh(y / knee)) ** 2 / chips, STEP * knee * np.sinh(2 * y / knee) * slope / chips


def _counts(
    stacks: Floats, ladder: Floats, times: Floats, shifts: int
) -> Iterator[tuple[Complexes, Complexes]]:
    """For each time until no prize is in reach, the number of rung clocks in Fourier form.

    The product of `factors[frequency, player]` over players is that number's characteristic function, and
    its sum against `weights[shift, frequency]` has E[ladder[number + shift]] as its real part. The number
    lies in a narrow window and its function dies fast, so some 30 frequencies serve any field.
    """
    ladders = sliding_window_view(np.concatenate([ladder, np.zeros(len(stacks) + shifts + 1)]), shifts).T
    for time in times:
        rung = -np.expm1(-stacks * time)
        mean, variance = rung.sum(), rung @ (1 - rung)
        reach = TAIL / 3 + math.sqrt(TAIL**2 / 9 + 2 * TAIL * variance)  # by Bernstein's inequality
        low = max(int(mean - reach) - 1, 0)
        if low >= len(ladder):
            return
        size = (min(int(mean + reach) + 1, len(stacks)) - low + 1) | 1  # odd, so that no factor is ever zero
        turns = np.expm1(2j * np.pi / size * np.arange(size // 2 + 1))
        turns = turns[(variance - 0.25) * -turns.real < TAIL]
        weights = np.fft.rfft(np.roll(ladders[:, low : low + size], low, axis=1))[:, : len(turns)] * (
            2 / size
        )
        weights[:, 0] /= 2  # every other frequency also stands for its mirror image
        factors = turns[:, None] * rung
        factors += 1
        yield factors, weights
