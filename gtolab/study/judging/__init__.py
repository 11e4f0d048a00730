"""A decision that somebody made is a `Spot`. Judging it gives a `Verdict`. Nothing here draws."""
