"""The lessons' own tests fail when they should."""

import subprocess
import sys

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
    assert "3 failed, 2 passed" in said
    assert "Cell outputs differ" in said
    assert "fragile crashes at stack=0" in said
    assert f"the solution of {name!r} gets: Not yet" in said
