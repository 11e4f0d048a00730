"""Every site's way of writing a hand reads back as the hand that was played."""

import re
import warnings
from datetime import datetime

import logs
import pytest
from logs import BIG, WRITERS, play, written

from gtolab import InputError, InputWarning, read_hands, read_payouts, read_stacks

every_site = pytest.mark.parametrize("writer", WRITERS)
HANDS = [play(seed) for seed in range(120)]
# Antes, no short stack, and a blind that raises.
HAND = next(
    hand
    for hand in HANDS
    if hand.ante
    and min(hand.stacks.values()) > 2000
    and 3 < len(hand.seats) < 7
    and any(step.verb == "raise" and step.total > step.added for step in hand.steps)
)


def read(writer, hand=HAND, **options):
    (found,) = read_hands(written(writer, hand, **options))
    return found


def assert_same(found, hand):
    table = found.table
    assert table.names == tuple(hand.seats)
    assert table.stacks == pytest.approx([chips / BIG for chips in hand.stacks.values()])
    assert (table.ante, table.big_blind_ante, found.big_blind) == (hand.ante / BIG, 0, BIG)
    name = dict(zip(table.seats, table.names, strict=True))
    assert (name[found.hero], found.cards) == (hand.hero, "Th9c")
    assert [(name[seat], word == "fold", round(amount * BIG)) for seat, word, amount in found.actions] == [
        (step.name, step.verb == "fold", step.total) for step in hand.steps
    ]


@every_site
def test_random_hands(writer):
    found = read_hands("".join(written(writer, hand) for hand in HANDS))
    for one, hand in zip(found, HANDS, strict=True):
        assert_same(one, hand)


@every_site
def test_site_number_tournament_time_and_cards_shown(writer):
    found = read(writer)
    assert (found.site, found.number.removeprefix("TM"), found.tournament) == (WRITERS[writer], "77", "55")
    assert found.time == datetime(2026, 2, 3, 4, 5, 6)
    if writer is not logs.ipoker:  # which always gives the hero's cards, shown or not
        assert found.shown == tuple("Th9c" if name == HAND.hero else None for name in HAND.seats)


def test_all_sites_in_one_paste():
    text = "".join(written(writer, HAND) for writer in WRITERS)
    assert [hand.site for hand in read_hands(text.encode("utf-16"))] == list(WRITERS.values())


@every_site
def test_no_lost_line_changes_the_play_in_silence(writer):
    lines = writer(HAND)
    for lost in range(len(lines)):
        try:
            (found,) = read_hands("\n".join(lines[:lost] + lines[lost + 1 :]))
        except (InputError, InputWarning):
            continue
        if "Blinds-Antes" not in lines[lost]:
            assert_same(found, HAND)


@every_site
def test_a_header_after_a_line_that_was_cut_short(writer):
    text = written(writer, HAND)
    cut = text[: text.index(next(iter(HAND.seats))[0], 250) + 1]
    with pytest.warns(InputWarning):
        found = read_hands(text + cut + text.removeprefix("#Game No : 77\n"))
    assert_same(found[0], HAND)
    assert_same(found[-1], HAND)
    assert len(found) >= 2


@every_site
def test_damage_gives_no_other_error(writer):
    parts = re.findall(r"\w+|\W", written(writer, HAND))
    for place in range(0, len(parts), 3):
        piece = ["", "0", "9" * 30, "\n", '"', "-1", "null", "<"][place % 8]
        with warnings.catch_warnings(action="ignore"):
            try:
                (found, *_) = read_hands("".join([*parts[:place], piece, *parts[place + 1 :]]))
            except InputError:
                continue
        assert min(found.table.stacks) > 0


@pytest.mark.parametrize("writer", list(WRITERS)[:-2])
def test_stacks_from_a_hand_or_its_seat_lines(writer):
    text, stacks = written(writer, HAND).replace("\0", ""), [chips for _, _, chips in HAND.clockwise]
    assert sorted(read_stacks(text)) == sorted(stacks)
    seats = [line for line in text.split("\n") if re.match(r"Seat \d+: .*\)\W?$", line) and "won" not in line]
    assert sorted(read_stacks("\n".join(seats))) == sorted(stacks)
    with pytest.raises(InputError, match="more than one hand"):
        read_stacks(text * 2)
    with pytest.raises(InputError, match="holds no prizes"):
        read_payouts(text)


