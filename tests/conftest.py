import gtolab  # noqa: F401  (or pytest, given one source file for its doctests, would load it a second time)
