"""Lesson 10's form, which judges one decision of a pasted or typed hand.

`fields` reads the boxes into a `spot`, `analysis` solves and prices it, `pages` words the answer and `copies`
writes it out. `layout` places the widgets, and `form` keeps them in step, starting from `example`.
"""
