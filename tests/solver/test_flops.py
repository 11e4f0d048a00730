"""Play after the flop: the batched game against its slow twin, and the ranges that it leads to."""

from itertools import permutations, product

import numpy as np
import pytest

from gtolab import PKO, ChipEV, Table, Tournament, open_raise, preflop
from gtolab.cards import tables
from gtolab.money.pots import FOLDED, settle
from gtolab.solver import leaves
from gtolab.solver.leaves import flops
from gtolab.solver.leaves.bet_sizes import MENUS
from gtolab.solver.leaves.streets import LIKE_SIZE, NEARLY_ALL_IN, FlopMove
from gtolab.solver.payoffs import Ledger, Payoffs

TABLE = Table([40, 6, 25, 14], ante=0.25)
BUCKETS = 2


@pytest.fixture
def tiny(monkeypatch):
    """Two buckets, so that every deal can be followed one by one. Each hand has its own odds of moving."""
    random = np.random.default_rng(0)
    flop = random.dirichlet(np.ones(BUCKETS), (1, 169))
    shared = random.dirichlet(np.ones(BUCKETS), (2, 1, 1, BUCKETS))
    own = 0.97 * shared + 0.03 * random.dirichlet(np.ones(BUCKETS), (2, 1, 169, BUCKETS))
    turn = flop[..., None] * own[0]
    river = turn.sum(axis=2)[..., None] * own[1]
    table = tables.Buckets(*(array.astype(np.float32) for array in (np.ones(1), flop, turn, river)))
    monkeypatch.setattr(flops, "flop_buckets", lambda classes: table)
    monkeypatch.setattr(flops, "_cards", flops._cards.__wrapped__)
    return table


class Twin:
    """Plays one flop out over the joint chances of everyone's buckets, with rules of betting of its own.

    A strategy here is a function of the street, the kind of move and the bucket. `moves` has each player's
    chances of moving between buckets, on the turn and on the river.
    """

    def __init__(self, leaf, seats, rounds, stakes, moves):
        self.seats, self.rounds, self.stakes, self.moves = seats, rounds, stakes, moves
        self.depths, self.start = TABLE.depths[seats], list(leaf.betting.bets)

    def added(self, joint):
        everyone, bets = list(range(len(self.seats))), [self.start[seat] for seat in self.seats]
        return self.round(joint, bets, everyone, 0) - self.showdown(joint, bets, everyone, 0)

    def round(self, joint, bets, live, street):
        waiting = [player for player in live if bets[player] < self.depths[player]]
        if len(waiting) < 2 or not self.rounds[street].bets:
            waiting = []
        return self.turn(joint, bets, live, street, waiting, 0)

    def turn(self, joint, bets, live, street, waiting, raises):
        if len(live) == 1 or (not waiting and street == 2):
            return self.showdown(joint, bets, live, street)
        if not waiting:
            return self.round(self.deal(joint, street + 1), bets, live, street + 1)
        player, *rest = waiting
        options = [(FlopMove.CHECK, bets[player])]
        if raises:
            options = [(FlopMove.FOLD, bets[player]), (FlopMove.CALL, min(max(bets), self.depths[player]))]
        kind = FlopMove.RAISE if raises else FlopMove.BET
        options += [(kind, total) for total in self.sizes(bets, live, street, player, raises)]
        weights, value = np.array([WEIGHTS[move] for move, _ in options]), 0
        for (move, total), chances in zip(options, weights / weights.sum(axis=0), strict=True):
            after = [total if other == player else bet for other, bet in enumerate(bets)]
            still_in = [other for other in live if other != player or move != FlopMove.FOLD]
            behind = rest
            if move == kind:
                behind = [other for other in live if other != player and after[other] < self.depths[other]]
                behind.sort(key=lambda other: (other - player) % len(bets))
            shape = [BUCKETS if other == player else 1 for other in range(joint.ndim)]
            moved = joint * chances.reshape(shape)
            value += self.turn(moved, after, still_in, street, behind, raises + (move == kind))
        return value

    def sizes(self, bets, live, street, player, raises):
        price = max(bets)
        behind = (
            min(self.depths[player], max(self.depths[other] for other in live if other != player)) - price
        )
        if behind <= 1e-9:
            return []
        pot = sum(self.everyones(bets)) + TABLE.antes.sum() + price - bets[player]
        geometric = ((1 + 2 * behind / pot) ** (1 / (3 - street)) - 1) / 2
        menu = self.rounds[street].raises[raises - 1 : raises] if raises else self.rounds[street].bets
        chips = [pot * min(max(geometric, least), most) for least, most in menu]
        chips = [behind if bet > NEARLY_ALL_IN * behind else bet for bet in chips]
        if len(chips) == 2 and chips[0] * LIKE_SIZE >= chips[1]:
            chips = chips[1:]
        return [price + bet for bet in chips]

    def everyones(self, bets):
        return [
            bets[self.seats.index(seat)] if seat in self.seats else bet for seat, bet in enumerate(self.start)
        ]

    def deal(self, joint, street):
        for player, moves in enumerate(self.moves):
            joint = np.moveaxis(np.tensordot(joint, moves[street - 1], (player, 0)), -1, player)
        return joint

    def showdown(self, joint, bets, live, street):
        """Each seat's value. Hands in one bucket finish in any order, all as likely."""
        for later in range(street + 1, 3):
            joint = self.deal(joint, later)
        orders = list(permutations(live))
        chances = np.zeros(len(orders))
        for buckets in product(range(BUCKETS), repeat=joint.ndim):
            fits = np.array([list(order) == sorted(order, key=lambda p: -buckets[p]) for order in orders])
            chances += joint[buckets] * fits / fits.sum()
        ranks = np.full((len(orders), len(self.start)), FOLDED)
        for number, order in enumerate(orders):
            ranks[number, [self.seats[p] for p in order]] = range(len(order))
        settled = settle(TABLE, [self.everyones(bets)] * len(orders), ranks)
        return chances @ self.stakes.parts(TABLE, settled).sum(axis=2)


