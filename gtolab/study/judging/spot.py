"""One decision of a real hand, and the tree that holds it. Chips are in big blinds, and seats are names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isclose
from typing import Any

from gtolab.cards import Range
from gtolab.cards.hands import HANDS
from gtolab.errors import InputError
from gtolab.games import Game, preflop, push_fold
from gtolab.money import Table
from gtolab.money.stakes import Stakes
from gtolab.trees.actions import Line, kind_of
from gtolab.trees.betting import Betting, covers
from gtolab.trees.played import as_offered
from gtolab.trees.tree import Node
from gtolab.trees.words import Move, spoken

DEEP = 15  # beyond this many big blinds, most players raise small rather than shove


def situation(line: Sequence[str]) -> str:
    """The kind of decision after a line, by which leaks are counted.

    >>> situation(["fold", "limp", "raise 4"])
    'facing a raise'
    """
    kinds = [kind_of(action) for action in line]
    if "shove" in kinds:
        return "facing a shove"
    if "raise" in kinds:
        return "facing a raise" if kinds.count("raise") == 1 else "facing a 3-bet"
    return "facing a limp" if "limp" in kinds else "first in"


@dataclass(frozen=True)
class Spot:
    """The decision at `actions[turn]`. It is judged in the real game, or with `all_ins_only` in push/fold."""

    table: Table
    stakes: Stakes
    actions: tuple[Move, ...]
    turn: int
    cards: str  # 'AdTc' or 'ATo'
    all_ins_only: bool = False

    @property
    def hero(self) -> str:
        return self.actions[self.turn].seat

    @property
    def played(self) -> str:
        return self.labels[self.turn]

    @property
    def line(self) -> Line:
        return self.labels[: self.turn]

    @property
    def hand(self) -> str:
        return HANDS[Range(self.cards).by_hand.argmax()]

    @cached_property
    def depths(self) -> dict[str, float]:
        return dict(zip(self.table.seats, self.table.depths.tolist(), strict=True))

    @cached_property
    def betting(self) -> Betting:
        """The betting when the hero is to act."""
        betting = Betting.start(self.table.depths.tolist(), self.table.blinds.tolist())
        for _, action, amount in self.actions[: self.turn]:
            betting = betting.fold() if action == "fold" else betting.bet(amount)
        return betting

    @cached_property
    def bets(self) -> dict[str, float]:
        """What each seat has bet when the hero is to act."""
        return dict(zip(self.table.seats, self.betting.bets, strict=True))

    @cached_property
    def others(self) -> list[str]:
        """The hero's opponents who have not folded."""
        return [self.table.seats[seat] for seat in self.betting.live if seat != self.betting.seat]

    @cached_property
    def high(self) -> float:
        """The highest bet among them."""
        return max(self.bets[seat] for seat in self.others)

    @property
    def committed(self) -> list[str]:
        """Those of them who have matched the highest bet or are all-in."""
        return [seat for seat in self.others if covers(self.bets[seat], min(self.high, self.depths[seat]))]

    @property
    def to_call(self) -> float:
        return max(min(self.high, self.depths[self.hero]) - self.bets[self.hero], 0)

    @property
    def shoved(self) -> bool:
        """Whether the hero raised all-in. Push/fold names that a call when it follows another all-in."""
        return spoken(self.actions)[self.turn] == "shove"

    @property
    def caller(self) -> str | None:
        """Who is taken to call the hero's shove: whoever did, or else the last to bet, or the last seat."""
        able = [seat for seat in self.others if self.bets[seat] < self.depths[seat]]
        came = [seat for seat, action, _ in self.actions[self.turn + 1 :] if action != "fold"]
        before = [seat for seat, _, _ in self.actions[: self.turn] if seat in able]
        return (came[:1] or before or able)[-1] if able and self.shoved else None

    def rivals(self, caller: str | None = None) -> list[str]:
        """Who the hero meets at showdown after a call, or after a shove that `caller` calls."""
        if not caller:
            return self.committed
        return [seat for seat in self.others if seat == caller or covers(self.bets[seat], self.depths[seat])]

    def effective(self, seat: str) -> float:
        """The most that a seat can lose to the others who are still in."""
        return self.betting.effective(self.table.index(seat))

    @cached_property
    def _bets_played(self) -> tuple[float | None, ...]:
        """The total bet at each turn, or None for a fold, for as long as the hero is in the hand."""
        betting = Betting.start(self.table.depths.tolist(), self.table.blinds.tolist())
        bets: list[float | None] = []
        for seat, action, amount in self.actions:
            if betting.over or self.table.seats[betting.seat] != seat:
                break
            kind, total = as_offered(betting, None if action == "fold" else amount)
            bets.append(None if kind == "fold" else total)
            betting = betting.fold() if kind == "fold" else betting.bet(total)
            if (seat, kind) == (self.hero, "fold"):
                break
        return tuple(bets)

    @cached_property
    def options(self) -> dict[str, Any]:
        """What the game is given besides the table and the stakes. All the hero's turns share them."""
        if self.all_ins_only:
            return {}
        first = next(seat for seat, action, _ in self.actions if action != "fold" or seat == self.hero)
        return {
            "first": self.table.seats[min(self.table.index(first), len(self.table.seats) - 2)],
            "played": self._bets_played,
        }

    @cached_property
    def game(self) -> Game:
        if self.all_ins_only:
            return push_fold(self.table, self.stakes)
        return preflop(self.table, self.stakes, **self.options)

    @property
    def slow(self) -> bool:
        """Whether the solve is too long to start unasked. Blind against blind, it is not."""
        return not self.all_ins_only and self.options["first"] != self.table.seats[-2]

    @cached_property
    def labels(self) -> Line:
        """The hand in the game's words, as far as the game can follow it."""
        node = self.game.node()
        for action in self.actions[: len(self._bets_played)]:
            if (label := _label(node, action)) is None:
                break
            node = node.follow((label,))
        return node.line

    @cached_property
    def outside(self) -> str | None:
        """Why the game does not hold the line, if it does not. The real game holds every true decision."""
        if len(self.labels) > self.turn:
            return None
        (seat, action, _), node = self.actions[len(self.labels)], self.game.node(*self.labels)
        if not node.actions or self.table.seats[node.seat] != seat:
            return f"The {seat} has nothing to decide, as a blind is all-in from posting."
        return f"The {seat} {action}s and keeps chips behind. Choose 'the real game' to allow that."

    @property
    def call_is_a_shove(self) -> bool:
        """Whether push/fold stakes more on the hero's call than a call would cost."""
        keeps_chips = not covers(self.bets[self.hero] + self.to_call, self.effective(self.hero))
        return self.all_ins_only and "shove" in self.line and keeps_chips

    @property
    def cautions(self) -> list[str]:
        """What is lost by allowing all-ins only."""
        said = []
        if self.call_is_a_shove:
            said.append(
                "With all-ins only, what the tables and grids name a call is a shove of your whole stack. "
                "Choose 'the real game' to price a plain call."
            )
        opener = next((a.seat for a in self.actions[: self.turn] if a.action == "shove"), self.hero)
        if self.all_ins_only and self.effective(opener) > DEEP:
            said.append(
                f"At {self.effective(opener):.0f} bb most players raise small rather than shove. "
                "Choose 'the real game' to allow that."
            )
        return said

    def reads(self) -> dict[str, Line]:
        """The opponents' plays that the reader may give a range for, the likeliest to matter first."""
        latest = {seat: turn for turn, (seat, _, _) in enumerate(self.actions[: self.turn])}
        made = sorted((latest[seat] for seat in self.others if seat in latest), reverse=True)
        past = {f"{self.actions[turn].seat}'s {self.line[turn]}": self.line[: turn + 1] for turn in made}
        risk = self.played if self.played in ("raise", "limp", "call") else "shove"
        # The answer that was really given comes first, and then those of the last seats.
        answers = sorted(self.answers(risk), key=lambda line: (line != self.labels[: len(line)], -len(line)))
        future = {f"{self.game.actor(*line[:-1])}'s {line[-1]} after your {risk}": line for line in answers}
        return future | past if self.played in ("raise", "shove") else past | future

    def answers(self, action: str, game: Game | None = None) -> list[Line]:
        """The lines in which some opponent is the first not to fold to an action of the hero's.

        They are those of the spot's own game, or of a smaller `game` that was solved in its place.
        """
        game, line, found = game or self.game, (*self.line, action), list[Line]()
        while action in game.actions(*self.line) and (offered := game.actions(*line)):
            found += [(*line, answer) for answer in offered if answer != "fold"]
            if "fold" not in offered:
                break
            line = (*line, "fold")
        return found

    def locks(self, read: Line, hands: Range) -> dict[Line, Range]:
        """The play that gives an opponent this range. A past move is reached with exactly these hands."""
        if len(read) > self.turn:
            return {read: hands}
        if not hands.combos:
            raise InputError("The range is empty, but this player did play. Paint at least one hand.")
        seat = self.actions[len(read) - 1].seat
        first, *later = (read[: turn + 1] for turn in range(len(read)) if self.actions[turn].seat == seat)
        return {first: hands} | dict.fromkeys(later, Range("any two"))


def _label(node: Node, played: Move) -> str | None:
    """The action on offer that puts as much at risk as the one that was played."""
    if not node.actions or node.table.seats[node.seat] != played.seat:
        return None
    most = node.betting.effective(node.seat)
    made, total = as_offered(node.betting, None if played.action == "fold" else played.amount)
    for kind, amount, label in node.actions:
        if (kind == "fold") == (made == "fold") and isclose(min(amount, most), min(total, most)):
            return label
    return None
