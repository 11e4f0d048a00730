"""Was that play right? The analysis behind lesson 10's form. Chips are in big blinds, and seats are names."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import groupby

import numpy as np
import pandas as pd

from gtolab.cards import Range, equity
from gtolab.cards.hands import HANDS, PRIOR
from gtolab.cards.tables import FINISHES
from gtolab.errors import InputError
from gtolab.money import PKO, ChipEV, Classic, Table
from gtolab.money.pots import FOLDED, settle
from gtolab.money.stakes import PARTS, Stakes
from gtolab.readers.betting import Action
from gtolab.trees import Game, Solution, open_raise, push_fold
from gtolab.trees.showdowns import against_two, unblocked
from gtolab.trees.tree import DUST, Line

DEEP = 20  # beyond this many big blinds, folding first in is not a choice between a fold and a shove
CLOSE = 0.05  # a smaller edge, in big blinds, is within what the model's assumptions can move


@dataclass(frozen=True)
class Spot:
    """The decision at `actions[turn]`. With `raises`, small raises are allowed even if nobody made one."""

    table: Table
    stakes: Stakes
    actions: tuple[Action, ...]
    turn: int
    cards: str  # 'AdTc' or 'ATo'
    raises: bool = False

    @property
    def hero(self) -> str:
        return self.actions[self.turn].seat

    @property
    def played(self) -> str:
        return self.actions[self.turn].action

    @property
    def line(self) -> Line:
        return tuple(action.action for action in self.actions[: self.turn])

    @property
    def hand(self) -> str:
        return HANDS[Range(self.cards).by_hand.argmax()]

    @cached_property
    def depths(self) -> dict[str, float]:
        return dict(zip(self.table.seats, self.table.depths.tolist(), strict=True))

    @cached_property
    def bets(self) -> dict[str, float]:
        """What each seat has bet when the hero is to act."""
        blinds = dict(zip(self.table.seats, self.table.blinds.tolist(), strict=True))
        return blinds | {seat: amount for seat, _, amount in self.actions[: self.turn]}

    @cached_property
    def others(self) -> list[str]:
        """The hero's opponents who have not folded."""
        out = {seat for seat, action, _ in self.actions[: self.turn] if action == "fold"}
        return [seat for seat in self.table.seats if seat not in {*out, self.hero}]

    @property
    def committed(self) -> list[str]:
        """Those of them who have matched the highest bet or are all-in."""
        high = max(self.bets[seat] for seat in self.others)
        return [seat for seat in self.others if self.bets[seat] >= min(high, self.depths[seat]) - DUST]

    @property
    def to_call(self) -> float:
        high = max(self.bets[seat] for seat in self.others)
        return max(min(high, self.depths[self.hero]) - self.bets[self.hero], 0)

    def effective(self, seat: str) -> float:
        """The most that a seat can lose to the others who are still in."""
        return min(self.depths[seat], max(self.depths[s] for s in [*self.others, self.hero] if s != seat))

    @property
    def slow(self) -> bool:
        """Whether the decision needs the tree with small raises and flops."""
        said = {*self.line, self.played}
        deep_fold = said == {"fold"} and self.effective(self.hero) > DEEP
        return self.raises or deep_fold or bool(said & {"raise", "limp"})

    @cached_property
    def game(self) -> Game:
        """Its raises have the hand's own sizes. Later ones count too, so that one solve serves the hand."""
        if not self.slow:
            return push_fold(self.table, self.stakes)
        sizes, high = dict[str, float](), 0.0
        for seat, action, amount in self.actions:
            if action == "raise":
                first = "small_blind_raise_to" if seat == "SB" else "raise_to"
                sizes.setdefault("reraise" if high else first, amount / (high or 1))
            high = max(high, amount * (action != "fold"))
        return open_raise(self.table, self.stakes, **sizes)

    @cached_property
    def outside(self) -> str | None:
        """Why no tree holds the line, if none does."""
        try:
            game = self.game
        except InputError as problem:
            return str(problem)
        for turn, (seat, action, amount) in enumerate(self.actions[: self.turn + 1]):
            line, own = self.line[:turn], turn == self.turn
            offered = game.actions(*line)
            if not offered or game.actor(*line) != seat:
                return f"The {seat} has no decision in the solver's game, as a blind is all-in from posting."
            if offered == ("fold",) and (own or action != "fold"):
                return f"The {seat} would be a fourth player in the pot, and the solver allows three."
            if action in offered:
                bet, cap = game.history(*line, action)[-1][2], self.depths[self.hero]
                # The hero's call of an all-in is judged as a shove; `cautions` says so where it matters.
                calls_all_in = own and action == "call" and amount >= self.all_in - DUST > 0
                if action == "fold" or calls_all_in or abs(min(bet, cap) - min(amount, cap)) < 1e-6:
                    continue
            if action == "limp":
                return f"The {seat} limps. The solver lets only the SB limp, after everyone else has folded."
            advice = f" If that was as good as all-in, change it to '{seat} shove' in the action."
            if action == "raise":
                return (
                    f"The {seat} raises to {amount:.3g} bb. The solver allows one raise and one re-raise, "
                    f"each up to about a third of the effective stack, and none over an all-in.{advice}"
                )
            return (
                f"The {seat} just calls, with players behind or others already in. The solver lets only the "
                "last player to act do that, and against one opponent." + advice * ("shove" in line)
            )
        return None

    @property
    def all_in(self) -> float:
        """The highest bet, if whoever made it has nothing more to bet or to win; otherwise 0."""
        top = max(self.others, key=self.bets.__getitem__)
        return self.bets[top] * (self.bets[top] >= self.effective(top) - DUST)

    @property
    def cautions(self) -> list[str]:
        """Where the tree differs from the hand as it was played."""
        said, call = [], self.bets[self.hero] + self.to_call
        kept = self.effective(self.hero) > max(call, self.actions[self.turn].amount) + DUST
        if "shove" in self.line and kept:
            said.append("Here a call commits your whole stack if a player behind comes along.")
        opener = next((a.seat for a in self.actions[: self.turn] if a.action == "shove"), self.hero)
        if not self.slow and self.effective(opener) > DEEP:
            said.append(
                f"At {self.effective(opener):.0f} bb most players raise small rather than shove, which "
                "push/fold leaves out. Choose 'small raises too' to compare."
            )
        return said

    def reads(self) -> dict[str, Line]:
        """The opponents' plays that the reader may give a range for, the likeliest to matter first."""
        latest = {seat: turn for turn, (seat, _, _) in enumerate(self.actions[: self.turn])}
        made = sorted((latest[seat] for seat in self.others if seat in latest), reverse=True)
        past = {f"{self.actions[turn].seat}'s {self.line[turn]}": self.line[: turn + 1] for turn in made}
        risk = self.played if self.played in ("raise", "limp", "call") else "shove"
        whole = tuple(action.action for action in self.actions)
        # The answer that was really given comes first, and then those of the last seats.
        answers = sorted(self.answers(risk), key=lambda line: (line != whole[: len(line)], -len(line)))
        future = {f"{self.game.actor(*line[:-1])}'s {line[-1]} after your {risk}": line for line in answers}
        return future | past if self.played in ("raise", "shove") else past | future

    def answers(self, action: str) -> list[Line]:
        """The lines in which some opponent is the first not to fold to an action of the hero's."""
        line, found = (*self.line, action), list[Line]()
        while action in self.game.actions(*self.line) and (offered := self.game.actions(*line)):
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


