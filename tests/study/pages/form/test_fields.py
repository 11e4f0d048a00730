"""What is read from the text in the form's boxes."""

import pytest

from gtolab import Classic, InputError, InputWarning, Table, read_hands
from gtolab.readers.own_table import read_table
from gtolab.study.pages.form.example import EXAMPLE, LOBBY
from gtolab.study.pages.form.fields import UNUSED, read_action, read_cards, read_stakes, written

HAND = read_hands(EXAMPLE)[0]
FIELDS = written(HAND) | LOBBY | {"cash": "50"}


def stakes(**changes):
    return read_stakes(FIELDS | changes, HAND.table)


def test_the_boxes_give_back_the_hand():
    table = read_table(FIELDS, HAND.table.names)
    assert table == HAND.table and table.ante == 0.125
    assert read_action(FIELDS, table) == HAND.actions
    assert stakes().bounties == (80, 190, 50, 160, 70, 110)
    assert sum(stakes().field) + sum(table.stacks) == pytest.approx(12 * 25)
    assert stakes().field_bounties == 6 * 100


def test_cash_halves_are_doubled_here_and_at_other_tables():
    assert (
        stakes(heads="cash halves", bounties=["$40", "$95", "25", "80", "35", "55"], mean_head="$50")
        == stakes()
    )
    assert stakes(heads="cash halves", cash="100").bounties == stakes().bounties


def test_chips_and_big_blinds_say_the_same():
    assert stakes(average="25 bb") == stakes(average="100,000") == stakes(average="100k")
    assert (
        read_table(FIELDS | {"stacks": ["24bb", "41bb", "17bb", "12bb", "28bb", "33bb"]}).stacks
        == HAND.table.stacks
    )


def test_a_classic_and_a_final_table_ask_for_no_more_than_they_need():
    fields = {name: text for name, text in FIELDS.items() if name not in UNUSED["classic"]}
    assert read_stakes(fields | {"event": "classic"}, HAND.table) == Classic(stakes().prizes, stakes().field)
    assert stakes(left="6", average="", mean_head="").field == ()


@pytest.mark.parametrize("blank", ["average", "mean_head"])
def test_a_figure_that_stands_in_is_said(blank):
    with pytest.warns(InputWarning, match="stands in"):
        assert stakes(**{blank: ""}).field_bounties >= 600


@pytest.mark.filterwarnings("ignore:The prizes are percentages")
@pytest.mark.parametrize(
    ("box", "text", "said"),
    [
        ("bounties", [""] * 6, "none are assumed"),
        ("bounties", ["80", "190", "", "", "", ""], "the CO's bounty"),
        ("heads", "", "whole bounties, or the cash halves"),
        ("event", None, "Choose the kind of event"),
        ("prizes", "1st 65%\n2nd 35%", "percentages"),
        ("left", "", "players left"),
        ("left", "5", "alone seats 6"),
        ("left", "12.5", "whole number"),
        ("average", "25", "in chips"),
        ("ante", "12.5%", "Cannot read"),
        ("big_blind", "0", "big blind"),
        ("big_blind", "1", "Check the big blind"),
        ("stacks", ["24", "41", "17"], "Check the big blind"),
        ("action", "BTN jumps", "BTN jumps"),
        ("action", "BTN shove 9000", "does not fit"),
        ("action", "BTN raise", "does not fit"),
        ("action", "BTN raise 1x", "does not fit"),
        ("action", "BTN raise 2.5", "does not fit"),
        ("action", "BTN shove, BB check", "does not fit"),
        ("action", "BTN shove, CO call", "no decision"),
        ("action", "BB shove", "no decision"),
        ("action", "ZZ shove", "Cannot read 'ZZ shove'"),
    ],
)
def test_nothing_is_guessed(box, text, said):
    fields = FIELDS | {box: text}
    with pytest.raises(InputError, match=said):
        table = read_table(fields)
        read_action(fields, table)
        read_stakes(fields, table)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("UTG shove", "LJ shove"),
        ("utg+1 opens 2x", "HJ raise 8000"),
        ("BU raise 2.5x, BB 3-bets to 3x", "BTN raise 10000, BB raise 30000"),
        ("BTN shove 12bb, BB calls 43500", "BTN shove, BB call"),
        ("Button all-in for 47500, SB call 11.9 bb", "BTN shove, SB call"),
    ],
)
def test_the_action_is_read_as_players_write_it(said, meant):
    assert read_action(FIELDS | {"action": said}, HAND.table) == read_action(
        FIELDS | {"action": meant}, HAND.table
    )


def test_seats_that_depend_on_the_tables_size():
    with pytest.warns(InputWarning, match="MP was taken to be the HJ"):
        assert read_action(FIELDS | {"action": "MP shove"}, HAND.table)[-1].seat == "HJ"
    assert read_action(FIELDS | {"action": "BU shove"}, Table([9, 9]))[0].seat == "SB"


def test_a_blank_ante_is_none():
    assert read_table(FIELDS | {"ante": "", "big_blind_ante": ""}).ante == 0


@pytest.mark.parametrize("cards", ["", "AK", "22+", "AdAd", "Zz"])
def test_cards_are_one_hand(cards):
    with pytest.raises(InputError):
        read_cards(cards)
