"""PokerStars. A raise gives the rise over the last bet and then the total. Seats show whole bounties."""

import re

from gtolab.readers.seat_lines import CHIPS, chips
from gtolab.study.histories import lines
from gtolab.study.histories.events import BountyKind, event_of, level_in
from gtolab.study.histories.log import Log, find, require, when

HEADER = r"PokerStars(?: [\w-]{1,20}){0,3} (?:Hand|Game) #(\w+):"
LAYOUT = lines.Layout(
    deal="*** HOLE CARDS ***",
    end=r"\*\*\*",
    after_name=": ",
    absent="out of hand|sitting out",
    verbs={
        "folds": r"folds(?: \[.*\])?",
        "ante": rf"posts (?:the )?(?:big blind |BB )?ante (?P<chips>{CHIPS})",
        "small blind": rf"posts (?:the )?small blind (?P<chips>{CHIPS})",
        "big blind": rf"posts (?:the )?big blind (?P<chips>{CHIPS})",
        "checks": "checks",
        "calls": rf"calls (?P<chips>{CHIPS})",
        "raises to": rf"raises (?P<by>{CHIPS}) to (?P<chips>{CHIPS})",
    },
)
_GAME = re.compile(
    r"(?P<supported>Hold'?em No.Limit|No.Limit Hold'?em)|(?:6\+|Six Plus|Short ?Deck) (?:Hold'?em )?No Limit"
    r"|Hold'?em (?:Pot |Fixed )?Limit"
    r"|(?:Omaha|PLO|Stud|Razz|Draw|Badugi|Courchevel)\b(?: Hi/Lo)?(?: \w+ Limit)?",
    re.I,
)


def read(text: str) -> Log:
    log = read_layout(text)
    log.event.bounty_kind = _bounty_kind(log, text)
    return log


def _bounty_kind(log: Log, text: str) -> BountyKind:
    """Only progressive bounties are shown at the seats. A fixed one shows itself when it is paid."""
    if any(seat.bounty is not None for seat in log.seats) or "their own bounty increases" in text:
        return "progressive"
    if not log.event.starting_bounty:
        return log.event.bounty_kind or "none"  # a tracker's export may give the event's name
    paid = find(rf"wins the ({CHIPS}) bounty", text)
    return "plain" if paid and chips(paid) == log.event.starting_bounty else "mystery"


def read_layout(text: str) -> Log:
    """A hand in PokerStars' layout, which GGPoker shares."""
    hand = lines.split(text)
    header = hand[0].partition(": ")[2]
    games = list(_GAME.finditer(header))  # the last one counts: a tournament's name may hold anything
    require(
        games[-1][0] if games else header,
        no_limit_holdem=bool(games and games[-1]["supported"]),
        tournament="tournament" in header.lower(),
    )
    level = header[games[-1].end() :]
    blinds = lines.blinds(r"\({}(?:[ /(][^)]{1,30})?\)", level)
    log = lines.read(hand, LAYOUT)
    log.blinds = blinds
    name = header[: games[-1].start()].partition(", ")[2]  # on PokerStars, this is just the buy-in
    log.event = event_of(find(r"Tournament #(\w+)", header), name, price=name)
    log.level = level_in(level)
    log.time = when(find(r"([0-9]{4}/[0-9/]{3,5}(?: [0-9:]{7,8})?)", level.rpartition(")")[2]))
    return log
