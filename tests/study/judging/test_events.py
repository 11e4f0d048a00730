"""The stakes of each hand: from what was typed, from the file, and by estimate."""

from dataclasses import replace

import pytest
from review_spots import history

from gtolab import PKO, Classic, InputError, InputWarning, Table, read_hands
from gtolab.study.judging.events import BLANK, given, settings

HANDS = read_hands("".join(history(number, "AsAh", "folds") for number in range(5)))
PRIZES = BLANK | {"prizes": "$500, $300, $200"}
ENDS = {0: "100", 4: "4"}
FULL = replace(HANDS[0], table=Table([30] * 8))


def left(stakes, seats=2):
    return len(stakes.field) + seats


def test_the_field_shrinks_by_a_steady_share_between_the_points_and_says_so():
    found = settings(HANDS, PRIZES, {0: "100", 2: "16", 4: "4"})
    assert [left(setting.stakes) for setting in found] == [100, 40, 16, 8, 4]
    assert [bool(setting.doubts) for setting in found] == [False, True, False, True, False]
    assert found[-1].stakes == Classic([500, 300, 200], [8, 8])
    assert {doubt.unknown for doubt in found[1].doubts} == {"the players left"}


def test_between_two_equal_counts_nothing_is_estimated():
    assert not any(setting.notes or setting.doubts for setting in settings(HANDS, PRIZES, {0: "2", 4: "2"}))


def test_a_hand_past_the_last_count_keeps_the_prizes():
    *_, known, later = settings(HANDS, PRIZES, {0: "100", 3: "10"})
    assert later.stakes == known.stakes and later.doubts and not known.doubts


def test_a_count_that_rises_is_queried():
    with pytest.warns(InputWarning, match="rise from 4 to 40"):
        settings(HANDS, PRIZES, {0: "4", 4: "40"})


def test_the_entrants_and_starting_stack_give_the_other_tables():
    *_, last = settings(HANDS, PRIZES | {"entrants": "100", "stack": "50"}, ENDS)
    assert (last.stakes.field, last.notes) == ((17, 17), ())


def test_a_table_with_all_the_chips_is_the_last():
    found = settings(HANDS, PRIZES | {"entrants": "8", "stack": "200"}, {0: "6", 4: "2"})
    assert found[1].stakes.field == ()


def test_bounties_are_read_estimated_or_said_to_be_unknown():
    shown = [replace(hand, bounties=(10, 30), bounty_kind="progressive") for hand in HANDS]
    assert settings(shown, PRIZES, ENDS)[-1].stakes == PKO([500, 300, 200], [10, 30], [8, 8], 40)
    hidden = [replace(hand, bounty_kind=None) for hand in HANDS]
    missing = settings(hidden, PRIZES, ENDS)[-1]
    assert isinstance(missing.stakes, Classic) and isinstance(missing.doubts[0].stakes, PKO)
    guessed = settings(hidden, PRIZES | {"entrants": "100", "head": "$10"}, ENDS)[-1]
    assert guessed.stakes.bounties == pytest.approx((50, 50)) and "put at $50" in guessed.notes[-1]
    assert {doubt.unknown for doubt in guessed.doubts} == {"the bounties"}
    assert not settings(hidden, PRIZES | {"head": "0"}, ENDS)[-1].doubts


def test_a_mystery_bounty_is_paid_whole_and_only_in_the_money():
    hands = [replace(hand, bounties=(5, 5), bounty_kind="mystery") for hand in HANDS]
    early, *_, late = settings(hands, PRIZES | {"entrants": "100", "head": "6"}, {0: "100", 4: "3"})
    assert (early.stakes.cash_share, late.stakes.cash_share, late.stakes.bounties) == (0, 1, (200, 200))


def test_with_nothing_typed_the_file_gives_the_money_and_the_level_gives_the_stage():
    early, late = (settings([replace(FULL, level=level, currency="€")])[0] for level in (2, 17))
    assert (early.stakes.unit, sum(early.stakes.prizes), early.priced) == ("€", pytest.approx(2000), True)
    assert left(early.stakes, 8) == 200 > 4 * left(late.stakes, 8)
    assert ["on the bubble" in [doubt.case for doubt in each.doubts] for each in (early, late)] == [
        False,
        True,
    ]
    assert not settings([replace(FULL, buy_in=None)])[0].priced


def test_stakes_that_disagree_with_the_hand_about_bounties_get_a_note():
    knockout = replace(HANDS[0], bounty_kind="progressive")
    assert "no bounties" in given(knockout, Classic([5])).notes[0]
    assert "have some" in given(HANDS[0], PKO([5], [1, 1])).notes[0]
    assert not given(knockout, PKO([5], [1, 1])).notes


@pytest.mark.filterwarnings("ignore:The prizes are percentages")
@pytest.mark.parametrize(
    ("boxes", "left", "said"),
    [
        ({}, {0: "100", 4: "1"}, "players left at hand 5"),
        ({}, {0: "lots", 4: "4"}, "'lots'"),
        ({"entrants": "50"}, ENDS, "players left at hand 1"),
        ({"entrants": "100", "stack": "5"}, ENDS, "your table alone"),
        ({"prizes": "50%, 30%, 20%", "entrants": "100", "head": "5"}, ENDS, "percentages"),
    ],
)
def test_what_cannot_be_used_is_asked_about(boxes, left, said):
    with pytest.raises(InputError, match=said):
        settings(HANDS, PRIZES | boxes, left)
