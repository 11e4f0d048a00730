"""Lesson 00's figures, and its table of contents."""

import re
from pathlib import Path

from gtolab import Table, raise_shove_fold
from gtolab.cli.refresh import read

START, *LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9][0-9]-*.ipynb"))


def test_the_small_blind_raises_far_more_when_deep():
    shallow, deep = (raise_shove_fold(Table([s, s])).solve().frequencies()["raise"] for s in (15, 40))
    assert 0.6 < shallow < 0.65
    assert deep > 0.9


def test_fewer_of_the_deep_raises_call_a_shove():
    solutions = (raise_shove_fold(Table([stack, stack])).solve() for stack in (15, 40))
    shallow, deep = (solution.frequencies("raise", "shove")["call"] for solution in solutions)
    assert deep < shallow - 0.1


def test_at_six_big_blinds_the_raise_never_folds():
    assert raise_shove_fold(Table([6, 6])).solve().frequencies("raise", "shove")["call"] > 0.99


def test_the_weak_raises_are_picked_for_their_high_cards():
    solution = raise_shove_fold(Table([15, 15])).solve()
    assert solution.strategy()["raise"][["J5o", "76s"]].round().tolist() == [1, 0]
    assert solution.strategy("raise", "shove")["fold"]["J5o"] > 0.95


def test_the_contents_give_every_lesson_by_its_title():
    prose = "\n".join(cell.source for cell in read(START).cells)
    listed = re.findall(r"(?m)^\| \d\d \| \[(.*?)\]\((.*?)\)", prose)
    assert listed == [
        (re.search(r"(?m)^# (.*)", read(path).cells[0].source)[1], path.name) for path in LESSONS
    ]
