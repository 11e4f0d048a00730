"""Lesson 11's drill. Start reading at questions.py; widget.py puts the parts together."""
