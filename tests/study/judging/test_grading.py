import numpy as np
import pytest

from gtolab import InputError, Range, Table, open_raise, push_fold
from gtolab.course import grade_range, range_report
from gtolab.games.margins import losses, margins
from gtolab.views import show


@pytest.fixture(scope="module")
def solution():
    return open_raise(Table([20, 20])).solve()


def test_a_range_loses_what_playing_it_takes_from_the_seat():
    solution = push_fold(Table([10, 10])).solve()
    hands = Range("22+, A2+, KQs:0.5, 72o")
    played = solution.game.evaluate(solution.strategies | {("shove",): hands})
    lost = (solution.values - played.values)["SB"]
    assert grade_range(solution, hands).share.sum() == pytest.approx(lost, abs=1e-4)
    assert grade_range(solution, solution.range("shove")).share.sum() < 1e-4


def test_each_action_may_have_its_range(solution):
    lost = losses(solution)
    graded = grade_range(solution, {"limp": "AA:0.25, 22", "raise": "AA:0.5", "shove": "72o"}).loss
    assert graded["AA"] == pytest.approx(lost.loc["AA"] @ [0.25, 0.25, 0.5, 0])
    assert graded[["22", "72o", "KK"]].tolist() == [lost.limp["22"], lost.shove["72o"], lost.fold["KK"]]
    own = {action: solution.range(action) for action in lost}
    assert grade_range(solution, own).share.sum() < 0.01


def test_one_range_plays_each_hand_in_its_best_way(solution):
    lost, graded = losses(solution), grade_range(solution, "AA, 32o").loss
    assert graded[["AA", "32o", "KK"]].tolist() == [0, lost.loc["32o"].iloc[1:].min(), lost.fold["KK"]]


def test_where_a_check_is_free_the_rest_check(solution):
    assert grade_range(solution, "none", "limp").loss.equals(losses(solution, "limp").check)


@pytest.mark.parametrize(
    ("hands", "words"), [({"raise": "QQ+", "shove": "AA"}, "AA 200%"), ({"jam": "AA"}, "'jam'")]
)
def test_ranges_that_cannot_be_played_are_refused(solution, hands, words):
    with pytest.raises(InputError, match=words):
        grade_range(solution, hands)


def test_no_hand_has_an_allowance_of_its_own(solution):
    assert np.ptp(margins(solution).loc[["AA", "99", "76s", "72o"], "raise"]) < 0.02
    assert margins(push_fold(Table([10, 10])).solve(), "shove").loc["76s"].tolist() == [0.05, 0.05]


def test_the_margin_grows_with_a_call_against_a_rare_bet(solution):
    assert margins(solution, "shove").fold["AA"] > 2 * margins(solution, "shove", range_known=True).fold["AA"]


def test_a_report_names_only_clear_mistakes(solution):
    plays = Range(1 - solution.strategy().fold.round())
    no_aces = Range(plays.weights - Range("AA").weights)
    assert "No clear mistakes" in repr(show(*range_report(solution, plays)))
    assert "combos: AA" in repr(show(*range_report(solution, no_aces)))
    assert "AA" not in repr(show(*range_report(solution, no_aces, answer=False)))
