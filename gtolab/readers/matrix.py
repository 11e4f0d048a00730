"""Payoff tables from a CSV file or a spreadsheet paste. docs/inputs.md lists the forms."""

import re
from math import isclose

from gtolab.errors import InputError
from gtolab.readers import cells
from gtolab.readers.cells import AMOUNT, Amount, unit, values, warn
from gtolab.saddle import MatrixGame
from gtolab.text import quote

MAX_STRATEGIES = 500

_EXAMPLE = "Give one row for each strategy, with one number for each column."
_NUMBER = r"[-+]?[0-9.]{1,30}%?"
_PAIR = re.compile(rf"\( ?({_NUMBER}) ?[,;] ?({_NUMBER}) ?\)")
_JOIN = "¦"  # stands for the comma inside (3, 1) while the cells are cut apart
_SUMMARY = re.compile(r"(?i)(?:totals?|sum|average|mean|notes?|comments?)")

Rows = list[list[str]]


def read_matrix(text: str | bytes) -> MatrixGame:
    r"""The zero-sum game in a table of the row player's payoffs, with or without names.

    >>> read_matrix(",scout,no scout\n12 pool,20%,100%\nmacro,60%,40%")
             scout  no scout
    12 pool    0.2       1.0
    macro      0.6       0.4
    """
    rows = _rows(cells.lines_of(text, "the payoff table"))
    columns, rows = _take_header(rows)
    while len(rows) > 1 and not any(map(_is_payoff, rows[-1])) and not any(rows[-1][1:]):
        warn(f"{quote(rows.pop()[0])} holds no payoffs, so it was left out.")
    names = None
    if (columns and _is_corner(columns[0])) or not any(_is_payoff(row[0]) for row in rows):
        names, rows = [row[0] for row in rows], [row[1:] for row in rows]
    width = len(rows[0])
    if columns and names and (len(columns) > width or _is_corner(columns[0])):
        columns = columns[1:]
    elif columns and len(rows) > 1 and [row[0] for row in rows] == [str(n + 1) for n in range(len(rows))]:
        warn(f"The column {quote(columns[0])} was read as payoffs. If it holds names, empty its top cell.")
    elif names and not columns and rows[0] == [str(n + 1) for n in range(width)]:
        warn(f"The row {quote(names[0])} was read as payoffs. If it holds names, empty its first cell.")
    for row in [*rows, *([columns] if columns else [])]:
        if len(row) != width or not width:
            raise InputError(
                f"{quote(' '.join(row or names or []))} has {len(row)} cells, but the first row of payoffs has {width}. {_EXAMPLE}"
            )
    if names and len(names) > 1 and _SUMMARY.fullmatch(names[-1]):
        warn(f"The row {quote(names.pop())} was left out.")
        rows = rows[:-1]
    if columns and width > 1 and _SUMMARY.fullmatch(columns[-1]):
        warn(f"The column {quote(columns.pop())} was left out.")
        rows, width = [row[:-1] for row in rows], width - 1
    payoffs = _payoffs([cell for row in rows for cell in row], width)
    names, columns = (
        [name.replace(_JOIN, ", ") for name in side] if side else None for side in (names, columns)
    )
    return MatrixGame(
        [payoffs[start : start + width] for start in range(0, len(payoffs), width)], names, columns
    )


def _rows(lines: list[str]) -> Rows:
    """The cells, without empty columns, and with no empty cell at the end of a row."""
    text = "\n".join(line for line in lines if not line.startswith("# "))
    if text.lstrip().startswith("["):  # Python's or NumPy's lists
        text = re.sub(r"[\[\]]", "", re.sub(r"\],? ?\[", "\n", text))
    lines = [line for line in _PAIR.sub(rf"\1{_JOIN}\2", text).split("\n") if line.strip()]
    if len(lines) > MAX_STRATEGIES + 50:
        raise InputError(
            f"The table has {len(lines):,} rows. The limit is {MAX_STRATEGIES} strategies a side."
        )
    marks = [mark for mark in "\t;|" if sum(mark in line for line in lines) >= min(2, len(lines))]
    if marks:
        rows = cells.split(lines, marks[0])
    else:
        ways = [
            cells.split(lines, ","),
            [re.split(" {2,}", line.strip()) for line in lines],
            list(map(_words, lines)),
        ]
        rows = max(
            ways,
            key=lambda way: sum(
                _is_payoff(c) - (not _is_payoff(c) and "," in c) for r in way for c in r[:50]
            ),
        )
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if max(len(used), sum(len(row) > 1 for row in rows)) > MAX_STRATEGIES + 1:
        raise InputError(f"The table is too large. The limit is {MAX_STRATEGIES} strategies a side.")
    rows = [[row[column] for column in used if column < len(row)] for row in rows if any(row)]
    return [row[: max(n for n, cell in enumerate(row, 1) if cell)] for row in rows]


def _words(line: str) -> list[str]:
    """Cells parted by single spaces. A name may have several words, as in '12 pool 20% 100%'."""
    words = line.split()
    name = max((n for n, word in enumerate(words, 1) if not _is_payoff(word)), default=0)
    return [" ".join(words[:name]), *words[name:]] if 0 < name < len(words) else words


