"""Lesson 09 reads exactly the stored spots, and its prose agrees with them."""

import pytest
from cells import run_lesson

from gtolab.course import Openings, restock

EARLY, BUBBLE = "75% left", "Near the bubble"


@pytest.fixture(scope="module")
def lesson():
    """The names that the notebook's cells define, and the spots that they asked for."""
    asked, solved = set(), []

    def solve(spot):
        solved.append(spot)
        pytest.fail(f"add {spot.table} to gtolab/course/restock.py")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Openings, "__post_init__", lambda spot: asked.add(spot))
        patch.setattr(Openings, "_solution", property(solve))
        names = run_lesson("09")
    assert not solved  # an explorer may have caught the failure
    return names | {"asked": asked}


def uneven(lesson, stage, **options):
    return [lesson["first_in"](each) for each in lesson["both_formats"](stage, lesson["uneven"], **options)]


def test_the_lessons_spots_are_the_stored_ones(lesson):
    assert lesson["asked"] == set(restock.spots())


def test_the_rules_of_a_verdict(lesson):
    rises, grade = lesson["rises"], lesson["grade"]
    assert rises([1.1, 0.9, -5]) == [True, False, False]
    assert rises([2.9], error=3) == [False]
    assert [rises([change], [4])[1] for change in (1.9, 2, 8, 8.1)] == [False, True, True, False]
    assert [grade(tests) for tests in ([1, 1], [1, 0], [1, 0, 0], [0])] == [2, 1, 0, 0]


def test_what_is_said_of_equal_stacks(lesson):
    sound, factors = lesson["sound"], lesson["by_spot"](lesson["mean_factors"])["Change"]
    assert (sound > 0).mean() > 0.5
    assert (sound.abs() <= 5).mean() == pytest.approx(3 / 4, abs=0.05)
    assert factors.max() < 0
    assert factors.idxmin() == (BUBBLE, "50 bb")
    assert lesson["wider"].loc[(BUBBLE, "50 bb"), ["UTG", "UTG+1", "LJ"]].max() < -1


def test_what_is_said_of_the_starred_rows(lesson):
    rough = lesson["rough"].all(axis=1)
    assert list(rough.index[rough]) == [(EARLY, "20 bb*"), ("50% left", "20 bb*")]
    assert 0.05 < lesson["even"]["50% left", 20][1].crowding < lesson["even"]["75% left", 20][1].crowding
    wild = lesson["even"][EARLY, 20][1]
    assert wild.crowding > 0.25
    assert wild.stakes.bounties[0] / 2 / wild.rates["UTG"] == pytest.approx(11, abs=0.7)


def test_the_cutoff_adds_middling_pairs_suited_kings_and_connected_cards(lesson):
    classic, pko = (each.strategy(*each.first_in("CO")) for each in lesson["even"][BUBBLE, 20])
    assert (classic["fold"] - pko["fold"])[["55", "K7s", "K6s", "T9s", "J9s"]].min() > 0.5
    assert pko["shove"].mean() < 0.01 < classic["shove"].mean()


def test_the_small_blind_on_20_bb(lesson):
    def shoves(event, stage, stack):
        return lesson["two_blinds"](event, stage, stack, 20).frequencies("fold")["shove"]

    event = lesson["event"]
    assert 42 < lesson["first_in"](lesson["even"][BUBBLE, 20][0]).loc["SB", "shove"] < 50
    assert shoves(event, EARLY, 19) < 0.45
    assert shoves(event, EARLY, 20) == pytest.approx(0.8, abs=0.05)
    assert shoves(event, EARLY, 20) > shoves(event.classic(), EARLY, 20)
    assert shoves(event, BUBBLE, 20) < shoves(event.classic(), BUBBLE, 20)


def test_what_is_said_of_uneven_stacks(lesson):
    classic, pko = uneven(lesson, EARLY)
    change = pko - classic
    assert list(change.index[change["plays"] < -3]) == ["LJ", "SB"]
    assert change.loc["BTN", "plays"] > 25
    assert change.loc["SB", "plays"] < -20
    assert change.loc["BTN", "raise"] < 0
    assert pko.loc["BTN", "shove"] == pytest.approx(40, abs=4)
    assert pko.loc["SB", "raise"] < 0.5
    assert classic.loc["SB", "raise"] < 5
    assert pko.loc["UTG+1", "plays"] / pko.loc["LJ", "plays"] == pytest.approx(2, abs=0.4)

    classic, pko = uneven(lesson, BUBBLE)
    assert (pko - classic).loc["BTN", "plays"] == pytest.approx(8, abs=1)
    assert (pko - classic).loc[["BTN", "SB"], "shove"].max() < -3
    # "PKO Versus Classic: Preflop RFI Range Comparisons" has 15.8% and 22.7%.
    assert lesson["called"].loc["BB calls the SB", BUBBLE].tolist() == pytest.approx([15.8, 22.7], abs=3)


def test_what_is_said_of_other_assumptions(lesson):
    bets = lesson["grades"].iloc[:, 1:4]
    assert (bets.max(axis=1) - bets.min(axis=1)).max() == 1
    assert lesson["grades"]["Two thirds (ours)"].sum() > lesson["verdicts"]["Verdict"].sum()
    usual, shallow = (
        (pko - classic).loc["BTN", "shove"]
        for classic, pko in (uneven(lesson, EARLY), uneven(lesson, EARLY, usual_field=False))
    )
    assert shallow / usual == pytest.approx(0.5, abs=0.1)
