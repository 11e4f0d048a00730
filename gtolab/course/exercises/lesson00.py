"""Exercises of lesson 00."""

from gtolab import Table, raise_shove_fold
from gtolab.course.feedback import Choice, Number


def stack_after_a_steal() -> Number:
    stack, raise_to = 10, 2.5
    return Number(
        stack + 1,
        "Your raise comes back, and you win the big blind. Every exercise in the course works like this one.",
        {
            stack + raise_to: "the 2.5 bb were yours already. You win only what the BB put in.",
            stack + raise_to + 1: "the pot is 3.5 bb, but 2.5 bb of it came out of your own stack.",
            stack + 1.5: "the small blind was part of your 10 bb, so getting it back is no gain.",
            stack - raise_to + 1: "nobody called your raise, so it comes back to you.",
            1: "that is what you won. Add the stack that you started with.",
        },
        unit="bb",
    )


def short_stack_reshoves() -> Number:
    short, opening = (raise_shove_fold(Table([stack, stack])).solve() for stack in (6, 15))
    return Number(
        short.frequencies("raise")["shove"],
        "With short stacks the pot is big compared with the risk, so the BB plays more hands.",
        {
            opening.frequencies("raise")["shove"]: "that is the figure at 15 bb. Drag the slider to 6.",
            short.frequencies()["raise"]: "that is how often the SB raises. Read the BB's grid.",
        },
        unit="%",
        within=0.01,
    )


def reading_exploitability() -> Choice:
    return Choice(
        "a",
        {
            "a": "it says how exactly this game was solved, and nothing more.",
            "b": "a player's winnings are their value. This figure is about what a change of play could add.",
            "c": "at a real table the SB may limp and the BB may call. The figure knows only this game.",
        },
    )
