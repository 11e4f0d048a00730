"""Pots against a plain settler in exact fractions, and the conservation of chips and money."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gtolab.errors import InputError
from gtolab.money import PKO, Classic, Table, icm
from gtolab.money.pots import FOLDED, settle

seeded = settings(derandomize=True, deadline=None, max_examples=200)


@st.composite
def hands(draw):
    """A table and one outcome, in tenths of a big blind: exact as fractions, dusty as floats."""
    seats = draw(st.integers(2, 9))

    def each(values):
        return draw(st.lists(values, min_size=seats, max_size=seats))

    stacks = [Fraction(tenths, 10) for tenths in each(st.integers(1, 30))]
    ante, big_blind_ante = (Fraction(draw(st.sampled_from(tenths)), 10) for tenths in ([0, 1, 3], [0, 7]))
    antes = [min(stack, ante) for stack in stacks]
    dead = min(big_blind_ante, max(stacks[-1] - antes[-1] - 1, 0))
    depths = [stack - paid for stack, paid in zip(stacks, antes, strict=True)]
    depths[-1] -= dead
    ranks = each(st.sampled_from([0, 1, 2, 3, FOLDED, FOLDED]))
    ranks[draw(st.integers(0, seats - 1))] = 1
    called = Fraction(draw(st.integers(10, 40)), 10)
    bets = [
        min(depth, Fraction(tenths, 10) if rank == FOLDED else called)
        for depth, rank, tenths in zip(depths, ranks, each(st.integers(0, 10)), strict=True)
    ]
    table = Table([float(stack) for stack in stacks], float(ante), float(big_blind_ante))
    return table, antes, dead, depths, bets, ranks


def as_a_dealer_would(antes, dead, depths, bets, ranks):
    seats = range(len(bets))
    owed = [ante + bet for ante, bet in zip(antes, bets, strict=True)]
    stacks = [depth - bet for depth, bet in zip(depths, bets, strict=True)]
    last_winners, inside = {}, list(seats)
    while inside:
        slice_ = min(owed[seat] for seat in inside)
        best = min(ranks[seat] for seat in inside)
        winners = inside if best == FOLDED else [seat for seat in inside if ranks[seat] == best]
        for seat in winners:
            stacks[seat] += (slice_ * len(inside) + dead) / len(winners)
        for seat in inside:
            owed[seat] -= slice_
            last_winners[seat] = winners
        dead, inside = 0, [seat for seat in inside if owed[seat]]
    knockouts = np.zeros((len(bets), len(bets)))
    for seat in seats:
        if not stacks[seat]:
            knockouts[last_winners[seat], seat] = 1 / len(last_winners[seat])
    return [float(stack) for stack in stacks], knockouts


@seeded
@given(hands())
def test_pots_match_the_plain_settler_and_conserve_chips(hand):
    table, *amounts, bets, ranks = hand
    result = settle(table, [bets], [ranks])
    stacks, knockouts = as_a_dealer_would(*amounts, bets, ranks)
    np.testing.assert_allclose(result.stacks[0], stacks, rtol=1e-12, atol=0)  # so a bust is exactly 0
    np.testing.assert_allclose(result.knockouts[0], knockouts)
    assert result.stacks.sum() == pytest.approx(sum(table.stacks), rel=1e-12)


@seeded
@given(hands(), st.lists(st.integers(0, 99), min_size=1, max_size=10), st.floats(0, 1))
def test_every_outcome_conserves_money(hand, prizes, cash_share):
    table, *_, bets, ranks = hand
    prizes, bounties = sorted(prizes, reverse=True), 10.0 * np.arange(1, len(bets) + 1)
    parts = PKO(prizes, bounties, cash_share=cash_share).parts(table, settle(table, [bets], [ranks]))[0]
    assert parts[:, 0].sum() == pytest.approx(sum(prizes[: len(bets)]), rel=1e-11)
    assert parts[:, 1:].sum() == pytest.approx(bounties.sum(), rel=1e-11)
    assert (parts >= 0).all()


@settings(seeded, max_examples=50)
@given(hands(), st.integers(1, 30), st.integers(1, 40))
def test_the_table_and_the_field_together_hold_every_prize(hand, others, paid):
    table, *_, bets, ranks = hand
    field, prizes = np.linspace(1, 5, others), 100 / np.arange(1, paid + 1)
    result = settle(table, [bets], [ranks])
    here = Classic(prizes, field).parts(table, result).sum()
    elsewhere = icm([*field, *result.stacks[0]], prizes)[:others].sum()
    assert here + elsewhere == pytest.approx(prizes[: others + len(bets)].sum(), rel=1e-11)


def test_a_batch_is_its_outcomes_one_by_one():
    table, rng = Table([25, 40, 18, 25, 9], ante=0.125), np.random.default_rng(0)
    ranks = rng.choice([0, 1, 2, FOLDED], (300, 5))
    ranks[:, 2] = 1
    bets = np.where(ranks == FOLDED, table.blinds, table.depths)
    stakes = PKO([50, 30, 20, 10, 5, 5], [1, 2, 3, 4, 5], field=[20, 30], field_bounties=9)
    singly = [stakes.parts(table, settle(table, bets[[i]], ranks[[i]]))[0] for i in range(300)]
    np.testing.assert_allclose(stakes.parts(table, settle(table, bets, ranks)), singly, rtol=1e-11)
    assert stakes.parts(table, settle(table, bets[:0], ranks[:0])).shape == (0, 5, 3)


@pytest.mark.parametrize(
    ("table", "bets", "ranks", "stacks"),
    [
        pytest.param(Table([10, 10]), [0.5, 1], [FOLDED, 0], [9.5, 10.5], id="walk"),
        pytest.param(Table([10, 0.3]), [0.5, 0.3], [FOLDED, 0], [9.7, 0.6], id="uncalled but folded"),
        pytest.param(
            Table([0.1, 5, 5], 0.25), [0, 1, 1], [0, 1, 2], [0.3, 6.05, 3.75], id="short of the ante"
        ),
        pytest.param(Table([0.5, 5, 5], 0, 1), [0.5, 4, 4], [0, 1, 2], [2.5, 8, 0], id="big-blind ante"),
        pytest.param(Table([5, 5], 0, 1), [5, 4], [0, 0], [5.5, 4.5], id="a tie splits the dead ante"),
    ],
)
def test_worked_examples(table, bets, ranks, stacks):
    assert settle(table, [bets], [ranks]).stacks[0] == pytest.approx(stacks)


def test_dust_does_not_keep_a_player_alive():
    table = Table([10, 10 + 1e-13])
    for bets in ([10, 10], table.depths):
        result = settle(table, [bets], [[0, 1]])
        assert result.stacks[0, 1] == 0 and result.knockouts[0, 0, 1] == 1


@pytest.mark.parametrize(
    ("bets", "ranks", "quote"),
    [
        ([[1, 1, 1]], [[0, 1, 2]], "row of 2"),
        ([1, 1], [0, 1], "row of 2"),
        ([[11, 1]], [[0, 1]], "SB bets 11"),
        ([[1, float("nan")]], [[0, 1]], "BB bets nan"),
        ([[1, 1]], [[FOLDED, FOLDED]], "one seat must stay"),
        ([[1, 1]], [[0.5, 0.7]], "whole numbers"),
    ],
)
def test_impossible_outcomes_are_refused(bets, ranks, quote):
    with pytest.raises(InputError, match=quote):
        settle(Table([10, 10]), bets, ranks)
