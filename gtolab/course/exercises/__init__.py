"""The lessons' exercises, one file a lesson. docs/writing-a-lesson.md has the format.

`def equity_to_call()` answers `check("equity to call", ...)`. Readers keep their edited lessons, so a name
that has been released is never changed, removed or given another question.
"""
