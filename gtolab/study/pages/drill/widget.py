"""The drill on screen: its controls, a question with its buttons, and the verdict on the hand before."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import traitlets

from gtolab.course.stages import STAGES
from gtolab.errors import InputError, warn
from gtolab.games import Solution
from gtolab.study.pages.drill import own, pages
from gtolab.study.pages.drill.dealing import DrillSpot
from gtolab.study.pages.drill.decks import DECKS
from gtolab.study.pages.drill.questions import Answer, Question
from gtolab.study.pages.drill.rounds import MOST_RETURNS, Round, outline_of
from gtolab.study.pages.drill.scores import Scores, due
from gtolab.study.store import Event
from gtolab.text import quote
from gtolab.trees.actions import kind_of
from gtolab.views import choice, text
from gtolab.views.frontend import PatientWidget, static
from gtolab.views.panels.decisions import action_text
from gtolab.views.theme import ACTIONS, action_colours
from gtolab.views.widgets.explorer import EXPLORERS, Explorer
from gtolab.views.widgets.kept import Kept
from gtolab.views.widgets.screen import Screen

TABLE, MISTAKES, SAVED = "Your table", "Your mistakes", "A saved solution"
DEAL, NEXT, REPLAY, RESTART, SET_UP = "Deal", "Next round", "Replay my mistakes", "Start again", "Set up"
ASIDE = (RESTART, SET_UP)  # small buttons, away from the answers

Button = tuple[str, str, str | None]  # name, label and colour; a small one has no colour


class Settings(NamedTuple):
    game: str
    stage: str  # for one of the reader's own games, its `Source.key`
    seed: str


class Moves(PatientWidget):
    """The buttons. A press names the `offer` that was on screen, so that it cannot answer an unseen hand."""

    _esm = static("moves.js")
    buttons: Any = traitlets.List().tag(sync=True)
    offer = traitlets.Int(0).tag(sync=True)

    def show(self, buttons: list[Button]) -> None:
        with self.hold_sync():
            self.buttons, self.offer = buttons, self.offer + 1


class Drill(Explorer):
    """An explorer with a memory: a round for each game, stage and seed, and the scores of all."""

    def __init__(self, game: str, stage: str, seed: str, only: own.Source | None = None) -> None:
        """With `only`, the drill deals from that alone, under the name of `game`."""
        self.sources: dict[str, own.Source] = (
            {game: only}
            if only
            else {
                TABLE: own.TypedTable(self._moved),
                MISTAKES: own.Mistakes(),
                SAVED: own.SavedSolution(self._moved),
            }
        )
        self.round: Round | None = None
        self.scores, self.moves, self.verdict = Scores(), Moves(), Screen()
        self.moves.on_msg(lambda _, message, __: self._hear(message))
        self._rounds = Kept("drill rounds")
        self._settings = Settings("", "", "")  # those of the round
        self._game = game if game == SAVED and only else ""  # a solution that is given needs no setting up
        self._setting_up = False
        self._pressed: str | None = None
        self._edition = ""  # of the round's source
        controls = {
            "game": choice([game] if only else [*DECKS, *self.sources], start=game),
            "stage": choice(list(STAGES), start=stage),
            "seed": text(seed),
        }
        name = {SAVED: "drill a solution", MISTAKES: "drill a leak"}[game] if only else "drill"
        super().__init__(self._page, controls, follows_drag=False, name=name)
        bar = self.widget.children[0]
        bar.children = bar.children[:1]  # no Reset: "Start again" leaves the controls as they are
        inputs = [source.widget for source in self.sources.values()]
        self.widget.children = (bar, *inputs, self.screen, self.moves.add_class("gtolab-moves"), self.verdict)
        self.widget.add_class("gtolab-drill")

    @property
    def offered(self) -> list[str]:
        return [name for name, _, _ in self.moves.buttons]

    @property
    def private(self) -> bool:
        source = self.sources.get(self.controls["game"].get())
        return bool(source and source.private)

    def deal(self) -> None:
        """Press Deal once the drill is on the page, so that the reader sees its progress."""
        self.screen.soon(lambda: self.press(DEAL))

    def press(self, name: str) -> None:
        """Act on a button, unless it has gone."""
        if name in self.offered:
            self._pressed = name
            self.refresh()

    def _hear(self, message: Mapping[str, Any]) -> None:
        if message["offer"] == self.moves.offer:
            self.press(message["name"])

    def _moved(self) -> None:
        if not self._busy:
            self.moves.show([])  # a click that left the seed's box must not answer the new round's hand
            if (game := self.controls["game"].get()) != self._game and game in self.sources:
                self.screen.html = ""  # or a complaint would stand over another game's hand
        super()._moved()

    def _page(self, game: str, stage: str, seed: str) -> list[Any]:
        pressed, self._pressed = self._pressed, None
        staged = game in DECKS and DECKS[game].staged
        self.controls["stage"].widget.layout.display = None if staged else "none"
        if game != self._game or pressed in (SET_UP, DEAL):
            self._game, self._setting_up = game, game in self.sources and pressed != DEAL
        self._show_inputs(game if self._setting_up else None)
        try:
            if self._setting_up:
                return self._set_up(self.sources[game])
            if game in self.sources:
                stage = self.sources[game].key()
            elif not staged:
                stage = ""
            if (game, stage, seed) != self._settings:
                self._settings, self.round = Settings(game, stage, seed), None
            self._play(pressed)
        except BaseException:  # an interrupted solve too
            self.verdict.run(lambda: None)
            self.moves.show([] if self._setting_up else [*self._aside(), _button(DEAL)])
            raise
        return self._shown()

    def _show_inputs(self, game: str | None) -> None:
        for name, source in self.sources.items():
            source.widget.layout.display = None if name == game else "none"

    def _set_up(self, source: own.Source) -> list[Any]:
        self.round = None
        self.verdict.run(lambda: None)
        panels = source.preview()
        self.moves.show([_button(DEAL)])
        return panels

    def _play(self, pressed: str | None) -> None:
        """Bring the round up to date, and keep it."""
        if self.round is None:
            self.round = self._resumed()
        elif pressed in (NEXT, RESTART):
            number = self.round.number + 1 if pressed == NEXT else 1
            self.round = self._dealt(number)
        elif pressed == REPLAY:
            self.round = self.round.replay()
        elif pressed and pressed != DEAL and self.round.question:
            self.round.answers.append(answer := Answer(self.round.question, pressed))
            self.scores.add(self._settings.game, self._settings.stage, answer)
        if pressed:
            self._rounds.update({" | ".join(self._settings): self.round.state() | {"edition": self._edition}})

    def _spots(self, begun: Sequence[str] = ()) -> list[DrillSpot]:
        game, stage, _ = self._settings
        self.moves.show([])
        if game in DECKS:
            return DECKS[game].spots(STAGES.get(stage, 0))
        if begun:
            return self.sources[game].spots(begun, None)
        answered = [score.question for score in self.scores.read() if score.game == game]
        return self.sources[game].spots(self._due()[:MOST_RETURNS], answered)

    def _dealt(self, number: int) -> Round:
        source = self.sources.get(self._settings.game)
        self._edition = source.edition() if source else ""
        return Round.dealt(self._spots(), self._settings.seed, number, self._due())

    def _due(self) -> list[str]:
        return due(self.scores.read(), self._settings.game, self._settings.stage)

    def _resumed(self) -> Round:
        """The round that was kept, unless it came from the reader's own mistakes and there are new ones."""
        state: Any = self._rounds.read().get(" | ".join(self._settings))
        source = self.sources.get(self._settings.game)
        number, begun = outline_of(state)
        self._edition = source.edition() if source else ""
        if begun and state.get("edition", "") == self._edition:
            kept = Round.restored(self._spots(begun), state)
            if kept and (kept.question or not source):
                return kept
            if not source:
                warn("This edition deals other hands than the round that you had begun, so it starts again.")
            number += bool(kept)
        return self._dealt(number)

    def _aside(self) -> list[Button]:
        return [_button(SET_UP)] if self._game in self.sources else []

    def _shown(self) -> list[Any]:
        """The question or the round's summary, with the other tabs, the buttons and the verdict."""
        assert self.round
        played, question = self.round, self.round.question
        if question:
            now, buttons = pages.asked(question, played.is_a_return), _answers(question)
        else:
            now = pages.summary(played)
            buttons = [_button(REPLAY), _button(NEXT)] if played.mistakes else [_button(NEXT)]
        self.moves.show([_button(RESTART), *self._aside(), *buttons])
        last = played.answers[-1] if played.answers else None
        self.verdict.run(lambda: pages.verdict(last) if last else None)
        tabs = {
            "Play": now,
            "The last hand, explained": pages.explanation(last) if last else "Answer a hand first.",
            "Your scores": pages.standing(self.scores.read(), len(self._due())),
        }
        return [pages.progress(played), tabs]


