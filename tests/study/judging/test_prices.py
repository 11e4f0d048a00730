"""The analysis of one decision, from the text in the form's boxes."""

import math
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from review_spots import CHIPS, spot

from gtolab import PKO, Classic, InputError, Range, Table, equity, icm
from gtolab.study.judging.events import Setting
from gtolab.study.judging.judgement import judge
from gtolab.study.judging.prices import held, needed, outcomes, showdown
from gtolab.study.judging.spot import Spot
from gtolab.study.judging.verdicts import verdict_on
from gtolab.study.pages.form import pages
from gtolab.study.pages.form.copies import as_python
from gtolab.study.pages.form.fields import read_action
from gtolab.views import show
from gtolab.views.panels.page import WIDTH

COARSE = 0.05


def all_ins(*hand, **named):
    return replace(spot(*hand, **named), all_ins_only=True)


def review(case, locks=None, tolerance=None):
    """The judgement and the equities, as one."""
    found = judge(case, locks, tolerance)
    totals = found.solution.action_values(*case.line).loc[case.hand]
    return SimpleNamespace(
        **vars(found), **showdown(case, found)._asdict(), verdict=found.verdict, totals=totals
    )


def page(case, locks=None):
    return show(
        *pages.verdict(case, verdict_on(case, Setting(case.stakes), locks), "A hand", []).panels
    ).html(WIDTH)


def test_the_price_of_a_call_counts_antes_of_both_kinds():
    call = spot([10, 30, 20], "BTN shove, BB call", ante=0.125, big_blind_ante=1)
    assert needed(outcomes(call)["total"]) == pytest.approx(8.875 / (2 * 9.875 + 0.5 + 0.375 + 1))


def test_the_three_ends_by_hand():
    call = spot([10, 30, 20], "BTN shove, BB call", stakes=PKO([70, 30], [8, 20, 12]))
    ends = outcomes(call)
    assert ends.loc["lose"].tolist()[:3] == pytest.approx([icm([20.5, 29.5, 10], [70, 30])[2], 0, 40 / 6])
    assert ends.loc["win"].tolist()[:3] == pytest.approx([icm([29.5, 30.5], [70, 30])[1], 4, 36 * 30.5 / 60])
    assert ends.loc["fold", "prizes"] == pytest.approx(icm([11.5, 29.5, 19], [70, 30])[2])


def test_heads_up_the_equities_give_the_solvers_edge():
    found = review(all_ins([10, 10], "SB shove, BB call", "Q5o"))
    assert (found.verdict, found.needed) == ("Mistake", pytest.approx(0.45))
    assert found.edge == pytest.approx(20 * (found.held - found.needed))


def test_a_shove_breaks_even_at_the_equity_needed():
    shove = all_ins([10, 10], "SB shove", "72o")
    found = review(shove, shove.locks(("shove", "call"), Range("22+, A2s+, A2o+")))
    assert found.held == pytest.approx(equity("72o", "22+, A2s+, A2o+"))
    assert (1 - found.called) * 11 + found.called * 20 * found.needed == pytest.approx(9.5)


def test_a_fold_is_compared_with_the_best_way_to_play():
    found = review(all_ins([10, 10, 10], "BTN fold", "AA"))
    assert (found.verdict, found.other) == ("Mistake", "shove")


def test_three_equal_ranges_share_a_pot_equally():
    everything = Range("any two")
    shares = everything.weights.index.map(lambda hand: held(hand, [everything] * 2) * Range(hand).share)
    assert sum(shares) == pytest.approx(1 / 3, abs=0.002)


@pytest.mark.parametrize(
    ("action", "first"),
    [
        ("HJ raise 2.2, CO call, BTN call, SB call, BB call", "HJ"),  # five to the flop
        ("CO raise 2.3, BTN call, BB raise 11, CO raise 24, BTN fold, BB shove, CO call", "CO"),
        ("HJ limp, CO limp, BTN raise 5, HJ raise 16, CO fold, BTN call", "HJ"),
        ("LJ shove, HJ call, CO call, BTN raise 30, HJ shove, CO call, BTN call", "LJ"),
        ("LJ shove, CO shove, BTN call, SB call, BB call", "LJ"),
        ("SB limp, BB raise 3.2, SB call", "SB"),
        ("SB raise 2.4, BB raise 7", "SB"),
        ("BTN fold", "BTN"),
        ("HJ raise 2, BTN call, BB raise 4", "HJ"),  # a squeeze too small for the menu
        ("HJ limp, BB fold", "HJ"),  # with nothing to call
        ("BTN raise 70, BB fold", "BTN"),
        ("SB raise 2, BB raise 4, SB raise 8, BB raise 16, SB raise 32, BB call", "SB"),
    ],
)
def test_the_game_holds_the_hand_with_its_own_sizes(action, first):
    case = spot([8, 100, 100, 100, 100, 100], action, ante=0.125)
    assert (case.outside, case.options["first"]) == (None, first)
    played = case.game.history(*case.line, case.played)
    assert [(seat, bet) for seat, _, bet in played] == [(s, pytest.approx(bet)) for s, _, bet in case.actions]


def test_whoever_folds_could_have_called():
    for action in ("LJ raise 2, BTN fold", "LJ raise 2, HJ call, CO call, BTN fold", "LJ limp, BTN fold"):
        fold = spot([50] * 6, action)
        assert fold.game.actions(*fold.line)[1] in ("call", "limp")


