"""Lesson 10's form, driven through its boxes."""

import csv
import datetime
import io
import shutil
from functools import partial
from itertools import permutations
from pathlib import Path

import pytest

from gtolab import PKO, Classic, InputError, Range, read_hands
from gtolab.course import hand_review
from gtolab.study.judging.judgement import judge
from gtolab.study.pages.form.example import EXAMPLE, LOBBY
from gtolab.study.pages.form.pages import COLOURS
from gtolab.study.store import Store
from gtolab.views.theme import NAMED
from gtolab.views.widgets.snapshots import PRIVATE

QUICK = "all-ins only"  # which waits for no button
OTHER = EXAMPLE.replace("#1001", "#2002").replace("[Kd Jc]", "[7d 2c]")
THREE = OTHER + OTHER.replace("#2002", "#2003") + OTHER.replace("#2002", "#2004").replace("#77", "#78")
GG = """\
Poker Hand #TM5: Tournament #8, Evening Special $21.60 Hold'em No Limit - Level9(500/1,000)
Table '3' 8-max Seat #1 is the button
Seat 1: Hero (30,000 in chips)
Seat 2: 9f3a (21,500 in chips)
Hero: posts the ante 125
9f3a: posts the ante 125
Hero: posts small blind 500
9f3a: posts big blind 1,000
*** HOLE CARDS ***
Dealt to Hero [Ah Qh]
Hero: raises 1,200 to 2,200
9f3a: raises 19,175 to 21,375 and is all-in
Hero: calls 19,175
"""


@pytest.fixture(autouse=True)
def coarse_solves(monkeypatch):
    monkeypatch.setattr("gtolab.study.judging.verdicts.judge", partial(judge, tolerance=0.05))


@pytest.fixture
def form():
    form = hand_review()
    yield form
    assert not any(screen.crash for screen in form.screens.values())


def fill(form, **texts):
    for name, text in texts.items():
        if name == "history":
            form.history.value = text
        elif name == "hand":
            form.hand.value = next(key for title, key in form.hand.options if text in title)
        elif name in form.boxes:
            form.boxes[name].value = text
        else:
            form.table.set({name: text})
    return form.screens["question"].shown + form.screens["verdict"].shown


def upload(form, name, content):
    file = {"name": "a.txt", "type": "", "size": len(content), "last_modified": datetime.datetime.now()}
    form.uploads[name].value = (file | {"content": memoryview(content)},)


def test_every_hands_work_is_kept_until_it_is_reset(reader):
    form = hand_review()
    example = repr(form)
    fill(form, history=THREE)
    fill(form, **LOBBY | {"left": "40"}, hand="#2003")
    fill(form, left="13", seat="BTN", cards="A5s", tree=QUICK)
    form.answers.painter.set("QQ+")
    Store.open()  # as in a new kernel
    again = hand_review()
    assert "A5s" in again.screens["verdict"].shown and again.changed.value
    assert repr(again) == repr(form) != example and again.hand.options == form.hand.options
    assert not again.screens["kept"].notices
    fill(again, history=GG)
    fill(again, hand="#2002")
    assert again.table.state()["left"] == "40"
    again.reset()
    boxes = hand_review().table.state()  # the players left are the tournament's, and stay
    assert (boxes["average"], boxes["left"], again.changed.value) == ("", "40", "")


def test_work_that_an_earlier_edition_kept_is_taken_up(reader):
    shutil.copytree(Path(__file__).parent / "kept-1", reader / "04-lesson")
    form = hand_review()
    assert (form.spot.cards, form.spot.stakes.prizes) == ("7d2c", (500, 300))
    assert form.answers.painter.state() == "QQ+" and not form.screens["kept"].notices


def test_earlier_prizes_that_the_report_contradicts_stay_with_their_hand(reader):
    shutil.copytree(Path(__file__).parent / "kept-1", reader / "04-lesson")
    event = Store.open().event_titled("PokerStars #77")
    event.type("prizes", "$900, $100")
    for _ in range(2):
        form = hand_review()
        assert (form.spot.cards, form.spot.stakes.prizes) == ("7d2c", (500, 300))
    assert Store.open().event_titled("PokerStars #77").typed["prizes"] == "$900, $100"


