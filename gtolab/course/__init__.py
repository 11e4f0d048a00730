"""What the lessons need besides the games and their views."""

from gtolab.course.feedback import check

__all__ = ["check"]
