"""Exercises of lesson 18."""

from gtolab import Table, Tournament, seat_values
from gtolab.course.feedback import Choice, Number


def tournaments_to_know() -> Number:
    root = 2 * 4 / 0.1
    return Number(
        root**2,
        "The profit is then 640 buy-ins, and the swing 320.",
        {
            root: "that is the square root of the answer.",
            root**2 / 4: "that makes the profit equal to the swing.",
        },
        unit="tournaments",
    )


def a_late_pko_entry() -> Number:
    event, left, average = Tournament(1000, buy_in=100), 700, 100 / 0.7
    table, bounties = Table([100] + [average] * 5), [event.mean_head()] + [event.mean_head(left)] * 5
    return Number(
        seat_values(table, event.stakes(table, left, average=average, bounties=bounties)).iloc[0],
        "The bounties that have been paid already are money that you can no longer win.",
        unit="$",
        within=0.6,
    )


def a_long_downswing() -> Choice:
    return Choice(
        "b",
        {
            "a": "a player with a 20% ROI is often down that much after 500 tournaments.",
            "b": "the swings are far bigger than the edge over so few tournaments.",
            "c": "the cards have no memory. Your next tournament is worth what it always was.",
        },
    )
