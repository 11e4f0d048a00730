"""Who sits where, with what. Chips are in big blinds, before posting; the last seat is the big blind.

A short stack pays an ordinary ante before its blind, but its blind before a big-blind ante. That kind of
ante joins the main pot, and does not count as a bet.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass

import numpy as np

from gtolab.errors import InputError
from gtolab.money.amounts import Floats, amount, amounts
from gtolab.money.display import card, chips
from gtolab.text import quote

LATE_SEATS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
_WITHOUT_SMALL_BLIND = ("LJ", "HJ", "CO", "BTN", "BB")
EARLY_SEATS = ("UTG", "UTG+1", "UTG+2", "UTG+3")  # the last only with nine seats and no small blind
MOST_SEATS = 9
LEAST_STACK, MOST_STACK = 1e-6, 1e9
DUST = 1e-12  # amounts closer than this share of their size are equal: 0.1 + 0.2 must cover 0.3


@dataclass(frozen=True, init=False, repr=False)
class Table:
    """Two to nine stacks in acting order, with the blinds and antes of one hand.

    `ante` is paid by every seat, `big_blind_ante` by the big blind alone (True means 1 bb).
    `small_blind=0` is a dead small blind: there is then no SB, and the button acts just before the BB.
    `names` only adds players' names to views.

    >>> table = Table([25, 40, 18, 33], ante=0.125)
    >>> table.seats
    ('CO', 'BTN', 'SB', 'BB')
    >>> table.covers("BTN", "BB"), table.covers("SB", "BB")
    (True, False)
    """

    stacks: tuple[float, ...]
    ante: float
    big_blind_ante: float
    small_blind: float
    names: tuple[str, ...] | None

    def __init__(
        self,
        stacks: Iterable[float],
        ante: float = 0,
        big_blind_ante: float = 0,
        small_blind: float = 0.5,
        names: Iterable[str] | None = None,
    ) -> None:
        given = amounts(stacks, "stacks at the table", MOST_SEATS).tolist()
        if len(given) < 2:
            raise InputError(f"The stacks are {given}. A table needs 2 to {MOST_SEATS} of them.")
        vars(self).update(
            stacks=tuple(given),
            ante=amount(ante, "The ante"),
            big_blind_ante=amount(big_blind_ante, "The big-blind ante"),
            small_blind=amount(small_blind, "The small blind, in big blinds,", high=1),
            names=None if names is None else _names(names, len(given)),
        )
        for seat, stack in zip(self.seats, given, strict=True):
            if not LEAST_STACK <= stack <= MOST_STACK:
                raise InputError(
                    f"The {seat}'s stack is {stack:g}. Give a stack in big blinds, from a millionth to a "
                    "billion, and leave out players with no chips."
                )

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats' names in acting order, counted back from the big blind."""
        count = len(self.stacks)
        late = LATE_SEATS if self.small_blind or count == 2 else _WITHOUT_SMALL_BLIND
        return EARLY_SEATS[: max(count - len(late), 0)] + late[-count:]

    @property
    def order_after_flop(self) -> tuple[int, ...]:
        """The seats' numbers from the first to act to the button, which heads-up is the SB."""
        count = len(self.stacks)
        button = count - 3 if self.small_blind and count > 2 else count - 2
        return (*range(button + 1, count), *range(button + 1))

    def index(self, seat: str) -> int:
        """Where a seat, named in any letter case, comes in the acting order."""
        name = seat.strip().upper() if isinstance(seat, str) else None
        if name not in self.seats:
            raise InputError(f"There is no seat {quote(seat)} here. The seats are {', '.join(self.seats)}.")
        return self.seats.index(name)

    @property
    def antes(self) -> Floats:
        """The ordinary ante that each seat paid."""
        return _read_only(np.minimum(self.stacks, self.ante))

    @property
    def blinds(self) -> Floats:
        """The live blind that each seat posted."""
        due = np.zeros(len(self.stacks))
        due[-2:] = self.small_blind, 1
        return _read_only(np.minimum(due, self.stacks - self.antes))

    @property
    def dead(self) -> Floats:
        """The big-blind ante that each seat paid: what the last one could afford after its blind."""
        due = np.zeros(len(self.stacks))
        due[-1] = self.big_blind_ante
        return _read_only(np.minimum(due, self.stacks - self.antes - self.blinds))

    @property
    def depths(self) -> Floats:
        """All that each seat can bet in this hand, its blind included."""
        depths, blinds = self.stacks - self.antes - self.dead, self.blinds
        # Exactly its blind for a seat that is all-in from posting, so that callers can test with ==.
        return _read_only(np.where(depths - blinds <= DUST * np.array(self.stacks), blinds, depths))

    def covers(self, seat: str, other: str) -> bool:
        """Whether `seat` can take all of `other`'s chips in this hand. Equal stacks cover each other."""
        first, second = self.index(seat), self.index(other)
        at_stake = self.depths + self.antes  # the antes tell apart two seats that have nothing left to bet
        return first != second and bool(at_stake[first] >= at_stake[second] * (1 - DUST))

    def __repr__(self) -> str:
        usual = {"ante": 0, "big_blind_ante": 0, "small_blind": 0.5}
        parts = [f"[{', '.join(f'{stack:.10g}' for stack in self.stacks)}]"]
        parts += [f"{key}={vars(self)[key]:.10g}" for key in usual if vars(self)[key] != usual[key]]
        parts += [f"names={list(self.names)!r}"] if self.names else []
        return f"Table({', '.join(parts)})"

    def _repr_html_(self) -> str:
        rows = [("Seat", *self.seats), *([("Player", *self.names)] if self.names else [])]
        rows.append(("Stack (bb)", *map(chips, self.stacks)))
        note = f"Stacks before posting. Blinds {chips(self.small_blind)} and 1 bb"
        note += f", ante {chips(self.ante)} bb each" if self.ante else ""
        note += f", big-blind ante {chips(self.big_blind_ante)} bb" if self.big_blind_ante else ""
        return card(f"A table of {len(self.stacks)}", rows, note + ".", align="right")


def _names(names: Iterable[str], seats: int) -> tuple[str, ...]:
    listed = isinstance(names, Iterable) and not isinstance(names, str | bytes | Mapping | Set)
    given = tuple(map(str, names)) if listed else ()
    if len(given) != seats:
        raise InputError(f"The names are {quote(names)}. Give a list of {seats}, one for each stack.")
    return given


def _read_only(array: Floats) -> Floats:
    array.flags.writeable = False
    return array
