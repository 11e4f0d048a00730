"""A reader's work outlives the kernel. Making an explorer again stands for a restart."""

import json
import shutil
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from gtolab import MatrixGame, Range
from gtolab.course import ask, check, progress
from gtolab.views import choice, explore, matrix_input, range_input, slider, text
from gtolab.views.widgets import kept

VERSION_1 = Path(__file__).with_name("kept-1")
LINES = {"SB": [(), ("raise", "shove")], "BB": [("limp",), ("raise",)]}


def made(**other):
    controls = {
        "stack": slider(5, 50, start=10),
        "share": slider(0, 1, start=0.2, percent=True),
        "seat": choice(LINES.keys()),
        "line": choice(lambda seat: LINES[seat]),
        "name": text("Ann"),
        "hands": range_input("22+"),
        "game": matrix_input([[0.2, 1.0], [0.6, 0.4]], percent=True),
    }

    @explore(**controls | other)
    def demo(**values):
        return str(values["stack"])

    return demo


def values(explorer):
    return {name: control.get() for name, control in explorer.controls.items()}


def notices(explorer):
    return [sentence for _, sentence in explorer.screen.notices]


def test_work_of_version_1_opens_whole(reader):
    shutil.copytree(VERSION_1, reader)
    demo = made()
    assert values(demo) == {
        "stack": 22,
        "share": 0.35,
        "seat": "BB",
        "line": ("raise",),
        "name": "Zoë <b>",
        "hands": Range("QQ+, AKs"),
        "game": MatrixGame([[0.1, 1.0], [0.6, 0.4]], ["pool", "macro"], ["scout", "blind"]),
    }
    assert not notices(demo) and "Not at the defaults" in repr(demo).replace("\xa0", " ")
    assert ask("stack after a steal").feedback.verdict == "Right"


def test_every_control_comes_back_until_reset(reader):
    demo = made()
    defaults = values(demo)
    assert not demo.changed.value and not reader.exists()
    for control in demo.controls.values():
        control.set(control.ends()[1] if control.start != "Ann" else "Bob")
    demo.controls["hands"].widget.value = Range("KK+, AKs:0.25").weights.tolist()  # a stroke
    again = made()
    assert values(again) == values(demo) and again.changed.value
    assert all(values(again)[name] != defaults[name] for name in defaults)
    again.reset()
    assert values(made()) == defaults and not again.changed.value


def test_text_that_cannot_be_read_is_kept_too(reader):
    made().controls["hands"].set("AA, KK, ZZ")
    assert "ZZ" in made().message


def test_an_untouched_control_follows_a_new_edition_and_a_misfit_falls_back_with_a_note(reader):
    demo = made(old=text("a"))
    for name, value in {"stack": 40, "seat": "BB", "name": "Bob", "old": "b"}.items():
        demo.controls[name].set(value)
    new = made(stack=slider(5, 30, start=12), share=slider(0, 1, start=0.5), seat=choice(["SB"]))
    assert [values(new)[name] for name in ("stack", "share", "seat", "name")] == [12, 0.5, "SB", "Bob"]
    assert "Stack is back at its default. You had 40, but it is off the slider." in notices(new)
    assert len(notices(new)) == 3
    assert values(made())["stack"] == 40  # the note lost nothing


@pytest.mark.parametrize("junk", [None, [1], {"rows": ["a"], "columns": ["b"], "cells": [[1, 2]]}, 7.5])
def test_a_value_of_another_kind_falls_back(reader, junk):
    defaults = values(made())
    kept.Kept("demo").update(dict.fromkeys(defaults, junk))
    demo = made()
    assert values(demo) == defaults and len(notices(demo)) == len(defaults) and not demo.crash


def test_two_windows_and_two_lessons_do_not_overwrite_each_other(reader, monkeypatch):
    first, second = made(), made()
    monkeypatch.setenv("JPY_SESSION_NAME", str(reader.with_name("05-other.ipynb")))
    made().controls["stack"].set(7)
    first.controls["stack"].set(30)
    second.controls["name"].set("Bob")
    assert values(made())["stack"] == 7
    monkeypatch.chdir(reader.parent)  # the first lesson again, as Voila names it
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://localhost/voila/render/04-lesson.ipynb")
    monkeypatch.setenv("SCRIPT_NAME", "/voila/render/04-lesson.ipynb")
    assert [values(made())[name] for name in ("stack", "name")] == [30, "Bob"]


@pytest.mark.parametrize(
    ("content", "said"),
    [(b'{"version": 1, "wo', "damaged"), (b"\xff\x00\x01", "damaged"), (b'{"version": 2}', "newer")],
)
def test_a_damaged_or_newer_file_is_set_aside(reader, content, said):
    file = reader / "04-lesson" / "demo.json"
    file.parent.mkdir(parents=True)
    for number in (1, 2):
        file.write_bytes(content)
        demo = made()
        assert said in demo.shown and f"demo.json.set-aside-{number}" in demo.shown
        demo.controls["stack"].set(30)
    assert [aside.read_bytes() for aside in file.parent.glob("*aside*")] == [content, content]
    assert json.loads(file.read_bytes()) == {"version": 1, "work": {"stack": 30}}


def test_a_folder_that_cannot_be_written_gets_one_warning(reader, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(kept, "write_whole", refuse)
    demo, question = made(), ask("stack after a steal")
    demo.controls["stack"].set(30)
    question.widget.value = "11"
    assert len(notices(demo)) == 1 and "will not be kept" in demo.shown and ">30<" in demo.shown
    assert question.feedback.verdict == "Right" and "kept" not in question.widget.reply


def test_nothing_is_kept_or_restored_without_a_reader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(VERSION_1, tmp_path / ".gtolab")
    made().controls["stack"].set(30)
    assert values(made())["stack"] == 10


def test_answers_are_kept_and_counted(reader):
    cells = [
        {"cell_type": "markdown", "source": "# Why?"},
        {"cell_type": "code", "source": 'ask("stack after a steal")\nask("why rush at all")'},
    ]
    reader.with_name("04-lesson.ipynb").write_text(json.dumps({"cells": cells}))
    assert ask("why rush at all").widget.options == ["a", "b", "c"]
    ask("stack after a steal").widget.value = "12,5 bb"
    assert "yours already" in ask("stack after a steal").widget.reply
    assert "No exercise solved" in repr(progress())
    check("why rush at all", "c")
    check("why rush at all", "a")
    assert "solved 1 of 2" in repr(progress()) and "○ ●" in progress().html()


COUNTING = """from gtolab.views.widgets.kept import Kept
print(flush=True), input()
for _ in range(200):
    Kept("score").change(lambda work: work.update(rounds=work.get("rounds", 0) + 1))"""


def test_two_processes_that_write_at_once_lose_nothing(reader):
    pair = [Popen([sys.executable, "-c", COUNTING], stdin=PIPE, stdout=PIPE, bufsize=0) for _ in range(2)]
    for process in pair:
        process.stdout.readline()
    for process in pair:
        process.stdin.write(b"\n")
    for process in pair:
        process.communicate()
    assert kept.Kept("score").read() == {"rounds": 400}
