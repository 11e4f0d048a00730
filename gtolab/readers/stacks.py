"""Lists of stacks: typed, or pasted from a lobby or a spreadsheet. docs/inputs.md lists the forms."""

import re

from gtolab.errors import InputError, warn
from gtolab.readers import cells
from gtolab.readers.cells import AMOUNT, MAX_PLAYERS, Amount, amounts, unit, values
from gtolab.readers.seat_lines import listed_seats
from gtolab.text import quote

_EXAMPLE = (
    "Write stacks like '25, 40, 18.5', or one to a line, or under a header with a column named 'Chips'."
)
_STACKS = re.compile(r"chip|stack|fichas|jetons|^\(?(?:bbs?|big blinds)\)?$", re.I)
# The number in 'Seat 3: 25' or 'UTG+1 25' is part of a name, and the one in 'Villain 30' is not.
_LABEL = re.compile(
    r"(?i)\b(?:seat|player|villain) ?#?[0-9]{1,2}(?=[:)]|[\s=(-]++[0-9])|\b(?:utg|mp|ep) ?\+ ?[0-9]\b"
)
_ABOUT_THE_GAME = re.compile(
    r"(?i)^\W*(?:blinds|antes?)\W*[0-9]|\b(?:level|table|day)\W{1,3}[0-9]{1,3}(?![.,]?[0-9]| ?(?:k|m|bb)\b)"
    r"|(?:[0-9]|players) left\b|^\W*left\W*[0-9]|\bfinal table\b"
)
_LIKE_A_LABEL = re.compile(r"(?i)^\W*(?:total|sum|average|avg|blinds|antes?|level)\b")
_POSITIONS = ["UTG", "LJ", "HJ", "CO", "BTN", "SB", "BB"]
_POSITION = re.compile(rf"(?<![0-9] )\b(?:{'|'.join(_POSITIONS)})\b")
_UNCLEAR = re.compile(r"(?i)\b[0-9]++-[0-9]|[0-9b] ?[x×*] ?[0-9]|\b(?:nan|inf)\b")  # a span, or a count


def read_stacks(text: str | bytes) -> list[float]:
    r"""The stacks, in the order and the unit given.

    >>> read_stacks("1.2M, 850k, 96,500")
    [1200000.0, 850000.0, 96500.0]
    >>> read_stacks("UTG+1 25bb\nHero (BTN): 18.5bb")
    [25.0, 18.5]
    """
    lines = cells.lines_of(text, "the stacks")
    if seats := listed_seats(lines):
        return [seat.chips for seat in seats]
    if table := cells.under_header(lines, _STACKS):
        found = _from_columns(*table)
    else:
        found = _from_lines([line for line in lines if "in chips" in line] or lines)
    if not 0 < len(found) <= MAX_PLAYERS:
        raise InputError(f"Found {len(found):,} stacks, and need from 1 to {MAX_PLAYERS:,}. {_EXAMPLE}")
    in_blinds = next((stack for stack in found if unit(stack) == "bb"), None)
    stacks = values(found, three_decimals=bool(in_blinds))
    for stack, size in zip(found, stacks, strict=True):
        if unit(stack) == "%" or (unit(stack) == "money") != (unit(found[0]) == "money"):
            raise InputError(f"{quote(stack[0])} is not a stack like the others. Give chips or big blinds.")
        if in_blinds and unit(stack) != "bb" and size >= 1000:
            raise InputError(
                f"{quote(stack[0])} and {quote(in_blinds[0])} are in different units. Use one for all."
            )
    order = [_POSITIONS.index(seat) for seat in _POSITION.findall("\n".join(lines))]
    if len(order) == len(stacks) and order != sorted(order):
        warn("The stacks were kept as given, but a table takes them in acting order, with the BB last.")
    return stacks


def _from_columns(header: list[str], *rows: list[str]) -> list[Amount]:
    columns = [column for column, name in enumerate(header) if _STACKS.search(name)]
    if len(columns) > 1:
        warn(f"Stacks came from the column {quote(header[columns[0]])}, not {quote(header[columns[1]])}.")
    players = [row for row in rows if row != header and not cells.is_total(" ".join(row))]
    _doubt([" ".join(row) for row in players])
    if totals := [" ".join(row) for row in rows[: len(players)] if cells.is_total(" ".join(row))]:
        warn(f"{quote(totals[0])} was not taken for a player, though players follow it.")
    return [_stack(row[columns[0]], " ".join(row)) for row in players]


def _doubt(players: list[str]) -> None:
    if labels := [line for line in players if _LIKE_A_LABEL.match(line)]:
        warn(f"{quote(labels[0])} was taken for a player. If it is not one, leave it out.")


