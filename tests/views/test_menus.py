"""The views on a menu with several raises, and on a tree too big to draw."""

import re
from types import SimpleNamespace

import pandas as pd
from PIL import ImageColor

from gtolab import HANDS, Table, push_fold, views
from gtolab.views.panels.page import HALF, WIDTH
from gtolab.views.panels.scene import Box, Text, Tip
from gtolab.views.theme import ACTIONS

PLAYS = {"72o": "fold", "22": "call", "AKs": "raise 2", "KK": "raise 3.5", "QQ": "raise 10", "AA": "shove"}


def played(plays):
    """What a grid asks of a solution, with the play set by hand."""
    strategy = pd.get_dummies(pd.Series(plays).reindex(HANDS, fill_value="fold"), dtype=float)
    game = push_fold(Table([20, 20]))
    return SimpleNamespace(
        game=game,
        actor=game.actor,
        rates=pd.Series({"SB": 1.0}),
        accuracy_at=lambda: 0,
        tolerance=None,
        strategy=lambda: strategy,
        action_values=lambda: strategy,
        frequencies=strategy.mean,
        reached=lambda: True,
        reach=lambda: pd.Series(1.0, HANDS),
    )


def texts(panel, width=HALF):
    return [shape.text for shape in panel.draw(width).shapes if isinstance(shape, Text)]


def test_a_grid_shows_every_action_in_a_colour_of_its_own():
    grid = views.strategy_grid(played(PLAYS))
    shapes = grid.draw(HALF).shapes
    at = {(shape.x, shape.y): shape.fill for shape in shapes if isinstance(shape, Box)}
    fills = {tip.text.split()[0]: at[tip.x, tip.y] for tip in shapes if isinstance(tip, Tip)}
    assert len({fills[hand] for hand in PLAYS}) == len(PLAYS)
    assert (fills["22"], fills["AA"]) == (ACTIONS["call"], ACTIONS["shove"])
    small, middle, large = (ImageColor.getcolor(fills[hand], "L") for hand in ("AKs", "KK", "QQ"))
    assert small > middle + 30 > large + 60
    for label in PLAYS.values():
        named = re.compile(f"{label}:? [\\d.]+%")
        assert named.search(repr(grid)) and any(map(named.fullmatch, texts(grid)))


def test_a_change_of_size_is_a_change():
    grid = views.change_grid(played(PLAYS), played(PLAYS | {"KK": "raise 2", "22": "shove"}))
    expected = {"now raise 2: 6 combos", "now shove: 6 combos", "The range is as wide as before."}
    assert expected <= set(texts(grid))


def test_a_chart_shades_raises_by_size():
    (axes,) = views.bar_chart(pd.DataFrame({"raise 2": [1], "raise 3": [1]})).figure.axes
    small, large = (sum(bar.get_facecolor()[:3]) for bar in axes.patches)
    assert small > large


def test_a_big_tree_is_cut_off_and_says_how_to_go_on():
    tree = views.tree_diagram(push_fold(Table([10] * 9)))
    assert "CO" not in repr(tree)  # five levels of two actions would make 63 nodes
    assert "P HJ to act …" in repr(tree)
    assert "For P: tree_diagram(game, 'fold', 'fold', 'fold', 'fold')" in " ".join(texts(tree, WIDTH))
