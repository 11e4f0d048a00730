"""The bets on offer after the flop, by kind of pot.

One size is wrong at both ends. Under ICM players bet small to keep their stacks out of danger, and with a
bounty to win they need a bet that gets all-in. So pots that play reaches often offer a small and a big
bet, and the solver picks. Rarer pots get one size a street, which suits the stacks.
"""

from math import inf
from typing import Literal, NamedTuple

# Two-way pots with at most one raise are "defended" by the BB, in a knockout for a "bounty", or are "flatted"
# by another seat. Any other pot with two bettors is played like a "3-bet" pot.
Kind = Literal["defended", "bounty", "flatted", "3-bet", "three-way", "four-way"]


class Size(NamedTuple):
    """A bet or a raise, as a share of the pot.

    It is the geometric size, which gets the stacks in by the river, but within these two limits.
    """

    least: float
    most: float


class StreetMenu(NamedTuple):
    """The betting on one street. With no `bets` it is checked through."""

    bets: tuple[Size, ...] = ()  # smallest first
    raises: tuple[Size, ...] = ()  # the first raise, the second, and so on


StreetMenus = tuple[StreetMenu, StreetMenu, StreetMenu]  # flop, turn and river


def exactly(share: float) -> Size:
    return Size(share, share)


ALL_IN, HALF_POT = exactly(inf), exactly(0.5)
# With three players or more, one big bet stands for both streets.
TURN_AND_RIVER = StreetMenu((exactly(1.5),))
MENUS: dict[Kind, StreetMenus] = {
    "defended": (
        StreetMenu((exactly(0.3),), (HALF_POT, ALL_IN)),
        StreetMenu((exactly(0.25), exactly(0.7)), (HALF_POT,)),
        StreetMenu((exactly(0.25), Size(0, 2)), (HALF_POT,)),
    ),
    "bounty": (  # the river can get even deep stacks in
        StreetMenu((exactly(0.3),), (HALF_POT, ALL_IN)),
        StreetMenu((exactly(0.25), exactly(0.7)), (HALF_POT,)),
        StreetMenu((exactly(0.25), Size(0, 6)), (ALL_IN,)),
    ),
    "flatted": (
        StreetMenu((Size(0.25, 0.5),), (exactly(0.6), ALL_IN)),
        StreetMenu((Size(0.3, 0.75),), (ALL_IN,)),
        StreetMenu((exactly(0.33), Size(0, 2)), (ALL_IN,)),
    ),
    "3-bet": (
        StreetMenu((Size(0.2, 0.5),), (ALL_IN,)),
        StreetMenu((Size(0.3, 1.25),), (ALL_IN,)),
        StreetMenu((Size(0, 1.75),), (ALL_IN,)),
    ),
    "three-way": (StreetMenu((exactly(0.75),), (ALL_IN,)), TURN_AND_RIVER, StreetMenu()),
    "four-way": (StreetMenu((exactly(0.75),)), TURN_AND_RIVER, StreetMenu()),
}
# Classes of flop, such as ace-high or low and connected. They matter most where the ranges differ most.
CLASSES: dict[Kind, int] = {
    "defended": 4,
    "bounty": 4,
    "flatted": 4,
    "3-bet": 1,
    "three-way": 1,
    "four-way": 1,
}


def menus_for(kind: Kind, flop_bet: float | None) -> StreetMenus:
    """The kind's menu, or with a `flop_bet`, that one size wherever a street has its own bet."""
    if flop_bet is None:
        return MENUS[kind]
    bet = (exactly(flop_bet),)
    if kind in ("three-way", "four-way"):
        return MENUS[kind][0]._replace(bets=bet), TURN_AND_RIVER, StreetMenu()
    later = StreetMenu(bet, (ALL_IN,))
    return later if kind == "3-bet" else StreetMenu(bet, bet), later, later
