"""A table's players, stacks and bounties: typed, or from a lobby or a hand. docs/inputs.md has the forms."""

import re
import warnings
from typing import NamedTuple

from gtolab.errors import InputError, warn
from gtolab.readers import cells
from gtolab.readers.cells import Amount, amounts, one_currency, unit, values
from gtolab.readers.seat_lines import BUTTON, CHIPS, Seat, chips, is_seat, listed_seats
from gtolab.readers.stacks import read_stacks
from gtolab.text import quote

_EXAMPLE = "Write each stack with its bounty, like '14 ($100), 9 ($600), 30 ($250)'."
_BOUNTY = re.compile(r"(?i)bount|kopfgeld|\bprimes?\b|^(?:whole )?heads?\b|^p?ko\b")
_IN_BLINDS = re.compile(r"(?i)[0-9] ?(?:bbs?|big blinds?)\b(?!:? ?[0-9][0-9.,]*$)|\((?:bbs?|big blinds)\)")
_CLOSING = re.compile(r"(?i)(?: bounty)? ?[)\]]?")
_NAME = re.compile(r"(?i)^(?:screen ?|nick ?|user ?|player )?(?:names?|players?|nick|spieler|joueur)$")
_POSITION = re.compile(r"(?<![0-9] )\b(?:UTG(?:\+[0-9])?|MP|LJ|HJ|CO|BTN|SB|BB)\b")
# What is left of the player before, up to a comma; a rank or a seat number; a position at either end.
_EARLIER_BOUNTY = re.compile(r"^.*[0-9)](?: bounty)?, ")  # the end of the player before, on the same line
_NOT_A_NAME = re.compile(
    rf"^(?:Seat |#)?[0-9]+[.:)]?[\s,;|]|^\W*{_POSITION.pattern}(?! ?[^\W\d])"
    rf"|\({_POSITION.pattern}\)|[$€£][0-9][0-9.,]*\b(?=\W*$)"
)
_POST = re.compile(
    r"(?i)(?P<name>.+?):? posts (?:the )?(?P<what>ante|small blind|big blind)(?: of)? "
    rf"[(\[]?(?P<chips>{CHIPS})"
)


class Seats(NamedTuple):
    """A pasted table. Whatever is by seat is in the same order."""

    stacks: list[float]
    bounties: list[float]  # empty if none were given
    names: list[str]  # "" where there is none
    currency: str  # of the bounties, or ""
    in_blinds: bool  # whether the text names that unit
    seated: bool  # whether the text shows that the last player is the BB
    posts: dict[str, float]  # a hand history's "big_blind", "ante" and "big_blind_ante", in chips; or empty


def read_seats(text: str | bytes) -> Seats:
    """A list keeps its order and its units. A hand history is turned so that the big blind is last.

    >>> read_seats("Ann 14 ($100), Bo 9 ($600), Cy 30 ($250)")[:4]
    ([14.0, 9.0, 30.0], [100.0, 600.0, 250.0], ['Ann', 'Bo', 'Cy'], '$')
    """
    lines = cells.lines_of(text, "the stacks")
    if seats := listed_seats(lines):
        return _from_history(seats, lines)
    typed_in_a_row = len(lines) == 1
    if table := cells.under_header(lines, _BOUNTY):
        stacks = read_stacks(text)
        found = _from_column(table, len(stacks))
    else:
        lines = [line for line in lines if "in chips" in line] or lines
        stacks, found = _from_lines(_players(lines[0]) if len(lines) == 1 else lines, text)
    in_blinds = max(stacks) < 1000 and any(_IN_BLINDS.search(line) for line in lines)
    seated = typed_in_a_row or [_POSITION.findall(line)[:1] for line in lines[-2:]] == [["SB"], ["BB"]]
    currency = one_currency(found, "bounties")
    return Seats(stacks, values(found), _names(lines, stacks), currency, in_blinds, seated, {})


