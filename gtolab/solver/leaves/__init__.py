"""The ways for a hand to end. Each is a kind of `Leaves`, and a leaf is valued by one or two of them."""

from typing import NamedTuple

from gtolab.errors import InputError
from gtolab.solver.leaves.base import Leaves, Pot
from gtolab.solver.leaves.flops import Flops
from gtolab.solver.leaves.many_way_showdowns import ManyWayShowdowns
from gtolab.solver.leaves.showdowns import ThreeWayShowdowns, TwoWayShowdowns
from gtolab.solver.leaves.streets import streets
from gtolab.solver.leaves.uncontested import Uncontested
from gtolab.solver.payoffs import Payoffs
from gtolab.trees.actions import kind_of
from gtolab.trees.betting import Betting
from gtolab.trees.tree import Node, when

MOST_ON_FLOP = 4  # a bigger pot is checked down, and the solution's notes say how often
AS_GOOD_AS_IN = 0.2  # of the pot: a stack with less behind on the flop is put in, and everyone calls
FLOP_CLASSES = 4


class Batch(NamedTuple):
    """What the leaves of one batch have in common."""

    players: int
    bettors: int = 0  # those with chips to bet after the flop; none for a showdown
    common: bool = False  # two players who have not re-raised; only these pots earn the cost of more detail

    def leaves(self, pots: list[Pot], payoffs: Payoffs) -> Leaves:
        if self.bettors:
            tree = streets(self.bettors, self.players - self.bettors, small_raise=self.common)
            return Flops(pots, payoffs, tree, FLOP_CLASSES if self.common else 1)
        by_players: dict[int, type[Leaves]] = {1: Uncontested, 2: TwoWayShowdowns, 3: ThreeWayShowdowns}
        return by_players.get(self.players, ManyWayShowdowns)(pots, payoffs)


def _on_flop(leaf: Node) -> Betting:
    """The leaf's betting, once the stacks that are too short to fold or be left alone have gone in."""
    betting = leaf.betting
    if not leaf.has_flop:
        return betting
    pot = sum(betting.bets) + leaf.table.ante * len(betting.bets) + leaf.table.big_blind_ante
    short = [
        betting.depths[seat]
        for seat in betting.live
        if betting.depths[seat] - betting.bets[seat] < AS_GOOD_AS_IN * pot
    ]
    price = max(short, default=0)
    bets = [
        max(bet, min(price, betting.depths[seat])) if seat in betting.live else bet
        for seat, bet in enumerate(betting.bets)
    ]
    return betting._replace(bets=tuple(bets))


def _bettors(betting: Betting) -> int:
    return sum(not betting.all_in(seat) for seat in betting.live)


def has_betting_left(leaf: Node) -> bool:
    return leaf.has_flop and _bettors(_on_flop(leaf)) > 1


def can_play_flop(leaf: Node) -> bool:
    return len(leaf.betting.live) <= MOST_ON_FLOP and has_betting_left(leaf)


def parts_of(leaf: Node, play_flop: bool) -> list[tuple[Batch, Pot]]:
    """The leaf's showdown (of one, if all others fold), and what betting on a flop adds to it."""
    betting, stacks = _on_flop(leaf), leaf.table.stacks
    deepest_first = sorted(betting.live, key=lambda seat: (-betting.bets[seat], -stacks[seat]))
    parts = [(Batch(len(betting.live)), Pot(betting.bets, tuple(deepest_first)))]
    if not play_flop:
        return parts
    if not can_play_flop(leaf):
        raise InputError(f"No model plays the flop {when(leaf.line)}. It takes 2 to {MOST_ON_FLOP} players.")
    in_order = [seat for seat in leaf.table.order_after_flop if seat in betting.live]
    players = sorted(in_order, key=betting.all_in)
    raises = sum(kind_of(label) in ("raise", "shove") for label in leaf.line)
    common = len(players) == 2 and raises < 2
    return [*parts, (Batch(len(players), _bettors(betting), common), Pot(betting.bets, tuple(players)))]
