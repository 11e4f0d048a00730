"""Lesson 10 with mouse and paste alone, in the real JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

FORM = "hand_review()"
HAND = """\
PokerStars Hand #31: Tournament #9, $10+$10+$2 USD Hold'em No Limit - Level XII (500/1000)
Table '9 1' 9-max Seat #2 is the button
Seat 2: $ven$ (25000 in chips, $45 bounty)
Seat 5: <i>Mo (9125 in chips, $30 bounty)
Seat 7: Hero (40000 in chips, $25 bounty)
$ven$: posts the ante 125
<i>Mo: posts the ante 125
Hero: posts the ante 125
<i>Mo: posts small blind 500
Hero: posts big blind 1000
*** HOLE CARDS ***
Dealt to Hero [As Js]
$ven$: folds
<i>Mo: raises 8000 to 9000 and is all-in
Hero: folds
"""


def test_paste_a_pko_hand_and_payouts_and_read_the_verdict(lab):
    form = lab.open("10").run_all().cell(FORM)

    def enter(label, text):
        box = form.get_by_label(label, exact=True)
        box.fill(text)
        box.blur()
        lab.settle()

    def shows(*texts):
        for text in texts:
            expect(form).to_contain_text(text)

    shows("Call with KdJc")
    enter("Hand history", HAND)
    shows("The prizes are those of a usual event", "0.125 bb from each player", "SB <i>Mo", "BTN $ven$")
    lab.choose(FORM, "2. Table")
    enter("Prizes", "1st\t$300\n2nd\t$200\n3rd\t$100")
    enter("Players left", "3")
    shows("9.1 bb · $30", "Fold with AsJsMistake", f"{8 / 18.375:.1%} counting chips only")

    lab.choose(FORM, "5. Your range")
    expect(
        form.get_by_role("button", name="Undo", include_hidden=True)
    ).to_be_disabled()  # not to the example's
    lab.type(FORM, "KK+", box=-1)
    shows("Fold with AsJsRight")
    lab.paint(FORM, "QQ", "22")
    lab.choose(FORM, "6. Copy")
    lab.choose(FORM, "Ranges")
    with lab.page.expect_download() as download:
        lab.choose(FORM, "Download ranges.txt")
    assert "SB's shove, with your range\n22+\n" in Path(download.value.path()).read_text(encoding="utf-8")

    lab.choose(FORM, "1. Hand")
    for cards, padding in [("7d 2c", 12 * 2**20), ("Qs Qd", 0)]:  # Upload must still work after a big file
        hands = HAND.replace("As Js", cards) + " " * padding + "\n" + HAND.replace("#31", "#32")
        with lab.page.expect_file_chooser() as chooser:
            form.get_by_text("Upload hands").click()
        chooser.value.set_files({"name": "hands.txt", "mimeType": "text/plain", "buffer": hands.encode()})
        shows(f"#31: {cards.replace(' ', '')}")
    lab.choose(FORM, "#31: AsJs, BB, 40.0 bb, fold")
    shows("Fold with AsJsMistake")

    lab.open("10").run_all()  # with a new kernel
    form = lab.cell(FORM)
    shows("#31: QsQd", "Fold with AsJsMistake", "The verdict with your range")
