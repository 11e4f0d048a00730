"""Lesson 10's report on whole tournaments. `widget.py` puts the parts together."""
