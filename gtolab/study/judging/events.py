"""The stakes of each hand of one tournament: what was typed, then what the file gives, then an estimate.

Whatever is estimated comes with *doubts*: other stakes that fit what is known just as well.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from gtolab.errors import InputError, warn
from gtolab.money import PKO, Classic, Tournament
from gtolab.money.amounts import whole
from gtolab.money.display import money
from gtolab.money.harville import MOST_PLAYERS
from gtolab.money.stakes import Stakes
from gtolab.readers.boxes import read_number
from gtolab.readers.stakes import read_cash_share, read_prizes
from gtolab.study.histories import HandHistory

BLANK = {"prizes": "", "entrants": "", "stack": "", "head": "", "cash": "50"}
ROUNDING = 0.005  # of all the chips: races for odd chips change the total a little

# A usual online event, for whatever is not known. Wider doubts turn more verdicts into "Depends".
ENTRANTS, PAID, BUY_IN = 200, 0.15, 100
LEVELS_TO_HALVE, FIRST_LEVELS = 5.5, 3  # the field halves every so many levels, after the first few
NO_CLUE = 0.4  # the share of the field that is left, when nothing in the file says
STAGE_DOUBT = 3  # an estimate of the players left may be out by this factor
COUNT_DOUBT = 1.4  # the same, when they were typed for other hands of the tournament
BOUNTY_DOUBT = 2.5  # the same for a bounty that the file does not show
FINAL_SEATS = 3  # a table this short is nearly always the last


class Doubt(NamedTuple):
    unknown: str  # the one thing to fill in
    case: str  # as in "the call is right ..."
    stakes: Stakes


@dataclass(frozen=True)
class Setting:
    """What one hand is played for. It is not `priced` if the sums of money are made up."""

    stakes: Stakes
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()  # what is estimated
    priced: bool = True


class _Lobby(NamedTuple):
    """What was typed. Anything may be missing."""

    prizes: tuple[float, ...]
    currency: str
    entrants: int | None
    starting_stack: float | None
    starting_bounty: float | None
    cash_share: float


class _Count(NamedTuple):
    """The players left at a hand: the best guess, and the fewest and the most that there could be."""

    likely: float
    fewest: float
    most: float


def settings(
    hands: Sequence[HandHistory],
    boxes: Mapping[str, str] = BLANK,
    left: Mapping[int, str] | None = None,
    places: Sequence[int] | None = None,
) -> list[Setting]:
    """A setting for each of the hands, or for those in some `places`. `left` is typed, by a hand's place."""
    lobby, known = _read(boxes, hands), {}
    for place, text in sorted((left or {}).items()):
        what, seats = f"players left at hand {place + 1}", len(hands[place].table.seats)
        if text.strip():
            number = read_number(text, f"the {what}")
            known[place] = whole(number, f"The number of {what}", seats, lobby.entrants or MOST_PLAYERS)
    for (_, before), (place, after) in pairwise(known.items()):
        if after > before:
            warn(
                f"The players left rise from {before:,} to {after:,} at hand {place + 1}. Unless late "
                "registration was still open, check those two figures."
            )
    return [_setting(lobby, hands[place], _count(known, place)) for place in places or range(len(hands))]


def _read(boxes: Mapping[str, str], hands: Sequence[HandHistory]) -> _Lobby:
    def number(name: str, what: str, *units: str) -> float | None:
        return read_number(boxes[name], what, *units) if boxes[name].strip() else None

    typed, bounty = number("entrants", "the entrants"), number("head", "the starting bounty", "money")
    entrants = None if typed is None else whole(typed, "The number of entrants", 2, 1_000_000)
    prizes, currency = list[float](), next((hand.currency for hand in hands if hand.currency), "")
    if boxes["prizes"].strip():
        has_bounties = bool(bounty) or (bounty is None and any(hand.knockout for hand in hands))
        prizes, currency = read_prizes(boxes["prizes"], has_bounties, currency)
    stack = number("stack", "the starting stack")
    return _Lobby(tuple(prizes), currency or "$", entrants, stack, bounty, read_cash_share(boxes["cash"]))


