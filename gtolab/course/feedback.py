"""Judge the answer to an exercise, and say what probably went wrong."""

import difflib
import html
import importlib
import inspect
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from gtolab.course.answers import PERCENT, numbers_in
from gtolab.errors import InputError
from gtolab.text import quote

HINT = "The hint below may help."


@dataclass(frozen=True, repr=False)
class Feedback:
    verdict: Literal["Right", "Not yet", "Your turn"]
    text: str

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.text}"

    def _repr_html_(self) -> str:
        # A tint and the theme's own text colour read well on light and dark alike.
        rgb = {"Right": "0,158,115", "Not yet": "230,159,0", "Your turn": "128,128,128"}[self.verdict]
        style = f"border-left:4px solid rgb({rgb});background-color:rgba({rgb},0.12);padding:8px 12px"
        text = f"<b>{self.verdict}:</b> {html.escape(self.text)}"
        return f'<div class="mathjax_ignore" style="{style}">{text}</div>'


UNANSWERED = Feedback("Your turn", "put your answer in place of the three dots, then press Shift+Enter.")


@dataclass(frozen=True)
class Number:
    """An exercise answered with a number. `wrong` maps the usual slips' results to what to say about them.

    With the unit "%", all figures are fractions. An answer counts if it is `within` this much of the right
    one: by default half a point for a percentage, and otherwise half a percent of the answer.

    >>> price = Number(3 / 8, "you risk 7.5 to win a pot of 20.", {0.5: "the raise is gone."}, unit="%")
    >>> price.judge("37.5%"), price.judge(0.5)
    (Right: 37.5%. You risk 7.5 to win a pot of 20., Not yet: the raise is gone.)
    """

    answer: float
    why: str
    wrong: Mapping[float, str] = field(default_factory=dict)
    unit: str = ""
    within: float | None = None

    @property
    def tolerance(self) -> float:
        default = 0.005 if self.unit == "%" else 0.005 * abs(self.answer)
        return (default if self.within is None else self.within) + 1e-9

    def judge(self, given: Any) -> Feedback:
        readings = numbers_in(given)
        if not readings:
            example = {"%": "25%", "$": "$12.50", "bb": "12.5 bb"}.get(self.unit, "12.5")
            return Feedback("Not yet", f"{_shown(given)} is not one number. Write it like {example}.")
        number, note = min(readings, key=lambda reading: abs(reading - self.answer)), ""
        nearer_as_percent = abs(number / 100 - self.answer) < abs(number - self.answer)
        if self.unit == "%" and abs(number) > 1 and nearer_as_percent and not PERCENT.search(str(given)):
            note = f" (I read {number:g} as {number:g}%.)"
            number /= 100
        if abs(number - self.answer) <= self.tolerance:
            return Feedback(
                "Right", f"{self._spell(self.answer)}. {self.why[:1].upper()}{self.why[1:]}{note}"
            )
        slip = min(self.wrong, key=lambda slip: abs(slip - number), default=math.inf)
        if abs(slip - number) <= max(self.tolerance, 0.005 * abs(number)):
            return Feedback("Not yet", self.wrong[slip] + note)
        if any(math.isclose(number * factor, self.answer, rel_tol=0.02) for factor in (100, 0.01)):
            return Feedback("Not yet", "the digits are right, but it is 100 times off. Check the % sign.")
        close = abs(number - self.answer) <= 3 * self.tolerance
        miss = f"{'a little ' if close else ''}too {'high' if number > self.answer else 'low'}"
        advice = "Keep more digits as you work." if close else HINT
        return Feedback("Not yet", f"{self._spell(number)} is {miss}. {advice}{note}")

    def _spell(self, number: float) -> str:
        scale = 100 if self.unit == "%" else 1
        decimals = min(max(math.ceil(-math.log10(self.tolerance * scale)), 0), 6)
        if self.unit == "$":
            return f"{'-' if number < 0 else ''}${abs(number):,.2f}".removesuffix(".00")
        digits = re.sub(r"\.?0*$", "", f"{round(number * scale, decimals):,.7f}")
        return f"{digits}%" if self.unit == "%" else f"{digits} {self.unit}".strip()


