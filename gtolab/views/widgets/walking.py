"""Walking a game: a control for the line, one for the hand, and the explorer that joins them."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets

from gtolab.cards.boards import read_board
from gtolab.cards.hands import HANDS
from gtolab.errors import InputError, warn
from gtolab.games import Game, Solution
from gtolab.trees.actions import Line
from gtolab.views.frontend import static
from gtolab.views.panels.boards import with_suits
from gtolab.views.panels.decisions import action_text, decision_view, hand_named
from gtolab.views.panels.grids import past_forced
from gtolab.views.theme import action_colours
from gtolab.views.widgets.controls import Control, Input, called_with
from gtolab.views.widgets.explorer import explore

Start = Sequence[str] | Callable[[Game], Sequence[str]]


class _Steps(Input):
    _css = static("walk.css")
    _esm = static("line.js")  # its value is the line that was clicked, or None at the start


class _HandPicker(Input):
    _css = static("walk.css")
    _esm = static("hand.js")


def _next_choice(game: Game, line: Line) -> Line | None:
    """The line with any forced actions added, or None if nobody has a choice left."""
    line = past_forced(game, line)
    return line if game.actions(*line) else None


class _LineInput(Control):
    """The widget keeps the line that was clicked, so that it comes back when the game has it again."""

    game: Game

    def __init__(self, source: Any, start: Start, label: str | None) -> None:
        super().__init__(_Steps(), None, label or "Action")
        self.source, self.first_line = source, start
        self.widget.add_class("gtolab-walk")
        if not callable(source):
            self.follow({})

    def follow(self, controls: Mapping[str, Control]) -> None:
        spot = called_with(controls, self.source) if callable(self.source) else self.source
        self.game = getattr(spot, "game", spot)

    def _wanted(self) -> Line:
        if self.widget.value is not None:
            return tuple(self.widget.value)
        start = self.first_line(self.game) if callable(self.first_line) else self.first_line
        return self.game.node(start).line if isinstance(start, str) else tuple(start)

    def _fitted(self) -> Line:
        """As much of the wanted line as leads to a choice in this game."""
        wanted, line = self._wanted(), _next_choice(self.game, ())
        if line is None:
            raise InputError("Nobody has a decision at this table: the blinds put the players all-in.")
        while len(line) < len(wanted) and wanted[len(line)] in self.game.actions(*line):
            if (further := _next_choice(self.game, (*line, wanted[len(line)]))) is None:
                break
            line = further
        return line

    def get(self) -> Line:
        line = self._fitted()
        self.widget.view = self._buttons(line)
        if self.widget.value is not None and len(line) < len(self._wanted()):
            warn(f"Your line does not go on in this game, so it stops at the {self.game.describe(*line)}.")
        return line

    def _buttons(self, line: Line) -> dict[str, Any]:
        """The actions so far, those on offer, and the seats to fold round to; each with where it leads."""
        game = self.game

        def button(before: Line, action: str, goes_to: Line | None) -> dict[str, Any]:
            seat, words = game.actor(*before), action_text(game, *before, action)
            if game.node(*before).deals:
                return {"seat": seat, "action": with_suits(action), "colour": None, "line": goes_to}
            colour = action_colours(game.actions(*before))[action]
            return {"seat": seat, "action": words, "colour": colour, "line": goes_to}

        past = [
            button(line[:turn], action, line[:turn])
            for turn, action in enumerate(line)
            if len(game.actions(*line[:turn])) > 1
        ]
        now = [button(line, action, _next_choice(game, (*line, action))) for action in game.actions(*line)]
        later, ahead = [], line
        while "fold" in game.actions(*ahead) and (further := _next_choice(game, (*ahead, "fold"))):
            later.append({"seat": game.actor(*further), "line": further})
            ahead = further
        return {"past": past, "now": now, "later": later}

    def set(self, value: Sequence[str] | None) -> None:
        self.widget.value = None if value is None else list(value)

    def restore(self, state: Any) -> None:
        if state is not None and not (isinstance(state, list) and all(isinstance(a, str) for a in state)):
            raise InputError("it is not a line of actions")
        self.set(state)

    def ends(self) -> tuple[Line, Line]:
        """The first decision, and the last that a table of folds reaches."""
        first = _next_choice(self.game, ()) or ()
        buttons = self._buttons(first)
        lines = [button["line"] for button in (*buttons["now"], *buttons["later"]) if button["line"]]
        return first, lines[-1] if lines else first

    def saved(self) -> str:
        try:
            return f"{self.label}: {self.game.describe(*self._fitted())}"
        except (AttributeError, InputError):  # the controls that choose the game could not be read
            return f"{self.label}: no game"


def line_input(
    game: Game | Solution | Callable[..., Game | Solution], *, start: Start = (), label: str | None = None
) -> Control:
    """Buttons that walk through a game's actions. The function receives a line that leads to a choice.

    `game` may be a function, whose parameters name earlier controls, and `start` a function of the game.
    `start` may also be in words, such as "CO raises, BTN to act".

    >>> from gtolab import Table, push_fold
    >>> line_input(push_fold(Table([10, 10, 10])), start=lambda game: game.first_in("SB")).get()
    ('fold',)
    """
    return _LineInput(game, start, label)


class _HandInput(Control):
    def get(self) -> str:
        return hand_named(self.widget.value)

    def ends(self) -> tuple[str, str]:
        return "AA", "72o"

    def saved(self) -> str:
        return f"{self.label}: {self.widget.value}"


def hand_input(start: str = "AJo", *, label: str | None = None) -> Control:
    """One of the 169 hands: typed, or clicked in any grid that the explorer shows.

    >>> hand_input("Td Ac").get()
    'ATo'
    """
    widget = _HandPicker(value=hand_named(start), view={"hands": HANDS})
    return _HandInput(widget.add_class("gtolab-pick"), widget.value, label or "Hand")


class _BoardInput(Control):
    def get(self) -> str:
        return " ".join(read_board(self.widget.value))

    def ends(self) -> tuple[str, str]:
        return "Ks 8d 3c", " ".join(["Ah", "Th", "6h", "5c", "2d"][: len(read_board(self.start))])

    def saved(self) -> str:
        return f"{self.label}: {self.widget.value}"


def board_input(start: str = "Ks 8d 3c 2h 7s", *, label: str | None = None) -> Control:
    """A box for the four cards of a turn or the five of a river.

    >>> board_input("q♦7s4s 10h").get()
    'Qd 7s 4s Th'
    """
    box = ipywidgets.Text(start, placeholder="Qd 7s 4s 9h", continuous_update=False)
    return _BoardInput(box, start, label or "Board")


def walk(solution: Solution, *line: str, hand: str = "AJo") -> None:
    """Show a solution to click through, starting after a line."""
    line = solution.game.decision(*line).line  # refuses a line that the game does not have

    def walking(line: Line, hand: str) -> Any:
        return decision_view(solution, *line, hand=hand)

    # An explorer's work is kept under its name, which two walks in one lesson must not share.
    walking.__name__ = f"walk_{zlib.crc32(repr((solution.game, line, hand)).encode()):08x}"
    explore(line=line_input(solution, start=line), hand=hand_input(hand))(walking)
