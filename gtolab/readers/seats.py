"""Stacks together with their bounties, typed or pasted from a lobby. docs/inputs.md lists the forms."""

import re
import warnings
from typing import NamedTuple

from gtolab.errors import InputError, warn
from gtolab.readers import cells
from gtolab.readers.cells import Amount, amounts, one_currency, unit, values
from gtolab.readers.seat_lines import listed_seats
from gtolab.readers.stacks import read_stacks
from gtolab.text import quote

_EXAMPLE = "Write each stack with its bounty, like '14 ($100), 9 ($600), 30 ($250)'."
_BOUNTY = re.compile(r"(?i)bount|kopfgeld|\bprimes?\b|^(?:whole )?heads?\b|^p?ko\b")
_IN_BLINDS = re.compile(r"(?i)[0-9] ?(?:bbs?|big blinds?)\b(?!:? ?[0-9][0-9.,]*$)|\((?:bbs?|big blinds)\)")
_CLOSING = re.compile(r"(?i)(?: bounty)? ?[)\]]?")


class Seats(NamedTuple):
    """`bounties` is empty if none were given. `in_blinds` says that the text names that unit."""

    stacks: list[float]
    bounties: list[float]
    in_blinds: bool


def read_seats(text: str | bytes) -> Seats:
    """The stacks and the bounties, in the order and the units given.

    >>> read_seats("14 ($100), 9 ($600), 30 ($250)")
    Seats(stacks=[14.0, 9.0, 30.0], bounties=[100.0, 600.0, 250.0], in_blinds=False)
    """
    lines = cells.lines_of(text, "the stacks")
    if seats := listed_seats(lines):
        heads = [seat.bounty for seat in seats if seat.bounty is not None]
        if 0 < len(heads) < len(seats):
            raise InputError(f"Found {len(seats)} stacks, but not one bounty for each. {_EXAMPLE}")
        return Seats([seat.chips for seat in seats], heads, in_blinds=False)
    if table := cells.under_header(lines, _BOUNTY):
        stacks = read_stacks(text)
        found = _from_column(table, len(stacks))
    else:
        lines = [line for line in lines if "in chips" in line] or lines
        stacks, found = _from_lines(_players(lines[0]) if len(lines) == 1 else lines, text)
    one_currency(found, "bounties")
    in_blinds = max(stacks) < 1000 and any(_IN_BLINDS.search(line) for line in lines)
    return Seats(stacks, values(found), in_blinds)


def _from_column(table: list[list[str]], players: int) -> list[Amount]:
    header, *rows = table
    columns = [column for column, name in enumerate(header) if _BOUNTY.search(name)]
    if len(columns) > 1:
        one, other = (quote(header[column]) for column in columns[:2])
        raise InputError(f"Is the bounty in the column {one} or in {other}? Paste only one of them.")
    rows = [row for row in rows if row != header]
    if len(rows) > players:
        rows = [row for row in rows if not cells.is_total(" ".join(row))]
    if len(rows) != players:
        raise InputError(f"Cannot tell which of {len(rows)} bounties go with {players} stacks. {_EXAMPLE}")
    found = []
    for row in rows:
        if not cells.is_number(cell := row[columns[0]]) or unit(amounts(cell)[0]) in ("%", "bb"):
            raise InputError(f"Cannot read a bounty in {quote(' '.join(row))}. Give every player one.")
        found += amounts(cell)
    return found


def _bounties(line: str) -> list[Amount]:
    """Amounts of money, and plain numbers that are called a bounty or stand in brackets after a stack."""
    found = []
    for amount in amounts(line):
        before, after = line[: amount.start()], line[amount.end() :]
        named = re.search(r"(?i)bounty:? $", before) or re.match(r"(?i) bounty(?!:? ?\W?[0-9])", after)
        bracketed = re.search(r"(?i)(?<!\w)[0-9][0-9.,]* ?(?:[km]|bbs?)? ?\($", before[-40:])
        bracketed = bracketed if after.startswith(")") else None
        if unit(amount) == "money" or (not unit(amount) and (named or bracketed)):
            found.append(amount)
    return found


def _players(line: str) -> list[str]:
    """One line, cut after each bounty."""
    players, start = [], 0
    for bounty in _bounties(line):
        closing = _CLOSING.match(line, bounty.end())
        end = closing.end() if closing else bounty.end()
        players.append(line[start:end])
        start = end
    players = [player.strip(' \t,;/|"') for player in [*players, line[start:]]]
    return [player for player in players if player]


def _from_lines(lines: list[str], text: str | bytes) -> tuple[list[float], list[Amount]]:
    found, with_bounty, without_bounties = [], [], []
    for line in lines:
        heads, rest = _bounties(line), line
        if len(heads) > 1:
            raise InputError(f"Which amount in {quote(line)} is the bounty? {_EXAMPLE}")
        if heads:
            rest = line[: heads[0].start()] + line[heads[0].end() :]
            rest = re.sub(r'(?i),? ?\bbounty\b:?|\( *\)|\[ *\]|""', "", rest).strip(" \t,;/|")
            found.append(heads[0])
            with_bounty.append(rest)
        without_bounties.append(rest)
    if not any(amounts(rest) for rest in with_bounty) and len(found) in (0, len(lines)):
        return read_stacks(text), []  # no bounties, or the stacks themselves are written as money
    stacks = read_stacks("\n".join(without_bounties))
    with warnings.catch_warnings(action="ignore"):  # whatever there was to say has been said
        paired = len(found) == len(stacks) and read_stacks("\n".join(with_bounty)) == stacks
    if not paired:
        raise InputError(f"Found {len(stacks)} stacks, but not one bounty for each. {_EXAMPLE}")
    if plain := [head for head in found if not unit(head) and "bounty" not in head.string.lower()]:
        warn(f"The number in brackets in {quote(plain[0].string)} was read as a bounty.")
    return stacks, found
