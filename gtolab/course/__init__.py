"""What the lessons need besides the games and their views."""

from importlib import import_module
from typing import Any

from gtolab.course import pictures
from gtolab.course.asking import ask, check, progress
from gtolab.course.bounty_claims import factor_claims
from gtolab.course.claims import opening_claims
from gtolab.course.opens import both_formats, facing, first_in_shares
from gtolab.course.opponents import OPPONENTS, exploit
from gtolab.course.pack import chart_pack
from gtolab.course.rounds import play_rounds
from gtolab.course.stages import EVENT, STAGES
from gtolab.course.stored import look_up, sharpening, solved

STUDY_TOOLS = ("drill", "grade_range", "hand_report", "hand_review", "range_report")
__all__ = [
    "EVENT",
    "OPPONENTS",
    "STAGES",
    "ask",
    "both_formats",
    "chart_pack",
    "check",
    "exploit",
    "facing",
    "factor_claims",
    "first_in_shares",
    "look_up",
    "opening_claims",
    "pictures",
    "play_rounds",
    "progress",
    "sharpening",
    "solved",
]
__all__ += STUDY_TOOLS


def __getattr__(name: str) -> Any:
    """The study tools build on this package, so they are loaded only when a lesson asks for one."""
    if name not in STUDY_TOOLS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("gtolab.study.public"), name)
