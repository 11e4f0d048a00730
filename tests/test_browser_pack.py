"""Lesson 12's chart pack in the real JupyterLab."""

import re

from nbformat import v4, write
from playwright.sync_api import expect

CELL = "chart_pack()"
PATIENCE = 600_000  # milliseconds, for a busy machine


def test_a_pack_is_made_stopped_taken_up_again_and_downloaded(lab, tmp_path):
    cells = [v4.new_code_cell(f"from gtolab.course import chart_pack\n{CELL}")]
    kernel = {"kernelspec": {"name": "python3", "display_name": ""}}
    write(v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "pack.ipynb")
    pack = lab.open(tmp_path / "pack.ipynb").run_all().cell(CELL)
    for label, typed in {"Players left": "3", "Depths (bb)": "12"}.items():
        pack.get_by_label(label).fill(typed)
        pack.get_by_label(label).press("Enter")
    expect(pack).to_contain_text("4 tables to solve")
    make = pack.get_by_role("button", name="Make the PDF")
    make.click()
    pack.get_by_role("button", name="Stop").click()
    make.click()
    expect(pack).to_contain_text("Your pack is ready", timeout=PATIENCE)
    with lab.page.expect_download() as download:
        pack.get_by_role("button", name="Download the PDF").click()
    assert len(re.findall(rb"/Type /Page\b", download.value.path().read_bytes())) == 4
