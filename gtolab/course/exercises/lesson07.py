"""Exercises of lesson 07."""

from gtolab.course.feedback import Choice, Number
from gtolab.money import PKO, Table, bubble_factors


def call_with_a_bounty() -> Number:
    call, pot, cash, chips, prizes, bounties = 15, 32.5, 100, 6000, 20_000, 10_000
    power = chips / (prizes + bounties)
    return Number(
        call / (pot + cash * power),
        "The $100 in cash is worth 20 bb, so you pay 15 bb for a pot of 52.5 bb.",
        {
            call / pot: "those are the pot odds alone. Add the bounty to the pot, in big blinds.",
            call / (pot + 2 * cash * power): "that counts the whole bounty. Only half of it is paid in cash.",
            call / (pot + cash * chips / prizes): "bounty power divides by the prizes plus the bounties.",
            call / (pot + cash): "that adds dollars to big blinds. Multiply the cash by bounty power first.",
            call / (pot + call + cash * power): "the final pot of 32.5 bb already includes your call.",
        },
        unit="%",
    )


def _factor(shover: float, you: float = 100, third: float = 100) -> float:
    stakes = PKO([180, 120], bounties=[third, shover, you])
    return float(bubble_factors(Table([30, 30, 30]), stakes).to_numpy()[2, 1])


def factor_against_a_big_head() -> Number:
    return Number(
        _factor(400),
        "The factor is below 1: this bounty outweighs the bubble, so you can call as a slight underdog.",
        {
            _factor(100): "that is the factor with three $100 bounties. Make the shover's $400.",
            # The shover's $400 within an unchanged total of $300, which no table can have.
            200 / (200 + 160 + 2 / 3 * 100 - 200): "the bounty pool grows too: it is 100 + 100 + 400.",
            _factor(100, third=400): "the total is right, but the shover's bounty is still $100.",
            _factor(400, third=200): "the $400 replaces the shover's $100, so the total is $600.",
            1 / _factor(400): "that is upside down. Divide what a loss costs by what a win gains.",
        },
        within=0.005,
    )


def why_lower_when_covered() -> Choice:
    return Choice(
        "Bounties later",
        {
            "The button's bounty": "a bounty is paid only for a knockout, and 16 bb cannot knock out 45 bb.",
            "Its own bounty": "that goes to whoever knocks you out. Only the champion collects their own.",
            "Bounties later": "that part doubles when your chips double, so it carries no risk premium.",
        },
    )