WEIGHTS = np.array(
    [[1, 1], [0.9, 0.3], [0.8, 0.1], [0.3, 0.7], [0.2, 0.9], [0.05, 0.5]]
)  # by FlopMove and bucket


def batch_and_twin(line, kind, stakes, moves_of):
    leaf = preflop(TABLE, stakes).node(*line.split())
    kind = "bounty" if kind == "defended" and isinstance(stakes, PKO) else kind
    (batch,) = leaves.flop_batches([leaf], Payoffs(Ledger(TABLE, stakes, None)))
    seats, shared = batch.players[:, 0].tolist(), batch._cards.moves[:, 0]
    strategy = batch.shares(WEIGHTS[batch.tree.move_of_row, None])
    return batch, strategy, Twin(leaf, seats, MENUS[kind], stakes, moves_of(shared, len(seats)))


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("raise fold fold call", "defended"),
        ("raise fold call fold", "flatted"),
        ("raise call fold call", "three-way"),
        ("raise call call call", "four-way"),
        ("raise shove fold call call", "3-bet"),
        ("raise shove call call call", "three-way"),
    ],
)
@pytest.mark.parametrize("stakes", [ChipEV(), PKO([50, 30, 20], bounties=[10, 40, 15, 25])])
def test_the_batch_agrees_with_its_slow_twin(tiny, line, kind, stakes):
    batch, strategy, twin = batch_and_twin(line, kind, stakes, lambda shared, players: [shared] * players)
    ranges = np.random.default_rng(1).dirichlet(np.full(169, 0.02), len(twin.seats))
    played = batch.play(strategy, ranges[:, None], own_odds=np.zeros(169))
    worth, joint = batch.worth(played), np.ones(())
    for hands in ranges:
        joint = np.multiply.outer(joint, hands @ tiny.flop[0])
    slow = twin.added(joint) / stakes.rates(TABLE)
    assert abs(slow).max() > 0.02  # there is something to agree on
    # Under ICM it matters a little which of two others finishes ahead, and the batch flips a coin for that.
    error = 0.02 if isinstance(stakes, PKO) and len(ranges) > 2 else 1e-4
    assert (worth.hands[:, 0] * ranges).sum(axis=1) == pytest.approx(slow[twin.seats], abs=error)
    assert np.delete(worth.seats[0], twin.seats) == pytest.approx(np.delete(slow, twin.seats), abs=error)
    assert slow @ stakes.rates(TABLE) == pytest.approx(0, abs=1e-4)  # betting makes no money and loses none
    gains = batch.gains(played)
    assert gains.min() > -1e-4 and gains[:2].min() > 0


