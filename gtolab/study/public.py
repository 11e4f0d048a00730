"""The study tools that lessons import from `gtolab.course`."""

from gtolab.study.judging.grading import grade_range
from gtolab.study.pages.drill.ranges import range_report
from gtolab.study.pages.drill.widget import drill
from gtolab.study.pages.form.widget import hand_review
from gtolab.study.pages.report.widget import hand_report

__all__ = ["drill", "grade_range", "hand_report", "hand_review", "range_report"]
