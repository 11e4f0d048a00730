"""Play a matrix game, round by round, against an opponent who adapts. The payoffs are chances of winning."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from functools import partial
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from gtolab.errors import InputError
from gtolab.saddle import TIE, MatrixGame
from gtolab.views import data_table, headline, line_chart, note, show
from gtolab.views.panels.page import Bundle, Page
from gtolab.views.widgets.kept import Kept
from gtolab.views.widgets.screen import Screen
from gtolab.views.widgets.snapshots import Snapshot

MEMORY = 8  # rounds: few enough that a reader sees the opponent change its mind, and can lead it on
BATCH = 200


@dataclass(frozen=True)
class PlayedGame:
    row: int
    column: int
    won: bool


class Match:
    """The rounds so far, with the reader on the rows.

    >>> match = Match(MatrixGame([[0.2, 1.0], [0.6, 0.4]]), seed=1)
    >>> match.play([1, 1, 1, 0, 0])
    >>> [played.column for played in match.rounds[1:]]
    [1, 1, 1, 0]
    """

    def __init__(self, game: MatrixGame, seed: int | None = None) -> None:
        if not isinstance(game, MatrixGame):
            raise InputError(f"{game!r:.60} is not a game. Try MatrixGame([[0.2, 1.0], [0.6, 0.4]]).")
        self.chances = game.payoffs.to_numpy()  # row, column
        if len(impossible := self.chances[(self.chances < 0) | (self.chances > 1)]):
            raise InputError(
                f"{impossible[0]:g} is not a chance of winning. Use 0 to 1, such as 0.6 for 60%."
            )
        self.saddle = game.solve()
        self.random = np.random.default_rng(seed)
        self.rounds: list[PlayedGame] = []

    def remembered(self) -> list[int]:
        return [played.row for played in self.rounds[-MEMORY:]]

    def reply(self) -> int:
        """A best response to the rounds that the opponent remembers. It never sees the move to come."""
        if not self.rounds:
            return int(self.random.choice(len(self.saddle.column), p=self.saddle.column))
        conceded = self.chances[self.remembered()].mean(axis=0)
        return int(self.random.choice(np.flatnonzero(conceded <= conceded.min() + TIE)))

    def play(self, rows: Sequence[int]) -> None:
        for row in rows:
            column = self.reply()
            self.rounds.append(
                PlayedGame(row, column, bool(self.random.random() < self.chances[row, column]))
            )

    def play_equilibrium(self, rounds: int) -> None:
        self.play(self.random.choice(len(self.chances), rounds, p=self.saddle.row).tolist())

    def averages(self) -> "pd.Series[float]":
        """The mean chance of winning up to each round: the score without the luck of the fights."""
        chances = [self.chances[played.row, played.column] for played in self.rounds]
        return pd.Series(chances, pd.RangeIndex(1, len(chances) + 1), float).expanding().mean()


def _scoreboard(match: Match, opponent: str) -> Page:
    game, value, rounds, averages = match.saddle.game, match.saddle.value, match.rounds, match.averages()
    figures: dict[str, Any] = {"Rounds": "0", "Won": "0", "Average chance to win": "–"}
    story, title, last = f"{opponent} has chosen in secret. Your move.", f"Can you beat {value:.0%}?", []
    if rounds:
        played, average = rounds[-1], float(averages.iloc[-1])
        yours, theirs = game.rows[played.row], game.columns[played.column]
        figures = {
            "Rounds": f"{len(rounds):,}",
            "Won": f"{sum(each.won for each in rounds):,}",
            "Average chance to win": f"{average:.1%}",
        }
        story = (
            f"You chose {yours} and {opponent} chose {theirs}. Your chance was "
            f"{match.chances[played.row, played.column]:.0%}, and you {'won' if played.won else 'lost'}."
        )
        gap = round(100 * (average - value), 1)
        standing = f"{abs(gap):.1f} points {'above' if gap > 0 else 'below'}" if gap else "level with"
        title, last = f"You are {standing} the equilibrium", [(yours, theirs)]
    seen = match.remembered()
    memory = ", ".join(f"{name} ×{seen.count(row)}" for row, name in enumerate(game.rows) if row in seen)
    habits = {f"always {name}": low for name, low in game.payoffs.min(axis=1).items() if low < value - TIE}
    chart = line_chart(
        averages,
        title=title,
        x="Round",
        y="Average chance to win so far",
        x_format=",.0f",
        y_format=".0%",
        x_range=(0, max(10, len(rounds))),
        y_range=(0, 1),
        y_marks={f"{name}: {level:.0%}": level for name, level in {"equilibrium": value, **habits}.items()},
        points={"": (len(rounds), averages.iloc[-1])} if rounds else None,
    )
    table = data_table(
        game.payoffs,
        title="Your chance to win",
        subtitle=f"{opponent} remembers: {memory or 'nothing yet'}",
        format=".0%",
        heat=(0, 1),
        highlight=last,
    )
    return show(headline(figures), note(story), chart, table)


class Scoreboard:
    """A match, with a button for each of the reader's strategies."""

    def __init__(self, match: Match, opponent: str) -> None:
        self.match, self.opponent, self.screen = match, opponent, Screen()
        names = match.saddle.game.rows
        moves = [self._button(name, partial(match.play, [row])) for row, name in enumerate(names)]
        for move in moves:
            move.button_style = "primary"
        batch = self._button(f"{BATCH} rounds of the equilibrium mix", partial(match.play_equilibrium, BATCH))
        reset = self._button("Reset", match.rounds.clear).add_class("gtolab-reset")
        self.buttons = [*moves, batch, reset]
        choices = ipywidgets.Box([*moves, batch], layout={"flex_flow": "row wrap"})
        bar = ipywidgets.Box([choices, reset]).add_class("gtolab-bar").add_class("mathjax_ignore")
        self.widget = ipywidgets.Box([bar, self.screen]).add_class("gtolab-explorer").add_class("gtolab-fit")
        self._kept, self._key = Kept("play_rounds"), str(match.chances.tolist())  # a score for each game
        Snapshot(self._repr_mimebundle_, self.screen)
        self._act(lambda: None)

    def _button(self, label: str, action: Callable[[], None]) -> Any:
        button = ipywidgets.Button(description=label, layout={"width": "auto", "padding": "0 16px"})
        button.on_click(lambda _: self._act(action))
        return button

    def _act(self, action: Callable[[], None]) -> None:
        def play_on(work: dict[str, Any]) -> None:
            """From the rounds that are kept, since another window may have played some."""
            self.match.rounds[:] = [PlayedGame(*played) for played in work.pop(self._key, [])]
            action()
            if self.match.rounds:
                work[self._key] = [astuple(played) for played in self.match.rounds]

        def step() -> Page:
            before = list(self.match.rounds)
            if not self._kept.change(play_on):
                self.match.rounds[:] = before
                action()
            return _scoreboard(self.match, self.opponent)

        self.screen.run(step)

    def __repr__(self) -> str:
        return repr(self.screen.page)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return self.screen.page.bundle(self.widget)


def play_rounds(game: MatrixGame, *, opponent: str = "Your opponent", seed: int | None = None) -> Scoreboard:
    """Buttons to play the rows of a game, against an opponent who best-responds to your last eight rounds.

    The payoffs are your chances of winning a round. A `seed` fixes the luck. End a cell with it.

    >>> print(repr(play_rounds(MatrixGame([[0.2, 1.0], [0.6, 0.4]]), opponent="Protoss")).splitlines()[1])
    Protoss has chosen in secret. Your move.
    """
    return Scoreboard(Match(game, seed), opponent)