def test_it_opens_on_the_example_and_returns_to_it(form):
    opening = repr(form)
    assert "Right" in form.screens["verdict"].shown
    assert not any(screen.notices for screen in form.screens.values())
    assert {"image/png", "text/plain"} < set(form._repr_mimebundle_()[0])
    fill(form, history=GG)
    fill(form, hand="The example")
    assert repr(form) == opening


def test_hands_share_their_tournaments_prizes_and_nothing_else(form):
    assert "those of a usual event" in fill(form, history=THREE)
    assert "0.125 bb from each player" in form.screens["read"].shown
    bounties = ["1", "2", "3", "4", "5", "6"]
    first = fill(form, **LOBBY, bounties=bounties, tree=QUICK)
    form.answers.painter.set("QQ+")
    assert "left, by estimate" in fill(form, hand="#2003")
    boxes = form.table.state()
    assert [boxes[name] for name in LOBBY] == [LOBBY["prizes"], "", "", ""] and boxes["bounties"][0] == "$80"
    fill(form, left="6", tree=QUICK)
    assert "your range" not in form.export("Ranges").decode() and form.answers.painter.state() != "QQ+"
    assert "a usual event" in fill(form, hand="#2004")
    fill(form, prizes="9, 1")
    assert fill(form, hand="#2002") == first and form.table.state()["bounties"] == bounties
    assert form.answers.painter.state() == "QQ+"


def test_a_range_is_the_readers_only_once_they_give_it(form):
    answers = form.answers
    fill(form, tree=QUICK)
    assumed = judge(form.spot, tolerance=0.05).solution.range(*form.spot.line[:4])
    assert answers.painter.get().share == pytest.approx(assumed.share, abs=0.005)
    assert "assumed" in answers.painter.widget.description
    assert not any(b"your range" in form.export(kind) for kind in ("Ranges", "CSV"))
    assert b"yours" not in form.export("Python")
    answers.painter.set("KK+")
    assert "Mistake" in form.screens["yours"].shown and "Right" in fill(form)
    rows = list(csv.reader(io.StringIO(form.export("CSV").decode("utf-8-sig"))))
    assert [row[6] for row in rows if row[:2] == ["BB", "KdJc"]] == ["Right", "Mistake"]
    answers.take_back.click()
    assert "Right" in form.screens["yours"].shown and answers.painter.get() != Range("KK+")


def test_each_verdict_has_its_own_colour(form):
    fill(form, tree=QUICK)
    for cards, verdict in {"AA": "Right", closest_call(form.spot): "Close", "72o": "Mistake"}.items():
        fill(form, cards=cards)
        brief = form.screens["brief"].html
        assert [name for name, colour in COLOURS.items() if f'fill="{NAMED[colour]}"' in brief][-1] == verdict
        assert f">{verdict}<" in brief


def closest_call(spot):
    values = judge(spot, tolerance=0.05).solution.action_values(*spot.line)
    return (values["call"] - values["fold"]).abs().idxmin()


def test_a_play_that_the_equilibrium_never_makes_shows_its_range_to_be_changed(form):
    form.clear()
    spot = {"stacks": ["60", "60"], "event": "chips only", "action": "SB shove, BB call", "seat": "BB"}
    assert "We assumed that the SB" in fill(form, **spot, cards="TT")
    assert "We assumed that the SB" in form.screens["brief"].shown and b"We assumed" in form.export("CSV")
    (assumed,) = judge(form.spot, tolerance=0.05).assumed
    assert form.answers.painter.get().share == pytest.approx(assumed.hands.share, abs=0.005)
    assert b"locked={('shove',)" in form.export("Python")
    form.answers.painter.set("KK+")
    assert "Mistake" in form.screens["yours"].shown and "We assumed" not in form.screens["yours"].shown


