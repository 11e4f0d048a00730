"""Every view of a solution, on solved games with several raise sizes, a lock, or seats that have folded."""

import math
import re

import pytest

from gtolab import PKO, InputError, Solution, Table, custom_game, preflop, sweep, views
from gtolab.views.panels.page import WIDTH
from gtolab.views.panels.scene import Text
from gtolab.views.widgets.explorer import EXPLORERS

ROUGH = 0.1
SIZES = ("fold", "limp", "raise 2", "raise 3.5", "shove")


def menu(turn):
    return [max(turn.bets), math.inf] if turn.line else [1, 2, 3.5, math.inf]


@pytest.fixture(scope="module")
def sized():
    return custom_game(Table([15, 15]), menu).solve(ROUGH)


@pytest.fixture(scope="module")
def late():
    table = Table([20] * 7 + [14, 25], ante=0.125)
    return preflop(table, PKO([500, 300, 200], [100] * 9), first="SB").solve(ROUGH)


def texts(panel):
    return [shape.text for shape in panel.draw(WIDTH).shapes if isinstance(shape, Text) and shape.text]


def test_each_size_is_named_in_every_view(sized):
    assert sized.game.actions() == SIZES
    assert {"raise 2", "raise 3.5"} <= set(texts(views.tree_diagram(sized)))
    assert "raise 3.5" in texts(views.table_view(sized, "raise 3.5"))
    for panel in views.decision_view(sized, hand="AA"):
        assert all(size in repr(panel) for size in SIZES)
    assert repr(views.strategy_grid(sized, "raise 2")).startswith("BB, after SB raises to 2 bb")
    assert "SB 15." in repr(views.solution_summary(sized))
    assert tuple(sweep([sized.game], tolerance=ROUGH, entered=0).action) == SIZES


def test_a_locked_size_shows_and_is_saved(sized, tmp_path):
    locked = sized.game.solve(ROUGH, locked={"raise 3.5": "QQ+"})
    locked.save(tmp_path / "locked.gtolab")
    loaded = Solution.load(tmp_path / "locked.gtolab")
    assert "raise 3.5: 1.4%" in texts(views.strategy_grid(loaded))
    assert any(text.startswith("now raise 3.5") for text in texts(views.change_grid(sized, loaded)))


def test_the_same_raise_is_no_change_where_another_game_names_its_size():
    one, two = (
        custom_game(Table([10, 10]), lambda turn, sizes=sizes: [math.inf] if turn.line else sizes)
        for sizes in ([2], [2, 3])
    )
    before = one.solve(locked={"raise": "22+"})
    after = two.solve(locked={"raise 2": "22+", "raise 3": "none"})
    assert "No hand changes." in texts(views.change_grid(before, after))


def test_views_of_a_late_game_start_at_its_first_choice(late):
    line = late.first_in("SB")
    assert repr(views.strategy_grid(late)) == repr(views.strategy_grid(late, *line))
    assert repr(views.tree_diagram(late)).startswith("A SB, fold ")
    assert "No hand changes." in texts(views.change_grid(late, late))
    assert repr(views.decision_view(late, hand="AA")) == repr(views.decision_view(late, *line, hand="AA"))
    assert "SB 14 bb · $100;" in repr(views.table_view(late))  # the seat on turn, whom the others cover
    views.walk(late)
    assert "SB, first in" in EXPLORERS[-1].shown
    assert "before the SB are taken to have folded" in views.solution_summary(late).html()
    assert set(sweep([late.game], tolerance=ROUGH).seat) == {"SB", "BB"}


def test_a_download_makes_a_book_of_both_games_only_when_pressed(sized, late):
    paths, sent = [], []

    def write(path):
        paths.append(views.chart_book([sized, late], path, lines=lambda each: each.game.lines[:1]))

    button = views.download("charts.pdf", write)
    button.send = lambda *message: sent.append(message)
    assert not paths
    button.clicked()
    ((_, (pdf,)),) = sent
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2
    assert not paths[0].exists()


def test_a_download_says_why_it_failed(sized):
    button, sent = views.download("charts.txt", lambda path: views.chart_book(sized, path)), []
    button.send = sent.append
    button.clicked()
    assert "does not end in .pdf" in sent[0]["error"]
    with pytest.raises(InputError, match="no folder"):
        views.download("../charts.pdf", print)