def _take_header(rows: Rows) -> tuple[list[str] | None, Rows]:
    """The names of the columns, if any, and the rows below them. What stands above is a title."""
    full = [n for n, row in enumerate(rows) if any(map(_is_payoff, row[1:] or row))]
    if not full:
        raise InputError(f"Found no payoffs{' in ' + quote(' '.join(rows[0])) if rows else ''}. {_EXAMPLE}")
    start, width = full[-1], len(rows[full[-1]])
    if (indent := min(next(n for n, cell in enumerate(rows[r]) if cell) for r in full)) > 0:
        return _take_header([row[indent:] for row in rows if row[indent:]])  # a title further left
    numeric = set(full)
    while start - 1 in numeric and not _is_corner(rows[start - 1][0]):
        start -= 1
    above = rows[:start]
    named = above and (len(above[-1]) > 1 or width == 1 or (width == 2 and not _is_payoff(rows[start][0])))
    for title in above[:-1] if named else above:
        if sum(map(bool, title)) >= max(width - 1, 2) or _is_payoff(title[0]):
            if any(map(_is_payoff, title[1:])) or _is_corner(title[0]):
                raise InputError(
                    f"{quote(' '.join(above[-1]))} stands among the payoffs. Paste one table. {_EXAMPLE}"
                )
            warn(f"{quote(' '.join(title))} was taken for a title.")
    return (above[-1] if named else None), rows[start:]


def _is_corner(cell: str) -> bool:
    return not cell or "\\" in cell


def _parts(cell: str) -> list[Amount]:
    """One amount, or the two of a pair or a fraction; none if the cell is no payoff."""
    cell = re.sub(r"^\(([^()¦]+)\)$", r"-\1", cell)  # an accountant's minus
    pieces = (
        [cell] if AMOUNT.fullmatch(cell) else re.split(rf"{_JOIN}|/|[,;] |[,;](?=[-+])", cell, maxsplit=1)
    )
    found = [amount for piece in pieces if (amount := AMOUNT.fullmatch(piece.strip()))]
    return found if len(found) == len(pieces) else []


def _is_payoff(cell: str) -> bool:
    return bool(_parts(cell))


def _payoffs(table: list[str], width: int) -> list[float]:
    """The row player's payoff in each cell."""
    if any(len(_parts(cell)) == 2 and "/" not in cell for cell in table):  # then 0,0 is a pair like 1,-1
        table = [re.sub(r"^(-?[0-9.]+),([0-9.]+)$", rf"\1{_JOIN}\2", cell) for cell in table]
    _check_commas(table)
    parts = list(map(_parts, table))
    for number, (cell, found) in enumerate(zip(table, parts, strict=True)):
        if not found:
            raise InputError(
                f"{quote(cell) if cell else 'The empty cell'} in row {number // width + 1}, column "
                f"{number % width + 1} is not a payoff. Write a number, such as 0.6, 60% or 3/5."
            )
    flat = [amount for found in parts for amount in found]
    sizes = values(flat, three_decimals=True, signed=True)
    percent = next((amount for amount in flat if unit(amount) == "%"), None)
    for amount, size in zip(flat, sizes, strict=True):
        if percent and unit(amount) != "%" and abs(size) > 1 and all("/" not in cell for cell in table):
            raise InputError(
                f"{quote(amount[0])} stands beside {quote(percent[0])}. Put % on all payoffs or none."
            )
    numbers = (round(s / 100, 15) if unit(a) == "%" else s for a, s in zip(flat, sizes, strict=True))
    payoffs, sums = [], {}
    for cell, found in zip(table, parts, strict=True):
        first, *second = (next(numbers) for _ in found)
        if "/" in cell and second == [0]:
            raise InputError(f"{quote(cell)} divides by zero. For two players' payoffs, write (3, 0).")
        payoffs.append(first / second[0] if "/" in cell else first)
        if second and "/" not in cell:
            sums[cell.replace(_JOIN, ", ")] = first + second[0]
    slack = 1e-9 * max(map(abs, payoffs))
    for cell, total in sums.items():
        one = next(iter(sums))
        if not isclose(total, sums[one], abs_tol=slack):
            raise InputError(
                f"The two payoffs add up to {sums[one]:g} in {quote(one)} but to {total:g} in {quote(cell)}, "
                "so this is not a zero-sum game. Give payoffs with a constant sum, or the row player's alone."
            )
    if all("/" in cell for cell in table):
        warn(
            f"Cells such as {quote(table[0])} were read as fractions. For two players' payoffs, write (3, 1)."
        )
    return payoffs


def _check_commas(table: list[str]) -> None:
    """Refuse a table whose every cell could as well be two payoffs as one number with a decimal comma."""
    pairs = [pair for cell in table if (pair := re.fullmatch(r"(-?[0-9]{1,9}),(0|[1-9][0-9]{0,8})", cell))]
    if len(pairs) < len(table):
        return
    constant = len({int(pair[1]) + int(pair[2]) for pair in pairs}) == 1
    chances = all(re.fullmatch(r"-?0,[0-9]+|-?1,0", cell) for cell in table)
    if constant or not (chances or all(len(pair[2]) > 1 for pair in pairs)):
        one, two = pairs[0].groups()
        raise InputError(
            f"Is {quote(table[0])} two payoffs or one number? Write ({one}, {two}) for two, or {one}.{two} for one."
        )
    if not chances:
        warn(f"Cells such as {quote(table[0])} were read as one number each, not as two players' payoffs.")