def outcomes(spot: Spot, caller: str | None = None, stakes: Stakes | None = None) -> pd.DataFrame:
    """The hero's value by source after a fold, a win and a loss, if there is no more betting.

    The hero calls, or else shoves and is called by `caller`. Whoever has yet to match the bet folds.
    Winning is beating everyone and losing is coming last; rivals win equally often among themselves.
    """
    seats, bets = spot.table.seats, spot.bets
    after = bets | {spot.hero: bets[spot.hero] + spot.to_call}
    rivals = spot.committed
    if caller:
        after |= {seat: spot.depths[seat] for seat in (spot.hero, caller)}
        rivals = [seat for seat in spot.others if after[seat] >= spot.depths[seat] - DUST]
    ends = {"fold": (bets, spot.committed, FOLDED), "win": (after, rivals, 0), "lose": (after, rivals, 99)}
    rows = {}
    for name, (put_in, live, place) in ends.items():
        orders = [dict(zip(np.roll(live, k), range(1, 10), strict=False)) for k in range(len(live))]
        ranks = [[(order | {spot.hero: place}).get(seat, FOLDED) for seat in seats] for order in orders]
        chips = np.minimum([[put_in[seat] for seat in seats]] * len(ranks), spot.table.depths)
        parts = (stakes or spot.stakes).parts(spot.table, settle(spot.table, chips, ranks))
        rows[name] = parts[:, seats.index(spot.hero)].mean(axis=0)
    return _with_total(pd.DataFrame(list(rows.values()), list(rows), PARTS))


def _with_total(parts: pd.DataFrame) -> pd.DataFrame:
    return parts.assign(total=parts.sum(axis=1))


def needed(values: "pd.Series[float]") -> float:
    """The equity at which playing is worth as much as folding; NaN if winning is no better than losing.

    >>> needed(pd.Series({"fold": 7.5, "win": 20, "lose": 0}))
    0.375
    """
    swing = values["win"] - values["lose"]
    return float((values["fold"] - values["lose"]) / swing) if swing > DUST else np.nan


def held(cards: str, ranges: Sequence[Range]) -> float:
    """The cards' share of a pot against one range, exactly, or against two, from the sampled table."""
    if len(ranges) > 2 or not all(hands.combos for hands in ranges):
        return np.nan
    if len(ranges) == 1:
        return equity(cards, ranges[0])
    odds = against_two(*(hands.by_hand[None] * PRIOR for hands in ranges))[0]  # finish, hand
    shares = [(finish[0] == min(finish)) / finish.count(min(finish)) for finish in FINISHES]
    return float(np.dot(shares, odds[:, Range(cards).by_hand.argmax()]))


