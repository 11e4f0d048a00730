"""ACR and the rest of the Winning Poker Network. A raise gives the chips added and then the total."""

import re
from dataclasses import replace

from gtolab.readers.seat_lines import CHIPS
from gtolab.study.histories import lines, pokerstars
from gtolab.study.histories.events import event_of, level_in
from gtolab.study.histories.log import Log, find, require, two_cards, when

HEADER = r"(?:Game |^ ?)Hand #([0-9]+) - |Game started at: .{0,30}\s{1,9}Game ID: ([0-9]+)"
LAYOUT = replace(pokerstars.LAYOUT, after_name=" ", absent="")
_AMOUNT = rf" \((?P<chips>{CHIPS})\)"
LAYOUT_2016 = lines.Layout(
    deal="received",
    end=r"\*\*\*|-+ Summary",
    verbs={
        "folds": "folds",
        "ante": "(?:posts )?ante" + _AMOUNT,
        "small blind": "has small blind" + _AMOUNT,
        "big blind": "has big blind" + _AMOUNT,
        "checks": "checks",
        "calls": "calls" + _AMOUNT,
        "adds": "(?:raises|bets|allin)" + _AMOUNT,
    },
)


def read(text: str) -> Log:
    hand = lines.split(text)
    if hand[0].lower().startswith("game started"):
        return _read_2016(hand)
    game = find(r"(?:.* - )(.+? ?\([a-z ]*Limit\))", hand[0]) or hand[0]
    tournament = find(r"Tournament #([0-9]+)", hand[0])
    supported = re.fullmatch(r"(?i)Hold'?em ?\(No Limit\)", game)
    require(game, no_limit_holdem=bool(supported), tournament=bool(tournament))
    log = lines.read(hand, LAYOUT)
    log.blinds = lines.blinds(r"\({}\)", hand[0].rpartition(game)[2])
    log.event = event_of(tournament, find(r"#[0-9]+ - (.*)Tournament #", hand[0]))
    log.level = level_in(hand[0])
    log.time = when(hand[0].rpartition("- ")[2])
    return log


def _read_2016(hand: list[str]) -> Log:
    """The older layout starts a line with 'Player', deals a card a line, and has no tournament number."""
    event = find(r"/\S+ (.+), Table [0-9]", hand[1])
    game = find(r"\(([^()]+)\)[^()]*$", hand[1])
    nameless = re.fullmatch(r"Game ID: [0-9]+ [0-9/]+ \([^()]+\)", hand[1])  # a cash table always has a name
    require(game, no_limit_holdem=game.lower() == "hold'em", tournament=bool(event or nameless))
    dealt: dict[str, list[str]] = {}
    shown, plain = {}, []
    for line in hand:
        line = line.lstrip("*").removeprefix("Player ") if re.match(r"\*?Player ", line) else line
        if card := re.fullmatch(r"(.+) received (?:a card\.|card: \[(\w+)\])", line):
            dealt.setdefault(card[1], []).append(card[2] or "")
            line = LAYOUT_2016.deal
        elif cards := re.match(r"(.+?) shows: [^[]*\[(\w+) (\w+)\]", line):
            shown[cards[1]] = [cards[2], cards[3]]
        plain.append(line)
    log = lines.read(plain, LAYOUT_2016)
    log.dealt = {name: two for name, held in dealt.items() if (two := two_cards(held))}
    log.shown = {name: two for name, held in shown.items() if (two := two_cards(held))}
    log.blinds = lines.blinds(r"ID: [0-9]+ {}", " ".join(hand[1].split()[:4]))
    log.event = event_of(event, event)
    log.time = when(hand[0].partition(": ")[2])
    return log
