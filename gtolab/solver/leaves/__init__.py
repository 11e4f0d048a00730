"""The ways for a hand to end. Every leaf is a showdown, and one with chips behind has a flop as well."""

from collections import defaultdict
from collections.abc import Iterable

from gtolab.errors import InputError
from gtolab.solver.leaves.base import Leaves, Pot
from gtolab.solver.leaves.bet_sizes import Kind
from gtolab.solver.leaves.flops import Flops
from gtolab.solver.leaves.many_way_showdowns import ManyWayShowdowns
from gtolab.solver.leaves.showdowns import ThreeWayShowdowns, TwoWayShowdowns
from gtolab.solver.leaves.uncontested import Uncontested
from gtolab.solver.payoffs import Payoffs
from gtolab.trees.actions import Line, kind_of
from gtolab.trees.betting import Betting
from gtolab.trees.tree import Node, when

MOST_ON_FLOP = 4  # a bigger pot is checked down, and the solution's notes say how often
AS_GOOD_AS_ALL_IN = 0.2  # of the pot: a stack with less behind on the flop is put in, and everyone calls


def _on_flop(leaf: Node) -> Betting:
    """The leaf's betting, once the stacks that are too short to fold have gone in."""
    betting = leaf.betting
    if not leaf.has_flop:
        return betting
    pot = sum(betting.bets) + leaf.table.ante * len(betting.bets) + leaf.table.big_blind_ante
    short = [
        betting.depths[seat]
        for seat in betting.live
        if betting.depths[seat] - betting.bets[seat] < AS_GOOD_AS_ALL_IN * pot
    ]
    if not short:
        return betting
    bets = [
        max(bet, min(max(short), betting.depths[seat])) if seat in betting.live else bet
        for seat, bet in enumerate(betting.bets)
    ]
    return betting._replace(bets=tuple(bets))


def _bettors(betting: Betting) -> int:
    return sum(not betting.all_in(seat) for seat in betting.live)


def has_betting_left(leaf: Node) -> bool:
    return leaf.has_flop and _bettors(_on_flop(leaf)) > 1


def can_play_flop(leaf: Node) -> bool:
    return len(leaf.betting.live) <= MOST_ON_FLOP and has_betting_left(leaf)


def showdown_batches(leaves: list[Node], payoffs: Payoffs) -> list[tuple[list[int], Leaves]]:
    """The leaves in batches, by how many are still in, each with its leaves' places in the list."""
    by_players: dict[int, dict[int, Pot]] = defaultdict(dict)
    for number, leaf in enumerate(leaves):
        bets, stacks = _on_flop(leaf).bets, leaf.table.stacks
        deepest_first = sorted(leaf.betting.live, key=lambda seat: (-bets[seat], -stacks[seat]))
        by_players[len(deepest_first)][number] = Pot(bets, tuple(deepest_first))
    kinds: dict[int, type[Leaves]] = {1: Uncontested, 2: TwoWayShowdowns, 3: ThreeWayShowdowns}
    return [
        (list(pots), kinds.get(players, ManyWayShowdowns)(list(pots.values()), payoffs))
        for players, pots in sorted(by_players.items())
    ]


def flop_batches(leaves: Iterable[Node], payoffs: Payoffs) -> list[Flops]:
    """The leaves' flops in batches, by how many players see them and by the bets on offer."""
    batches: dict[tuple[int, Kind], dict[Line, Pot]] = defaultdict(dict)
    for leaf in leaves:
        if not can_play_flop(leaf):
            raise InputError(
                f"No model plays the flop {when(leaf.line)}. It takes 2 to {MOST_ON_FLOP} players."
            )
        betting = _on_flop(leaf)
        in_order = [seat for seat in leaf.table.order_after_flop if seat in betting.live]
        players = tuple(sorted(in_order, key=betting.all_in))  # so that the bettors alternate sides
        batches[len(players), _kind(leaf, betting, payoffs.ledger.pays_bounties)][leaf.line] = Pot(
            betting.bets, players
        )
    return [Flops(pots, payoffs, kind) for (_, kind), pots in sorted(batches.items())]


def _kind(leaf: Node, betting: Betting, pays_bounties: bool) -> Kind:
    if _bettors(betting) > 2:
        return "three-way" if _bettors(betting) == 3 else "four-way"
    raises = sum(kind_of(label) in ("raise", "shove") for label in leaf.line)
    if raises > 1 or len(betting.live) > 2:
        return "3-bet"
    big_blind = len(betting.bets) - 1
    if big_blind not in betting.live:
        return "flatted"
    return "bounty" if pays_bounties else "defended"