def _from_lines(lines: list[str]) -> list[Amount]:
    start = next((n for n, line in enumerate(lines) if re.search("[0-9]", line) or _POSITION.match(line)), 0)
    lines = [_LABEL.sub("seat", line).strip(" \t,;|[]") for line in lines[start:]]
    others = [
        line for line in lines if len(lines) > 1 and (cells.is_total(line) or _ABOUT_THE_GAME.search(line))
    ]
    if len(lines) > 2 and len(lines[0].split()) > 2 and all(map(cells.is_number, lines[1:])):
        is_title = not cells.is_number(lines[0]) and ", " not in lines[0]  # such as one with a year in it
        others += lines[:1] if is_title else []
    if skipped := set(others):
        warn(f"{quote(others[0])} was not taken for a player's stack, nor was any line like it.")
        lines = [line for line in lines if line not in skipped]
    _doubt(lines)
    if len(lines) == 1:
        return _from_one_line(lines[0])
    # A rank or a seat number stands before a name, or else counts up from 1.
    ranks = [re.match(r"#?([0-9]{1,6})(?:[.:)]?[\s;|]++|,)(?!(?i:bb|[km])\b)(.*)", line) for line in lines]
    rests = {int(rank[1]): rank[2] for rank in ranks if rank and amounts(rank[2])}
    named = all(re.match(r"[0-9]*[^\W\d]", rest) and not cells.is_number(rest) for rest in rests.values())
    if len(rests) == len(lines) > 0 and (named or list(rests) == list(range(1, len(lines) + 1))):
        if all(cells.is_number(line) for line in lines):
            raise InputError(f"Is {quote(lines[0])} one stack, or a seat and its stack? {_EXAMPLE}")
        lines = list(rests.values())
    wrapped = not any(re.search(r"[^\W\d]", AMOUNT.sub("", line)) for line in lines)
    return _stacks([item for line in lines for item in (line.split(", ") if wrapped else [line])])


def _from_one_line(line: str) -> list[Amount]:
    line = re.sub(r"\b(SB:? [0-9.,]{1,20} )BB(?=:? [0-9])", r"\1seat", line)  # this BB is no unit
    items = [item for item in re.split(r'[;/|\t]|, (?!\S{1,20} bounty)|","', line) if item.strip()]
    if len(items) > 1 or re.search(r"[0-9] ?\(|bounty", line):
        return _stacks(items)
    found = cells.listed(line)
    if not found or _UNCLEAR.search(line) or re.search(r"\b[0-9]", AMOUNT.sub(" ", found[0].string)):
        raise InputError(f"Cannot read {quote(line)} as stacks. {_EXAMPLE}")
    return found


def _stacks(items: list[str]) -> list[Amount]:
    """A stack from each. What stands alone in one item shows which number is the stack in the others."""
    found = [_stack(item, item) for item in items]
    alone = {_form(stack) for stack in found if len(_sizes(stack.string)) == 1}
    for stack in found:
        if _form(stack) not in alone and any(_form(other) in alone for other in amounts(stack.string)):
            raise InputError(f"Which number in {quote(stack.string)} is the stack? {_EXAMPLE}")
    for stack in found:
        if not unit(stack) and any(
            _form(other) == ("", True) != _form(stack) for other in amounts(stack.string)
        ):
            warn(f"The stack in {quote(stack.string)} was read as {stack[0]}, not as the number in brackets.")
            break
    return found


def _sizes(text: str) -> list[Amount]:
    return [amount for amount in amounts(text) if unit(amount) not in ("money", "%")]


def _form(amount: Amount) -> tuple[str, bool]:
    """The amount's unit, and whether it stands in brackets."""
    return unit(amount), amount.string.endswith(("(", "( "), 0, amount.start())


def _stack(text: str, line: str) -> Amount:
    """The one stack in a cell or a line, beside a name, a bounty or the same stack in another unit."""
    found = amounts(text)
    if not found or (_UNCLEAR.search(text) and "in chips" not in text):
        raise InputError(f"Cannot read {quote(line)} as a stack. {_EXAMPLE}")
    found = _sizes(text) or found
    found = [amount for amount in found if text.startswith(" in chips", amount.end())] or found
    found = [amount for amount in found if not _form(amount)[1]] or found
    if [unit(amount) for amount in found] == ["", "bb"] and len(found[0][0]) > 2:  # '50,000 25bb'
        found = found[:1]
    if len(found) > 1:
        raise InputError(f"Which number in {quote(line)} is the stack? {_EXAMPLE}")
    return found[0]