def _count(known: Mapping[int, int], place: int) -> _Count | None:
    """Between two hands for which it is typed, the field shrinks by the same share in each hand."""
    if not known:
        return None
    likely = math.exp(np.interp(place, list(known), np.log(list(known.values()))))
    before = [count for other, count in known.items() if other <= place][-1:]
    after = [count for other, count in known.items() if other >= place][:1]
    fewest, most = sorted([max(after, default=0), min([*before, math.inf])])
    return _Count(likely, max(fewest, likely / COUNT_DOUBT), min(most, likely * COUNT_DOUBT))


def _share_left(lobby: _Lobby, hand: HandHistory) -> _Count:
    """The share of the field that is left, going by the level, the bounties and the stacks."""
    clues, start = [], lobby.starting_bounty or hand.starting_bounty
    if hand.level:
        clues.append(0.5 ** (max(hand.level - FIRST_LEVELS, 0) / LEVELS_TO_HALVE))
    if start and hand.bounties and all(hand.bounties) and not hand.mystery:
        clues.append((start / np.mean(hand.bounties)) ** 2)  # as in `Tournament.mean_head`
    if lobby.starting_stack:
        clues.append(lobby.starting_stack / np.mean(hand.table.stacks) / hand.big_blind)
    if not clues:
        return _Count(NO_CLUE, 0, 1)
    likely = min(geometric_mean(clues), 1)
    return _Count(likely, likely / STAGE_DOUBT, min(likely * STAGE_DOUBT, 1))


def _setting(lobby: _Lobby, hand: HandHistory, typed: _Count | None) -> Setting:
    seats, share = len(hand.table.seats), _share_left(lobby, hand)
    entrants = lobby.entrants or max(round(len(lobby.prizes) / PAID) or ENTRANTS, seats)
    count = typed or _Count(*(entrants * part for part in share))
    if not typed and seats <= FINAL_SEATS:
        count = count._replace(likely=seats)
    if not typed and seats <= FINAL_SEATS + 1:
        count = count._replace(fewest=seats)
    if _chips_elsewhere(lobby, hand) == 0 and count.fewest < count.most:
        count = _Count(seats, seats, seats)
    left, fewest, most = (max(round(number), seats) for number in count)
    if typed and not lobby.entrants:
        entrants = max(entrants if lobby.prizes else min(round(left / share.likely), MOST_PLAYERS), most)

    event, notes = _event(lobby, hand, entrants), []
    stakes, bubble = _stakes(lobby, hand, event, left), event.paid + 1
    others = {"on the bubble": (event, bubble)} if fewest <= bubble <= most else {}
    others |= {f"with {number:,} left": (event, number) for number in (most, fewest)}
    if not lobby.prizes:
        notes.append(f"The prizes are those of a usual event of {entrants:,} players.")
        if typed and seats < left <= entrants / 2:
            others["on the bubble"] = replace(event, paid=left - 1), left
        if left == seats > 2:
            others["in a satellite"] = replace(event, ladder="satellite", paid=left - 1), left
    if fewest < most:
        notes.append(f"About {left:,} left, by estimate.")
    unknown = "the players left" if lobby.prizes else "the prizes"
    doubts = [Doubt(unknown, case, _stakes(lobby, hand, *other)) for case, other in others.items()]

    if isinstance(stakes, PKO) and (hand.mystery or not hand.bounties):
        kind = "Each bounty is put at" if hand.mystery else "The file has no bounties, so each is put at"
        sealed = "" if stakes.cash_share else ", and none is paid before the money"
        notes.append(f"{kind} {money(stakes.bounties[0], stakes.unit)}{sealed}.")
        if hand.bounty_kind != "plain":
            for size, times in (("big", BOUNTY_DOUBT), ("small", 1 / BOUNTY_DOUBT)):
                scaled = replace(stakes, bounties=tuple(times * bounty for bounty in stakes.bounties))
                doubts.append(Doubt("the bounties", f"with {size} bounties at your table", scaled))
    elif hand.bounty_kind is None and lobby.starting_bounty is None and lobby.currency != "%":
        notes.append("The file does not say whether there are bounties, and none are counted.")
        knockout = _event(lobby, replace(hand, bounty_kind="progressive"), entrants)
        unknown = "the starting bounty (0 if none)"
        doubts.append(Doubt(unknown, "if this is a PKO", _stakes(lobby, hand, knockout, left)))
    priced = lobby.currency != "%" and bool(lobby.prizes or hand.buy_in or hand.bounties)
    return Setting(stakes, tuple(doubt for doubt in doubts if doubt.stakes != stakes), tuple(notes), priced)