def test_a_decision_opens_under_given_stakes_and_loses_nothing(form):
    typed = fill(form, cards="AsAd", tree=QUICK)
    (hand,) = read_hands(BIG_BLIND_ANTE)
    stakes = PKO([100, 60, 40.5, 25], [30, 20, 25], [18.5] * 2, 80, cash_share=0.7)
    shown = form.open(hand, 2, stakes, ["The players left are estimated."]) or fill(form)
    assert "Call with Qs9s" in shown and "are estimated" in shown and form.spot.stakes == stakes
    assert "are estimated" in form.export("CSV").decode()
    assert fill(form, hand="The example") == typed
    form.open(hand, 2, Classic([5, 3]))
    assert form.spot.stakes == Classic([5, 3]) and "are estimated" not in fill(form)


def test_a_correction_changes_the_verdict(form):
    assert "Mistake" in fill(form, cards="Kd2c")
    assert "39.6% counting" in fill(form, tree=QUICK)
    assert "39.6% counting" not in fill(form, bounties=["40", "95", "25", "80", "35", "55"], mean_head="50")
    assert "39.6% counting prizes and bounties" in fill(form, heads="cash halves")


BIG_BLIND_ANTE = """\
PokerStars Hand #3: Tournament #9, $10+$10+$2 USD Hold'em No Limit - Level XII (500/1000)
Table '9 1' 9-max Seat #1 is the button
Seat 1: Ash (14000 in chips, $30 bounty)
Seat 2: Elm (31000 in chips, $20 bounty)
Seat 3: Hero (18000 in chips, $25 bounty)
Hero: posts the ante 1000
Elm: posts small blind 500
Hero: posts big blind 1000
*** HOLE CARDS ***
Dealt to Hero [Qs 9s]
Ash: raises 13000 to 14000 and is all-in
Elm: folds
Hero: calls 13000
"""


def test_a_pko_call_agrees_with_sums_that_use_none_of_the_package(form):
    def worth(hero, ash, cash=0):
        stacks, prizes = [hero, 30_500, 18_500, 18_500] + [ash] * (ash > 0), 0
        for order in permutations(range(len(stacks))):
            chance = 1
            for place, player in enumerate(order):
                chance *= stacks[player] / sum(stacks[other] for other in order[place:])
            prizes += chance * [100, 60, 40, 25, 0][order.index(0)]
        return prizes + cash + hero / 100_000 * (75 + 2 * 40 - cash)

    fold, win, lose = worth(16_000, 16_500), worth(32_500, 0, cash=15), worth(3_000, 29_500)
    lobby = {"prizes": "$100\n$60\n$40\n$25", "left": "5", "average": "20,000", "mean_head": "40"}
    shown = fill(form, history=BIG_BLIND_ANTE, **lobby, tree=QUICK)
    assert "Calling 13 bb more makes a pot of 29.5 bb" in shown
    assert all(f"${end:,.2f}" in shown for end in (fold, win, lose))
    assert f"{13 / 29.5:.1%} counting chips only" in shown
    assert f"{(fold - lose) / (win - lose):.1%} counting prizes and bounties" in shown


def test_gg_is_asked_for_its_bounties(form):
    assert "a usual event" in fill(form, history=GG)
    assert "each is put at" in fill(form, event="PKO")
    assert "each is put at" in fill(form, left="2")
    assert "cash halves" in fill(form, bounties=["10", "15"])
    assert "Call with AhQh" in fill(form, heads="cash halves", prizes="300, 200", left="2")
    assert form.spot.stakes.bounties == (20, 30) and form.spot.game.history("raise") == (
        ("SB", "raise", 2.2),
    )
    assert "Raise with AhQh" in fill(form, turn=0)


def test_a_game_of_three_waits_for_the_button(form, monkeypatch):
    form.clear()
    fill(form, stacks=["3"] * 3, ante="0", big_blind_ante="0", action="BTN shove, BB call")
    assert "press Solve" in fill(form, seat="BB", cards="AhQh", event="chips only")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("gtolab.study.pages.form.answers.verdict_on", interrupt)
        form.answers.solve["verdict"].click()
    assert "Stopped" in fill(form) and form.answers.solve["verdict"].layout.display is None
    form.answers.solve["verdict"].click()
    assert "Call with AhQh" in fill(form)
    assert "Call with 7h2c" in fill(form, cards="7h2c")  # the same solve
    assert "press Solve" in fill(form, ante="0.1")
    assert "Call with 7h2c" in fill(form, tree=QUICK)


