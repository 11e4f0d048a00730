"""Ask an exercise in a box or with buttons, keep the answers, and show how far the reader has got."""

import json
import re
import warnings
from html import escape
from pathlib import Path
from typing import Any, get_type_hints

import pandas as pd

from gtolab.course.feedback import UNANSWERED, Choice, Feedback, Function, exercise, judged, key_of
from gtolab.errors import InputError, InputWarning
from gtolab.files import open_notebook
from gtolab.views.panels.page import Bundle, Page, view_of
from gtolab.views.panels.showing import show
from gtolab.views.panels.tables import data_table, note
from gtolab.views.widgets.answer_box import AnswerBox
from gtolab.views.widgets.kept import Kept
from gtolab.views.widgets.snapshots import Snapshot

WAITING = Feedback("Your turn", "you can answer here once the page is live.")


def _kept(name: str) -> Kept:
    """Exercises are named uniquely across the course, so all lessons in a folder share them."""
    return Kept(key_of(name), group="exercises")


def check(name: str, answer: Any = ...) -> Feedback:
    """Judge the answer to one of the lessons' exercises. `...` stands for no answer yet."""
    feedback = judged(name, answer)
    if feedback.verdict == "Right":  # and it stays solved, whatever the reader tries afterwards
        _kept(name).update({"solved": True})
    return feedback


class Exercise:
    """One exercise on the page. `feedback` is the reply to what is in the box."""

    def __init__(self, name: str) -> None:
        self.name, self.feedback, setter = name, WAITING, exercise(name)
        kind = get_type_hints(setter)["return"]  # a number may take a solve, so it waits for an answer
        if kind is Function:
            raise InputError(f'This exercise is answered in Python. Write check("{name}", your_function).')
        question = setter() if kind is Choice else None
        self.widget = AnswerBox(options=list(question.replies) if isinstance(question, Choice) else [])
        self._judge(restore=True)
        self.widget.observe(self._answered, "value")
        self._snapshot = Snapshot(self._repr_mimebundle_)

    def _answered(self, _: Any) -> None:
        self._judge()
        self._snapshot.take()

    def _judge(self, restore: bool = False) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", InputWarning)
            if restore:
                self.widget.value = str(_kept(self.name).read().get("answer", ""))
            else:
                _kept(self.name).update({"answer": self.widget.value})
            feedback = check(self.name, self.widget.value)
        self.feedback = WAITING if feedback is UNANSWERED else feedback
        sentences = dict.fromkeys(str(warning.message) for warning in caught)
        notices = [f'<div class="gtolab-warning">{escape(sentence)}</div>' for sentence in sentences]
        self.widget.reply = "".join(notices) + ("" if feedback is UNANSWERED else feedback._repr_html_())
        self.widget.judged = self.widget.value

    def __repr__(self) -> str:
        return repr(self.feedback)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        given = self.widget.value.strip()
        answer = f'<p class="mathjax_ignore">Your answer: {escape(given)}</p>' if given else ""
        data = {"text/plain": repr(self), "text/html": answer + self.feedback._repr_html_()}
        return data | view_of(self.widget), {}


def ask(name: str) -> Exercise:
    """A box, or a button for each option, in which to answer an exercise. End a cell with it."""
    return Exercise(name)


def progress() -> Page:
    """How many of each lesson's exercises the reader has solved. End a cell with it."""
    notebook, rows = open_notebook(), []
    for lesson in sorted(notebook.parent.glob("[0-9][0-9]-*.ipynb")) if notebook else []:
        title, asked, extras = _contents(lesson)
        if asked:
            rows.append((f"{lesson.name[:2]}  {title}", _solved(asked), _solved(extras)))
    done = sum(sum(solved) for _, solved, _ in rows)
    if not done:
        return show(note("No exercise solved yet. Each one that you get right will be counted here."))
    table = pd.DataFrame(
        [(title, _dots(solved), _dots(extras)) for title, solved, extras in rows],
        columns=["Lesson", "Exercises", "Extras in Python"],
    )
    total = sum(len(solved) for _, solved, _ in rows)
    return show(data_table(table, title=f"You have solved {done} of {total} exercises", index=False))


def _contents(lesson: Path) -> tuple[str, list[str], list[str]]:
    """A lesson's title, its exercises and its extras."""
    try:
        cells = json.loads(lesson.read_bytes())["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except (OSError, ValueError, KeyError, TypeError):
        return "", [], []
    title = re.search(r"(?m)^# (.*)", text)
    asked, checked = (re.findall(rf'(?m)^{call}\(\s*"([^"]+)"', code) for call in ("ask", "check"))
    return title[1] if title else lesson.stem, asked, checked


def _solved(names: list[str]) -> list[bool]:
    return [_kept(name).read().get("solved") is True for name in names]


def _dots(solved: list[bool]) -> str:
    return " ".join("●" if done else "○" for done in solved)
