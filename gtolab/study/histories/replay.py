"""The betting of a logged hand before the flop, in the trees' words.

The log is replayed against the stacks, so a lost line or a wrong figure is refused and not passed on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gtolab.errors import InputError
from gtolab.money.table import Table
from gtolab.study.histories.log import BLINDS, POSTS, Entry, Log
from gtolab.text import quote
from gtolab.trees.actions import Kind
from gtolab.trees.betting import Betting, covers
from gtolab.trees.words import Move

_ODD_CHIP = 1  # PartyPoker logs some all-ins, and the calls of them, this many chips short
_DECIMALS = 4  # sums are rounded, so that fractions of a chip add up to exactly a stack


@dataclass
class Record:
    """The actions of a hand that was played, taken down one by one while `betting` keeps the rules."""

    seats: Sequence[str]
    betting: Betting
    big_blind: float = 1  # in the betting's unit
    actions: list[Move] = field(default_factory=list)

    def fold(self) -> None:
        self._add("fold", self.betting.bets[self.betting.seat])
        self.betting = self.betting.fold()

    def bet(self, total: float) -> None:
        """As in `push_fold` and `open_raise`, a hand's first all-in is a shove and any later one a call."""
        kind = self.betting.kind(total)
        if kind != "check" and covers(total, self.betting.effective(self.betting.seat)):
            kind = "call" if any(earlier.action == "shove" for earlier in self.actions) else "shove"
        self._add(kind, total)
        self.betting = self.betting.bet(total)

    def _add(self, kind: Kind, total: float) -> None:
        self.actions.append(Move(self.seats[self.betting.seat], kind, total / self.big_blind))


def replay(table: Table, big_blind: float, log: Log) -> tuple[list[Move], bool]:
    """The actions before the flop, and whether the betting is over."""
    names = list(table.names or ())
    stacks = {seat.name: seat.chips for seat in log.seats}
    depths, bets = [stacks[name] for name in names], [0.0] * len(names)
    for entry in log.entries:
        if entry.verb == "ante":
            depths[names.index(entry.name)] -= entry.chips
        elif entry.verb in BLINDS:
            bets[names.index(entry.name)] += entry.chips
    depths = [round(depth, _DECIMALS) for depth in depths]
    for name, depth, bet in zip(names, depths, bets, strict=True):
        if bet > depth:
            raise InputError(f"{quote(name)} posts more than the stack. Paste the hand unchanged.")
    record = Record(table.seats, Betting.start(depths, bets, big_blind), big_blind)
    for entry in log.entries:
        betting, seat = record.betting, names.index(entry.name)
        no_choice = betting.all_in(seat) or betting.live == (seat,)
        if entry.verb == "folds" and bets[seat] == depths[seat] and not betting.over:
            record.actions.append(Move(table.seats[seat], "fold", bets[seat] / big_blind))
            log.notes.append("The site folded a player who was all-in from posting. A solve keeps them in.")
        if entry.verb in POSTS or (entry.verb in ("folds", "checks") and no_choice):
            continue
        if betting.waiting[:1] != (seat,):
            turn = f"{quote(names[betting.seat])} is to act" if betting.waiting else "the betting is over"
            raise InputError(f"{quote(entry.line)} comes when {turn}. Paste the hand with no line left out.")
        if entry.verb == "folds":
            record.fold()
        else:
            record.bet(_total(entry, betting))
    return record.actions, record.betting.over


def _total(entry: Entry, betting: Betting) -> float:
    """What the seat on turn has bet after this check, call or raise, which must be one that it can make."""
    seat = betting.seat
    total = entry.chips if entry.verb == "raises to" else round(betting.bets[seat] + entry.chips, _DECIMALS)
    # Against shorter stacks or a short big blind, a site may log only as much as they can match.
    price, depth = min(max(betting.bets), betting.most_called(seat)), betting.depths[seat]
    due = depth if entry.all_in else betting.to_call if entry.verb == "calls" else total
    if 0 < due - total <= _ODD_CHIP:
        total = due
    if entry.verb in ("checks", "calls"):
        fits = min(price, depth) <= total <= betting.price
    else:
        fits = total > betting.bets[seat] and (total > price or total == depth)
    if not fits or total > depth or (entry.all_in and total < depth):
        raise InputError(f"{quote(entry.line)} does not fit the stacks and bets. Paste the hand unchanged.")
    return total
