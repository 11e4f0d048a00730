"""A hand that has been read."""

from dataclasses import dataclass, field
from datetime import datetime

from gtolab.money.table import Table
from gtolab.study.histories.events import BountyKind
from gtolab.trees.words import Move


@dataclass(frozen=True)
class HandHistory:
    """One hand up to the flop. Whatever is by seat is in the order of `table.seats`."""

    site: str  # a key of `SITES`
    number: str
    table: Table
    big_blind: float  # in chips
    bounties: tuple[float, ...] | None  # whole bounties; None, which is not zero, when the site shows none
    hero: str | None  # the seat of the player whose cards were dealt face up; None for a watched hand
    cards: str | None
    actions: tuple[Move, ...]
    shown: tuple[str | None, ...]  # the cards that each seat turned over
    notes: tuple[str, ...]  # what was warned of while reading this hand
    tournament: str = ""  # the site's number for it, the same in all its hands; empty if the log has none
    time: datetime | None = None  # by the site's clock, to put a tournament's hands in order
    event: str = ""  # the tournament's name
    level: int | None = None
    bounty_kind: BountyKind | None = None  # None if the site's files do not say whether there are bounties
    buy_in: float | None = None  # what one entry adds to the prize pool and the bounty pool together
    starting_bounty: float | None = None
    currency: str = ""  # a sign such as "$", or a code; empty if the file has none
    text: str = field(default="", repr=False, compare=False)  # `read_hands` reads this as the same hand

    @property
    def knockout(self) -> bool:
        """Whether the file shows any sign of bounties."""
        return self.bounty_kind not in (None, "none")

    @property
    def mystery(self) -> bool:
        """Whether the bounties are mystery or fixed ones, which must not be priced as a PKO's."""
        return self.bounty_kind in ("mystery", "plain")

    @property
    def choices(self) -> tuple[Move, ...]:
        """The actions as a tree has them: without the site's fold of a seat that is all-in from posting."""
        all_in = dict(zip(self.table.seats, self.table.depths == self.table.blinds, strict=True))
        return tuple(move for move in self.actions if not all_in[move.seat])

    @property
    def decisions(self) -> tuple[tuple[str, ...], ...]:
        """What had happened each time that the hero had to act, as lines."""
        line = tuple(move.action for move in self.choices)
        return tuple(line[:turn] for turn, move in enumerate(self.choices) if move.seat == self.hero)

    @property
    def title(self) -> str:
        """A line to choose the hand by."""
        if not self.hero:
            return f"#{self.number}: {len(self.table.seats)} seats"
        played = ", ".join(move.action for move in self.choices if move.seat == self.hero) or "no decision"
        stack = self.table.stacks[self.table.index(self.hero)]
        return f"#{self.number}: {self.cards}, {self.hero}, {stack:.1f} bb, {played}"
