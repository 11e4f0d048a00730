"""Exercises of lesson 02."""

from gtolab.course.feedback import Choice, Number
from gtolab.saddle import MatrixGame


def cost_of_a_new_build() -> Number:
    scouted, unscouted, cannoned = 0.3, 0.7, 0.9
    saddle = MatrixGame([[0.2, 1.0], [0.6, 0.4]]).solve()
    scout = float(saddle.column.iloc[0])
    wins, swapped = scout * scouted + (1 - scout) * unscouted, scout * unscouted + (1 - scout) * scouted
    return Number(
        wins,
        "That is short of 52%, so the equilibrium stays as it was, and leaves the new build out.",
        {
            (scouted + unscouted + cannoned) / 3: "Protoss does not pick evenly, and never cannon rushes.",
            (scouted + unscouted) / 2: "Protoss scouts 60% of the time, not half.",
            swapped: "the weights are swapped: the 60% goes with the scout.",
            saddle.value: "only the builds in the equilibrium mix are sure to win 52%.",
            saddle.value - wins: "that is its cost. Give its win rate.",
        },
        unit="%",
    )


def greed_that_pays() -> Number:
    saddle = MatrixGame([[0.2, 1.0], [0.6, 0.4]]).solve()
    scout = float(saddle.column.iloc[0])
    return Number(
        (saddle.value - (1 - scout) * 0.25) / scout,
        "There greedy ties with the builds in use. Any higher, and Protoss has to change the mix.",
        {
            0.65: "that is the starting figure, at which greedy still costs 3 points.",
            0.71: "there greedy is already in the mix. Its bar vanishes a little sooner.",
            0.68: "Protoss scouts only 60% of the time, so 3 more points here add only 1.8 overall.",
            saddle.value: "52% is what it must win overall, with its 25% against no scout counted in.",
        },
        unit="%",
    )


def calling_every_time() -> Choice:
    return Choice(
        "b",
        {
            "a": "a hand that the equilibrium mixes is worth the same either way, so the calls cost nothing.",
            "b": "against the equilibrium, calling and folding this hand are worth the same. "
            "A wrong frequency costs nothing until an opponent adjusts, here by bluffing less.",
            "c": "you catch every bluff, but you also pay off every value bet, and the two cancel exactly.",
        },
    )
