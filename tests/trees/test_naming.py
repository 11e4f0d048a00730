import math

import pytest

from gtolab import InputError, Table, custom_game, preflop, push_fold
from gtolab.views import line_input, strategy_grid, table_view

SIX = preflop(Table([40] * 6))
F = "fold"


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("CO raises, BTN to act", (F, F, "raise")),
        ("co opens to 2bb; bb", (F, F, "raise", F, F)),
        ("The cutoff min-raises and the button flats, then big blind to act.", (F, F, "raise", "call", F)),
        ("folded to the BTN", (F, F, F)),
        ("SB first in", (F, F, F, F)),
        ("UTG raises, BTN 3-bets, UTG 4-bet jams", ("raise", F, F, "raise", F, F, "shove")),
        ("SB limps, BB checks", (F, F, F, F, "limp", "check")),
        ("SB raises 3x, BB is all-in, SB calls", (F, F, F, F, "raise", "shove", "call")),
    ],
)
def test_players_words(words, line):
    assert SIX.node(words).line == line


def test_every_description_reads_back_as_its_line():
    def menu(turn):
        return [max(turn.bets), 2.25, 3.5, math.inf] if max(turn.bets) == 1 else [max(turn.bets), math.inf]

    for game in (preflop(Table([30, 50, 8.4, 40])), custom_game(Table([20, 9, 30]), menu)):
        for line in game.lines:
            assert game.node(game.describe(*line)).line == line


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("BTN raises, CO to act", "CO has no decision left"),
        ("BB to act", "BB has no decision left"),
        ("CO raises to 2.5, BTN to act", r"not one of the choices.*raise \(2 bb\)"),
        ("CO 3-bets", "would be a raise"),
        ("CO dances", "Cannot read 'CO dances'"),
        ("CO raises a lot", "Cannot read the size"),
    ],
)
def test_what_does_not_fit_is_refused(words, said):
    with pytest.raises(InputError, match=said):
        SIX.node(words)


def test_solutions_locks_and_views_take_the_words():
    game, words, line = push_fold(Table([8, 8, 8])), "BTN shoves, BB to act", ("shove", F)
    solution = game.solve(0.01, locked={"BTN shoves": "22+"})
    assert solution.range("BTN shoves").combos == pytest.approx(78)
    assert solution.strategy(words).equals(solution.strategy(*line))
    assert solution.chance(words) == solution.chance(*line)
    assert solution.range(words, "call") == solution.range(*line, "call")
    assert strategy_grid(solution, words).title == table_view(game, words).title == "BB, after BTN shoves"
    assert line_input(game, start=words).get() == line


def test_with_no_small_blind_the_button_opens_in_position():
    dead = preflop(Table([40] * 3, small_blind=0))
    assert dead.table.order_after_flop == (2, 0, 1)
    assert dead.history("BTN raises")[-1] == ("BTN", "raise", 2)
    assert dead.actions("BTN to act") == SIX.actions("BTN to act")
    assert dead.history("CO raises, BTN 3-bets")[-1] == SIX.history("CO raises, BTN 3-bets")[-1]
    assert Table([9] * 9, small_blind=0).seats[3:] == ("UTG+3", "LJ", "HJ", "CO", "BTN", "BB")
