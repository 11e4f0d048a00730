"""The answer as text to take away: ranges, tables as CSV, and Python that rebuilds the spot."""

from dataclasses import fields
from itertools import groupby

import pandas as pd

from gtolab.cards import Range
from gtolab.errors import InputError
from gtolab.money import PKO, ChipEV, Classic, Table
from gtolab.money.stakes import Stakes
from gtolab.study.judging.spot import Spot
from gtolab.trees.actions import Line
from gtolab.views.panels.tables import to_csv


def as_ranges(ranges: dict[str, Range]) -> str:
    if not ranges:
        raise InputError("There are no ranges yet. Press Solve first.")
    return "\n".join(f"{name}\n{round(hands, 2)}\n" for name, hands in ranges.items())


def as_csv(tables: dict[str, pd.DataFrame]) -> str:
    return "\n".join(f'"{name}"\n{to_csv(frame.round(4))}' for name, frame in tables.items())


def as_python(spot: Spot, yours: dict[Line, Range], assumed: dict[Line, Range] | None = None) -> str:
    """Code that rebuilds the spot with the public names alone, to the last digit."""

    def call(name: str, *arguments: str, **named: object) -> str:
        listed = [*arguments, *(f"{key}={value}" for key, value in named.items())]
        return f"{name}(\n" + "".join(f"    {item},\n" for item in listed) + ")"

    def written(thing: Table | Stakes) -> str:
        assert isinstance(thing, Table | ChipEV | Classic | PKO)
        named = {field.name: _literal(getattr(thing, field.name)) for field in fields(thing)}
        return call(type(thing).__name__, **named) if named else "ChipEV()"

    def solved(name: str, locks: dict[Line, Range]) -> list[str]:
        locked = f"locked={ {line: str(hands) for line, hands in locks.items()}!r}" if locks else ""
        return [f"{name} = game.solve({locked})", f"print({name}.action_values(*line).loc[{spot.hand!r}])"]

    maker, kind = "push_fold" if spot.all_ins_only else "preflop", type(spot.stakes).__name__
    code = [
        f"from gtolab import {kind}, Table" + ("" if spot.outside else f", {maker}"),
        "",
        f"table = {written(spot.table)}",
        f"stakes = {written(spot.stakes)}",
    ]
    if not spot.outside:
        sizes = "".join(f", {name}={option!r}" for name, option in spot.options.items())
        code += [
            f"game = {maker}(table, stakes{sizes})",
            f"line = {spot.line!r}",
            *solved("solution", assumed or {}),
        ]
        if yours:
            code += solved("yours", (assumed or {}) | yours)
    return "\n".join(code) + "\n"


def _literal(value: object) -> str:
    """A value as Python, with long runs in a list written once.

    >>> _literal((50.0, 20.0, 20.0, 20.0))
    '[50.0, *[20.0] * 3]'
    """
    if not isinstance(value, tuple):
        return repr(value)
    runs = [(repr(item), len(list(run))) for item, run in groupby(value)]
    return "[" + ", ".join(f"*[{item}] * {n}" if n > 2 else ", ".join([item] * n) for item, n in runs) + "]"