def _event(lobby: _Lobby, hand: HandHistory, entrants: int) -> Tournament:
    """In a knockout, half of the buy-in is taken to go on each player unless something says otherwise."""
    bounty, to_prizes = lobby.starting_bounty, sum(lobby.prizes) / entrants
    if bounty is None and hand.knockout:
        half = hand.buy_in / 2 if hand.buy_in else None
        bounty = hand.starting_bounty or half or min(hand.bounties or [0]) or to_prizes or BUY_IN / 2
    bounty = bounty or 0
    if not to_prizes:
        to_prizes = hand.buy_in - bounty if hand.buy_in and hand.buy_in > bounty else bounty or BUY_IN
    kind = str(hand.bounty_kind) if hand.mystery else "progressive"
    return _tournament(
        entrants,
        max(to_prizes + bounty, 0.01),
        bounty_share=bounty / (to_prizes + bounty),
        cash_share=None if hand.mystery else lobby.cash_share,
        prizes=lobby.prizes or None,
        knockout=kind,
    )


_tournament = lru_cache(maxsize=256)(Tournament)  # working out a ladder is slow, and most hands share one


def _chips_elsewhere(lobby: _Lobby, hand: HandHistory) -> float | None:
    """In big blinds, if the entrants and the starting stack say."""
    if not (lobby.entrants and lobby.starting_stack):
        return None
    everything, here = lobby.entrants * lobby.starting_stack, sum(hand.table.stacks) * hand.big_blind
    if here > (1 + ROUNDING) * everything:
        raise InputError(
            f"The entrants and the starting stack make {everything:,.0f} chips, but your table alone has "
            f"{here:,.0f} in hand #{hand.number}. Count re-entries as entrants."
        )
    return (everything - here) / hand.big_blind if here < (1 - ROUNDING) * everything else 0


def _stakes(lobby: _Lobby, hand: HandHistory, event: Tournament, left: int) -> Classic | PKO:
    """Other tables are like this one, unless the lobby says how many chips and bounties they hold."""
    seats, elsewhere = len(hand.table.seats), _chips_elsewhere(lobby, hand)
    average = max(elsewhere / (left - seats), 1) if elsewhere and left > seats else None
    shown = None if hand.bounty_kind == "mystery" else hand.bounties
    mean = float(np.mean(shown)) if shown and not lobby.entrants else None
    stakes = event.stakes(hand.table, left, average=average, bounties=shown, mean_head=mean)
    return replace(stakes, currency=lobby.currency)


def given(hand: HandHistory, stakes: Stakes) -> Setting:
    """Stakes that the reader gave, with a note if they and the hand disagree about bounties."""
    counted, note = stakes.underlying, ""
    if isinstance(counted, Classic) and hand.knockout:
        note = "The hand is from a knockout, but the stakes given have no bounties."
    elif isinstance(counted, PKO) and hand.bounty_kind == "none":
        note = "The hand is from a tournament with no bounties, but the stakes given have some."
    elif isinstance(counted, PKO) and hand.mystery and 0 < counted.cash_share < 1:
        note = "The hand has mystery or fixed bounties, but the stakes given are those of a PKO."
    return Setting(stakes, notes=(note,) if note else (), priced=stakes.unit not in ("bb", "%"))
