"""Who may do what, and when the betting ends."""

import math
import pickle
from itertools import count

import pytest

from gtolab import PKO, InputError, Table, custom_game, open_raise, preflop, push_fold, raise_shove_fold

EIGHT = open_raise(Table([30] * 8, ante=0.125))


def folds(count):
    return ("fold",) * count


@pytest.mark.parametrize(
    ("line", "seat", "actions"),
    [
        ((), "UTG", "fold raise shove"),
        (folds(6), "SB", "fold limp raise shove"),
        ((*folds(6), "limp"), "BB", "check raise shove"),
        ((*folds(6), "limp", "raise"), "SB", "fold call raise shove"),
        (("raise",), "UTG+1", "fold raise shove"),
        (("raise", *folds(5)), "SB", "fold raise shove"),
        (("raise", *folds(6)), "BB", "fold call raise shove"),
        (("raise", "raise"), "LJ", "fold shove"),
        (("raise", "raise", *folds(6)), "UTG", "fold call shove"),
        (("raise", "shove"), "LJ", "fold call"),
        (("raise", "shove", "call"), "HJ", "fold call"),
        (("raise", "shove", "call", *folds(5)), "UTG", "fold call"),
    ],
)
def test_opening_actions(line, seat, actions):
    assert (EIGHT.actor(*line), " ".join(EIGHT.actions(*line))) == (seat, actions)


def test_sizes():
    game = open_raise(Table([50] * 3), raise_to=2.5, small_blind_raise_to=4, reraise=3.5)
    assert game.history("raise", "raise") == (("BTN", "raise", 2.5), ("SB", "raise", 8.75))
    assert game.history("fold", "raise", "call")[1:] == (("SB", "raise", 4), ("BB", "call", 4))


def test_a_raise_that_commits_too_much_gives_way_to_the_shove():
    game = open_raise(Table([5, 12, 40, 40]))
    assert game.actions() == ("fold", "shove")
    assert game.actions("fold") == ("fold", "raise", "shove")
    assert game.actions("fold", "raise") == ("fold", "raise", "shove")
    assert game.actions("fold", "raise", "fold") == ("fold", "call", "shove")


def test_seats_that_need_not_act_add_nothing_to_the_line():
    game = push_fold(Table([10, 0.1, 10, 10], ante=0.1))
    assert [game.actor(*game.first_in(seat)) for seat in ("CO", "SB")] == ["CO", "SB"]
    assert game.first_in("SB") == ("fold",)
    assert push_fold(Table([0.8, 10, 10])).actions("shove", "fold") == ()  # the blind has matched it


def test_shove_stands_for_a_call_of_an_all_in():
    game = push_fold(Table([10] * 4))
    assert game.history("shove", "shove")[1] == ("BTN", "call", 10)


