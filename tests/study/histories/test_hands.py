import pickle

import pytest

from gtolab import InputError, InputWarning, Table, read_hands

STARS = """\
PokerStars Hand #11: Tournament #5, $10+$10+$2 USD Hold'em No Limit - Level IX (100/200) - 2026/01/02
Table '5 1' 9-max Seat #7 is the button
Seat 1: sam (2000 in chips, $10 bounty)
Seat 3: bea (6000 in chips, $1,022.50 bounty)
Seat 4: cy (3000 in chips, $15 bounty) is sitting out
Seat 7: di (4000 in chips, $20 bounty)
sam: posts the ante 25
bea: posts the ante 25
cy: posts the ante 25
di: posts the ante 25
sam: posts small blind 100
bea: posts big blind 200
*** HOLE CARDS ***
Dealt to di [Ah 9c]
cy: folds
di: raises 200 to 400
sam: raises 1575 to 1975 and is all-in
bea has timed out
bea: folds
cy said, "di: calls 5"
di: calls 1575
*** FLOP *** [2c 3d 8s]
*** SHOW DOWN ***
sam: shows [Kd Kh] (a pair of Kings)
*** SUMMARY ***
Seat 1: sam (small blind) showed [Kd Kh] and won (4250)
"""


def gg(stacks, posts, play, button=1):
    """A GGPoker hand at blinds of 500 and 1,000. Seats are numbered from 1; lines are parted by '; '."""
    return "\n".join(
        [
            "Poker Hand #TM22: Tournament #6, Omaha Fans' #3: $5 [Day 1] Hold'em No Limit   - "
            "Level9(500/1,000(120)) - 2026/01/02 03:04:05",
            f"Table '2' 8-max Seat #{button} is the button",
            *(f"Seat {n}: {name} ({chips:,} in chips)" for n, (name, chips) in enumerate(stacks.items(), 1)),
            *posts.split("; "),
            "*** HOLE CARDS ***",
            *(f"Dealt to {name} {'[7s 7h]' * (name == 'Hero')}" for name in stacks),
            *filter(None, play.split("; ")),
            "*** SHOWDOWN ***",
        ]
    )


THREE = {"Hero": 20_000, "s": 8000, "b": 12_000}
BLINDS = "s: posts small blind 500; b: posts big blind 1,000"
FOLDS = "Hero: folds; s: folds"


def line(text):
    (hand,) = read_hands(text)
    return " ".join(action.action for action in hand.actions)


def test_everything_in_a_stars_hand():
    (hand,) = read_hands(STARS)
    assert hand.table == Table([15, 20, 10, 30], ante=0.125, names=["cy", "di", "sam", "bea"])
    assert (hand.site, hand.big_blind, hand.hero, hand.cards) == ("PokerStars", 200, "BTN", "Ah9c")
    assert hand.bounties == (15, 20, 10, 1022.5)
    assert hand.actions == (
        ("CO", "fold", 0),
        ("BTN", "raise", 2),
        ("SB", "shove", 9.875),
        ("BB", "fold", 1),
        ("BTN", "call", 9.875),
    )
    assert hand.decisions == (("fold",), ("fold", "raise", "shove", "fold"))
    assert hand.shown == (None, None, "KdKh", None)
    assert hand.title == "#11: Ah9c, BTN, 20.0 bb, raise, call"
    assert pickle.loads(pickle.dumps(hand)) == hand


@pytest.mark.parametrize(
    "name", ["di: folds", "a (9 in chips)", "[x] <b>", "sam: 2", "sam 2", "Seat 9", "ñ 7", "Sum 41"]
)
def test_awkward_names(name):
    (hand,) = read_hands(STARS.replace("di:", "@:").replace("di ", "@ ").replace("@", name))
    assert hand.table.names[1] == name
    assert (hand.hero, hand.actions) == ("BTN", read_hands(STARS)[0].actions)


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("Hero: calls 1,000; s: calls 500; b: checks", "limp limp check"),
        ("Hero: raises 1,000 to 2,000; s: folds; b: calls 1,000", "raise fold call"),
        ("Hero: raises 11,000 to 12,000; s: folds; b: folds", "shove fold fold"),
        ("Hero: raises 8,000 to 9,000; s: calls 7,500 and is all-in; b: folds", "raise shove fold"),
        (
            "Hero: folds; s: raises 7,000 to 8,000 and is all-in; b: raises 4,000 to 12,000 and is all-in",
            "fold shove call",
        ),
        (FOLDS, "fold fold"),
    ],
)
def test_the_words_of_a_line(play, words):
    assert line(gg(THREE, BLINDS, play)) == words


@pytest.mark.parametrize("ante", ["the ante", "big blind ante"])
def test_a_big_blind_ante(ante):
    (hand,) = read_hands(gg(THREE, f"b: posts {ante} 1,000; {BLINDS}", FOLDS))
    assert hand.table == Table([20, 8, 12], big_blind_ante=1, names=list(THREE))
    assert (hand.site, hand.bounties) == ("GGPoker", None)


