"""Lists of stacks: typed, or pasted from a lobby or a spreadsheet. docs/inputs.md lists the forms."""

import re

from gtolab.errors import InputError
from gtolab.readers import cells
from gtolab.readers.cells import AMOUNT, MAX_PLAYERS, Amount, amounts, unit, values, warn
from gtolab.text import quote

_EXAMPLE = (
    "Write stacks like '25, 40, 18.5', or one to a line, or under a header with a column named 'Chips'."
)
_STACKS = re.compile(r"chip|stack|fichas|jetons|^\(?(?:bbs?|big blinds)\)?$", re.I)
_LABEL = re.compile(
    r"\b(?:seat|player|villain) ?#?[0-9]{1,2}\b(?![.,][0-9])(?=\W*+\w)|\b(?:utg|mp|ep) ?\+ ?[0-9]\b", re.I
)
_NOT_A_PLAYER = re.compile(r"(?i)^\W*(?:total|sum|average|avg|blinds|antes?)\b|\b(?:level|table|day|left)\b")
_POSITIONS = ["UTG", "LJ", "HJ", "CO", "BTN", "SB", "BB"]


def read_stacks(text: str | bytes) -> list[float]:
    r"""The stacks, in the order and the unit given.

    >>> read_stacks("1.2M, 850k, 96,500")
    [1200000.0, 850000.0, 96500.0]
    >>> read_stacks("UTG+1 25bb\nHero (BTN): 18.5bb")
    [25.0, 18.5]
    """
    lines = cells.lines_of(text, "the stacks")
    if table := cells.under_header(lines, _STACKS):
        found = _from_columns(*table[1])
    else:
        found = _from_lines([line for line in lines if "in chips" in line] or lines)
    if not 0 < len(found) <= MAX_PLAYERS:
        raise InputError(f"Found {len(found):,} stacks, and need from 1 to {MAX_PLAYERS:,}. {_EXAMPLE}")
    in_blinds = next((stack for stack in found if unit(stack) == "bb"), None)
    stacks = values(found, three_decimals=bool(in_blinds))
    for stack, size in zip(found, stacks, strict=True):
        if unit(stack) == "%":
            raise InputError(f"{quote(stack[0])} is not a stack. Give chips or big blinds.")
        if in_blinds and unit(stack) != "bb" and size >= 1000:
            raise InputError(
                f"{quote(stack[0])} and {quote(in_blinds[0])} are in different units. Use one for all."
            )
    seats = [
        _POSITIONS.index(s) for s in re.findall(rf"(?<![0-9] )\b({'|'.join(_POSITIONS)})\b", "\n".join(lines))
    ]
    if len(seats) == len(stacks) and seats != sorted(seats):
        warn(
            "The stacks were kept in the order given, but a table takes them in acting order, with the BB last."
        )
    return stacks


def _from_columns(header: list[str], *rows: list[str]) -> list[Amount]:
    columns = [column for column, name in enumerate(header) if _STACKS.search(name)]
    if len(columns) > 1:
        warn(
            f"The stacks were read from the column {quote(header[columns[0]])}, not {quote(header[columns[1]])}."
        )
    return [
        _stack(row[columns[0]], " ".join(row))
        for row in rows
        if row != header and not re.match(r"(?i)(?:total|sum|average)\b", " ".join(row).strip())
    ]


def _from_lines(lines: list[str]) -> list[Amount]:
    lines = [_LABEL.sub("seat", line).strip(" \t,;|[]") for line in lines]
    while lines and not re.search(rf"[0-9]|^(?:{'|'.join(_POSITIONS)})\b", lines[0]):  # titles
        lines = lines[1:]
    if others := [line for line in lines if _NOT_A_PLAYER.search(line) and len(lines) > 1]:
        warn(f"{quote(others[0])} was not taken for a player's stack, nor was any line like it.")
        lines = [line for line in lines if not _NOT_A_PLAYER.search(line)]
    if len(lines) == 1 and not re.search(r"[0-9] ?\(|[$€£]|, |[;/|\t]", lines[0]):
        return _whole(cells.listed(lines[0]), lines[0])
    if len(lines) == 1:
        return [_stack(item, item) for item in re.split(r'[;/|\t]|, (?![$€£])|","', lines[0]) if item.strip()]
    # A rank or a seat number goes up from line to line, and has something after it.
    ranks = [
        re.match(r"#?([0-9]{1,6})(?:[.:)]?[\s;|]++|,)(?!bb|[km]\b)(?=.*[0-9])", line, re.I) for line in lines
    ]
    numbers = [int(rank[1]) for rank in ranks if rank]
    if len(numbers) == len(lines) > 0:
        named = all(re.search(r"[^\W\d]{3}", line) for line in lines)
        if named or numbers == list(range(1, len(lines) + 1)):
            if all(map(AMOUNT.fullmatch, lines)):
                raise InputError(
                    f"Is {quote(lines[0])} one stack, or a seat and its stack? Put a header above it."
                )
            lines = [rank.string[rank.end() :] for rank in ranks if rank]
    wrapped = not any(re.search(r"[^\W\d]", AMOUNT.sub("", line)) for line in lines)
    return [_stack(item, line) for line in lines for item in (line.split(", ") if wrapped else [line])]


def _whole(found: list[Amount], line: str) -> list[Amount]:
    """The amounts, if they leave no stray number and no multiplier behind."""
    rest = AMOUNT.sub(" ", found[0].string) if found else line
    if not found or re.search(r"(?<!\w)[0-9]|(?<!\w)[x×*](?!\w)|\b(?:x[0-9]|nan\b|inf\b)", rest, re.I):
        raise InputError(f"Cannot read {quote(line)} as stacks. {_EXAMPLE}")
    return found


def _stack(text: str, line: str) -> Amount:
    """The one stack in a cell or a line, beside a name, a bounty or the same stack in another unit."""
    found = _whole(amounts(text), line)
    found = [amount for amount in found if unit(amount) not in ("money", "%")] or found
    found = [a for a in found if text[a.end() :].startswith(" in chips")] or found
    found = [a for a in found if not text[: a.start()].endswith("(")] or found
    if len(found) == 2 and [unit(amount) for amount in found] == ["", "bb"]:
        found = found[1:] if len(found[0][0]) < 3 else found[:1]  # 'Bob 7 25bb', or '50,000 25bb'
    if len(found) > 1:
        raise InputError(f"Which number in {quote(line)} is the stack? {_EXAMPLE}")
    return found[0]