@dataclass(frozen=True)
class Choice:
    """An exercise answered by picking an option. Every option, right or wrong, has its own reply.

    >>> Choice("b", {"a": "those chips are gone.", "b": "only what is left counts."}).judge(" (B) ")
    Right: only what is left counts.
    """

    answer: str
    replies: Mapping[str, str]

    def judge(self, given: Any) -> Feedback:
        for option, reply in self.replies.items():
            if str(given).strip(" ().").casefold() == option.casefold():
                return Feedback("Right" if option == self.answer else "Not yet", reply)
        options = ", ".join(f'"{option}"' for option in self.replies)
        return Feedback("Not yet", f"{_shown(given)} is not an option. Choose one of {options}.")


@dataclass(frozen=True)
class Function:
    """An exercise answered with a function, which must agree with `answer` on every case of arguments.

    >>> Function(lambda s, r: s - r, [(10, 2)], "that is what is behind.").judge(lambda s, r: s)
    Not yet: given (10, 2), your function returns 10, but it should return 8. The hint below may help.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    why: str
    wrong: Mapping[Callable[..., Any], str] = field(default_factory=dict)
    within: float = 1e-6

    def judge(self, given: Any) -> Feedback:
        if not callable(given):
            return Feedback("Not yet", "give the function itself: its name, with no brackets after it.")
        results = []
        for case in self.cases:
            try:
                results.append(given(*case))
            except Exception as error:  # whatever the reader's code does, the lesson runs on
                return Feedback("Not yet", f"given {_arguments(case)}, your function stops: {error}")
        if all(result is None for result in results):
            return Feedback("Not yet", "your function gives nothing back. End it with a return line.")
        miss = next(self._misses(self.answer, results), None)
        if miss is None:
            return Feedback("Right", self.why)
        slips = (reply for slip, reply in self.wrong.items() if not any(self._misses(slip, results)))
        return Feedback("Not yet", next(slips, f"{miss} {HINT}"))

    def _misses(self, model: Callable[..., Any], results: list[Any]) -> Iterator[str]:
        for case, result in zip(self.cases, results, strict=True):
            expected = model(*case)
            try:
                same = np.shape(result) == np.shape(expected) and np.allclose(
                    result, expected, 0, self.within
                )
            except (TypeError, ValueError):
                same = str(result) == str(expected)
            if not same:
                returns = f"returns {_shown(result)}, but it should return {_shown(expected)}"
                yield f"given {_arguments(case)}, your function {returns}."


def judged(name: str, answer: Any) -> Feedback:
    question = exercise(name)
    if _has_dots(answer) or (isinstance(answer, str) and not answer.strip(" .…")):
        return UNANSWERED
    return question().judge(answer)


def catalogue() -> list[tuple[str, str]]:
    """Each exercise's name and module. The files are only read, so a lesson imports no other's exercises."""
    return [
        (name, f"gtolab.course.exercises.{path.stem}")
        for path in sorted(Path(__file__).with_name("exercises").glob("lesson*.py"))
        for name in re.findall(r"^def ([a-z]\w*)\(\)", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]


def key_of(name: str) -> str:
    """The name of an exercise's function."""
    return "_".join(re.findall(r"[a-z0-9]+", str(name).lower()))


@cache
def exercise(name: str) -> Callable[[], Number | Choice | Function]:
    """The function that sets this exercise. It is called only when there is an answer to judge."""
    modules = dict(catalogue())
    key = key_of(name)
    if key not in modules:
        close = difflib.get_close_matches(key, modules, n=1)
        advice = (
            f'Did you mean "{close[0].replace("_", " ")}"?' if close else "Keep the lesson's name for it."
        )
        raise InputError(f"There is no exercise called {quote(name)}. {advice}")
    return cache(getattr(importlib.import_module(modules[key]), key))


def _has_dots(answer: Any) -> bool:
    """Whether the three dots that mark the place for an answer are still in it, or in its code."""
    if inspect.isfunction(answer):
        return _has_dots(answer.__code__.co_consts)
    if isinstance(answer, list | tuple | set | dict):
        return any(map(_has_dots, answer.values() if isinstance(answer, dict) else answer))
    return answer is ...


def _shown(thing: Any) -> str:
    """A result of the reader's code, without the last digits of a float."""
    return f"{thing:.6g}" if isinstance(thing, float) else quote(thing)


def _arguments(case: tuple[Any, ...]) -> str:
    return f"({', '.join(map(_shown, case))})"
