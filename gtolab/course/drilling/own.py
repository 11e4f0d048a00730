"""The reader's own games: a table that they type, a solution that they saved, mistakes that they reviewed.

Each is set up on a page of its own, and nothing is solved until the reader asks for a deal.
"""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import numpy as np

from gtolab.course.drilling.dealing import RARE, Pile, interest
from gtolab.course.drilling.pages import stage_of
from gtolab.course.drilling.questions import Decision, name_of, parts_of
from gtolab.course.report.shelf import mistakes
from gtolab.course.stored import digest
from gtolab.errors import InputError, warn
from gtolab.files import write_whole
from gtolab.games import Game, Solution, preflop, push_fold
from gtolab.games.saving import from_bytes
from gtolab.review.judging import judge
from gtolab.review.spot import Spot
from gtolab.solver.progress import listening, report
from gtolab.views import choice, note, table_input, table_view
from gtolab.views.widgets.kept import Kept
from gtolab.views.widgets.kept_controls import KeptControls

ANY_SEAT = "any seat"
MISTAKES_A_ROUND = 4  # each costs a solve; the rest of a round is other hands in the same spots


def piles_of(solution: Solution, seat: str = ANY_SEAT) -> list[Pile]:
    """The decisions that come up often enough to learn. The commoner are asked somewhat more."""
    piles, nodes = [], [solution.game.node()]
    while nodes:
        node = nodes.pop()
        if not node.actions or (chance := solution.chance(*node.line)) < RARE:
            continue
        nodes += node.children
        decision = Decision(solution, node.line)
        if len(node.actions) > 1 and seat in (ANY_SEAT, decision.seat):
            piles.append(Pile(decision, chance**0.5, interest(decision)))
    if not any(pile.weights.any() for pile in piles):
        who = "Nobody has a" if seat == ANY_SEAT else f"The {seat} has no"
        raise InputError(f"{who} choice to make in this game. Try another seat, or deeper stacks.")
    return piles


def _preview(game: Game, words: str) -> list[Any]:
    return [table_view(game.table, stakes=game.stakes), note(f"{stage_of(game)}\n\n{words}", beside=True)]


class Source:
    """Something to deal from, with the inputs that set it up. Its methods raise InputError until it is."""

    def __init__(self, *inputs: Any) -> None:
        self.widget = ipywidgets.Box([ipywidgets.Box(inputs).add_class("gtolab-controls")] if inputs else [])
        if inputs:
            self.widget.add_class("gtolab-bar")

    def key(self) -> str:
        """What its round and its missed hands are kept by, so that one table's never reach another."""
        return ""

    def preview(self) -> list[Any]:
        """What a deal would be from."""
        raise NotImplementedError

    def piles(self, number: int, wanted: Sequence[str]) -> list[Pile]:
        """What the round of this number is dealt from, with the decisions of the `wanted` questions."""
        raise NotImplementedError


class TypedTable(Source):
    def __init__(self, changed: Callable[[], None]) -> None:
        prizes = [10_000, 7_000, 5_000, 3_600, 2_600]
        self.controls = {
            "table": table_input([22, 14, 31, 9, 18], bounties=[], ante=0.125, prizes=prizes),
            "plays": choice({"the real game": preflop, "all-ins only": push_fold}, label="Plays allowed"),
            "seat": choice(lambda table: [ANY_SEAT, *table.table.seats], label="You sit in"),
        }
        self._kept = KeptControls("drill table", self.controls)
        for control in self.controls.values():
            control.observe(changed)
        super().__init__(*(control.widget for control in self.controls.values()))

    def _game(self) -> Game:
        try:
            self._kept.restore_once()
            self.controls["seat"].follow(self.controls)
        finally:  # what cannot be read is the reader's work too
            self._kept.save()
        own = self.controls["table"].get()
        game: Game = self.controls["plays"].get()(own.table, own.stakes)
        return game

    def key(self) -> str:
        return f"{digest(self._game())}, {self.controls['seat'].get()}"

    def preview(self) -> list[Any]:
        return _preview(self._game(), "The first deal solves this table. A full one can take a minute.")

    def piles(self, number: int, wanted: Sequence[str]) -> list[Pile]:
        return piles_of(self._game().solve(), self.controls["seat"].get())


class SavedSolution(Source):
    """The solution given, or else the last one uploaded, of which a copy is kept."""

    def __init__(self, changed: Callable[[], None], solution: Solution | None = None) -> None:
        self.solution = solution
        self.upload = ipywidgets.FileUpload(description="Upload", accept=".gtolab")
        self.upload.observe(lambda _: changed(), "value")
        beside = Kept("uploaded", group="drill").path
        self._copy = beside and beside.with_suffix(".gtolab")
        super().__init__(self.upload)

    def _solution(self) -> Solution:
        if self.upload.value:
            (file,) = self.upload.value
            self.upload.value = ()  # so that the same file can come again
            data = bytes(file["content"])
            self.solution = Solution(from_bytes(data, file["name"]))
            self._keep(data)
        if not self.solution and self._copy and self._copy.exists():
            self.solution = Solution.load(self._copy)
        if not self.solution:
            raise InputError("Upload a .gtolab file, such as one that lesson 14 saves.")
        return self.solution

    def _keep(self, data: bytes) -> None:
        if not self._copy:
            return
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._copy, data)
        except OSError as problem:
            warn(f"No copy of the file can be kept ({problem.strerror}), so upload it again next time.")

    def key(self) -> str:
        return digest(self._solution().game)

    def preview(self) -> list[Any]:
        game = self._solution().game
        return _preview(game, f"The game is {game.name}. It is graded by the values that it was saved with.")

    def piles(self, number: int, wanted: Sequence[str]) -> list[Pile]:
        return piles_of(self._solution())


class Mistakes(Source):
    """What lesson 10's report has found. The costliest come first, and each round takes the next few."""

    def preview(self) -> list[Any]:
        spots = self._spots()
        found = f"{len(spots)} mistake{'' if len(spots) == 1 else 's'}"
        words = (
            f"Lesson 10's report has found {found}. A round deals up to {MISTAKES_A_ROUND} of them as you "
            "met them, the costliest first, and then other hands in the same spots. Each takes a short solve."
        )
        return _preview(spots[0].game, words)

    def piles(self, number: int, wanted: Sequence[str]) -> list[Pile]:
        spots, names = self._spots(), {parts_of(question)[0] for question in wanted}
        count = min(MISTAKES_A_ROUND, len(spots))
        turn = [spots[((number - 1) * count + place) % len(spots)] for place in range(count)]
        others = [spot for spot in spots if spot not in turn and name_of(spot.game, spot.line) in names]
        piles = []
        for place, spot in enumerate(turn + others):
            report(place / len(turn + others), f"Setting up hand {place + 1} of {len(turn + others)}")
            with listening(None):
                decision = Decision(judge(spot).solution, spot.line)
            if spot in turn:
                piles.append(Pile(decision, 1, interest(decision), spot.hand))
            else:
                piles.append(Pile(decision, 0, np.zeros(169, np.uint8)))
        return piles

    def _spots(self) -> list[Spot]:
        if not (spots := mistakes()):
            raise InputError("There are none yet. Add your hand histories to the report in lesson 10.")
        return spots
