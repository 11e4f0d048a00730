"""Claims in the prose of lesson 12. Published figures: "How Does ICM Impact PKO Strategy?" (GTO Wizard)."""

import pytest
from cells import run_lesson

from gtolab import Game
from gtolab.course import facing, solved
from gtolab.course.opens import short_small_blind


@pytest.fixture(scope="module")
def lesson():
    def refuse(game, *_):
        raise AssertionError(f"tools/solutions.py does not list {game!r}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Game, "solutions", refuse)
        return run_lesson("12")


def plays(lesson, solution, opener, seat):
    return 1 - solution.frequencies(*facing(solution.game, opener, "raise", seat))["fold"]


def test_the_sums_by_hand(lesson):
    assert lesson["price"](2) == 1 / 5.5
    assert lesson["worst"] > lesson["price"](2) + 0.05
    assert round(lesson["folds_needed"](16, 0.35), 2) == 0.44
    assert lesson["classic"].game.table.antes.sum() == 1


def test_the_big_blind_folds_more_near_the_bubble_and_less_in_a_pko(lesson):
    classic, pko = zip(*lesson["folds"].values(), strict=True)
    assert round(classic[0], 1) == 0.2 and classic[0] < classic[-1] < 0.5 and pko[0] < pko[-1]
    assert all(with_bounties < without for without, with_bounties in zip(classic, pko, strict=True))


def test_the_seat_matters_more_than_the_format(lesson):
    for solution in lesson["classic"], lesson["pko"]:
        late = {seat: plays(lesson, solution, "CO", seat) for seat in ("BTN", "SB", "BB")}
        assert late["BB"] > 2 * max(late["BTN"], late["SB"])
        assert all(plays(lesson, solution, "UTG", seat) < share for seat, share in late.items())


def test_a_covered_reshove_gets_fewer_folds_and_drops_suited_connectors(lesson):
    classic, pko = solved(short_small_blind())
    line = (*classic.first_in("BTN"), "raise")
    assert classic.frequencies(*line, "shove", "fold")["fold"] > 0.5
    assert pko.frequencies(*line, "shove", "fold")["fold"] == pytest.approx(1 / 3, abs=0.05)
    assert pko.frequencies(*line)["shove"] < classic.frequencies(*line)["shove"]
    for hand in "T9s", "JTs":
        assert pko.strategy(*line).shove[hand] < 0.5 < classic.strategy(*line).shove[hand]


def test_a_bounty_turns_calls_into_isolation(lesson):
    classic, usual, big = lesson["cases"].values()
    line = (*classic.first_in("CO"), "shove")
    assert classic.frequencies(*line)["shove"] < 0.02
    assert big.frequencies(*line)["call"] < 0.05
    assert big.frequencies(*line)["shove"] > usual.frequencies(*line)["shove"] > 0.2
    assert big.frequencies(*line, "fold", "fold")["call"] > 0.995
    assert lesson["crowd"](usual)["Nobody"] < 0.05 < lesson["crowd"](classic)["Nobody"]
    assert lesson["crowd"](big)["Two or three"] > 0.4 > 0.1 > lesson["crowd"](classic)["Two or three"]


def test_king_jack_is_worth_much_the_same_however_it_plays_on(lesson):
    (solution,) = solved([lesson["your_game"](lesson["your_table"].controls["own"].get(), "CO")])
    values = solution.action_values(*solution.first_in("CO"), "raise").loc["KJs"] / solution.rates["BTN"]
    assert values.drop("fold").max() - values.drop("fold").min() < 0.15


def test_we_agree_with_the_article(lesson):
    classic, pko = (each.frequencies(*each.first_in("BTN"), "raise") for each in lesson["bubble"])
    assert [classic["fold"], pko["fold"]] == pytest.approx([0.73, 0.73], abs=0.03)
    assert [classic["call"], pko["call"]] == pytest.approx([0.062, 0.091], abs=0.02)
    assert pko["shove"] < classic["shove"] / 2 and pko["raise"] > classic["raise"]
