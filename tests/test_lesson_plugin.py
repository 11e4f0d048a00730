"""The lessons' own tests fail when they should."""

import subprocess
import sys

import pytest
from lesson_plugin import NOISY, same_but_for_last_digits
from nbformat import v4, write

from gtolab.course.feedback import catalogue

FAULTY = """\
from gtolab.course import check
from gtolab.views import explore, slider

@explore(stack=slider(0, 10, start=5))
def fragile(stack):
    return f"{1 / stack:.2f}"
"""


def test_a_crash_at_one_end_a_wrong_solution_and_a_changed_number_are_caught(tmp_path, pytestconfig):
    name = catalogue()[0][0]
    solution = f'<details><summary>Solution</summary>\n\n```python\ncheck("{name}", -123)\n```\n\n</details>'
    stale = v4.new_code_cell("print(2)", execution_count=1, outputs=[v4.new_output("stream", text="3\n")])
    cells = [stale, v4.new_code_cell(f'{FAULTY}\ncheck("{name}", ...)'), v4.new_markdown_cell(solution)]
    saved = [v4.new_output("execute_result", {"text/plain": "63.4"}, execution_count=1)]
    for figure, tags in (63.5, [NOISY]), (63.6, [NOISY]), (63.5, []):  # only the first may pass
        cells.append(v4.new_code_cell(str(figure), execution_count=1, outputs=saved, metadata={"tags": tags}))
    write(v4.new_notebook(cells=cells), tmp_path / "faulty.ipynb")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        pytestconfig.inipath,
        "-pno:cacheprovider",
        "faulty.ipynb",
    ]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout.decode(errors="replace")
    assert "5 failed, 3 passed" in said
    assert "Cell outputs differ" in said
    assert "fragile crashes at stack=0" in said
    assert f"the solution of {name!r} gets: Not yet" in said


@pytest.mark.parametrize(
    ("new", "same"),
    [
        ("call 41%, −0.1 bb, $1,000", True),
        ("call 40%, +0.1 bb, $999", True),
        ("call 42%, 0.0 bb, $999", False),
        ("call 40%, 0.2 bb, $999", False),
        ("fold 40%, 0.0 bb, $999", False),
    ],
)
def test_a_noisy_cell_may_differ_only_in_a_last_digit(new, same):
    assert same_but_for_last_digits(new, "call 40%, 0.0 bb, $999") == same
