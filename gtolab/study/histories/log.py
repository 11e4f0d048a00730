"""A hand as its site logged it, in chips and players' names, before the betting is checked."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from dateutil import parser

from gtolab.errors import InputError
from gtolab.readers.seat_lines import Seat
from gtolab.study.histories.events import EventTitle
from gtolab.text import quote

Verb = Literal["ante", "small blind", "big blind", "folds", "checks", "calls", "raises to", "adds"]
BLINDS: tuple[Verb, Verb] = ("small blind", "big blind")
POSTS = ("ante", *BLINDS)

# 888 writes ranks in the client's language. These letters mean the same in every language that has them.
_RANKS = {"10": "T", "E": "A", "D": "Q", "Kn": "J"}


class Entry(NamedTuple):
    """A post or an action. `chips` is what the player put in, except that 'raises to' gives the total.

    'adds' is a raise or an all-in that is logged by the chips put in.
    """

    name: str
    verb: Verb
    chips: float
    all_in: bool
    line: str  # to quote in a message


@dataclass
class Log:
    seats: list[Seat]
    button: int | None  # a seat's number; the seat may be empty
    entries: list[Entry]  # up to the flop
    over: bool  # whether the log goes on past the betting before the flop
    dealt: dict[str, str]  # cards dealt face up, by name
    shown: dict[str, str]
    blinds: tuple[float, float] | None = None  # as due, which a short stack may not have posted
    event: EventTitle = field(default_factory=EventTitle)
    level: int | None = None
    time: datetime | None = None
    notes: list[str] = field(default_factory=list)


def check_seats(seats: list[Seat]) -> None:
    if min(len({seat.name for seat in seats}), len({seat.number for seat in seats})) < len(seats):
        raise InputError("A seat or a name is listed twice. Paste the hand unchanged.")


def two_cards(cards: list[str]) -> str | None:
    """Hole cards as one word, or None if these are not two different cards.

    >>> two_cards(["10h", "AS"]), two_cards(["X", "X"])
    ('ThAs', None)
    """
    cards = [_RANKS.get(card[:-1], card[:-1].upper()) + card[-1:].lower() for card in cards]
    known = len(cards) == 2 and all(re.fullmatch("[2-9TJQKA][shdc]", card) for card in cards)
    return "".join(cards) if known and cards[0] != cards[1] else None


def when(text: str) -> datetime | None:
    """The time on the site's clock. The day comes before the month, unless the year comes first."""
    try:
        time: datetime = parser.parse(text[:60], dayfirst=not text[:4].isdigit(), ignoretz=True)
    except (ValueError, ArithmeticError):
        return None
    return time


def require(game: str, *, no_limit_holdem: bool, tournament: bool) -> None:
    """Refuse other games, and cash games."""
    if not no_limit_holdem:
        raise InputError(f"This is {quote(game)}. Only No Limit Hold'em is supported.")
    if not tournament:
        raise InputError("This is a cash game. Only tournament hands are supported.")


def find(pattern: str, text: str) -> str:
    """The pattern's one group where it first matches, in any letter case, or else ''."""
    found = re.search(pattern, text, re.IGNORECASE)
    return found[1] if found else ""
