"""The chips of a logged hand: what was posted, and the betting before the flop in the trees' words.

The log is replayed against the stacks, so a lost line or a wrong figure is refused and not passed on.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gtolab.errors import InputError
from gtolab.money.table import Table
from gtolab.text import quote
from gtolab.trees.tree import DUST


class Action(NamedTuple):
    """`amount` is all that the seat has bet once it has acted, blind included and ante not, in big blinds."""

    seat: str
    action: str
    amount: float


class Betting:
    """Whose turn it is before the flop, and what the trees call each play. Chips are in any one unit."""

    def __init__(
        self, seats: Sequence[str], depths: Sequence[float], blinds: Sequence[float], big_blind: float = 1
    ) -> None:
        self._seats, self._depths, self._big_blind = seats, depths, big_blind
        self.bets, self.price, self.actions = list(blinds), big_blind, list[Action]()
        self.live = set(range(len(seats)))
        self.waiting = [seat for seat in range(len(seats)) if not self.all_in(seat)]

    def all_in(self, seat: int) -> bool:
        return self.bets[seat] >= self._depths[seat] - DUST

    def reach(self, seat: int) -> float:
        """The most that any other seat can call."""
        return max((self._depths[other] for other in self.live - {seat}), default=0)

    @property
    def over(self) -> bool:
        """A last player with nothing to call, and nobody left to raise, gets no turn."""
        if len(self.waiting) == 1:
            return self.reach(self.waiting[0]) <= self.bets[self.waiting[0]]
        return not self.waiting

    def play(self, verb: str, total: float) -> None:
        """The seat whose turn it is folds, checks, calls or raises, and has then bet `total`."""
        seat, said = self.waiting.pop(0), {action.action for action in self.actions}
        if verb == "fold":
            self.live.remove(seat)
        elif verb != "check" and total >= min(self._depths[seat], self.reach(seat)) - DUST:
            verb = "call" if "shove" in said else "shove"
        elif verb == "call" and not said & {"raise", "shove"}:
            verb = "limp"
        self.bets[seat] = total
        self.actions.append(Action(self._seats[seat], verb, total / self._big_blind))
        if total > self.price:
            behind = sorted(self.live - {seat}, key=lambda other: (other - seat) % len(self._seats))
            self.price, self.waiting = total, [other for other in behind if not self.all_in(other)]


@dataclass(frozen=True)
class Entry:
    """One line of a log in which a player posts or acts."""

    name: str
    verb: str  # 'ante', 'small blind', 'big blind', 'folds', 'checks', 'calls' or 'raises'
    chips: float  # for a raise, the total raised to
    all_in: bool
    line: str


def seating(
    stacks: dict[str, float], entries: list[Entry], button: str | None, level: list[float], notes: list[str]
) -> tuple[Table, float]:
    """The table, and the big blind in chips. `stacks` runs clockwise; `level` is the blinds due."""
    antes = dict.fromkeys(stacks, 0.0)
    for entry in entries:
        antes[entry.name] += entry.chips * (entry.verb == "ante")
    small, big = (next((e for e in entries if e.verb == verb), None) for verb in ("small blind", "big blind"))
    if sum("blind" in entry.verb for entry in entries) > bool(small) + bool(big):
        raise InputError(
            "A blind is posted twice. Only hands with one small and one big blind are supported."
        )
    names = list(stacks)
    if big:
        last = names.index(big.name)
    else:  # all-in from the ante, with nothing left for the blind
        before, steps = (small.name, 1) if small else (button, 1 if len(names) == 2 else 2)
        last = (names.index(before) + steps) % len(names) if before in names else -1
        if last < 0 or antes[names[last]] < stacks[names[last]]:
            raise InputError("Nobody posts the big blind. Paste the whole hand.")
    names = names[last + 1 :] + names[: last + 1]
    if small and small.name != names[-2]:
        raise InputError(
            f"{quote(small.line)} is not from the seat before the big blind. Paste the whole hand."
        )

    def blind(entry: Entry | None, due: float) -> float:
        return entry.chips if entry and entry.chips + antes[entry.name] < stacks[entry.name] else due

    small_blind, big_blind = blind(small, level[0]), blind(big, level[1])
    if not big_blind:
        raise InputError("The big blind is 0. Paste the hand as the site wrote it.")
    if not small and (antes[names[-2]] < stacks[names[-2]] or (names[-2] == button and len(names) > 2)):
        small_blind = 0
        notes.append(
            "Nobody posted a small blind. Seats count back from the BB, so the one named SB posts 0."
        )

    ante = max(antes[name] for name in names[:-1])
    if all(antes[name] >= stacks[name] for name in names[:-1]):  # then only the BB shows what was due
        ante = max(antes.values())
    for name in names:
        if antes[name] < min(ante, stacks[name]):
            raise InputError(
                f"{quote(name)} posts {antes[name]:,.0f} of an ante of {ante:,.0f}. Paste the whole hand: "
                "an ante must come from every seat, or from the big blind alone."
            )
    big_blind_ante = max(antes[names[-1]] - ante, 0)
    if (
        big_blind_ante
        and stacks[names[-1]] < antes[names[-1]] + big_blind
        and not (big and big.chips == big_blind)
    ):
        notes.append("The short BB paid its ante before its blind. Here the blind is paid first.")
    table = Table(
        [stacks[name] / big_blind for name in names],
        ante=ante / big_blind,
        big_blind_ante=big_blind_ante / big_blind,
        small_blind=small_blind / big_blind,
        names=names,
    )
    return table, big_blind


def replay(
    table: Table, big_blind: float, stacks: dict[str, float], entries: list[Entry]
) -> tuple[list[Action], bool]:
    """The actions before the flop, and whether the betting is over."""
    names = list(table.names or ())
    depths, bets = [stacks[name] for name in names], [0.0] * len(names)
    for entry in entries:
        depths[names.index(entry.name)] -= entry.chips * (entry.verb == "ante")
        bets[names.index(entry.name)] += entry.chips * ("blind" in entry.verb)
    betting = Betting(table.seats, depths, bets, big_blind)
    for entry in entries:
        seat, verb = names.index(entry.name), entry.verb
        if not verb.endswith("s") or (verb == "folds" and betting.all_in(seat)):
            continue
        if (waiting := betting.waiting)[:1] != [seat]:
            turn = f"{quote(names[waiting[0]])} is to act" if waiting else "the betting is over"
            raise InputError(f"{quote(entry.line)} comes when {turn}. Paste the hand with no line left out.")
        total = entry.chips if verb == "raises" else betting.bets[seat] + entry.chips
        price = min(betting.price, betting.reach(seat))
        least = min(price, depths[seat])
        fits = {"calls": least <= total <= betting.price, "checks": least <= total, "raises": total > price}
        if total > depths[seat] or (entry.all_in and total < depths[seat]) or not fits.get(verb, True):
            raise InputError(
                f"{quote(entry.line)} does not fit the stacks and bets. Paste the hand unchanged."
            )
        betting.play(verb[:-1], total)
    return betting.actions, betting.over
