"""Buckets of like hands for play after the flop, counted over every flop, turn and river.

On the river a hand's bucket is its level of strength. On the flop and the turn, hands are grouped by their
chances of ending at each level. That keeps a draw apart from a weak pair with the same equity, though the
two play quite differently. Flops are grouped into classes by which hands they favour.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2, vq
from scipy.sparse import csr_array
from tqdm import tqdm

from gtolab.cards.hands import HAND_OF_COMBO
from tools.tables.classes import cluster
from tools.tables.scores import Array, distinct_boards
from tools.tables.strength import LEVELS, WEIGHTS, levels

BUCKETS = LEVELS
CLASSES = (1, 4)  # a table is made for each number of flop classes
SEED, SAMPLED_FLOPS, SAMPLED_HANDS = 1, 300, 100_000  # for finding the groups; the counts cover every flop
LIVE = 1081  # the turns and rivers that can follow a flop and a hand
RUNOUTS = np.array(list(combinations(range(49), 2)))
MEMBERS = np.eye(169)[HAND_OF_COMBO]  # combo, hand
SUM_BY_HAND = csr_array(MEMBERS.T.astype(np.float32))
# How much each level counts when hands are grouped. The top ones count most, as they win the big pots.
EMPHASIS = (1 + 6 * np.linspace(0, 1, LEVELS) ** 3).astype(np.float32)


class Counts(NamedTuple):
    """What was counted on each flop."""

    flop: Array  # flop, hand, bucket: combos
    turn: Array  # flop, hand, bucket before, bucket after: combos and turn cards
    river: Array  # the same, a street later
    strength: Array  # flop, hand: the sum of the combos' mean levels


def _futures(flop: Array) -> tuple[Array, Array]:
    """The chance of ending at each level: [combo, level], and [turn card, combo, level].

    A dead combo has no chance of any.
    """
    rest = np.setdiff1d(np.arange(52), flop)
    rivers = levels(np.hstack([np.tile(flop, (len(RUNOUTS), 1)), rest[RUNOUTS]]))
    holds = np.eye(49, dtype=np.float32)[RUNOUTS].sum(axis=1).T  # card, runout
    turns = np.stack([holds @ (rivers == level).astype(np.float32) for level in range(LEVELS)], axis=2)
    return turns.sum(axis=0) / (2 * LIVE), turns / 46


def _centres(futures: list[Array], random: np.random.Generator) -> Array:
    """The groups, weakest first. Running totals make near levels count as alike."""
    points = np.concatenate(futures)
    weights = np.tile(WEIGHTS, len(futures)) * points.any(axis=1)
    points = random.choice(points, SAMPLED_HANDS, p=weights / weights.sum()).cumsum(axis=1) * EMPHASIS
    centres, _ = kmeans2(points, BUCKETS, iter=100, minit="++", rng=random)
    return np.asarray(centres[np.argsort(-(centres / EMPHASIS).sum(axis=1))])


def _members(futures: Array, centres: Array) -> Array:
    """1 for the nearest group of each live combo: [..., bucket]."""
    nearest, _ = vq(futures.reshape(-1, LEVELS).cumsum(axis=1) * EMPHASIS, centres)
    alive = futures.any(axis=-1, keepdims=True)
    return np.asarray(np.eye(BUCKETS, dtype=np.float32)[nearest].reshape(futures.shape) * alive)


def count(flops: Array, sizes: Array) -> Counts:
    """Find the buckets on a sample of flops, and then count on each flop how hands move between them."""
    random = np.random.default_rng(SEED)
    on_flops, on_turns = [], []
    for flop in random.choice(flops, SAMPLED_FLOPS, p=sizes / sizes.sum()):
        on_flop, on_turn = _futures(flop)
        on_flops.append(on_flop)
        on_turns.append(on_turn[random.integers(49)].copy())
    flop_centres, turn_centres = _centres(on_flops, random), _centres(on_turns, random)

    rows = []
    for flop in tqdm(flops, desc="buckets"):
        on_flop, on_turn = _futures(flop)
        in_flop, in_turn = _members(on_flop, flop_centres), _members(on_turn, turn_centres)
        to_turn = in_flop[:, :, None] * in_turn.sum(axis=0)[:, None, :]  # combo, bucket, bucket
        to_river = in_turn.transpose(1, 2, 0) @ on_turn.swapaxes(0, 1)
        turn, river = (
            (SUM_BY_HAND @ moves.reshape(len(moves), -1)).reshape(169, BUCKETS, BUCKETS)
            for moves in (to_turn, to_river)
        )
        rows.append((MEMBERS.T @ in_flop, turn, river, on_flop @ np.arange(LEVELS) @ MEMBERS))
    return Counts(*map(np.array, zip(*rows, strict=True)))


def by_class(counts: Counts, sizes: Array, classes: int) -> dict[str, Array]:
    """The matrices that `tables.Buckets` describes."""
    strength = counts.strength / counts.flop.sum(axis=2).clip(min=1)
    chances = (
        cluster(strength, counts.flop.sum(axis=2) > 0, sizes, classes) * sizes / sizes.sum()
    )  # class, flop
    share = chances.sum(axis=1)
    flop, turn, river = (np.tensordot(chances, part, 1) for part in counts[:3])
    # Each becomes the hand's chance of the class and its buckets, over the class's share.
    return {
        "share": share,
        "flop": flop / flop.sum(axis=(0, 2))[:, None] / share[:, None, None],
        "turn": turn / turn.sum(axis=(0, 2, 3))[:, None, None] / share[:, None, None, None],
        "river": river / river.sum(axis=(0, 2, 3))[:, None, None] / share[:, None, None, None],
    }


def build() -> dict[str, Array]:
    flops, sizes = distinct_boards(3)
    counts, tables = count(flops, sizes), {}
    for classes in CLASSES:
        for name, array in by_class(counts, sizes, classes).items():
            tables[f"{name}_{classes}"] = array.astype(np.float32)
    return tables