def test_heads_up_the_button_is_the_small_blind():
    posts = "b: posts the ante 120; Hero: posts the ante 120; " + BLINDS.replace("s: ", "Hero: ")
    (hand,) = read_hands(gg({"b": 9000, "Hero": 5000}, posts, "Hero: folds", button=2))
    assert (hand.table, hand.hero) == (Table([5, 9], ante=0.12, names=["Hero", "b"]), "SB")


@pytest.mark.parametrize(
    ("short", "blind", "play"),
    [("s", "b: posts big blind 1,000", "Hero: folds"), ("b", "s: posts small blind 500", FOLDS)],
)
def test_a_blind_that_is_all_in_from_the_ante(short, blind, play):
    stacks = THREE | {short: 50}
    antes = "; ".join(f"{name}: posts the ante {min(chips, 120)}" for name, chips in stacks.items())
    (hand,) = read_hands(gg(stacks, f"{antes}; {blind}", play))
    assert hand.table == Table([chips / 1000 for chips in stacks.values()], ante=0.12, names=list(stacks))


def test_a_short_big_blind_does_not_set_the_unit():
    posts = "s: posts small blind 500; b: posts big blind 700 and is all-in"
    (hand,) = read_hands(gg(THREE | {"b": 700}, posts, "Hero: folds; s: calls 200"))
    assert (hand.big_blind, hand.actions[-1]) == (1000, ("SB", "shove", 0.7))


def test_a_dead_button_changes_nothing():
    assert read_hands(STARS.replace("Seat #7", "Seat #9")) == read_hands(STARS)


def test_a_seat_out_of_the_hand_is_left_out():
    moved = "Seat 8: ed (900 in chips, $10 bounty) out of hand (moved from another table into small blind)\n"
    assert read_hands(STARS.replace("sam: posts the", moved + "sam: posts the")) == read_hands(STARS)


def test_with_no_small_blind_the_button_keeps_its_name():
    (hand,) = read_hands(gg(THREE, "b: posts big blind 1,000", FOLDS, button=2))
    assert (hand.table.seats, hand.table.blinds.tolist()) == (("CO", "BTN", "BB"), [0, 0, 1])
    with pytest.warns(InputWarning, match="taken as the button"):
        read_hands(gg(THREE, "b: posts big blind 1,000", FOLDS, button=1))


@pytest.mark.parametrize(
    "text",
    [gg(THREE, BLINDS, FOLDS).replace("Omaha Fans", "Bounty Hunters"), STARS.replace(", $15 bounty", "")],
)
def test_missing_bounties_are_never_zero(text):
    with pytest.warns(InputWarning, match="Enter the bounties"):
        assert read_hands(text)[0].bounties is None


def test_a_watched_hand_has_no_hero():
    with pytest.warns(InputWarning, match="no hero"):
        (hand,) = read_hands(STARS.replace("Dealt to di [Ah 9c]\n", ""))
    assert (hand.hero, hand.cards, hand.decisions) == (None, None, ())


def test_several_hands():
    mail = f"Transcript for you\n*********** # 1 **************\n{STARS}{gg(THREE, BLINDS, FOLDS)}"
    assert [hand.number for hand in read_hands(mail)] == ["11", "TM22"]
    with pytest.warns(InputWarning, match="Left out 1 of 3 hands"):
        assert len(read_hands(STARS * 2 + STARS[:200])) == 2
    with pytest.warns(InputWarning, match="middle of a hand"):
        assert len(read_hands(STARS[200:] + STARS)) == 1


def test_a_paste_cut_anywhere_is_refused_or_warned_of():
    whole = read_hands(STARS)[0]
    for end in range(STARS.index("\n*** FLOP")):
        with pytest.raises((InputError, InputWarning)):
            read_hands(STARS[:end])
    with pytest.warns(InputWarning, match="stops before"):
        assert read_hands(STARS[: STARS.index("di: calls 1575")])[0].actions == whole.actions[:-1]


def test_no_lost_line_changes_the_hand_in_silence():
    whole, lines = read_hands(STARS), STARS.split("\n")
    for lost in range(lines.index("*** FLOP *** [2c 3d 8s]")):
        try:
            assert read_hands("\n".join(lines[:lost] + lines[lost + 1 :])) == whole
        except (InputError, InputWarning):
            continue


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Hold'em No Limit", "Omaha Pot Limit", "'Omaha Pot Limit'"),
        ("Hold'em No Limit", "Hold'em Limit", "Only No Limit"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "Only No Limit"),
        ("Tournament #5, $10+$10+$2 USD", "", "cash game"),
        ("PokerStars Hand #11:", "Some Poker Room, game 11:", "other sites"),
        ("(2000 in chips", "(2500 in chips", "does not fit"),
        ("cy: folds", "cy: straddle 400", "Cannot read 'cy: straddle 400'"),
        ("cy: posts the ante 25\n", "", "ante"),
        ("Seat 4: cy", "Seat 4: di", "twice"),
    ],
)
def test_refusals_name_the_cause(old, new, said):
    with pytest.raises(InputError, match=said):
        read_hands(STARS.replace(old, new))
