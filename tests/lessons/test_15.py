"""What the prose of lesson 15 says about states that no saved output shows."""

import pytest
from cells import run_lesson

from gtolab import PKO, Classic
from gtolab.views import play_by_kind


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("15")


def test_the_button_is_polarised_and_the_blind_bets_small(lesson):
    solution = lesson["river"]().solve()
    checks = play_by_kind(solution, "check")["check"]
    assert checks["weaker pair"] > checks["air"] > checks["set or trips"]
    assert solution.frequencies("check")["bet 3.3"] < 0.02 < 0.1 < solution.frequencies()["bet 3.3"]


def test_the_bigger_the_only_size_the_more_the_button_checks(lesson):
    rivers = [lesson["river"](sizes=[size]) for size in lesson["BETS"]]
    third, most, all_in = (river.solve().frequencies("check")["check"] for river in rivers)
    assert third + 0.03 < most < all_in - 0.03


def test_the_blind_never_calls_a_shove_with_ace_high(lesson):
    solution = lesson["river"]().solve()
    assert play_by_kind(solution, "check", "shove").loc["air", "call"] < 0.005


@pytest.mark.parametrize(("caller", "bluffs"), [("calls too much", 0), ("folds too much", 1)])
def test_a_leak_swings_the_bluffs_from_none_to_all(lesson, caller, bluffs):
    best = lesson["against"](lesson["CALLERS"][caller])
    assert play_by_kind(best, "check").loc["air", "bet"] == pytest.approx(bluffs, abs=0.15)


def test_a_bounty_on_the_bettor_cuts_the_bluffs(lesson):
    def bluffs(stakes):
        return lesson["bluff_share"](lesson["all_in_river"](15, 30, stakes))

    prizes = [50, 30, 20]
    assert bluffs(PKO(prizes, [10, 60, 10, 10])) < bluffs(PKO(prizes, [10] * 4)) < bluffs(Classic(prizes))


def test_a_bounty_on_the_caller_cuts_the_bluffs_less_than_one_on_the_bettor(lesson):
    def drop(stacks, seat):
        bounties = ([10] * seat + [size] + [10] * (3 - seat) for size in (0, 60))
        rivers = (lesson["all_in_river"](*stacks, PKO([50, 30, 20], each)) for each in bounties)
        small, big = map(lesson["bluff_share"], rivers)
        return small - big

    assert 0.02 < drop((30, 15), 3) < 0.06 < drop((15, 30), 1)


def test_a_lecturers_stacks_and_sizes_reach_the_explorer():
    edited = run_lesson("15", lambda source: source.replace("= 20, (0.33, 0.75,", "= 25, (0.4, 0.75,"))
    assert "bet 4" in edited["real_river"].shown and "BB 25 bb" in edited["real_river"].shown
