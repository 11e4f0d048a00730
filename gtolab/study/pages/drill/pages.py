"""What the drill draws: the question, the verdict, the reasons, a round's summary and the scores."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from gtolab.cards.boards import SUIT_SIGNS
from gtolab.games import Game
from gtolab.money import PKO, Classic
from gtolab.money.display import money, money_format
from gtolab.study.judging.verdicts import TOO_LOOSE, TOO_TIGHT, WRONG_ACTION, WRONG_SIZE
from gtolab.study.pages.drill import scores
from gtolab.study.pages.drill.questions import (
    COVERED,
    COVERING,
    Answer,
    JudgedDecision,
    Question,
)
from gtolab.study.pages.drill.reasons import reasons
from gtolab.study.pages.drill.rounds import Round
from gtolab.views import data_table, headline, note, strategy_grid, table_view
from gtolab.views.panels.boards import SUIT_COLOURS
from gtolab.views.panels.grids import framed, play_grid
from gtolab.views.panels.page import THIRD, Panel
from gtolab.views.panels.scene import Box, Scene, Text, disc, measure
from gtolab.views.theme import BLUE, GOLD, GREEN, INK, MUTED, ON_FILL, ORANGE, PAPER, WASH

COSTLY = 0.2  # in bb, beyond what is too close to call
MOST_ROWS = 7
FORMATS = {PKO.name: ("PKO", ORANGE), Classic.name: ("Classic: no bounties", BLUE)}
HABITS = {
    TOO_LOOSE: "you play too many hands",
    TOO_TIGHT: "you fold too much",
    WRONG_ACTION: "you play the right hands in the wrong way",
    WRONG_SIZE: "you raise the right hands, but to the wrong size",
}
ADVICE = {
    (Classic.name, TOO_LOOSE): "With no bounty to win, busting costs more than doubling gains (lesson 06).",
    (Classic.name, TOO_TIGHT): "Busting is costly, but so is giving up the blinds and antes (lesson 05).",
    (COVERING, TOO_LOOSE): "A bounty pays only if you win, so weak hands still fold (lesson 08).",
    (COVERING, TOO_TIGHT): "Add the bounty to the pot before you decide to fold (lesson 08).",
    (COVERED, TOO_LOOSE): "You cannot win their bounty, and they are after yours (lesson 08).",
    (COVERED, TOO_TIGHT): "Those who want your bounty play weaker hands, so good hands gain (lesson 08).",
}
OTHER_ADVICE = (
    "Look in the grids for which hands call, which raise small and which shove (lessons 09 and 12)."
)


def _grade(answer: Answer) -> tuple[str, str, str]:
    """A mark, a word and a colour."""
    if not answer.fault:
        return "✓", "right" if answer.action == answer.question.best else "close enough", GREEN
    if answer.loss >= answer.question.margins[answer.action] + COSTLY:
        return "✗", "a costly mistake", ORANGE
    return "~", "a small mistake", GOLD


def progress(played: Round) -> Panel:
    """A disc for each hand of the round, and the score. The hands that have come back stand apart."""
    answers, count, fresh = (
        tuple(played.answers),
        len(played.questions),
        len(played.questions) - played.returns,
    )
    words = f"Round {played.number}: {count} {'hand' if count == 1 else 'hands'}"
    if answers:
        right, lost = len(answers) - len(played.mistakes), sum(answer.loss for answer in answers)
        words = f"Round {played.number}: {right} of {len(answers)} right  ·  {lost:.2f} bb lost"
    if 0 < fresh < min(len(answers), count):
        words += f", {sum(answer.loss for answer in answers[:fresh]):.2f} in the first {fresh}"

    def draw(width: float) -> Scene:
        scene = Scene(24, [Text(width, 12, words, 14, INK, "end", True)])
        for i in range(count):
            x = 12 + 27 * i + (10 if 0 < fresh <= i else 0)
            mark, _, colour = _grade(answers[i]) if i < len(answers) else (str(i + 1), "", None)
            scene.add(disc(x, 12, 11, colour or WASH, INK if i == len(answers) else None))
            ink = ON_FILL if colour == GOLD else PAPER if colour else MUTED
            scene.add(Text(x, 12, mark, 12, ink, "middle", True))
        return scene

    return Panel(draw, words)


def stage_of(game: Game) -> str:
    """The players left, and the prizes or the other tables."""
    stakes, seats = game.stakes.underlying, len(game.table.seats)
    if not isinstance(stakes, Classic | PKO):
        return "Every chip is worth the same."
    if not stakes.field:
        prizes = ", ".join(money(prize, stakes.unit) for prize in stakes.prizes[:seats])
        return f"{seats} left. Prizes: {prizes}."
    left, average = seats + len(stakes.field), sum(stakes.field) / len(stakes.field)
    return f"{left:,} left, {len(stakes.prizes):,} paid. Other tables average {average:.0f} bb."


def asked(question: Question, returning: bool) -> list[Panel]:
    """The table, and the cards with the story so far."""
    game, line = question.decision.game, question.decision.line
    name, colour = FORMATS.get(game.stakes.underlying.name, ("Chips only", MUTED))
    told = f"You are the {game.describe(*line)}."
    small = stage_of(game)
    if question.real or returning:
        small += "\nYou held this hand at the table." if question.real else "\nYou missed this hand before."

    def draw(width: float) -> Scene:
        scene = Scene(162, [Box(0, 0, width, 30, colour, radius=6)])
        scene.add(Text(width / 2, 15, name, 15, PAPER, "middle", True))
        for x, rank, suit in zip(
            (width / 2 - 80, width / 2 + 4), question.hand, question.suits, strict=False
        ):
            sign, ink = SUIT_SIGNS[suit], SUIT_COLOURS[suit]
            scene.add(Box(x, 44, 76, 104, PAPER, ink, 9, 2))
            scene.add(Text(x + 38, 76, rank, 42, ink, "middle", True))
            scene.add(Text(x + 38, 119, sign, 40, ink, "middle"))
        scene.write(told, width, 15, INK, bold=True)
        scene.height += 6
        scene.write(small, width)
        return scene

    cards = Panel(draw, f"{game.stakes.name}, {question.hand}. {told} {small}", least=300, most=300)
    return [table_view(game, *line, title=""), cards]


def verdict(answer: Answer) -> Panel:
    question, (mark, word, colour) = answer.question, _grade(answer)
    hand, best, decision = question.hand, question.best, question.decision
    if answer.fault:
        told = f"{hand} was a {best}. Your {answer.action} lost {answer.loss:.2f} bb"
        if (unit := decision.game.stakes.unit) != "bb":
            told += f" ({money_format(unit).format(answer.loss * decision.rate)})"
    elif answer.action != best:
        told = f"With {hand} the model prefers a {best} by {answer.gap:.2f} bb, which is within its error"
    else:
        second = Answer(question, str(question.losses.drop(best).idxmin()))
        cost = f"would lose {second.loss:.2f} bb" if second.fault else "is about as good"
        told = f"{hand} was a {best}, and a {second.action} {cost}"
    told = f"Last hand: {word}. {told}."

    def draw(width: float) -> Scene:
        size = min(15, (width - 28) / measure(f"{mark} {told}", 1, bold=True))
        shapes = [Box(0, 0, width, 36, colour + "30", radius=6), Box(0, 0, 5, 36, colour)]
        return Scene(30, [*shapes, Text(16, 18, f"{mark} {told}", size, INK, bold=True)])

    return Panel(draw, told)


def explanation(answer: Answer) -> list[Panel]:
    """The reasons, and the hand framed in each format's grid."""
    hand, decision, sentences = answer.question.hand, answer.question.decision, reasons(answer)
    line, twin = decision.line, decision.twin

    def draw(width: float) -> Scene:
        scene = Scene()
        for sentence in sentences:
            scene.write(sentence, width, 13, INK)
            scene.height += 8
        return scene

    panels = [Panel(draw, " ".join(sentences), f"{hand}: {decision.game.describe(*line)}", least=THIRD)]
    if isinstance(decision, JudgedDecision):
        grid = play_grid(decision.strategy, decision.losses, decision.reach.tolist(), "The solution")
        return [*panels, framed(grid, hand)]
    for shown, words in ((decision.solution, "In this {}"), (twin, "If it were a {}")):
        if shown:
            title = words.format(shown.game.stakes.name) if twin else "The solution"
            grid = framed(strategy_grid(shown, *line, title=title, subtitle=""), hand)
            panels.append(replace(grid, most=THIRD) if twin else grid)
    return panels


