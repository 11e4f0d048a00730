import pytest

from gtolab import InputError, InputWarning, MatrixGame, read_matrix

PAYOFFS = [[0.2, 1.0], [0.6, 0.4]]


@pytest.mark.parametrize(
    "text",
    [
        ",scout,no scout\n12 pool,0.2,1\nmacro,0.6,0.4",
        "Zerg \\ Protoss\tscout\tno scout\n12 pool\t20%\t100%\nmacro\t60 %\t40 %",
        "build;scout;no scout\n12 pool;0,2;1\nmacro;0,6;0,4",
        ";scout;no scout\n12 pool;0,2;1,0\nmacro;0,6;0,4",
        '"","scout","no scout"\n"12 pool","0,20","1,00"\n"macro","0,60","0,40"',
        "scout,no scout\n12 pool,1/5,1\nmacro,3/5,2/5",
        "Win rates, 2026\n\n,scout,no scout\n\n12 pool,.2,1\n,,\nmacro,.6,.4\n,,",
        "sep=;\nWin rates;;;;\n;;;;\n;;scout;no scout;\n;12 pool;0.2;1;\n;macro;0.6;0.4;",
        "\tProtoss\t\n\tscout\tno scout\n12 pool\t0.2\t1\nmacro\t0.6\t0.4",
        "| | scout | no scout |\n|---|---|---|\n| 12 pool | 0.2 | 1 |\n| macro | 0.6 | 0.4 |",
        "         scout  no scout\n12 pool    0.2       1.0\nmacro      0.6       0.4",
        ",scout,no scout\n12 pool,(0.2, 0.8),(1, 0)\nmacro,(0.6, 0.4),(0.4, 0.6)",
        "\tscout\tno scout\n12 pool\t0.2, -0.2\t1,−1\nmacro\t0.6, -0.6\t0.4, -0.4",
    ],
)
def test_one_game_in_many_hands(text):
    assert read_matrix(text) == MatrixGame(PAYOFFS, ["12 pool", "macro"], ["scout", "no scout"])


@pytest.mark.parametrize(
    ("text", "payoffs"),
    [
        ("0.2,1\n0.6,0.4", PAYOFFS),
        ("0.2 1\n0.6 0.4", PAYOFFS),
        ("0,2 1\n0,6 0,4", PAYOFFS),
        ("Win rates\n0.2, 1\n0.6, 0.4", PAYOFFS),
        ("[[0.2, 1], [0.6, 0.4]]", PAYOFFS),
        ("L,R\n0.2,1\n0.6,0.4", PAYOFFS),
        ("L R\n12 pool 20% 100%\nmacro 60% 40%", PAYOFFS),
        (",0,1\n0,0.2,1\n1,0.6,0.4", PAYOFFS),
        ("bet\\call,10,20\n10,0.2,1\n20,0.6,0.4", PAYOFFS),
        ("1,200\n3,400", [[1, 200], [3, 400]]),
        ("$1,200\t($50)\n-$7\t+1.5e3", [[1200, -50], [-7, 1500]]),
        ("0,0\t1,-1\n-1,1\t0,0", [[0, 1], [-1, 0]]),
        (",L,R\nU,1;-1,0;0\nD,2;-2,3;-3", [[1, 0], [2, 3]]),
        ("1.125,2.250", [[1.125, 2.25]]),
        (",only\na,1\nb,2", [[1], [2]]),
    ],
)
def test_other_forms(text, payoffs):
    assert read_matrix(text).payoffs.to_numpy().tolist() == payoffs


@pytest.mark.parametrize(
    ("text", "payoffs", "said"),
    [
        (",L,R,Total\nU,0.2,1,1.2\nD,0.6,0.4,1\nTotal,0.8,1.4,2.2", PAYOFFS, "'Total' was left out"),
        (",L,R\nU,0.2,1\nD,0.6,0.4\nSource: ladder games", PAYOFFS, "left out"),
        ("1,25;3,50\n2,75;1,10", [[1.25, 3.5], [2.75, 1.1]], "one number each"),
        ("1/2\t1/4\n3/4\t1/8", [[0.5, 0.25], [0.75, 0.125]], "one number each"),
        ("1,250\t3", [[1250, 3]], "thousands"),
        (",L,R,Remarks\nU,0.2,1,risky\nD,0.6,0.4,", PAYOFFS, "'Remarks' was left out"),
        ("size,L\n1,5\n2,7", [[1, 5], [2, 7]], "read as payoffs"),
    ],
)
def test_a_chosen_reading_is_said(text, payoffs, said):
    with pytest.warns(InputWarning, match=said):
        assert read_matrix(text).payoffs.to_numpy().tolist() == payoffs


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b\nc,d", "no payoffs"),
        ("1,2\n3,4,5", "3 cells"),
        (",L,R\nU,1,2\nD,3", "1 cell"),
        (",L,C,R\nU,1,,2\nD,3,4,5", "empty cell in row 1, column 2"),
        (",L,R\nU,1,two\nD,3,4", "'two' in row 1, column 2"),
        (",L,R\nU,1,2\nD,#N/A,#N/A", "'#N/A' in row 2"),
        (",L,R\nU,nan,inf\nD,3,4", "among the payoffs"),
        (",L,R\nU,1,2\n,L,R\nD,3,4", "one table"),
        ("(3, 3)\t(0, 5)\n(5, 0)\t(1, 1)", "not a zero-sum game"),
        ("4,2;1,5\n0,3;2,2", "Is '4,2' two payoffs"),
        ("60,40;30,70\n45,55;50,50", "two payoffs or one number"),
        ("20%,100\n60%,40%", "on all payoffs or none"),
        ("1/0,2\n3,4", "not a fraction"),
        ("60/40\t30/70", "two payoffs or one number"),
        ("1.250;2.500\n300;1.750", "Is '1.250' 1250"),
        (",L,L\nU,1,2", "called 'L'"),
        ("1,2\n" * 600, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, said):
    with pytest.raises(InputError, match=said):
        read_matrix(text)


def test_names_stay_text():
    game = read_matrix(',<b>$x$</b>,"=1+1"\n"a, b",1,2\nc,3,4')
    assert (game.rows, game.columns) == (("a, b", "c"), ("<b>$x$</b>", "=1+1"))
