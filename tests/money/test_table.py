import pickle
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pandas as pd
import pytest

from gtolab.errors import InputError
from gtolab.money import Table


@pytest.mark.parametrize(
    "seats",
    [
        "SB BB",
        "CO BTN SB BB",
        "LJ HJ CO BTN SB BB",
        "UTG LJ HJ CO BTN SB BB",
        "UTG UTG+1 LJ HJ CO BTN SB BB",
        "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB",
    ],
)
def test_seats_count_back_from_the_big_blind(seats):
    table = Table([10] * len(seats.split()))
    assert table.seats == tuple(seats.split())
    assert [table.index(seat.lower()) for seat in table.seats] == list(range(len(table.seats)))


@pytest.mark.parametrize(
    ("table", "blinds", "depths"),
    [
        (Table([10, 10]), [0.5, 1], [10, 10]),
        (Table([10, 10, 10], small_blind=0), [0, 0, 1], [10, 10, 10]),
        (Table([0.125, 0.5, 1], ante=0.25), [0, 0.25, 0.75], [0, 0.25, 0.75]),
        (Table([10, 10], big_blind_ante=True), [0.5, 1], [10, 9]),
        (Table([10, 1.5], big_blind_ante=1), [0.5, 1], [10, 1]),
        (Table([10, 0.75], big_blind_ante=1), [0.5, 0.75], [10, 0.75]),
        (Table([0.8, 2.2], ante=0.3, big_blind_ante=0.9), [0.5, 1], [0.5, 1]),
    ],
)
def test_posting(table, blinds, depths):
    assert table.blinds.tolist() == blinds
    assert table.depths.tolist() == depths


def test_covering_goes_by_chips_that_can_be_bet():
    table = Table([10, 10, 10.5], big_blind_ante=1)
    assert table.covers("BTN", "BB") and not table.covers("BB", "BTN")
    assert table.covers("BTN", "SB") and table.covers("SB", "BTN") and not table.covers("SB", "SB")
    assert Table([0.3, 0.1 + 0.2]).covers("SB", "BB")
    assert not Table([0.1, 0.2, 5], ante=0.25).covers("BTN", "SB")


def test_a_table_is_a_value():
    table = Table([25, 40], ante=0.125, names=["Ann", "Bo"])
    assert table == Table(np.array([25.0, 40]), 0.125, names=("Ann", "Bo")) == eval(repr(table))
    assert hash(table) == hash(pickle.loads(pickle.dumps(table)))
    assert replace(table, ante=0, names=None) == Table(pd.Series([25, 40], index=["SB", "BB"]))
    with pytest.raises(FrozenInstanceError):
        table.ante = 1
    with pytest.raises(ValueError, match="read-only"):
        table.depths[0] = 1


def test_names_stay_text():
    html = Table([1, 2], names=["<b>Ann", "$x$"])._repr_html_()
    assert "&lt;b&gt;Ann" in html and "<b>" not in html and "$x$" not in html


@pytest.mark.parametrize(
    ("arguments", "quote"),
    [
        ({"stacks": [10]}, "2 to 9"),
        ({"stacks": [10] * 10}, "limit is 9"),
        ({"stacks": [10, 0]}, "BB's stack is 0"),
        ({"stacks": [-5, 10]}, "-5"),
        ({"stacks": [10, float("nan")]}, "nan"),
        ({"stacks": {"SB": 10, "BB": 5}}, "Give a list"),
        ({"ante": -1}, "ante is -1"),
        ({"ante": [1, 2]}, "ante is"),
        ({"big_blind_ante": "yes"}, "'yes'"),
        ({"small_blind": 50}, "is 50"),
        ({"names": ["Ann"]}, "list of 2"),
        ({"names": "AB"}, "'AB'"),
    ],
)
def test_bad_input_is_named(arguments, quote):
    with pytest.raises(InputError, match=quote):
        Table(**{"stacks": [10, 10], **arguments})


@pytest.mark.parametrize("seat", ["BTN", 0, None])
def test_an_unknown_seat_lists_the_known_ones(seat):
    with pytest.raises(InputError, match="SB, BB"):
        Table([10, 10]).index(seat)
