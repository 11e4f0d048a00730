"""Exercises of lesson 10."""

from gtolab.course.feedback import Choice, Function, Number


def equity_from_three_ends() -> Number:
    fold, win, lose = 500, 800, 300
    return Number(
        (fold - lose) / (win - lose),
        "Losing costs $200 of the $500 that lie between losing and winning.",
        {
            fold / win: "that treats a loss as worth nothing. You still hold $300 after it.",
            (win - fold)
            / (win - lose): "that is how often you may lose. The question is how often you must win.",
            (fold - lose)
            / (win - fold): "that is the risk over the reward. Divide the risk by both together.",
        },
        unit="%",
    )


def whole_head() -> Function:
    return Function(
        lambda shown, cash_share: shown / cash_share,
        [(80, 0.5), (12.5, 0.5), (30, 0.75), (20, 1)],
        "the cash is a share of the head, so the head is the cash divided by that share.",
        {
            lambda shown, cash_share: shown * cash_share: "that halves the bounty a second time.",
            lambda shown, cash_share: 2 * shown: "that holds only when exactly half is paid in cash.",
            lambda shown, cash_share: shown: "that is still the cash alone. The head is bigger.",
        },
    )


def what_the_verdict_rests_on() -> Choice:
    return Choice(
        "b",
        {
            "a": "one board says nothing about a call that wins four times in ten.",
            "b": "everyone shoves aces. Only a pattern over many hands should change your range for him.",
            "c": "you could not see his cards. A call is judged against all that he might hold.",
        },
    )
