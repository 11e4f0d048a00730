"""Rebuild the weights by which the drill deals its hands: `python -m tools.drill`, in about a minute."""

from typing import Any

import numpy as np

from gtolab.course.stages import STAGES
from gtolab.study.pages.drill.dealing import RARE, Weights, interest
from gtolab.study.pages.drill.decks import DECKS, WEIGHTS, Deck


def weights(deck: Deck, left: int) -> Weights:
    """[decision, hand]. A decision that is rare in either format gets no hands, and so is never asked."""
    rows = []
    for decision, _ in deck.decisions(left):
        solution, line, twin = decision.solution, decision.line, decision.twin
        common = twin and min(solution.chance(*line), twin.chance(*line)) >= RARE
        rows.append(interest(decision) if common else np.zeros(169, np.uint8))
    return np.array(rows)


if __name__ == "__main__":
    by_key: dict[str, Any] = {
        deck.key_at(left): weights(deck, left) for deck in DECKS.values() for left in STAGES.values()
    }
    np.savez_compressed(WEIGHTS, **by_key)
    print(f"Rebuilt {WEIGHTS}")
