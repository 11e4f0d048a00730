"""The seats around the table."""

import math
from typing import NamedTuple

from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.money import PKO, Table
from gtolab.money.display import money
from gtolab.money.stakes import Stakes, check_spot
from gtolab.trees.actions import Line
from gtolab.trees.words import with_size
from gtolab.views.panels.boards import board_view
from gtolab.views.panels.grids import past_forced
from gtolab.views.panels.page import HALF, Panel
from gtolab.views.panels.scene import Box, Scene, Text, measure, shortened
from gtolab.views.theme import (
    BLUE,
    FAINT,
    FELT,
    INK,
    MUTED,
    ON_FILL,
    ORANGE,
    PAPER,
    RULE,
    WASH,
    action_colours,
    written,
)

WIDE = 92  # a seat's box


class _Move(NamedTuple):
    """A seat's last action."""

    action: str
    bet: float
    colour: str


class _Seat(NamedTuple):
    name: str
    holding: str
    relation: str  # to the chosen seat
    colour: str
    chosen: bool
    move: _Move | None


def table_view(
    spot: Table | Game | Solution,
    *line: str,
    stakes: Stakes | None = None,
    seat: str | None = None,
    title: str | None = None,
) -> Panel:
    """The seats with their stacks, bounties and actions so far, and who covers the chosen seat.

    In a game the chosen seat is the one on turn, unless `seat` names another.

    >>> table_view(Table([25, 40, 18]), seat="BTN")
    BTN 25 bb; SB 40 bb, covers BTN; BB 18 bb, covered
    """
    if isinstance(spot, Table):
        if line:
            raise InputError(
                f"A table alone has no line such as {line!r}. Pass the game, or name stakes= and seat=."
            )
        table, heading, on_turn, moves = spot, "", None, {}
    else:
        game = spot if isinstance(spot, Game) else spot.game
        line = past_forced(game, line)
        if game.on_board:
            return board_view(game, *line)
        table, stakes, heading = game.table, stakes or game.stakes, game.describe(*line)
        on_turn, moves = game.actor(*line) if game.actions(*line) else None, _last_moves(game, line)
    chosen = table.seats[table.index(seat)] if seat else on_turn
    if stakes:
        check_spot(table, stakes := stakes.underlying)
    seats, told, pot = [], [], table.antes.sum() + table.dead.sum()
    most = table.depths[table.index(on_turn)] if on_turn else math.inf  # of each bet, that the seat can win
    for i, who in enumerate(table.seats):
        move, (relation, colour) = moves.get(who), _relation(table, who, chosen)
        holding = written(round(table.stacks[i], 1), "{:,g} bb")
        if isinstance(stakes, PKO):
            holding += f" · {money(stakes.bounties[i], stakes.unit)}"
        told.append(", ".join(filter(None, [f"{who} {holding}", relation, move and move.action])))
        name = f"{who} {table.names[i]}" if table.names else who
        relation = "to act" if who == chosen == on_turn else relation
        seats.append(_Seat(name, holding, relation, colour, who == chosen, move))
        pot += min(move.bet if move else table.blinds[i], most)
    subtitle = "Stacks before posting"
    if isinstance(stakes, PKO):
        subtitle = f"Whole bounties are shown; a knockout pays {stakes.cash_share:.0%} in cash"
    heading = heading if title is None else title
    return Panel(lambda width: _table(seats, pot, width), "; ".join(told), heading, subtitle, HALF, 520)


def _last_moves(game: Game, line: Line) -> dict[str, _Move]:
    moves = {}
    for turn, (seat, action, bet) in enumerate(game.history(*line)):
        moves[seat] = _Move(action, bet, action_colours(game.actions(*line[:turn]))[action])
    return moves


def _relation(table: Table, seat: str, chosen: str | None) -> tuple[str, str]:
    """Who covers whom, in words, and the colour of the seat's outline."""
    if seat == chosen:
        return "", INK
    if chosen is None:
        return "", FAINT
    if not table.covers(seat, chosen):
        return "covered", BLUE
    return ("same stack", FAINT) if table.covers(chosen, seat) else (f"covers {chosen}", ORANGE)


def _table(seats: list[_Seat], pot: float, width: float) -> Scene:
    count, tall = len(seats), 50 if any(seat.chosen for seat in seats) else 38
    scene = Scene({2: 220, 7: 330, 8: 330, 9: 370}.get(count, 270))
    middle, level = width / 2, scene.height / 2 - 4
    across, down = middle - WIDE / 2 - 2, level - tall / 2 - 10
    scene.add(Box(middle - across, level - down, 2 * across, 2 * down, FELT, RULE, min(across, down), 3))
    scene.add(Text(middle, level, f"Pot {round(pot, 2):g} bb", 13, MUTED, "middle", True))
    for place, seat in enumerate(seats, 1):
        # Clockwise, the big blind at the bottom, on an oval with full corners so that nine seats fit.
        angle = math.pi / 2 + 2 * math.pi * place / count
        x, y = (math.copysign(abs(round(t, 9)) ** 0.8, t) for t in (math.cos(angle), math.sin(angle)))
        y = math.sin(angle) if count == 9 else y
        _add_seat(scene, seat, middle + across * x, level + down * y - tall / 2, tall)
    return scene


def _add_seat(scene: Scene, seat: _Seat, x: float, top: float, tall: float) -> None:
    folded = seat.move is not None and seat.move.action == "fold"
    fill, outline, ink, weight = (WASH, FAINT, MUTED, 0.75) if folded else (PAPER, seat.colour, INK, 1.5)
    scene.add(Box(x - WIDE / 2, top, WIDE, tall, fill, outline, 7, 2.5 if seat.chosen else weight))
    scene.add(Text(x, top + 11, shortened(seat.name, WIDE - 8, 12, True), 12, ink, "middle", True))
    size = min(11.5, (WIDE - 6) / measure(seat.holding, 1))
    scene.add(Text(x, top + 25, seat.holding, size, ink, "middle"))
    scene.add(Text(x, top + 38, seat.relation, 10.5, MUTED if outline == FAINT else outline, "middle"))
    if seat.move:
        action, bet, colour = seat.move
        words = with_size(action, bet)
        length = measure(words, 10.5, True) + 12
        scene.add(Box(x - length / 2, top + tall - 4, length, 15, colour, radius=7.5))
        scene.add(Text(x, top + tall + 3.5, words, 10.5, ON_FILL, "middle", True))
