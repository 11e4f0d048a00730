"""What chips are worth: themselves, a share of the prizes, or that and a share of the bounties.

A value is what a seat holds after the hand. It has three parts: prizes, bounty now and bounties later.
Bounties are always whole; a knockout pays out only `cash_share` of one.
"""

import copy
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from gtolab.errors import InputError
from gtolab.money.amounts import Floats, amount, amounts
from gtolab.money.display import card, chips, ladder_text, money
from gtolab.money.harville import MOST_PLAYERS, checked_prizes, checked_stacks, ladder_for, prize_values
from gtolab.money.pots import Settlement, untouched
from gtolab.money.table import LEAST_STACK, MOST_SEATS, MOST_STACK, Table
from gtolab.text import quote

PARTS = ("prizes", "bounty now", "bounties later")


class Stakes(ABC):
    """What `ChipEV`, `Classic` and `PKO` have in common."""

    name: str
    model: str  # what it leaves out, in a sentence

    @property
    def unit(self) -> str:
        """What values are counted in: "bb", a currency, or "%" of the prize pool."""
        return "bb"

    @property
    def underlying(self) -> "Stakes":
        """The stakes that hold the prizes and bounties: these, or the ones inside a `Lookahead`."""
        return self

    @abstractmethod
    def parts(self, table: Table, settlement: Settlement) -> Floats:
        """Values by outcome, seat and part. Under chip EV the stack is the first part."""

    @abstractmethod
    def rates(self, table: Table) -> Floats:
        """What a big blind is worth to each seat: (value before the hand - prize locked up) / stack.

        Where nothing is left to play for, as in a satellite with every ticket won, the rate is 1.
        """


@dataclass(frozen=True)
class ChipEV(Stakes):
    """A chip is worth a chip, as in a cash game."""

    name = "chip EV"
    model = "Chip EV: every chip is worth the same, so prizes and bounties play no part."

    def parts(self, table: Table, settlement: Settlement) -> Floats:
        return _first_part(_stacks_after(table, settlement))

    def rates(self, table: Table) -> Floats:
        return np.ones(len(table.stacks))

    def _repr_html_(self) -> str:
        return card("Stakes: chip EV", [], self.model)


@dataclass(frozen=True, init=False, repr=False)
class _Prizes(Stakes):
    """A prize ladder and the stacks at other tables."""

    prizes: tuple[float, ...]
    field: tuple[float, ...]
    _: KW_ONLY
    currency: str = "$"

    def __init__(
        self, prizes: Iterable[float], field: Iterable[float] | None = None, *, currency: str = "$"
    ) -> None:
        if not isinstance(currency, str) or not re.fullmatch(r"[^\d\s{}]{1,4}", currency) or currency == "bb":
            raise InputError(
                f"The currency is {quote(currency)}. Give a sign or a code, such as '€' or 'CHF'."
            )
        if currency != "$":  # saved files hold `vars`, and name no currency for dollars
            vars(self).update(currency=currency)
        others = checked_stacks(() if field is None else field, "stacks in the field", MOST_PLAYERS)
        others = others[others > 0]  # a player who is already out finishes below everyone at the table
        for stack in (others.min(initial=1), others.max(initial=1)):
            amount(stack, "A stack in the field, in big blinds,", LEAST_STACK, MOST_STACK)
        vars(self).update(prizes=tuple(checked_prizes(prizes).tolist()), field=tuple(others.tolist()))

    @property
    def unit(self) -> str:
        return self.currency

    def parts(self, table: Table, settlement: Settlement) -> Floats:
        before, after = np.array(table.stacks), _stacks_after(table, settlement)
        return _first_part(prize_values(before, after, self.prizes_left(table), np.array(self.field)))

    def rates(self, table: Table) -> Floats:
        at_stake = self.parts(table, untouched(table))[0].sum(axis=1) - self.prizes_left(table).min()
        return np.where(at_stake > 0, at_stake / table.stacks, 1.0)

    def prizes_left(self, table: Table) -> Floats:
        """One prize for each player left, zeros included."""
        left = len(table.stacks) + len(self.field)
        return ladder_for(np.array(self.prizes[:left]), left)

    def _summary(self) -> str:
        field = f", {len(self.field):,} at other tables" if self.field else ""
        return f"{len(self.prizes):,} paid, {money(self.prizes[0], self.unit)} for first{field}"

    def rows(self) -> list[tuple[str, str]]:
        others = "none"
        if self.field:
            players = f"{len(self.field):,} player{'s' if len(self.field) > 1 else ''}"
            others = f"{players}, {chips(round(sum(self.field) / len(self.field), 1))} bb on average"
        return [("Prizes", ladder_text(self.prizes, self.unit)), ("Other tables", others)]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._summary()}>"

    def _repr_html_(self) -> str:
        return card(f"Stakes: {self.name}", self.rows(), self.model)


