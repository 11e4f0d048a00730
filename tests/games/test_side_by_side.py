import multiprocessing

import pytest

from gtolab import Classic, Table, preflop, push_fold
from gtolab.games import side_by_side as module
from gtolab.games.game import forget
from gtolab.games.side_by_side import side_by_side

TABLE = Table([9, 10, 12])
GAMES = [preflop(TABLE), preflop(TABLE, Classic([50, 30, 20]))]


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    forget()
    monkeypatch.setattr(module.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(module, "FEWEST_PLAYERS", 3)
    monkeypatch.setattr(module, "DRAFTS_HERE", 1)


def test_slow_games_are_solved_by_workers_and_remembered(monkeypatch):
    adopted, remember = [], module.remember
    monkeypatch.setattr(module, "remember", lambda *found: adopted.append(found[0]) or remember(*found))
    first, last = side_by_side(GAMES)
    assert [each.tolerance for each in first] == [None, None]
    assert set(adopted) == set(last) and last == [game.solve() for game in GAMES]
    assert list(side_by_side(GAMES)) == [last]
    forget()
    assert last[1].values.tolist() == pytest.approx(GAMES[1].solve().values.tolist(), abs=0.01)


def test_a_game_that_its_worker_fails_on_is_solved_here(monkeypatch):
    monkeypatch.setattr(module, "finish_batch", lambda _, jobs, *__: dict.fromkeys(jobs, MemoryError()))
    *_, last = side_by_side(GAMES)
    assert [each.tolerance for each in last] == [0.005, 0.005]


def test_an_interrupt_is_not_followed_by_a_solve_here(monkeypatch):
    monkeypatch.setattr(module, "finish_batch", lambda *_: {})
    with pytest.raises(KeyboardInterrupt):
        list(side_by_side(GAMES))


def test_a_solution_stands_and_quick_games_need_no_worker(monkeypatch):
    solved, quick = push_fold(TABLE).solve(), push_fold(TABLE, Classic([50, 30, 20]))
    monkeypatch.setattr(multiprocessing, "Pipe", lambda **_: pytest.fail("started a worker"))
    *_, last = side_by_side([solved, quick, quick])
    assert last == [solved, quick.solve(), quick.solve()]
