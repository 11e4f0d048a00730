"""What holds for every game: the solver's promises, locks, and properties on random spots."""

import pickle

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gtolab import (
    PKO,
    ChipEV,
    Classic,
    InputError,
    InputWarning,
    Range,
    Table,
    Tournament,
    open_raise,
    preflop,
    push_fold,
    raise_shove_fold,
    seat_values,
)
from gtolab.games.game import forget
from gtolab.games.given_play import whole_model
from gtolab.games.margins import losses
from gtolab.solver.layout import Start
from gtolab.solver.model import Model
from gtolab.solver.payoffs import Payoffs
from gtolab.solver.profile import replay
from gtolab.solver.progress import listening

GAME = raise_shove_fold(Table([10, 10]), raise_to=2.5)
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


@st.composite
def spots(draw, most_seats):
    stack = st.one_of(st.floats(0.05, 3), st.floats(3, 40), st.sampled_from([0.5, 1.0, 10.0]))
    stacks = draw(st.lists(stack, min_size=2, max_size=most_seats))
    antes = draw(st.sampled_from([{}, {"ante": 0.125}, {"big_blind_ante": 1}, {"small_blind": 0}]))
    heads = [10 * (seat + 1) for seat in range(len(stacks))]
    stakes = [ChipEV(), Classic([50, 30, 20]), PKO([50, 30, 20], heads), Classic([40] * 3, field=[9, 30])]
    return Table(stacks, **antes), draw(st.sampled_from(stakes))


def random_play(game, seed):
    random, plays = np.random.default_rng(seed), {}
    for line in game.lines:
        mixes = random.dirichlet(np.full(len(game.actions(*line)), 0.5), 169).T
        plays |= {(*line, action): mix for action, mix in zip(game.actions(*line), mixes, strict=True)}
    return plays


@seeded
@given(spots(2), st.integers(0, 99))
def test_heads_up_chips_and_money_are_conserved(spot, seed):
    table, stakes = spot
    assume(not getattr(stakes, "field", None))
    game = push_fold(table, stakes)
    total = game.evaluate(random_play(game, seed)).values.sum()
    assert total == pytest.approx(seat_values(table, stakes).sum(), rel=1e-10)


@seeded
@given(spots(5))
def test_solutions_reach_the_tolerance_and_their_chances_sum_to_one(spot):
    solution = push_fold(*spot).solve()
    assert solution.exploitability <= solution.tolerance
    for line in solution.game.lines:
        assert solution.strategy(*line).sum(axis=1).to_numpy() == pytest.approx(1)
        assert solution.strategy(*line).min(axis=None) >= 0
        assert solution.frequencies(*line).sum() == pytest.approx(1)
        assert np.isfinite(solution.action_values(*line)).all(axis=None)


@seeded
@given(spots(5), st.integers(0, 99))
def test_no_strategy_beats_the_best_response(spot, seed):
    game = push_fold(*spot)
    plays, other = random_play(game, seed), random_play(game, seed + 1)
    seat = game.table.seats[seed % len(game.table.seats)]
    base, best = game.evaluate(plays), game.best_response(seat, plays)
    assert (best.values[seat] - base.values[seat]) / base.rates[seat] == pytest.approx(
        base.gains[seat], abs=1e-6
    )
    own = [line for line in plays if game.actor(*line[:-1]) == seat]
    for share in (0.01, 1):
        near = {line: (1 - share) * best.strategy(*line[:-1])[line[-1]] + share * other[line] for line in own}
        assert game.evaluate(plays | near).values[seat] <= best.values[seat] + 1e-9 * best.rates[seat]


@settings(seeded, max_examples=12)
@given(spots(4), st.sampled_from([open_raise, preflop]))
def test_games_with_flops_take_any_table(spot, game):
    solution = game(*spot).solve(0.02)
    seat = solution.gains.idxmax()
    gain = (solution.game.best_response(seat, solution).values - solution.values) / solution.rates
    assert gain[seat] == pytest.approx(solution.exploitability, abs=1e-5)
    assert solution.exploitability <= 0.02


def test_the_same_input_gives_the_same_answer_whatever_came_before():
    forget()
    first = GAME.solve().strategy("raise")
    forget()
    raise_shove_fold(Table([11, 11]), raise_to=2.5).solve()
    assert GAME.solve().strategy("raise").equals(first)


def test_the_exploitability_is_that_of_the_strategy_shown():
    game = push_fold(Table([14, 9, 20, 6]), Classic([50, 30, 20]))
    solution = game.solve()
    shown = {(*line, a): solution.strategy(*line)[a] for line in game.lines for a in game.actions(*line)}
    assert game.evaluate(shown).exploitability == pytest.approx(solution.exploitability, abs=1e-8)
    assert game.evaluate(solution.strategies).values.tolist() == pytest.approx(solution.values.tolist())


