import json

import pytest

from gtolab import InputError, InputWarning, read_payouts

LADDER = [1500.5, 900, 400, 400]
ROUND = [500, 300, 200]


@pytest.mark.parametrize(
    "text",
    [
        "1st: $1,500.50\n2nd: $900\n3rd-4th: $400",
        "1ST PLACE - $1,500.50\n2ND PLACE - $900\n3RD - 4TH PLACE - $400 each",
        "Winner $1,500.50\nRunner-up $900\nThird $400\nFourth $400",
        "#1 USD 1,500.50\n#2 USD 900\n#3 to 4 USD 400",
        "1) 1500.5\n2) 900\n3~4) 400",
        "1 - 1500.50\n2 - 900\n3 - 400\n4 - 400",
        "1-$1500.50\n2-$900\n3-4-$400",
        "1er 1 500,50 €\n2ème 900 €\n3ème à 4ème 400 €",
        "1º R$ 1.500,50\n2º R$ 900\n3º-4º R$ 400",
        "Platz 1: 1.500,50 €\nPlatz 2: 900,- €\nPlatz 3 bis 4: 400,- €",
        "1.\tCHF 1'500.50\n2.\tCHF 900\n3.–4.\tCHF 400",
        "1,1500.5\n2,900\n3-4,400",
        '"1","$1,500.50"\n"2","$900"\n"3-4","$400"',
        "1;1500,5\n2;900\n3-4;400",
        "3-4 $400\n2 $900\n1 $1,500.50",
        "1st $1,500.50, 2nd $900, 3rd-4th $400",
        "1: 1500.5; 2: 900; 3-4: 400",
        "Place\nPrize\n1\n$1,500.50\n2\n$900\n3-4\n$400",
        "Place\t1\t2\t3-4\nPrize\t1500.5\t900\t400",
        "2026 Spring Series $55\n180 players\n\n1 $1,500.50\n\n2 $900\n3-4 $400\nTotal $3,200.50",
        "1 mo7 $1,500.50 + $300 bounty\n2 Ca$h 9 $900 + $20 in bounties\n3 x (75) $400\n4 z $400",
        "  1: ann (Peru), $1,500.50 (46.88%)\n  2: bo (Chad), $900 (28.12%)\n  3-4: cy, $400 (12.5%)",
        'Rank,Player,Bounties,Prize,Total\n1,"Lee, A",50,"1,500.50",1550.5\n2,b,0,900,900\n3-4,c,0,400,400',
        "sep=;\nSunday, 5 March;;\n;;\nPLATZ;ANTEIL %;PREISGELD\n1;46,9;1.500,50\n2;28,1;900\n3-4;12,5;400",
        "From,To,Players,Prize each,Total\n1,1,1,1500.5,1500.5\n2,2,1,900,900\n3,4,2,400,800\nTotal,,4,,",
        "| Place | Prize |\n|---|--:|\n| 1st | $1,500.50 |\n| 2nd | $900 |\n| 3rd-4th | $400 |",
        "Place  Name  Prize  Bounty\n1  a  $1,500.50  $9\n2  b  $900  $2,000\n3  c  $400  -\n4  d  $400  $1",
        "Player\tPrize\tBounty\na\t1500.5\t3\nb\t900\t2\nc\t400\t1\nd\t400\t0",
        "Prize\n1,500.50\n900\n400\n400\n0",
        "$1,500.50 $900 $400 $400",
        "1500.5,900,400,400",
        "[1500.5, 900, 400, 400]",
        "1.5005k / 900 / 400 / 400",
        '{"structures": [{"prizes": {"4": 400, "1": 1500.5, "2": 900, "3": 400}}]}',
        '{"1": "$1,500.50", "2": 900, "3": 400, "4": 400}',
    ],
)
def test_one_ladder_in_many_hands(text):
    assert read_payouts(text) == LADDER


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("500 - 300 - 200", ROUND),
        ("500-300-200", ROUND),
        ("Payouts: $500, $300, $200", ROUND),
        ("1,500\n2,300\n3,200", ROUND),
        ("1 500\n2 300\n3 200", ROUND),
        ("1,500\n1,200\n900", [1500, 1200, 900]),
        ("2,500\n1,200\n900", [2500, 1200, 900]),
        ("2 500 €\n1 200 €\n900 €", [2500, 1200, 900]),
        ("1 1 1", [1, 1, 1]),
        ("1\n1\n1", [1, 1, 1]),
        ("3\n2\n1", [3, 2, 1]),
        ("1st $100", [100]),
        ("1 1.250.000\n2 750.000", [1_250_000, 750_000]),
        ("1 ₹1,25,000\n2 ₹75,000", [125_000, 75_000]),
        ("1st $1.2M\n2nd $750k", [1_200_000, 750_000]),
        ("1-2 Sunday Million $215 ticket\n3 $80", [215, 215, 80]),
        ("$1,000 prize pool\n1 50%\n2 30%\n3 20%", ROUND),
        ("1 50%\n2 30%\n3 20%\nTotal prize pool: $1,000", ROUND),
        ("Bounty pool: $900\nRegular prize pool: $1,000\n50% / 30% / 20%", ROUND),
        ("Prize pool,1000\nPlace,Share (%)\n1,50\n2,30\n3,20", ROUND),
        ("Place\t% of prize pool\tPrize\n1\t50%\t$500\n2\t30%\t$300\n3\t20%\t$200", ROUND),
        ("Prize pool\n$1,000\n1 50%\n2 30%\n3 20%", ROUND),
        ("Total prizes,1000\nPlace,Share\n1,0.5\n2,0.3\n3,0.2", ROUND),
        ("Place,Prize ($k)\n1,5\n2,3", [5000, 3000]),
        ('// saved today\n{"prizes": {"1": 5, "3": 2}}', [5, 5, 2]),
        ("Pool $800\n1 62.500%\n2-3 18.750%", [500, 150, 150]),
        (json.dumps({"prizes": {"1": 9.125, "2": 5, "4": 2, "6": 2}}), [9.125, 5, 5, 2, 2, 2]),
    ],
)
def test_other_forms(text, prizes):
    assert read_payouts(text) == prizes


