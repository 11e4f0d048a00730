"""The seat lines of a hand history, such as 'Seat 3: Ann (25,000 in chips, $50 bounty)'.

A lesson's table takes them as pasted stacks, and `study.histories` reads them as part of a whole hand.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from gtolab.errors import InputError
from gtolab.text import quote

# Sites group digits as the player's country does, and none writes three decimals.
CHIPS = r"[$€£]? ?[0-9]{1,12}(?:[,. '][0-9]{3}){0,4}(?:[.,][0-9]{1,2})?(?: ?[$€£])?"
BUTTON = re.compile(r"(?i)Seat #?([0-9]{1,2}) is the button")
VERB = r"(?i:posts|straddles?|bets|raises|calls|folds|checks)\b"

_SEAT_START = re.compile(r"(?i)Seat [0-9]{1,2}: (?!posts )")  # a player may be named 'Seat 9'
_SEAT = re.compile(
    rf"Seat (?P<number>[0-9]{{1,2}}): (?P<name>.+) \( ?(?P<chips>{CHIPS})(?: in chips)?"
    rf"(?:, [^()0-9]{{0,9}}(?P<bounty>{CHIPS})[^()0-9]{{0,9}} bounty)? ?\)(?P<mark>[^:]*| - VPIP: .*)",
    re.I,
)
_WAITING = re.compile(r"(?i)Seat [0-9]{1,2}: .+ will be allowed to play after the button")


class Seat(NamedTuple):
    number: int
    name: str
    chips: float  # before antes and blinds
    bounty: float | None = None
    may_be_out: bool = True  # whether a seat that neither posts nor acts was simply not dealt in


def chips(text: str) -> float:
    """An amount in a hand history.

    >>> chips("50.048"), chips("$50,048"), chips("50 048"), chips("50048.50"), chips("1.250,5 €")
    (50048.0, 50048.0, 50048.0, 50048.5, 1250.5)
    """
    if not re.fullmatch(CHIPS, text.strip()):
        raise InputError(f"{quote(text)} is not a number of chips. Paste the hand as the site wrote it.")
    whole, *cents = re.split(r"[.,](?=[0-9]{1,2}$)", text.strip(" $€£"))
    return float(".".join([re.sub("[^0-9]", "", whole), *cents]))


def is_seat(line: str) -> bool:
    return bool(_SEAT_START.match(line)) and not _WAITING.match(line)


def read_seat(line: str, absent: str = "") -> Seat:
    """`absent` is the pattern of the site's mark on a seat that may not be dealt in, if it has one."""
    found = _SEAT.fullmatch(line)
    if not found:
        raise InputError(f"Cannot read {quote(line)} as a seat. Paste the hand as the site wrote it.")
    bounty = chips(found["bounty"]) if found["bounty"] else None
    may_be_out = bool(re.search(absent, found["mark"]))
    return Seat(int(found["number"]), found["name"], chips(found["chips"]), bounty, may_be_out)


def listed_seats(lines: Sequence[str]) -> list[Seat]:
    """The seats, if these lines come from a hand history; otherwise none."""
    lines = [" ".join(line[:500].split()) for line in lines]
    if sum(bool(BUTTON.search(line)) for line in lines) > 1:
        raise InputError("This is more than one hand. Paste the seats of one.")
    lines = list(takewhile(lambda line: not re.match(r"(?i)[-* ]+summary", line), lines))
    listed = [line for line in lines if is_seat(line)]
    if not all(map(_SEAT.fullmatch, listed)):
        return []
    seats = [read_seat(line) for line in listed]
    if any(BUTTON.search(line) or re.search(f" {VERB}| in chips", line) for line in lines):
        return seats
    # What people type: 'Seat 1: Ann 25,000 ($50)', with a bounty in the brackets, or players with no seat.
    typed = all(re.search(r"(?i)(?:^| )[0-9][0-9.,]* ?(?:k|m|bb)?$", seat.name) for seat in seats)
    others = [line for line in lines if re.search("[0-9]", line) and not _SEAT_START.match(line)]
    return [] if typed or others else seats
