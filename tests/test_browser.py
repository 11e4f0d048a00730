"""The course as a reader meets it: the real JupyterLab, in Chromium."""

from playwright.sync_api import expect

from gtolab.cli.saving import WIDGET


def test_a_slider_solves_again_and_saving_keeps_the_pictures(lab):
    expect(lab.open("00").cell("slider(").locator("img").first).to_be_visible()
    committed = lab.path.read_bytes()

    opening = lab.run_all().shown("slider(")
    lab.drag("slider(", to=0.9)
    assert lab.shown("slider(") != opening
    lab.choose("slider(", "Reset")
    assert lab.shown("slider(") == opening

    lab.save()
    assert lab.path.read_bytes() != committed
    assert WIDGET not in lab.path.read_text(encoding="utf-8")
    expect(lab.open("00").cell("slider(").locator("img").first).to_be_visible()
    assert lab.path.read_bytes().count(b"image/png") == committed.count(b"image/png")
    assert lab.page.get_by_text("Jupyter news").count() == 0


def test_painting_and_typing_a_range_stay_in_step(lab):
    cell = "range_input("
    lab.open("04").run_through(cell).type(cell, "AA")
    aces = lab.shown(cell)
    lab.paint(cell, "KK", "99")  # one fast stroke, which must not skip the pairs between
    expect(lab.cell(cell).locator(".gtolab-explorer textarea").first).to_have_value("99+")
    assert lab.shown(cell) != aces

    lab.type(cell, "AA, ZZ")
    assert "ZZ" in lab.shown(cell)
    lab.type(cell, "AA")
    assert lab.shown(cell) == aces
