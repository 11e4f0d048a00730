"""What strategies are worth on a real turn or river, with every combo and exact card removal.

As before the flop, each move has a row, and there is one pass down for the reach and one up for the
counterfactual values. Each player has an array for each street: [row, card, combo], where `card` is the
river to come. A street's first rows are its *entries*: the ways in which play can get to it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gtolab.cards.boards import live_combos, numbers, run_outs, scores
from gtolab.cards.hands import COMBOS
from gtolab.cards.tables import Floats
from gtolab.solver.indexing import Array, Rows, adder, indices
from gtolab.solver.leaves.showdowns import RESULTS
from gtolab.solver.leaves.streets import Group
from gtolab.solver.locks import Lock
from gtolab.solver.payoffs import Payoffs
from gtolab.trees.actions import Line, kind_of
from gtolab.trees.postflop import Street

TREMBLE = 1e-6  # every move is made this often, so that every line has ranges; more would bend the values
UNSEEN_RIVERS = 44  # the cards left once the turn and both hands are known

ByStreet = list[Array]  # one player's [row, card, combo], for each street


class BoardDecision(NamedTuple):
    street: int
    player: int
    rows: slice  # its moves
    previous: int  # the same player's row before


class End(NamedTuple):
    street: int
    rows: tuple[int, ...]  # each player's last
    node: Street


class Prices(NamedTuple):
    """A street's ends, for one player. Each is some of their rows, and a matrix from the opponent's rows."""

    met: tuple[Rows, Any]  # what they get whenever the hands can meet
    equity: tuple[Rows, Any]  # what the first player's win adds to that, and half as much for a tie
    ties: tuple[Rows, Any]  # what a tie adds beyond that half; nothing in chips


def shape_of(line: Line) -> Line:
    """A line with any river card left blank, as the betting is the same for all."""
    return tuple("" if kind_of(label) == "card" else label for label in line)


def live_hands(root: Street) -> list[Rows]:
    """Each player's combos. Those that both can hold come first, so that they line up."""
    held = [hands.by_combo * live_combos(root.board) > 0 for hands in root.postflop.ranges]
    both = held[0] & held[1]
    return [np.concatenate([np.flatnonzero(both), np.flatnonzero(own & ~both)]) for own in held]


