"""Preflop play that is given and not solved: its values, the best response to it, and chains of those."""

from collections.abc import Iterator, Mapping
from itertools import islice
from numbers import Real
from typing import Any

from gtolab.errors import InputError
from gtolab.games.results import Results
from gtolab.games.rules import Rules
from gtolab.games.subgames import Subgames
from gtolab.solver import locks, responses, solver
from gtolab.solver.exploring import is_small, survey
from gtolab.solver.findings import findings_of
from gtolab.solver.model import Forward, Model
from gtolab.solver.payoffs import Payoffs
from gtolab.solver.profile import Profile, replay

MOST_ROUNDS = 10_000  # of best responses in turn; each round keeps a solution in memory
# A tree with no flops and at most this many decisions is evaluated whole. In a bigger one that would take
# longer than to explore only where the given play goes.
MOST_EVALUATED = 3000


def evaluate(rules: Rules, play: Mapping[Any, Any] | Results, responder: int | None) -> Subgames:
    """Everyone's given play, but for the `responder`'s, which is the best response to the rest."""
    given: locks.Given = ()
    if isinstance(play, Results):
        model, forward = _replayed(rules, play)
    else:
        given = locks.read(rules.node(), play)
        given = tuple((line, hands) for line, hands in given if rules.node(*line).actors[-1] != responder)
        model, forward = _played(rules, given, responder)
    if responder is not None:
        forward = model.forward(
            responses.best_response(model, forward, responder), forward.trembles, keep=forward
        )
    return Subgames.of(rules, findings_of(model, forward), given)


def _replayed(rules: Rules, results: Results) -> tuple[Model, Forward]:
    """A solution's play, perhaps at other stacks or stakes. Its flops are solved again unless they fit."""
    if not (isinstance(results, Subgames) and _same_decisions(rules, results)):
        raise InputError(f"That solution is of {results.rules!r}, whose decisions are not these.")
    profile = results.whole.profile
    if profile.flops is not None and _flops_fit(rules, results.rules, profile):
        model = Model(rules.start, profile.explored, Payoffs(rules.ledger))
        return model, replay(model, profile)
    return _with_flops_solved(rules, locks.whole(profile.play))


def _same_decisions(rules: Rules, results: Subgames) -> bool:
    theirs, lines = results.rules, sorted(results.whole.profile.play, key=len)
    if theirs.start_line != rules.start_line:
        return False
    return all(rules.actions(*line) == theirs.actions(*line) for line in lines)


def _flops_fit(rules: Rules, theirs: Rules, profile: Profile) -> bool:
    if not rules.has_flops:
        return not profile.flops
    if (rules.table, rules.flop_bet) != (theirs.table, theirs.flop_bet):
        return False
    if rules.flop_bet is None and rules.ledger.pays_bounties != theirs.ledger.pays_bounties:
        return False
    return rules.menu == theirs.menu or all(
        rules.node(*line).betting == theirs.node(*line).betting for line in profile.explored
    )


def _played(rules: Rules, given: locks.Given, responder: int | None) -> tuple[Model, Forward]:
    start = rules.start
    locked, missing = locks.completed(start.node, locks.by_decision(rules.node(), given), responder)
    if missing:
        raise InputError(
            f"The play of the {rules.describe(*missing.line)}, is not given in full. Add a range for "
            f"{' and '.join(str((*missing.line, label)) for label in missing.labels[1:])}."
        )
    if rules.has_flops or not is_small(start.node, MOST_EVALUATED):
        return _with_flops_solved(rules, locked)
    model = whole_model(rules)
    lock = locks.laid_out(model.layout, locked)
    forward = model.forward(responses.even_mix(model, lock))
    # What is left free is never reached, or is the responder's. Either way it is played at its best.
    return model, model.forward(responses.respond(model, forward, lock.free > 0 if lock else None, lock))


def _with_flops_solved(rules: Rules, locked: locks.Locks) -> tuple[Model, Forward]:
    """Nobody can type in the play after the flop, so it is solved."""
    tolerance = rules.checked_tolerance(None)
    last = solver.finish(solver.solve(rules.start, Payoffs(rules.ledger), tolerance, locked))
    return last.model, last.forward


def whole_model(rules: Rules) -> Model:
    """A model in which every line is explored."""
    return Model(rules.start, survey(rules.start.node, (), {}, 0), Payoffs(rules.ledger))


def in_turns(
    rules: Rules, rounds: int, start: Mapping[Any, Any] | None, average: bool
) -> Iterator[tuple[Subgames, dict[str, float]]]:
    """Rounds of best responses, to the other's latest play or to its `average`, with their frequencies."""
    seats = rules.table.seats
    if rules.on_board:
        raise InputError("Taking turns is for games before the flop. Use solve().")
    if len(seats) != 2:
        raise InputError(f"Taking turns is for two seats, not {len(seats)}. Use solve().")
    if not (isinstance(rounds, Real) and 1 <= float(rounds) <= MOST_ROUNDS and rounds % 1 == 0):
        raise InputError(f"Cannot play {rounds!r} rounds. Use a whole number from 1 to {MOST_ROUNDS:,}.")
    model, locked = whole_model(rules), locks.by_decision(rules.node(), locks.read(rules.node(), start))
    strategy, moves = responses.even_mix(model, locks.laid_out(model.layout, locked)), model.layout.moves
    names = [f"{seats[move.actors[-1]]}: {move.line[-1]}" for move in moves]
    names = [
        f"{name} after {', '.join(move.line[:-1])}" if names.count(name) > 1 and move.line[:-1] else name
        for name, move in zip(names, moves, strict=True)
    ]
    for forward in islice(responses.take_turns(model, strategy, average), int(rounds)):
        frequencies = dict(zip(names, model.frequencies(forward), strict=True))
        yield Subgames.of(rules, findings_of(model, forward)), frequencies
