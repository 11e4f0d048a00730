"""Exercises of lesson 09."""

from gtolab.course.feedback import Choice, Number
from gtolab.course.opens import BUBBLE, EARLY, UNEVEN, both_formats
from gtolab.course.stored import look_up
from gtolab.games import Game


def shove_when_covered() -> Number:
    calls, equity, fold = 0.5, 0.35, 19
    shove = (1 - calls) * 21.5 + calls * equity * 40
    return Number(
        shove - fold,
        "with no bounty to win and only half of the hands folding, the shove loses.",
        {
            shove + calls * equity * 10 - fold: "you counted a bounty, but a covered player cannot win one.",
            shove: "that is your stack after shoving. Take off the 19 bb that a fold keeps.",
            shove - 20: "a fold keeps 19 bb, not 20: the blind and the antes are gone already.",
            fold - shove: "the size is right, but the shove is worth less than the fold, so it is negative.",
        },
        unit="bb",
        within=0.06,
    )


def _plays(game: Game, seat: str) -> float:
    return 1 - float((look_up(game) or game.solve()).frequencies(*game.first_in(seat))["fold"])


def lojack_near_the_bubble() -> Number:
    (_, early), (_, late) = both_formats(UNEVEN, EARLY), both_formats(UNEVEN, BUBBLE)
    return Number(
        _plays(late, "LJ"),
        "four of the five players behind cover it, so it has little bounty to play for.",
        {
            _plays(late, "BTN"): "that is the button. Choose LJ under First in.",
            _plays(early, "BTN"): "that is the button with 150 left. Change Players left and First in.",
        },
        unit="%",
        within=0.007,
    )


def why_the_button_shoves_less() -> Choice:
    return Choice(
        "c",
        {
            "a": "a solver's shove is balanced in either format, and shows nothing.",
            "b": "a bounty that counted for less would bring the PKO closer to the classic, not below it.",
            "c": "a classic's bubble shoves live on the BB's fear, and a PKO takes some of that away.",
        },
    )
