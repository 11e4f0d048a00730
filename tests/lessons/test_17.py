"""What the prose of lesson 17 says about states that no saved output shows."""

import pytest

from gtolab import Classic, Lookahead, Table, push_fold


def test_with_12_bb_looking_ahead_hardly_changes_the_range():
    table, prizes = Table([12, 25, 12, 18], big_blind_ante=1), Classic([10_000, 7_000, 5_000, 3_600])
    by_icm, ahead = (push_fold(table, Lookahead(prizes, hands)).solve().range("shove") for hands in (0, 1))
    assert ahead.share == pytest.approx(by_icm.share, abs=0.03)