def _from_history(seats: list[Seat], lines: list[str]) -> Seats:
    """The seats that were dealt in, and the blinds and antes where the paste goes as far as those."""
    posted: dict[str, dict[str, float]] = {"ante": {}, "small blind": {}, "big blind": {}}  # chips by name
    for line in lines:
        if (post := _POST.match(line.strip())) and post["name"] in [seat.name for seat in seats]:
            posted[post["what"].lower()][post["name"]] = chips(post["chips"])
    antes, small, big = posted.values()
    all_ante = len(antes) > 1
    dealt_in = [seat for seat in seats if seat.chips and (seat.name in antes or not all_ante or not big)]
    button = BUTTON.search(" ".join(lines))
    last = int(button[1]) if button else 0
    seats = sorted(dealt_in, key=lambda seat: (seat.number <= last, seat.number))
    names = [seat.name for seat in seats]  # from the first after the button
    after_big = next((place + 1 for place, name in enumerate(names) if name in big), None)
    if after_big is None:
        after_big = 0 if not button else 1 if len(seats) == 2 else 2
    seats, posts = seats[after_big:] + seats[:after_big], {}
    if big and seats[-1].name in big:
        blind, ante = seats[-1], max(antes.values(), default=0)
        # If the BB could not post in full, the size must be asked for.
        in_full = big[blind.name] + antes.get(blind.name, 0) < blind.chips
        posts = {"big_blind": big[blind.name] if in_full else 0, "ante": 0, "big_blind_ante": 0}
        posts["ante" if all_ante else "big_blind_ante"] = ante
        if not small:
            warn("Nobody posted a small blind in this hand. Here the seat before the BB posts one.")
    bounties = [seat.bounty for seat in seats if seat.bounty is not None]
    if 0 < len(bounties) < len(seats):
        raise InputError(f"Found {len(seats)} stacks, but not one bounty for each. {_EXAMPLE}")
    shown = [amount for line in lines if is_seat(line) for amount in amounts(line.rpartition("(")[2])]
    currency = one_currency(shown, "bounties") if bounties else ""
    stacks, names = [seat.chips for seat in seats], [seat.name for seat in seats]
    return Seats(stacks, bounties, names, currency, False, bool(big or button), posts)


def _names(lines: list[str], stacks: list[float]) -> list[str]:
    """The column of names, or else the words before each stack, less ranks, positions and bounties."""
    if table := cells.under_header(lines, _NAME):
        header, *rows = table
        column = next(number for number, title in enumerate(header) if _NAME.search(title))
        names = [row[column] for row in rows if row != header and not cells.is_total(" ".join(row))]
    else:
        names = []
        for line in lines:
            start = 0
            for amount in amounts(line):
                sizes = [] if unit(amount) == "money" else cells.readings(amount[0])
                is_rank = amount.start() <= 1 and len(lines) > 1 and len(amounts(line)) > 1
                if len(names) < len(stacks) and stacks[len(names)] in sizes and not is_rank:
                    words = _EARLIER_BOUNTY.sub("", line[start : amount.start()])
                    names.append(_NOT_A_NAME.sub("", words).strip(' \t,;:/|()[]-="'))
                    start = amount.end()
    names = [name if re.search(r"[^\W\d]", name) else "" for name in names]
    return names if len(names) == len(stacks) else [""] * len(stacks)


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
        named, rest = _bounties(line), line
        if len(named) > 1:
            raise InputError(f"Which amount in {quote(line)} is the bounty? {_EXAMPLE}")
        if named:
            rest = line[: named[0].start()] + line[named[0].end() :]
            rest = re.sub(r'(?i),? ?\bbounty\b:?|\( *\)|\[ *\]|""', "", rest).strip(" \t,;/|")
            found.append(named[0])
            with_bounty.append(rest)
        without_bounties.append(rest)
    if not any(amounts(rest) for rest in with_bounty) and len(found) in (0, len(lines)):
        return read_stacks(text), []  # no bounties, or the stacks themselves are written as money
    stacks = read_stacks("\n".join(without_bounties))
    with warnings.catch_warnings(action="ignore"):  # whatever there was to say has been said
        paired = len(found) == len(stacks) and read_stacks("\n".join(with_bounty)) == stacks
    if not paired:
        raise InputError(f"Found {len(stacks)} stacks, but not one bounty for each. {_EXAMPLE}")
    if plain := [figure for figure in found if not unit(figure) and "bounty" not in figure.string.lower()]:
        warn(f"The number in brackets in {quote(plain[0].string)} was read as a bounty.")
    return stacks, found
