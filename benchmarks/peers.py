"""Ours and the peers on the same job, each answer checked against the other."""

import io
import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout

import numpy as np
import pandas as pd

from benchmarks.lessons import explorer_of
from benchmarks.timing import median, once, runs, seconds, verdict
from gtolab import HANDS, MatrixGame, Range, Table, equities, icm, push_fold, raise_shove_fold
from gtolab.cards.tables import hand_odds

Result = tuple[float, float, str]  # our seconds, theirs, and how the answers compare


def equity() -> Result:
    import eval7

    text = "22+, A2s+, K2s+, Q8s+, J8s+, T7s+, 96s+, 86s+, 75s+, 64s+, 54s, A2o+, K8o+, Q9o+, J9o+, T9o"
    ours, theirs, sampled = Range(text), eval7.HandRange(text), []

    def peer() -> None:
        for hand in HANDS:
            cards = [eval7.Card(hand[0] + "s"), eval7.Card(hand[1] + ("s" if hand[-1] == "s" else "h"))]
            sampled.append(eval7.py_hand_vs_range_monte_carlo(cards, theirs, [], 100_000))

    taken = once(peer)
    error = 100 * (equities(ours) - sampled).abs().max()
    return (
        median(lambda: equities(ours)),
        taken,
        f"ours is exact; theirs is off by up to {error:.1f} points",
    )


def heads_up(stack: int = 10, tolerance: float = 2e-4) -> Result:
    """Only the peer's iterations are timed, not its loading or the checks. We are timed from the table on."""
    import pyspiel

    pairs, wins, ties = hand_odds()
    lines = ['EFG 2 R "push/fold" { "SB" "BB" } ""']

    def deal(number: int, weights: np.ndarray) -> str:
        chances = " ".join(
            f'"{hand}" {w / weights.sum():.17f}' for hand, w in zip(HANDS, weights, strict=True)
        )
        return f'c "" {number} "" {{ {chances} }} 0'

    def end(gain: float) -> str:
        return f't "" {len(lines)} "" {{ {gain:.12f} {-gain:.12f} }}'

    lines.append(deal(1, pairs.sum(axis=1)))
    for a, first in enumerate(HANDS):
        lines.append(deal(a + 2, pairs[a]))
        for b, second in enumerate(HANDS):
            lines += [f'p "" 1 {a + 1} "SB {first}" {{ "fold" "shove" }} 0', end(-0.5)]
            lines += [f'p "" 2 {b + 1} "BB {second}" {{ "fold" "call" }} 0', end(1)]
            lines.append(end(stack * ((2 * wins[a, b] + ties[a, b]) / pairs[a, b] - 1)))
    solver = pyspiel.CFRPlusSolver(pyspiel.load_efg_game("\n".join(lines)))

    game, taken, gap, ours = push_fold(Table([stack, stack])), 0.0, 1.0, []
    while gap > tolerance:
        if taken > 60:
            raise RuntimeError(f"OpenSpiel is still {gap:.1g} bb from equilibrium after a minute")
        start = time.perf_counter()
        solver.evaluate_and_update_policy()
        taken += time.perf_counter() - start
        plays: dict[tuple[str, ...], dict[str, float]] = {("shove",): {}, ("shove", "call"): {}}
        for state, actions in solver.tabular_average_policy().policy_table().items():
            plays[("shove",) if "SB " in state else ("shove", "call")][state.split()[-1]] = max(actions)[1]
        gap = game.evaluate(plays).exploitability
        ours.append(once(lambda: push_fold(Table([stack, stack])).solve(tolerance)))
    accuracy = f"exploitability {game.solve(tolerance).exploitability:.1g} and {gap:.1g} bb"
    return float(np.median(ours)), taken, accuracy


def nine_players() -> Result:
    from pokerkit import calculate_icm

    stacks, prizes = [25, 40, 18, 33, 28, 45, 16, 22, 9], [30, 20, 14, 10, 8, 6, 5, 4, 3]
    error = abs(icm(stacks, prizes) - list(calculate_icm(prizes, stacks))).max()
    theirs = median(lambda: list(calculate_icm(prizes, stacks)))
    return median(lambda: icm(stacks, prizes)), theirs, f"they differ by {error:.0e}"


def matrix(payoffs: np.ndarray) -> Result:
    import nashpy

    row, column = nashpy.Game(payoffs).linear_program()
    error = abs(MatrixGame(payoffs).solve().value - row @ payoffs @ column)
    times = runs(lambda: MatrixGame(payoffs).solve(), lambda: nashpy.Game(payoffs).linear_program())
    ours, theirs = np.median(times, axis=1)
    return ours, theirs, f"the values differ by {error:.0e}"


def slider_step() -> Result:
    """Lesson 05's own explorer, and the same two grids and line drawn the usual way. Both solve."""
    from ipywidgets import interactive
    from matplotlib.figure import Figure

    def draw(stack: int) -> None:
        solution = raise_shove_fold(Table([stack, stack]), raise_to=2.5).solve()
        figure = Figure(figsize=(12, 4))
        *grids, line = figure.subplots(1, 3)
        for axes, plays in zip(
            grids, (solution.strategy()["raise"], solution.strategy("raise")["shove"]), strict=True
        ):
            axes.imshow(plays.to_numpy().reshape(13, 13))
            for number, hand in enumerate(HANDS):
                axes.text(number % 13, number // 13, hand, ha="center", va="center", size=6)
        line.plot(pd.Series(solution.history))
        figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")  # as the inline back end does

    ours, stacks = explorer_of("05", "equilibrium").controls["stack"], range(11, 20)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # interact clears the terminal
        theirs = interactive(draw, stack=(5, 50)).children[0]
        return (
            float(np.median([once(lambda stack=stack: ours.set(stack)) for stack in stacks])),
            float(np.median([once(lambda stack=stack: setattr(theirs, "value", stack)) for stack in stacks])),
            "the same solver",
        )


def table() -> Iterator[list[str]]:
    yield ["Job", "Peer", "Ours", "Theirs", "Ratio", "Goal", "", "Accuracy"]
    for job, peer, run, goal in [
        ("169 hands against a range", "eval7, 100,000 samples a hand", equity, 1000),
        ("Heads-up push/fold to 0.0002 bb", "OpenSpiel CFR+", heads_up, 500),
        ("ICM, 9 players, 9 paid", "pokerkit", nine_players, 1000),
        ("Zero-sum game, 2x2", "Nashpy", lambda: matrix(np.array([[0.2, 1], [0.6, 0.4]])), 1),
        ("Zero-sum game, 100x100", "Nashpy", lambda: matrix(np.random.default_rng(0).random((100, 100))), 1),
        ("A slider step of lesson 05", "`interact` and a new figure", slider_step, 15),
    ]:
        ours, theirs, accuracy = run()
        ratio = theirs / ours
        times = f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"
        yield [
            job,
            peer,
            seconds(ours),
            seconds(theirs),
            times,
            f"{goal:,}x",
            verdict(ratio >= goal),
            accuracy,
        ]
