"""Exercises of lesson 01."""

from gtolab.course.feedback import Choice, Number
from gtolab.saddle import MatrixGame


def scouting_a_weaker_rush() -> Number:
    saddle = MatrixGame([[0.1, 1.0], [0.6, 0.4]]).solve()
    scout = float(saddle.column.iloc[0])
    return Number(
        scout,
        "Each scout now punishes the rush harder, so Protoss needs fewer of them.",
        {
            0.6: "that was the answer to the old table. At 60% scouting, the 12 pool now wins only 46%.",
            float(saddle.row.iloc[0]): "that is how often Zerg should 12 pool. Give Protoss's scouting.",
            1 - scout: "that is how often Protoss does not scout.",
            saddle.value: "that is Zerg's win rate at the equilibrium. Which y holds Zerg to it?",
            1.0: "against a Protoss who always scouts, Zerg would always macro, and win 60%.",
        },
        unit="%",
    )


def bluffing_half_the_pot() -> Number:
    pot, bet = 10, 5
    saddle = MatrixGame([[pot / 2, pot], [(pot + bet) / 2, pot / 2]]).solve()
    bluff = float(saddle.row.iloc[0])
    return Number(
        bluff,
        "A smaller bet gives the caller a better price, so it can carry fewer bluffs.",
        {
            0.5: "that is for a bet of the whole pot. Make the bet 5 bb.",
            float(saddle.column.iloc[0]): "that is how often they call, and also how often you give up.",
            bluff / (1 + bluff): "that is the share of your bets that are bluffs. Count your missed draws.",
        },
        unit="%",
    )


def why_rush_at_all() -> Choice:
    return Choice(
        "c",
        {
            "a": "against 60% scouting both builds win 52%, so no mix of them wins more than that.",
            "b": "a game is a win or a loss, and at 52% the swings are the same whichever build you chose.",
            "c": "the rushes earn nothing extra today. They keep Protoss from skipping the scout tomorrow, "
            "which would leave you with 40%. Your bluffs get your value bets paid in the same way.",
        },
    )
