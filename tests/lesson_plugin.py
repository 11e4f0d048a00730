"""A pytest plugin (pyproject.toml loads it) for what lies outside tests/: the lessons and the docs.

After nbval has run a lesson's cells, three more tests use the same kernel. in_kernel.py has their code.
"""

import os
import re
import tempfile
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

# Kernels inherit this. On matrices of our size more threads only get in each other's way.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

# Run from a notebook's cell, the tests must still see the defaults and not the reader's work.
os.environ.pop("JPY_SESSION_NAME", None)

IN_KERNEL = Path(__file__).with_name("in_kernel.py")
NOISY = "solver-noise"  # a cell's tag: it shows a solve, whose last digits differ between processors
FIGURE = re.compile(r"[-+−]?\$?\d+(?:,\d{3})*(?:\.\d+)?")


def same_but_for_last_digits(new, saved):
    """Whether two outputs have the same words, and figures that differ by one in the last digit at most."""
    if FIGURE.split(new) != FIGURE.split(saved):
        return False
    for pair in zip(FIGURE.findall(new), FIGURE.findall(saved), strict=True):
        ours, theirs = (Decimal(re.sub(r"[$,]", "", figure).replace("−", "-")) for figure in pair)
        if abs(ours - theirs) > Decimal(10) ** min(ours.as_tuple().exponent, theirs.as_tuple().exponent):
            return False
    return True


def forgiving_last_digits(compare_outputs):
    def compare(new_outputs, saved_outputs):
        for new, saved in zip(new_outputs, saved_outputs, strict=False):
            texts = [output.get("data", {}).get("text/plain") for output in (new, saved)]
            if all(texts) and same_but_for_last_digits(*texts):
                new["data"]["text/plain"] = texts[1]
        return compare_outputs(new_outputs, saved_outputs)

    return compare


def pytest_configure(config):
    """A folder for frozen.py, and if need be for bytecode, which the kernels and any workers share."""
    if "GTOLAB_FROZEN" not in os.environ:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        os.environ["GTOLAB_FROZEN"] = folder.name
        config.add_cleanup(folder.cleanup)
        # Docker images often set this, and every kernel would then spend seconds compiling pandas.
        if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
            os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder.name, "bytecode"))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    from nbformat.v4 import new_code_cell
    from nbval.plugin import IPyNbCell, IPyNbFile

    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        for item in report.result:
            if NOISY in item.cell.metadata.get("tags", []):
                item.compare_outputs = forgiving_last_digits(item.compare_outputs)
        for name in ("explorers", "controls", "exercises"):
            code = f"__import__('runpy').run_path({str(IN_KERNEL)!r})[{name!r}]({str(collector.path)!r})"
            cell = {"cell": new_code_cell(code), "cell_num": len(report.result), "options": defaultdict(bool)}
            report.result.append(IPyNbCell.from_parent(collector, name=name, **cell))
    return report


def pytest_collection_modifyitems(items):
    """In Markdown, the fence that closes an example is not part of its output."""
    for item in items:
        if isinstance(item, pytest.DoctestItem) and item.path.suffix == ".md":
            for example in item.dtest.examples:
                example.want = re.split(r"(?m)^```", example.want)[0]
                example.exc_msg = example.exc_msg and re.split(r"(?m)^```", example.exc_msg)[0]