class BoardModel:
    def __init__(self, root: Street) -> None:
        self.root, self.combos = root, live_hands(root)
        self.streets = 6 - len(root.board)
        self._number_rows()
        cards = [np.eye(52, dtype=np.float32)[COMBOS[combos]].sum(axis=1) for combos in self.combos]
        self._cards = [np.column_stack([own, np.ones(len(own), np.float32)]) for own in cards]  # combo, card
        self._taken = [np.vstack([-own.T, np.ones(len(own), np.float32)]) for own in cards]
        self._shared = len(np.intersect1d(self.combos[0], self.combos[1]))
        self.weights = [r.by_combo[own] for r, own in zip(root.postflop.ranges, self.combos, strict=True)]
        last_cards = [numbers(river)[-1] for river in run_outs(root.board)]
        self._alive = [1 - own.T[last_cards] for own in cards]  # river, combo

        first, second = (scores(root.board, own).astype(np.int16) for own in self.combos)
        self._can_meet = cards[0] @ cards[1].T == 0
        self._equity = np.empty((len(first), *self._can_meet.shape), np.float32)  # river, first, second
        for river, (ours, theirs) in enumerate(zip(first, second, strict=True)):
            np.multiply(np.sign(theirs - ours[:, None]) + 1, self._can_meet, out=self._equity[river])
        self._equity *= 0.5
        self._ties: Array | None = None  # made when some stakes first need it

    def _number_rows(self) -> None:
        """Decisions with as many actions get a group of rows, so that they can learn together."""
        players, nodes = self.root.postflop.players, list(self.root.one_river())
        alike: dict[tuple[int, int, int], list[Street]] = defaultdict(list)
        for node in nodes:
            if node.actions and not node.deals:
                alike[
                    len(node.board) - len(self.root.board), players.index(node.seat), len(node.actions)
                ].append(node)
        entries = [1, sum(node.deals for node in nodes)][: self.streets]
        self.rows = [list(entries), list(entries)]  # player, street
        self.groups: list[list[tuple[int, Group]]] = [[], []]  # by player: each with its street
        moves: dict[Line, slice] = {}
        for (street, player, actions), own in alike.items():
            first = self.rows[player][street]
            self.rows[player][street] = end = first + actions * len(own)
            self.groups[player].append((street, Group(slice(first, end), actions)))
            moves |= {node.line: slice(first + place, end, len(own)) for place, node in enumerate(own)}

        self.decisions: dict[Line, BoardDecision] = {}  # by the shape of the line, parents first
        self.latest: dict[Line, tuple[int, ...]] = {(): (0, 0)}  # the same: each player's row
        self.ends: list[End] = []
        before_river: list[tuple[int, ...]] = []
        for node in nodes:
            line, street = shape_of(node.line), len(node.board) - len(self.root.board)
            rows = self.latest[line]
            if node.deals:
                self.latest[*line, ""] = (len(before_river),) * 2
                before_river.append(rows)
            elif node.actions:
                player, own_rows = players.index(node.seat), moves[node.line]
                self.decisions[line] = BoardDecision(street, player, own_rows, rows[player])
                for label, row in zip(node.labels, range(own_rows.stop)[own_rows], strict=True):
                    self.latest[*line, label] = (rows[0], row) if player else (row, rows[1])
            else:
                self.ends.append(End(street, rows, node))
        self._before_river = indices(before_river).reshape(-1, 2).T  # player, entry: the row on the turn
        self._in_order = [[d for d in self.decisions.values() if d.player == player] for player in (0, 1)]

    def empty(self, player: int) -> ByStreet:
        cards = [1, len(self._equity)]
        return [
            np.zeros((rows, cards[street], len(self.combos[player])), np.float32)
            for street, rows in enumerate(self.rows[player])
        ]

    def pay(self, payoffs: Payoffs) -> Floats:
        """What each end gains each seat if the first player wins, ties or loses: [end, result, seat]."""
        players = self.root.postflop.players
        bets = np.array([end.node.betting.bets for end in self.ends])
        pay = payoffs.gains(bets, np.tile(players, (len(bets), 1)), RESULTS).copy()
        for number, end in enumerate(self.ends):
            if len(live := end.node.betting.live) == 1:
                pay[number] = pay[number, 0 if live[0] == players[0] else 2]
        return pay

    def prices(self, player: int, pay: Floats) -> list[Prices]:
        """By street, from one seat's `pay`, [end, result], as seen with the `player`'s cards."""
        win, tie, lose = pay.T
        # The results are the first player's, for either player, so one table of equities serves both.
        terms = np.array([lose, win - lose, tie - (win + lose) / 2])
        terms[abs(terms) < 1e-9] = 0
        prices = []
        for street in range(self.streets):
            here = np.array([end.street == street for end in self.ends])
            own, other = (indices([end.rows[side] for end in self.ends]) for side in (player, 1 - player))
            matrices = []
            for term in terms:
                used = here & (term != 0)
                rows, places = np.unique(own[used], return_inverse=True)
                shape = len(rows), self.rows[1 - player][street]
                matrices.append((rows, adder(places, other[used], shape, term[used].astype(np.float32))))
            prices.append(Prices(*matrices))
        return prices

    def pass_down(self, player: int, strategy: ByStreet, reach: ByStreet) -> None:
        """Write how much of the player's range gets to each row."""
        reach[0][0] = self.weights[player]
        for street, own in enumerate(reach):
            if street:
                entries = reach[0][self._before_river[player]]
                np.multiply(entries, self._alive[player], out=own[: len(entries)])
            for decision in self._in_order[player]:
                if decision.street == street:
                    moves = np.add(strategy[street][decision.rows], TREMBLE, out=own[decision.rows])
                    moves *= own[decision.previous]

    def met(self, player: int, theirs: Array) -> Array:
        """How much of some of the opponent's ranges, [..., combo], each of the player's combos can meet."""
        flat = theirs.reshape(-1, theirs.shape[-1])
        met = flat @ self._cards[1 - player] @ self._taken[player]
        met[:, : self._shared] += flat[:, : self._shared]  # the same combo was taken away twice
        return np.asarray(met.reshape(*theirs.shape[:-1], -1))

    def showdowns(self, player: int, theirs: Array, table: Array | None = None) -> Array:
        """The first player's equity, summed over the opponent's ranges: [row, river, combo]."""
        table = self._equity if table is None else table
        return np.asarray(
            (theirs.swapaxes(0, 1) @ (table if player else table.swapaxes(1, 2))).swapaxes(0, 1)
        )

    def _tie_table(self) -> Array:
        if self._ties is None:
            self._ties = (self._equity == 0.5).astype(np.float32)
        return self._ties

    def pass_up(
        self,
        player: int,
        strategy: ByStreet | None,
        theirs: ByStreet,
        prices: Sequence[Prices],
        values: ByStreet,
        locks: Sequence[Lock] | None = None,
    ) -> None:
        """Write the player's counterfactual values. With no strategy, they play as well as `locks` allow."""
        for own, other, (met, equity, ties) in zip(values, theirs, prices, strict=True):
            own[:] = 0
            for term, (rows, matrix) in enumerate((met, equity, ties)):
                if len(rows):
                    faced = (matrix @ other.reshape(len(other), -1)).reshape(len(rows), *other.shape[1:])
                    table = self._tie_table() if term == 2 else None
                    own[rows] += self.showdowns(player, faced, table) if term else self.met(player, faced)
        for street in reversed(range(self.streets)):
            own = values[street]
            for decision in reversed(self._in_order[player]):
                if decision.street == street:
                    own[decision.previous] += _value(decision, own, strategy, locks)
            if street:
                entries = self._before_river[player]
                by_entry = np.einsum("erc,rc->ec", own[: len(entries)], self._alive[player]) / UNSEEN_RIVERS
                np.add.at(values[0][:, 0], entries, by_entry)

    def mean(self, player: int, values: ByStreet) -> float:
        """A player's value for the whole game."""
        deals = self.weights[0] @ self._can_meet @ self.weights[1]
        return float(values[0][0, 0] @ self.weights[player] / deals)

    def equities(self, player: int, theirs: Array, river: int | None) -> Array:
        """Each combo's equity against one range, on one river or over all that can come."""
        faced = (theirs * self._alive[1 - player])[None]
        met = self.met(player, faced)[0] * self._alive[player]
        won = self.showdowns(player, faced)[0] * self._alive[player]
        rivers = slice(None) if river is None else slice(river, river + 1)
        equities = won[rivers].sum(axis=0) / met[rivers].sum(axis=0).clip(min=1e-30)
        return np.asarray(1 - equities if player else equities).clip(0, 1)

    def equities_by_river(self, first: Array, second: Array) -> Array:
        """The first player's equity on each river, from the two ranges."""
        ours, theirs = first * self._alive[0], (second * self._alive[1])[None]
        won, met = (np.vecdot(ours, each[0]) for each in (self.showdowns(0, theirs), self.met(0, theirs)))
        return np.asarray(won / met.clip(min=1e-30))


def _value(
    decision: BoardDecision, values: Array, strategy: ByStreet | None, locks: Sequence[Lock] | None
) -> Array:
    rows, moves = decision.rows, values[decision.rows]
    if strategy is not None:
        return np.asarray(np.einsum("arc,arc->rc", moves, strategy[decision.street][rows]))
    if locks is None:
        return np.asarray(moves.max(axis=0))
    fixed, free, is_open = (part[rows] for part in locks[decision.street])
    return np.asarray((moves * fixed).sum(axis=0) + free[0] * np.where(is_open, moves, -np.inf).max(axis=0))
