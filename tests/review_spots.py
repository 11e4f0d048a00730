"""Spots and hand histories for the review's tests."""

from gtolab import ChipEV, Table
from gtolab.study.judging.spot import Spot
from gtolab.study.pages.form.fields import read_action

CHIPS = ChipEV()


def spot(stacks, action, cards="KTo", stakes=CHIPS, turn=-1, **antes):
    table = Table(stacks, **antes)
    actions = read_action({"action": action, "unit": "big blinds"}, table)
    return Spot(table, stakes, actions, turn % len(actions), cards)


def history(number, cards, play, stack=8, tournament=1, bounty="", hero="Hero"):
    """A heads-up hand as PokerStars writes it. The SB shoves, and the hero "calls" or "folds"."""
    chips, head = stack * 100, f", ${bounty} bounty" if bounty else ""
    return f"""\
PokerStars Hand #{number}: Tournament #{tournament}, $10+$1 USD Hold'em No Limit - Level X (50/100) - \
2026/03/01 {20 + number // 60 % 4}:{number % 60:02}:00 ET
Table '{tournament} 1' 9-max Seat #1 is the button
Seat 1: Ann ({chips} in chips{head})
Seat 2: {hero} ({chips} in chips{head})
Ann: posts small blind 50
{hero}: posts big blind 100
*** HOLE CARDS ***
Dealt to {hero} [{cards[:2]} {cards[2:]}]
Ann: raises {chips - 100} to {chips} and is all-in
{hero}: {f"calls {chips - 100} and is all-in" if play == "calls" else "folds"}
*** SUMMARY ***

"""
