"""Finding the hands in a text, and the site that wrote each. docs/inputs.md has the sites' conventions.

A site's file has a `HEADER`, the pattern that starts a hand and captures its number, and a `read` that turns
the hand's text into a `Log`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gtolab.errors import InputError
from gtolab.study.histories import (
    acr,
    ggpoker,
    ipoker,
    open_hand_history,
    partypoker,
    poker888,
    pokerstars,
    winamax,
)
from gtolab.study.histories.log import Log

SITES = {
    "PokerStars": pokerstars,
    "GGPoker": ggpoker,
    "Winamax": winamax,
    "ACR": acr,
    "888": poker888,
    "PartyPoker": partypoker,
    "iPoker": ipoker,
    "Open Hand History": open_hand_history,
}
INSTEAD = (
    f"Hands are read from {', '.join(SITES)}. For other sites, export the hands from a tracker as "
    "Open Hand History or in PokerStars' format, or type the stacks and the action."
)
_REFUSED = {
    "Bovada, Bodog and Ignition": r"(?:Bovada|Bodog(?:\.\w{2,3})?|Ignition) Hand #(\w+)",
    "CoinPoker": r"CoinPoker Hand #(\w+)",
    "Full Tilt": r"Full ?Tilt ?Poker(?:\.\w{2,3})? Game #(\w+)",
    "Run It Once": r"(?:Run It Once )?Poker Hand #([0-9]+):.{0,300}\nTable ID '",
    "BetOnline": r"BetOnline Poker Game #(\w+)",
    "Unibet": r"Unibet Hand #(\w+)",
    "WPT Global": r"WPT ?Global Hand #(\w+)",
    "a tracker's text copy of iPoker's XML": r"^GAME #([0-9]+):? (?:Version:|Texas Hold)",
    "PHH files": r"^variant ?= ?['\"]()",
}
# The refused come first, since some of their headers are also GGPoker's.
_PATTERNS = _REFUSED | {name: site.HEADER for name, site in SITES.items()}
_HEADERS = {name: re.compile(pattern, re.I | re.M) for name, pattern in _PATTERNS.items()}
_ANY_HEADER = re.compile("|".join(_PATTERNS.values()), re.I | re.M)
_DEAL = re.compile(
    r"(?im)^ ?\*{2,3} (?:HOLE CARDS|PRE-FLOP|Dealing down cards) \*|^ ?Game ID: |</players>|\"rounds\""
)
# A new street below a summary: the next hand is in another language, so that its deal is not recognised.
_AFTER_SUMMARY = re.compile(r"(?ms)^ ?\*{3} SUMMARY \*{3}.{0,5000}?^ ?\*{3} \w[^*\n]{0,40} \*{3}")


class Found(NamedTuple):
    site: str
    number: str
    text: str = ""
    fault: str = ""  # why it cannot be read, where that is plain already

    def read(self) -> Log:
        if self.fault:
            raise InputError(self.fault)
        log: Log = SITES[self.site].read(self.text)
        return log


def find_hands(text: str) -> Iterator[Found]:
    """Every hand in the text, even one that has lost its header. A header may start in mid-line."""
    text = re.sub(r"[^\S\n]{2,}|[^\S\n ]", " ", text)
    starts = [found.start() for found in _ANY_HEADER.finditer(text) if not _in_chat(text, found.start())]
    if starts and re.search(r"(?m)^ ?(?:Seat [0-9]|\*{2,3} )|</round>|\"action\"", text[: starts[0]]):
        yield Found("", "", fault="The paste starts in the middle of a hand.")
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        site, header = next((name, at) for name, form in _HEADERS.items() if (at := form.match(text, start)))
        number, piece = "".join(header.groups(""))[:60], text[start:end]
        if site in _REFUSED:
            yield Found(site, number, fault=f"Hands from {site} are not supported. {INSTEAD}")
            continue
        if site == "iPoker":
            hands = [Found(site, *game) for game in ipoker.games(piece)]
        else:
            hands = [Found(site, number, piece.strip())]
        yield from hands
        lost = len(_DEAL.findall(piece)[len(hands) :]) or len(_AFTER_SUMMARY.findall(piece))
        for _ in range(lost):
            yield Found(site, "", fault=f"A hand after #{number} has no header, or is not in English.")


def _in_chat(text: str, position: int) -> bool:
    return ' said, "' in text[max(position - 500, 0) : position].rpartition("\n")[2]
