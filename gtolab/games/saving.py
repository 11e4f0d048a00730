"""A solution as a file: a zip of NumPy arrays, one of which is a header in JSON. It holds no pickle.

The header has the game, and for each solve (a "branch") its decisions with their actions. The arrays have a
row for each of those actions, in that order. Play after the flop is left out, as no question needs it.
"""

import hashlib
import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import accumulate
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from gtolab.cards import Range
from gtolab.cards.tables import Floats
from gtolab.errors import InputError
from gtolab.files import write_whole
from gtolab.games.lookahead import Lookahead
from gtolab.games.on_board import OnBoard, model_of
from gtolab.games.results import Results
from gtolab.games.rules import Rules
from gtolab.games.subgames import Subgames
from gtolab.money import PKO, ChipEV, Classic, Table
from gtolab.solver.exploring import is_small
from gtolab.solver.findings import Findings
from gtolab.solver.locks import Given
from gtolab.solver.profile import Profile
from gtolab.solver.solver import MODEL_VERSION
from gtolab.text import quote
from gtolab.trees.actions import Action, Line
from gtolab.trees.menus import Listed, Menu, OpenRaise, Preflop, PushFold, RaiseShoveFold
from gtolab.trees.played import Played
from gtolab.trees.postflop import Postflop

FORMAT, VERSION = "gtolab solution", 2  # version 2 adds real boards and `Lookahead`
BY_SEAT = "reach", "values", "gains", "left_out"
LEAN_CHANCE = 0.004  # a lean file has the values of the decisions that come up this often
STAKES: dict[str, Any] = {kind.name: kind for kind in (ChipEV, Classic, PKO)}
MENUS: dict[str, Any] = {
    kind.name: kind for kind in (PushFold, RaiseShoveFold, OpenRaise, Preflop, Played, Postflop)
}


def game_as_data(game: Rules) -> dict[str, Any]:
    """All that defines a game, ready for JSON."""
    stakes, menu = game.stakes.underlying, game.menu
    if type(stakes) not in STAKES.values() or type(game.stakes) not in (type(stakes), Lookahead):
        raise InputError(
            f"Only ChipEV, Classic, PKO and Lookahead stakes can be saved, not {type(game.stakes).__name__}."
        )
    sizes = {"actions": list(menu.actions.items())} if isinstance(menu, Listed) else dict(vars(menu))
    if isinstance(menu, Postflop):
        sizes["ranges"] = [hands.by_combo.tolist() for hands in menu.ranges]
    return {
        "table": asdict(game.table),
        "stakes": {"name": stakes.name, **vars(stakes)},
        "menu": {"name": menu.name, **sizes},
        "flop_bet": game.flop_bet,
        **({"hands_ahead": game.stakes.hands} if isinstance(game.stakes, Lookahead) else {}),
    }


def _rules(data: dict[str, Any]) -> Rules:
    stakes, sizes = STAKES[data["stakes"].pop("name")](**data["stakes"]), data["menu"]
    menu: Menu
    if (name := sizes.pop("name")) == Listed.name:
        menu = Listed(
            {tuple(line): tuple(Action(*action) for action in actions) for line, actions in sizes["actions"]}
        )
    else:
        if name == Postflop.name:
            sizes["ranges"] = [Range(np.array(weights)) for weights in sizes["ranges"]]
        menu = MENUS[name](
            **{key: tuple(size) if isinstance(size, list) else size for key, size in sizes.items()}
        )
    if "hands_ahead" in data:
        stakes = Lookahead(stakes, data["hands_ahead"])
    return Rules(Table(**data["table"]), stakes, menu, data["flop_bet"])


def digest(game: Rules, *settings: object) -> str:
    """A name for all that defines a game's solution, the model's version included."""
    text = json.dumps([MODEL_VERSION, game_as_data(game), *settings])
    # Nine digits, since the last ones of a computed prize differ between processors.
    version, *data = json.loads(text, parse_float=_nine_digits, parse_int=_nine_digits)
    return hashlib.sha256(json.dumps([int(version), *data], sort_keys=True).encode()).hexdigest()[:16]


