"""What "PKO Versus Classic: Preflop RFI Range Comparisons" says of bubble factors, set against lesson 07."""

import pandas as pd

from gtolab.course.opens import BUBBLE, EARLY, UNEVEN
from gtolab.course.stages import EVENT, STAGES
from gtolab.money import Table, bubble_factors, risk_premium

SIMILAR, MUCH_LOWER = 0.1, 0.2  # falls of a bubble factor from the classic to the PKO
SIZES = ["big"] * 2 + ["middle"] * 4 + ["short"] * 2  # of the uneven stacks, from the largest down


def _equal_stacks() -> pd.DataFrame:
    """The factor by stage, and by the stakes of `Tournament.causes`."""
    table, rows = Table([30] * 8), {}
    for left in STAGES.values():
        causes = EVENT.causes(table, left).items()
        rows[f"{left} left"] = {name: bubble_factors(table, each)["BB"]["SB"] for name, each in causes}
    return pd.DataFrame(rows).T


def _falls(left: int) -> pd.DataFrame:
    """A row for each pair of the uneven stacks."""
    table = Table(UNEVEN)
    classic, pko = (bubble_factors(table, event.stakes(table, left)) for event in (EVENT.classic(), EVENT))
    size = dict(zip(pd.Series(UNEVEN, table.seats).sort_values(ascending=False).index, SIZES, strict=True))
    rows = [
        (
            classic[rival][seat] - pko[rival][seat],
            table.covers(seat, rival),
            f"{size[seat]} against {size[rival]}",
        )
        for seat in table.seats
        for rival in table.seats
        if rival != seat
    ]
    return pd.DataFrame(rows, columns=["fall", "covers", "sizes"])


def _by_stage(name: str, figures: "pd.Series[float]", style: str) -> str:
    stages = ", ".join(f"{figure:{style}} with {stage}" for stage, figure in figures.items())
    return f"The {name} is {stages}.".replace("-", "−")


def _span(falls: "pd.Series[float]") -> str:
    return f"They are {falls.min():.2f} to {falls.max():.2f} lower in the PKO."


def factor_claims() -> pd.DataFrame:
    """A row for each claim, with the verdict and our figures."""
    equal, early, late = _equal_stacks(), _falls(EARLY), _falls(BUBBLE)
    premiums, gaps = risk_premium(equal["PKO"]), equal.rsub(equal["classic"], axis=0)
    before, near, gap = premiums[:-1], premiums[-1:], gaps["PKO"]
    growth = gaps.iloc[-1] - gaps.iloc[0]
    causes = growth[["heads grow", "smaller prizes"]]
    covering, covered = early["fall"][early["covers"]], early["fall"][~early["covers"]]
    by_size = late.groupby("sizes")["fall"].mean()
    claims = [  # the claim, the tests that it must pass, and our figures
        ("The risk premium is negative before the bubble", before < 0, _by_stage("premium", before, "+.1%")),
        ("Near the bubble it is positive", near > 0, _by_stage("premium", near, "+.1%")),
        ("The gap to a classic grows as the event goes on", gap.diff()[1:] > 0, _by_stage("gap", gap, ".2f")),
        (
            "Bigger bounties and smaller prizes both widen it",
            causes > growth["neither"],
            f"It grows by {causes.iloc[0]:.2f} with bigger bounties alone, by {causes.iloc[1]:.2f} with "
            f"smaller prizes alone, and by {growth['neither']:.2f} with neither.",
        ),
        ("With 75% left, covered players' factors hardly change", covered.abs() < SIMILAR, _span(covered)),
        ("Covering players' factors are much lower", covering > MUCH_LOWER, _span(covering)),
        ("Near the bubble, every factor is lower", late["fall"] > 0, _span(late["fall"])),
        (
            "They fall most for big stacks against middle stacks",
            by_size[["big against middle"]] == by_size.max(),
            f"Those fall by {by_size['big against middle']:.2f}. The most is {by_size.max():.2f}, "
            f"for {by_size.idxmax()} stacks.",
        ),
    ]
    rows = [
        (claim, "holds" if true.all() else "holds in part" if true.any() else "does not hold", figures)
        for claim, true, figures in claims
    ]
    return pd.DataFrame(rows, columns=["The article says", "Verdict", "We find"])
