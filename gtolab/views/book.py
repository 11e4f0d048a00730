"""Solutions as a PDF to print: six grids of one size to a page, under the table and the stage."""

import io
import os
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from gtolab.cards.hands import HANDS
from gtolab.errors import InputError
from gtolab.files import write_whole
from gtolab.games import Game, Solution
from gtolab.money import PKO, Classic
from gtolab.money.display import chips, ladder_text, money
from gtolab.text import quote
from gtolab.trees.actions import Line, kind_of
from gtolab.views.panels.cautions import cautions
from gtolab.views.panels.decisions import action_text
from gtolab.views.panels.grids import by_hand
from gtolab.views.panels.tables import title_of

Style = tuple[str, str]  # a colour and a hatch

# Lengths are millimetres from the top left corner of an A4 page.
PAGE, MARGIN, HEADER = (210, 297), 14, 36
CELL, COLUMNS, ROWS, ACROSS, DOWN = 5.1, 2, 3, 93, 82
LEAST_CHANCE = LEAST_REACH = 0.01
MOST_PAGES = 200
HARDLY_PLAYED = 0.005  # as a share of the hands that could make a bet
# The course's hues, spread in lightness for a grey printer, yet all light enough for black type.
# Kinds that can meet at one decision differ by at least 40 of 255 greys.
FILLS = {
    "shove": "#d9531e",
    "raise": "#fbd568",
    "bet": "#fbd568",
    "call": "#72b4e8",
    "limp": "#ac98df",
    "check": "#74bdb4",
    "fold": "#ffffff",
}
GREY = "#8c8c8c"
HATCHES = ("", "//////", "\\\\\\\\\\\\", "......", "------", "||||||")  # for a seat's further raises


def chart_book(
    solutions: Solution | Iterable[Solution] | Mapping[str, Solution],
    path: str | os.PathLike[str],
    *,
    lines: Iterable[Line] | Callable[[Solution], Iterable[Line]] | None = None,
) -> Path:
    """Write one solution, a list of them, or a dict of titles and solutions to a PDF, and return its path.

    Each gets every decision that comes up in at least 1% of deals, unless `lines` lists others or is a
    function of the solution that does.
    """
    from matplotlib.backends.backend_pdf import PdfPages  # here, so that no lesson waits for it

    if Path(path).suffix.lower() != ".pdf":
        raise InputError(f"A chart book is a PDF, and {quote(path)} does not end in .pdf.")
    listed = lines if lines is None or callable(lines) else list(lines)
    pages = []
    for title, solution in _titled(solutions):
        chosen = list(listed(solution) if callable(listed) else listed or _common_lines(solution))
        chosen = [
            solution.game.decision(*([line] if isinstance(line, str) else line)).line for line in chosen
        ]
        for start in range(0, len(chosen), COLUMNS * ROWS):
            pages.append((title, solution, chosen[start : start + COLUMNS * ROWS]))
    if not 0 < len(pages) <= MOST_PAGES:
        raise InputError(f"This book would have {len(pages):,} pages. Choose enough for 1 to {MOST_PAGES}.")
    file = io.BytesIO()
    with PdfPages(file, metadata={"Title": "Chart book", "Creator": "gtolab", "CreationDate": None}) as pdf:
        for number, (title, solution, chosen) in enumerate(pages, 1):
            pdf.savefig(_page(title, solution, chosen, f"{number} of {len(pages)}"))
    write_whole(Path(path), file.getvalue())
    return Path(path)


def _titled(solutions: Any) -> list[tuple[str, Solution]]:
    if isinstance(solutions, Mapping):
        pairs = [(str(title), solution) for title, solution in solutions.items()]
    else:
        pairs = [("", each) for each in (solutions if isinstance(solutions, Iterable) else [solutions])]
    for _, solution in pairs:
        if not hasattr(solution, "strategy"):
            raise InputError(f"{quote(solution)} is not a solution. Give what a game's solve() returns.")
    return [(title or title_of(solution.game), solution) for title, solution in pairs]


def _common_lines(solution: Solution) -> list[Line]:
    """The first-in decisions by seat, then the replies to each opener, then the later rounds."""
    game, found = solution.game, []
    waiting: list[Line] = [()]
    while waiting:
        line = waiting.pop()
        actions = game.actions(*line)
        if (
            actions
            and not game.node(*line).deals
            and (set(line) <= {"fold"} or solution.chance(*line) >= LEAST_CHANCE)
        ):
            if len(actions) > 1:
                found.append(line)
            waiting += [(*line, action) for action in actions]

    def order(line: Line) -> tuple[Any, ...]:
        plays = [(turn, action) for turn, action in enumerate(line) if action != "fold"]
        return len(plays), plays, len(line)

    return sorted(found, key=order)


