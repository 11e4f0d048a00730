"""PartyPoker. A raise gives the chips added and then the total; in older files, only the chips added."""

import re

from gtolab.errors import InputError
from gtolab.readers.seat_lines import CHIPS
from gtolab.study.histories import lines
from gtolab.study.histories.events import event_of, level_in
from gtolab.study.histories.log import BLINDS, POSTS, Entry, Log, find, require, two_cards, when

HEADER = r"\*{5} Hand History for Game (\w+)"
_AMOUNT = rf" [(\[] ?(?P<chips>{CHIPS}) ?[)\]]"
# An all-in is marked on a line of its own, below the bet.
_ALL_IN_LINE = re.compile(r"(?m)^ ?(.{1,60})( (?:raises|calls) .{1,60}[0-9)])\s{1,9}\1 is all-In\.")
LAYOUT = lines.Layout(
    deal="** Dealing down cards **",
    end=r"\*\* |[^:]* wins [$€]?[0-9][0-9,. ]* (?:chips|from)",
    verbs={
        "folds": "folds",
        "ante": "posts ante(?: of)?" + _AMOUNT,
        "small blind": "posts small blind" + _AMOUNT,
        "big blind": "posts big blind" + _AMOUNT,
        "checks": "checks",
        "calls": "calls" + _AMOUNT,
        "raises to": rf"raises (?P<by>{CHIPS}) to (?P<chips>{CHIPS})",
        "adds": "(?:raises|bets|is all-In)" + _AMOUNT,
    },
)


def read(text: str) -> Log:
    hand = lines.split(_ALL_IN_LINE.sub(r"\1\2 and is all-in", text))
    if len(hand) < 3:
        raise InputError("It stops in its header. Paste the whole hand.")
    header, _, time = hand[1].rpartition(" - ")
    require(
        header or time,
        no_limit_holdem=bool(re.search(r"(?i)\bNL Texas Hold'?em|Texas Hold'?em Game Table \(NL\)", hand[1])),
        tournament=bool(re.search("(?i)Tourney|Trny|Buy-in", hand[1])),
    )
    log = lines.read(hand, LAYOUT)
    # When the level has just changed, the line below the seats is right and the header is not.
    if levels := [line for line in hand[:20] if re.match(r"(?i)Blinds(?:-Antes)? ?\(", line)]:
        log.blinds = lines.blinds(r"\({}", re.sub(r"[0-9.]{1,9}[KM]", _in_full, levels[0]))
    elif re.match(f"{CHIPS}/", header):
        log.blinds = lines.blinds("^{}", header)
    for line in hand:  # newer files show cards only in the summary
        if shown := re.match(r"(.+) balance [0-9][^[]*\[ (\w+), (\w+) \]", line):
            log.shown |= {shown[1]: two} if (two := two_cards([shown[2], shown[3]])) else {}
    number = find(r"(?:Tournament #|Trny: ?)([0-9]+)", " ".join(hand[:20]))
    log.event = event_of(number, find(r"^Table (.*?) ?\([0-9]+\)", hand[2]), price=header)
    log.level = level_in(" ".join(line for line in hand[:20] if "Trny:" in line))
    log.time = when(time)
    if log.blinds and not any(entry.verb in BLINDS for entry in log.entries) and levels:
        log.entries = _unlogged_blinds(log, log.blinds) + log.entries
    return log


def _in_full(amount: re.Match[str]) -> str:
    """12.5K as 12500."""
    whole, _, fraction = amount[0][:-1].partition(".")
    return whole + fraction.ljust(3 if amount[0].endswith("K") else 6, "0")


def _unlogged_blinds(log: Log, due: tuple[float, float]) -> list[Entry]:
    """Older files leave out the blinds. Those who posted sit between the button and the first to act."""
    actions = [entry for entry in log.entries if entry.verb not in POSTS]
    if log.button is None or not actions:
        return []
    button = log.button
    seats = sorted(log.seats, key=lambda seat: (seat.number <= button, seat.number))
    left = {seat.name: seat.chips for seat in seats}
    for entry in log.entries:
        if entry.verb == "ante":
            left[entry.name] -= entry.chips
    names = list(left)
    ahead = names[: names.index(actions[0].name)]
    # A player who has just been moved to the table waits. A BB who gets a walk does not act either.
    active = {entry.name for entry in log.entries}
    if all(action.verb == "folds" for action in actions):
        active.update(ahead[-1:])
    posters = [name for name in ahead if name in active or left[name] <= due[1]][:2]
    if len(posters) == 1 and len(active | set(posters)) == 2:  # heads-up, the button is the SB
        posters.insert(0, actions[0].name)
    posts = zip(reversed(posters), reversed(BLINDS), reversed(due), strict=False)
    return [
        Entry(name, verb, min(blind, left[name]), False, f"{name} posts {verb}")
        for name, verb, blind in posts
        if left[name] > 0
    ]
