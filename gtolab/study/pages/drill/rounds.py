"""A round in progress, and keeping it for next time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gtolab.study.pages.drill.dealing import DrillSpot, deal, named
from gtolab.study.pages.drill.questions import Answer, Question

MOST_RETURNS = 3  # missed hands that a round brings back


@dataclass
class Round:
    number: int
    questions: list[Question]
    answers: list[Answer] = field(default_factory=list)
    returns: int = 0  # how many of the questions, at the end, were missed before

    @classmethod
    def dealt(cls, spots: Sequence[DrillSpot], seed: str, number: int, missed: Sequence[str]) -> "Round":
        """The seed's hands, and then some of the `missed`, so that a class still shares the first ten."""
        questions = deal(spots, seed, number)
        names = {question.name for question in questions}
        returns = named(spots, [name for name in missed if name not in names])[:MOST_RETURNS]
        return cls(number, questions + returns, returns=len(returns))

    @property
    def question(self) -> Question | None:
        """The one to answer now."""
        return self.questions[len(self.answers)] if len(self.answers) < len(self.questions) else None

    @property
    def is_a_return(self) -> bool:
        return len(self.answers) >= len(self.questions) - self.returns

    @property
    def mistakes(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.fault]

    def replay(self) -> "Round":
        questions = [answer.question for answer in self.mistakes]
        return Round(self.number, questions, returns=len(questions))

    def state(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "spots": [question.name for question in self.questions],
            "answers": [answer.action for answer in self.answers],
            "returns": self.returns,
        }

    @classmethod
    def restored(cls, spots: Sequence[DrillSpot], state: Any) -> "Round | None":
        """A kept round, if the spots still hold its hands and offer its answers."""
        match state:
            case {"number": int(number), "spots": [*names], "answers": [*actions], "returns": int(returns)}:
                questions = named(spots, [str(name) for name in names])
                answers = [Answer(*pair) for pair in zip(questions, map(str, actions), strict=False)]
                offered = all(answer.action in answer.question.losses for answer in answers)
                if questions and len(questions) == len(names) and offered:
                    return cls(number, questions, answers, returns)
        return None


def outline_of(state: Any) -> tuple[int, list[str]]:
    """Which round a reader had got to, and the names of its questions."""
    match state:
        case {"number": int(number), "spots": [*names]} if number > 0:
            return number, [str(name) for name in names]
    return 1, []
