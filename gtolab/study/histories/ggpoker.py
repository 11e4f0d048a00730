"""GGPoker, which writes hands as PokerStars does, but never with a bounty. The hero is named Hero."""

from gtolab.study.histories import pokerstars
from gtolab.study.histories.log import Log

HEADER = r"(?:\bGG|\b|(?=Poker Hand #TM))Poker (?:Hand|Game) #(\w+):"


def read(text: str) -> Log:
    log = pokerstars.read_layout(text)
    # The price in the name includes the fee. Every event with bounties says so in its name.
    log.event.bounty_kind = log.event.bounty_kind or "none"
    return log
