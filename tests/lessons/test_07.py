"""Figures in lesson 07's prose that no cell prints until a control is moved."""

import re

import pytest
from cells import run_lesson

from gtolab import Table, Tournament, bubble_factors

EVENT = Tournament(entrants=200, buy_in=200, paid=30, bounty_share=0.5)
EQUAL = Table([30] * 8, ante=0.125)


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("07")


def near_the_bubble(event, heads):
    return bubble_factors(EQUAL, event.stakes(EQUAL, 32, bounties=heads))


def test_the_rule_of_thumbs_example_fits_142_players_left():
    assert min(range(2, 201), key=lambda left: abs(left * EVENT.mean_head(left) - 16_836)) == 142


@pytest.mark.parametrize(("first", "factor"), [(0.1, 2.36), (0.2, 1.82), (0.35, 1.52)])
def test_the_first_prize_moves_the_classic_factor_and_the_pko_stays_below(first, factor):
    event = Tournament(200, 200, 30, first_share=first, least_multiple=1.5)
    assert near_the_bubble(event.classic(), None).loc["SB", "BB"] == pytest.approx(factor, abs=0.005)
    assert near_the_bubble(event, [300, 250] * 4).max().max() < factor - 0.3


def test_the_factor_follows_the_opponents_head_and_a_big_one_takes_it_below_one():
    factors = near_the_bubble(EVENT, [1000, 250] * 4)
    assert factors.max().to_list() == pytest.approx(factors.min().to_list())
    assert factors.loc["BB", "SB"] < 1 < factors.loc["SB", "BB"]


@pytest.mark.parametrize(("lojack", "negative"), [(18, False), (23, True)])
def test_covering_the_big_blind_flips_the_lojacks_premium(lojack, negative):
    table = Table([25, 40, lojack, 33, 28, 45, 16, 22], ante=0.125)
    factors = bubble_factors(table, EVENT.stakes(table, 150))
    assert (factors.loc["LJ", "BB"] < 1) == negative


def test_the_rule_of_thumb_is_within_a_point_for_a_deep_stack(lesson):
    misses = re.findall(r"\d+\.\d", lesson["price_of_the_call"](100, 0.5, 100).title)
    assert [float(miss) < 1 for miss in misses] == [True, True]


def test_an_average_head_near_the_bubble_buys_less_than_a_starting_head_did(lesson):
    def model(head):
        """The model's bar, which is the last of three, at each stage."""
        return re.findall(r"%/[\d.]+%/([\d.]+%)", lesson["price_of_the_call"](head, 0.5, 15).summary)

    assert (model(0)[0], model(100)[0]) == ("44.0%", "32.3%")
    assert (model(0)[-1], model(250)[-1]) == ("50.6%", "43.6%")


def test_a_short_table_in_a_deep_field_has_lower_factors(lesson):
    even, short = (lesson["by_stage_and_depth"](field)[["Classic", "PKO"]] for field in (1, 2))
    assert (short < even).all(axis=None)


def test_a_steeper_ladder_keeps_the_premium_negative_with_50_left():
    steep = Tournament(200, 200, 30, ladder="top-heavy")
    assert bubble_factors(EQUAL, steep.stakes(EQUAL, 50)).loc["SB", "BB"] < 1
