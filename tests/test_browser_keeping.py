"""A reader's work in the real JupyterLab: it is kept, answered, and shown while it is being solved."""

import json

import pytest
from nbformat import v4, write
from playwright.sync_api import expect

CELLS = [
    """\
import time
from pathlib import Path
from gtolab.course import ask
from gtolab.solver.progress import report
from gtolab.views import explore, matrix_input, range_input, slider

def solve_until(file):
    while not Path(file).exists():
        report(0.5, f"Waiting for {file}")
        time.sleep(0.02)
""",
    """\
@explore(stack=slider(5, 50, start=10), game=matrix_input([[1, 2], [3, 4]]), hands=range_input("AA"))
def mine(stack, game, hands):
    return f"{stack} bb, {hands}, {game.payoffs.to_numpy().sum():g} in all"
""",
    'ask("stack after a steal")',
    'ask("why rush at all")',
    'solve_until("plain")',
    """\
@explore(depth=slider(5, 50, start=10), on_release=True)
def slow(depth):
    solve_until("first")
    yield "rough"
    solve_until("second")
    yield "sharp"
""",
]
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""
# Makes anywidget's two seconds run out before any script has loaded. Returns a function that undoes this.
NO_TIME = """() => {
    const timeout = AbortSignal.timeout;
    AbortSignal.timeout = () => {
        const limit = new AbortController();
        queueMicrotask(() => limit.abort());
        return limit.signal;
    };
    return () => { AbortSignal.timeout = timeout };
}"""


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "own.ipynb"
    metadata = {"gtolab": {"lesson": True}, "kernelspec": {"name": "python3", "display_name": "Python"}}
    write(v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in CELLS], metadata=metadata), path)
    return path


def test_progress_shows_on_a_first_run_and_an_answer_sharpens(lab, notebook):
    lab.open(notebook).page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
    for cell, file in [(4, "plain"), (5, "first")]:
        expect(lab.cell(cell).locator(".jp-OutputArea")).to_contain_text(f"Waiting for {file}")
        (lab.folder / file).touch()
    screen = lab.cell(5).locator(".gtolab-output")
    expect(screen).to_contain_text("rough")
    expect(screen.get_by_text("Rough answer")).to_be_visible()
    (lab.folder / "second").touch()
    expect(screen.locator("svg")).to_have_text("sharp")
    expect(screen.locator(".gtolab-progress")).to_be_hidden()
    lab.settle()
    lab.save()
    cells = json.loads(lab.path.read_bytes())["cells"]
    assert [len(cell["outputs"]) for cell in cells] == [0, 1, 1, 1, 0, 1]


def test_work_and_answers_survive_a_restart_and_the_saved_picture_is_the_last(lab, notebook):
    for file in ("plain", "first", "second"):
        (lab.folder / file).touch()
    lab.open(notebook).run_all().drag(1, to=1)
    lab.cell(1).locator(".gtolab-payoff").first.evaluate(PASTE, "10\t20\n30\t40\n")
    box = lab.cell(1).locator(".gtolab-range textarea")
    box.fill("KK+")  # and no Enter
    lab.paint(1, "QQ", "JJ")
    expect(box).to_have_value("JJ+")
    lab.page.keyboard.type(", AKs\n")  # straight after the stroke
    lab.paint(1, "22")
    lab.choose(1, "Undo")
    lab.type(2, "12,5 bb")
    expect(lab.cell(2)).to_contain_text("Not yet: the 2.5 bb were yours already")
    lab.type(2, "11 bb")
    lab.choose(3, "c")
    mine = "50 bb, JJ+, AKs, 100 in all"
    lab.page.wait_for_function(
        "words => JSON.stringify(window.jupyterapp.shell.currentWidget.model.toJSON()).includes(words)",
        arg=mine,
        polling=100,
    )
    lab.save()
    saved = json.loads(lab.path.read_bytes())["cells"]
    assert len(saved) == len(CELLS)
    assert mine in "".join(saved[1]["outputs"][0]["data"]["text/plain"])

    lab.open(notebook).run_all()  # a new kernel, and the notebook as it was at first
    expect(lab.cell(1).locator(".gtolab-page")).to_contain_text(mine)
    expect(lab.cell(1).get_by_text("Not at the defaults")).to_be_visible()
    expect(lab.cell(2).locator(".gtolab-answer input")).to_have_value("11 bb")
    for cell in (2, 3):
        expect(lab.cell(cell).locator(".gtolab-answer")).to_contain_text("Right:")
    lab.choose(1, "Reset")
    expect(lab.cell(1).locator(".gtolab-page")).to_contain_text("10 bb, AA, 10 in all")


def test_a_page_that_is_too_busy_to_start_its_widgets_on_time_still_shows_them_whole(lab, notebook):
    (lab.folder / "plain").unlink(missing_ok=True)
    for file in ("first", "second"):
        (lab.folder / file).touch()
    give_time = lab.open(notebook).page.evaluate_handle(NO_TIME)
    lab.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(lab.cell(4).locator(".jp-OutputArea")).to_contain_text("Waiting for plain")
    lab.cell(1).locator(".gtolab-output").wait_for(state="attached")  # drawn while the kernel cannot answer
    (lab.folder / "plain").touch()
    expect(lab.cell(5).locator(".gtolab-page svg")).to_have_text("sharp")
    give_time.evaluate("restore => restore()")

    expect(lab.cell(1).locator(".gtolab-range [data-hand]")).to_have_count(169)
    expect(lab.cell(1).locator(".gtolab-matrix.gtolab-control .gtolab-payoff")).to_have_count(4)
    lab.drag(1, to=0)
    expect(lab.cell(1).locator(".gtolab-page")).to_contain_text("5 bb, AA")
    lab.choose(1, "Reset")
