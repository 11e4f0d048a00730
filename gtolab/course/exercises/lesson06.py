"""Exercises of lesson 06."""

from gtolab.course.feedback import Choice, Number
from gtolab.money import icm


def satellite_call() -> Number:
    ticket, now = 1000, 3 * 1000 / 4
    factor = now / (ticket - now)
    needed = factor / (factor + 1)
    return Number(
        needed,
        "You risk $750 to gain $250, which is a bubble factor of 3.",
        {
            0.5: "that is the price in chips. Doubling your chips can win you only one ticket.",
            needed
            - 0.5: "that is the risk premium, or the chance of losing. What must your chance to win be?",
            now
            / (now + ticket): "a win gains less than $1,000, since your stack is worth something already.",
            factor / 100: "3 is the bubble factor. Turn it into equity with factor / (factor + 1).",
        },
        unit="%",
    )


def _factor(prizes: list[float], after_a_loss: float) -> float:
    now, after_a_win = icm([12, 20, 8], prizes)[0], icm([24, 8, 8], prizes)[0]
    return float((now - after_a_loss) / (after_a_win - now))


def factor_after_a_deal() -> Number:
    return Number(
        _factor([600, 300, 100], 100),
        "It has hardly moved: what counts is the gaps between the prizes, and they have kept their shape.",
        {
            _factor([600, 300, 100], 0): "the prizes are right, but a loss now leaves you with $100.",
            _factor([700, 300], 0): "that is the factor before the deal. Change the prizes.",
            _factor([700, 300], 100): "the loss is right, but the prizes are still the old ones.",
            _factor([600, 300], 100): "third prize is missing from the list of prizes.",
        },
        within=0.006,
    )


def why_no_guarantee() -> Choice:
    return Choice(
        "c",
        {
            "a": "the solver's error is a few cents at most. The leader's loss is many dollars.",
            "b": "you lost money too. At an equilibrium nobody gains by being the only one to change.",
            "c": "the guarantee needs two players and a fixed sum. Here both of you can lose to the third.",
        },
    )