def _button(name: str) -> Button:
    return name, name, None if name in ASIDE else ACTIONS["check"]


def _answers(question: Question) -> list[Button]:
    game, line = question.decision.game, question.decision.line
    colours = action_colours(game.actions(*line))
    buttons: list[Button] = []
    for action in game.actions(*line):
        label = action_text(game, *line, action) if kind_of(action) == "raise" else action
        buttons.append((action, label.capitalize(), colours[action]))
    return buttons


def leak_drill(leak: str, events: Callable[[], Iterable[Event]]) -> Drill:
    """The drill of one line of the report's page of leaks, such as "CO, first in"."""
    made = Drill(MISTAKES, next(iter(STAGES)), "1", own.Mistakes(leak, events))
    made.widget.children = made.widget.children[1:]  # its controls have nothing to choose
    return made


def drill(
    game: str | Solution | PathLike[str] = "Push/fold", stage: str = "100 left", seed: str | int = 1
) -> Drill:
    """Rounds of ten hands from solved games, graded by the value lost. End a cell with it.

    The arguments are where its controls start. The same game, stage and seed deal the same hands. `game` may
    also be a solution, or the path of a saved one, and the drill then deals from that alone.
    """
    if isinstance(game, PathLike) or (isinstance(game, str) and game.endswith(".gtolab")):
        game = Solution.load(game)
    if isinstance(game, Solution):
        made = Drill(SAVED, stage, str(seed), own.SavedSolution(None, game))
    elif isinstance(game, str):
        made = Drill(game, stage, str(seed))
    else:
        raise InputError(
            f"The drill cannot deal from {quote(game)}. Give a game's name such as 'Push/fold', "
            "a solution such as game.solve(), or the path of a .gtolab file."
        )
    EXPLORERS.append(made)
    return made