@pytest.mark.parametrize("game", [GAME, push_fold(Table([12] * 6, ante=0.125))])
def test_grids_have_no_specks(game):
    solution = game.solve()
    for line in game.lines:
        play, values = solution.strategy(*line), solution.action_values(*line)
        assert not ((play > 0) & (play < 0.02)).any(axis=None)
        assert values.rsub(values.max(axis=1), axis=0)[play > 0].max(axis=None) < 0.1


def test_a_tolerance_out_of_reach_warns_with_the_figure():
    with pytest.warns(InputWarning, match=r"did not reach the tolerance of 1e-30 bb.*gain \d"):
        solution = GAME.solve(tolerance=1e-30)
    assert 1e-30 < solution.exploitability < 1e-5


def test_a_decision_that_is_never_reached_is_still_played_sensibly():
    solution = open_raise(Table([60] * 4, ante=0.125)).solve()
    assert not solution.reached("shove")
    assert solution.chance("shove") == 0
    calls, values = solution.strategy("shove")["call"], solution.action_values("shove")
    assert calls["AA"] == 1
    assert calls[["72o", "K5o", "T9o"]].max() == 0
    assert (values["call"] - values["fold"])[calls == 1].min() > -1
    assert (values["call"] - values["fold"])[calls == 0].max() < 1


def test_play_agrees_with_the_values_shown_even_at_rare_decisions():
    solution = open_raise(Table([60] * 4, ante=0.125)).solve()
    assert max(worst_shown(solution, line) for line in solution.game.lines) <= 0.25


def test_any_number_may_be_all_in():
    table = Table([57.9, 2.4, 2.6, 2.5, 61.8], ante=0.125)
    solution = push_fold(table, PKO([50, 30], bounties=[100] * 5)).solve()
    assert solution.strategy("shove", "call", "call").loc["AA", "call"] == 1
    assert solution.chance("shove", "call", "call", "call") > 0.01


def test_given_play_that_says_nothing_of_a_fourth_player_folds_there():
    game = push_fold(Table([10] * 5))
    plays = {(*line, "shove"): "22+, Ax" for line in game.lines if len(line) - line.count("fold") < 3}
    assert game.evaluate(plays).strategy("shove", "call", "call")["fold"].eq(1).all()
    assert game.best_response("SB", plays).strategy("shove", "call", "call").loc["AA", "call"] == 1


def test_a_value_splits_into_prizes_and_bounties():
    table, heads = Table([20, 8, 12]), [40, 100, 60]
    solution = push_fold(table, PKO([50, 30, 20], heads)).solve()
    parts = solution.value_parts("fold", "shove", "call")
    assert parts.sum(axis=1).tolist() == pytest.approx(
        solution.action_values("fold", "shove")["call"].tolist()
    )
    assert 0.8 * 50 < parts.loc["AA", "bounty now"] < 0.9 * 50  # half of the SB's head, when aces hold
    assert solution.value_parts("fold", "shove", "fold")["bounty now"].abs().max() < 1e-9


def test_a_locked_range_stays_and_is_exploited():
    solution = GAME.solve(locked={("raise", "shove"): "22+, A2+"})
    assert solution.range("raise", "shove") == Range("22+, A2+")
    best = GAME.best_response("SB", {("raise", "shove"): "22+, A2+"})
    assert solution.values["SB"] == pytest.approx(best.values["SB"], abs=1e-4)
    assert solution.exploitability <= 1e-4 < best.exploitability


def test_locking_one_of_several_actions_leaves_the_rest_to_the_solver():
    solution = open_raise(Table([12, 12])).solve(locked={"limp": "AA:0.5"})
    assert solution.range("limp") == Range("AA:0.5")
    assert solution.frequencies()[["fold", "shove"]].min() > 0.1
    assert solution.exploitability <= 0.005


