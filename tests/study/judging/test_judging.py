"""Verdicts: the ranges that they assume, and how sure they are."""

import pytest
from review_spots import spot

from gtolab import Range, equity
from gtolab.study.judging.judgement import judge, judge_quickly
from gtolab.study.judging.ranges import NARROWEST, ROUGH


def test_a_verdict_is_less_sure_where_a_flop_is_to_come():
    flop, all_in = judge(spot([8, 8], "SB raise 2, BB call")), judge(spot([3, 3], "SB shove, BB call"))
    assert flop.close > all_in.close >= 0.05


def test_a_verdict_is_less_sure_against_a_rare_bet_unless_the_reader_gives_its_range():
    call = spot([10, 10], "SB shove, BB call")
    found = judge(call)
    assert found.close > judge(call, call.locks(("shove",), Range("any two"))).close >= 0.05


def test_the_loss_of_a_call_is_what_the_pot_odds_say():
    call = spot([10, 10], "SB shove, BB call", "72o")
    found = judge(call)
    assert found.verdict == "Mistake"
    assert found.edge == pytest.approx(20 * equity("72o", found.solution.range("shove")) - 9)


def test_a_shove_that_the_equilibrium_never_makes_is_given_a_range_that_the_reader_can_change():
    call = spot([100, 100], "SB shove, BB call", "QQ")
    (assumed,) = judge(call).assumed
    assert (assumed.seat, assumed.line) == ("SB", ("shove",))
    assert assumed.hands.share >= NARROWEST and "SB shoves this way" in str(assumed)
    assert judge(call).verdict == "Right"
    against_aces = judge(call, call.locks(assumed.line, Range("AA")))
    assert (against_aces.verdict, against_aces.assumed) == ("Mistake", ())
    assert against_aces.edge == pytest.approx(200 * equity("QQ", "AA") - 99)


def test_an_assumed_range_is_the_same_at_any_tolerance():
    call = spot([5, 5, 5], "BTN limp, BB check")
    (assumed,) = judge(call).assumed
    assert (assumed.seat, judge(call, tolerance=0.005).assumed) == ("BTN", (assumed,))


def test_a_usual_line_assumes_nothing():
    assert judge(spot([6, 6], "SB shove, BB fold")).assumed == ()


def test_a_first_look_settles_only_what_is_clearly_no_mistake():
    cases = [("fold", "32o"), ("call", "AA"), ("fold", "AA"), ("call", "32o")]
    found = [judge_quickly(spot([10, 10], f"SB shove, BB {play}", cards)) for play, cards in cases]
    assert [one.solution.tolerance == ROUGH for one in found] == [True, True, False, False]


def test_a_limper_is_given_a_wide_range_with_few_strong_hands():
    (limps,) = judge(spot([12] * 3, "BTN limp, BB check"), tolerance=0.05).assumed
    assert limps.hands.share > 0.33 and limps.hands.weights["AA"] < limps.hands.weights["Q8s"] / 2


def test_to_fold_a_free_flop_is_a_mistake():
    found = judge(spot([8, 8], "SB limp, BB fold", "QJs"))
    assert found.verdict == "Mistake" and found.edge < -0.9


@pytest.mark.parametrize("action", ["SB shove, BB call", "SB raise 2, BB fold", "SB limp"])
def test_no_verdict_flips_at_a_tighter_tolerance(action):
    for hand in ("A5o", "K8o", "Q9s", "J7o", "T8s", "96o", "64s", "72o", "22"):
        case = spot([9, 12], action, hand)
        usual, tight = judge(case), judge(case, tolerance=0.002)
        assert usual.verdict == "Close" or usual.edge * tight.edge > 0
