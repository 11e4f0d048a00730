"""The shipped sweep is what the solver gives today, and answers for no other spot."""

import pickle

import numpy as np
import pytest

from gtolab import PKO, ChipEV, InputError, Table, Tournament, open_raise
from gtolab.course import Openings, restock, stored
from gtolab.views import change_grid, strategy_grid

EVENT, UNEVEN = Tournament(200, 200, 30), Table(restock.UNEVEN, ante=0.125)
BUBBLE = EVENT.stakes(UNEVEN, 32, average=30)
STALE = "The stored sweep is stale. Run: python -m gtolab.course.restock"


def test_the_file_holds_exactly_the_listed_spots():
    assert set(stored._index()) == {spot._digest for spot in restock.spots()}, STALE
    assert stored.FILE.stat().st_size < 3e6


def test_every_spot_met_its_tolerance_and_only_crowded_ones_are_coarse():
    for spot, tolerance in restock.spots().items():
        assert spot.exploitability <= spot.tolerance == tolerance, spot
        assert (spot.crowding > 0.05) == (tolerance > 2 * restock.FINE), spot


@pytest.mark.parametrize(
    "spot",
    [Openings(UNEVEN, BUBBLE), Openings(UNEVEN, EVENT.classic().stakes(UNEVEN, 150, average=50))],
    ids=["PKO near the bubble", "classic at 75%"],
)
def test_solving_again_gives_the_stored_ranges(spot):
    """Another processor may settle a close choice otherwise, so allow the lesson's margins."""
    assert spot.stored
    fresh = open_raise(spot.table, spot.stakes).solve(spot.tolerance)
    lines = [spot.first_in(seat) for seat in spot.table.seats[:-1]]
    for line in [*lines, (*lines[-2], "shove"), (*lines[-2], "shove", "fold"), (*lines[-1], "shove")]:
        assert spot._rows(line)
        error = 0.03 if line == lines[-1] else 0.01
        assert spot.frequencies(*line).to_dict() == pytest.approx(
            dict(fresh.frequencies(*line)), abs=error
        ), STALE
        rate, play = fresh.rates[fresh.actor(*line)], spot.strategy(*line)
        worth = fresh.action_values(*line) / rate
        assert (worth.max(axis=1) - (worth * play).sum(axis=1) / play.sum(axis=1)).mean() < 0.005, STALE
        if line in lines:  # the tolerance does not pin down what a reply to a rare shove is worth
            assert ((spot.action_values(*line) / rate - worth).abs() * play).sum(axis=1).mean() < 0.02, STALE


def test_stored_questions_solve_nothing(monkeypatch):
    monkeypatch.setattr(Openings, "_solution", property(lambda _: pytest.fail("it solved")))
    classic, pko = Openings(UNEVEN, EVENT.classic().stakes(UNEVEN, 32, average=30)), Openings(UNEVEN, BUBBLE)
    assert "within 0.001 bb" in repr(strategy_grid(pko, *pko.first_in("BTN")))
    assert "% of hands" in repr(change_grid(classic, pko, *pko.first_in("SB"), "limp"))
    assert pickle.loads(pickle.dumps(pko)).stored


@pytest.mark.parametrize(
    "other",
    [
        Openings(UNEVEN, BUBBLE, raise_to=2.01),
        Openings(UNEVEN, BUBBLE, flop_bet=0.66),
        Openings(Table(restock.UNEVEN, ante=0.12), BUBBLE),
        Openings(Table(restock.UNEVEN[::-1], ante=0.125), BUBBLE),
        Openings(UNEVEN, EVENT.stakes(UNEVEN, 33, average=30)),
        Openings(UNEVEN, EVENT.stakes(UNEVEN, 32, average=30, bounties=251)),
        Openings(UNEVEN, PKO(BUBBLE.prizes, BUBBLE.bounties, BUBBLE.field, BUBBLE.field_bounties, 0.6)),
        Openings(UNEVEN, ChipEV()),
    ],
)
def test_a_spot_that_differs_in_anything_is_not_stored(other):
    assert not other.stored


def test_a_spot_reads_the_same_solved_as_stored(tmp_path, monkeypatch):
    table = Table([12, 9, 15], ante=0.125)
    stakes = EVENT.stakes(table, 32)
    live = Openings(table, stakes)
    assert not live.stored
    assert live.exploitability == open_raise(table, stakes).solve().exploitability
    assert live.values.equals(live.game.solve().values)

    restock.save({live: restock.record(live, restock.FINE)}, tmp_path / "one.npz")
    monkeypatch.setattr(stored, "FILE", tmp_path / "one.npz")
    monkeypatch.setattr(stored, "_index", stored._index.__wrapped__)
    kept, solution = Openings(table, stakes), live.game.solve(restock.FINE)
    assert kept.stored
    assert kept.exploitability == solution.exploitability
    assert np.allclose(kept.rates, solution.rates)
    for line in live.game.lines:  # some are stored, and the rest are solved
        assert np.allclose(kept.strategy(*line), solution.strategy(*line), rtol=0, atol=0.00051)
        assert np.allclose(kept.action_values(*line), solution.action_values(*line), rtol=0, atol=0.0051)
        assert np.allclose(kept.frequencies(*line), solution.frequencies(*line), rtol=0, atol=1e-5)
        assert np.allclose(kept.reach(*line), solution.reach(*line))
        assert kept.reached(*line) == solution.reached(*line)


def test_bad_input_is_named():
    with pytest.raises(InputError, match="Give a Table"):
        Openings([30, 30], ChipEV())
    with pytest.raises(InputError, match="opening raise"):
        Openings(UNEVEN, BUBBLE, raise_to=1).frequencies()
    with pytest.raises(InputError, match="no seat 'MP'"):
        Openings(UNEVEN, BUBBLE).first_in("MP")
