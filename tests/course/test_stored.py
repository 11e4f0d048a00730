"""The solutions that ship with the course."""

import numpy as np
import pytest

from gtolab import PKO, ChipEV, Range, Table, open_raise, preflop
from gtolab.course import look_up, stored
from gtolab.games import saving
from gtolab.games.saving import save
from gtolab.solver.findings import findings_of
from gtolab.solver.solver import MODEL_VERSION
from tools import solutions


def test_the_folder_holds_just_what_the_lessons_need_and_all_of_it_is_solved():
    assert set(stored.FOLDER.glob("*")) == set(map(stored.path_for, solutions.games()))
    for game in solutions.games():
        assert look_up(game).cautions == ()


def test_a_game_is_found_only_by_all_that_defines_it(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "FOLDER", tmp_path)
    table, find = Table([8, 8]), look_up.__wrapped__
    save(preflop(table).solve(0.05).results, stored.path_for(preflop(table)), lean=True)
    assert find(preflop(Table([8 + 1e-12, 8.0]), ChipEV())).tolerance == 0.05
    others = [
        preflop(Table([8, 8.01])),
        preflop(table, flop_bet=0.5),
        preflop(table, reraise=3),
        open_raise(table),
    ]
    assert [find(game) for game in others] == [None] * 4
    monkeypatch.setattr(saving, "MODEL_VERSION", MODEL_VERSION + 1)
    assert find(preflop(table)) is None


def test_the_model_has_not_changed_without_its_version():
    """If this fails, raise MODEL_VERSION, pin the new figures, and run `python -m tools.solutions`."""
    from gtolab.games.given_play import whole_model
    from gtolab.solver.responses import even_mix

    model = whole_model(preflop(Table([20, 4, 12, 9], ante=0.125), PKO([50, 30, 20], [10, 40, 15, 25])))
    play, *flops = even_mix(model, None)
    play[model.layout.choices.first] *= 1.1 - Range.top(0.3).by_hand  # so that folds tilt the deck
    findings = findings_of(model, model.forward([model.layout.choices.shares(play), *flops]))
    # Pinned from our own output, for a mix that meets every kind of leaf.
    assert (MODEL_VERSION, np.append(findings.values, findings.gains).tolist()) == (
        4,
        pytest.approx([-0.0891, 0.2233, 0.0429, -0.2386, 0.8446, 0.7786, 0.8194, 0.7926], abs=2e-4),
    )
