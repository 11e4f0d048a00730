"""Real boards: reading one, scoring every combo on it, and sorting the combos into kinds of hand."""

import re
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gtolab.cards.hands import CARDS, COMBOS, RANKS
from gtolab.errors import InputError
from gtolab.text import quote

Board = tuple[str, ...]
Numbers = NDArray[np.intp]

COMBO_NAMES = pd.Index([CARDS[high] + CARDS[low] for high, low in COMBOS], name="hand")
SUIT_SIGNS = dict(zip("shdc", "♠♥♦♣", strict=True))
KINDS = (
    "straight or better",
    "set or trips",
    "two pair",
    "top pair or overpair",
    "weaker pair",
    "draw",
    "air",
)
WORST_STRAIGHT = 1609  # as treys scores it
DRAW_OUTS = 4  # a gutshot counts


def read_board(text: str) -> Board:
    """A turn's four cards or a river's five.

    >>> read_board("Q♦ 7s, 4S 10h")
    ('Qd', '7s', '4s', 'Th')
    """
    plain = re.sub(r"[][\s,;|/\ufe0f-]", "", text if isinstance(text, str) else "?").replace("10", "T")
    for suit, sign in SUIT_SIGNS.items():
        plain = plain.replace(sign, suit)
    board = tuple(plain[at : at + 2].capitalize() for at in range(0, len(plain), 2))
    for card in board:
        if card not in CARDS:
            raise InputError(
                f"The board {quote(text)} has no card {quote(card)}. Write it like 'Qd 7s 4s 9h'."
            )
        if board.count(card) > 1:
            raise InputError(f"The board {quote(text)} has the {card} twice.")
    if len(board) not in (4, 5):
        raise InputError(
            f"The board {quote(text)} has {len(board)} cards. Give four for a turn or five for a river; "
            "a flop is too big to solve here."
        )
    return board


def numbers(board: Board) -> Numbers:
    return np.array([CARDS.index(card) for card in board])


def live_combos(board: Board) -> NDArray[np.bool_]:
    """By combo, whether it shares no card with the board."""
    return np.asarray(~np.isin(COMBOS, numbers(board)).any(axis=1))


def run_outs(board: Board) -> list[Board]:
    """Each river that a board can become."""
    return [board] if len(board) == 5 else [(*board, card) for card in CARDS if card not in board]


@cache
def _score_table() -> tuple[Numbers, Numbers, Numbers]:
    """treys's tables as arrays: the ranks' primes, products of five (negated for a flush), and scores."""
    from treys import Card
    from treys.lookup import LookupTable

    table = LookupTable()
    by_product = table.unsuited_lookup | {-product: score for product, score in table.flush_lookup.items()}
    products, found = np.array(sorted(by_product.items())).T
    return np.array(Card.PRIMES[::-1]), products, found


def _scores_of(cards: Numbers) -> Numbers:
    """The best five of [..., card]. A set that has a card twice gets a meaningless score."""
    primes, products, found = _score_table()
    ranks, suits, best = primes[cards // 4], 1 << cards % 4, np.full(cards.shape[:-1], found.max())
    for five in map(list, combinations(range(cards.shape[-1]), 5)):
        product, is_flush = ranks[..., five].prod(axis=-1), np.bitwise_and.reduce(suits[..., five], axis=-1)
        place = np.searchsorted(products, np.where(is_flush, -product, product))
        best = np.minimum(best, found[place.clip(max=len(found) - 1)])
    return best


def scores(board: Board, combos: Numbers) -> Numbers:
    """Each combo's score on each of the `run_outs`, as treys gives it, the lowest best: [river, combo]."""
    rivers = np.array([numbers(river) for river in run_outs(board)])
    cards = np.empty((len(rivers), len(combos), 7), np.intp)
    cards[..., :5], cards[..., 5:] = rivers[:, None], COMBOS[combos]
    return _scores_of(cards)


def kinds(board: Board, combos: Numbers) -> list[str]:
    """Each combo's kind of hand. Only what its own cards add to the board counts.

    >>> kinds(read_board("Qd7s4s9h"), COMBO_NAMES.get_indexer(["AsQh", "7h7d", "As2s", "Ah2h"]))
    ['top pair or overpair', 'set or trips', 'draw', 'air']
    """
    alone = _scores_of(np.array([numbers(river) for river in run_outs(board)]))[:, None]
    on_rivers = scores(board, combos)
    outs = ((on_rivers <= WORST_STRAIGHT) & (on_rivers < alone)).sum(axis=0)
    if len(board) == 5:
        made, outs = outs > 0, 0 * outs
    else:
        made = (
            _scores_of(np.hstack([np.tile(numbers(board), (len(combos), 1)), COMBOS[combos]]))
            <= WORST_STRAIGHT
        )
    ranks, found = [RANKS.index(card[0]) for card in board], []
    for (high, low), is_made, count in zip(COMBOS[combos] // 4, made, outs, strict=True):
        paired = [rank for rank in (high, low) if rank in ranks or high == low]
        tests = (
            is_made,
            any([*ranks, high, low].count(rank) >= 3 for rank in paired),
            len(set(paired)) == 2,
            bool(paired) and paired[0] <= min(ranks),
            bool(paired),
            count >= DRAW_OUTS,
            True,
        )
        found.append(KINDS[[bool(test) for test in tests].index(True)])
    return found
