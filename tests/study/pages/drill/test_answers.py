import re

import pytest

from gtolab import Range, equity
from gtolab.course import solved
from gtolab.course.stages import STAGES
from gtolab.study.pages.drill.decks import DECKS
from gtolab.study.pages.drill.questions import Answer, Decision, Question
from gtolab.study.pages.drill.reasons import reasons

BUTTON_SHOVES = ("fold", "fold", "shove", "fold")


@pytest.fixture(scope="module")
def formats():
    return solved(DECKS["Push/fold"].tables(100)[1])


def answer(solution, twin, line, hand, action):
    return Answer(Question(Decision(solution, line, twin), hand), action)


@pytest.mark.parametrize("left", STAGES.values())
def test_opening_a_suited_connector_on_the_button_is_no_mistake(left):
    buttons = [decision for decision, _ in DECKS["Opening ranges"].decisions(left) if decision.seat == "BTN"]
    assert buttons
    for decision in buttons:
        opened = Answer(Question(decision, "76s"), "raise")
        assert (opened.fault, opened.loss) == ("", 0)
        assert Answer(Question(Decision(decision.solution, ()), "72o"), "raise").fault == "too loose"


def test_an_answer_is_graded_by_the_value_that_it_loses(formats):
    classic, pko = formats
    fold, call = pko.action_values(*BUTTON_SHOVES).loc["AA"]
    plays = [("72o", "call"), ("AA", "call"), ("AA", "fold")]
    answers = [answer(pko, classic, BUTTON_SHOVES, *play) for play in plays]
    assert [one.fault for one in answers] == ["too loose", "", "too tight"]
    assert answers[2].loss == pytest.approx((call - fold) / pko.rates["BB"])


def test_the_reasons_say_who_covers_and_what_the_other_format_does(formats):
    classic, pko = formats
    told = " ".join(reasons(answer(pko, classic, BUTTON_SHOVES, "T9s", "fold")))
    assert "You cover the BTN." in told and "bounty now +$" in told and "In the classic it is a fold" in told
    told = " ".join(reasons(answer(pko, classic, ("fold", "fold"), "AA", "shove")))
    assert "You are covered" in told and "bounty now +$0.00" in told and "right in the classic too" in told
    assert "bounty" not in " ".join(reasons(answer(classic, pko, BUTTON_SHOVES, "AA", "call")))
    twin = reasons(answer(classic, pko, BUTTON_SHOVES, "T9s", "fold"))[-1]
    assert twin.startswith("In the PKO, where you could win a bounty, it is a call")


def test_the_reasons_recall_the_stacks_and_give_a_yardstick_for_the_equity(formats):
    classic, pko = formats
    stacks, odds, *_ = reasons(answer(pko, classic, BUTTON_SHOVES, "72o", "call"))
    assert stacks.startswith("You had 12 bb, against 9 (BTN).")
    held, weakest = map(int, re.findall(r"has (\d+)%", odds))
    shoves, calls = pko.range(*BUTTON_SHOVES[:3]), pko.strategy(*BUTTON_SHOVES).query("call > 0.5").index
    assert held == round(100 * equity("72o", shoves))
    assert weakest == pytest.approx(100 * min(equity(hand, shoves) for hand in calls), abs=1)


@pytest.mark.parametrize("name", ["Push/fold", "Opening ranges", "Re-shoves"])
def test_every_kind_of_decision_has_reasons_for_every_action(name):
    spots = [spot for spot in DECKS[name].spots(100) if spot.weights.any()]
    kinds = {(spot.decision.situation, spot.decision.format, spot.decision.seat): spot for spot in spots}
    for decision, *_ in kinds.values():
        for action in decision.game.actions(*decision.line):
            told = reasons(Answer(Question(decision, "A5s"), action))
            assert len(told) >= 3 and "nan" not in " ".join(told)


def test_the_reasons_say_when_no_hand_takes_the_action(formats):
    classic, pko = formats
    never = pko.game.evaluate(pko.strategies | {("shove",): Range("none")})
    told = reasons(answer(never, classic, (), "72o", "shove"))
    assert "The solver does not shove from here with any hand." in told
