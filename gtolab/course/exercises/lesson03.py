"""Exercises of lesson 03."""

from gtolab import Range, equity
from gtolab.course.feedback import Choice, Number


def combos_left() -> Number:
    pairs, suited, offsuit = 6 + 3 + 6 + 3, 3 + 3, 9
    left, whole = pairs + suited + offsuit, Range("JJ+, AQs+, AKo").combos
    return Number(
        left,
        "That is 18 combos of pairs, 6 of suited hands and 9 of AKo.",
        {
            whole: "that is the whole range. Cross out the combos that need your cards.",
            7: "that is the number of hands. Each of them has several combos.",
            left + 3: "one group is too big. Your queen blocks QQ, and your ace blocks both AA and AKo.",
            left + 4: "one card takes away three of a pair's six combos, not one.",
            left - 1: "both of your cards are in the same combo of AQs, so it loses only one.",
        },
        unit="combos",
        within=0,
    )


def jacks_against_a_wider_range() -> Number:
    return Number(
        equity("JJ", "TT+, AQ+"),
        "the tens and ace-queen add many combos that your jacks are ahead of.",
        {
            equity("JJ", "QQ+, AK"): "that is against her old range. Add the new hands.",
            equity("JJ", "TT+, AK"): "ace-queen is missing from her range.",
            equity("JJ", "TT+, AQs+, AKo"): "she shoves ace-queen offsuit too. AQ with no letter means both.",
            equity("JJ", "JJ+, AQ+"): "the tens are missing from her range. Her pairs now start at TT.",
            equity("TT+, AQ+", "JJ"): "that is her equity. Your own hand goes first.",
        },
        unit="%",
    )


def bluffing_with_a_blocker() -> Choice:
    return Choice(
        "a",
        {
            "a": "one ace removes 7 of her 34 combos, so the bluff gets through more often.",
            "b": "both hands are far behind when she calls. The difference is in how often she can.",
            "c": "every suited hand has 4 combos. Count hers, not yours.",
        },
    )


def simulation_against_exact() -> Choice:
    return Choice(
        "a",
        {
            "a": "1,000 boards are good to about 3 points either side, and this miss is under 2.",
            "b": "a correct simulation of 1,000 boards often misses by this much. Look at its error band.",
            "c": "gtolab counted every board, so a sample of them has nothing to add.",
            "d": "the error falls with the square root of the count, so halving it takes 4,000 boards.",
        },
    )
