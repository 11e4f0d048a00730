"""Who may do what, and when the betting ends."""

import pytest

from gtolab import PKO, InputError, Table, open_raise, push_fold, raise_shove_fold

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
        (("raise", "shove", "call"), "HJ", "fold"),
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
        (lambda: push_fold(Table([0.1, 0.1, 0.1, 9], ante=0.1)), "all-in from posting"),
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
