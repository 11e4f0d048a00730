import pytest

from gtolab import InputError, InputWarning
from gtolab.readers.seats import read_seats


@pytest.mark.parametrize(
    "text",
    [
        "14 ($100), 9 ($600), 30 ($250)",
        "14($100),9($600),30($250)",
        "14 $100 9 $600 30 $250",
        "14bb (100 €); 9bb (600 €); 30bb (250 €)",
        "14 / $100\n9 / $600\n30 / $250",
        "$100 14\n$600 9\n$250 30",
        "BTN 14 ($100), SB 9 ($600), BB 30 ($250)",
        "14 bounty 100, 9 bounty 600, 30 bounty 250",
        "1. ann99 14bb $100\n2. bo 9bb $600\n3. cy 30bb $250",
        "1\tann\t14\t$100.00\n2\tbo\t9\t$600.00\n3\tcy\t30\t$250.00",
        "Final table\nRank;Name;Bounty;Stack\n1;a 7;100;14\n2;b;600;9\n3;c;250;30\nTotal;;950;53",
        "Player,Chips,Bounty ($)\nann,14,100\nbo,9,600\ncy,30,250",
        "Hand #1: $10+$10\nSeat 1: Ca$h88 (14 in chips, $100 bounty)\nSeat 4: b 2 (9 in chips, $600 bounty)\n"
        "Seat 5: c (30 in chips, $250 bounty) is sitting out",
    ],
)
def test_one_table_in_many_hands(text):
    assert read_seats(text)[:2] == ([14, 9, 30], [100, 600, 250])


@pytest.mark.parametrize("text", ["14, 9, 30", "$14, $9, $30", "BTN 14 SB 9 BB 30", "ann 14\nbo 9\ncy 30"])
def test_stacks_alone(text):
    assert read_seats(text)[:2] == ([14, 9, 30], [])


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee 14, bo99 9, BB King 30",
        "Ann Lee 14 ($100), bo99 9 ($600), BB King 30 ($250)",
        "Ann Lee (BTN): 14\nbo99 (SB): 9\nBB King (BB): 30",
        "Rank,Player,Country,Chips\n1,Ann Lee,UK,14\n2,bo99,DE,9\n3,BB King,US,30\nTotal,,,53",
    ],
)
def test_names(text):
    assert read_seats(text).names == ["Ann Lee", "bo99", "BB King"]


@pytest.mark.parametrize("text", ["1. Ann Lee 14bb $100\n2. bo99 9bb $600", "1\tAnn Lee\t14\n2\tbo99\t9"])
def test_a_rank_is_no_part_of_a_name(text):
    assert read_seats(text).names == ["Ann Lee", "bo99"]


@pytest.mark.parametrize("text", ["14, 9, 30", "14\n9\n30", "BTN 14 ($100), SB 9 ($600), BB 30 ($250)"])
def test_no_names(text):
    assert read_seats(text).names == ["", "", ""]


def test_only_positions_or_a_button_say_who_is_the_big_blind():
    texts = ["BTN 14\nSB 9\nBB 30", "BB King 14\nbo 9\ncy 30", "ann 14 BB\nbo 9 BB\ncy 30 BB"]
    assert [read_seats(text).seated for text in texts] == [True, False, False]


@pytest.mark.parametrize(
    ("button", "numbers", "order"), [(4, (1, 4, 5, 7), "1457"), (2, (1, 4, 5, 7), "7145"), (4, (1, 4), "41")]
)
def test_seat_lines_are_turned_by_the_button(button, numbers, order):
    seats = "".join(f"\nSeat {number}: p{number} ({number}000 in chips)" for number in numbers)
    assert read_seats(f"Seat #{button} is the button{seats}").names == [f"p{number}" for number in order]


def test_a_short_big_blind_does_not_give_the_level():
    seats = "Seat 1: a (9000 in chips)\nSeat 2: b (700 in chips)\n"
    posts = "a: posts the ante 100\nb: posts the ante 100\na: posts small blind 500\nb: posts big blind 600"
    assert read_seats(seats + posts).posts == {"big_blind": 0, "ante": 100, "big_blind_ante": 0}


def test_the_unit_is_noticed():
    texts = [
        "400bb, 350bb",
        "Name,Stack (bb)\na,400\nb,350",
        "SB 400 BB 350",
        "a 50,000 (25 bb)\nb 700 (1 bb)",
    ]
    assert [read_seats(text).in_blinds for text in texts] == [True, True, False, False]


def test_plain_numbers_in_brackets_are_bounties_and_it_says_so():
    with pytest.warns(InputWarning, match="read as a bounty"):
        assert read_seats("14 (100), 9 (600)").bounties == [100, 600]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("14 ($100), 9, 30 ($250)", "Which number|one bounty for each"),
        ("14 ($100), 9 ($600), 30", "one bounty for each"),
        ("ann 14 $100\nbo 9\ncy 30 $250", "one bounty for each"),
        ("ann 14 $100 $35\nbo 9 $600 $0", "Which amount"),
        ("14 ($100), 9 (€600)", "currencies"),
        ("Name,Chips,Bounty\nann,14,100\nbo,9,", "Cannot read a bounty"),
        ("Name,Chips,Bounty,Bounties won\nann,14,100,5\nbo,9,50,0", "which|only one"),
    ],
)
def test_refusals_name_the_cause(text, said):
    with pytest.raises(InputError, match=said):
        read_seats(text)
