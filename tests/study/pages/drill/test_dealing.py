import warnings

import numpy as np
import pytest

from gtolab.course.stages import STAGES
from gtolab.course.stored import path_for
from gtolab.study.pages.drill.dealing import ROUND, deal, interest
from gtolab.study.pages.drill.decks import DECKS, WEIGHTS
from gtolab.study.pages.drill.questions import Answer, Decision, Question

STORED = ["Opening ranges", "Defending", "Re-shoves"]


@pytest.fixture(scope="module")
def spots():
    return DECKS["Push/fold"].spots(100)


def names(dealt):
    return [question.name for question in dealt]


def test_a_seed_fixes_the_round(spots):
    first = names(deal(spots, "Room 4"))
    assert len(set(first)) == ROUND
    assert names(deal(spots, " room  4 ")) == first
    assert names(deal(spots, "Room 5")) != first
    assert names(deal(spots, "Room 4", number=2)) != first
    even = [spots[0]._replace(weights=np.ones(169))]
    assert [question.hand for question in deal(even, "1")[:2]] == ["K6o", "T3o"]  # in any version of Python


def test_it_deals_close_hands_and_disagreements(spots):
    dealt = [question for seed in range(10) for question in deal(spots, str(seed))]
    assert all((one.suits[0] == one.suits[1]) == one.hand.endswith("s") for one in dealt)
    any_hand = np.median(
        [Question(one.decision, hand).losses.max() for one in dealt for hand in ("K4o", "AJo")]
    )
    assert np.median([one.losses.max() for one in dealt]) < any_hand / 3
    twins = [
        Answer(Question(Decision(one.decision.twin, one.decision.line), one.hand), one.best) for one in dealt
    ]
    assert np.mean([bool(answer.fault) for answer in twins]) > 0.3
    assert 0.35 < np.mean([one.best == "fold" for one in dealt]) < 0.65  # no button wins by itself


@pytest.mark.parametrize("name", DECKS)
def test_the_shipped_weights_are_fresh(name):
    deck = DECKS[name]
    with np.load(WEIGHTS) as file:
        for left in STAGES.values():
            asked = sum(len(deck.asked(game)) for pair in deck.tables(left) for game in pair)
            assert len(file[deck.key_at(left)]) == asked
    with warnings.catch_warnings(action="error"):
        some = [spot for spot in deck.spots(100) if spot.weights.any()][::7]
    shipped, fresh = [spot.weights for spot in some], [interest(spot.decision) for spot in some]
    assert np.corrcoef(np.ravel(shipped), np.ravel(fresh))[0, 1] > 0.85


@pytest.mark.parametrize("name", STORED)
def test_the_full_tables_are_all_stored(name):
    games = [game for left in STAGES.values() for pair in DECKS[name].tables(left) for game in pair]
    assert games and all(path_for(game).exists() for game in games)


@pytest.mark.parametrize(
    ("name", "situations"),
    [
        ("Opening ranges", {"first in"}),
        ("Defending", {"facing a raise"}),
        ("Re-shoves", {"facing a raise", "facing a shove"}),
        ("Final table", {"first in", "facing a shove"}),
    ],
)
def test_each_game_asks_what_its_name_says(name, situations):
    spots = DECKS[name].spots(100)
    dealt = [question.decision for seed in "abc" for question in deal(spots, seed)]
    assert {decision.situation for decision in dealt} == situations
    assert all(bool(decision.game.stakes.field) != (name == "Final table") for decision in dealt)
