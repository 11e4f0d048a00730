"""What the prose of lesson 18 says about states that no saved output shows."""

import pytest
from cells import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("18")


@pytest.mark.parametrize("ladder", ["standard", "top-heavy", "flat"])
def test_the_finishes_give_the_return_asked_for(lesson, ladder):
    profits, chances = lesson["results"](0.3, 180, ladder)
    assert (chances.sum(), chances @ profits) == pytest.approx((1, 0.3))
    assert chances.min() > 0


def test_the_simulation_has_the_mean_and_the_swing_of_the_sums(lesson):
    results = lesson["results"](0.2, 45)
    totals = lesson["careers"](400, *results)[:, -1]
    assert (totals.mean(), totals.std()) == pytest.approx((80, 20 * lesson["swing"](*results)), rel=0.07)


@pytest.mark.parametrize(("entrants", "bankroll"), [(45, 100), (1000, 350)])
def test_the_bankrolls_of_the_rule_are_safe(lesson, entrants, bankroll):
    lowest = lesson["careers"](10_000, *lesson["results"](0.2, entrants)).min(axis=1)
    assert (lowest <= -bankroll).mean() < 0.06


def test_nine_in_ten_are_ahead_after_thousands_in_big_fields_and_hundreds_in_small(lesson):
    def behind(tournaments, *field):
        return (lesson["careers"](tournaments, *lesson["results"](0.2, *field))[:, -1] < 0).mean()

    assert behind(2000, 1000) > 0.1 > behind(5000, 1000)
    assert behind(500, 45) < 0.1
    assert behind(1000, 1000, "flat") < behind(1000, 1000) < behind(1000, 1000, "top-heavy")
