"""Pasting a table and walking its game with the mouse, in the real JupyterLab."""

from playwright.sync_api import expect

TABLE = "def your_final_table"


def test_paste_a_table_in_chips_walk_it_and_pick_a_hand(lab):
    cell = lab.open("13").run_through(TABLE).cell(TABLE)

    def enter(box, text):
        box.fill(text)
        box.blur()
        lab.settle()

    def shows(text):
        expect(cell).to_contain_text(text)

    enter(cell.get_by_label("Paste stacks"), "Ann 16,000 $400\nBo 22,000 $900\nCy 61,000 $650")
    shows("Type the big blind")
    expect(cell.get_by_label("SB bounty")).to_have_value("$900")
    enter(cell.get_by_label("Big blind", exact=True), "2000")
    lab.choose(TABLE, "‹ Back")
    shows("BTN, first in")
    lab.choose(TABLE, "shove 7.88")
    shows("SB, after BTN shoves")
    cell.locator('[data-tip^="KK"]').click()
    shows("KK: call")
    shows("bounties later")
    lab.choose(TABLE, "Move button")
    expect(cell.get_by_label("BTN stack")).to_have_value("22000")

    before = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    lab.choose(TABLE, "Reset")
    enter(
        cell.get_by_label("Paste stacks"),
        "\n".join(f"{name} 9 ($100)" for name in "ABCDEFGHI"),
    )
    shows("The last player pasted is the BB")
    shows("Equal stacks")
    lab.settle()
    misfits = lab.misfits(TABLE)
    lab.page.set_viewport_size(before)
    assert misfits == []
