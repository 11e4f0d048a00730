"""The three pages: the report lists verdicts, the form edits a spot, and the drill deals spots."""
