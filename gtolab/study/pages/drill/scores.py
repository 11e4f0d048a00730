"""Every answer that a reader has given, the hands that are due to come back, and how each leak is going.

The answers are kept in `.gtolab/drill/scores.json`, each under the time at which it was given.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from gtolab.errors import warn
from gtolab.study.pages.drill.questions import Answer
from gtolab.views.widgets.kept import Kept

LEARNT = 2  # a missed hand comes back until it has been right this many times in a row
LEAST, LATELY = 20, 50  # a trend sets at least LEAST hands, and up to the latest LATELY, against those before
LUCK = 0.05  # a change is believed if luck alone gives one as large less often than this


class Score(NamedTuple):
    game: str
    stage: str
    question: str
    situation: str
    fault: str
    loss: float
    fresh: bool  # whether the reader had never seen this hand's answer


class Leak(NamedTuple):
    """One kind of fault in one situation of one game, over the fresh hands there."""

    game: str
    situation: str
    fault: str
    loss: float
    missed: tuple[bool, ...]  # for each hand in turn, whether it had this fault

    @property
    def periods(self) -> tuple[Sequence[bool], Sequence[bool]]:
        """The earlier hands and the latest."""
        cut = len(self.missed) - min(len(self.missed) // 2, LATELY)
        return self.missed[:cut], self.missed[cut:]

    @property
    def trend(self) -> str:
        """By Fisher's exact test on the two periods.

        >>> Leak("Push/fold", "first in", "too tight", 9, (True,) * 10 + (False,) * 30).trend
        'Closing'
        """
        if (short := 2 * LEAST - len(self.missed)) > 0:
            return f"Too early to say: {short} more to play"
        from scipy.stats import fisher_exact  # here, as it takes a second to load

        before, lately = self.periods
        counts = np.array([[sum(hands), len(hands) - sum(hands)] for hands in (before, lately)])
        if fisher_exact(counts).pvalue >= LUCK:
            return "No change beyond luck"
        return "Closing" if sum(lately) / len(lately) < sum(before) / len(before) else "Growing"


class Scores:
    """Use it inside `Screen.run`, which shows the warnings."""

    def __init__(self) -> None:
        self._file = Kept("scores", group="drill")
        self._by_time: dict[str, Score] = {}  # all that there is, where nothing can be kept

    def read(self) -> list[Score]:
        """Oldest first, with those given in other windows."""
        kinds = {
            name: (int, float) if kind is float else kind for name, kind in Score.__annotations__.items()
        }
        for time, entry in self._file.read().items():
            if isinstance(entry, dict) and all(isinstance(entry.get(name), kinds[name]) for name in kinds):
                entry["situation"] = entry["situation"].replace("re-raise", "3-bet")  # as gtolab 0.1 kept it
                self._by_time[time] = Score(*(entry[name] for name in kinds))
            else:
                warn("Some of your kept scores cannot be read. They stay in the file, and are not counted.")
        return [self._by_time[time] for time in sorted(self._by_time)]

    def add(self, game: str, stage: str, answer: Answer) -> None:
        question = answer.question
        seen = bool(question.real) or any(score[:3] == (game, stage, question.name) for score in self.read())
        situation, loss = question.decision.situation, round(answer.loss, 3)
        score = Score(game, stage, question.name, situation, answer.fault, loss, fresh=not seen)
        time = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f} #{len(self._by_time):06}"  # some clocks are coarse
        self._by_time[time] = score
        self._file.update({time: score._asdict()})


def due(scores: Sequence[Score], game: str, stage: str) -> list[str]:
    """The questions that were missed and are not yet learnt, the longest unasked first."""
    needed: dict[str, int] = {}  # the right answers that each still needs
    for score in scores:
        if (score.game, score.stage) == (game, stage):
            still = needed.pop(score.question, 0) - 1
            if score.fault or still > 0:
                needed[score.question] = LEARNT if score.fault else still
    return list(needed)


def leaks(scores: Sequence[Score]) -> list[Leak]:
    """The most expensive first. A hand counts only once, since remembering an answer closes no leak."""
    by_spot = defaultdict(list)
    for score in scores:
        if score.fresh:
            by_spot[score.game, score.situation].append(score)
    found = []
    for (game, situation), hands in by_spot.items():
        for fault in sorted({hand.fault for hand in hands} - {""}):
            loss = sum(hand.loss for hand in hands if hand.fault == fault)
            found.append(Leak(game, situation, fault, loss, tuple(hand.fault == fault for hand in hands)))
    return sorted(found, key=lambda leak: -leak.loss)