def _setting(game: Game) -> list[str]:
    """The stacks, the bounties and the stage, in sentences."""
    table, stakes = game.table, game.stakes.underlying
    seats = [
        f"{seat}\xa0{chips(round(stack, 1))}\xa0bb"
        for seat, stack in zip(table.seats, table.stacks, strict=True)
    ]
    for place, bounty in enumerate(getattr(stakes, "bounties", ())):
        seats[place] += f"\xa0({money(bounty, stakes.unit)})"
    stage = [f"Ante {chips(table.ante)} bb each."] if table.ante else []
    if table.big_blind_ante:
        stage.append(f"Big-blind ante {chips(table.big_blind_ante)} bb.")
    if isinstance(stakes, Classic | PKO):
        left = len(table.seats) + len(stakes.field)
        stage.append(f"{left:,} players left. Prizes {ladder_text(stakes.prizes, stakes.unit)}.")
        if stakes.field:
            stage.append(f"Other tables average {np.mean(stakes.field):,.1f} bb.")
    else:
        stage.append("Chips only: no prizes or bounties.")
    if isinstance(stakes, PKO):
        stage.append(f"Bounties are shown whole; a knockout pays {stakes.cash_share:.0%} in cash.")
    return [",  ".join(seats), " ".join([*stage, *cautions(game)])]


def _write(axes: Axes, x: float, y: float, text: str, size: float, **style: Any) -> None:
    style.setdefault("va", "top")
    axes.text(x, y, text, size=size, color="black", parse_math=False, **style)


def _page(title: str, solution: Solution, lines: Sequence[Line], number: str) -> Figure:
    figure = Figure(figsize=(PAGE[0] / 25.4, PAGE[1] / 25.4))
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, PAGE[0]), ylim=(PAGE[1], 0))
    axes.set_axis_off()
    _write(axes, MARGIN, 12, textwrap.shorten(title, 62, placeholder="…"), 13, weight="bold")
    setting = [row for sentence in _setting(solution.game) for row in textwrap.wrap(sentence, 118)]
    _write(axes, MARGIN, 19, "\n".join(setting), 8, linespacing=1.35)
    for place, line in enumerate(lines):
        _chart(axes, MARGIN + place % COLUMNS * ACROSS, HEADER + place // COLUMNS * DOWN, solution, line)
    gap = max(solution.accuracy, solution.tolerance or 0)
    foot = f"{title_of(solution.game)}, within {gap:.2g} bb of equilibrium. Sizes are in big blinds. "
    foot += "A blank cell's hand hardly ever gets there."
    _write(axes, MARGIN, PAGE[1] - 12, foot, 6.5)
    _write(axes, PAGE[0] - MARGIN, PAGE[1] - 12, number, 6.5, ha="right")
    return figure


def _styles(actions: Iterable[str]) -> dict[str, Style]:
    """Each action's look, the most aggressive first."""
    styles = {}
    for kind, colour in FILLS.items():
        for rank, action in enumerate(action for action in actions if kind_of(action) == kind):
            styles[action] = colour, HATCHES[rank % len(HATCHES)]
    return styles


def _fill(axes: Axes, boxes: Iterable[Sequence[float]], style: Style, outline: float = 0) -> None:
    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in boxes]
    shapes = PolyCollection(corners, facecolor=style[0], hatch=style[1], edgecolor=GREY, linewidth=outline)
    axes.add_collection(shapes, autolim=False)


def _chart(axes: Axes, left: float, top: float, solution: Solution, line: Line) -> None:
    """One decision: its heading, its grid, and its legend to the right."""
    game, side, (strategy, _, reach) = solution.game, 13 * CELL, by_hand(solution, line)
    heading = textwrap.fill(game.describe(*line), 52, max_lines=2, placeholder="…")
    _write(axes, left, top + 5.5, heading, 8, weight="bold", va="bottom")
    top += 7
    bets = [turn for turn, action in enumerate(line) if action != "fold"]
    if bets and solution.frequencies(*line[: bets[-1]])[line[bets[-1]]] < HARDLY_PLAYED:
        _write(
            axes,
            left,
            top + side + 1,
            "The solver hardly ever plays this line, so the chart is a guess.",
            6.5,
        )
    there = reach >= LEAST_REACH * reach.max()  # whole cells, since a part left white would read as a fold
    rows, columns = np.divmod(np.arange(169), 13)
    starts, frequencies = left + columns * CELL, solution.frequencies(*line)
    tops = top + rows * CELL
    for place, (action, style) in enumerate(_styles(list(strategy.columns)).items()):
        widths = strategy[action].to_numpy() * CELL
        boxes = np.column_stack([starts, tops, widths, np.full(169, CELL)])
        _fill(axes, boxes[there & (widths > 0.005 * CELL)].tolist(), style)
        starts = starts + widths
        _fill(axes, [(left + side + 2, top + 8 * place, 4, 5.5)], style, outline=0.4)
        words = f"{action_text(game, *line, action)}\n{frequencies[action]:.1%}"
        _write(axes, left + side + 7, top + 8 * place, words, 7)
    marks = np.arange(14) * CELL
    rules = [[(left + mark, top), (left + mark, top + side)] for mark in marks]
    rules += [[(left, top + mark), (left + side, top + mark)] for mark in marks]
    axes.add_collection(LineCollection(rules, colors=GREY, linewidths=0.3), autolim=False)
    for hand in np.flatnonzero(there):
        x, y = left + (columns[hand] + 0.5) * CELL, top + (rows[hand] + 0.5) * CELL + 0.7
        _write(axes, x, y, HANDS[hand], 5.6, ha="center", va="baseline")
