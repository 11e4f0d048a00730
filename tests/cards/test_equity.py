from itertools import product

import numpy as np
import pytest

from gtolab import HANDS, InputError, Range, equities, equity
from gtolab.cards.hands import COMBOS
from gtolab.cards.tables import combo_odds


def slow_equity(hero, villain):
    wins, ties = combo_odds()
    won = met = 0
    hero, villain = Range(hero).by_combo, Range(villain).by_combo
    for a, b in product(np.flatnonzero(hero), np.flatnonzero(villain)):
        if not set(COMBOS[a]) & set(COMBOS[b]):
            won += hero[a] * villain[b] * (wins[a, b] + ties[a, b] / 2)
            met += hero[a] * villain[b]
    return won / met


@pytest.mark.parametrize(
    ("hero", "villain", "percent"), [("AA", "QQ", 81.547), ("TT", "AKo", 56.877), ("QQ", "KK+, AsKs", 21.005)]
)
def test_figures_from_pokerstove(hero, villain, percent):
    assert 100 * equity(hero, villain) == pytest.approx(percent, abs=0.001)


@pytest.mark.parametrize("hero", ["AK, 77:0.3", "AhKh, AsQd:0.2"])
@pytest.mark.parametrize("villain", ["QQ+, A5s:0.5", "AhQh, KsKd:0.7, 22"])
def test_against_the_slow_sum(hero, villain):
    assert equity(hero, villain) == pytest.approx(slow_equity(hero, villain), abs=1e-12)
    assert equity(hero, villain) + equity(villain, hero) == pytest.approx(1)


@pytest.mark.parametrize("villain", ["KK+, AKs:0.5", "AsAh", "AsKh"])
def test_every_hand_has_an_equity_even_when_most_of_its_combos_are_blocked(villain):
    assert equities(villain).to_dict() == pytest.approx({hand: slow_equity(hand, villain) for hand in HANDS})


def test_tiny_weights_do_not_vanish():
    assert equity("AA:1e-200", "KK:1e-200") == equity("AA", "KK")


def test_ranges_that_cannot_meet():
    with pytest.raises(InputError, match="share a card"):
        equity("AhKh", "AhQd")
    with pytest.raises(InputError, match="empty"):
        equity("none", "AA")
    with pytest.raises(InputError, match="empty"):
        equities("AA:0")
