import numpy as np
import pytest

from gtolab import InputError, MatrixGame
from gtolab.cli.saving import WIDGET
from gtolab.course import play_rounds
from gtolab.course.rounds import BATCH, MEMORY, Match

GAME = MatrixGame([[0.2, 1.0], [0.6, 0.4]], rows=["12 pool", "macro"], columns=["scout", "no scout"])
POOL, MACRO = SCOUT, NO_SCOUT = 0, 1


def played(rows, game=GAME, seed=0):
    match = Match(game, seed)
    match.play(rows)
    return match


@pytest.mark.parametrize(("row", "punished"), [(POOL, 0.2), (MACRO, 0.4)])
def test_a_habit_is_punished_from_the_second_round(row, punished):
    match = played([row] * 50)
    assert {match.chances[each.row, each.column] for each in match.rounds[1:]} == {punished}


def test_the_opponent_never_sees_the_move_to_come():
    for seed in range(40):
        before = np.random.default_rng(seed).integers(2, size=seed % 12).tolist()
        assert len({played([*before, row], seed=seed).rounds[-1].column for row in (POOL, MACRO)}) == 1


def test_the_opponent_forgets():
    columns = [each.column for each in played([POOL] * 20 + [MACRO] * 20).rounds[20:]]
    assert columns == [SCOUT] * (MEMORY - 1) + [NO_SCOUT] * (21 - MEMORY)  # one in eight is under 20%


def test_the_first_reply_is_the_equilibrium_and_a_tie_is_a_toss():
    first = [played([MACRO], seed=seed).rounds[0].column for seed in range(300)]
    assert first.count(SCOUT) / 300 == pytest.approx(0.6, abs=0.08)
    assert {played([POOL] + [MACRO] * 4, seed=seed).reply() for seed in range(20)} == {SCOUT, NO_SCOUT}


def test_the_equilibrium_cannot_be_punished():
    match = Match(GAME, seed=0)
    match.play_equilibrium(10_000)
    assert match.averages().iloc[-1] == pytest.approx(0.52, abs=0.006)  # three standard errors
    assert np.mean([each.won for each in match.rounds]) == pytest.approx(0.52, abs=0.015)


def test_an_opponent_who_adapts_can_be_led_on():
    """Lesson 01 quotes this rhythm and its 69%."""
    match = played(([POOL] * 2 + [MACRO] * 7) * 100)
    assert round(match.averages().iloc[-1], 2) == 0.69  # pinned from our own output


def test_the_buttons_play_and_reset():
    board = play_rounds(GAME, opponent="Protoss", seed=3)
    pool, macro, batch, reset = board.buttons
    opening = board.screen.shown
    for button in (macro, macro, pool):
        button.click()
    assert "You chose 12 pool and Protoss chose no scout. Your chance was 100%, and you won." in repr(board)
    assert "12 pool ×1, macro ×2" in board.screen.shown
    batch.click()
    assert f"Rounds {BATCH + 3};" in repr(board)
    reset.click()
    assert board.screen.shown == opening
    assert {WIDGET, "image/png", "text/plain"} == set(board._repr_mimebundle_()[0])


@pytest.mark.parametrize("chances", [[[0.5]], np.zeros((2, 2)), np.eye(3), [[0.1, 0.9, 0.5]]])
def test_any_table_of_chances_plays(chances):
    board = play_rounds(MatrixGame(chances), opponent="<b>$Ann$", seed=0)
    for button in board.buttons:
        button.click()
        assert not board.screen.notices
        assert "<b>" not in board.screen.shown


@pytest.mark.parametrize(
    ("game", "quoted"),
    [(MatrixGame([[20, 100], [60, 40]]), "20 is not"), (MatrixGame([[-1]]), "-1 is not"), ("zerg", "'zerg'")],
)
def test_other_payoffs_are_refused(game, quoted):
    with pytest.raises(InputError, match=quoted):
        play_rounds(game)


def test_the_score_is_kept_for_each_game_until_reset(reader):
    board = play_rounds(GAME)
    for button in board.buttons[:3]:
        button.click()
    assert not play_rounds(MatrixGame(np.eye(2))).match.rounds
    again = play_rounds(GAME)
    assert again.match.rounds == board.match.rounds and len(again.match.rounds) == BATCH + 2
    again.buttons[-1].click()
    assert not play_rounds(GAME).match.rounds


def test_two_windows_add_to_one_score(reader):
    first, second = play_rounds(GAME), play_rounds(GAME)
    for _ in range(10):
        first.buttons[0].click()
    second.buttons[1].click()
    assert [played.row for played in play_rounds(GAME).match.rounds] == [0] * 10 + [1]