def test_old_party_files_leave_out_the_blinds():
    for hand in HANDS:
        if min(hand.stacks.values()) > 2000:
            assert_same(read(logs.partypoker_old, hand, blinds_logged=False), hand)


def test_open_hand_history_with_totals_for_raises():
    shoved = [
        hand
        for hand in HANDS
        if any(s.verb == "raise" and s.all_in and s.total > s.added for s in hand.steps)
    ]
    assert len(shoved) > 5
    for hand in shoved:
        with pytest.warns(InputWarning, match="given as a total"):
            assert_same(read(logs.open_hand_history, hand, totals=True), hand)


def test_winamax_shows_whole_heads():
    text = re.sub(r"(?m)^(Seat (\d+): .*\d)\)$", r"\1, \2.50€ bounty)", written(logs.winamax, HAND))
    (found,) = read_hands(text.encode("cp1252"))
    assert found.bounties == tuple(seat + 0.5 for seat in HAND.seats.values())


def test_a_seat_that_is_listed_but_not_dealt_in():
    text = written(logs.winamax, HAND).replace("*** ANTE", "Seat 11: Late (5000)\n*** ANTE")
    assert_same(read_hands(text)[0], HAND)


def test_a_player_who_sits_out_on_ipoker_folds():
    folder = next(step.name for step in HAND.steps if step.verb == "fold")
    hand = logs.Played(HAND.seats, HAND.stacks, HAND.ante, folder, HAND.posts, HAND.steps)
    text = re.sub(
        f'(player={re.escape(logs.quoteattr(folder))} no="..") type="0"',
        r'\1 type="9"',
        written(logs.ipoker, hand),
    )
    assert 'type="9"' in text
    assert_same(read_hands(text)[0], hand)


def test_a_mystery_bounty_is_not_taken_for_a_pko():
    text = written(logs.pokerstars, HAND).replace("$5+$1", "$5+$5+$1")
    with pytest.warns(InputWarning, match="mystery or fixed") as said:
        (found,) = read_hands(text)
    assert (found.mystery, found.bounties) == (True, None)
    assert "GGPoker" not in str(said[0].message)


@pytest.mark.parametrize(
    ("header", "site"),
    [
        ("Full Tilt Poker Game #1: Nightly (2), Table 4 - 10/20 - No Limit Hold'em", "Full Tilt"),
        ("Ignition Hand #1: HOLDEM Tournament #2 TBL#1", "Ignition"),
        ("CoinPoker Hand #1: NLH (10/20/2)", "CoinPoker"),
        ("Poker Hand #1: Tournament #2, Hold'em No Limit (10/20)\nTable ID '3' 3-Max", "Run It Once"),
        ("variant = 'NT'", "PHH"),
    ],
)
def test_other_sites_are_refused_by_name(header, site):
    with pytest.raises(InputError, match=f"{site}.* not supported.*type the stacks"):
        read_hands(header + "\nSeat 1: Ann (300)")


@pytest.mark.parametrize(
    ("writer", "old", "new", "said"),
    [
        (logs.winamax, 'Tournament "', 'CashGame "', "cash game"),
        (logs.winamax, "Holdem no limit", "Omaha pot limit", "Omaha"),
        (logs.acr, "$2,000 GTD Tournament #55 - ", "", "cash game"),
        (logs.acr, "Holdem(No Limit)", "Omaha(Pot Limit)", "Omaha"),
        (logs.poker888, "Tournament #55", "Table Oslo", "cash game"),
        (logs.poker888, "No Limit Holdem", "Fix Limit Holdem", "Only No Limit"),
        (logs.partypoker, "(NL)", "(PL)", "Only No Limit"),
        (logs.ipoker, "<tournamentcode>55</tournamentcode>", "", "cash game"),
        (logs.ipoker, "<session", '<!DOCTYPE s [<!ENTITY a "aaaa">]><session', "declares entities"),
        (logs.open_hand_history, '"tournament": true', '"tournament": false', "cash game"),
        (logs.open_hand_history, "Post SB", "Straddle", "Straddle"),
    ],
)
def test_refusals_name_the_cause(writer, old, new, said):
    with pytest.raises(InputError, match=said):
        read_hands(written(writer, HAND).replace(old, new))
