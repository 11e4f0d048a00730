"""What the lessons need besides the games and their views."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gtolab.course.drilling import drill
    from gtolab.course.feedback import check
    from gtolab.course.grading import grade_range
    from gtolab.course.review.form import hand_review
    from gtolab.course.rounds import play_rounds
    from gtolab.course.stored import Openings

__all__ = ["Openings", "check", "drill", "grade_range", "hand_review", "play_rounds"]

# Loaded on first use: the launcher and every Jupyter server import this package, and need no drawing.
_HOMES = {
    "Openings": "stored",
    "check": "feedback",
    "drill": "drilling",
    "grade_range": "grading",
    "hand_review": "review.form",
    "play_rounds": "rounds",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
