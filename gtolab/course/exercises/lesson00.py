"""The exercise of lesson 00."""

from gtolab.course.feedback import Number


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
