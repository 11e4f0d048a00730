"""What a solution says of its own limits."""

import math

from gtolab.games.rules import Rules
from gtolab.solver.findings import Findings
from gtolab.solver.leaves import MOST_ON_FLOP
from gtolab.trees.menus import Preflop


def notes(game: Rules, whole: Findings) -> tuple[str, ...]:
    seats, said = game.table.seats, [game.menu.leaves_out, game.stakes.model]
    if isinstance(game.menu, Preflop) and game.menu.first:
        said.append(
            f"The seats before the {seats[game.menu.first]} are taken to have folded as they usually do."
        )
    if whole.profile.flops != {}:
        sizes = "one size" if game.flop_bet else "one or two sizes a street"
        said.append(
            f"After the flop a hand is one of 16 buckets of like hands, and bets have {sizes}. Pots of three "
            "or four have one round on the flop and one bet after it."
        )
    if len(seats) > 2:
        said.append(
            "Your own cards are removed from the deck exactly, and folded cards to first order. Three-way "
            "showdowns are off by about 0.1 points of equity"
            + (", and bigger ones by under 1." if len(seats) > 3 else ".")
        )
    if whole.checked_down:
        said.append(f"Flops with over {MOST_ON_FLOP} players are checked down: {_share(whole.checked_down)}.")
    if whole.unexplored:
        said.append(
            f"The values take everyone to fold or check in the rarest lines: {_share(whole.unexplored)}. The "
            "accuracy allows for that, and a decision there is solved when you ask about it."
        )
    return tuple(said)


def _share(chance: float) -> str:
    """Rounded up to a power of ten, as finer figures differ between processors."""
    if chance > 0.01:
        return f"{chance:.0%} of deals"
    return f"under one deal in {10 ** min(math.floor(-math.log10(chance)), 3):,}"
