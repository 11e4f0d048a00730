"""Lesson 12's chart pack: one PDF of opening, defending and re-shove charts for the reader's own event.

A depth is the effective stack. For each depth and opener there are two uneven tables: at one the opener
covers everyone behind, and at the other everyone behind covers the opener.
"""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import ipywidgets

from gtolab.errors import InputError
from gtolab.games import Game, Solution, preflop
from gtolab.games.batches import ALL_CORES, explained, run_batch
from gtolab.games.saving import from_bytes, to_bytes
from gtolab.money import Table, Tournament
from gtolab.money.amounts import amount, whole
from gtolab.readers.boxes import read_number
from gtolab.solver.progress import report
from gtolab.trees.actions import Line
from gtolab.views import chart_book, choice, download, note, table_view, text
from gtolab.views.widgets.explorer import EXPLORERS, Explorer

MOST_DEPTHS, SHALLOWEST, DEEPEST = 6, 5, 100
# Stacks as multiples of the depth, from the last seat back.
AROUND = (1, 1.1, 0.9, 1.05, 0.85, 1.15, 0.95, 1.2, 0.8)
DEEPER = (1.35, 1.15, 1.7, 1.25, 1.5, 1.2, 1.8, 1.3, 1.4)
FOLDED = (0.7, 1.6, 0.5, 1.2, 0.9, 2, 0.6, 1.4, 0.8)
COVERING = 1.5  # the opener's stack, where it covers
FORMATS = {
    "PKO": {"bounty_share": 0.5},
    "classic": {"bounty_share": 0},
    "mystery": {"bounty_share": 0.5, "knockout": "mystery"},
}
ANTES = {
    "big-blind ante, 1 bb": {"big_blind_ante": 1},
    "0.1 bb each": {"ante": 0.1},
    "0.125 bb each": {"ante": 0.125},
    "0.15 bb each": {"ante": 0.15},
    "none": {},
}


def pack_games(
    event: Tournament, left: int, seats: int, ante: dict[str, Any], depths: list[float]
) -> dict[str, Game]:
    """Each page's title and game. Every seat has the stage's average bounty."""
    games, seats = {}, min(seats, left)
    for depth in depths:
        for opener in range(seats - 1):
            for role, own, behind in (("covering", COVERING, AROUND), ("covered", 1, DEEPER)):
                shares = [*FOLDED[:opener], own, *reversed(behind[: seats - 1 - opener])]
                table = Table([round(depth * share, 1) for share in shares], **ante)
                game = preflop(table, event.stakes(table, left), first=table.seats[opener])
                others = "covered" if role == "covering" else "covering"
                games[f"{depth:g} bb: {table.seats[opener]} opens {role}, the rest are {others}"] = game
    return games


def pack_lines(solution: Solution) -> list[Line]:
    """The open, each seat's answer to it, and the opener's answer to a re-shove from the BB."""
    game = solution.game
    start = game.start_line
    line, lines = (*start, "raise" if "raise" in game.actions(*start) else "shove"), [start]
    while "fold" in game.actions(*line):
        lines.append(line)
        line = (*line, "fold")
    if "shove" not in lines[-1] and "shove" in game.actions(*lines[-1]) and game.actions(*lines[-1], "shove"):
        lines.append((*lines[-1], "shove"))
    return lines


def _solved(game: Game) -> bytes:
    """In a worker. The solve is kept on disk, so a pack that was stopped goes on from here."""
    return to_bytes(game.solve().results, lean=True)


