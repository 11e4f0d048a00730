"""What a reader should be told about a table before trusting its charts."""

from gtolab.games import Game
from gtolab.money import PKO
from gtolab.trees.menus import PushFold
from gtolab.views.panels.page import Panel
from gtolab.views.panels.tables import note

# In big blinds. Small raises start to pay well below this, but a lower limit would put the caution on
# the push/fold charts that players really use.
DEEPEST_PUSH_FOLD = 20


def cautions(game: Game) -> list[str]:
    """A sentence for equal stacks with bounties at stake, and one for push/fold with deep stacks."""
    table, stakes, said = game.table, game.stakes.underlying, []
    if isinstance(stakes, PKO) and any(stakes.bounties):
        seats = table.seats
        tied = [a for a in seats if any(table.covers(a, b) and table.covers(b, a) for b in seats)]
        if tied:
            who = "every seat" if len(tied) == len(seats) else ", ".join(tied)
            said.append(
                f"Equal stacks ({who}) can win each other's bounties. "
                "With one chip fewer, a seat plays much tighter."
            )
    effective = sorted(table.stacks)[-2]
    if isinstance(game.menu, PushFold) and effective > DEEPEST_PUSH_FOLD:
        said.append(
            f"This game allows only all-in or fold. With {effective:.3g} bb effective, good players "
            "mostly raise small, so don't play the deep stacks from these charts."
        )
    return said


def table_cautions(game: Game) -> Panel | None:
    """The game's cautions as a note to show above its grids, or None if it has none."""
    said = cautions(game)
    return note("\n".join(said), small=True) if said else None
