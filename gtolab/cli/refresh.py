"""Run a lesson and save its outputs, so that the same lesson always gives the same file."""

import hashlib
import os
import re
import subprocess
import time
from collections import Counter
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from gtolab.cli import lessons
from gtolab.cli.saving import strip_widgets
from gtolab.errors import InputError
from gtolab.files import write_whole

METADATA = {
    "gtolab": {"lesson": True},
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# Seconds. With nbclient's own limits, a busy machine fails to start a kernel, or loses a cell's output.
PATIENT_CLIENT: dict[str, Any] = {"startup_timeout": 600, "iopub_timeout": 600}


def read(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path.name} is not a notebook: {error}") from None


def uncoloured(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def protect_dollars(markdown: str) -> str:
    r"""Double the backslash of each dollar sign that stands for money, outside code and formulas.

    In JupyterLab, Markdown eats one backslash, and the text between two prices then turns into a formula.

    >>> print(protect_dollars(r"\$5, \\$6, `\$7` and $x = \$8$"))
    \\$5, \\$6, `\$7` and $x = \$8$
    """
    pieces = r"(?s)(?P<money>\\+\$)|(`+).*?\2|(\$\$?)(?:\\.|[^\\$])+\3"
    return re.sub(pieces, lambda found: r"\\$" if found["money"] else found[0], markdown)


def refresh(path: Path) -> float:
    """Rewrite the notebook and return the seconds that it took.

    An error, a warning, Ctrl+C or an edit that is saved meanwhile leaves it as it was. The course's own
    lessons are also tidied. Any other notebook keeps its words, ids and metadata.
    """
    before, notebook = path.read_bytes(), read(path)
    if not notebook.metadata:
        notebook.metadata = deepcopy(METADATA)
    start = time.perf_counter()
    _run(notebook, path.parent)
    seconds = time.perf_counter() - start
    if path.resolve() in lessons.shipped():
        _tidy(notebook)
    strip_widgets(notebook)
    after = (nbformat.writes(notebook) + "\n").encode()
    if path.read_bytes() != before:
        raise InputError("It was saved again while it ran. That edit is kept; refresh it once more.")
    write_whole(path, after)
    return seconds


def _run(notebook: Any, folder: Path) -> None:
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        shutdown_kernel="immediate",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        force_raise_errors=True,
        resources={"metadata": {"path": str(folder)}},
        **PATIENT_CLIENT,
    )
    try:
        # Cell by cell, since `execute` takes Ctrl+C for itself. Its stderr is only the kernel's log.
        with client.setup_kernel(stderr=subprocess.DEVNULL, env=_without_a_reader()):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except (CellExecutionError, DeadKernelError) as error:
        raise InputError(uncoloured(str(error))) from None
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr" or output.output_type == "error":
                text = output.get("text") or output.evalue
                raise InputError(f"This cell gave a warning or an error:\n{cell.source}\n\n{text}")


def _tidy(lesson: Any) -> None:
    """Leave out all that depends on where and when the lesson was edited."""
    seen: Counter[str] = Counter()
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            cell.source = protect_dollars(cell.source)
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        cell.metadata = {key: value for key, value in cell.metadata.items() if key in ("tags", "jupyter")}
    lesson.metadata, lesson.nbformat_minor = METADATA, 5


def _without_a_reader() -> dict[str, str]:
    """The environment, less the name by which a refresh started from a cell would find the reader's work."""
    return {name: value for name, value in os.environ.items() if name != "JPY_SESSION_NAME"}
