"""Claims in the prose of lesson 14."""

import pytest
from cells import run_lesson

from gtolab import Solution


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("14")


def results(lesson, stack, steps):
    games = [lesson["build"](stack, *rules) for rules in list(lesson["STEPS"].values())[steps]]
    return [lesson["result"](game.solve(tolerance=0.002)) for game in games]


def test_the_limp_is_worth_most_and_the_second_size_least(lesson):
    start, call, shove, limp, limp_raise, size = results(lesson, 10, slice(None))
    assert round(start, 1) == -3.3
    assert round(limp - shove) == 6
    assert 2 < shove - call < 3
    assert call < start and call < shove < 0 < limp_raise < limp
    assert size == pytest.approx(limp_raise, abs=0.2)


def test_at_20_bb_the_small_raise_is_used_and_a_second_size_adds_little(lesson):
    one, two = results(lesson, 20, slice(-2, None))
    assert one - 0.2 < two < one + 1.5
    game = lesson["build"](20, *list(lesson["STEPS"].values())[-1])
    assert game.solve(tolerance=0.002).frequencies()["raise 2"] > 0.1


def test_aces_limp_and_awkward_hands_shove(lesson):
    play = lesson["built"]["game"].solve(tolerance=0.002).strategy().idxmax(axis=1)
    assert set(play[["AA", "KK"]]) == {"limp"}
    assert set(play[["22", "33", "A2o", "A5o"]]) == {"shove"}


def test_the_exploit_wins_more_and_risks_far_more(lesson):
    game, balanced, result = lesson["game"], lesson["balanced"], lesson["result"]
    shoves = lesson["leak"].controls["shoves"].start
    exploit, own_play = lesson["against"](shoves), lesson["small_blind_play"]
    assert exploit.frequencies()["raise"] > balanced.frequencies()["raise"] + 0.15
    assert exploit.frequencies("raise", "shove")["fold"] > balanced.frequencies("raise", "shove")["fold"]
    stay = result(game.solve(0.002, locked=own_play(balanced) | {("raise", "shove"): shoves}))
    punished = result(game.solve(0.002, locked=own_play(exploit)))
    assert result(balanced) + 2 < stay < result(exploit) - 2
    assert result(balanced) - punished > 5 * (result(exploit) - stay)


def test_the_buttons_make_their_files(lesson, tmp_path):
    lesson["your_solution"](tmp_path / "my-game.gtolab")
    assert Solution.load(tmp_path / "my-game.gtolab").game == lesson["built"]["game"]
    lesson["your_book"](tmp_path / "my-game.pdf")
    assert (tmp_path / "my-game.pdf").read_bytes().startswith(b"%PDF")
