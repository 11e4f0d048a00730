"""The figures in lesson 10's prose, pinned from our own output, and that its sums by hand are the form's."""

import pytest
from cells import run_lesson

from gtolab.course import hand_report, hand_review
from gtolab.study.judging.judgement import judge
from gtolab.study.judging.prices import outcomes, showdown


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("10")


def test_the_most_expensive_of_the_six_example_hands_is_a_fold():
    (event,) = hand_report().events.values()
    verdicts = sorted((decision.verdict for decision in event.decisions()), key=lambda each: -each.cost)
    assert (len(verdicts), verdicts[0].action, verdicts[0].verdict) == (6, "fold", "Mistake")


def test_the_sums_by_hand_are_the_forms(lesson):
    spot = hand_review().spot
    found = judge(spot)
    odds = showdown(spot, found)
    assert outcomes(spot)["total"].tolist() == pytest.approx([lesson[end] for end in ("fold", "win", "lose")])
    assert (odds.needed, odds.held) == pytest.approx((0.396, 0.423), abs=0.005)
    assert found.edge == pytest.approx(12, abs=0.5)
    assert (odds.held - lesson["needed"]) * 452 - found.edge == pytest.approx(0, abs=1.5)
    assert found.solution.strategy(*spot.line[:3]).loc[["AA", "KK", "QQ"], "raise"].min() > 0.9
    call, fold = (found.solution.value_parts(*spot.line, move).loc["KJo"] for move in ("call", "fold"))
    assert (call > fold).tolist() == [False, True, False]


@pytest.mark.parametrize(("hand", "width"), [("KJo", "16%"), ("33", "10%"), ("87s", "44%")])
def test_how_wide_he_has_to_be(lesson, hand, width):
    assert lesson["how_wide"](hand, 0.15).title.endswith(width)


def test_the_title_stays_true_when_no_range_is_wide_enough(lesson, monkeypatch):
    monkeypatch.setitem(lesson, "needed", 0.7)
    assert lesson["how_wide"]("KJo", 0.15).title == "KJo is a fold even if Rook shoves 60%"


@pytest.mark.parametrize(
    ("box", "points"),
    [
        ({"bounty": 80}, "+3.2"),
        ({"ante": 0}, "+1.1"),
        ({"elsewhere": 18}, "+0.8"),
        ({"elsewhere": 30}, "-0.7"),
        ({"head": 200}, "+0.4"),
    ],
)
def test_what_a_wrong_box_costs(lesson, box, points):
    _, chart, _ = lesson["wrong_box"](**{"bounty": 160, "ante": 0.125, "elsewhere": 24, "head": 100} | box)
    assert points in chart.title


def test_without_the_ante_king_jack_folds():
    form = hand_review()
    form.table.set({"ante": "0"})
    form.boxes["tree"].value = "all-ins only"  # as in the explorer
    assert judge(form.spot).verdict == "Mistake"
