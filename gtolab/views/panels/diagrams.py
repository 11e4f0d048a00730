"""The game tree."""

from collections.abc import Mapping
from typing import Any

from gtolab.errors import InputError
from gtolab.games import Game, Solution
from gtolab.trees.actions import Line
from gtolab.trees.words import with_size
from gtolab.views.panels.grids import past_forced
from gtolab.views.panels.page import WIDTH, Panel
from gtolab.views.panels.scene import Box, Polyline, Scene, Text, disc, measure, shortened
from gtolab.views.panels.tables import accuracy
from gtolab.views.theme import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    WASH,
    action_colours,
)

MOST_NODES = 52  # lettered A to Z, then AA to AZ
MOST_LEVELS = 7
RARE = 0.001  # of all deals. Asking how so rare a decision is played may cost a solve of its own.


def _top(game: Game, line: Line) -> list[Line]:
    """The nodes from a line onwards, level by level, for as many whole levels as can be read."""
    nodes, level = [line], [line]
    for depth in range(MOST_LEVELS):
        level = [(*node, action) for node in level for action in game.actions(*node)]
        if len(nodes) + len(level) > MOST_NODES and depth:
            break
        nodes += level
    return nodes


def _shares(solution: Solution, node: Line, first: bool, format: str = ".1%") -> dict[str, str]:
    """What to write under each action of a decision."""
    actions = solution.game.actions(*node)
    if not solution.reached(*node):
        return dict.fromkeys(actions, "unreached")
    if solution.chance(*node) < RARE and not first:
        return dict.fromkeys(actions, "rare")
    frequencies = solution.frequencies(*node)
    return {action: f"{frequencies[action]:{format}}" for action in actions}


def _ending(game: Game, line: Line) -> str:
    folded = {seat for seat, action, _ in game.history(*line) if action == "fold"}
    live = [seat for seat in game.table.seats if seat not in folded]
    return f"{live[0]} takes the pot" if len(live) == 1 else " v ".join(live)


def tree_diagram(
    spot: Game | Solution,
    *line: str,
    labels: Mapping[Any, str] | None = None,
    title: str = "",
    subtitle: str = "",
) -> Panel:
    """The tree from a line onwards, its nodes lettered level by level. A solution adds frequencies.

    `labels` gives nodes, by letter or by line, a text of their own. A big tree is cut off after its first
    levels, and says so.

    >>> from gtolab import Table, push_fold
    >>> tree_diagram(push_fold(Table([10, 10])), labels={"B": "9.5 bb"})
    A SB; B 9.5 bb; C BB; D SB takes the pot; E SB v BB
    """
    game, solution = (spot, None) if isinstance(spot, Game) else (spot.game, spot)
    line = past_forced(game, line)
    nodes = _top(game, line)
    letters = {node: "A" * (i // 26) + chr(ord("A") + i % 26) for i, node in enumerate(nodes)}
    given = dict(labels or {})
    own = {node: given.pop(letters[node], given.pop(node, "")) for node in nodes}
    if given:
        raise InputError(f"No node is called {next(iter(given))!r}. They run from A to {letters[nodes[-1]]}.")
    leaves = {node: own[node] or _ending(game, node) for node in nodes if not game.actions(*node)}
    cut = [node for node in nodes if len(node) == len(nodes[-1]) and node not in leaves]
    leaves |= {node: own[node] or f"{game.actor(*node)} to act …" for node in cut}
    row = 52 if len(leaves) <= 10 else 38
    levels = max(len(nodes[-1]) - len(line), 1)
    margin = min(max(measure(words, 12.5) for words in leaves.values()), 240) + 20
    start = max(16, measure(own[line], 11.5) / 2)

    def draw(width: float) -> Scene:
        scene, step = Scene(), (width - start - margin) / levels

        def place(node: Line) -> tuple[float, float]:
            """Draw all that follows from a node, and then the node."""
            x, actions = start + step * (len(node) - len(line)), game.actions(*node)
            if node in leaves:
                y, scene.height = scene.height + 26, scene.height + row
                scene.add(
                    disc(x, y, 13, PAPER, INK) if actions else Box(x - 12, y - 12, 24, 24, WASH, FAINT, 4),
                    Text(x, y, letters[node], anchor="middle", bold=True),
                )
                scene.add(Text(x + 19, y, shortened(leaves[node], width - x - 19, 12.5), 12.5))
                return x, y
            behind = len(scene.shapes)
            ends = [place((*node, action)) for action in actions]
            y = (ends[0][1] + ends[-1][1]) / 2
            colours = action_colours(actions) | {"fold": FAINT}
            shares = _shares(solution, node, node == line) if solution else {}
            for action, (right, level) in zip(actions, ends, strict=True):
                bend, bet = x + min(46, step / 3), game.history(*node, action)[-1][2]
                path = [(x, y), (bend, level), (right, level)]
                scene.shapes.insert(behind, Polyline(path, colours[action], 2.5))
                words = with_size(action, bet)
                scene.add(Text((bend + right - 14) / 2, level - 10, words, anchor="middle"))
                if shares:
                    scene.add(Text((bend + right - 14) / 2, level + 11, shares[action], 11, MUTED, "middle"))
            scene.add(disc(x, y, 14, INK), Text(x, y, letters[node], 12.5, PAPER, "middle", True))
            scene.add(Text(x - 2, y - 23, game.actor(*node), 11.5, INK, "middle", True, True))
            scene.add(Text(x, y + 25, own[node], 11.5, INK, "middle", halo=True))
            return x, y

        place(line)
        scene.height += 52 - row
        if cut:
            further = ", ".join(map(repr, cut[0]))
            words = (
                f"The tree goes on at each open circle. For {letters[cut[0]]}: tree_diagram(game, {further})"
            )
            scene.write(words, width, 11.5)
        if solution:
            scene.write(accuracy(solution)[0], width, 11)
        return scene

    def told(node: Line) -> str:
        if node in leaves:
            return f"{letters[node]} {leaves[node]}"
        shares = _shares(solution, node, node == line, ".0%") if solution else {}
        return ", ".join(
            [f"{letters[node]} {own[node] or game.actor(*node)}", *map(" ".join, shares.items())]
        )

    summary = "; ".join(map(told, nodes))
    least, most = (min(start + margin + step * levels, WIDTH) for step in (105, 150))
    return Panel(draw, summary, title, subtitle, least, most)
