import pytest

from gtolab import PKO, Classic, Table, preflop, push_fold
from gtolab.views import table_cautions

BOUNTIES = PKO([70, 30], [10, 10, 10])


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (push_fold(Table([15, 15, 15]), BOUNTIES), "Equal stacks (every seat)"),
        (preflop(Table([30, 12, 30]), BOUNTIES), "Equal stacks (BTN, BB)"),
        (push_fold(Table([7, 70, 80])), "With 70 bb effective"),
    ],
)
def test_ties_and_deep_push_fold_are_pointed_out(game, said):
    assert said in repr(table_cautions(game))


@pytest.mark.parametrize(
    "game",
    [
        push_fold(Table([15, 14.9, 15.1]), BOUNTIES),
        push_fold(Table([15, 15, 15]), Classic([70, 30])),
        push_fold(Table([7, 12, 80])),
        preflop(Table([80, 80])),
    ],
)
def test_other_tables_get_no_caution(game):
    assert table_cautions(game) is None
