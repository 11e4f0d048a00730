"""The stakes of each hand of one tournament, from what its lobby says and the players left at a few hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from gtolab.errors import InputError
from gtolab.money import PKO, Classic
from gtolab.money.amounts import amount, whole
from gtolab.money.display import money
from gtolab.money.harville import MOST_PLAYERS
from gtolab.readers.boxes import read_number
from gtolab.readers.payouts import payouts
from gtolab.study.histories import HandHistory

BLANK: dict[str, Any] = {"prizes": "", "entrants": "", "stack": "", "head": "", "cash": "50"}
ROUNDING = 0.005  # of all the chips: races for odd chips change the total a little


@dataclass(frozen=True)
class Stage:
    """What one hand is played for. The `notes` say what of it is estimated or missing."""

    prizes: tuple[float, ...]
    away: int  # the players at other tables
    stack_away: float  # of each, in big blinds
    heads: tuple[float, ...]  # whole bounties by seat; empty if none are counted
    head_away: float
    cash_share: float
    notes: tuple[str, ...] = field(repr=False)

    @property
    def stakes(self) -> Classic | PKO:
        others = [self.stack_away] * self.away
        if not self.heads:
            return Classic(self.prizes, others)
        return PKO(self.prizes, self.heads, others, self.head_away * self.away, self.cash_share)


@dataclass(frozen=True)
class _Lobby:
    prizes: tuple[float, ...]
    entrants: int | None
    chips: float | None  # in the whole tournament
    head: float | None  # the whole bounty that each entrant starts with
    cash_share: float


def stages(boxes: Mapping[str, str], left: Mapping[int, str], hands: Sequence[HandHistory]) -> list[Stage]:
    """A stage for each of the hands, which are in order. `left` is typed, and goes by the place of a hand.

    Between two hands for which it is given, the field shrinks by the same share in each hand.
    """
    lobby, known = _read(boxes, hands), {}
    for place in sorted(place for place in left if left[place].strip()):
        what, seats = f"players left at hand {place + 1}", len(hands[place].table.seats)
        most = lobby.entrants or MOST_PLAYERS
        known[place] = whole(read_number(left[place], f"the {what}"), f"The number of {what}", seats, most)
    if not {0, len(hands) - 1} <= set(known):
        raise InputError("Give the players left at your first and your last hand. Rough figures will do.")
    estimates = np.exp(np.interp(range(len(hands)), list(known), np.log(list(known.values()))))
    for (start, before), (end, after) in pairwise(list(known.items())):
        if before == after:  # nobody went out in between
            known |= dict.fromkeys(range(start, end), before)
    return [_stage(lobby, hand, round(estimates[place]), place in known) for place, hand in enumerate(hands)]


def _read(boxes: Mapping[str, str], hands: Sequence[HandHistory]) -> _Lobby:
    def number(name: str, what: str, *units: str) -> float | None:
        return read_number(boxes[name], what, *units) if boxes[name].strip() else None

    if not boxes["prizes"].strip():
        raise InputError("Paste the prizes from the lobby, from first place down.")
    prizes, currency = payouts(boxes["prizes"])
    typed, stack = number("entrants", "the entrants"), number("stack", "the starting stack")
    entrants = None if typed is None else whole(typed, "The number of entrants", 2, 1_000_000)
    head = number("head", "the starting bounty", "money")
    if not entrants and (stack or head):
        raise InputError("Give the number of entrants too, re-entries included.")
    if currency == "%" and (head or any(hand.bounties for hand in hands)):
        raise InputError(
            "The prizes are percentages. To weigh them against bounties, add a line such as "
            "'Prize pool: $8,400'."
        )
    cash = amount(read_number(boxes["cash"], "the share paid in cash", "%"), "The share paid in cash", 2, 100)
    return _Lobby(tuple(prizes), entrants, entrants * stack if entrants and stack else None, head, cash / 100)


def _stage(lobby: _Lobby, hand: HandHistory, left: int, given: bool) -> Stage:
    seats, here, notes = len(hand.table.seats), sum(hand.table.stacks), []
    away = max(left - seats, 0)
    elsewhere = away * here / seats
    if lobby.chips:
        everything = lobby.chips / hand.big_blind
        elsewhere = everything - here
        if elsewhere < -ROUNDING * everything:
            raise InputError(
                f"The entrants and the starting stack make {lobby.chips:,.0f} chips, but your table alone "
                f"has {here * hand.big_blind:,.0f} in hand #{hand.number}. Count re-entries as entrants."
            )
        if elsewhere < ROUNDING * everything and not given:  # all the chips are here
            away, given = 0, True
    if not given:
        notes.append(f"About {seats + away:,} left, by estimate.")
    if away and not lobby.chips:
        notes.append("Other tables taken to be as deep as yours.")
    heads, head_away, said = _bounties(lobby, hand, seats + away)
    stack_away = max(elsewhere / away, 1) if away else 0
    return Stage(lobby.prizes, away, stack_away, heads, head_away, lobby.cash_share, (*notes, *said))


def _bounties(lobby: _Lobby, hand: HandHistory, left: int) -> tuple[tuple[float, ...], float, list[str]]:
    """The heads at the table, the mean head elsewhere, and what has to be said of them."""
    seats, mean = len(hand.table.seats), None
    if lobby.head and lobby.entrants:  # as in `Tournament.mean_head`
        mean = lobby.head * (left / lobby.entrants) ** (lobby.cash_share - 1)
    if hand.bounties:
        mean = mean or sum(hand.bounties) / seats
        return hand.bounties, mean, [f"Heads elsewhere are put at {money(mean)}."] if left > seats else []
    if mean:
        return (mean,) * seats, mean, [f"The file has no bounties, so every head is put at {money(mean)}."]
    # Only PokerStars' files look different in every knockout. A starting bounty of 0 says that there is none.
    if lobby.head is None and (hand.knockout or hand.mystery or hand.site != "PokerStars"):
        return (), 0, ["The file has no bounties, so none are counted."]
    return (), 0, []
