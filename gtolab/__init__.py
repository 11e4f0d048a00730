"""Game theory in poker: ranges and equity, matrix games, tournament money, and one solver."""

from gtolab.cards import *  # noqa: F403
from gtolab.errors import InputError, InputWarning  # noqa: F401
from gtolab.money import *  # noqa: F403
from gtolab.readers import *  # noqa: F403
from gtolab.saddle import *  # noqa: F403
from gtolab.trees import *  # noqa: F403
