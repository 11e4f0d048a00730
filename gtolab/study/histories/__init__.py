"""Tournament hand histories, read up to the flop. docs/inputs.md has each site's conventions.

`sites` cuts a text into hands, and the site's own file turns each into a `Log`. From there all sites share
one path: `seating` makes the table, `replay` checks the betting, and `reading` makes the `HandHistory`.
"""

from gtolab.study.histories.archives import MAX_CHARACTERS
from gtolab.study.histories.hand import HandHistory
from gtolab.study.histories.reading import read_hands
from gtolab.study.histories.replay import Record
from gtolab.trees.words import Move

__all__ = ["MAX_CHARACTERS", "HandHistory", "Move", "Record", "read_hands"]
