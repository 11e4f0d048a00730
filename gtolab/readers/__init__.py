"""Readers of what players paste or upload: payouts, stacks and payoff tables."""

from gtolab.readers.matrix import read_matrix
from gtolab.readers.payouts import read_payouts
from gtolab.readers.stacks import read_stacks

__all__ = ["read_matrix", "read_payouts", "read_stacks"]
