"""Turns and rivers: against closed forms, and against a slow twin that deals every pair of combos."""

import math
from functools import cache

import pytest
from treys import Card, Evaluator

from gtolab import (
    PKO,
    ChipEV,
    Classic,
    InputError,
    Solution,
    Table,
    icm,
    postflop,
    postflop_after,
    preflop,
    seat_values,
)

RIVER, PRIZES = "Ks8d3c2h7s", [50, 30, 20]
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]


def nuts_or_nothing(table, stakes=None):
    ranges, invested = {"BTN": "KK, 65s, 54s", "BB": "QQ"}, {"BTN": 5, "BB": 5}
    return postflop(table, stakes, board=RIVER, ranges=ranges, invested=invested, sizes=[math.inf])


def bluffs_and_calls(solution):
    """Bluffs for each value bet, and how often the bluff-catcher calls."""
    return solution.range("check", "shove").combos / 3 - 1, solution.frequencies("check", "shove")["call"]


@pytest.mark.parametrize("size", [0.25, 1, 3])
def test_the_closed_form_in_chips(size):
    solution = nuts_or_nothing(Table([5 + size * 10.5] * 3)).solve(1e-4)
    assert bluffs_and_calls(solution) == pytest.approx((size / (1 + size), 1 / (1 + size)), abs=0.005)


@pytest.mark.parametrize("bounty", [0, 40])
@pytest.mark.parametrize(("button", "blind"), [(30, 15), (15, 30)])
def test_the_closed_form_with_prizes_and_bounties(button, blind, bounty):
    def worth(won):
        """Both players' money when the button's stack changes by `won`. The winner gets the small blind."""
        stacks = [12, button + won + 0.5 * (won > 0), 20, blind - won + 0.5 * (won < 0)]
        cash = bounty / 2 if min(stacks) == 0 else 0
        money = icm(stacks, PRIZES) + [stack / sum(stacks) * (4 * bounty - cash) for stack in stacks]
        return money[1] + cash * (won > 0), money[3] + cash * (won < 0)

    (steals, folds), (gives_up, _), (_, pays_off), (caught, catches) = map(worth, (5, -5, 15, -15))
    expected = (folds - pays_off) / (catches - folds), (steals - gives_up) / (steals - caught)
    stakes = PKO(PRIZES, [bounty] * 4) if bounty else Classic(PRIZES)
    solution = nuts_or_nothing(Table([12, button, 20.5, blind]), stakes).solve(1e-4)
    assert bluffs_and_calls(solution) == pytest.approx(expected, abs=0.01)


class Twin:
    """Heads-up for chips: walks a solution's lines with each pair of combos, and judges them with treys."""

    def __init__(self, solution, board):
        self.game, self.board, self.judge = solution.game, board, Evaluator()
        self.strategy = cache(lambda line: solution.strategy(*line).to_dict("index"))
        self.score = cache(self.score)

    def score(self, combo, board):
        return self.judge.evaluate([Card.new(combo[:2]), Card.new(combo[2:])], list(map(Card.new, board)))

    def gain(self, hands, board, line=()):
        """What the SB wins, on average."""
        node = self.game.node(*line)
        held = {combo[at : at + 2] for combo in hands.values() for at in (0, 2)}
        rivers = [card for card in DECK if card not in held and card not in board]
        if node.deals:
            return sum(self.gain(hands, (*board, card), (*line, card)) for card in rivers) / len(rivers)
        if node.actions:
            shares = self.strategy(line)[hands[self.game.actor(*line)]]
            return sum(share * self.gain(hands, board, (*line, move)) for move, share in shares.items())
        stake = min(node.betting.bets)
        if line[-1] == "fold":
            return -stake if self.game.actor(*line[:-1]) == "SB" else stake
        boards = [board] if len(board) == 5 else [(*board, card) for card in rivers]
        leads = [self.score(hands["BB"], each) - self.score(hands["SB"], each) for each in boards]
        return stake * sum((lead > 0) - (lead < 0) for lead in leads) / len(boards)

    def mean_gain(self, weights):
        total = chances = 0
        for own, own_weight in weights["SB"].items():
            for other, other_weight in weights["BB"].items():
                if not {own[:2], own[2:]} & {other[:2], other[2:]}:
                    total += own_weight * other_weight * self.gain({"SB": own, "BB": other}, self.board)
                    chances += own_weight * other_weight
        return total / chances


