import numpy as np
import pandas as pd
import pytest

from gtolab import InputError
from gtolab.course import check, feedback
from gtolab.course.feedback import Choice, Function, Number

PRICE = Number(3 / 8, "that is the price.", {0.5: "the raise is gone."}, unit="%")
BEHIND = Function(lambda s, r: s - r, [(10, 2), (20, 3)], "yes.", {lambda s, r: s: "less the raise."})


@pytest.mark.parametrize(
    "answer",
    [
        0.375,
        0.38,
        37.5,
        np.float32(0.375),
        pd.Series([0.375]),
        "37.5 %",
        "0.375",
        "37,5",
        "0,375",
        "3/8",
        "about 37.5 percent",
        "37.5%.",
        "37.5% of hands",
        "call 37.5%",
        "37.5% equity",
        "Roughly 38%!",
        "at least 37.5pct",
        "3 of 8",
        "3 hands out of every 8",
        "three in eight",
        "⅜",
        "7.5/20 = 37.5%",
        "3-bet 37.5%",
        "32o needs 37.5%",
    ],
)
def test_a_right_number_in_any_form(answer):
    assert repr(PRICE.judge(answer)).startswith("Right: 37.5%. That is the price.")


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (0.5, "the raise is gone"),
        (50, "the raise is gone. (I read 50 as 50%"),
        ("0.375%", "100 times off"),
        (0.385, "38.5% is a little too high"),
        (0, "0% is too low"),
        ((0, 375), "not one number"),
        ("37 or 38", "not one number"),
        ("37.5% of 1326", "not one number"),
        ("5 to 3", "not one number"),
        ("37-38%", "not one number"),
        ("most of them", "not one number"),
        ("two thirds", "66.7% is too high"),
        ("half", "the raise is gone"),
        ("1/0", "not one number"),
        ("0,3", "30% is too low"),
        (np.nan, "not one number"),
        (None, "not one number"),
        (10**400, "not one number"),
    ],
)
def test_a_wrong_number_gets_its_own_reply(answer, said):
    assert repr(PRICE.judge(answer)).startswith("Not yet")
    assert said in PRICE.judge(answer).text


def test_units():
    assert Number(1250, "", unit="$").judge("$1,250").text.startswith("$1,250.")
    assert Number(100, "", unit="combos", within=0).judge(100).text.startswith("100 combos.")
    assert Number(9.526, "", unit="bb").judge("9.5 BB").text.startswith("9.53 bb.")
    assert Number(11.5, "", unit="bb").judge("11,5 big blinds").verdict == "Right"
    assert Number(-1250.5, "", unit="$").judge("-1.250,50 €").verdict == "Right"
    for typed in ("11 bigs", "11bigs", "I have 11 BBs now", "11 bb/100", "11x"):
        assert Number(11, "", unit="bb").judge(typed).verdict == "Right"
    assert Number(-1.5, "", unit="bb").judge("minus 1.5 blinds").verdict == "Right"
    assert Number(4400, "", unit="$").judge("about $4.4k each").verdict == "Right"
    assert Number(1.25, "").judge("1,250").verdict == "Right"
    assert Number(526, "", within=0).judge(525).verdict == "Not yet"
    assert Number(1.2, "", unit="%").judge(1.2).verdict == "Right"
    assert Number(0.2, "", unit="%").judge(20).verdict == "Right"
    assert Number(0.6, "", unit="%").judge(5).text.startswith("5% is too low")


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda s, r: np.float64(s - r), "Right"),
        (lambda s, r: s, "Not yet: less the raise"),
        (lambda s, r: 8, "Not yet: given (20, 3), your function returns 8, but it should return 17"),
        (lambda s, r: "eight", "Not yet: given (10, 2)"),
        (lambda s: s, "your function stops"),
        (lambda s, r: None, "return line"),
        (8, "the function itself"),
    ],
)
def test_functions(function, said):
    assert said in repr(BEHIND.judge(function))


def test_choices_and_that_an_answer_stays_text():
    choice = Choice("call", {"call": "yes.", "fold": "too tight."})
    assert [repr(choice.judge(word)) for word in ("Call", "fold")] == ["Right: yes.", "Not yet: too tight."]
    assert "&lt;i&gt;&#x27; is not an option" in choice.judge("<i>")._repr_html_()


def test_exercises_are_found_by_name():
    names = [name for name, _ in feedback.catalogue()]
    assert len(set(names)) == len(names) > 0
    spoken = names[0].replace("_", " ")
    assert check(spoken.upper(), ...).verdict == "Your turn"
    assert check(spoken, object()).verdict == "Not yet"
    with pytest.raises(InputError, match=f'Did you mean "{spoken}"'):
        check(spoken + "q", ...)


@pytest.mark.parametrize(
    "answer",
    [{"call": ...}, {...}, "…", " ", lambda *_: ..., lambda s, *_: s - ..., lambda *_: {"call": ...}],
)
@pytest.mark.parametrize("name", ["price with antes", "edge of the steal"])
def test_three_dots_are_no_answer_yet(name, answer):
    assert check(name, answer).verdict == "Your turn"