@pytest.mark.parametrize(
    ("text", "prizes", "said"),
    [
        ("50%/30%/20%", [50, 30, 20], "Prize pool"),
        ("Prize pool $1,000\n1 50%\n2 30%", [500, 300], "add up to 80"),
        ("Prize pool $1,000\n1 50\n2 30\n3 20", ROUND, "shares"),
        ("Prize pool $2,000\n1 $500\n2 $300\n3 $200", ROUND, "the pool is 2,000"),
        ("1 12.500 €\n2 8.000 €", [12_500, 8000], "thousands"),
        ("3 200\n2 300\n1 500", [3200, 2300, 1500], "one prize"),
        (
            "Buy-In: $9/$1\n4 players\n1: a (Peru), $26\n2: b 1 (Chad), $10\n3: c 22 (Mali),",
            [26, 10],
            "no prize",
        ),
        ("1 12 500\n2 8 000", [12_500, 8000], "space"),
        ("500,300,200", ROUND, "parting"),
        ("500 300 200", ROUND, "parting"),
        ("1: a, $500\n2: b, $300\n3: c, $200\n4: d7,", ROUND, "no prize"),
        ("1 $500\n2 $300\n3 $200\nBubble $50", ROUND, "left out"),
    ],
)
def test_a_chosen_reading_is_said(text, prizes, said):
    with pytest.warns(InputWarning, match=said):
        assert read_payouts(text) == prizes


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" \n", "empty"),
        ("no prizes here", "Cannot read"),
        ("1 25.000\n2 10.000", "Is '25.000' 25000"),
        ("1 $1,500.50\n2 $900,25", "different decimal marks"),
        ("1 $500\n2 €300", "different currencies"),
        ("1 $500\n2 30%", "different units"),
        ("1 $500\n2 $600", "Place 2 pays 600.00"),
        ("1 $500\n3 $200", "Place 2 has no prize"),
        ("4th $90\n5th $70", "Place 1 has no prize"),
        ("1-3 $500\n3 $200", "place 3 again"),
        ("1-999999999 $5", "limit"),
        ("1 $500\n2 -$300", "negative"),
        ("1 $500\n2 Ticket", "What is '2 Ticket' worth"),
        ("1 2 x $109 ticket", "more than one amount"),
        ("1 $500 $120\n2 $300 $80", "more than one amount"),
        ("1,500,120\n2,300,80", "Which part"),
        ("Place,Prize\n1,$1,500\n2,$900", "more cells than the header"),
        ("Place\tBounties\tTotal\n1\t$50\t$500", "Which column"),
        ("Place\tPrize incl. bounties\n1\t$500", "Which column"),
        ("Place\tPrize\n1\t$500\n02-Mar\t$300", "not a place"),
        ("Pool $100\n1 70%\n2-3 30%", "add up to 130"),
        ("1 $500\n2+ $100", "Which part"),
        ("Place,Prize\n1,5\n2,#DIV/0!", "worth"),
        ("1 1'500.500", "decimal point"),
        ("1 $0", "No place is paid"),
        ('{"prizes": {"1": 5, "999999999": 1}}', "not a place"),
        ('{"prizes": {"1": NaN}}', "not a place and its prize"),
        ('{"prizes": {"1": 5, "1": 4}}', "once"),
        ('{"prizes": {"2": 5}}', "place 1"),
        ('{"structures": [{"prizes": {"1": 5}}, {"prizes": {"1": 4}}]}', "2 prize structures"),
        ('{"prizes": {"1": 5', "broken"),
    ],
)
def test_refusals_name_the_cause(text, said):
    with pytest.raises(InputError, match=said):
        read_payouts(text)