class ChartPack(Explorer):
    """Moving a control stops the work, and withdraws a PDF that was made for other settings."""

    def __init__(self) -> None:
        self.pdf = b""
        self._pressed = False
        self._solutions: dict[Game, Solution] = {}
        self.make = ipywidgets.Button(description="Make the PDF", button_style="primary")
        self.make.on_click(lambda _: self._press())
        self.download = download(
            "charts.pdf", lambda path: path.write_bytes(self.pdf), label="Download the PDF"
        )
        controls = {
            "kind": choice(FORMATS, label="Event"),
            "entrants": text("500"),
            "paid": text("75", label="Places paid"),
            "left": text("250", label="Players left"),
            "seats": choice([6, 7, 8, 9], start=8),
            "ante": choice(ANTES),
            "depths": text("15, 25, 40", label="Depths (bb)"),
        }
        super().__init__(self._page, controls, follows_drag=False, name="chart pack")
        self.screen.drafts = False  # what it shows while it works is no rough answer
        self.widget.children = (*self.widget.children, self.make, self.download)

    def _press(self) -> None:
        self._pressed = True
        self.refresh()

    def _page(
        self,
        kind: dict[str, Any],
        entrants: str,
        paid: str,
        left: str,
        seats: int,
        ante: dict[str, Any],
        depths: str,
    ) -> Any:
        pressed, self._pressed, self.pdf = self._pressed, False, b""
        self._offer(self.make)
        counts = {"entrants": entrants, "places paid": paid, "players left": left}
        field, places, remaining = (
            whole(read_number(typed, f"the {name}"), f"The number of {name}", 1, 1_000_000)
            for name, typed in counts.items()
        )
        event = Tournament(field, 100, places, **kind)
        games = pack_games(event, remaining, seats, ante, _read_depths(depths))
        title, game = next(iter(games.items()))
        words = (
            f"{len(games)} tables to solve, such as this one, at up to a minute each. The buy-in is "
            "put at $100, which changes no range. If you stop, the next try goes on from there."
        )
        preview = [table_view(game, title=title), note(words, beside=True)]
        return self._making(games, preview) if pressed else preview

    def _offer(self, button: Any) -> None:
        for each in (self.make, self.download):
            each.layout.display = None if each is button else "none"

    def _making(self, games: dict[str, Game], preview: list[Any]) -> Iterator[Any]:
        stop, problems, made = Event(), list[str](), list[bytes]()
        worker = Thread(target=self._work, args=(games, stop, problems, made), daemon=True)
        worker.start()
        self._offer(None)
        try:
            yield preview
            while worker.is_alive():
                done = sum(game in self._solutions for game in games.values())
                words = f"Solved {done} of {len(games)} tables" if done < len(games) else "Drawing the charts"
                report(done / (len(games) + 1), words)
                time.sleep(0.2)
                yield None
        finally:
            stop.set()
            self._offer(self.make)
        if problems:
            raise InputError(f"{problems[0]} Press the button to try the rest again.")
        (self.pdf,) = made
        self._offer(self.download)
        yield [preview[0], note(f"Your pack is ready, with the charts of {len(games)} tables.", beside=True)]

    def _work(self, games: dict[str, Game], stop: Event, problems: list[str], made: list[bytes]) -> None:
        jobs = {title: (game,) for title, game in games.items() if game not in self._solutions}
        try:
            for title, outcome in run_batch(_solved, jobs, ALL_CORES, stop):
                if isinstance(outcome, Exception):
                    problems.append(f"{title}: {explained(outcome)}")
                else:
                    self._solutions[games[title]] = Solution(from_bytes(outcome, title))
            if not (stop.is_set() or problems):
                with TemporaryDirectory() as folder:
                    pages = {title: self._solutions[game] for title, game in games.items()}
                    made.append(chart_book(pages, Path(folder, "charts.pdf"), lines=pack_lines).read_bytes())
        except Exception as error:  # nothing else would tell the reader
            problems.append(explained(error))


def _read_depths(typed: str) -> list[float]:
    """Each depth once, the shallowest first.

    >>> _read_depths("40, 12.5 bb; 25")
    [12.5, 25.0, 40.0]
    """
    pieces = re.split(r"[,;\s]+", re.sub("(?i)bb", "", typed).strip(" ,;"))
    depths = {
        amount(read_number(piece, "a depth"), "A depth, in bb,", SHALLOWEST, DEEPEST) for piece in pieces
    }
    if len(depths) > MOST_DEPTHS:
        raise InputError(f"That is {len(depths)} depths. A pack takes up to {MOST_DEPTHS}.")
    return sorted(depths)


def chart_pack() -> ChartPack:
    """The controls that make a PDF of charts for an event, a stage and some depths. End a cell with it."""
    EXPLORERS.append(pack := ChartPack())
    return pack
