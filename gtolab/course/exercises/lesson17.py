"""Exercises of lesson 17."""

from gtolab import Classic, Lookahead, Table, push_fold
from gtolab.course.feedback import Choice, Number


def an_orbit_of_blinds() -> Number:
    return Number(
        2.5 / 4,
        "The big blind, its ante and the small blind come to 2.5 of your 4 bb.",
        {
            1.5 / 4: "you left out the ante, or gave the share that is left.",
            2 / 4: "the small blind goes too.",
        },
        unit="%",
    )


def one_orbit_ahead() -> Number:
    table, prizes = Table([3, 25, 12, 18], big_blind_ante=1), Classic([10_000, 7_000, 5_000, 3_600])
    by_icm, ahead = (
        push_fold(table, Lookahead(prizes, hands)).solve().frequencies()["shove"] for hands in (0, 4)
    )
    return Number(
        ahead,
        "Even when everyone has paid the blinds once, that is far wider than ICM.",
        {by_icm: "that is the grid by ICM. Read the middle one."},
        unit="%",
        within=0.02,
    )


def why_shove_before_the_blinds() -> Choice:
    return Choice(
        "c",
        {
            "a": "a 3 bb shove gets called nearly as often either way.",
            "b": "the cards are the same. What changes is the worth of the stack that you keep.",
            "c": "ICM treats the chips that you keep as safe, and most of them go in the next two hands.",
        },
    )