@dataclass(frozen=True, init=False, repr=False)
class Classic(_Prizes):
    """A tournament without bounties: `prizes` from first place down, and the `field` at other tables in bb.

    >>> Classic([50, 30, 20], field=[25, 40])
    <Classic: 3 paid, $50 for first, 2 at other tables>
    """

    name = "classic"
    model = (
        "Prizes are shared by ICM (Malmuth-Harville), which ignores skill, position and the blinds to come."
    )


@dataclass(frozen=True, init=False, repr=False)
class PKO(_Prizes):
    """A progressive knockout: prizes, and `bounties` (whole ones) on the seats in acting order.

    With a `field`, give `field_bounties` too: all of those players' bounties added up. A seat's value
    is its ICM prize + the cash that it wins in this hand + its share of all chips * all that is still on
    bounties. The winner holds every chip and so collects their own: no money is lost.

    >>> PKO([50, 30, 20], bounties=[10, 25, 10])
    <PKO: 3 paid, $50 for first, $45 in bounties, 50% in cash>
    """

    bounties: tuple[float, ...]
    field_bounties: float
    cash_share: float

    name = "PKO"
    model = (
        "Prizes are shared by ICM and future bounties in proportion to chips, which flatters big stacks and "
        "ignores skill, position and the blinds to come."
    )

    def __init__(
        self,
        prizes: Iterable[float],
        bounties: Iterable[float],
        field: Iterable[float] | None = None,
        field_bounties: float | None = None,
        cash_share: float = 0.5,
        *,
        currency: str = "$",
    ) -> None:
        super().__init__(prizes, field, currency=currency)
        if self.field and field_bounties is None:
            raise InputError(
                f"There is a field of {len(self.field):,} but no field_bounties. "
                "Give the sum of the whole bounties at other tables."
            )
        elsewhere = amount(0 if field_bounties is None else field_bounties, "field_bounties")
        if elsewhere and not self.field:
            raise InputError(
                f"field_bounties is {elsewhere:,.10g} but nobody is at another table. "
                "Give their stacks as field=, or leave field_bounties out."
            )
        vars(self).update(
            bounties=tuple(amounts(bounties, "bounties", MOST_SEATS).tolist()),
            field_bounties=elsewhere,
            cash_share=amount(cash_share, "The cash share", high=1),
        )

    def parts(self, table: Table, settlement: Settlement) -> Floats:
        pool = self.bounties_left(table)
        parts = super().parts(table, settlement)
        cash = self.cash_share * (settlement.knockouts @ np.array(self.bounties))  # outcome, seat
        chip_shares = settlement.stacks / (sum(table.stacks) + sum(self.field))
        parts[:, :, 1] = cash
        parts[:, :, 2] = chip_shares * (pool - cash.sum(axis=1, keepdims=True))
        return parts

    def with_bounties(self, bounties: Iterable[float]) -> "PKO":
        """The same event with other bounties at this table."""
        changed = copy.copy(self)
        vars(changed).update(bounties=tuple(amounts(bounties, "bounties", MOST_SEATS).tolist()))
        return changed

    def bounties_left(self, table: Table) -> float:
        """All the bounty money before the hand, at this table and elsewhere."""
        if len(self.bounties) != len(table.stacks):
            raise InputError(
                f"The bounties [{', '.join(f'{each:g}' for each in self.bounties)}] do not match the "
                f"{len(table.stacks)} seats. Give one for each of {', '.join(table.seats)}, in that order."
            )
        return sum(self.bounties) + self.field_bounties

    def _summary(self) -> str:
        pool = money(sum(self.bounties) + self.field_bounties, self.unit)
        return f"{super()._summary()}, {pool} in bounties, {self.cash_share:.0%} in cash"

    def rows(self) -> list[tuple[str, str]]:
        by_seat = ", ".join(money(bounty, self.unit) for bounty in self.bounties)
        rows = [*super().rows(), ("Whole bounties, by seat", by_seat)]
        if self.field:
            mean = money(self.field_bounties / len(self.field), self.unit)
            total = money(self.field_bounties, self.unit)
            rows.append(("Other bounties", f"{total} in all, {mean} on average"))
        return [*rows, ("Paid at a knockout", f"{self.cash_share:.0%} of the bounty")]


def check_spot(table: Any, stakes: Any) -> None:
    """Refuse anything but a table and stakes, in a reader's words."""
    if not isinstance(table, Table):
        raise InputError(f"The table is {quote(table)}. Give a Table, such as Table([25, 40, 18]).")
    if not isinstance(stakes, Stakes):
        raise InputError(
            f"The stakes are {quote(stakes)}. Give ChipEV(), Classic(...), PKO(...), "
            "or a Tournament's .stakes(table, left=...)."
        )


def _stacks_after(table: Table, settlement: Settlement) -> Floats:
    if settlement.stacks.shape[1] != len(table.stacks):
        raise InputError(f"A hand of {settlement.stacks.shape[1]} seats was not played at {table!r}.")
    return settlement.stacks


def _first_part(values: Floats) -> Floats:
    parts = np.zeros((*values.shape, len(PARTS)))
    parts[:, :, 0] = values
    return parts