def test_lines_in_words():
    assert EIGHT.describe(*folds(5)) == "BTN, first in"
    assert EIGHT.describe("raise", "fold", "shove") == "HJ, after UTG raises to 2 bb and LJ shoves"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: raise_shove_fold(Table([10, 10]), raise_to=11), "11 bb is more than the 10 bb"),
        (lambda: raise_shove_fold(Table([10, 10]), raise_to=float("nan")), "nan"),
        (lambda: raise_shove_fold(Table([10, 10]), raise_to=1), "above 1"),
        (lambda: raise_shove_fold(Table([10] * 3)), "3 seats"),
        (lambda: open_raise(Table([30] * 3), flop_bet=0), "after the flop is 0"),
        (lambda: push_fold([10, 10]), "Give a Table"),
        (lambda: push_fold(Table([10, 10]), stakes=[70, 30]), "stakes"),
        (lambda: push_fold(Table([10] * 3), PKO([70, 30], bounties=[5, 5])), "do not match"),
        (lambda: push_fold(Table([10, 10])).actor("raise"), "'raise' cannot be played at the start"),
        (lambda: push_fold(Table([10, 10])).actions("fold", "fold"), "betting is over"),
        (lambda: push_fold(Table([10, 10])).actions(("fold",)), "put a star"),
        (lambda: push_fold(Table([10, 10])).first_in("CO"), "CO"),
        (lambda: push_fold(Table([10, 10])).solve(tolerance=0), "tolerance is 0"),
        (lambda: push_fold(Table([10] * 3)).fictitious_play(5), "two seats"),
        (lambda: push_fold(Table([10] * 2)).best_responses(0), "0 rounds"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


SIX = preflop(Table([50] * 6))


def bets(game, line):
    return {action.label: action.amount for action in game.node(*line.split()).actions}


@pytest.mark.parametrize(
    ("game", "line", "offered"),
    [
        (SIX, "", {"fold": 0, "raise": 2, "shove": 50}),
        (SIX, "raise", {"fold": 0, "call": 2, "raise": 6, "shove": 50}),
        (SIX, "raise call", {"fold": 0, "call": 2, "raise": 8, "shove": 50}),
        (SIX, "raise call call", {"fold": 0, "raise": 10, "shove": 50}),
        (SIX, "raise call call fold fold", {"fold": 1, "call": 2, "raise": 12, "shove": 50}),
        (SIX, "raise raise fold fold fold fold", {"fold": 2, "call": 6, "raise": 6 * 2.1, "shove": 50}),
        (SIX, "fold fold fold fold", {"fold": 0.5, "limp": 1, "raise": 3, "shove": 50}),
        (SIX, "fold fold fold fold limp", {"check": 1, "raise": 3.5, "shove": 50}),
        (preflop(Table([30, 30, 2.5])), "raise call shove", {"fold": 2, "call": 2.5}),
        (preflop(Table([20, 20, 3])), "raise call shove", {"fold": 2, "call": 3, "raise": 6.75, "shove": 20}),
        (SIX, "shove", {"fold": 0, "call": 50}),
        (preflop(Table([8, 60, 40])), "shove", {"fold": 0.5, "call": 8, "shove": 60}),
        (preflop(Table([8, 60, 40])), "shove fold", {"fold": 1, "call": 8}),
        (
            preflop(Table([3, 60, 60, 60]), reraise=3),
            "shove",
            {"fold": 0, "call": 3, "raise": 9, "shove": 60},
        ),
        (preflop(Table([50] * 4), limps=True), "limp", {"fold": 0, "limp": 1, "raise": 3.5, "shove": 50}),
        (
            preflop(Table([100] * 3), four_bet=2.5),
            "raise fold raise",
            {"fold": 2, "call": 8, "raise": 20, "shove": 100},
        ),
        (preflop(Table([50] * 4), raise_to={"btn": 2.5}), "fold", {"fold": 0, "raise": 2.5, "shove": 50}),
        (
            preflop(Table([50] * 4), reraise=(2.5, 5)),
            "raise",
            {"fold": 0, "call": 2, "raise": 5, "shove": 50},
        ),
        (
            preflop(Table([50] * 4), reraise={"SB": (2, 5)}),
            "raise fold",
            {"fold": 0.5, "call": 2, "raise": 10, "shove": 50},
        ),
        (preflop(Table([50] * 4), first="BTN"), "", {"fold": 0}),
        (preflop(Table([10, 10, 10, 0.3]), limps=True), "", {"fold": 0, "limp": 1, "raise": 2, "shove": 10}),
    ],
)
def test_the_full_game(game, line, offered):
    assert bets(game, line) == offered


def test_a_menus_bets_are_cut_merged_and_named():
    game = custom_game(
        Table([20, 12]), lambda turn: [3, 2, 2.0, 15, math.inf, 1] if max(turn.bets) == 1 else [math.inf]
    )
    assert bets(game, "") == {"fold": 0.5, "limp": 1, "raise 2": 2, "raise 3": 3, "shove": 20}
    assert bets(game, "limp") == {"check": 1, "raise 2": 2, "raise 3": 3, "shove": 12}
    assert bets(game, "shove") == {"fold": 1, "call": 12}
    assert game.describe("raise 3") == "BB, after SB raises to 3 bb"


def test_a_game_is_a_value_whatever_function_made_it():
    def game(size):
        return custom_game(Table([10, 10]), lambda turn: [math.inf] if turn.line else [size])

    assert game(2.5) == pickle.loads(pickle.dumps(game(2.5))) != game(3)
    assert game(2.5).solve().values["SB"] == pytest.approx(9.96738, abs=1e-4)  # lesson 05's linear program
    assert game(3).solve().values["SB"] != pytest.approx(9.96738, abs=1e-3)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (
            lambda: custom_game(Table([10, 10]), lambda turn: [2]).actions("raise", "raise"),
            "cannot be played",
        ),
        (
            lambda: custom_game(Table([10, 10]), lambda turn: [2, 3]),
            "BB bet 2 bb after raise 3, but a call is 3",
        ),
        (lambda: custom_game(Table([10, 10]), lambda turn: [max(turn.bets) + 1e-3]), "no end"),
        (lambda: custom_game(Table([10, 10]), lambda turn: None), "must return a list"),
        (lambda: custom_game(Table([10, 10]), lambda turn: ["all-in"]), "gives the SB 'all-in'"),
        (lambda: custom_game(Table([10, 10]), [2, 3]), "Give a function"),
        (lambda: preflop(Table([10] * 3), first="BB"), "earlier seat"),
        (lambda: preflop(Table([10] * 3), raise_to={"CO": 2}), "no seat 'CO'"),
        (lambda: preflop(Table([10] * 3), reraise=(2, 3, 4)), "one number, or two"),
        (lambda: preflop(Table([10] * 3), callers=1.5), "whole number"),
        (lambda: preflop(Table([3] * 3), first="SB").solve().action_values(), "BTN has folded before"),
    ],
)
def test_mistakes_in_a_menu_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


def test_an_endless_menu_is_refused():
    with pytest.raises(InputError, match="over 50 bets"):
        custom_game(Table([20, 20]), lambda turn: count(2))


def test_a_huge_tree_is_refused_long_before_it_is_listed():
    asked = count()

    def menu(turn):
        next(asked)
        return [max(turn.bets) * times for times in (1, 2, 3, 4)]

    with pytest.raises(InputError, match="over 200,000 decisions"):
        custom_game(Table([100] * 9), menu)
    assert next(asked) < 50_000