def test_an_upload_of_several_hands_offers_each(form):
    upload(form, "hands", (OTHER + "\n" + GG).encode("utf-16"))
    upload(form, "payouts", b"1st,$500\r\n2nd,$300")
    assert form.table.state()["prizes"] == "1st,$500\n2nd,$300"
    assert not form.history.value  # a paste over a long file would freeze the page
    upload(form, "hands", BIG_BLIND_ANTE.encode())  # a second file leaves the first in the list
    fill(form, hand="#TM5")
    assert (form.boxes["cards"].value, form.table.state()["bounties"]) == ("AhQh", ["", ""])
    upload(form, "payouts", b"%PDF-1.7")
    assert "PDF" in form.screens["upload"].shown


def test_a_watched_hand_has_no_hero_until_one_is_chosen(form):
    watched = EXAMPLE.replace("Dealt to Hero [Kd Jc]\n", "") + "Rook: shows [As Ad]\n"
    assert "Choose the seat" in fill(form, history=watched, event="chips only", tree=QUICK)
    assert "Type the two cards" in fill(form, seat="BB")
    assert "Shove with AsAd" in fill(form, seat="BTN")


def test_text_that_is_no_hand_leaves_a_typed_spot_alone(form):
    form.clear()
    assert "Step 2. Table: Type" in fill(form)
    with pytest.raises(InputError, match="nothing to copy"):
        form.export("Python")
    fill(form, stacks=["9", "9"], event="chips only", seat="BB", cards="77")
    assert "Step 3. Play: Write the action" in fill(form)
    typed = fill(form, action="SB shove, BB call")
    assert fill(form, history="x") == typed and form.screens["paste"].message
    fill(form, history=GG)
    assert fill(form, hand="you type") == typed and "Call with 77" in typed


def test_a_bad_range_spoils_only_its_own_answer(form):
    fill(form, tree=QUICK)
    for text, said in {"ZZ": "ZZ", "none": "empty", "any two": "Right"}.items():
        form.answers.painter.set(text)
        assert said in form.screens["yours"].shown and "Right" in fill(form)


def test_names_stay_text_in_all_that_is_shown_or_copied(form):
    fill(form, history=EXAMPLE.replace("Rook", "=1+$x$").replace("Lark", "<b>L"), tree=QUICK)
    fill(form, **LOBBY)
    form.answers.painter.set("22+, A2s+, KJs+, A8o+, KQo")
    assert "&lt;b&gt;L" in form.screens["read"].html and "<b>" not in form.screens["read"].html
    rows = list(csv.reader(io.StringIO(form.export("CSV").decode("utf-8-sig"))))
    assert ["BTN", "'=1+$x$", "12.0", "160.0"] in rows
    assert form.export("PNG").startswith(b"\x89PNG")
    assert "BTN's shove, with your range\n22+, A2s+, KJs+, A8o+, KQo" in form.export("Ranges").decode()
    made = {}
    exec(form.export("Python").decode(), made)
    assert made["game"] == form.spot.game


def test_only_the_example_is_saved_in_the_notebook(form):
    assert "Right" in form._repr_mimebundle_()[0]["text/plain"]
    fill(form, history=BIG_BLIND_ANTE, tree=QUICK)
    assert form._repr_mimebundle_()[0]["text/plain"] == repr(PRIVATE)


def test_a_mystery_bounty_is_not_priced_as_a_pko(form):
    fill(form, history=GG.replace("Evening Special", "Mystery Bounty"))
    assert form.boxes["event"].value == "mystery"
    fill(form, bounties=["40", "40"], prizes="300, 200", left="2")
    assert form.spot.stakes.cash_share == 1
    fill(form, left="9")
    assert form.spot.stakes.cash_share == 0
