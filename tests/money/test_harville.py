"""ICM against two slow twins: the sum over finishing orders, and a recursion over equal stacks."""

import itertools
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gtolab.errors import InputError, InputWarning
from gtolab.money import Classic, Table, Tournament, icm, seat_values
from gtolab.money.clocks import field_values
from gtolab.money.harville import MOST_PLAYERS, prize_values

seeded = settings(derandomize=True, deadline=None, max_examples=60)
sizes = st.one_of(st.integers(1, 50), st.floats(-3, 3).map(lambda power: 10**power))
ladders = st.lists(st.integers(0, 1000), min_size=1, max_size=8).map(lambda p: sorted(p, reverse=True))


def by_finishing_orders(stacks, prizes):
    """The definition, in exact fractions."""
    stacks = [Fraction(stack) for stack in stacks]
    values = [0] * len(stacks)
    for order in itertools.permutations(range(len(stacks)), min(len(prizes), len(stacks))):
        chance, left = 1, sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            values[player] += chance * prize
    return [float(value) for value in values]


def by_groups(stacks, counts, prizes):
    """One value for each group of equal stacks, place by place in 28 digits, with no integral."""
    stacks = [Decimal(stack) for stack in stacks]
    states, won = {tuple(counts): Decimal(1)}, [Decimal(0)] * len(stacks)
    for prize in map(Decimal, prizes[: sum(counts)]):
        following = {}
        for left, chance in states.items():
            chips = sum(count * stack for count, stack in zip(left, stacks, strict=True))
            for group, count in enumerate(left):
                if count:
                    step = chance * count * stacks[group] / chips
                    won[group] += step * prize
                    rest = (*left[:group], count - 1, *left[group + 1 :])
                    following[rest] = following.get(rest, 0) + step
        states = {left: chance for left, chance in following.items() if chance > Decimal("1e-25")}
    return [float(total / count) for total, count in zip(won, counts, strict=True)]


@seeded
@given(st.lists(sizes, min_size=1, max_size=6), ladders)
def test_small_fields_match_the_definition(stacks, prizes):
    right = by_finishing_orders(stacks, prizes)
    assert icm(stacks, prizes) == pytest.approx(right, rel=1e-11, abs=0)
    fourier = field_values(np.array(stacks, dtype=float), np.array(prizes[: len(stacks)], dtype=float))
    assert fourier == pytest.approx(right, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize(
    ("stacks", "counts", "paid"),
    [
        ([1, 3], [10, 10], 19),
        ([1, 3], [11, 10], 20),
        ([1, 1e3, 1e6], [8, 8, 8], 12),
        ([1, 1e6], [29, 1], 29),
        ([10, 25, 70], [40, 30, 10], 75),
        ([10, 45], [700, 300], 150),
        ([1, 1e6], [500, 500], 600),
        ([1, 1e6], [500, 500], 150),
        ([1, 2], [600, 3], 600),
        ([0.001, 30, 1000], [1, 9997, 2], 1500),
        ([10, 45], [9900, 100], 1500),
    ],
)
@pytest.mark.parametrize("satellite", [False, True])
def test_large_fields_match_exact_recursion(stacks, counts, paid, satellite):
    prizes = [1.0] * paid if satellite else (1000 / np.arange(1, paid + 1)).tolist()
    right = np.repeat(by_groups(stacks, counts, prizes), counts)
    np.testing.assert_allclose(icm(np.repeat(stacks, counts), prizes), right, rtol=1e-10)


@pytest.mark.parametrize(("players", "paid", "spread"), [(1000, 150, 0.8), (300, 299, 3), (10_000, 1500, 2)])
def test_different_stacks_share_the_whole_pool_in_order(players, paid, spread):
    stacks = np.sort(np.random.default_rng(0).lognormal(0, spread, players))
    prizes = Tournament(players, paid=paid).prizes
    values = icm(stacks, prizes)
    assert values.sum() == pytest.approx(sum(prizes), rel=1e-11)
    assert (np.diff(values) > 0).all()


def test_a_single_prize_is_shared_by_chips():
    stacks = np.random.default_rng(1).lognormal(0, 2, 2000)
    np.testing.assert_allclose(icm(stacks, [1]), stacks / stacks.sum(), rtol=1e-10)


@settings(seeded, max_examples=40)
@given(st.lists(sizes, min_size=2, max_size=9), st.integers(1, 400), st.floats(0, 1.2), st.booleans())
def test_folding_the_field_in_changes_nothing(stacks, others, share_paid, satellite):
    field = np.random.default_rng(others).lognormal(3, 1, others)
    paid = max(round(share_paid * (others + len(stacks))), 1)
    prizes = np.ones(paid) if satellite else 1000 / np.arange(1, paid + 1)
    folded = seat_values(Table(stacks), Classic(prizes, field))
    np.testing.assert_allclose(folded, icm([*stacks, *field], prizes)[: len(stacks)], rtol=1e-10)


def test_zero_stacks_share_the_last_places():
    assert icm([60, 40, 0], [50, 30, 20]) == pytest.approx([42, 38, 20])
    assert icm([0, 60, 0, 40], [50, 30, 20]) == pytest.approx([10, 42, 10, 38])
    assert icm([0, 5], [7]).tolist() == [0, 7]
    assert icm([1] * 30 + [0], [2] * 30 + [1]) == pytest.approx([2] * 30 + [1])


def test_prizes_beyond_the_players_are_already_paid():
    assert icm([60, 40], [50, 30, 20]) == pytest.approx([42, 38])


@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1e15])
def test_the_unit_of_chips_does_not_matter(scale):
    assert icm(np.array([5, 3, 2]) * scale, [7, 3]) == pytest.approx(icm([5, 3, 2], [7, 3]), rel=1e-12)


def test_the_bigger_stack_places_higher_when_several_bust():
    before, after = np.array([40, 0.3, 0.1 + 0.2, 5, 0.2]), np.array([[45.8, 0, 0, 0, 0]])
    values = prize_values(before, after, np.array([50.0, 30, 20, 10, 4]), np.empty(0))
    assert values[0] == pytest.approx([50, 15, 15, 30, 4])


@pytest.mark.parametrize(
    ("stacks", "prizes", "quote"),
    [
        ([10, -1], [1], "Number 2 of the stacks is -1"),
        ([10, float("nan")], [1], "nan"),
        ([10, float("inf")], [1], "inf"),
        ([10, "many"], [1], "'many'"),
        ([10, None], [1], "None"),
        ([10, 10**400], [1], "Number 2"),
        ([[1, 2], [3]], [1], "Number 1"),
        ("10 20", [1], "'10 20'"),
        (10, [1], "are 10"),
        ([], [1], "No player"),
        ([0, 0], [1], "No player"),
        ([1e-20, 1], [1], "apart"),
        ([1, 2], [], "no prizes"),
        ([1, 2], [5, -5], "Number 2 of the prizes is -5"),
        ([1, 2], {1: 70, 2: 30}, "Give a list"),
        (range(MOST_PLAYERS + 1), [1], "25,000"),
        (range(10**12), [1], "25,000"),
        (itertools.count(), [1], "25,000"),
    ],
)
def test_bad_input_is_named(stacks, prizes, quote):
    with pytest.raises(InputError, match=quote):
        icm(stacks, prizes)


def test_a_rising_ladder_is_used_with_a_warning():
    with pytest.warns(InputWarning, match="Place 2 pays 70"):
        assert icm([3, 1], [30, 70]) == pytest.approx([40, 60])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        icm([3, 1], [0.3, 0.1 + 0.2])
