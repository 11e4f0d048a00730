import warnings

import matplotlib.pyplot as plt
import pytest

from gtolab import InputError, InputWarning, MatrixGame, Range
from gtolab.solver.progress import report
from gtolab.views import choice, explore, matrix_input, range_input, slider, text
from gtolab.views.widgets import screen
from gtolab.views.widgets.explorer import EXPLORERS


def test_a_control_redraws_and_reset_draws_once():
    calls = []

    @explore(stack=slider(5, 50, start=10), share=slider(0, 1, start=0.07, percent=True), name=text("Ann"))
    def demo(stack, share, name):
        calls.append((stack, share, name))
        return f"{name} has {stack}"

    opening = demo.shown
    demo.controls["stack"].set(50)
    demo.controls["share"].set(0.29)
    assert "Ann has 50" in demo.shown
    demo.reset()
    assert calls == [(10, 0.07, "Ann"), (50, 0.07, "Ann"), (50, 0.29, "Ann"), (10, 0.07, "Ann")]
    assert demo.shown == opening
    assert EXPLORERS[-1] is demo


def test_trouble_shows_in_place_and_the_controls_keep_working(capsys):
    @explore(case=slider(0, 4, start=0))
    def demo(case):
        if case == 1:
            raise InputError("That is too much.")
        if case == 2:
            warnings.warn("I read it as a pair.", InputWarning, stacklevel=1)
        if case == 3:
            raise KeyboardInterrupt
        return f"result {1 / (4 - case)}"

    control = demo.controls["case"]
    control.set(1)
    assert (demo.message, demo.crash) == ("That is too much.", None)
    control.set(2)
    assert "I read it as a pair." in demo.shown and "result 0.5" in demo.shown
    control.set(3)
    assert "Stopped" in demo.shown and demo.crash is None
    control.set(4)
    assert isinstance(demo.crash, ZeroDivisionError) and "ZeroDivisionError" in demo.shown
    control.set(0)
    assert (demo.message, demo.crash, demo.screen.notices) == (None, None, [])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("patience", "expected"), [(0, [[0.5, "Solving"], []]), (3600, [])])
def test_progress_shows_only_after_a_wait(monkeypatch, patience, expected):
    monkeypatch.setattr(screen, "PATIENCE", patience)
    area, seen = screen.Screen(), []
    area.observe(lambda change: seen.append(change.new), "progress")
    area.run(lambda: report(0.5, "Solving"))
    assert seen == expected


def test_options_follow_another_control():
    lines = {"SB": [(), ("raise", "shove")], "BB": [("raise",)]}
    calls = []

    @explore(seat=choice(lines.keys()), line=choice(lambda seat: lines[seat]))
    def demo(seat, line):
        calls.append((seat, line))

    demo.controls["line"].set(("raise", "shove"))
    demo.controls["seat"].set("BB")
    demo.reset()
    assert calls == [("SB", ()), ("SB", ("raise", "shove")), ("BB", ("raise",)), ("SB", ())]


def test_the_painted_grid_and_its_text_stay_in_step():
    @explore(hands=range_input("QQ+"))
    def demo(hands):
        return f"{hands.combos:g} combos"

    widget = demo.controls["hands"].widget
    widget.value = Range("KK+, AKs").weights.tolist()  # as the browser sends a stroke
    assert Range(widget.view["text"]) == Range("KK+, AKs") and "16 combos" in demo.shown
    widget.value = "ZZ"
    assert "ZZ" in demo.message and widget.view["text"] == "ZZ"
    widget.value = "22"
    assert widget.view["weights"] == [0] * 168 + [1]


def test_painting_over_single_suits_says_that_they_are_lost():
    @explore(hands=range_input("AhKh"))
    def demo(hands):
        return str(hands)

    assert "single suits" not in demo.shown
    demo.controls["hands"].widget.value = Range("AA, AhKh").weights.tolist()
    assert "single suits" in demo.shown and "AKs:0.25" in demo.shown
    demo.reset()
    assert "single suits" not in demo.shown


@pytest.mark.parametrize("typed", ["", "lots", "nan", "1,5,2"])
def test_a_payoff_table_is_read_in_percent_or_refused(typed):
    game = MatrixGame([[0.2, 1.0], [0.6, 0.4]], rows=["pool", "macro"], columns=["scout", "blind"])
    control = matrix_input(game, percent=True)
    assert control.widget.value["cells"] == [["20", "100"], ["60", "40"]]
    assert control.get() == game
    control.widget.value = {**control.widget.value, "cells": [["20", "100"], [typed, "40"]]}
    with pytest.raises(InputError, match="macro against scout"):
        control.get()


