"""The betting of two players on a real turn or river. The river card is a step of the line."""

from collections.abc import Iterator
from dataclasses import dataclass

from gtolab.cards import Range
from gtolab.cards.boards import Board, run_outs
from gtolab.money import Table
from gtolab.trees.actions import Action, Kind
from gtolab.trees.betting import Betting, covers
from gtolab.trees.menus import Menu
from gtolab.trees.tree import Node, Turn


@dataclass(frozen=True)
class Postflop(Menu):
    board: Board
    players: tuple[int, ...]  # the two seats, the first to act first
    ranges: tuple[Range, ...]  # by player
    invested: tuple[float, ...]  # by seat: all that it has bet in the hand so far
    sizes: tuple[float, ...]  # of a bet, as shares of the pot
    raises: tuple[float, ...]  # as multiples of the bet that is faced
    flop_skipped: bool = False  # whether the ranges are those that saw the flop

    name = "postflop"
    leaves_out = "Only the sizes given may be bet, and the cards that others folded are not known."

    def root(self, table: Table) -> "Street":
        return self.street(Turn(table, (), (), self.fresh_round(table, self.invested)), self.board)

    def street(self, turn: Turn, board: Board) -> "Street":
        return Street(turn, self, board, max(turn.bets[seat] for seat in self.players))

    def fresh_round(self, table: Table, bets: tuple[float, ...]) -> Betting:
        depths = tuple(table.depths.tolist())
        has_chips = not any(covers(bets[seat], depths[seat]) for seat in self.players)
        waiting = self.players if has_chips else ()
        return Betting(depths, bets, self.players, waiting, bets[self.players[0]], full_raise=0)

    def __call__(self, turn: Turn, before_street: float = 0) -> tuple[Action, ...]:
        betting, own = turn.betting, turn.bets[turn.seat]
        most, price = betting.effective(turn.seat), betting.price
        kind: Kind
        if covers(own, price):
            actions, kind = [Action("check", own, "check")], "bet"
            totals = [own + size * pot(turn.table, betting) for size in self.sizes]
        else:
            actions, kind = [Action("fold", own, "fold"), Action("call", price, "call")], "raise"
            totals = [before_street + times * (price - before_street) for times in self.raises] + [most]
        small = sorted({round(total, 9) for total in totals if not covers(total, most)})
        actions += _labelled(kind, small, before_street)
        if any(covers(total, most) for total in totals) and not covers(price, most):
            actions.append(Action("shove", most, "shove"))
        return tuple(actions)


def pot(table: Table, betting: Betting) -> float:
    return sum(betting.bets) + float(table.antes.sum() + table.dead.sum())


def _labelled(kind: Kind, totals: list[float], before_street: float) -> list[Action]:
    """Of several, each is named by its chips on this street: to one decimal, or enough to tell them apart."""
    digits = 1
    while len({round(total - before_street, digits) for total in totals} - {0}) < len(totals) and digits < 9:
        digits += 1
    if len(totals) == 1:
        return [Action(kind, totals[0], kind)]
    return [Action(kind, total, f"{kind} {round(total - before_street, digits):.12g}") for total in totals]


class Street(Node):
    """A moment on a board. Once a turn's betting is over, its `actions` are the river cards."""

    def __init__(self, turn: Turn, menu: Postflop, board: Board, before_street: float) -> None:
        self.postflop, self.board, self.before_street = menu, board, before_street
        super().__init__(turn, lambda turn: menu(turn, before_street))
        self.deals = not self.actions and len(board) == 4 and len(turn.live) == 2
        if self.deals:
            self.actions = tuple(Action("card", 0, river[-1]) for river in run_outs(board))
            self._children = [None] * len(self.actions)

    def _after(self, action: Action) -> "Street":
        line = (*self.line, action.label)
        if self.deals:
            betting = self.postflop.fresh_round(self.table, self.betting.bets)
            return self.postflop.street(
                Turn(self.table, line, self.actors, betting), (*self.board, action.label)
            )
        betting = self.betting.fold() if action.kind == "fold" else self.betting.bet(action.amount)
        turn = Turn(self.table, line, (*self.actors, self.seat), betting)
        return Street(turn, self.postflop, self.board, self.before_street)

    def one_river(self) -> Iterator["Street"]:
        """Every node from here on, parents first, but with one river card to stand for all."""
        waiting: list[Node] = [self]
        while waiting:
            node = waiting.pop()
            assert isinstance(node, Street)
            yield node
            waiting += [node.child(0)] if node.deals else reversed(node.children)
