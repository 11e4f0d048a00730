"""Winamax. The ante comes before the blinds, seats show whole bounties, and no colon follows a name."""

from dataclasses import replace

from gtolab.readers.seat_lines import CHIPS
from gtolab.study.histories import lines, pokerstars
from gtolab.study.histories.events import event_of, level_in
from gtolab.study.histories.log import Log, find, require, when

HEADER = r"Winamax Poker - .{0,200}?HandId: #([\w-]+)"
LAYOUT = replace(
    pokerstars.LAYOUT,
    deal="*** PRE-FLOP ***",
    after_name=" ",
    absent="",
    verbs=pokerstars.LAYOUT.verbs | {"adds": rf"bets (?P<chips>{CHIPS})"},  # a raise in files of 2010
)


def read(text: str) -> Log:
    hand = lines.split(text)
    event, _, level = hand[0].rpartition(" #")
    game = find(r" - ([^(]+)", level).strip()
    require(game, no_limit_holdem=game.lower() == "holdem no limit", tournament="tournament" in event.lower())
    log = lines.read(hand, LAYOUT)
    log.blinds = lines.blinds(r"[(/]{}\)", level)
    name, _, price = event.rpartition(" buyIn: ")  # its first part is the prize and the bounty together
    log.event = event_of(find(r"\(([0-9]+)\)#", " ".join(hand[1:4])), find('"(.*)"', name), price)
    log.level = level_in(price)
    log.time = when(level.rpartition(" - ")[2])
    if not any(seat.bounty for seat in log.seats):
        log.event.bounty_kind = log.event.bounty_kind or "none"
    elif log.event.bounty_kind == "mystery" or "space" in name.lower():
        log.notes.append("Space KO and Mystery KO have their own rules. The seats' figures are kept.")
    return log