def test_the_output_is_a_widget_a_picture_and_a_summary():
    @explore(stack=slider(5, 50, start=10, unit="bb"), on_release=True)
    def demo(stack):
        figure, axes = plt.subplots()
        axes.set_title(f"{stack} deep")
        return figure

    data, metadata = demo._repr_mimebundle_()
    assert set(data) == {"text/plain", "image/png", "application/vnd.jupyter.widget-view+json"}
    assert data["text/plain"] == metadata["image/png"]["alt"] == "Stack: 10 bb\n10 deep"
    assert not plt.get_fignums()
    assert not demo.follows_drag and not demo.controls["stack"].widget.continuous_update


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: slider(5, 50, start=60),
        lambda: slider(5),
        lambda: choice([]),
        lambda: choice(["a"], start="b"),
        lambda: explore(stack=10),
        lambda: explore(stack=slider(1, 9))(lambda depth: depth),
    ],
)
def test_a_wrong_control_is_explained(mistake):
    with pytest.raises(InputError):
        mistake()


def sharpening(log):
    @explore(stack=slider(5, 50, start=10), on_release=True)
    def demo(stack):
        for step in range(3):
            log.append((stack, step))
            if (stack, step) == (13, 1):
                raise KeyboardInterrupt
            yield f"{stack} at step {step}"

    return demo


def browser(screen, turns=99):
    """Answer the screen as screen.js does."""
    while screen.turn and (turns := turns - 1) >= 0:
        screen.hear({"turn": screen.turn})


def test_without_a_reader_a_generator_gives_its_last_panels():
    demo = sharpening([])
    assert repr(demo) == "Stack: 10\n10 at step 2" and not demo.screen.rough
    assert demo(20) == "20 at step 2"


def test_a_reader_sees_each_answer_and_no_stale_solve_goes_on(reader):
    demo = sharpening(log := [])
    assert "10 at step 0" in demo.shown and demo.screen.rough
    stale = demo.screen.turn
    demo.controls["stack"].set(11)
    demo.controls["stack"].set(12)
    demo.screen.hear({"turn": stale})
    browser(demo.screen)
    assert log == [(10, 0), (12, 0), (12, 1), (12, 2)]
    assert "12 at step 2" in demo.shown and not demo.screen.rough and not demo.screen.notices


def test_an_interrupt_or_the_stop_button_keeps_what_is_shown(reader):
    demo = sharpening([])
    demo.screen.hear({"stop": True})
    assert "10 at step 0" in repr(demo) and "Stopped early" in demo.shown and not demo.screen.turn
    demo.controls["stack"].set(13)
    browser(demo.screen)
    assert "13 at step 0" in repr(demo) and demo.screen.notices == [("warning", screen.STOPPED_ROUGH)]


def test_tabs_are_sections_on_screen_and_all_in_the_saved_picture():
    @explore(stack=slider(5, 50, start=10))
    def demo(stack):
        return "Above", {"<One>": "First", "Two": ["Second", "Third"]}

    assert demo.shown.count("<section") == 2 and 'data-tab="&lt;One&gt;"' in demo.shown
    assert repr(demo).splitlines()[1:] == ["Above", "First", "Second", "Third"]


@pytest.mark.parametrize(
    ("pasted", "at", "resizable", "rows", "cells"),
    [
        ("10\t90\n55\t45\n", (1, 1), False, ["pool", "macro"], [["10", "90"], ["55", "45"]]),
        ("55%\t45%", (1, 0), False, ["pool", "macro"], [["20", "100"], ["55", "45"]]),
        ("0.1 0.9", (0, 0), False, ["pool", "macro"], [["10", "90"], ["60", "40"]]),
        ("\tx\ty\tz\nbet\t5\t9\t7", (1, 1), True, ["bet"], [["5", "9", "7"]]),
        ("5\t9\t7\n1\t2\t3", (0, 0), True, ["R1", "R2"], [["5", "9", "7"], ["1", "2", "3"]]),
        ("5\t9\t7", (0, 0), False, ["pool", "macro"], [["20", "100"], ["60", "40"]]),
    ],
)
def test_a_pasted_block_fills_the_payoff_table(pasted, at, resizable, rows, cells):
    game = MatrixGame([[0.2, 1.0], [0.6, 0.4]], rows=["pool", "macro"], columns=["scout", "blind"])
    control, said = matrix_input(game, percent=True, resizable=resizable), []
    control.widget.send = said.append
    control.paste(pasted, *at)
    assert (control.widget.value["rows"], control.widget.value["cells"]) == (rows, cells)
    assert ("does not fit" in said[0]["problem"]) == (pasted == "5\t9\t7")


def test_a_smaller_game_pasted_over_a_table_replaces_it():
    control = matrix_input([[1, 2, 3]] * 4, resizable=True)
    control.paste("0 -1 1\n1 0 -1\n-1 1 0", 0, 0)
    assert control.get().payoffs.to_numpy().tolist() == [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def test_long_work_shows_progress_and_is_closed_by_stop_or_by_the_next_run(reader):
    area, closed = screen.Screen(), []

    def work():
        try:
            yield "Started"
            for done in range(9):
                report(done / 9, f"{done} of 9")
                yield
        finally:
            closed.append(True)

    area.run(work)
    browser(area, turns=4)
    assert "Started" in area.shown and area.progress == [3 / 9, "3 of 9"] and area.going and not area.rough
    area.run(work)
    assert len(closed) == 1
    area.hear({"stop": True})
    assert len(closed) == 2 and area.notices == [("warning", screen.STOPPED)] and not area.going
