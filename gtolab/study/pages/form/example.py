"""The invented hand that the form opens on, with its lobby."""

EXAMPLE = """\
PokerStars Hand #1001: Tournament #77, $70+$30+$9 USD Hold'em No Limit - Level XX (2000/4000)
Table '77 2' 6-max Seat #4 is the button
Seat 1: Lark (96000 in chips, $80 bounty)
Seat 2: BigPine (164000 in chips, $190 bounty)
Seat 3: Minnow (68000 in chips, $50 bounty)
Seat 4: Rook (48000 in chips, $160 bounty)
Seat 5: Tansy (112000 in chips, $70 bounty)
Seat 6: Hero (132000 in chips, $110 bounty)
Lark: posts the ante 500
BigPine: posts the ante 500
Minnow: posts the ante 500
Rook: posts the ante 500
Tansy: posts the ante 500
Hero: posts the ante 500
Tansy: posts small blind 2000
Hero: posts big blind 4000
*** HOLE CARDS ***
Dealt to Hero [Kd Jc]
Lark: folds
BigPine: folds
Minnow: folds
Rook: raises 43500 to 47500 and is all-in
Tansy: folds
Hero: calls 43500
*** FLOP *** [8s 5d 2h]
"""
LOBBY = {
    "prizes": "1st-2nd $1,400\n3rd $900\n4th $680\n5th $500\n6th $370\n7th $270\n8th $200\n9th-10th $150\n"
    "11th-13th $120\n14th-15th $100",
    "left": "12",
    "average": "100000",
    "mean_head": "100",
}