def test_suits_in_a_lock_are_averaged_with_a_warning():
    with pytest.warns(InputWarning, match="names suits"):
        solution = GAME.solve(locked={("raise", "shove"): "AhKh"})
    assert solution.strategy("raise").loc["AKs", "shove"] == 0.25


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: GAME.best_response("BB", {"raise": "Ax"}), "SB, after SB raises.*not given"),
        (lambda: GAME.evaluate({"raise": "none"}), "BB, after SB raises.*not given"),
        (lambda: GAME.solve(locked={"raise": "AA", "fold": "random"}), "AA at the start add up to 200%"),
        (lambda: GAME.solve(locked={"raise": "AA", "fold": "KK"}), "add up to 0%"),
        (lambda: GAME.solve(locked={(): "AA"}), "names no action"),
        (lambda: GAME.solve(locked={"raise": "AZ"}), "AZ"),
        (lambda: GAME.solve(locked="AA"), "given as a str"),
        (lambda: GAME.evaluate(push_fold(Table([10, 10])).solve()), "decisions are not these"),
        (lambda: GAME.solve().range(), "Name the action"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


def test_solutions_pickle_and_cannot_be_changed():
    solution = GAME.solve()
    assert pickle.loads(pickle.dumps(solution)).action_values().equals(solution.action_values())
    play = solution.strategy()
    play.loc["AA"] = 0.5
    assert solution.strategy().loc["AA", "raise"] == 1
    with pytest.raises(AttributeError):
        solution.exploitability = 0


def test_an_interrupted_solve_leaves_nothing_behind():
    def interrupt(fraction, text):
        raise KeyboardInterrupt

    forget()
    with listening(interrupt), pytest.raises(KeyboardInterrupt):
        GAME.solve()
    assert GAME.solve().values["SB"] == pytest.approx(9.96738, abs=1e-4)


def worst_shown(solution, line):
    """The most that an action loses, of those that a grid shows."""
    values = solution.action_values(*line) / solution.rates[solution.actor(*line)]
    shown = solution.strategy(*line).gt(0.1).mul(solution.reach(*line) > 0.1, axis=0)
    return (values.rsub(values.max(axis=1), axis=0) * shown).max(axis=None)


def test_a_grid_agrees_with_its_values_beside_deep_stacks():
    table = Table([68.9, 8.1, 77.3, 25], ante=0.125)
    solution = push_fold(table, Classic([10000, 4996, 3332, 2501])).solve()
    assert max(worst_shown(solution, line) for line in solution.game.lines) <= 0.25


@pytest.mark.parametrize(
    ("stacks", "event", "left"),
    [([23.5, 6.4, 70.8, 31], Tournament(), 150), ([13.7, 22.6, 37.6, 21.1], Tournament().classic(), 32)],
)
def test_common_grids_of_the_full_game_agree_with_their_values(stacks, event, left):
    table = Table(stacks, ante=0.125)
    solution = preflop(table, event.stakes(table, left)).solve()
    common = [line for line, chances in solution.results.whole.chances.items() if chances.sum() > 0.01]
    assert max(worst_shown(solution, line) for line in common) <= 0.25
    assert solution.exploitability <= 0.005


def test_a_satellite_with_a_tiny_stack_is_solved():
    table = Table([11.4, 2.1, 8.6, 7.2, 31.1, 13.5, 22.3], ante=0.125)
    solution = push_fold(table, Classic([1] * 27, field=[14] * 21)).solve()
    assert solution.exploitability <= 0.001


def test_a_short_shove_is_called_for_its_size_and_not_for_the_stack():
    game = preflop(Table([40, 8, 60, 70, 55, 65], ante=0.125), first="HJ")
    solution = game.solve(0.05, locked={("fold", "shove"): "22+, A2+, KT+, QJ"})
    values = solution.action_values("fold", "shove").loc["77"]
    assert values["call"] > values["fold"] + 0.5


@pytest.fixture(scope="module")
def five():
    return preflop(Table([18, 25, 12, 30, 20], ante=0.125)).solve(0.02)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (preflop(Table([15] * 5, ante=0.125), PKO([50, 30, 20], bounties=[20] * 5)), ()),
        (push_fold(Table([10] * 9, ante=0.125)), ()),
        (preflop(Table([14] * 6, ante=0.125)), ("raise",)),
    ],
)
def test_the_accuracy_shown_holds_on_the_whole_tree_at_the_default_tolerance(game, line):
    """Where the solver did not explore, a seat folds, but calls with its best tenth once it is in the pot."""
    solution = game.solve_from(line, game.solve(0.05)) if line else game.solve()
    found, play, trembles = solution.results.findings[line], {}, {}
    for node in game.node(*line).decisions():
        rows = np.zeros((len(node.actions), 169))
        trembles[node.line] = found.profile.trembles.get(node.line, rows.copy())
        if "call" in node.labels and node.seat in node.actors:
            rows[node.number("call")] = Range.top(0.1).by_hand
        rows[0] = 1 - rows.sum(axis=0)
        play[node.line] = found.profile.play.get(node.line, rows)
    whole = Model(Start(game.node(*line), found.reach), {*play, *found.profile.flops}, Payoffs(game.ledger))
    forward = replay(whole, found.profile._replace(play=play, trembles=trembles))
    assert len(play) > 1.2 * len(found.profile.play)
    assert any("everyone to fold or check in the rarest lines" in note for note in solution.notes)
    assert whole.values(forward).seats == pytest.approx(found.values, abs=2e-3)
    assert solution.accuracy / 2.5 < whole.gains(forward).max() < 1.1 * solution.accuracy
    assert f"within {max(solution.accuracy, solution.tolerance):.2g} bb" in repr(solution)


