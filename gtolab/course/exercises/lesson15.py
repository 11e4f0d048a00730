"""Exercises of lesson 15."""

from gtolab.course.feedback import Choice, Number
from gtolab.money import icm


def minimum_defence() -> Number:
    bet, pot = 6, 8
    return Number(
        pot / (pot + bet),
        "A bluff risks 6 bb to win 8 bb, so it breaks even if you fold 6 times in 14.",
        {
            bet / (pot + bet): "that is how often you may fold.",
            bet
            / (pot + 2 * bet): "that is the equity that one call needs, not how much of your range goes on.",
        },
        unit="%",
    )


def calling_a_covered_bettor() -> Number:
    def worth(button: float, blind: float) -> float:
        return float(icm([12, button, 20, blind], [50, 30, 20])[1])

    steals, checks, caught = worth(20.5, 25), worth(10, 35.5), worth(0, 45.5)
    return Number(
        (steals - checks) / (steals - caught),
        "That is just enough to make a bluff, which risks busting on the bubble, worth no more than a check.",
        unit="%",
        within=0.015,
    )


def why_check_the_middle() -> Choice:
    return Choice(
        "b",
        {
            "a": "it can, just as queen-high can. The difference is what each wins by checking.",
            "b": "queen-high has no showdown to give up, so its bluff is free.",
            "c": "blockers choose between like hands. Here the gap is in what a check wins.",
        },
    )