@dataclass(frozen=True, eq=False)
class Review:
    solution: Solution
    parts: pd.DataFrame  # action, source: what the hero's hand is worth
    other: str  # the best action besides the one played
    edge: float  # what the play gains over that, in the stakes' unit
    edge_in_blinds: float
    risk: str  # the action that the equities are about: the play, or the best way not to fold
    needed: float  # NaN where there is no showdown to price
    held: float
    called: float  # how often a shove is called

    @property
    def verdict(self) -> str:
        return "Close" if abs(self.edge_in_blinds) < CLOSE else "Right" if self.edge > 0 else "Mistake"


def review(spot: Spot, locks: dict[Line, Range] | None = None) -> Review:
    """Solve a spot that is inside the trees, and judge the play by what each action is worth to the hand."""
    solution, line = spot.game.solve(locked=locks), spot.line
    parts = {a: solution.value_parts(*line, a).loc[spot.hand] for a in spot.game.actions(*line)}
    frame = _with_total(pd.DataFrame(parts).T)
    totals = frame["total"]
    other = str(totals.drop(spot.played).idxmax())
    risk, need, have, called = other if spot.played == "fold" else spot.played, np.nan, np.nan, np.nan
    # After a raise and a shorter all-in, the tree's call is the whole stack, which has no one price.
    if risk in ("call", "limp") and (spot.all_in or "shove" not in line):
        moves = {seat: line[: turn + 1] for turn, (seat, _, _) in enumerate(spot.actions[: spot.turn])}
        ranges = [solution.range(*moves[s]) if s in moves else Range("any two") for s in spot.committed]
        need, have = needed(outcomes(spot)["total"]), held(spot.cards, ranges)
    elif risk == "shove" and "fold" in totals:
        called, have, swing = _when_called(spot, solution)
        # The equity at which the shove's edge over folding, the folds included, would be gone.
        need = have - (totals["shove"] - totals["fold"]) / swing if swing > DUST else np.nan
    edge = float(totals[spot.played] - totals[other])
    return Review(solution, frame, other, edge, edge / solution.rates[spot.hero], risk, need, have, called)


def _when_called(spot: Spot, solution: Solution) -> tuple[float, float, float]:
    """How often a shove is called, its equity against the first caller, and the value of all that equity."""
    called, won, swing = 0.0, 0.0, 0.0
    for line in spot.answers("shove"):
        seat = solution.actor(*line[:-1])
        calls, reach = solution.range(*line), solution.reach(*line[:-1]).to_numpy()
        if calls.combos:
            left = unblocked(np.array([calls.by_hand, reach]) * PRIOR)[:, HANDS.index(spot.hand)]
            chance, values = (1 - called) * left[0] / left[1], outcomes(spot, seat)["total"]
            called, won = called + chance, won + chance * equity(spot.hand, calls)
            swing += chance * (values["win"] - values["lose"])
    return called, won / called if called else np.nan, swing


def as_python(spot: Spot, locks: dict[Line, Range] | None = None) -> str:
    """Code that rebuilds the spot with the public names alone, to the last digit."""

    def call(name: str, *arguments: str, **named: object) -> str:
        listed = [*arguments, *(f"{key}={value}" for key, value in named.items())]
        return f"{name}(\n" + "".join(f"    {item},\n" for item in listed) + ")"

    def written(thing: Table | Stakes) -> str:
        assert isinstance(thing, Table | ChipEV | Classic | PKO)
        named = {field.name: _literal(getattr(thing, field.name)) for field in fields(thing)}
        return call(type(thing).__name__, **named) if named else "ChipEV()"

    maker, kind = "open_raise" if spot.slow else "push_fold", type(spot.stakes).__name__
    code = [
        f"from gtolab import {kind}, Table" + ("" if spot.outside else f", {maker}"),
        "",
        f"table = {written(spot.table)}",
        f"stakes = {written(spot.stakes)}",
    ]
    if not spot.outside:
        sizes = "".join(f", {f.name}={getattr(spot.game, f.name)!r}" for f in fields(spot.game)[2:])
        code += [f"game = {maker}(table, stakes{sizes})", f"line = {spot.line!r}", "solution = game.solve()"]
        code += [f"print(solution.action_values(*line).loc[{spot.hand!r}])"]
        if locks:
            code += [f"yours = game.solve(locked={ {line: str(hands) for line, hands in locks.items()}!r})"]
            code += [f"print(yours.action_values(*line).loc[{spot.hand!r}])"]
    return "\n".join(code) + "\n"


def _literal(value: object) -> str:
    """A value as Python, with long runs in a list written once.

    >>> _literal((50.0, 20.0, 20.0, 20.0))
    '[50.0, *[20.0] * 3]'
    """
    if not isinstance(value, tuple):
        return repr(value)
    runs = [(repr(item), len(list(run))) for item, run in groupby(value)]
    return "[" + ", ".join(f"*[{item}] * {n}" if n > 2 else ", ".join([item] * n) for item, n in runs) + "]"
