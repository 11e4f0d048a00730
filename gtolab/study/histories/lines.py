"""What the sites that write a hand as lines of text have in common: seats, actions and cards."""

import re
from dataclasses import dataclass

from gtolab.errors import InputError
from gtolab.readers.seat_lines import BUTTON, CHIPS, VERB, chips, is_seat, read_seat
from gtolab.study.histories.log import Entry, Log, Verb, check_seats, two_cards
from gtolab.text import quote


@dataclass(frozen=True)
class Layout:
    """How a site writes the lines below a hand's header.

    `verbs` has a pattern for what follows a player's name. Its groups are `chips` and, in a raise that
    gives two amounts, `by` for the first.
    """

    deal: str  # the line at which the cards are dealt
    end: str  # matches the start of any line that comes after the betting before the flop
    verbs: dict[Verb, str]
    after_name: str = " "
    absent: str = ""  # the mark on a seat that may not be dealt in; empty if the site has none


def split(text: str) -> list[str]:
    """The lines that hold something. None that matters is long."""
    return [line[:500] for line in map(str.strip, text.split("\n")) if line]


def blinds(pattern: str, text: str) -> tuple[float, float]:
    """The small and the big blind, from a pattern in which `{}` stands for them."""
    found = re.search(pattern.replace("{}", f"({CHIPS}) ?/ ?({CHIPS})"), text, re.I)
    if not found:
        raise InputError(f"No blinds like '100/200' in {quote(text)}. Paste the whole line.")
    return chips(found[1]), chips(found[2])


def read(lines: list[str], layout: Layout) -> Log:
    """The seats, the button, the entries up to the flop and the cards."""
    upper = [line.upper() for line in lines]
    deal = next((n for n, line in enumerate(upper) if line.startswith(layout.deal.upper())), None)
    if deal is None:
        raise InputError(f"The line {quote(layout.deal)} is missing. Paste the whole hand.")
    ending = re.compile(layout.end, re.I)
    end = next((n for n in range(deal + 1, len(lines)) if ending.match(lines[n])), len(lines))
    listed = [n for n in range(deal) if is_seat(lines[n])]
    if not 2 <= len(listed) <= 10:
        raise InputError(f"Found {len(listed)} lines like 'Seat 1: name (1500)'. Paste the whole hand.")
    seats = [read_seat(lines[n], layout.absent) for n in listed]
    check_seats(seats)
    # Names may hold colons, numbers and verbs, so a line is matched against those known, longest first.
    names = sorted((seat.name for seat in seats), key=len, reverse=True)
    early = lines[listed[-1] + 1 : end]
    button = BUTTON.search(" ".join(lines[: listed[0]]))
    return Log(
        seats=seats,
        button=int(button[1]) if button else None,
        entries=[entry for line in early if (entry := _entry(line, names, layout))],
        over=end < len(lines),
        dealt=_cards(early, "Dealt to {} ", names),
        shown=_cards(lines[deal:], "{}" + layout.after_name + "shows ", names),
    )


def _entry(line: str, names: list[str], layout: Layout) -> Entry | None:
    """What a player posts or does on this line. Chat, time-outs and the like give None."""
    players = [name for name in names if line.startswith((f"{name} ", f"{name}:"))]
    for name in players:
        rest = line.removeprefix(name + layout.after_name)
        for verb, pattern in layout.verbs.items():
            if found := re.fullmatch(rf"(?i)(?:{pattern})(?P<all_in> and is all.in)?\.?", rest):
                amount, by = (chips(found.groupdict().get(group) or "0") for group in ("chips", "by"))
                if by <= amount:  # or else the line is cut off inside its last number
                    return Entry(name, verb, amount, bool(found["all_in"]), line)
    action = layout.after_name + VERB
    if players:
        unread = re.match(action, line[len(players[0]) :])
    else:
        chat = ' said, "' in line or (layout.after_name == " " and ": " in line)
        other = chat or line.startswith(("Seat ", "Dealt to ", "Uncalled ", "Creating "))
        unread = None if other else re.search(action, line)
    if unread:
        raise InputError(f"Cannot read {quote(line)}. Paste the whole hand, with a seat for every player.")
    return None


def _cards(lines: list[str], start: str, names: list[str]) -> dict[str, str]:
    """By name, the cards in brackets that follow `start`, in which `{}` stands for the name."""
    starts = {start.replace("{}", name): name for name in names}
    cards = {}
    for line in lines:
        found = re.search(r"\[ ?(\w{2,3}),? (\w{2,3}) ?\]", line)
        if not found or line[: found.start()] not in starts:
            continue
        if two := two_cards([found[1], found[2]]):
            cards[starts[line[: found.start()]]] = two
        elif line.startswith("Dealt"):
            raise InputError(f"Cannot read the cards in {quote(line)}. Set the site's language to English.")
    return cards