def test_the_largest_ladder():
    assert read_payouts("1 $9\n2-100000 $1") == [9] + [1] * 99_999


def summary(*entrants):
    return "\n".join(
        [
            "PokerStars Tournament #8, No Limit Hold'em",
            f"{len(entrants)} players",
            "Total Prize Pool: $100.00 USD ",
            *(f"  {entrant}" for entrant in entrants),
            "You finished the tournament (eliminated at",
            "2026/01/02 03:04:05 ET).",
        ]
    )


def test_a_stars_summary_with_awkward_names_and_a_tie():
    paid = ["1: $9 (x), y (Peru), $60.00 (60%)", "2: Pool 8 [2] (Korea, Republic of), $20.00 (20%)"]
    assert read_payouts(summary(*paid, "2: b (Chile), $20.00 (20%)", "4: 7bb (Malta), ")) == [60, 20, 20]


def test_a_big_fields_summary():
    text = summary("1: a (Peru), $100.00 (100%)", *(f"{n}: player{n} (Malta), " for n in range(2, 60_000)))
    assert len(text) > 1_500_000
    assert read_payouts(text) == [100]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (summary("1: a (Peru), still playing", "2: b (Peru), $40.00 (40%)"), "before the end"),
        (summary("1: a (Peru), (qualified for the target tournament)"), "worth"),
        ("Winamax Poker - Tournament summary : SOIR(1)\nYou finished in 1st place\nYou won 9€", "own result"),
        ("Tournament #1, Daily\nTotal Prize Pool: $90\n1st : Hero, $50", "own result"),
        ("1st $5 mil\n2nd $3 mil", "thousands or in millions"),
    ],
)
def test_what_holds_no_clear_prizes(text, said):
    with pytest.raises(InputError, match=said):
        read_payouts(text)


def test_amounts_in_words():
    assert read_payouts("1st $1.5 million\n2nd $5 thousand\n3rd $2 grand") == [1_500_000, 5000, 2000]


def test_names_like_totals_are_players():
    text = "Player\tPrize\nTotal Fish\t$50\nPool Shark\t$30\nDead Pool\t$20\nTotal\t$100"
    assert read_payouts(text) == [50, 30, 20]


def test_a_number_in_an_unpaid_players_name_is_no_prize():
    with pytest.warns(InputWarning, match="shows no prize"):
        assert read_payouts("1. Ann $500\n2. Bo $300\n3. Agent 47") == [500, 300]
