"""Exercises of lesson 11."""

from gtolab.course.feedback import Choice, Function, Number


def value_lost_by_a_mix() -> Number:
    dollars, rate, folds = 612 - 576, 24, 1 / 3
    return Number(
        folds * dollars / rate,
        "a fold loses 1.5 bb, and you make it one time in three.",
        {
            dollars / rate: "that is what each fold loses, but you fold only one time in three.",
            (1 - folds) * dollars / rate: "the calls are right and lose nothing. Count the folds.",
            folds * dollars: "that is in dollars. Divide by what a big blind is worth.",
            dollars: "that is one fold's loss in dollars. Turn it into big blinds, and count how often.",
        },
        unit="bb",
        within=0.01,
    )


def cost_of_a_leak() -> Function:
    return Function(
        lambda loss, combos: 100 * loss * combos / 1326,
        [(0.5, 12), (0.5, 4), (2, 6)],
        "a leak costs its size times how often you are dealt it.",
        {
            lambda loss, combos: 100 * loss / 169: "it still treats every hand as equally likely.",
            lambda loss, combos: 100 * loss * combos / 169: "there are 169 hands, but 1,326 combos.",
            lambda loss, combos: loss * combos / 1326: "that is the cost for one spot. Make it 100.",
        },
    )


def one_hand_misplayed() -> Number:
    loss = 2
    return Number(
        100 * loss * 12 / 1326,
        "a leak costs its size times how often you are dealt it.",
        {
            100 * loss / 169: "hands are not dealt equally often. Count combos, out of 1,326.",
            100 * loss * 16 / 1326: "that counts KJs too. An offsuit hand has 12 combos.",
            100 * loss: "you hold KJo in only a few of the 100 spots.",
        },
        unit="bb",
        within=0.02,
    )


def always_calling_a_mixed_hand() -> Choice:
    return Choice(
        "c",
        {
            "a": "the drill compares what actions are worth, not how often the solver takes them.",
            "b": "if the fold were worth more, the solver would fold every time.",
            "c": "a mix means indifference. Only an opponent who adapts could make you pay.",
        },
    )
