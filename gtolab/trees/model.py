"""What strategies are worth: one pass down the tree for the chances, and one back up for the values.

Card removal: a seat's own cards are removed from every opponent's range exactly, and the opponents are
otherwise independent. So heads-up is exact. With more seats, each fold also tilts the ranges that follow,
and the board of a two-way pot, towards the cards that folders seldom hold.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gtolab.cards.hands import PRIOR
from gtolab.cards.tables import Floats
from gtolab.trees import flop
from gtolab.trees.indexing import Products, adder
from gtolab.trees.layout import actor
from gtolab.trees.locks import Locks
from gtolab.trees.payoffs import Ledger, Payoffs
from gtolab.trees.showdowns import AS_SEEN, TURNS, after_folds, against_one, against_two, unblocked
from gtolab.trees.tree import Node

# Every hand makes every move at least this often, so that a line nobody takes still has a range and values.
TREMBLE = 1e-16

Strategy = list[Floats]
"""Chances by [move, hand], followed in a game with flops by [action, cell] for the play after them."""


class Slow(NamedTuple):
    """The terms that cost most to work out and change least from one round to the next."""

    bunching: Floats | float  # end, hand: what the folds before a two-way pot add to its value
    triples: Floats  # end, hand: the value of a three-way pot
    finishes: Floats  # leaf, finish: how three-way pots end


NOTHING_SLOW = Slow(0.0, np.empty((0, 169)), np.empty((0, 13)))


@dataclass(frozen=True)
class Outlook:
    """The chances that one strategy leads to."""

    strategy: Strategy
    reach: Floats  # row, hand: how often the seat's own moves bring the hand there
    chance: Floats  # decision, hand: how often the other seats let the hand get there
    ends: Floats  # row, hand: the value of the leaves before the seat's next decision, times their chance
    slow: Slow
    streets: list[flop.Street]
    flop_chance: Floats  # player, flop, hand


class Values(NamedTuple):
    """Values in big blinds. Those of moves are weighted by the chance of getting to them."""

    moves: list[Floats]  # shaped like a Strategy
    seats: Floats


class Model:
    """The arrays that turn strategies into values, for one tree and one set of payoffs."""

    def __init__(self, ledger: Ledger, pay: Payoffs) -> None:
        layout, flops = ledger.layout, ledger.flops
        self.layout, self._pay = layout, pay
        self.seats = len(layout.leaves[0].bets)
        last, pairs, triples = layout.last, layout.pairs, layout.triples

        # An *end* is a seat's way out of the betting: its fold, or a leaf at which it is still in.
        folds = [node for node in layout.moves if node.line[-1] == "fold"]
        ends = [(node, node.actors[-1]) for node in folds] + [(leaf, leaf.live[0]) for leaf in layout.walks]
        ends += [(leaf, leaf.live[k]) for k in range(2) for leaf in pairs]
        ends += [(leaf, leaf.live[k]) for k in range(3) for leaf in triples]
        flop_ends = [(leaf, flop.players(leaf)[k]) for k in range(2) for leaf in flops]
        points = ends + flop_ends + [(node, actor(node)) for node in layout.decisions]
        self._chance = Products([layout.others(*point) for point in points])
        self._cuts = len(ends), len(ends) + len(flop_ends)
        self._add_ends, self._add_flops = (
            adder([last(*end) for end in group], range(len(group)), (layout.rows, len(group)))
            for group in (ends, flop_ends)
        )
        self._pair_rows = _rows([[last(leaf, seat) for seat in leaf.live] for leaf in pairs], 2)
        self._opponents = self._pair_rows[::-1].ravel()
        self._triple_rows = _rows([[last(leaf, seat) for seat in leaf.live] for leaf in triples], 3)
        self._flop_rows = _rows([[last(leaf, seat) for seat in flop.players(leaf)] for leaf in flops], 2)
        self._deck = Products([layout.folds(node) for node in layout.decisions + pairs])

        self._walk_pay = _own(pay.walks, _rows([leaf.live for leaf in layout.walks], 1)).ravel()
        first, second = _own(pay.pairs, _rows([leaf.live for leaf in pairs], 2))
        win, tie, lose = np.concatenate([first, second[:, ::-1]]).T[:, :, None]
        self._pair_pay = lose, np.stack([win - lose, tie - lose])
        three = _own(pay.triples, _rows([leaf.live for leaf in triples], 3))
        self._triple_pay = np.concatenate([three[k][:, AS_SEEN[k]] for k in range(3)])[:, None].astype(
            np.float32
        )
        self.flops, self.flop_seats = None, _rows([flop.players(leaf) for leaf in flops], 2)
        if flops:
            own = _own(pay.flops, self.flop_seats)
            self.flops = flop.Flops(ledger.amounts, np.moveaxis(own, 0, -1))
            self._flop_pairs = [pairs.index(leaf) for leaf in flops]

        # Under ICM a seat that folds still gains when others collide, so its value depends on their play.
        below = [(row, k) for k, leaf in enumerate(layout.leaves) for row in layout.folds(leaf)]
        self._folds = np.array([layout.row[node.line] for node in folds], dtype=np.intp)
        self._folders = np.array([node.actors[-1] for node in folds], dtype=np.intp)
        self._below = adder(
            (row for row, _ in below), (k for _, k in below), (layout.rows, len(layout.leaves))
        )
        self._leaf_chance = Products([layout.path[leaf.line] for leaf in layout.leaves])
        self._faced = np.array([self._latest(node) for node in layout.decisions], dtype=np.intp)
        self._fold_pay = self._plain_folds(folds)

    def _latest(self, node: Node) -> int:
        """The latest move by an opponent who is still in, or failing that a deal."""
        mover = self.layout.mover
        rows = [row for row in self.layout.others(node, actor(node)) if mover[row] in node.live]
        return rows[-1] if rows else len(mover)

    def _plain_folds(self, folds: list[Node]) -> Floats | None:
        """What each fold is worth, if what happens afterwards makes no difference to any folder."""
        pay, layout = self._pay, self.layout
        low, high = (
            np.concatenate([pick(part, axis=1) for part in (pay.walks, pay.pairs, pay.triples)])
            for pick in (np.min, np.max)
        )
        worth: dict[int, float] = {}
        for leaf, lows, highs in zip(layout.leaves, low.tolist(), high.tolist(), strict=True):
            for row in layout.folds(leaf):
                seat = layout.mover[row]
                if max(highs[seat] - lows[seat], abs(worth.setdefault(row, lows[seat]) - lows[seat])) > 1e-11:
                    return None
        return np.array([worth[layout.row[node.line]] for node in folds])

    def look(self, strategy: Strategy, trembles: Floats | float = 0, slow: Slow | None = None) -> Outlook:
        """The pass down. `trembles` are added to the chances of moves; `slow` may come from a recent pass."""
        layout, choices = self.layout, self.layout.choices
        reach = layout.reach(strategy[0] + (trembles + TREMBLE))
        ranges = reach * PRIOR
        moves, against = ranges[: len(layout.moves)], ranges.take(self._opponents, axis=0)
        blockers, duels = unblocked(ranges), against_one(against)
        lose, swings = self._pair_pay
        if self.seats > 2:
            decks = self._deck(blockers / (blockers @ PRIOR)[:, None])  # decisions, then two-way pots
            odds = choices.shares(unblocked(moves * choices.spread(decks)))
            if slow is None:
                shift = after_folds(against, np.tile(decks[len(layout.decisions) :], (2, 1))) - duels
                slow = Slow((shift * swings).sum(axis=0), *self._three_way(ranges))
        else:
            odds = choices.shares(blockers[: len(moves)])
            slow = NOTHING_SLOW
        chance = self._chance(odds)

        streets = []
        if self.flops:
            hands = ranges[self._flop_rows]
            streets = self.flops.ranges(strategy[1], hands / hands.sum(axis=2, keepdims=True))
        fold_pay = self._fold_pay
        if fold_pay is None:
            fold_pay = self._bystanders(strategy, ranges, blockers, duels, slow.finishes, streets)

        end, stop = self._cuts
        ends, sure = chance[:end], len(fold_pay) + len(self._walk_pay)
        ends[:sure] *= np.concatenate([fold_pay, self._walk_pay])[:, None]
        ends[sure : sure + len(lose)] *= lose + (duels * swings).sum(axis=0) + slow.bunching
        ends[sure + len(lose) :] *= slow.triples
        flop_chance = chance[end:stop].reshape(2, -1, 169)
        return Outlook(strategy, reach, chance[stop:], self._add_ends @ ends, slow, streets, flop_chance)

    def _three_way(self, ranges: Floats) -> tuple[Floats, Floats]:
        if not self.layout.triples:
            return NOTHING_SLOW[1:]
        hero, first, second = (self._triple_rows[list(seats)].ravel() for seats in zip(*TURNS, strict=True))
        odds = against_two(ranges[first], ranges[second])
        count = len(self.layout.triples)
        finishes = (odds[:count] @ ranges[hero[:count], :, None])[..., 0]
        return (self._triple_pay @ odds)[:, 0], finishes / finishes.sum(axis=1, keepdims=True)

    def _bystanders(
        self,
        strategy: Strategy,
        ranges: Floats,
        blockers: Floats,
        duels: Floats,
        finishes: Floats,
        streets: list[flop.Street],
    ) -> Floats:
        """What each fold is worth once the others have played on. The folded cards play no part in it."""
        pay = self._pay
        first, second = self._pair_rows
        held = ranges[first] * blockers[second]
        win, tie = (duels[:, : len(held)] * held).sum(axis=2) / held.sum(axis=1)
        pairs = np.einsum("rl,lrs->ls", [win, tie, 1 - win - tie], pay.pairs)
        if self.flops:
            results = self.flops.results(strategy[1], streets)
            pairs[self._flop_pairs] = np.einsum("lkr,lkrs->ls", results, pay.flops)
        leaves = np.concatenate([pay.walks[:, 0], pairs, np.einsum("lr,lrs->ls", finishes, pay.triples)])
        chance = self._leaf_chances(ranges, blockers)
        totals = self._below @ (chance[:, None] * leaves)
        return np.asarray(totals[self._folds, self._folders] / (self._below @ chance)[self._folds])

    def _leaf_chances(self, ranges: Floats, blockers: Floats) -> Floats:
        choices = self.layout.choices
        faced = blockers[self._faced[choices.decision]]
        return self._leaf_chance(choices.shares(np.einsum("mh,mh->m", ranges[: len(faced)], faced)))

    def values(self, outlook: Outlook, best: bool = False, locks: Locks | None = None) -> Values:
        """The pass up. With `best`, each seat in turn takes its best actions while the others stay put."""
        strategy, worth, after = outlook.strategy[0], outlook.ends.copy(), []
        if self.flops:
            added, actions = self.flops.values(outlook.strategy[1], outlook.streets, best)
            worth += self._add_flops @ (added * outlook.flop_chance).reshape(-1, 169)
            actions *= (outlook.flop_chance @ PRIOR)[:, None, self.flops.flop]
            after = [actions]
        for decisions, moves, choices, lift in self.layout.tiers:
            here = worth[moves]
            if not best:
                value = choices.total(here * strategy[moves])
            elif locks is None:
                value = choices.best(here)
            else:
                top = choices.best(np.where(locks.open[moves], here, -np.inf))
                value = choices.total(here * locks.fixed[moves]) + locks.free[decisions] * top
            worth += lift @ value
        return Values([worth[: len(strategy)], *after], worth[len(strategy) :] @ PRIOR)

    def reach(self, outlook: Outlook) -> list[Floats]:
        """How often a player's own play leads to each action, shaped like a Strategy."""
        before = outlook.reach[: len(self.layout.moves)]
        if not self.flops:
            return [before]
        share = (outlook.reach[self._flop_rows] @ PRIOR)[:, None, self.flops.flop]
        return [before, self.flops.reach(outlook.strategy[1], outlook.streets) * share]


def _rows(lists: list[list[int]] | list[tuple[int, ...]], players: int) -> np.ndarray:
    """Numbers by [player, leaf], from a list for each leaf."""
    return np.array(lists, dtype=np.intp).reshape(-1, players).T


def _own(pay: Floats, seats: np.ndarray) -> Floats:
    """Each player's own payoffs, [player, leaf, ...], from everyone's, [leaf, ..., seat]."""
    return pay[np.arange(len(pay)), ..., seats]
