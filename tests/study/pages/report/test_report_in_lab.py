"""A night's file in the real JupyterLab: from the upload to the drill, and through a restart."""

import pytest
from nbformat import v4, write
from playwright.sync_api import expect
from review_spots import history

CELLS = ["from gtolab.course import hand_report\nhand_report()"]
FOLDS = "".join(history(number, "7s2h", "folds", hero="<b>Me</b>") for number in range(1, 235))
NIGHT = (
    FOLDS
    + "".join(history(300 + n, "AsAh", "folds") for n in range(12))
    + history(320, "3s2h", "calls")
    + "\n" * 12_000_000
)


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "own.ipynb"
    metadata = {"gtolab": {"lesson": True}, "kernelspec": {"name": "python3", "display_name": "Python"}}
    write(v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in CELLS], metadata=metadata), path)
    return path


def test_a_file_is_reviewed_and_drilled_and_both_outlast_the_kernel(lab, notebook, tmp_path):
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    cell = lab.open(notebook).run_all().cell(0)
    (file := tmp_path / "night.txt").write_text(NIGHT, encoding="utf-8")
    report = cell.locator(".gtolab-report")
    report.locator("input[type=file]").set_input_files(file)
    expect(report.locator(".gtolab-summary")).to_contain_text("13 mistakes in 247 decisions")
    listed = report.locator(".gtolab-list").inner_text()
    assert report.bounding_box()["height"] < 630

    report.locator(".gtolab-list tbody").first.click()
    expect(cell.locator(".gtolab-explorer .gtolab-page svg:visible").first).to_contain_text(
        "Fold with AsAhMistake"
    )
    lab.choose(0, "← Back to the report")
    with lab.page.expect_download() as download:
        report.get_by_role("button", name="CSV").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 248
    lab.choose(0, "Prizes")
    cell.locator(".gtolab-lobby").get_by_label("Entrants").fill("lots")
    cell.locator(".gtolab-lobby").get_by_label("Entrants").blur()
    expect(report).to_contain_text("Until then the stakes are estimated")

    def drill_the_leak():
        lab.choose(0, "Leaks")
        expect(report.locator(".gtolab-leak")).to_contain_text("call with too few hands")
        report.get_by_label("Drill BB, facing a shove").click()

    drill_the_leak()
    expect(cell).to_contain_text("You held this hand")
    lab.choose(0, "Call")
    expect(cell).to_contain_text("1 of 1 right")

    lab.open(notebook).run_all().cell(0)
    expect(report.locator(".gtolab-list")).to_have_text(listed, use_inner_text=True)
    expect(cell.locator(".gtolab-lobby").get_by_label("Entrants")).to_have_value("lots")
    drill_the_leak()
    expect(cell).to_contain_text("1 of 1 right")
