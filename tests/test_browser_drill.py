"""The drill in the real JupyterLab, with the mouse alone."""

from playwright.sync_api import expect

CELL = "drill(game="


def test_three_spots_are_answered_and_reset_deals_them_again(lab):
    opening = lab.open("11").run_all().shown(CELL)
    seen = [opening]
    for count in (1, 2, 3):
        lab.choose(CELL, "Fold")
        question, verdict = lab.cell(CELL).locator(".gtolab-output").all()
        expect(question).to_contain_text(f"of {count} right")
        expect(verdict).to_contain_text("Last hand")
        seen.append(lab.shown(CELL))
    assert len(set(seen)) == 4

    lab.choose(CELL, "Reset")
    assert lab.shown(CELL) == opening
    expect(verdict).not_to_contain_text("Last hand")
