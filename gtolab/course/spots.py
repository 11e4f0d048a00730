"""The drill without its buttons: dealing spots from solved games, and grading by the value lost.

A loss is what the best action is worth less what the chosen one is, in big blinds at the seat's own rate,
with everyone else keeping to the equilibrium.

`python -m gtolab.course.spots` rebuilds data/drill.npz, the weights by which hands are dealt, in about a
minute. Run it after a change to the tables here or to the model. Seeds may then deal other hands.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gtolab.cards import Range, equities
from gtolab.cards.hands import COMBOS_IN_HAND, HANDS
from gtolab.errors import InputError
from gtolab.money import Stakes, Table, Tournament
from gtolab.trees import Game, Solution, open_raise, push_fold
from gtolab.trees.progress import listening, report
from gtolab.trees.tree import Line

Tables = Sequence[tuple[Solution, Solution]]  # each as a classic and as a PKO

WEIGHTS = Path(__file__).with_name("data") / "drill.npz"
ROUND = 10
TOLERANCE = 0.001  # finer than opening ranges usually get, since single hands are graded
TOO_CLOSE = 0.05  # in bb: one hand's value is less sure than the whole game's, so a smaller loss is let off
EVENT = Tournament(entrants=200, buy_in=200, paid=30, bounty_share=0.5)
STAGES = {  # players left, and their average stack
    "150 left (75%)": (150, 50),
    "100 left": (100, 40),
    "50 left": (50, 35),
    "32 left (near the bubble)": (32, 30),
}


class Deck(NamedTuple):
    """What one game of the drill deals from. Five seats keep the wait short."""

    tree: Callable[[Table, Stakes], Game]
    tables: dict[tuple[float, ...], tuple[float, ...]]  # stacks, and bounties as multiples of the average
    asked: dict[Line, float]  # how often to ask about a decision, by the actions other than folds before it
    average: float | None = None  # the stack at other tables, if not the stage's


GAMES = {
    "Push/fold": Deck(
        push_fold,
        {
            (16, 14, 22, 8, 11): (1, 1, 1.5, 1, 1),
            (13, 20, 9, 16, 12): (1, 1.5, 1.5, 1, 0.75),
            (15, 12, 10, 13, 21): (0.75, 1, 1, 2, 1.5),
        },
        {(): 4, ("shove",): 2, ("shove", "call"): 0.2},
        average=15,
    ),
    "Opening ranges": Deck(
        open_raise,
        {(33, 28, 45, 16, 22): (1, 1, 1.5, 1, 1), (25, 40, 18, 33, 28): (1, 1.5, 1, 0.75, 2)},
        {(): 1},
    ),
}


def losses(solution: Solution, *line: str) -> pd.DataFrame:
    """What each action after a line loses against the best one, by hand."""
    values = solution.action_values(*line)
    return values.rsub(values.max(axis=1), axis=0) / solution.rates[solution.actor(*line)]


def grade_range(solution: Solution, hands: Range | str, *line: str) -> pd.DataFrame:
    """What it loses to fold all but `hands` after a line, where the only other choice is to go all-in.

    By hand: the "loss" when holding it, and its "share" of the average loss, each hand counted by its combos.

    >>> graded = grade_range(push_fold(Table([10, 10])).solve(), "22+, A2+", "shove")
    >>> print(graded.loss[["AA", "KQs"]].round(1).tolist(), round(graded.share.sum(), 1))
    [0.0, 2.9] 0.2
    """
    lost, played = losses(solution, *line), Range(hands).weights
    if len(lost.columns) != 2 or "fold" not in lost:
        raise InputError(
            f"The {solution.game.describe(*line)}, may {' or '.join(lost.columns)}. One range cannot say "
            "which, so choose a decision between folding and one other action."
        )
    loss = played * lost.iloc[:, 1] + (1 - played) * lost["fold"]
    combos = COMBOS_IN_HAND * solution.reach(*line)
    return pd.DataFrame({"loss": loss, "share": loss * combos / (combos.sum() or 1)})


def _listed(words: Sequence[str]) -> str:
    return " and ".join(", ".join(words).rsplit(", ", 1))


@dataclass(frozen=True)
class Spot:
    """One hand to play. `twin` is the same table in the other format."""

    solution: Solution
    twin: Solution
    line: Line
    hand: str
    suits: str

    @property
    def losses(self) -> "pd.Series[float]":
        return losses(self.solution, *self.line).T[self.hand]

    @property
    def best(self) -> str:
        return str(self.losses.idxmin())

    @property
    def opponents(self) -> list[str]:
        """Those who have entered the pot, or if nobody has, those yet to act."""
        game = self.solution.game
        entered = [seat for seat, action, _ in game.history(*self.line) if action != "fold"]
        return entered or list(game.table.seats[len(self.line) + 1 :])

    @property
    def covered(self) -> list[str]:
        """The opponents whom the player covers."""
        game = self.solution.game
        return [seat for seat in self.opponents if game.table.covers(game.actor(*self.line), seat)]

    @property
    def stacks(self) -> str:
        """The stacks that matter, in a sentence: by the verdict, the table shows the next hand."""
        table = self.solution.game.table
        chips = dict(zip(table.seats, table.stacks, strict=True))
        theirs = _listed([f"{chips[seat]:g} ({seat})" for seat in self.opponents])
        return f"You had {chips[self.solution.actor(*self.line)]:g} bb, against {theirs}."

    @property
    def kind(self) -> str:
        if self.solution.game.stakes.name != "PKO":
            return "Classic"
        return "PKO, covering" if self.covered else "PKO, covered"


def solve(game: str, stage: str) -> Tables:
    """All that a game deals from at a stage, with progress reports."""
    deck, (left, average) = GAMES[game], STAGES[stage]
    solved: list[Solution] = []
    for stacks, heads in deck.tables.items():
        table, bounties = Table(stacks, ante=0.125), [round(head * EVENT.mean_head(left)) for head in heads]
        for event in (EVENT.classic(), EVENT):
            total = 2 * len(deck.tables)
            report(len(solved) / total, f"Solving table {len(solved) + 1} of {total}")
            stakes = event.stakes(table, left, average=deck.average or average, bounties=bounties)
            with listening(None):
                solved.append(deck.tree(table, stakes).solve(TOLERANCE))
    return list(zip(solved[::2], solved[1::2], strict=True))


def _decisions(game: str, tables: Tables) -> list[tuple[Solution, Solution, Line, float]]:
    """Each decision that may be asked, with its twin and how often to ask it. Two in three are PKOs."""
    return [
        (solution, twin, line, often * share)
        for classic, pko in tables
        for line in pko.game.lines
        if (often := GAMES[game].asked.get(tuple(action for action in line if action != "fold")))
        for solution, twin, share in ((classic, pko, 1), (pko, classic, 2))
    ]


def interest(game: str, tables: Tables) -> NDArray[np.uint8]:
    """How much each hand is worth asking about, from 1 to 255: [decision, hand].

    Half goes to the hands nearest the edge between folding and playing, leaving out toss-ups, which have
    no wrong answer. Half goes to hands for which no action is right in both formats.
    """
    rows = []
    for solution, twin, line, _ in _decisions(game, tables):
        here, there = losses(solution, *line), losses(twin, *line)
        margin = (here["fold"] - here.drop(columns="fold").min(axis=1)).abs()
        close = np.exp(-margin.where(margin >= TOO_CLOSE).rank().fillna(np.inf) / 10)
        split = ~((here < TOO_CLOSE) & (there < TOO_CLOSE)).any(axis=1)
        weights = close / close.sum() + split / max(split.sum(), 5)
        rows.append(np.maximum(np.round(255 * weights / weights.max()), 1))
    return np.array(rows, dtype=np.uint8)


def _key(game: str, stage: str) -> str:
    return f"{GAMES[game].tree.__name__}_{STAGES[stage][0]}"


def store() -> None:
    """Solve every game at every stage, and write the weights that `deal` reads."""
    found: dict[str, Any] = {_key(g, s): interest(g, solve(g, s)) for g in GAMES for s in STAGES}
    np.savez_compressed(WEIGHTS, **found)


def deal(game: str, stage: str, tables: Tables, seed: str, number: int = 1) -> list[Spot]:
    """The seed's round of this number, the same on every computer.

    A solve's last digits differ between processors, and learning can magnify them. So the draw never looks
    at the solves: it takes `interest` from a shipped file, and its luck from `Random.random`, the one stream
    that Python keeps from version to version.
    """
    stream = Random(f"{' '.join(seed.casefold().split())}/{number}")

    def shuffled(weights: Sequence[float]) -> list[int]:
        """Places in a random order, in which heavier ones tend to come first."""
        keys = [stream.random() ** (1 / weight) for weight in weights]
        return sorted(range(len(keys)), key=keys.__getitem__, reverse=True)

    with np.load(WEIGHTS) as file:
        weights = file[_key(game, stage)]
    decisions, spots = _decisions(game, tables), []
    for i in shuffled([often for *_, often in decisions])[:ROUND]:
        hand = HANDS[shuffled(weights[i].tolist())[0]]
        first, second = ("shdc"[suit] for suit in shuffled([1] * 4)[:2])
        spots.append(Spot(*decisions[i][:3], hand, first + (first if hand[-1] == "s" else second)))
    return spots


@dataclass(frozen=True)
class Answer:
    spot: Spot
    action: str

    @property
    def loss(self) -> float:
        return float(self.spot.losses[self.action])

    @property
    def fault(self) -> str:
        """Empty if the answer is right, or too close to call wrong."""
        if self.loss < TOO_CLOSE:
            return ""
        if self.action == "fold":
            return "too tight"
        return "too loose" if self.spot.best == "fold" else "wrong action"

    def reasons(self) -> list[str]:
        """Why the best action beats the chosen one, or else the next best."""
        spot, lost = self.spot, self.spot.losses
        other = self.action if self.action != spot.best else str(lost.drop(spot.best).idxmin())
        base, bolder = sorted((spot.best, other), key=list(lost.index).index)
        if spot.kind == "Classic":
            return [spot.stacks, *_odds(spot, base, bolder), _in_the_twin(spot)]
        value = spot.solution.value_parts
        parts = (value(*spot.line, bolder) - value(*spot.line, base)).T[spot.hand]
        parts["in all"] = parts.sum()
        split = "".join(f"\n• {part} {'−' if v < 0 else '+'}${abs(v):,.2f}" for part, v in parts.items())
        reach = "You are covered, so no bounty is in reach."
        return [
            f"{spot.stacks} {f'You cover the {_listed(spot.covered)}.' if spot.covered else reach}",
            *_odds(spot, base, bolder),
            f"A {bolder}, compared with a {base}:{split}",
            _in_the_twin(spot),
        ]


def _odds(spot: Spot, *actions: str) -> list[str]:
    """What the hand is up against, or when first in, how often these actions steal the pot."""
    solution, line = spot.solution, spot.line
    entered = [solution.range(*line[: i + 1]) for i, action in enumerate(line) if action != "fold"]
    if len(entered) > 1:
        shover, caller = spot.opponents
        return [
            f"The {shover} shoves {entered[0].share:.0%} of hands, the {caller} calls {entered[1].share:.0%}."
        ]
    if entered:
        held = equities(entered[0])
        weakest = held[losses(solution, *line)["fold"] > 0].min()
        return [
            f"The {spot.opponents[0]} shoves {entered[0].share:.0%} of hands. Against them {spot.hand} has "
            f"{held[spot.hand]:.0%} equity, and the weakest hand that calls has {weakest:.0%}."
        ]
    folds = ["fold"] * len(spot.opponents)
    chances = {bet: solution.chance(*line, bet) for bet in actions if bet in ("raise", "shove")}
    steals = [
        f"to a {bet} {solution.chance(*line, bet, *folds) / chance:.0%} of the time"
        for bet, chance in chances.items()
        if chance
    ]
    unused = [f"The solver never {bet}s from here, with any hand." for bet in chances if not chances[bet]]
    return [f"Everyone folds {_listed(steals)}.", *unused] if steals else unused


def _in_the_twin(spot: Spot) -> str:
    """How the best action fares in the other format."""
    best, there, name = spot.best, losses(spot.twin, *spot.line).T[spot.hand], spot.twin.game.stakes.name
    if there.idxmin() == best:
        return f"A {best} is right in the {name} too."
    if there[best] < TOO_CLOSE:
        return f"In the {name} it is a toss-up between a {best} and a {there.idxmin()}."
    if spot.kind == "Classic":
        name += f", where you could win {'a' if spot.covered else 'no'} bounty,"
    return f"In the {name} it is a {there.idxmin()}, and a {best} loses {there[best]:.2f} bb."


def leaks(answers: Sequence[Answer]) -> pd.DataFrame:
    """The mistakes by kind of spot and fault, costliest first."""
    rows = [(answer.spot.kind, answer.fault, answer.loss) for answer in answers if answer.fault]
    found = pd.DataFrame(rows, columns=["Spot", "Leak", "loss"]).groupby(["Spot", "Leak"])
    totals = found.agg(Times=("loss", "size"), Lost=("loss", "sum"))
    return totals.sort_values("Lost", ascending=False).reset_index()


if __name__ == "__main__":
    store()
    print(f"Rebuilt {WEIGHTS}")
