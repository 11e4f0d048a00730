"""Which decisions and flops are worth solving.

Nearly all of a full tree is hardly ever played. So a solve starts with the common lines, and takes in more
as it learns where play goes. At a decision that is left out every hand folds or checks, and a flop that is
left out is checked down. That flatters the bet before it, so if that bet is any good it gets played, and then
what follows gets explored.
"""

from collections.abc import Container, Mapping, Sequence
from itertools import islice

from gtolab.solver.leaves import can_play_flop
from gtolab.trees.actions import Line
from gtolab.trees.tree import Node

SMALL_TREE = 130  # one with no more decisions than this is explored whole
LEAST_FREQUENCY = 0.01  # every action counts as taken this often, so that it has a fair value if it is not

# How much it matters to leave a line out is its chance, times the factors below. Higher ones explore more and
# cost time; with lower ones, moves get played only because the reply to them is missing.
IN_POT = 60  # for a seat in the pot: a bet that such seats cannot answer would be made with any two cards
LEAST_ENTERING = 0.05  # a newcomer counts as entering as often as the one before, and at least this often
TEMPTED = 0.08  # how often a rare move would be made if those behind folded, or its flop were checked down
# Before anything is solved: how often a seat takes each bet, at its first turn and at later ones.
FIRST_GUESS, LATER_GUESS = 0.06, 0.2

Frequencies = Mapping[Line, Sequence[float]]  # of each action, by decision


def is_small(start: Node, most: int = SMALL_TREE) -> bool:
    return len(list(islice(start.decisions(), most + 1))) <= most


def survey(
    start: Node, explored: Container[Line], frequencies: Mapping[Line, Sequence[float]], least: float
) -> dict[Line, float]:
    """The new lines that matter `least`, and how much, going by the frequencies so far or by a guess."""
    found = {}
    # A node, its weight, its rarest move, and how often the last newcomer came in.
    waiting = [(start, 1.0, 1.0, 1.0)]
    for node, weight, rarest, entering in waiting:
        newcomer = bool(node.actions) and node.seat not in node.actors
        if node.line not in explored:
            matters = weight * max(entering, LEAST_ENTERING) if newcomer else weight
            margin = IN_POT if node.actions and not newcomer else max(TEMPTED / rarest, 1)
            if matters * margin >= least and (node.actions or can_play_flop(node)):
                found[node.line] = matters
            elif node.actions:
                waiting.append((node.child(0), weight, rarest, entering))
                continue
        if node.actions:
            shares = frequencies.get(node.line) or _guess(node)
            entering = 1 - shares[0] if newcomer else entering
            for child, share in zip(node.children, shares, strict=True):
                share = max(share, LEAST_FREQUENCY)
                waiting.append((child, weight * share, min(rarest, share), entering))
    return found


def _guess(node: Node) -> list[float]:
    share = LATER_GUESS if node.seat in node.actors or len(node.betting.waiting) == 1 else FIRST_GUESS
    if not node.betting.opened:
        share = LATER_GUESS
    elif node.seat not in node.actors and len(set(node.actors) & set(node.betting.live)) > 1:
        share /= 2
    share = min(share, 1 / len(node.actions))
    return [1 - share * (len(node.actions) - 1)] + [share] * (len(node.actions) - 1)