def _nine_digits(number: str) -> str:
    return f"{float(number):.9g}"


def save(results: Results, path: Path, lean: bool = False) -> None:
    try:
        write_whole(path, to_bytes(results, lean))
    except OSError as error:
        raise InputError(f"The solution cannot be saved as {quote(str(path))}: {error.strerror}.") from error


def to_bytes(results: Results, lean: bool = False) -> bytes:
    """A `lean` file is rounded, and has values only at common decisions; others are solved on demand."""
    header = {
        "format": FORMAT,
        "version": VERSION,
        "model": MODEL_VERSION,
        "game": game_as_data(results.rules),
        "tolerance": results.tolerance,
        "given": [line for line, _ in results.given],
    }
    arrays: dict[str, Any] = {"before": results.before, "rates": results.rates}
    if isinstance(results, OnBoard):
        _add_board(results, header, arrays)
    else:
        assert isinstance(results, Subgames)
        _add_subgames(results, header, arrays, lean)
    file = io.BytesIO()
    np.savez_compressed(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    return file.getvalue()


def _add_board(results: OnBoard, header: dict[str, Any], arrays: dict[str, Any]) -> None:
    """Values on a real board are exact, so the strategy is enough to give them again."""
    header["checks"], arrays["given"] = (
        results.checks,
        np.array([hands.by_combo for _, hands in results.given]),
    )
    for player, streets in enumerate(results.found.strategy):
        arrays |= {f"play_{player}_{street}": play for street, play in enumerate(streets)}


def _on_board(header: dict[str, Any], arrays: dict[str, Any]) -> OnBoard:
    rules = _rules(header["game"])
    strategy = [
        [
            arrays[f"play_{player}_{street}"].reshape(own.shape)
            for street, own in enumerate(model_of(rules).empty(player))
        ]
        for player in (0, 1)
    ]
    results = OnBoard.of(rules, strategy, _given(header, arrays), header["tolerance"])
    return replace(results, checks=tuple(map(tuple, header["checks"])))


def _given(header: dict[str, Any], arrays: dict[str, Any]) -> Given:
    return tuple(
        (tuple(line), Range(hands)) for line, hands in zip(header["given"], arrays["given"], strict=True)
    )


def _add_subgames(results: Subgames, header: dict[str, Any], arrays: dict[str, Any], lean: bool) -> None:
    rules = results.rules
    if is_small(rules.node()) and not lean:  # settle all of it now, so that nothing is solved after loading
        for line in rules.lines:
            results.play(rules.node(*line))
    arrays["given"] = np.reshape([hands.by_hand for _, hands in results.given], (-1, 169))
    header |= {"shown": results.shown, "branches": []}
    for number, start in enumerate([results.shown] if lean else results.findings):
        found = results.findings[start]
        by_line = {
            "play": found.profile.play,
            "trembles": found.profile.trembles,
            "worth": found.worth,
            "chances": found.chances,
        }
        if isinstance(rules.stakes.underlying, PKO):
            bounties = results.bounty_gains_in(start)
            by_line["bounties"] = {line: gains.swapaxes(0, 1) for line, gains in bounties.items()}
        unsettled = found.unsettled
        if lean:
            unsettled |= {line for line, chances in found.chances.items() if chances.sum() < LEAN_CHANCE}
            by_line = _lean(by_line, unsettled, results.rates.min())
        for name, rows in by_line.items():
            arrays[f"{name}_{number}"] = np.array([row for line in found.worth for row in rows[line]])
        arrays |= {f"{name}_{number}": getattr(found, name) for name in BY_SEAT}
        decisions = [
            (line, [action[:2] for action in rules.node(*line).actions], line in unsettled)
            for line in found.worth
        ]
        header["branches"].append(
            {
                "start": start,
                "decisions": decisions,
                "has_flops": found.profile.flops != {},
                "unexplored": found.unexplored,
                "checked_down": found.checked_down,
                "history": found.history,
            }
        )


def _lean(
    by_line: dict[str, Mapping[Line, Floats]], unsettled: frozenset[Line], rate: float
) -> dict[str, Mapping[Line, Any]]:
    """Numbers that compress well: rounded to powers of two, and zero where they will not be shown."""
    steps = {"worth": 1 / 256, "bounties": 2 ** np.floor(np.log2(rate / 128))}  # in big blinds, and in money
    lean: dict[str, dict[Line, Any]] = {name: {} for name in by_line}
    for line, play in by_line["play"].items():
        shown = line not in unsettled
        parts = 64 if shown else 8  # a rare decision is solved again before it is shown
        # Rounding the running sum keeps the total at one.
        play = np.diff(np.round(play.cumsum(axis=0) * parts) / parts, axis=0, prepend=0)
        trembles = by_line["trembles"][line] * shown * ~play.any(axis=1, keepdims=True)
        lean["play"][line] = play.astype(np.float16)
        lean["trembles"][line] = (2 ** np.log2(trembles + 1e-30).round() * (trembles > 1e-15)).astype(
            np.float32
        )
        lean["chances"][line] = by_line["chances"][line].astype(np.float32)
        for name in by_line.keys() & steps.keys():
            values = by_line[name][line] if shown else np.zeros(by_line[name][line].shape)
            lean[name][line] = (np.round(values / steps[name]) * steps[name]).astype(np.float16)
    return dict(lean)


def load(path: Path) -> Results:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{quote(str(path))} cannot be opened: {error.strerror}.") from error
    return from_bytes(data, str(path))


def from_bytes(data: bytes, file_name: str) -> Results:
    name = quote(file_name)
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            header = json.loads(file["header"].tobytes())
            if header["format"] == FORMAT and header["version"] <= VERSION:
                return (_on_board if "checks" in header else _subgames)(header, dict(file))
            version = header["version"] if header["format"] == FORMAT else None
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        EOFError,
        OSError,
        RuntimeError,
        BadZipFile,
        zlib.error,
    ):
        version = None
    if version is None:
        raise InputError(f"{name} is damaged, or is not a saved solution. Solve the game and save it again.")
    raise InputError(
        f"{name} was saved by a newer gtolab, in format {version}; this one reads up to {VERSION}. "
        "Upgrade gtolab to open it."
    )


