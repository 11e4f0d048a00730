"""The reader's own games: a table that they type, a solution that they saved, mistakes that they reviewed.

Each is set up on a page of its own, and nothing is solved until the reader asks for a deal.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets

from gtolab.errors import InputError, warn
from gtolab.files import write_whole
from gtolab.games import Game, Solution, preflop, push_fold
from gtolab.games.saving import digest, from_bytes
from gtolab.solver.progress import listening, report
from gtolab.study.judging.judgement import MISTAKE, judge
from gtolab.study.pages.drill.dealing import RARE, DrillSpot, interest
from gtolab.study.pages.drill.pages import stage_of
from gtolab.study.pages.drill.questions import Decision, JudgedDecision, name_of, parts_of
from gtolab.study.store import Event, Judged, Store, most_expensive_first
from gtolab.study.store import digest as store_digest
from gtolab.views import choice, note, table_input, table_view
from gtolab.views.widgets.kept import Kept
from gtolab.views.widgets.kept_controls import KeptControls

ANY_SEAT = "any seat"
MISTAKES_A_ROUND = 4  # the rest of a round is other hands in the same spots


def spots_of(solution: Solution, seat: str = ANY_SEAT) -> list[DrillSpot]:
    """The decisions that come up often enough to learn. The commoner are asked somewhat more."""
    spots, nodes = [], [solution.game.node()]
    while nodes:
        node = nodes.pop()
        if not node.actions or (chance := solution.chance(*node.line)) < RARE:
            continue
        nodes += node.children
        decision = Decision(solution, node.line)
        if len(node.actions) > 1 and seat in (ANY_SEAT, decision.seat):
            spots.append(DrillSpot(decision, chance**0.5, interest(decision)))
    if not any(spot.weights.any() for spot in spots):
        who = "Nobody has a" if seat == ANY_SEAT else f"The {seat} has no"
        raise InputError(f"{who} choice to make in this game. Try another seat, or deeper stacks.")
    return spots


def _preview(game: Game, words: str) -> list[Any]:
    return [table_view(game.table, stakes=game.stakes), note(f"{stage_of(game)}\n\n{words}", beside=True)]


class Source:
    """Something to deal from, with the inputs that set it up. Its methods raise InputError until it is."""

    def __init__(self, *inputs: Any) -> None:
        self.widget = ipywidgets.Box([ipywidgets.Box(inputs).add_class("gtolab-controls")] if inputs else [])
        if inputs:
            self.widget.add_class("gtolab-bar")

    @property
    def private(self) -> bool:
        """Whether it shows the reader's own hands or real players' names."""
        return True

    def key(self) -> str:
        """What its round and its missed hands are kept by, so that one table's never reach another."""
        return ""

    def edition(self) -> str:
        """This changes when there is something new to deal, and then a round that was begun is dropped."""
        return ""

    def preview(self) -> list[Any]:
        """What a deal would be from."""
        raise NotImplementedError

    def spots(self, wanted: Sequence[str], answered: Sequence[str] | None) -> list[DrillSpot]:
        """What a round is dealt from, with the decisions of the `wanted` questions.

        `answered` has all the questions so far, oldest first. It is None for a round that is taken up again.
        """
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

    @property
    def private(self) -> bool:
        return self.controls["table"].private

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

    def spots(self, wanted: Sequence[str], answered: Sequence[str] | None) -> list[DrillSpot]:
        return spots_of(self._game().solve(), self.controls["seat"].get())


class SavedSolution(Source):
    """The solution given, or else the last one uploaded, of which a copy is kept."""

    def __init__(self, changed: Callable[[], None] | None, solution: Solution | None = None) -> None:
        self.solution = solution
        self.upload = ipywidgets.FileUpload(description="Upload", accept=".gtolab")
        if changed:
            self.upload.observe(lambda _: changed(), "value")
        beside = Kept("uploaded", group="drill").path
        self._copy = beside and beside.with_suffix(".gtolab")
        super().__init__(*([self.upload] if changed else []))

    @property
    def private(self) -> bool:
        return bool(self.solution and self.solution.game.table.names)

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

    def spots(self, wanted: Sequence[str], answered: Sequence[str] | None) -> list[DrillSpot]:
        return spots_of(self._solution())


class Mistakes(Source):
    """What lesson 10's report has found: all of it, or one `leak`. The most expensive new ones come first.

    Only a mistake is dealt as the hand that was held. A leak's other spots are dealt with other hands.
    """

    def __init__(self, leak: str = "", events: Callable[[], Iterable[Event]] | None = None) -> None:
        self._leak, self._events = leak, events or (lambda: Store().events.values())
        super().__init__()

    def key(self) -> str:
        return self._leak

    def edition(self) -> str:
        return store_digest([one.name for one in self._found()[:MISTAKES_A_ROUND]])

    def preview(self) -> list[Any]:
        found = self._found()
        count = sum(one.verdict.verdict == MISTAKE for one in found)
        words = (
            f"Lesson 10's report has found {count} mistake{'' if count == 1 else 's'}. A round deals up to "
            f"{MISTAKES_A_ROUND} of them as you met them, the most expensive first, and then other hands "
            "in the same spots."
        )
        return _preview(found[0].spot.game, words)

    def spots(self, wanted: Sequence[str], answered: Sequence[str] | None) -> list[DrillSpot]:
        found = {f"{name_of(one.spot.game, one.spot.line)}; {one.spot.hand}": one for one in self._found()}
        last_asked = {question: when for when, question in enumerate(answered or ())}
        turn = [] if answered is None else sorted(found, key=lambda name: last_asked.get(name, -1))
        turn = turn[:MISTAKES_A_ROUND]
        decisions = {parts_of(question)[0] for question in wanted}
        names = turn + [name for name in found if name not in turn and parts_of(name)[0] in decisions]
        spots = []
        for place, name in enumerate(names):
            spot, is_mistake = found[name].spot, found[name].verdict.verdict == MISTAKE
            if is_mistake:
                decision: Decision = JudgedDecision(spot, found[name].verdict)
            else:  # a right play may have had a rough solve or none, which will not do for other hands
                report(place / len(names), f"Setting up hand {place + 1} of {len(names)}")
                with listening(None):
                    decision = Decision(judge(spot).solution, spot.line)
            spots.append(
                DrillSpot(decision, name in turn, interest(decision), spot.cards if is_mistake else "")
            )
        return spots

    def _found(self) -> list[Judged]:
        found = most_expensive_first(self._events())
        if self._leak:
            found = [one for one in found if f"{one.verdict.seat}, {one.verdict.situation}" == self._leak]
        mistakes = [one for one in found if one.verdict.verdict == MISTAKE]
        others = [one for one in found if self._leak and one.verdict.loss >= 0 and not one.spot.outside]
        if not (mistakes or others):
            raise InputError("There are none yet. Add your hand histories to the report in lesson 10.")
        return mistakes or others