def test_a_crowded_pot_is_won_once():
    table = Table([8.4, 6.1, 11.2, 200, 0.625, 13.6], big_blind_ante=1)
    solution = push_fold(table, PKO([50, 30, 20], [1000, 5000, 5000, 5000, 5000, 1000])).solve()
    assert solution.values.sum() == pytest.approx(22_100, abs=0.25 * solution.rates.mean())


@pytest.mark.parametrize(
    "game",
    [
        push_fold(Table([26.6, 200, 0.1, 0.05, 200, 10.9], big_blind_ante=1)),
        # Beside deep stacks, the rough three-way odds of learning are off by over a big blind.
        push_fold(Table([0.69, 145, 149, 30.3], ante=0.125)),
        push_fold(Table([133, 15.5, 182.7, 186], big_blind_ante=1)),
        # The small blind's call and shove are much the same, and learning swings between them.
        preflop(Table([18.4, 23.3, 16.3, 2.2, 29.1], big_blind_ante=1)),
        preflop(Table([23.3, 16.3, 2.05, 29.1], big_blind_ante=1)),
    ],
)
def test_odd_tables_reach_the_tolerance_and_play_no_clear_loser(game):
    solution = game.solve()
    assert solution.exploitability <= solution.tolerance
    for line in (line for line in game.lines if solution.chance(*line) > 0.001):
        shown = (solution.strategy(*line) > 0.1).mul(solution.reach(*line) > 0.1, axis=0)
        assert (losses(solution, *line) * shown).to_numpy().max() < 0.3, line


def test_an_action_that_a_hand_never_takes_is_valued_with_its_best_play_after():
    solution = preflop(Table([12, 112.9, 23.9, 24.7, 93.5, 46.2], ante=0.125)).solve()
    assert worst_shown(solution, ("raise", "fold", "fold", "raise", "fold")) <= 0.25


def test_a_satellites_shoves_move_little_with_a_tenth_of_a_blind():
    games = [push_fold(Table([stack, 10, 10], ante=0.125), Classic([1, 1])) for stack in (9.9, 10, 10.1)]
    assert np.ptp([game.solve().frequencies()["shove"] for game in games]) < 0.03


def test_a_rare_decision_is_settled_when_asked_and_in_any_order(five):
    lines = [
        ("shove", "call", "call", "call"),
        ("raise", "raise", "shove", "call"),
        ("raise", "shove", "call"),
    ]
    twin = pickle.loads(pickle.dumps(five))
    for line in lines:
        assert five.chance(*line) < 1e-3
        assert five.strategy(*line).loc["AA", "fold"] == 0
        assert five.strategy(*line).loc["72o", "fold"] == 1
        assert worst_shown(five, line) <= 0.25
    for line in reversed(lines):
        assert twin.strategy(*line).equals(five.strategy(*line))


def test_a_rare_decision_that_does_not_settle_warns_with_the_figure(monkeypatch):
    solution = preflop(Table([9, 14, 11, 16, 12], ante=0.125)).solve(0.05)
    monkeypatch.setattr("gtolab.games.subgames.RARE_TOLERANCE", 1e-12)
    monkeypatch.setattr("gtolab.solver.solver.MOST_ITERATIONS", 5)
    with pytest.warns(InputWarning, match=r"rare decision \(BTN, after .* could still gain \d"):
        solution.strategy("raise", "call")
    forget()


def test_drafts_sharpen_into_the_solution():
    forget()
    game = preflop(Table([15, 15]))
    *drafts, last = game.sharpen()
    assert drafts and [draft.exploitability for draft in drafts] == sorted(
        (d.exploitability for d in drafts), reverse=True
    )
    assert last is game.solve() and list(game.sharpen()) == [last]


def test_every_outcome_conserves_money():
    game = preflop(Table([9, 3, 14, 6, 0.1], ante=0.125), PKO([50, 30, 20], [10, 40, 15, 25, 5]))
    forget()
    whole_model(game)
    outcomes = np.concatenate([gains for pots in game.ledger._settled.values() for gains in pots.values()])
    assert len(outcomes) > 1000
    assert abs(outcomes.sum(axis=(1, 2))).max() < 1e-9
