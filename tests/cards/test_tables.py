"""The shipped tables against treys itself, and the builder against the shipped tables."""

from itertools import combinations

import numpy as np
import pytest
from treys import Card, Evaluator

from gtolab import Range, equities
from gtolab.cards import tables
from gtolab.cards.hands import CARDS, COMBOS, HAND_OF_COMBO, HANDS, PRIOR
from gtolab.cards.showdowns import against_two
from tools.tables.scores import DEAD, distinct_boards, scores
from tools.tables.strength import PLAYED

TREYS = np.array([Card.new(card) for card in CARDS])
EVALUATOR = Evaluator()


def score(hand, board):
    return EVALUATOR.evaluate(TREYS[hand].tolist(), TREYS[board].tolist())


def every_board(first, second):
    """Results on all 1,712,304 boards. treys scores one board for each set that must score alike."""
    rest = [card for card in range(52) if card not in (*first, *second)]
    boards = np.fromiter(combinations(rest, 5), dtype=(np.int8, 5)).astype(np.int64)
    kind = (boards // 4) @ 13 ** np.arange(5)
    for suit in range(4):
        suited = boards % 4 == suit
        flush = ((suited << boards // 4).sum(axis=1) * 4 + suit) * 13**5
        kind += np.where(suited.sum(axis=1) >= 3, flush, 0)
    _, one, count = np.unique(kind, return_index=True, return_counts=True)
    return boards[one], count, np.sign([score(second, board) - score(first, board) for board in boards[one]])


@pytest.mark.parametrize("seed", range(2))
def test_a_match_up_is_what_treys_finds_on_every_board(seed):
    a, b = np.random.default_rng(seed).choice(np.argwhere(tables.disjoint()))
    _, count, result = every_board(COMBOS[a], COMBOS[b])
    wins, ties = tables.combo_odds()
    assert wins[a, b] == count[result > 0].sum() / count.sum()
    assert ties[a, b] == count[result == 0].sum() / count.sum()


def test_board_effects_are_covariances_with_the_ranks_on_the_board():
    # Suits aside, there is only one way to deal AA against AKs.
    first, second = ([CARDS.index(card) for card in hand] for hand in (("As", "Ad"), ("Ah", "Kh")))
    boards, count, result = every_board(first, second)
    ranks = np.eye(13)[boards // 4].sum(axis=1)
    covariance = np.cov((result + 1) / 2, ranks.T, fweights=count)[0, 1:]
    shipped = tables.board_effects()[:, HANDS.index("AA"), HANDS.index("AKs")]
    assert shipped == pytest.approx(covariance, abs=5e-5)


def test_the_builder_scores_as_treys_does():
    random = np.random.default_rng(0)
    boards = np.array(
        [random.choice(52, 5, replace=False) for _ in range(30)] + [[0, 4, 8, 12, 16], [0, 1, 2, 3, 4]]
    )
    expected = [[DEAD if set(c) & set(board) else score(c, board) for c in COMBOS[::3]] for board in boards]
    assert scores(boards)[:, ::3].tolist() == expected


def test_the_builder_counts_every_flop_once():
    flops, sizes = distinct_boards(3)
    assert (len(flops), sizes.sum()) == (1755, 22100)


@pytest.mark.parametrize("ranges", [("AKo", "22+, A2s+, KTo+", "TT+, AQ+"), ("76s", "Ax", "random")])
def test_three_way_finishes_match_dealt_cards(ranges):
    random, deals = np.random.default_rng(0), 12_000
    weights = [Range(hands).by_combo for hands in ranges]
    drawn = np.hstack([COMBOS[random.choice(1326, 4 * deals, p=w / w.sum())] for w in weights])
    counts = dict.fromkeys(tables.FINISHES, 0)
    for cards in [cards for cards in drawn if len(set(cards)) == 6][:deals]:
        board = random.choice(np.setdiff1d(np.arange(52), cards), 5, replace=False)
        results = [score(hand, board) for hand in cards.reshape(3, 2)]
        counts[tuple(sorted(set(results)).index(result) for result in results)] += 1
    dealt = np.array(list(counts.values())) / deals
    first, second = (np.bincount(HAND_OF_COMBO, w)[None] for w in weights[1:])
    shipped = against_two(first, second)[0, :, HANDS.index(ranges[0])]
    assert (abs(shipped - dealt) < 4 * np.sqrt(dealt * (1 - dealt) / deals) + 0.003).all()


@pytest.mark.parametrize("classes", [1, 4])
def test_buckets_keep_each_hands_equity_against_played_hands(classes):
    table, played = tables.flop_buckets(classes), Range(PLAYED).by_hand + 0.1
    river = table.river.sum(axis=2)  # class, hand, bucket
    everyone = played * PRIOR / (played @ PRIOR) @ river
    wins = table.share @ (river * (everyone.cumsum(axis=1) - everyone / 2)[:, None]).sum(axis=2)
    assert table.share @ river.sum(axis=2) == pytest.approx(1, abs=1e-5)
    assert abs(wins - equities(Range(played / played.max())).to_numpy()) @ PRIOR < 0.02


def test_all_shipped_data_is_under_fifteen_megabytes():
    package = tables.DATA.parents[1]
    assert 0 < sum(path.stat().st_size for path in package.glob("**/data/**/*")) < 15_000_000
