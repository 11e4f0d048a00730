"""Exercises of lesson 05."""

from gtolab import Table, push_fold
from gtolab.course.feedback import Choice, Number


def price_from_the_big_blind() -> Number:
    stack = 8
    return Number(
        (stack - 1) / (2 * stack),
        "You pay 7 bb for a pot of 16 bb.",
        {
            0.5: "you counted your blind, which is in the pot already.",
            (stack - 1) / (stack + 1): "divide by the pot after your call, which holds both stacks.",
        },
        unit="%",
    )


def matching_regrets() -> Number:
    raising, calling = 0.6, 0.2
    return Number(
        raising / (raising + calling),
        "Raising holds 0.6 of the 0.8 of regret, and calling gets the rest.",
        {
            raising: "that is the regret itself. Divide by the total, so that the shares add up to 100%.",
            1: "all on the top choice is what a best response does. Here every regret gets its share.",
            calling / (raising + calling): "that is how often it calls. Regret is for a choice that you wish "
            "you had made, so more regret means more play.",
        },
        unit="%",
    )


def shoving_with_an_ante() -> Number:
    none, both, big_blind = (
        push_fold(Table([10, 10], ante, big_blind_ante)).solve().frequencies()["shove"]
        for ante, big_blind_ante in ((0, 0), (1, 0), (0, 1))
    )
    return Number(
        big_blind,
        "There is 2.5 bb to steal instead of 1.5, so many more hands are worth the risk.",
        {
            none: "that is the game with no ante. Change the table and run the cell again.",
            both: "ante=1 makes both players post. Use big_blind_ante=1.",
        },
        unit="%",
        within=0.01,
    )


def calling_with_antes() -> Number:
    antes, none = (push_fold(Table([10, 10], ante=ante)).solve() for ante in (0.25, 0))
    return Number(
        antes.frequencies("shove")["call"],
        "The pot is bigger and the SB's range is weaker, so more hands can call.",
        {
            none.frequencies("shove")["call"]: "that is with no ante. Drag it to 0.25 bb.",
            antes.frequencies()["shove"]: "that is how often the SB shoves. The BB's grid is on the right.",
        },
        unit="%",
        within=0.01,
    )


def staying_put_against_the_timid() -> Choice:
    return Choice(
        "d",
        {
            "a": "the equilibrium value is a floor. No BB, however odd, can push you below it.",
            "b": "only the BB's borderline hands are indifferent. Folding a clear shove costs the BB chips.",
            "c": "it does rise, but the equilibrium still folds hands that could steal from this opponent.",
            "d": "the BB's missed shoves pay you anyway. Stealing more pays better, but can be punished.",
        },
    )