def _subgames(header: dict[str, Any], arrays: dict[str, Any]) -> Subgames:
    game = _rules(header["game"])
    given = _given(header, arrays)
    shown, seats = tuple(header.get("shown", header["branches"][0]["start"])), len(game.table.seats)
    results = Subgames(game, given, header["tolerance"], arrays["before"], arrays["rates"], {}, shown)
    for number, about in enumerate(header["branches"]):
        own = {
            name.removesuffix(f"_{number}"): array
            for name, array in arrays.items()
            if name.endswith(f"_{number}")
        }
        lines = [tuple(line) for line, _, _ in about["decisions"]]
        sizes = [len(actions) for _, actions, _ in about["decisions"]]
        start = game.node(*about["start"]).line
        results.findings[start] = Findings(
            own["reach"].reshape(seats, 169),
            Profile(
                _split(own["play"], lines, sizes, 169),
                _split(own["trembles"], lines, sizes, 169),
                None if about["has_flops"] else {},
            ),
            _split(own["worth"], lines, sizes, 169),
            _split(own["chances"], lines, sizes),
            frozenset(tuple(line) for line, _, unsettled in about["decisions"] if unsettled),
            own["values"].reshape(seats),
            own["gains"].reshape(seats),
            own.get("left_out", np.zeros(seats)).reshape(seats),  # files of gtolab 0.1 have no estimate
            about["unexplored"],
            about["checked_down"],
            tuple(map(tuple, about["history"])),
        )
        if isinstance(game.stakes.underlying, PKO):
            by_line = _split(own["bounties"], lines, sizes, 2, 169)
            results.bounties[start] = {line: gains.swapaxes(0, 1) for line, gains in by_line.items()}
    return results


def _split(rows: Any, lines: list[Line], sizes: list[int], *shape: int) -> dict[Line, Floats]:
    """An array with a row for each action, by decision."""
    rows = rows.astype(float).reshape(sum(sizes), *shape)
    return {
        line: rows[end - size : end] for line, size, end in zip(lines, sizes, accumulate(sizes), strict=True)
    }
