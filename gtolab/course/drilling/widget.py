"""The drill on screen: its controls, a question with its buttons, and the verdict on the hand before."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import traitlets

from gtolab.course.drilling import own, pages
from gtolab.course.drilling.dealing import Pile
from gtolab.course.drilling.decks import DECKS
from gtolab.course.drilling.questions import Answer, Question
from gtolab.course.drilling.rounds import MOST_RETURNS, Round, outline_of
from gtolab.course.drilling.scores import Scores, due
from gtolab.course.stages import STAGES
from gtolab.errors import InputError, warn
from gtolab.games import Solution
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

    def __init__(self, game: str, stage: str, seed: str, solution: Solution | None = None) -> None:
        self.sources: dict[str, own.Source] = {SAVED: own.SavedSolution(self._moved, solution)}
        if not solution:
            self.sources = {TABLE: own.TypedTable(self._moved), MISTAKES: own.Mistakes(), **self.sources}
        self.round: Round | None = None
        self.scores, self.moves, self.verdict = Scores(), Moves(), Screen()
        self.moves.on_msg(lambda _, message, __: self._hear(message))
        self._rounds = Kept("drill rounds")
        self._settings = Settings("", "", "")  # those of the round
        self._game, self._setting_up = game if solution else "", False  # a solution that is given is set up
        self._pressed: str | None = None
        controls = {
            "game": choice([SAVED] if solution else [*DECKS, *self.sources], start=game),
            "stage": choice(list(STAGES), start=stage),
            "seed": text(seed),
        }
        name = "drill a solution" if solution else "drill"
        super().__init__(self._page, controls, follows_drag=False, name=name)
        bar = self.widget.children[0]
        bar.children = bar.children[:1]  # no Reset: "Start again" leaves the controls as they are
        inputs = [source.widget for source in self.sources.values()]
        self.widget.children = (bar, *inputs, self.screen, self.moves.add_class("gtolab-moves"), self.verdict)
        self.widget.add_class("gtolab-drill")

    @property
    def offered(self) -> list[str]:
        return [name for name, _, _ in self.moves.buttons]

    def press(self, name: str) -> None:
        """Act on a button, unless it has gone."""
        if name in self.offered:
            self._pressed = name
            self._update()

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
            self.round = self._dealt(self._piles(number), number)
        elif pressed == REPLAY:
            self.round = self.round.replay()
        elif pressed and pressed != DEAL and self.round.question:
            self.round.answers.append(answer := Answer(self.round.question, pressed))
            self.scores.add(self._settings.game, self._settings.stage, answer)
        if pressed:
            self._rounds.update({" | ".join(self._settings): self.round.state()})

    def _piles(self, number: int, begun: Sequence[str] = ()) -> list[Pile]:
        game, stage, _ = self._settings
        self.moves.show([])
        if game in DECKS:
            return DECKS[game].piles(STAGES.get(stage, 0))
        return self.sources[game].piles(number, begun or self._due()[:MOST_RETURNS])

    def _dealt(self, piles: list[Pile], number: int) -> Round:
        return Round.dealt(piles, self._settings.seed, number, self._due())

    def _due(self) -> list[str]:
        return due(self.scores.read(), self._settings.game, self._settings.stage)

    def _resumed(self) -> Round:
        state = self._rounds.read().get(" | ".join(self._settings))
        number, begun = outline_of(state)
        piles = self._piles(number, begun)
        if kept := Round.restored(piles, state):
            return kept
        if state and self._settings.game in DECKS:
            warn("This edition deals other hands than the round that you had begun, so it starts again.")
        return self._dealt(piles, number)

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
        made = Drill(SAVED, stage, str(seed), game)
    elif isinstance(game, str):
        made = Drill(game, stage, str(seed))
    else:
        raise InputError(
            f"The drill cannot deal from {quote(game)}. Give a game's name such as 'Push/fold', "
            "a solution such as game.solve(), or the path of a .gtolab file."
        )
    EXPLORERS.append(made)
    return made
