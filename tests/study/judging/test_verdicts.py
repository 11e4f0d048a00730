"""A mistake is a mistake however the unknowns fall, and every verdict says why."""

from dataclasses import replace

import pandas as pd
import pytest
from review_spots import CHIPS, spot

from gtolab import PKO, Classic, InputError, leaks
from gtolab.study.judging.events import Doubt, Setting
from gtolab.study.judging.judgement import judge
from gtolab.study.judging.plain_folds import is_plain_fold
from gtolab.study.judging.review import as_frame
from gtolab.study.judging.verdicts import Verdict, verdict_on

BUBBLE = Classic([1, 1], [2], currency="€")
IN_DOUBT = Setting(CHIPS, (Doubt("the prizes", "on the bubble", BUBBLE),), priced=False)


@pytest.mark.parametrize(
    ("play", "cards", "word"),
    [
        ("fold", "A9o", "Depends"),
        ("call", "A9o", "Depends"),
        ("call", "32o", "Mistake"),
        ("fold", "32o", "Right"),
    ],
)
def test_a_verdict_that_the_stakes_would_turn_depends_on_them(play, cards, word):
    found = verdict_on(spot([10, 10], f"SB shove, BB {play}", cards), IN_DOUBT)
    assert found.verdict == word
    assert ("Fill in the prizes" in found.reason) == (word == "Depends")


def test_a_mistake_that_rests_on_a_guessed_range_depends_on_it():
    case = spot([60, 60], "SB shove, BB fold", "AQo")
    assert judge(case).verdict == "Mistake"
    found = verdict_on(case, Setting(CHIPS))
    assert found.verdict == "Depends" and "the SB's range" in found.reason and "We assumed" in found.note
    assert verdict_on(replace(case, cards="AA"), Setting(CHIPS)).verdict == "Mistake"


def test_the_reason_gives_the_price_the_equity_and_what_the_stakes_change():
    stakes = PKO([70, 30], [60, 10], [9], 10, currency="€")
    found = verdict_on(spot([10, 14], "SB shove, BB fold", "KQs", stakes), Setting(stakes))
    assert found.cost == pytest.approx(-found.workings.edge) and f"€{found.cost:.2f}" in found.reason
    for words in (
        "costs 9 bb for a pot of 20 bb",
        "needs 45%",
        "prizes raise",
        "bounties lower",
        "against the SB's",
    ):
        assert words in found.reason


def test_a_costly_size_is_told_apart_from_a_wrong_hand():
    aces, trash = (verdict_on(spot([40, 40], "SB shove", cards), Setting(CHIPS)) for cards in ("AA", "72o"))
    assert (aces.verdict, aces.fault) == ("Mistake", "wrong size") and "right hand to play" in aces.reason
    assert trash.verdict == "Mistake" and trash.fault != "wrong size"


def test_only_hopeless_folds_go_unsolved():
    def plain(cards, stakes=CHIPS, stacks=(30,) * 6):
        return is_plain_fold(spot(stacks, "LJ fold", cards, stakes, ante=0.125))

    assert [plain(cards) for cards in ("72o", "J4o", "65s", "22", "KTo")] == [True, True, False, False, False]
    assert not plain("72o", Classic([1] * 5), (90, 9, 9, 9, 9, 9))  # a big stack on the bubble plays anything
    assert not plain("72o", PKO([50], [1, 1, 1, 1, 1, 900]), (30, 30, 30, 30, 30, 7))


def test_a_first_look_prices_a_re_shove_that_the_third_player_may_not_call():
    played = spot((12, 30, 20), "BTN raise 3, SB shove", "AKs", CHIPS, ante=0.125)
    found = verdict_on(played, Setting(CHIPS), quickly=True)
    assert found.verdict != "Mistake" and "A shove is called" in found.reason


def test_the_big_blind_folds_trash_with_no_solve_only_to_a_3_bet():
    def plain(action):
        return is_plain_fold(spot((30,) * 6, f"{action}, BB fold", "87o", CHIPS, ante=0.125))

    assert plain("CO raise 2, BTN raise 6") and not plain("CO raise 2, BTN call")


def played(action, solver, count, seat="CO", situation="first in", cost=1.0):
    verdict = Verdict(seat, "KTo", "", action, situation, "Close", loss=0.1, cost=cost, currency="$")
    return [("1", replace(verdict, solver_plays=solver, solver_raises=solver))] * count


def test_a_leak_is_measured_with_the_same_cards_and_says_how_sure_it_is():
    rows = played("fold", 1, 9) + played("raise", 1, 6) + played("fold", 0, 15)
    rows += played("fold", 0, 40, "BTN", cost=0) + played("fold", 1, 1, "SB", cost=50)
    table = leaks(as_frame(rows))
    assert table.index.get_level_values("seat").tolist() == ["SB", "CO", "BTN"]
    cutoff = table.loc["CO", "first in"]
    assert cutoff[["hands", "yours", "solver", "error", "cost"]].tolist() == pytest.approx(
        [30, 0.2, 0.5, 0.1, 30]
    )
    assert table["finding"].tolist() == [
        "Too few hands to say",
        "You open too few hands",
        "No sign of a leak",
    ]


def test_calling_where_the_solver_3_bets_is_a_leak_of_its_own():
    table = leaks(as_frame(played("call", 1, 12, situation="facing a raise")))
    assert table["finding"].tolist() == ["You 3-bet too few hands"]
    assert leaks(as_frame([])).empty
    with pytest.raises(InputError, match="review_hands"):
        leaks(pd.DataFrame())


def test_a_short_shove_that_looking_ahead_would_clear_is_no_mistake():
    prizes = Classic([10_000, 7_000, 5_000, 3_600])
    case = replace(spot([3, 25, 12, 18], "CO shove", "Q7o", prizes, big_blind_ante=1), all_ins_only=True)
    assert judge(case).verdict == "Mistake"
    found = verdict_on(case, Setting(prizes))
    assert found.verdict == "Depends" and "next hand's blinds" in found.reason
    assert verdict_on(replace(case, cards="72o"), Setting(prizes)).verdict == "Mistake"
