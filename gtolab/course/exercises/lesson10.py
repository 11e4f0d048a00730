"""Exercises of lesson 10."""

from gtolab.course.feedback import Choice, Function, Number
from gtolab.money import icm


def equity_from_three_ends() -> Number:
    fold, win, lose = 500, 800, 300
    risk, swing = fold - lose, win - lose
    return Number(
        risk / swing,
        "Losing costs $200 of the $500 that lie between losing and winning.",
        {
            fold / win: "that treats a loss as worth nothing. You still hold $300 after it.",
            (win - fold) / swing: "that is how often you may lose. The question is how often you must win.",
            risk / (win - fold): "that is the risk over the reward. Divide the risk by both together.",
            risk / win: "the $200 at risk is right. Divide it by the gap between winning and losing.",
        },
        unit="%",
    )


def whole_head() -> Function:
    return Function(
        lambda shown, cash_share: shown / cash_share,
        [(80, 0.5), (12.5, 0.5), (30, 0.75), (20, 0.8)],
        "the cash is a share of the bounty, so the whole is the cash divided by that share.",
        {
            lambda shown, cash_share: shown * cash_share: "that halves the bounty a second time.",
            lambda shown, cash_share: 2 * shown: "that holds only when exactly half is paid in cash.",
            lambda shown, cash_share: shown / (1 - cash_share): "that divides by the share not paid in cash.",
            lambda shown, cash_share: shown: "that is still the cash alone. The whole bounty is bigger.",
        },
    )


def _needed(bounty: float) -> float:
    """In the lesson's second explorer, with this bounty on Rook."""
    prizes = [1400, 1400, 900, 680, 500, 370, 270, 200, 150, 150, 120, 120]

    def worth(you: float, rook: float, cash: float = 0) -> float:
        stacks = [you, rook, 23.875, 40.875, 16.875, 27.375] + [24] * 6
        return float(icm(stacks, prizes)[0]) + cash + you / sum(stacks) * (1100 + bounty - cash)

    fold, win, lose = worth(31.875, 14.125), worth(46, 0, bounty / 2), worth(21, 25)
    return (fold - lose) / (win - lose)


def twice_the_bounty() -> Number:
    return Number(
        _needed(320),
        "Winning pays $80 more in cash, and losing costs much the same.",
        {
            _needed(160): "that is the real hand, in the grey bar. Read the blue one.",
            _needed(80): "that is with a bounty of $80, where the explorer opens. Set it to $320.",
        },
        unit="%",
    )


def aces_at_the_showdown() -> Choice:
    return Choice(
        "a",
        {
            "a": "everyone shoves aces. Only a pattern over many hands should change your range for him.",
            "b": "this call loses about six times in ten even when it is right, so one loss says nothing.",
            "c": "you could not see his cards. A call is judged against all that he might hold.",
        },
    )
