"""Exercises of lesson 16."""

from gtolab.course.feedback import Choice, Number


def _geometric(stack_to_pot: float, streets: int) -> float:
    return float(((1 + 2 * stack_to_pot) ** (1 / streets) - 1) / 2)


def geometric_size() -> Number:
    return Number(
        _geometric(4, 2),
        "You bet 10 bb into 10 bb, and then your last 30 bb into 30 bb.",
        {_geometric(4, 3): "that is the size for three streets, and only two are left."},
        unit="%",
    )


def three_streets() -> Number:
    return Number(
        _geometric(6, 3),
        "The pot grows from 1 to 13, by the same factor on each street.",
        {_geometric(6, 2): "that is the size for two streets."},
        unit="%",
        within=0.01,
    )


def why_bet_the_draw() -> Choice:
    return Choice(
        "a",
        {
            "a": "it folds out hands that beat it, and it has outs to the best hand against those that call.",
            "b": "a flush draw mostly blocks other draws, which is a small matter here.",
            "c": "a draw is behind any pair right now.",
        },
    )
