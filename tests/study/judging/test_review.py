"""`review_hands`: a row for each decision, wherever it is solved and whatever goes wrong."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pytest
from review_spots import history

from gtolab import PKO, ChipEV, Classic, InputError, InputWarning, Table, push_fold, read_hands, review_hands
from gtolab.study.judging.review import review_hand

HANDS = read_hands(history(1, "AsAh", "folds") + history(2, "7s2h", "folds") + history(3, "3s2h", "calls"))
BIG_BOUNTY = """\
PokerStars Hand #3: Tournament #9, $10+$10+$2 USD Hold'em No Limit - Level VIII (500/1000)
Table '9 1' 9-max Seat #3 is the button
Seat 1: Ash (30000 in chips, $10 bounty)
Seat 2: Oak (25000 in chips, $15 bounty)
Seat 3: Fir (28000 in chips, $10 bounty)
Seat 4: Elm (7000 in chips, $60 bounty)
Seat 5: Hero (38000 in chips, $10 bounty)
Elm: posts small blind 500
Hero: posts big blind 1000
*** HOLE CARDS ***
Dealt to Hero [7s 5s]
Ash: folds
Oak: folds
Fir: folds
Elm: raises 6000 to 7000 and is all-in
Hero: calls 6000
"""
COLUMNS = ["hand", "seat", "cards", "line", "action", "best", "loss", "verdict", "note"]


def here(hands, stakes=None):
    with ThreadPoolExecutor(1) as thread:
        return review_hands(hands, stakes, thread)


def test_each_decision_has_its_loss_and_verdict():
    found = here(HANDS, ChipEV())
    assert list(found.columns[:9]) == COLUMNS
    assert found[COLUMNS[:6]].to_numpy().tolist() == [
        ["1", "BB", "AsAh", "shove", "fold", "call"],
        ["2", "BB", "7s2h", "shove", "fold", "fold"],
        ["3", "BB", "3s2h", "shove", "call", "fold"],
    ]
    assert found.verdict.tolist() == ["Mistake", "Right", "Mistake"]
    values = push_fold(Table([8, 8])).solve().action_values("shove")
    gains = values.call - values.fold
    assert found.loss.tolist() == pytest.approx([gains["AA"], 0, -gains["32o"]], abs=0.5)
    assert found.cost.isna().all() and found.reason.str.contains("equity|outside").all()


def test_with_no_stakes_the_file_gives_the_money():
    found = here(HANDS)
    assert found.verdict.tolist() == ["Mistake", "Right", "Mistake"] and (found.currency == "$").all()
    assert found.cost[0] > found.cost[2] > found.cost[1] == 0 and found.note.str.contains("usual event").all()


def test_a_call_that_the_files_bounty_makes_right_is_no_mistake():
    full = read_hands(BIG_BOUNTY)
    assert [here(full, stakes).verdict[0] == "Mistake" for stakes in (ChipEV(), None)] == [True, False]


def test_all_cores_and_spawned_processes_give_the_same_table():
    def stakes(hand):  # a function that cannot be pickled
        return Classic([50, 30], [int(hand.number)])

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pd.testing.assert_frame_equal(review_hands(HANDS, stakes, pool), here(HANDS, stakes))
    pd.testing.assert_frame_equal(review_hands(HANDS, stakes), here(HANDS, stakes))


def test_a_bad_hand_leaves_a_row_with_the_reason_and_the_rest_stand():
    def stakes(hand):
        return {"1": PKO([50], [1, 2, 3]), "2": None}[hand.number]

    found = here([*HANDS, replace(HANDS[1], cards="ZZ")], stakes)
    assert found.loss.isna().tolist() == [True, False, True, True]
    for note, said in zip(found.note, ["do not match", "usual event", "KeyError", "ZZ"], strict=True):
        assert said in note


def test_an_interrupt_gives_the_table_so_far(monkeypatch):
    def interrupted(hand, setting):
        if hand.number == "2":
            raise KeyboardInterrupt
        return review_hand(hand, setting)

    monkeypatch.setattr("gtolab.study.judging.review.review_hand", interrupted)
    monkeypatch.setattr("gtolab.study.judging.review.ALL_CORES", None)
    with pytest.warns(InputWarning, match="interrupted with 2 of 3"):
        found = review_hands(HANDS)
    assert found.verdict.tolist() == ["Mistake", "Not judged", "Not judged"]


def test_hands_with_nothing_to_judge_give_an_empty_table():
    assert list(review_hands([]).columns[:9]) == COLUMNS
    with pytest.warns(InputWarning, match="no hero"):
        assert review_hands([replace(HANDS[0], hero=None, cards=None)]).empty


@pytest.mark.parametrize(("hands", "stakes"), [(history(1, "AsAh", "folds"), None), (HANDS, [50, 30])])
def test_other_arguments_are_refused(hands, stakes):
    with pytest.raises(InputError, match="Give"):
        review_hands(hands, stakes)
