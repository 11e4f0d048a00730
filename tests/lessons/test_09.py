"""Lesson 09 opens on stored games alone, and its rules hold both in them and in GTO Wizard's totals."""

import pytest
from cells import run_lesson

from gtolab import Game, Range
from gtolab.course import both_formats, first_in_shares, solved


@pytest.fixture(scope="module")
def lesson():
    with pytest.MonkeyPatch.context() as patch:
        for method in ("solve", "sharpen"):
            patch.setattr(Game, method, lambda game: pytest.fail(f"store {game} in course/opens.py"))
        return run_lesson("09")


def changes(lesson, left):
    classic, pko = map(first_in_shares, solved(both_formats(lesson["uneven"], left)))
    return pko - classic


@pytest.mark.parametrize("table", ["in_classic", "in_pko"])
def test_our_totals_are_close_to_the_published_ones(lesson, table):
    totals = lesson[table].drop(columns="SB").to_numpy()
    assert abs(totals[::2] - totals[1::2]).mean() < 2


def test_in_both_solvers_the_late_seats_widen_until_the_bubble(lesson):
    late = lesson["both_solvers"][["CO", "BTN"]]
    assert late.drop("32 left, 50 bb", level=0).min(axis=None) > 1
    assert late.loc["32 left, 50 bb"].max(axis=None) < 1


def test_what_is_said_of_equal_stacks(lesson):
    wider = lesson["wider"]
    assert (wider.drop(columns="SB").abs() < 2).to_numpy().mean() > 0.5
    assert lesson["factors"]["Change"].idxmin()[0] == "32 left"
    assert wider.loc[("32 left", "20 bb"), :"CO"].min() > 1


def test_pairs_gain_most_at_every_stage(lesson):
    assert set(lesson["added"].idxmax(axis=1)) == {"Pairs"}


def test_under_the_gun_makes_room_for_small_pairs(lesson):
    classic, pko = (lesson["by_kind"](each, "UTG") for each in lesson["even"][100, 50])
    assert (pko - classic).idxmax() == "Pairs" and (pko - classic).min() < -5


def test_the_small_blind_on_20_bb_shoves_less_and_enters_cheaply_more(lesson):
    for left in (150, 100, 50, 32):
        classic, pko = (first_in_shares(each).loc["SB"] for each in lesson["even"][left, 20])
        assert pko["shove"] < classic["shove"]
        assert pko[["limp", "raise"]].sum() > classic[["limp", "raise"]].sum()


def test_covering_seats_widen_and_covered_ones_tighten(lesson):
    early, late = changes(lesson, 150).plays, changes(lesson, 32).plays
    assert early[["UTG+1", "HJ", "CO", "BTN"]].between(3.5, 12.5).all()
    assert early[["LJ", "SB"]].max() < -2
    assert late[:"BTN"].abs().mean() < early[:"BTN"].abs().mean()


def test_the_covering_button_turns_many_raises_into_shoves(lesson):
    classic, pko = (
        each.strategy(*each.first_in("BTN")) for each in solved(both_formats(lesson["uneven"], 150))
    )
    assert Range(classic["raise"].clip(upper=pko["shove"]).to_numpy()).share > 0.1


def test_one_chip_moves_the_button_in_the_pko_alone(lesson):
    covering, covered = (
        [100 * (1 - each.frequencies("BTN first in")["fold"]) for each in lesson["button_with"](stack)]
        for stack in (30.1, 29.9)
    )
    assert [*covering, *covered] == pytest.approx([45, 53, 45, 39], abs=1)


def test_a_covered_button_tightens():
    games = both_formats([25, 40, 18, 33, 28, 15, 16, 22], 150, first="BTN")
    classic, pko = (game.solve(0.02).frequencies(*game.first_in("BTN"))["fold"] for game in games)
    assert pko - classic == pytest.approx(0.1, abs=0.025)
