import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gtolab import InputError, Table, preflop, push_fold
from gtolab.course import drill
from gtolab.study.pages.drill import decks
from gtolab.study.pages.drill.widget import DEAL, NEXT, REPLAY, RESTART, SAVED, SET_UP, TABLE

KEPT = Path(__file__).with_name("kept-1")


def settle(game):
    """Do what the browser does when a reader's page asks for a turn."""
    game.screen.hear({"turn": game.screen.turn})
    assert not game.crash


def choose(game, /, **values):
    for name, value in values.items():
        game.controls[name].set(value)
    settle(game)


def play(game, wrong=()):
    """Answer the rest of the round, wrongly at the given places."""
    while question := game.round.question:
        game.press(question.losses.idxmax() if len(game.round.answers) in wrong else question.best)
        assert not game.crash and not game.verdict.crash


def names(game):
    return [question.name for question in game.round.questions]


def upload(game, data):
    file = {"name": "mine.gtolab", "type": "", "size": len(data), "content": memoryview(data)}
    game.sources[SAVED].upload.value = [file | {"last_modified": datetime.now(UTC)}]
    settle(game)


def test_a_round_ends_on_its_mistakes_which_are_replayed_and_come_back():
    game = drill()
    dealt = names(game)
    play(game, wrong=(3, 6))
    assert "8 of 10 right" in game.shown and game.offered == [RESTART, REPLAY, NEXT]
    game.press("fold")  # a click that arrives late
    assert len(game.round.answers) == 10

    game.press(REPLAY)
    assert names(game) == [dealt[3], dealt[6]]
    play(game, wrong=(1,))
    game.press(NEXT)
    assert names(game)[:10] != dealt and names(game)[10:] == [dealt[3], dealt[6]] and not game.verdict.html
    play(game)
    game.press(NEXT)
    assert names(game)[10:] == [dealt[6]]


def test_a_press_counts_only_for_the_hand_that_was_on_screen():
    game = drill()
    click = {"name": "fold", "offer": game.moves.offer}
    game.moves._handle_custom_msg(click, [])
    game.moves._handle_custom_msg(click, [])
    assert len(game.round.answers) == 1
    click["offer"] = game.moves.offer
    choose(game, seed="2")
    game.moves._handle_custom_msg(click, [])
    assert not game.round.answers


def test_starting_again_leaves_the_game_and_the_seed():
    game = drill()
    choose(game, game="Defending", seed="Room 4")
    dealt = names(game)
    game.press(game.round.question.best)
    game.press(RESTART)
    assert (names(game), game.round.answers) == (dealt, [])
    assert [control.get() for control in game.controls.values()] == ["Defending", "100 left", "Room 4"]


def test_an_interrupted_solve_leaves_no_answers_and_can_be_started_again(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    game = drill("Defending")
    with monkeypatch.context() as patch:
        patch.setattr(decks, "_set_up", interrupted)
        choose(game, stage="50 left")
    assert "Stopped" in game.shown and game.offered == [DEAL]
    game.press(DEAL)
    assert "50 left" in game.shown and "fold" in game.offered


def test_it_is_saved_as_a_picture_and_its_question():
    game = drill()
    saved, _ = game._repr_mimebundle_()
    assert saved["image/png"] and f"{game.round.question.hand}. You are the" in saved["text/plain"]


@pytest.mark.parametrize(("game", "words"), [("Omaha", r"'Omaha'.*Push/fold"), (3, "Give a game's name")])
def test_an_unknown_game_is_named(game, words):
    with pytest.raises(InputError, match=words):
        drill(game)


def test_the_round_and_the_scores_are_kept(reader):
    game = drill()
    play(game, wrong=(3, 6))
    game.press(REPLAY)
    game.press("fold")
    again = drill()
    assert (again.shown, again.verdict.shown) == (game.shown, game.verdict.shown)
    assert [score.fresh for score in again.scores.read()] == [True] * 10 + [False]


def test_a_round_of_version_1_is_taken_up_unless_its_tables_are_gone(reader):
    shutil.copytree(KEPT, reader)
    assert "1 of 2 right" in drill().shown
    file = reader / "04-lesson" / "drill rounds.json"
    file.write_text(file.read_text().replace("[15", "[19"))
    game = drill()
    assert "deals other hands" in game.shown and not game.round.answers and len(game.scores.read()) == 2


def test_the_readers_table_is_dealt_from_and_kept_apart_from_their_next(reader):
    game = drill(TABLE)
    controls = game.sources[TABLE].controls
    assert game.offered == [DEAL] and game.round is None
    controls["plays"].set(push_fold)
    controls["seat"].set("BB")
    settle(game)
    game.press(DEAL)
    assert {question.decision.seat for question in game.round.questions} == {"BB"}
    assert game.round.question.decision.game.table.stacks == (22, 14, 31, 9, 18)
    game.press(game.round.question.best)

    again = drill(TABLE)
    again.press(DEAL)
    assert again.shown == game.shown
    again.press(SET_UP)
    again.sources[TABLE].controls["seat"].set("SB")
    settle(again)
    again.press(DEAL)
    assert len(again.round.questions) == 10 and not again.round.answers


def test_a_saved_solution_is_uploaded_once(reader, tmp_path):
    push_fold(Table([7, 9])).solve().save(path := tmp_path / "mine.gtolab")
    game = drill(SAVED)
    assert "Upload" in game.message and not game.offered
    upload(game, b"not a solution")
    assert "mine.gtolab" in game.message and not game.offered
    upload(game, path.read_bytes())
    game.press(DEAL)
    play(game)
    again = drill(SAVED)
    again.press(DEAL)
    assert again.round.number == 2
    assert drill(path).round.questions[0].decision.game.table.stacks == (7, 9)


def test_a_game_that_starts_late_asks_only_the_seats_that_play():
    game = drill(preflop(Table([6, 6, 6, 6]), first="SB").solve())
    assert {question.decision.seat for question in game.round.questions} == {"SB", "BB"}
    play(game, wrong=range(10))
    assert len(game.round.mistakes) > 5 and "Replay my mistakes" in game.offered


def test_a_game_with_no_choice_says_so():
    assert "Nobody has a choice" in drill(push_fold(Table([0.5, 0.5])).solve()).message
