"""A whole range marked at once: what it loses, and with which hands."""

from typing import Any

from gtolab.cards import Range
from gtolab.games import Solution
from gtolab.games.margins import losses, margins
from gtolab.study.judging.grading import grade_range, played
from gtolab.views import headline, heat_grid, strategy_grid, table_view


def range_report(solution: Solution, hands: Range | str, *line: str, answer: bool = True) -> list[Any]:
    """Panels that stand beside a `range_input`. Without the `answer`, only the table and the score."""
    graded, lost = grade_range(solution, hands, *line), losses(solution, *line)
    wrong = (played(solution, hands, *line) > 0) & (lost >= margins(solution, *line))  # hand, action
    mistaken, tight = wrong.any(axis=1), wrong.iloc[:, 0]
    parts = {
        "Lost per 100 spots": graded.share,
        "By folding too much": graded.share[tight],
        "By playing too much": graded.share[mistaken & ~tight],
        "Too close to call": graded.share[~mistaken],
    }
    score = headline({label: 100 * part.sum() for label, part in parts.items()}, format="{:.1f} bb")
    table = table_view(solution, *line)
    if not answer:
        return [table, score]
    worst = ", ".join(sorted(graded.share[mistaken].nlargest(3).index))
    mistakes = heat_grid(
        graded.loss.where(tight, -graded.loss)[mistaken],
        title=f"Most expensive, counting combos: {worst}" if worst else "No clear mistakes",
        subtitle=f"Loss in bb with each hand. Blue should play, orange should {lost.columns[0]}",
        format=lambda loss: f"{abs(loss):.2f}" if abs(loss) < 9.9 else f"{abs(loss):.0f}",
        heat=(-2, 2),
        centre=0,
    ).summarised(f"the worst hand loses {graded.loss.max():.1f} bb")
    equilibrium = strategy_grid(solution, *line, title="The equilibrium")
    return [{"Your mistakes": mistakes, "The equilibrium": equilibrium, "The table": table}, score]
