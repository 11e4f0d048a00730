"""Tournament presets, so that nobody types 200 stacks: an event gives the stakes at any stage."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from numbers import Real
from statistics import NormalDist

import numpy as np

from gtolab.errors import InputError
from gtolab.money.amounts import Floats, amount, whole
from gtolab.money.display import card, ladder_text, money
from gtolab.money.harville import MOST_PLAYERS, checked_prizes
from gtolab.money.ladders import SHAPES, ladder_shares
from gtolab.money.stakes import PKO, ChipEV, Classic, check_spot
from gtolab.money.table import LEAST_STACK, MOST_STACK, Table
from gtolab.text import quote

MOST_ENTRANTS = 1_000_000
MOST_SPREAD = 2
KNOCKOUTS = {
    "progressive": "A progressive knockout",
    "plain": "A plain knockout",
    "mystery": "A mystery bounty",
}


@dataclass(frozen=True, init=False, repr=False)
class Tournament:
    """An event: its prizes, its bounties, and the field at any stage. The buy-in is net of rake.

    `paid` is 15% of the entrants unless given. `bounty_share` of each buy-in goes to the player's bounty and
    the rest to prizes; `cash_share` of a bounty is paid at the knockout. `ladder` is "standard", "top-heavy",
    "flat" or "satellite". `first_share` (of the prize pool) and `least_multiple` (of one entry's share of it)
    adjust the first three. In a PKO the top two prizes are averaged, since the winner also keeps their
    own bounty. `prizes=` gives a ladder in money, which is used as it stands.

    `knockout` is "progressive", "plain" (a fixed bounty, all paid in cash) or "mystery" (the bounty pool is
    put into an envelope for each paid player, and knockouts pay only once everyone left is paid).

    >>> event = Tournament(entrants=200, buy_in=200, paid=30, bounty_share=0.5)
    >>> event.stakes(Table([30] * 8), left=32)
    <PKO: 30 paid, $3,170 for first, 24 at other tables, $8,000 in bounties, 50% in cash>
    >>> event.classic().stakes(Table([30] * 8), left=32)
    <Classic: 30 paid, $8,000 for first, 24 at other tables>
    """

    entrants: int
    buy_in: float
    paid: int
    bounty_share: float
    cash_share: float
    ladder: str | tuple[float, ...]  # a shape's name, or the prizes that were given
    first_share: float | None
    least_multiple: float | None
    knockout: str

    def __init__(
        self,
        entrants: int = 200,
        buy_in: float = 200,
        paid: int | None = None,
        bounty_share: float = 0.5,
        cash_share: float | None = None,
        ladder: str | Iterable[float] = "standard",
        first_share: float | None = None,
        least_multiple: float | None = None,
        prizes: Iterable[float] | None = None,
        knockout: str = "progressive",
    ) -> None:
        if knockout not in tuple(KNOCKOUTS):
            raise InputError(f"There is no knockout {quote(knockout)}. Give {', '.join(KNOCKOUTS)}.")
        if cash_share is None:
            cash_share = 0.5 if knockout == "progressive" else 1
        elif knockout != "progressive" and cash_share != 1:
            raise InputError(f"A {knockout} knockout pays the whole bounty in cash. Leave out cash_share=.")
        entrants = whole(entrants, "The number of entrants", 2, MOST_ENTRANTS)
        if prizes is None and isinstance(ladder, str):
            ladder = ladder.strip().lower().replace(" ", "-").replace("_", "-")
            if ladder not in (*SHAPES, "satellite"):
                raise InputError(
                    f"There is no ladder {quote(ladder)}. Give {', '.join(SHAPES)} or satellite."
                )
            places = max(round(0.15 * entrants), 1)
        else:
            ladder = tuple(checked_prizes(ladder if prizes is None else prizes).tolist())  # type: ignore[arg-type]
            places = len(ladder)
        paid = whole(places if paid is None else paid, "The number of places paid", 1, entrants)
        if isinstance(ladder, tuple) and paid != places:
            raise InputError(f"{paid:,} places are paid but {places:,} prizes are given. Leave out paid=.")
        if ladder not in SHAPES and (first_share, least_multiple) != (None, None):
            raise InputError(
                "first_share and least_multiple cannot shape a satellite or prizes that are given. "
                f"Leave them out, or give one of the ladders {', '.join(SHAPES)}."
            )
        vars(self).update(
            entrants=entrants,
            buy_in=amount(buy_in, "The buy-in", 0.01, 1e9),
            paid=paid,
            bounty_share=amount(bounty_share, "The bounty share", high=1),
            cash_share=amount(cash_share, "The cash share", high=1),
            ladder=ladder,
            first_share=None if first_share is None else amount(first_share, "first_share", high=1),
            least_multiple=None if least_multiple is None else amount(least_multiple, "least_multiple"),
            knockout=knockout,
        )
        _ = self.prizes  # a ladder that cannot fill the pool is refused now, not at first use

    @cached_property
    def prizes(self) -> tuple[float, ...]:
        """The prizes from first place down."""
        if not isinstance(self.ladder, str):
            return self.ladder
        shares = ladder_shares(self.ladder, self.entrants, self.paid, self.first_share, self.least_multiple)
        if self.bounty_share and self.knockout == "progressive":
            shares[:2] = shares[:2].mean()
        return tuple((shares * self.entrants * self.buy_in * (1 - self.bounty_share)).tolist())

    def mean_head(self, left: int | None = None) -> float:
        """The mean whole bounty with a share f of the field left: the starting one * f^(cash share - 1).

        In a mystery bounty it is the mean envelope, or before the money the pool over the players left.

        >>> Tournament().mean_head(), Tournament().mean_head(left=32)
        (100.0, 250.0)
        """
        if self.knockout == "mystery":
            return self.entrants * self.buy_in * self.bounty_share / max(self._left(left), self.paid)
        share = self._left(left) / self.entrants
        return float(self.buy_in * self.bounty_share * share ** (self.cash_share - 1))

    def classic(self) -> "Tournament":
        """The same event with the whole buy-in going to prizes."""
        if isinstance(self.ladder, str):
            return replace(self, bounty_share=0)
        pool, bounty_pool = sum(self.ladder), self.entrants * self.mean_head()
        if not pool:
            raise InputError("Every prize is 0, so there is no ladder to move the bounties into.")
        return replace(
            self, bounty_share=0, ladder=tuple(prize * (1 + bounty_pool / pool) for prize in self.ladder)
        )

    def stakes(
        self,
        table: Table,
        left: int | None = None,
        *,
        average: float | None = None,
        spread: float = 0,
        bounties: float | Iterable[float] | None = None,
        mean_head: float | None = None,
    ) -> Classic | PKO:
        """The stakes with `left` players, the table included: a PKO, or a Classic at a bounty share of 0.

        The other tables hold `average` big blinds a player, by default as many as this table does. `spread`
        makes them uneven: it is the standard deviation of the logarithm of a stack, so at 0.7 about two
        thirds lie within a factor of two of the median. Bounties are `mean_head`, by default the stage's;
        `bounties` sets the table's own, as one whole bounty for all or one for each seat. An event without
        bounties ignores those two, so that one call serves an event and its classic twin.
        """
        check_spot(table, ChipEV())
        left, seats = self._left(left), len(table.stacks)
        if left < seats:
            raise InputError(f"{left} players are left but the table seats {seats}. Give {seats} or more.")
        if left > MOST_PLAYERS:
            raise InputError(f"{left:,} players are left. The limit is {MOST_PLAYERS:,}.")
        average = float(np.mean(table.stacks)) if average is None else average
        average = amount(average, "The average stack, in big blinds,", LEAST_STACK, MOST_STACK)
        field = average * _relative_stacks(left - seats, amount(spread, "The spread", high=MOST_SPREAD))
        if not self.bounty_share:
            return Classic(self.prizes, field)
        mean = self.mean_head(left) if mean_head is None else amount(mean_head, "The mean bounty")
        carried = mean if bounties is None else bounties
        carried = [float(carried)] * seats if isinstance(carried, Real | float | int) else carried
        sealed = self.knockout == "mystery" and left > self.paid
        stakes = PKO(self.prizes, carried, field, mean * len(field), 0 if sealed else self.cash_share)
        stakes.bounties_left(table)  # refuses bounties that do not match the seats
        return stakes

    def causes(
        self, table: Table, left: int | None = None, *, average: float | None = None, spread: float = 0
    ) -> dict[str, Classic | PKO]:
        """The stakes that part the two reasons why a PKO drifts from a classic as the field shrinks.

        "neither" has the classic's prizes and bounties that stay as they started. "heads grow" and "smaller
        prizes" each change one of those; "PKO" changes both.

        >>> list(Tournament().causes(Table([30] * 8), left=32))
        ['classic', 'neither', 'heads grow', 'smaller prizes', 'PKO']
        """
        twin, start = self.classic(), self.mean_head()
        full = replace(self, ladder=twin.prizes, first_share=None, least_multiple=None)
        cases = {
            "classic": (twin, None),
            "neither": (full, start),
            "heads grow": (full, None),
            "smaller prizes": (self, start),
            "PKO": (self, None),
        }
        return {
            name: event.stakes(table, left, average=average, spread=spread, mean_head=mean)
            for name, (event, mean) in cases.items()
        }

    def _left(self, left: int | None) -> int:
        return self.entrants if left is None else whole(left, "The number of players left", 2, self.entrants)

    def __repr__(self) -> str:
        usual = {"cash_share": 0.5, "ladder": "standard", "knockout": "progressive"}
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        shown = [
            f"{key}={value:.10g}" if isinstance(value, float) else f"{key}={quote(value)}"
            for key, value in given.items()
            if value != usual.get(key)
        ]
        return f"Tournament({', '.join(shown)})"

    def _repr_html_(self) -> str:
        rows = [
            ("Entrants", f"{self.entrants:,} at {money(self.buy_in)}"),
            ("Prizes", ladder_text(self.prizes)),
        ]
        if self.bounty_share and self.knockout == "mystery":
            rows.append(("Envelopes", f"{self.paid:,}, of {money(self.mean_head(self.paid))} on average"))
        elif self.bounty_share:
            start = self.mean_head()
            rows.append(
                ("Starting bounty", f"{money(start)} whole, {money(start * self.cash_share)} of it in cash")
            )
        return card(KNOCKOUTS[self.knockout] if self.bounty_share else "A classic tournament", rows)


def _relative_stacks(players: int, spread: float) -> Floats:
    """Evenly spaced quantiles of a lognormal, largest first, with a mean of 1. Nothing is random."""
    if not spread or not players:
        return np.ones(players)
    normal = NormalDist(0, spread)
    stacks = np.exp([-normal.inv_cdf((i + 0.5) / players) for i in range(players)])
    return np.asarray(stacks / stacks.mean())
