"""Rebuilds the shipped tables from treys: `python -m gtolab.cards.build`."""
