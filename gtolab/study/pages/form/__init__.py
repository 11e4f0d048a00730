"""Lesson 10's form, which judges one decision of a pasted or typed hand.

`entries` keeps what was entered for each hand, and `fields` reads that into a spot for `study.judging`.
`widget` is the form's first three steps and `answers` its last three; `pages` words an answer, `copies`
writes it out, and `layout` places the widgets.
"""