def test_a_hands_own_odds_give_what_playing_it_with_them_would(tiny):
    batch, strategy, twin = batch_and_twin("raise fold fold call", "defended", ChipEV(), lambda m, _: [m, m])
    ranges, shared = np.full((2, 1, 169), 1 / 169), twin.moves[1]
    played = batch.play(strategy, ranges)
    ours, true = played.own_odds[0, 0, :12], []
    for hand in range(12):
        joint = np.outer(tiny.flop[0, hand], tiny.flop[0].mean(axis=0))
        own = [
            table[0, hand] / table[0, hand].sum(axis=1, keepdims=True) for table in (tiny.turn, tiny.river)
        ]
        values = []
        for twin.moves in ([own, shared], [shared, shared]):
            values.append(twin.added(joint)[twin.seats[0]])
        true.append(values[0] - values[1])
    assert np.std(ours - true) < 0.25 * np.std(true)  # all hands alike also pay for the opponent's odds


def test_the_button_prefers_a_small_suited_connector_to_offsuit_rags():
    solution = preflop(Table([50] * 3, ante=0.33)).solve(0.02)
    values = solution.action_values()["raise"]
    assert values["65s"] > values[["K4o", "Q6o", "J7o"]].max()
    assert solution.frequencies("raise")["raise"] > 0.06  # the SB's small 3-bets; GTO Wizard has over 10%


def test_a_4_bet_short_of_all_in_is_offered_where_stacks_allow():
    line = "raise", "fold", "raise"
    assert "raise" in preflop(Table([60] * 3)).actions(*line)
    assert "raise" not in preflop(Table([25] * 3)).actions(*line)
    assert "raise" not in preflop(Table([60] * 3), four_bet=None).actions(*line)


def test_heads_up_the_button_has_position_and_profits():
    solution = open_raise(Table([30, 30])).solve(0.02)
    assert solution.values["SB"] > 30
    assert solution.values.sum() == pytest.approx(60, abs=0.02)


def test_a_bounty_in_reach_widens_the_button():
    table, event = Table([45, 16, 22], ante=0.33), {"entrants": 200, "buy_in": 200, "paid": 30}
    classic, pko = (
        preflop(table, Tournament(**event, bounty_share=share).stakes(table, left=150)).solve(0.02)
        for share in (0, 0.5)
    )
    assert pko.frequencies()["fold"] < classic.frequencies()["fold"] - 0.03


def test_a_flop_too_big_to_play_is_refused_or_said_to_be_checked_down():
    game = preflop(Table([5] * 5), limps=True, callers=4)
    line = ("limp",) * 4 + ("check",)
    with pytest.raises(ValueError, match="No model plays the flop"):
        leaves.flop_batches([game.node(*line)], Payoffs(game.ledger))
    solution = game.evaluate(
        {line[: end + 1]: "any two" for end in range(5)}
        | {
            (*before, game.actions(*before)[0]): "any two"
            for before in game.lines
            if before != line[: len(before)]
        }
    )
    assert "Flops with over 4 players are checked down: 100% of deals." in solution.notes
