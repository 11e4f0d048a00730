"""Exercises of lesson 04."""

from gtolab import Range, equities
from gtolab.course.feedback import Choice, Function, Number


def edge_of_the_steal() -> Number:
    raise_to = 2.2
    edge = 1.5 / (raise_to + 1)
    return Number(
        edge,
        "Compared with folding, the steal risks 1.7 bb to win 1.5 bb, whatever the stacks.",
        {
            1 - edge: "that is how often the BB must fold. The question asks how often the BB can shove.",
            1.5 / 3.5: "that is the answer for a raise to 2.5 bb. A smaller raise risks less.",
            1 / (raise_to + 1): "that is where the raise breaks even. It only has to beat a fold, "
            "which loses 0.5 bb.",
            1.5 / (raise_to + 1.5): "the raise includes your small blind, which a fold loses too. "
            "Only 1.7 bb more is at risk.",
        },
        unit="%",
    )


def price_with_antes() -> Function:
    return Function(
        lambda stack, raise_to, ante: (stack - raise_to - ante) / (2 * stack),
        [(10, 2.5, 0.125), (20, 2, 0.25), (6, 3, 0.5)],
        "your ante is in the pot already, so the call costs less and the final pot is the same.",
        {
            lambda stack, raise_to, ante: (stack - raise_to) / (2 * stack): (
                "you have not used the ante yet. What is left of your stack after the ante and the raise?"
            ),
            lambda stack, raise_to, ante: (stack - raise_to) / (2 * stack + 2 * ante): (
                "the antes come out of the stacks, so the final pot is still 2S. It is the call that shrinks."
            ),
            lambda stack, raise_to, ante: (stack - raise_to - ante) / (2 * stack + 2 * ante): (
                "the cost of the call is right, but the antes come out of the stacks: the pot is still 2S."
            ),
            lambda stack, raise_to, ante: (stack - raise_to - ante) / (2 * stack - 2 * ante): (
                "the cost of the call is right, but the winner takes the antes too: the pot is still 2S."
            ),
            lambda stack, raise_to, ante: (stack - raise_to - 2 * ante) / (2 * stack): (
                "only your own ante comes out of your stack."
            ),
        },
    )


def why_raise_everything() -> Choice:
    return Choice(
        "c",
        {
            "a": "32o has about 30% equity and needs 37.5%, so it folds to the shove.",
            "b": "look at node C: with 32o the raise leaves less than the 10 bb that you started with.",
            "c": "a fold gives up 0.5 bb for certain, and the raise gives up a little less.",
            "d": "this BB never adjusts, so there is nothing to hide. Each hand has to pay its own way.",
        },
    )


def calls_against_a_tight_shove() -> Number:
    def calls(shoves: str) -> float:
        return Range(equities(shoves) > (10 - 2.5) / (2 * 10)).combos

    return Number(
        calls("TT+, AQ+"),
        "The price has not moved, but far fewer hands have 37.5% against this range.",
        {
            718: "that is against the article's BB. Type the new range, and press Enter.",
            1326: "that is what you raise. Count the calls.",
        },
        unit="combos",
        within=0,
    )
