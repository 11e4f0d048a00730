import json
import shutil
from pathlib import Path

import pytest

from gtolab import InputWarning
from gtolab.study.pages.drill.scores import Score, Scores, due, leaks

KEPT = Path(__file__).with_name("kept-1")


def score(question, fault="", fresh=True, stage="100 left"):
    return Score("Push/fold", stage, question, "first in", fault, 0.5 if fault else 0, fresh)


def test_a_missed_hand_is_due_until_it_is_right_twice_running():
    history = [score("a", "too tight"), score("b"), score("c", "too loose", stage="50 left")]
    for fault, waiting in [("", ["a"]), ("too tight", ["a"]), ("", ["a"]), ("", [])]:
        history.append(score("a", fault, fresh=False))
        assert due(history, "Push/fold", "100 left") == waiting


@pytest.mark.parametrize(
    ("before", "lately", "trend"),
    [(12, 2, "Closing"), (2, 12, "Growing"), (8, 5, "No change beyond luck")],
)
def test_a_leak_closes_only_by_more_than_luck(before, lately, trend):
    history = [
        score("a", "too tight" if i < misses else "") for misses in (before, lately) for i in range(20)
    ]
    (leak,) = leaks(history)
    assert (leak.trend, leak.loss) == (trend, (before + lately) / 2)
    assert leaks(history[:-3])[0].trend == "Too early to say: 3 more to play"


def test_remembering_an_answer_closes_no_leak():
    history = [score("a", "too tight")] * 20 + [score("a", fresh=False)] * 50
    assert leaks(history)[0].trend.startswith("Too early")


def test_scores_of_version_1_are_read_and_a_bad_entry_is_left_in_the_file(reader):
    shutil.copytree(KEPT, reader)
    assert [one.fault for one in Scores().read()] == ["too tight", ""]
    file = reader / "drill" / "scores.json"
    content = json.loads(file.read_bytes())
    content["work"]["later"] = {"loss": "much"}
    file.write_text(json.dumps(content))
    with pytest.warns(InputWarning, match="cannot be read"):
        assert len(Scores().read()) == 2
    assert json.loads(file.read_bytes()) == content
