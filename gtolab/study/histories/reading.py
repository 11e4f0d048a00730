"""From a paste, a file or a zip to hands. This is the one way in, for uploads too."""

import re
from collections import defaultdict
from collections.abc import Iterable

from gtolab.errors import InputError, warn
from gtolab.study.histories.archives import MAX_CHARACTERS, texts
from gtolab.study.histories.events import BountyKind
from gtolab.study.histories.hand import HandHistory
from gtolab.study.histories.log import Log
from gtolab.study.histories.replay import replay
from gtolab.study.histories.seating import seating
from gtolab.study.histories.sites import INSTEAD, Found, find_hands
from gtolab.text import CONTROLS, plain_text, quote

# Some kinds of bounty show only in a hand with a knockout. Each of these outranks those before it.
_EVIDENCE: tuple[BountyKind | None, ...] = (None, "none", "mystery", "plain", "progressive")


def read_hands(text: str | bytes) -> list[HandHistory]:
    """Every No Limit Hold'em tournament hand in a text, a file's bytes or a zip.

    A hand that cannot be read is left out, with a warning.

    >>> (hand,) = read_hands('''
    ... PokerStars Hand #7: Tournament #1, $5+$5+$1 USD Hold'em No Limit - Level X (100/200)
    ... Table '1 1' 9-max Seat #1 is the button
    ... Seat 1: Ann (2000 in chips, $5 bounty)
    ... Seat 2: Bo (3000 in chips, $7.50 bounty)
    ... Ann: posts small blind 100
    ... Bo: posts big blind 200
    ... *** HOLE CARDS ***
    ... Dealt to Bo [Ks Qs]
    ... Ann: raises 1800 to 2000 and is all-in
    ... Bo: calls 1800''')
    >>> hand.title, hand.table.stacks, hand.bounties, hand.decisions
    ('#7: KsQs, BB, 15.0 bb, call', (10.0, 15.0), (5.0, 7.5), (('shove',),))
    """
    logs, hands, faults = [], [], []
    for found in _find(text):
        try:
            logs.append((found, found.read()))
        except InputError as error:
            faults.append(_fault(found, error))
    _share_bounty_kind(logs)
    for found, log in logs:
        try:
            hands.append(_hand(found, log))
        except InputError as error:
            faults.append(_fault(found, error))
    if not hands:
        raise InputError(faults[0])
    if faults:
        more = " And so on." if len(faults) > 3 else ""
        warn(f"Left out {len(faults)} of {len(hands) + len(faults)} hands. {' '.join(faults[:3])}{more}")
    _warn_of_notes(hands)
    return hands


def _find(source: str | bytes) -> list[Found]:
    """The hands of all the files. A file in a zip that holds none is left out, with a warning."""
    found, refusals = [], []
    for name, text in texts(source):
        try:
            found += _find_in_file(text)
        except InputError as error:
            refusals.append(f"{quote(name)}: {error}" if name else str(error))
    if not found:
        raise InputError(refusals[0])
    if refusals:
        warn(f"Found no hands in {len(refusals)} of the zip's files. {refusals[0]}")
    return found


def _find_in_file(text: str) -> list[Found]:
    if "<!ENTITY" in text:
        raise InputError(
            "This XML declares entities, which no hand history does. Upload the site's own file."
        )
    if found := list(find_hands(CONTROLS.sub("\n", text))):  # PartyPoker, and a write cut short, leave NULs
        return found
    first = plain_text(text, "the hand history", MAX_CHARACTERS).strip()[:400].partition("\n")[0]
    if re.search(r"(?i)Tournament summary|^(?:PokerStars )?Tournament #", first):
        raise InputError("This is a tournament's summary, which holds no hands. Give its hand history.")
    raise InputError(
        f"{quote(first)} does not start a hand history in English. Paste from a hand's first line, "
        f"or upload the whole file. {INSTEAD}"
    )


def _fault(found: Found, error: InputError) -> str:
    return f"Hand #{found.number}: {error}" if found.number else str(error)


def _share_bounty_kind(logs: Iterable[tuple[Found, Log]]) -> None:
    """Give all the hands of a tournament the kind of bounty that the most telling of them shows."""
    tournaments = defaultdict(list)
    for found, log in logs:
        if log.event.bounty_kind in (None, "none") and any(seat.bounty for seat in log.seats):
            log.event.bounty_kind = "progressive"
        if log.event.number:
            tournaments[found.site, log.event.number].append(log.event)
    for events in tournaments.values():
        kind = max((event.bounty_kind for event in events), key=_EVIDENCE.index)
        for event in events:
            event.bounty_kind = kind


def _warn_of_notes(hands: list[HandHistory]) -> None:
    numbers = defaultdict(list)
    for hand in hands:
        for note in hand.notes:
            numbers[note].append(hand.number)
    for note, (number, *others) in numbers.items():
        warn(f"Hand #{number}{f' and {len(others)} more' if others else ''}: {note}")


def _hand(found: Found, log: Log) -> HandHistory:
    table, big_blind = seating(log)
    actions, complete = replay(table, big_blind, log)
    if log.over and not complete:
        raise InputError(
            "A player's action before the flop is missing. Paste the hand with no line left out."
        )
    if not complete:
        log.notes.append("The paste stops before the betting is over.")
    names = table.names or ()
    bounties = _bounties(log, names, found.site)
    dealt = [name for name in names if name in log.dealt]
    hero = "Hero" if "Hero" in dealt else dealt[0] if len(dealt) == 1 else None
    if not hero:
        log.notes.append("No one player's cards are shown, so there is no hero.")
    return HandHistory(
        site=found.site,
        number=found.number,
        table=table,
        big_blind=big_blind,
        bounties=bounties,
        hero=table.seats[names.index(hero)] if hero else None,
        cards=log.dealt[hero] if hero else None,
        actions=tuple(actions),
        shown=tuple(log.shown.get(name) for name in names),
        notes=tuple(log.notes),
        tournament=log.event.number,
        time=log.time,
        event=log.event.name,
        level=log.level,
        bounty_kind=log.event.bounty_kind,
        buy_in=log.event.buy_in,
        starting_bounty=log.event.starting_bounty,
        currency=log.event.currency,
        text=found.text,
    )


def _bounties(log: Log, names: tuple[str, ...], site: str) -> tuple[float, ...] | None:
    """The bounties by seat if every seat shows one. Otherwise a note says what is missing."""
    by_name = {seat.name: seat.bounty for seat in log.seats}
    shown = [bounty for name in names if (bounty := by_name[name]) is not None]
    if len(shown) == len(names):
        return tuple(shown)
    if shown:
        log.notes.append("Not every seat's bounty is shown. Enter the bounties yourself.")
    elif log.event.bounty_kind in ("mystery", "plain"):
        log.notes.append("The bounties are mystery or fixed ones, not a PKO's, and the seats show none.")
    elif log.event.bounty_kind == "progressive":
        log.notes.append(f"This {site} file does not give the bounties. Enter the bounties yourself.")
    return None
