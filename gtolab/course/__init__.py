"""What the lessons need besides the games and their views."""

from gtolab.course.drilling import drill
from gtolab.course.feedback import check
from gtolab.course.review_form import hand_review
from gtolab.course.rounds import play_rounds
from gtolab.course.spots import grade_range
from gtolab.course.stored import Openings

__all__ = ["Openings", "check", "drill", "grade_range", "hand_review", "play_rounds"]