@pytest.mark.parametrize("board", ["Qs Js 7h 7d", "Qs Js 7h 7d 2s"])
def test_the_values_are_those_of_dealing_every_pair(board):
    weights = {
        "SB": {"AsKs": 1, "AhQh": 0.5, "Ts9s": 1, "5c4c": 1},
        "BB": {"AsQd": 1, "AdQc": 1, "KsTh": 0.25, "JhJd": 1},
    }
    ranges = {seat: ", ".join(f"{c}:{w}" for c, w in own.items()) for seat, own in weights.items()}
    game = postflop(Table([20, 20]), board=board, ranges=ranges, invested={"SB": 4, "BB": 4}, sizes=[0.5])
    solution = game.solve()
    twin = Twin(solution, tuple(board.split()))
    assert solution.values["SB"] - 20 == pytest.approx(twin.mean_gain(weights), abs=1e-3)


def real(stakes=None, board="Ks8d3s2h7c", **options):
    ranges = {"BB": "99-22, A9s-A2s, K9s+, QTs+, 76s, KTo+", "BTN": "66+, A9s+, KTs+, JTs, 65s, AJo+"}
    options = {"ranges": ranges, "invested": {"BB": 4, "BTN": 4}, "sizes": [0.75]} | options
    return postflop(Table([25, 9, 18], ante=0.125), stakes, board=board, **options)


@pytest.mark.parametrize("board", ["Ks8d3s2h", "Ks8d3s2h7c"])
@pytest.mark.parametrize("stakes", [ChipEV(), Classic(PRIZES), PKO(PRIZES, [10, 20, 30])])
def test_money_is_conserved(stakes, board):
    game = real(stakes, board)
    assert game.solve(0.1).values.sum() == pytest.approx(seat_values(game.table, stakes).sum())


def test_the_exploitability_is_what_a_best_response_gains():
    rough = (game := real()).solve(0.1)
    gains = [game.best_response(seat, rough).values[seat] - rough.values[seat] for seat in ("BB", "BTN")]
    assert max(gains) == pytest.approx(rough.exploitability, abs=1e-4)
    assert 0 < max(gains) <= 0.1


def test_nobody_bluffs_a_locked_caller():
    solution = nuts_or_nothing(Table([15] * 3)).solve(1e-4, locked={("check", "shove", "call"): "QQ"})
    assert bluffs_and_calls(solution) == pytest.approx((0, 1), abs=0.005)


def test_a_saved_turn_opens_with_its_rivers(tmp_path):
    solution, line = real(board="Ks8d3s2h").solve(0.1), ("check", "check", "As")
    solution.save(tmp_path / "turn.gtolab")
    assert Solution.load(tmp_path / "turn.gtolab").strategy(*line).equals(solution.strategy(*line))


def test_the_ranges_and_the_pot_come_from_a_preflop_line():
    before = preflop(Table([25, 25]), flop_bet=0.75).solve(0.05)
    solution = postflop_after(before, "raise", "call", board=RIVER).solve(0.1)
    assert solution.game.node().betting.bets == before.game.node("raise", "call").betting.bets
    assert "skipped" in " ".join(solution.notes)
    assert solution.reach()["9h8h"] == pytest.approx(before.strategy("raise").loc["98s", "call"], abs=0.01)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": "KsKs3s2h7c"}, "Ks.*twice"),
        ({"board": "Ks8d3s"}, "flop"),
        ({"ranges": {"BB": "KsQs", "BTN": "AA"}}, "no combo left"),
        ({"ranges": {"BB": "AhQh", "BTN": "AhAd"}}, "cannot meet"),
        ({"ranges": {"BB": "AA"}}, "two seats"),
        ({"invested": {"BB": 19, "BTN": 19}}, "BB has invested 19"),
        ({"invested": {"BB": 4, "BTN": 5}}, "both have put in the same"),
        ({"sizes": [-1]}, "share of the pot"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(InputError, match=cause):
        real(**change)


def test_a_tree_too_big_is_refused_with_what_to_cut():
    ranges, invested = dict.fromkeys(["SB", "BB"], "any two"), {"SB": 2, "BB": 2}
    with pytest.raises(InputError, match="fewer sizes"):
        postflop(Table([200, 200]), board="Ks8d3s2h", ranges=ranges, invested=invested, raises=[2, 3]).solve()
