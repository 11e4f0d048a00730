"""What a hand's header says about its tournament: the name, the buy-in, the kind of bounty and the level."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gtolab.readers.seat_lines import chips

BountyKind = Literal["none", "progressive", "plain", "mystery"]

_DIGITS = r"[0-9]{1,7}(?:[,.][0-9]{3})?(?:[.,][0-9]{1,2})?"
_SIGN = "[$€£¥₹]"
_PART = rf"(?:{_SIGN} ?{_DIGITS}|{_DIGITS}(?: ?{_SIGN})?)"
_PARTS = re.compile(rf"{_PART}(?: ?\+ ?{_PART}){{1,2}}")
# One sum of money that is not a guarantee such as '$10K' or '$2,000 GTD'.
_PRICE = re.compile(rf"(?i){_SIGN}{_DIGITS}(?![,.]?[0-9]|[km]\b| ?(?:gtd|guaranteed))")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


@dataclass
class EventTitle:
    """Whatever the file does not give is None or empty. `HandHistory` explains the fields."""

    number: str = ""
    name: str = ""
    bounty_kind: BountyKind | None = None
    buy_in: float | None = None
    starting_bounty: float | None = None
    currency: str = ""


def event_of(number: str, name: str = "", price: str = "") -> EventTitle:
    """The event with the buy-in that is written in `price`, and the kind of bounty that its name shows.

    A buy-in has a part for the prizes, in a knockout a part for the bounty, and a fee, which is the smallest.

    >>> event = event_of("7", "Sunday Mystery", "€4.55 + €4.55 + €0.90")
    >>> event.bounty_kind, event.buy_in, event.starting_bounty, event.currency
    ('mystery', 9.1, 4.55, '€')
    """
    event = EventTitle(number, name.strip(), kind_in_name(name))
    if written := _PARTS.search(price) or _PRICE.search(price):
        parts = [amount for part in re.findall(_DIGITS, written[0]) if (amount := chips(part))]
        if len(parts) > 1:
            parts.remove(min(parts))
        event.buy_in = round(sum(parts), 2)
        event.starting_bounty = parts[1] if len(parts) == 2 else None
        event.currency = "".join(re.findall(_SIGN, written[0])[:1])
    return event


def kind_in_name(name: str) -> BountyKind | None:
    """A knockout that is not called a mystery one is taken as progressive, as nearly all are today."""
    if re.search(r"(?i)myst[eè]r|secret KO", name):
        return "mystery"
    return "progressive" if re.search(r"(?i)bounty|\bP?S?KO\b|knockout", name) else None


def level_in(header: str) -> int | None:
    """The level, which PokerStars writes in Roman numerals.

    >>> level_in("Level XIV (100/200)"), level_in("level: 7 - HandId"), level_in("100/200 Blinds")
    (14, 7, None)
    """
    written = re.findall(r"\b[Ll]evel:? ?([0-9]{1,3}|[IVXLC]{1,9})\b", header)
    if not written:
        return None
    if written[-1].isdigit():  # the last one counts: a tournament's name may hold anything
        return int(written[-1])
    values = [_ROMAN[letter] for letter in written[-1]]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))
