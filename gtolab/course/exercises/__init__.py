"""The lessons' exercises, one file a lesson. docs/writing-a-lesson.md has the format.

`def equity_to_call()` answers `check("equity to call", ...)`. Readers' answers are kept under that name,
so it is never changed or given another question.
"""
