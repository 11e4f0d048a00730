"""What the prose of lesson 08 says about states that no saved output shows."""

import warnings

import pytest

from gtolab import InputWarning, Table, Tournament, push_fold

PKO = Tournament(entrants=200, buy_in=200, paid=30, bounty_share=0.5)
TABLE = Table([12.5, 20, 9, 16.5, 14, 22.5, 8, 11], ante=0.125)


def solved(event, left, average, table=TABLE):
    return push_fold(table, event.stakes(table, left, average=average)).solve()


def shoves(seat, left, average):
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        both = [solved(event, left, average) for event in (PKO.classic(), PKO)]
    return [one.frequencies(*one.first_in(seat))["shove"] for one in both]


def test_the_covered_small_blind_shoves_less():
    assert shoves("SB", 32, 15) == pytest.approx([0.715, 0.52], abs=0.005)


def test_the_covering_button_shoves_more_only_before_the_bubble():
    (early_classic, early_pko), (late_classic, late_pko) = shoves("BTN", 100, 20), shoves("BTN", 32, 15)
    assert early_pko > early_classic and late_pko < late_classic


def test_the_early_stage_is_crowded():
    with pytest.warns(InputWarning, match="fourth"):
        solved(PKO, 150, 25)


def test_the_overcall_has_a_cliff_at_each_stack():
    calls = {
        mine: solved(PKO, 100, 20, Table([5, 12, mine], ante=0.125)).frequencies("shove", "call")["call"]
        for mine in (4, 5, 11, 12)
    }
    assert calls[5] > calls[4] + 0.1 and calls[12] > calls[11] + 0.1
