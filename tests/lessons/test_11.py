"""What the prose of lesson 11 says about states that no saved output shows."""

from gtolab import Table, Tournament, push_fold
from gtolab.course import grade_range

CLASSIC_CALLS = "22+, A2s+, K7s+, Q9s+, JTs, A2o+, K9o+, QTo+"


def shares(event, hands):
    table = Table([13, 20, 9, 16, 12], ante=0.125)
    solution = push_fold(table, event.stakes(table, left=100, average=15)).solve()
    return grade_range(solution, hands, "fold", "fold", "shove", "fold").share


def test_the_classic_range_is_right_in_the_classic():
    assert shares(Tournament(paid=30).classic(), CLASSIC_CALLS).sum() < 0.001


def test_folding_aces_costs_more_than_all_the_missing_hands():
    pko = Tournament(paid=30)
    assert shares(pko, "none")["AA"] > shares(pko, CLASSIC_CALLS).sum()
