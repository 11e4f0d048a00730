"""Exact counts of the boards on which one combo beats another."""

import numpy as np
from tqdm import tqdm

from gtolab.cards.build.scores import COMBO_CARDS, DEAD, Array, distinct_boards, scores
from gtolab.cards.hands import COMBOS, FIRST_COMBO, renamed_suits

BATCH = 255  # as many boards as one byte can count


def build() -> dict[str, Array]:
    """The boards won by one combo of each hand against every combo: [hand, combo]."""
    boards, sizes = distinct_boards(5)
    wins = np.zeros((len(COMBOS), len(COMBOS)), dtype=np.int64)
    batches = [
        (size, alike[start : start + BATCH])
        for size in np.unique(sizes)
        for alike in [boards[sizes == size]]
        for start in range(0, len(alike), BATCH)
    ]
    for size, batch in tqdm(batches, desc="heads-up"):
        count = np.zeros(wins.shape, dtype=np.uint8)
        for score in scores(batch):
            count += (score[:, None] < score % DEAD).view(np.uint8)  # a dead combo neither wins nor loses
        wins += size * count.astype(np.int64)
    # Each board stood for all its renamings, so the true count is the mean over them.
    total = np.sum([wins[np.ix_(renamed[FIRST_COMBO], renamed)] for renamed in renamed_suits()], axis=0)
    total[COMBO_CARDS[FIRST_COMBO, None] & COMBO_CARDS != 0] = 0
    return {"wins": (total // 24).astype(np.uint32)}
