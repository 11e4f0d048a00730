"""What the prose of lesson 17 says about states that no saved output shows."""

from gtolab import Classic, Lookahead, Table, push_fold


def widening(stacks, *line):
    """How many more hands are shoved one hand ahead than by ICM."""
    table, prizes = Table(stacks, big_blind_ante=1), Classic([10_000, 7_000, 5_000, 3_600])
    games = (push_fold(table, Lookahead(prizes, hands)) for hands in (0, 1))
    by_icm, ahead = (game.solve().range(*line, "shove").share for game in games)
    return ahead - by_icm


def test_the_cutoff_widens_most_when_short_and_still_clearly_with_12_bb():
    assert widening([3, 25, 12, 18]) > widening([12, 25, 12, 18]) > 0.05


def test_the_button_tightens():
    assert widening([18, 3, 25, 12], "fold") < -0.05
