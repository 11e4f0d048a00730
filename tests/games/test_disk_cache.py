"""Slow solves are kept beside a reader's lessons."""

import pytest

from gtolab import Table, push_fold
from gtolab.games import disk_cache, saving


@pytest.fixture(scope="module")
def results():
    return push_fold(Table([9, 11, 7])).solve().results


def test_only_a_slow_solve_is_kept_and_only_for_the_same_question(reader, results, monkeypatch):
    disk_cache.keep(results, 0.001, seconds=0.1)
    assert disk_cache.find(results.rules, 0.001, ()) is None
    disk_cache.keep(results, 0.001, seconds=10)
    assert disk_cache.find(results.rules, 0.001, ()).rules.table == results.rules.table
    assert disk_cache.find(results.rules, 0.0001, ()) is None
    assert disk_cache.find(push_fold(Table([9, 11, 8])), 0.001, ()) is None
    monkeypatch.setattr(saving, "MODEL_VERSION", -1)
    assert disk_cache.find(results.rules, 0.001, ()) is None


def test_the_folder_stays_within_its_size(reader, results, monkeypatch):
    disk_cache.keep(results, 0.1, seconds=10)
    (first,) = reader.glob("solves/*")
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 2.5 * first.stat().st_size)
    for tolerance in (0.2, 0.3, 0.4):
        disk_cache.keep(results, tolerance, seconds=10)
    assert len(list(reader.glob("solves/*"))) == 2


def test_a_damaged_file_is_passed_over(reader, results):
    disk_cache.keep(results, 0.1, seconds=10)
    next(reader.glob("solves/*")).write_bytes(b"half a file")
    assert disk_cache.find(results.rules, 0.1, ()) is None
