"""The control for a reader's own table, driven through its boxes."""

import json
import warnings

import pytest

from gtolab import PKO, Classic, InputError, InputWarning, Table, Tournament
from gtolab.views import explore, play_for_input, table_input, worth_table


@pytest.fixture
def control():
    return table_input([25, 40, 18], bounties=[50, 80, 20], ante=0.125, prizes=[500, 300, 200, 100])


def heard(control):
    """What the explorer's function gets, and all that the reader is told."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        return control.get(), " ".join(str(warning.message) for warning in caught)


def test_the_boxes_give_a_table_and_matching_stakes(control):
    control.set({"left": "5", "average": "30", "mean_head": "$60"})
    own, field = control.get(), [(150 - 83) / 2] * 2
    assert own.table == Table([25, 40, 18], ante=0.125) and own.left == 5
    assert own.classic == Classic([500, 300, 200, 100], field)
    assert own.stakes == own.pko == PKO([500, 300, 200, 100], [50, 80, 20], field, 120)
    control.set({"heads": "cash halves"})
    assert control.get().pko == PKO([500, 300, 200, 100], [100, 160, 40], field, 240)


def test_an_event_stands_in_until_prizes_are_pasted():
    event = Tournament()
    control = table_input([30] * 3, event=event, left=32)
    control.set({"bounties": ["", "300", ""]})
    own = control.get()
    assert own.pko == event.stakes(own.table, 32, bounties=[250, 300, 250])
    assert own.classic == event.classic().stakes(own.table, 32)
    control.set({"prizes": "500, 300", "left": "32"})
    with pytest.raises(InputError, match="Fill in the BTN's bounty"):
        control.get()


def test_a_paste_fills_stacks_and_bounties(control):
    control.paste("14 ($100), 9 ($600), 30 ($250), 12.125bb ($5)")
    with pytest.warns(InputWarning, match="count as whole bounties"):
        own = control.get()
    assert (own.table.stacks, own.bounties) == ((14, 9, 30, 12.125), (100, 600, 250, 5))
    control.paste("10, 20")
    with pytest.warns(InputWarning, match="old ones were cleared"):
        own = control.get()
    assert own.stakes == own.classic
    with pytest.raises(InputError, match="Type a bounty"):
        _ = own.pko


@pytest.mark.filterwarnings("ignore:Still the lesson's")
def test_pasted_chips_ask_for_the_big_blind_and_keep_the_ante():
    control = table_input([10, 10], ante=0.125)
    control.paste("35000, 22000, 61000")
    with pytest.raises(InputError, match="Type the big blind"):
        control.get()
    control.set({"big_blind": "2k"})
    assert control.get().table == Table([17.5, 11, 30.5], ante=0.125)
    control.set({"ante": "", "big_blind_ante": "2,000"})
    assert control.get().table == Table([17.5, 11, 30.5], big_blind_ante=1)


def test_a_paste_that_cannot_be_used_stays_in_its_box(control):
    control.paste(", ".join(["20"] * 10))
    assert control.widget.value["paste"] and control.widget.value["stacks"] == ["25", "40", "18"]
    with pytest.raises(InputError, match="the paste has 10"):
        control.get()
    control.reset()
    assert control.get().table.stacks == (25, 40, 18)


def test_bounties_pasted_where_none_are_played_are_mentioned():
    control = table_input([10, 10])
    control.paste("14 ($100), 9 ($600)")
    with pytest.warns(InputWarning, match="not used"):
        assert control.get().bounties == ()


@pytest.mark.parametrize(
    ("boxes", "said"),
    [
        ({"stacks": ["35000", "22000", "61000"]}, "61,000 big blinds. Choose 'Stacks in chips'"),
        ({"unit": "chips", "big_blind": "2000"}, "Check the big blind"),
        ({"stacks": ["25", "", "18"]}, "Fill in the SB's stack"),
        ({"stacks": ["25", "14 ($100)", "18"]}, "as the SB's stack"),
        ({"stacks": ["25", "-4", "18"]}, "as the SB's stack"),
        ({"bounties": ["50", "", "20"]}, "Fill in the SB's bounty"),
        ({"bounties": ["50", "9 bb", "20"]}, "as the SB's bounty"),
        ({"ante": "125"}, "125 big blinds"),
        ({"left": "2"}, "alone seats 3"),
        ({"left": "4", "average": "10"}, "for each player at other tables"),
        ({"prizes": ""}, "Paste the prizes"),
        ({"cash": "0.5"}, "from 2 to 100"),
    ],
)
def test_refusals_name_the_box(control, boxes, said):
    control.set(boxes)
    with warnings.catch_warnings(action="ignore"), pytest.raises(InputError, match=said):
        control.get()


@pytest.mark.parametrize(
    ("boxes", "said"),
    [
        ({"stacks": ["350", "220", "610"]}, "610 big blinds. Is that right"),
        ({"average": "30"}, "averages are not used"),
        ({"big_blind_ante": "1"}, "Both kinds of ante"),
        ({"prizes": "50, 30, 20"}, "Are they percentages"),
    ],
)
def test_doubtful_boxes_get_a_warning(control, boxes, said):
    control.set(boxes)
    assert said in heard(control)[1]


def test_the_lessons_players_left_goes_with_the_lessons_prizes():
    control = table_input([25, 40, 18], event=Tournament(bounty_share=0), left=32)
    assert (control.get().left, heard(control)[1]) == (32, "")
    control.paste("30, 20, 10, 25, 15")
    assert "Still the lesson's, until you type your own: the prizes, the 32 players left" in heard(control)[1]
    control.set({"prizes": "5000, 3000, 2000, 1500, 1000"})
    own, said = heard(control)
    assert own.classic == Classic([5000, 3000, 2000, 1500, 1000]) and "Players left is blank" in said
    control.set({"left": "5"})
    assert heard(control) == (own, "")


def test_a_paste_clears_what_was_in_the_other_unit_and_names_what_it_keeps(control):
    control.set({"ante": "0.1", "left": "12", "average": "30", "big_blind": "50"})
    control.paste("35000, 22000, 61000")
    boxes = control.widget.value
    assert [boxes[name] for name in ("ante", "average", "big_blind", "left")] == ["", "", "", "12"]
    assert {"Players left is still 12.", "The ante was in big blinds, and has been cleared."} <= {
        *boxes["said"]
    }


def test_a_hand_history_gives_the_whole_table(control):
    control.set({"heads": "cash halves", "prizes": "€150.80, €60"})
    control.paste("""
        Table '1 3' 8-max Seat #1 is the button
        Seat 1: BBking (48000 in chips, €62.50 bounty)
        Seat 2: Bo (18000 in chips, €37.50 bounty)
        Seat 4: Cy (61000 in chips, €81.25 bounty)
        Seat 5: Di (22000 in chips, €25 bounty)
        Cy: posts the ante 2000
        Bo: posts small blind 1000
        Cy: posts big blind 2000""")
    own, said = heard(control)
    assert own.table == Table([11, 24, 9, 30.5], big_blind_ante=1, names=["Di", "BBking", "Bo", "Cy"])
    assert (own.pko, said) == (PKO([150.8, 60], [25, 62.5, 37.5, 81.25], currency="€"), "")
    assert "BB Cy 30.5 bb (€81.25)" in control.saved() and "€150.80" in control.saved()
    picture = worth_table(own.table, own.pko, own.big_blind).draw(400)
    assert {"BTN BBking", "48,000"} <= {getattr(shape, "text", "") for shape in picture.shapes}


@pytest.mark.filterwarnings("ignore:Still the lesson's")
def test_a_deal_needs_no_big_blind_and_takes_money_as_typed():
    table = table_input([30, 14], prizes=[500, 300], deal=True)
    deal = explore(own=table, share=play_for_input())(lambda own, share: f"{own.table} {share}")
    table.paste("Ann 1,250,000\nBo 840,000")
    deal.controls["share"].set("$12.50")
    assert "Table([1250000, 840000], names=['Ann', 'Bo']) 12.5" in repr(deal)
    deal.controls["share"].set("€12.50")
    assert "The prizes are in $" in deal.message
    deal.controls["share"].restore(0.2)  # as version 1 kept it
    assert deal.controls["share"].get() == 40


def test_a_kept_table_comes_back():
    control = table_input([25, 40, 18], event=Tournament(bounty_share=0), left=32)
    version_1 = {"stacks": ["7", "8"], "unit": "big blinds", "paste": "", "said": []}
    control.restore(version_1 | dict.fromkeys(["big_blind", "prizes", "left", "average"], ""))
    control.restore(json.loads(json.dumps(control.state())))
    assert (control.get().table, control.get().left) == (Table([7, 8]), 2)
    for misfit in (version_1, "25, 40", {"stacks": ["1"]}):
        with pytest.raises(InputError):
            control.restore(misfit)
