import pickle

import numpy as np
import pandas as pd
import pytest

from gtolab import HANDS, InputError, Range, equities


def test_counts_and_weights():
    hands = Range("AA, KQs:0.1, AhKd")
    assert (hands.combos, hands.share) == pytest.approx((7.4, 7.4 / 1326))
    assert hands.weights[hands.weights > 0].to_dict() == {"AA": 1, "AKo": 1 / 12, "KQs": 0.1}
    assert tuple(hands.weights.index) == HANDS
    assert hands.has_suits
    assert not Range("AA, KQs:0.1").has_suits


def test_a_range_is_a_value():
    hands = Range("QQ+, AhKh:0.5")
    again = pickle.loads(pickle.dumps(hands))
    assert len({hands, again, Range(hands), Range(b"AA KK QQ KhAh:50%")}) == 1
    assert hands != Range("QQ+")
    with pytest.raises(AttributeError):
        hands.has_suits = False
    with pytest.raises(ValueError, match="read-only"):
        again.by_combo[0] = 0
    weights = hands.weights
    weights["AA"] = 0
    assert hands.weights["AA"] == 1


def test_weights_go_by_label_not_by_order():
    hands = Range("TT+, A5s:0.3")
    assert Range(hands.weights) == Range(hands.weights.sort_index()) == hands
    assert Range(hands.weights[hands.weights > 0]) == hands
    assert Range(hands.weights == 1) == Range("TT+")
    assert Range({}) == Range("none")


def test_membership():
    hands = Range("TT+, A5s:0.3, AhKh")
    assert [piece in hands for piece in ("QQ+", "A5s", "AhKh", "AKs", "99")] == [
        True,
        True,
        True,
        False,
        False,
    ]


def test_rounding():
    assert str(round(Range("AA:0.999, KK, QQ:0.3333, JJ:0.001"), 2)) == "KK+, QQ:0.33"


@pytest.mark.parametrize("share", [0.01, 0.25, 0.6])
def test_top_takes_the_hands_with_most_equity(share):
    top, against_random = Range.top(share), equities("any two")
    assert abs(top.share - share) <= 6 / 1326
    assert against_random[top.weights == 1].min() > against_random[top.weights == 0].max()


def test_top_at_its_ends():
    assert (Range.top(0).combos, Range.top(1e-6).combos, Range.top(1).combos) == (0, 6, 1326)
    for share in (25, -0.1, np.nan, "a lot"):
        with pytest.raises(InputError, match="from 0 to 1"):
            Range.top(share)


@pytest.mark.parametrize(
    ("hands", "said"),
    [
        ({"AA": 2}, "AA is 2"),
        ({"AA": np.nan}, "AA is nan"),
        ({"AA": "often"}, "not all numbers"),
        ({"ZZ": 1}, "ZZ"),
        (pd.Series([0.5, 0.5]), "not a hand"),
        (pd.DataFrame({"fold": [1]}), "one column"),
        (0.25, "not a range"),
    ],
)
def test_refusals_name_the_cause(hands, said):
    with pytest.raises(InputError, match=said):
        Range(hands)


def test_a_notebook_shows_a_grid():
    bundle, _ = Range("AKs")._repr_mimebundle_(include=None, exclude=None)
    assert "image/png" in bundle
    assert "4 combos" in bundle["text/plain"]
