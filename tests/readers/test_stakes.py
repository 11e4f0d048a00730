"""Typed text to stakes."""

import pytest

from gtolab import InputError, InputWarning, Solution, Table, push_fold
from gtolab.readers.stakes import WHOLE_BOUNTIES, read_prizes, read_stakes
from gtolab.views import worth_table

TABLE = Table([10, 20])


@pytest.mark.parametrize(
    ("prizes", "shown"),
    [
        ("€60, €30", "€40.00"),
        ("60 EUR; 30 EUR", "€40.00"),
        ("Prize pool: £90\n1. 66.67%\n2. 33.33%", "£40.00"),
        ("60 CHF; 30 CHF", "40.00 CHF"),
        ("60, 30", "$40.00"),
        ("70%, 30%", "43.33%"),
    ],
)
def test_money_is_shown_as_it_came_in(prizes, shown):
    assert shown in worth_table(TABLE, read_stakes({"prizes": prizes}, TABLE)).summary


def test_plain_prizes_that_add_up_to_100_may_be_percentages():
    with pytest.warns(InputWarning, match="Are they percentages"):
        assert read_prizes("50, 30, 20") == ([50, 30, 20], "$")
    assert read_prizes("$50, $30, $20").currency == "$"
    with pytest.raises(InputError, match="The prizes are percentages"):
        read_prizes("50%, 30%, 20%", with_bounties=True)


def test_bounties_and_prizes_share_one_currency():
    boxes = {"bounties": ["€5", "7"], "heads": WHOLE_BOUNTIES}
    assert read_stakes(boxes | {"prizes": "60, 30"}, TABLE).unit == "€"
    with pytest.raises(InputError, match="Use one for both"):
        read_stakes(boxes | {"prizes": "$60, $30"}, TABLE)


def test_a_saved_solution_keeps_its_currency(tmp_path):
    game = push_fold(TABLE, read_stakes({"prizes": "€60, €30"}, TABLE))
    game.solve().save(tmp_path / "euros.gtolab")
    assert Solution.load(tmp_path / "euros.gtolab").game.stakes.unit == "€"
