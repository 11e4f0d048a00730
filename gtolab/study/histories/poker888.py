"""888 and its brands. A raise gives only the chips added, and nothing marks an all-in."""

from gtolab.errors import InputError
from gtolab.readers.seat_lines import CHIPS
from gtolab.study.histories import lines
from gtolab.study.histories.events import event_of
from gtolab.study.histories.log import Log, find, require, when

HEADER = r"\*{5} [\w. ]{1,40} Hand History for Game (\w+)"
_AMOUNT = rf" \[ ?(?P<chips>{CHIPS}) ?\]"
LAYOUT = lines.Layout(
    deal="** Dealing down cards **",
    end=r"\*\* ",
    verbs={
        "folds": "folds",
        "ante": "posts ante" + _AMOUNT,
        "small blind": "posts small blind" + _AMOUNT,
        "big blind": "posts big blind" + _AMOUNT,
        "checks": "checks",
        "calls": "calls" + _AMOUNT,
        "adds": "(?:raises|bets)" + _AMOUNT,
    },
)


def read(text: str) -> Log:
    hand = lines.split(text)
    if len(hand) < 3:
        raise InputError("It stops in its header. Paste the whole hand.")
    game = find(r"Blinds (.+?)(?: - |$)", hand[1]) or hand[1]
    tournament = find(r"^Tournament #([0-9]+)", hand[2])
    require(game, no_limit_holdem=game.lower() == "no limit holdem", tournament=bool(tournament))
    log = lines.read(hand, LAYOUT)
    log.blinds = lines.blinds("^{}", hand[1])
    log.event = event_of(tournament, price=hand[2].partition(tournament)[2])
    log.time = when(hand[1].partition("*** ")[2])
    return log