def test_only_blind_against_blind_and_all_ins_are_quick():
    assert spot([10] * 9, "BTN fold").slow and spot([10] * 9, "CO shove, BB call").slow
    assert not spot([50] * 9, "SB raise 2, BB call").slow and not all_ins([10] * 9, "UTG shove").slow


def test_a_call_of_a_short_shove_is_priced_as_a_call():
    call = spot([8, 60, 55], "BTN shove, SB call", "66", ante=0.125)
    found = review(call, tolerance=COARSE)
    assert call.game.history(*call.line, call.played)[-1] == ("SB", "call", 7.875)
    assert found.needed == pytest.approx(7.375 / (2 * 7.875 + 1 + 0.375)) and found.held > 0.5
    assert found.totals["call"] > found.totals["fold"] + 0.5
    assert "shove" in found.totals and not call.cautions


def test_with_all_ins_only_a_plain_call_gets_no_verdict():
    assert "the real game" in all_ins([8, 60, 55], "BTN shove, SB call").outside
    fold = all_ins([8, 60, 55], "BTN shove, SB fold")
    assert "whole stack" in fold.cautions[0] and math.isnan(review(fold).needed)


def test_a_readers_range_is_what_reaches_the_shove():
    call = spot([20, 20], "SB limp, BB raise 3, SB shove, BB call")
    (read,), hands = call.reads().values(), Range("QQ+, AKs:0.5")
    assert round(review(call, call.locks(read, hands), COARSE).solution.range(*read), 14) == hands


def test_outside_the_trees_the_price_still_stands():
    call = spot([30] * 4, "CO raise 2, BTN call", "AhKh")
    assert needed(outcomes(call)["total"]) == pytest.approx(2 / 5.5)
    assert round(held(call.cards, [Range("QdQs")]), 3) == 0.462  # AKs against QQ, from our own output


def test_outside_the_trees_a_shove_meets_whoever_called_it():
    squeeze = spot([30, 30, 30, 20], "CO raise 2, BTN call, BB shove, CO call, BTN fold", turn=3)
    assert "The CO calling your shove makes a pot of 42.5 bb" in pages.outside(squeeze).tables
    over = spot([30, 5, 30, 20], "CO limp, BTN shove, BB shove, CO call", "AA", turn=3)
    assert over.rivals(over.caller) == ["CO", "BTN"]


def test_a_shove_over_a_short_all_in_is_named_a_shove():
    over = spot([8, 60, 55], "BTN shove, SB shove", ante=0.125)
    assert "Shove with KTo" in page(over)
    assert (
        "SB shoves 59.9 bb"
        in pages.reading(over.table, over.actions, CHIPS, "BTN").tables["What was read"].to_csv()
    )


@pytest.mark.parametrize("word", ["shoves", "jams", "pushes", "all in"])
def test_a_shove_goes_by_several_names(word):
    assert spot([10, 10], f"SB {word}").played == "shove"


@pytest.mark.parametrize(("cards", "said"), [("32o", True), ("AA", False)])
def test_a_hand_that_the_solver_plays_another_way_earlier_is_pointed_out(cards, said):
    fold = spot([20, 20], "SB raise 3, BB shove, SB fold", cards)
    assert ("earlier" in page(fold, {("raise",): Range("22+, A2+")})) == said


@pytest.mark.parametrize(
    "case",
    [
        all_ins(
            [31 / 3, 14, 9],
            "BTN shove, BB call",
            stakes=PKO([9, 5, 5, 5], [1, 2, 3], [7] * 4, 9, 0.75),
            ante=0.1,
            names=["a'\"\n", "$", "="],
        ),
        spot([12, 25], "SB raise 2.3, BB shove", stakes=Classic([70, 30], [11]), big_blind_ante=1),
        spot([3, 3, 3], "SB shove", small_blind=0.4),
    ],
)
def test_the_python_rebuilds_the_spot(case, capsys):
    locks, made = case.locks(next(iter(case.reads().values())), Range("55+, AJs:0.25")), {}
    exec(as_python(case, locks), made)
    assert (made["game"], made["line"]) == (case.game, case.line)
    assert made["yours"] is case.game.solve(locked=locks)
    assert capsys.readouterr().out.count(case.played) == 2


@pytest.mark.filterwarnings("ignore::gtolab.InputWarning")
@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.sampled_from([0.1, 0.4, 1, 1.5, 6, 15]), min_size=2, max_size=3), st.data())
def test_any_legal_hand_gets_a_verdict_or_an_explanation(stacks, data):
    table, action = Table(stacks, ante=0.125), ""
    verbs = st.sampled_from(["fold", "call", "check", "shove", "raise 2", "raise 5"])
    for seat in table.seats * 2:
        try:
            longer = f"{action}, {seat} {data.draw(verbs)}"
            actions, action = read_action({"action": longer, "unit": "big blinds"}, table), longer
        except InputError:
            continue
    if action:
        pko = PKO([50, 30], [10] * len(stacks), [9], 10)
        case = Spot(
            table, pko, actions, data.draw(st.integers(0, len(actions) - 1)), "Ah5h", data.draw(st.booleans())
        )
        if case.outside:
            assert pages.outside(case).panels
        else:
            found = verdict_on(case, Setting(pko), quickly=True)
            assert math.isfinite(found.cost) and not re.search(r"\bnan\b", found.reason)
            assert "nan" not in repr(pages.verdict(case, found, "A hand", []).panels)
