"""Why an answer was right or wrong, in sentences."""

from gtolab.cards import equities
from gtolab.games import Solution
from gtolab.money import PKO
from gtolab.money.display import money_format
from gtolab.study.pages.drill.questions import Answer, Decision, JudgedDecision, Question
from gtolab.trees.actions import kind_of
from gtolab.trees.words import joined


def reasons(answer: Answer) -> list[str]:
    """Why the best action beats the chosen one, or else the next best."""
    question, decision = answer.question, answer.question.decision
    lost, best = question.losses, question.best
    other = answer.action if answer.action != best else str(lost.drop(best).idxmin())
    base, bolder = sorted((best, other), key=list(lost.index).index)
    told = [_stacks(decision), *_ranges(question)]
    if isinstance(decision, JudgedDecision):
        return [told[0], decision.reason] if question.hand == decision.hand else told
    told += _steals(decision, base, bolder)
    if len(lost) > 2:
        behind = [f"a {action} by {loss:.2f}" for action, loss in lost.drop(best).sort_values().items()]
        told.append(f"A {best} beats {joined(behind)} bb.")
    if isinstance(decision.game.stakes.underlying, PKO):
        told.append(_by_source(question, base, bolder))
    if decision.twin:
        told.append(_in_the_twin(question, decision.twin))
    return told


def _stacks(decision: Decision) -> str:
    """The stacks that matter, since the table on screen has moved on to the next hand."""
    table = decision.game.table
    chips = {seat: f"{round(stack, 1):g}" for seat, stack in zip(table.seats, table.stacks, strict=True)}
    theirs = joined([f"{chips[seat]} ({seat})" for seat in decision.opponents])
    told = f"You had {chips[decision.seat]} bb, against {theirs}."
    if not isinstance(decision.game.stakes.underlying, PKO):
        return told
    if decision.covered:
        return f"{told} You cover the {joined(decision.covered)}."
    return f"{told} You are covered, so no bounty is in reach."


def _ranges(question: Question) -> list[str]:
    """What those in the pot hold, and against one of them, the hand's equity."""
    decision, held = question.decision, question.decision.ranges
    if not held or not all(hands.combos for hands in held.values()):
        return []
    plays = [
        f"{seat} {kind_of(line[-1])}s with {held[seat].share:.0%}" for seat, line in decision.entered.items()
    ]
    told = f"The {joined(plays)} of all hands."
    if len(held) > 1:
        return [told]
    equity = equities(*held.values())
    told += f" Against them {question.hand} has {equity[question.hand]:.0%} equity"
    calls = (decision.losses["fold"] > 0) if "fold" in question.losses else None
    if decision.situation == "facing a shove" and calls is not None and calls.any():
        told += f", and the weakest hand that plays on has {equity[calls].min():.0%}"
    return [f"{told}."]


def _steals(decision: Decision, *actions: str) -> list[str]:
    """How often those of the actions that raise the bet win the pot at once."""
    solution, line = decision.solution, decision.line
    if decision.situation == "facing a shove" or not solution.chance(*line):
        return []
    steals, unused = [], []
    for action in actions:
        if kind_of(action) not in ("raise", "shove"):
            continue
        end = (*line, action)
        while "fold" in decision.game.actions(*end):
            end = (*end, "fold")
        chance = solution.chance(*line, action)  # 0 too where the first solve did not explore
        if not solution.frequencies(*line)[action]:
            unused.append(f"The solver does not {action} from here with any hand.")
        elif chance and len(decision.game.node(*end).betting.live) == 1:
            steals.append(f"to a {action} {solution.chance(*end) / chance:.0%} of the time")
    return [f"Everyone folds {joined(steals)}.", *unused] if steals else unused


def _by_source(question: Question, base: str, bolder: str) -> str:
    solution, line = question.decision.solution, question.decision.line
    parts = (solution.value_parts(*line, bolder) - solution.value_parts(*line, base)).T[question.hand]
    parts["in all"] = parts.sum()
    amount = money_format(solution.game.stakes.unit).format
    rows = [
        f"• {part} {'−' if round(gain, 2) < 0 else '+'}{amount(abs(gain))}" for part, gain in parts.items()
    ]
    return "\n".join([f"A {bolder}, compared with a {base}:", *rows])


def _in_the_twin(question: Question, twin: Solution) -> str:
    """How the best action fares in the other format."""
    best, name = question.best, twin.game.stakes.name
    there = Answer(Question(Decision(twin, question.decision.line), question.hand), best)
    if there.question.best == best:
        return f"A {best} is right in the {name} too."
    if not there.fault:
        return f"In the {name} it is too close to call between a {best} and a {there.question.best}."
    if isinstance(twin.game.stakes, PKO):
        name += f", where you could win {'a' if question.decision.covered else 'no'} bounty,"
    return f"In the {name} it is a {there.question.best}, and a {best} loses {there.loss:.2f} bb."