def summary(played: Round) -> list[Panel]:
    """The round's most expensive kind of mistake, and the hands that were missed."""
    missed = sorted(played.mistakes, key=lambda answer: -answer.loss)
    if not missed:
        return [note("Deal the next round, or try another stage or game.", title="A clean round")]
    by_leak: dict[tuple[str, str], list[Answer]] = {}
    rows = []
    for answer in missed:
        question, decision = answer.question, answer.question.decision
        by_leak.setdefault((answer.fault, decision.situation), []).append(answer)
        spot = decision.game.describe(*decision.line)
        rows.append((question.hand, decision.format, spot, answer.action, question.best, answer.loss))
    (fault, situation), hands = max(by_leak.items(), key=lambda leak: sum(answer.loss for answer in leak[1]))
    advice = ADVICE.get((hands[0].question.decision.format, fault), OTHER_ADVICE)
    frame = pd.DataFrame(rows[:MOST_ROWS], columns=["Hand", "Format", "Spot", "You", "Best", "Lost"])
    title = "The hands that you missed" if len(rows) <= MOST_ROWS else f"The worst of {len(rows)} misses"
    return [
        note(advice, title=f"What cost most in this round: {situation}, {HABITS[fault]}"),
        data_table(frame, title=title, format={"Lost": "{:.2f} bb"}),
    ]


def standing(answered: Sequence[scores.Score], due: int) -> list[Panel]:
    """All rounds so far, and whether each leak is closing."""
    fresh = [score for score in answered if score.fresh]
    if not fresh:
        return [note("Your scores and your leaks will be here, and are kept from one day to the next.")]
    totals = {
        "New hands played": len(fresh),
        "Right": f"{sum(not score.fault for score in fresh) / len(fresh):.0%}",
        "Lost per 10 hands": f"{10 * sum(score.loss for score in fresh) / len(fresh):.1f} bb",
        "Due back in this game": due,
    }
    found, rows = scores.leaks(answered), []
    for leak in found[:MOST_ROWS]:
        before, lately = (f"{sum(hands)} of {len(hands)}" if hands else "" for hands in leak.periods)
        rows.append((leak.game, f"{leak.situation}: {leak.fault}", leak.loss, before, lately, leak.trend))
    table = data_table(
        pd.DataFrame(rows, columns=["Game", "Leak", "Lost", "Missed before", "Lately", "Is it closing?"]),
        title="Your leaks" if len(found) <= MOST_ROWS else f"The worst of your {len(found)} leaks",
        subtitle="A hand counts only the first time that you see it",
        format={"Lost": "{:.1f} bb"},
    )
    return [headline(totals), table if found else note("No leaks so far.")]
