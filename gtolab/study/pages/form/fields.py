"""The text in the boxes of lesson 10's form: written from a hand history, and read back as corrected.

A hand's amounts stay in chips, so that they can be checked against the history digit by digit.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from math import isclose
from typing import Any

from gtolab.cards import Range
from gtolab.errors import InputError, warn
from gtolab.money import PKO, ChipEV, Classic, Table
from gtolab.money.display import money, money_format
from gtolab.money.stakes import Stakes
from gtolab.readers.boxes import BIG_BLINDS, CHIPS, read_chips, read_number
from gtolab.readers.own_table import read_own_table
from gtolab.readers.stakes import WHOLE_BOUNTIES
from gtolab.study.histories import HandHistory, Move, Record
from gtolab.study.histories.events import BountyKind
from gtolab.text import quote
from gtolab.trees.betting import Betting, covers
from gtolab.trees.naming import read_clauses
from gtolab.trees.words import spoken
from gtolab.views.widgets.table_input import typed

Fields = Mapping[str, Any]

REAL_GAME, ALL_INS = "the real game", "all-ins only"
OF_THE_EVENT = ("entrants", "stack", "head")  # boxes that only a stored hand's tournament has
BLANK_TABLE: dict[str, Any] = {
    **{"stacks": [""] * 6, "bounties": [""] * 6, "unit": BIG_BLINDS, "cash": "50"},
    **dict.fromkeys(["big_blind", "small_blind", "ante", "big_blind_ante", "heads"], ""),
    **dict.fromkeys(["prizes", "left", "average", "mean_head", *OF_THE_EVENT], ""),
}
BLANK = BLANK_TABLE | {
    "event": None,
    "action": "",
    "seat": None,
    "cards": "",
    "turn": None,
    "tree": REAL_GAME,
}
# The events on offer, and the kind of bounty in each.
EVENTS: dict[str, BountyKind] = {
    "PKO": "progressive",
    "classic": "none",
    "mystery": "mystery",
    "fixed KO": "plain",
}
UNUSED = {  # by event, the table's boxes that play no part
    "mystery": ("heads", "cash"),
    "fixed KO": ("heads", "cash"),
    "classic": ("bounties", "heads", "cash", "mean_head", "head"),
    "chips only": ("bounties", "heads", "cash", "mean_head", "prizes", "left", "average", *OF_THE_EVENT),
}
_HOW = "Write the action like 'CO raise 2.5, BB shove, CO call'. Folds before a play may be left out."
_ROUNDING = 0.1  # a remembered all-in or call may be off by this share


def written(hand: HandHistory) -> dict[str, Any]:
    """The boxes that a hand history can fill."""

    def chips(blinds: float) -> str:
        return typed(blinds * hand.big_blind)

    table, shown = hand.table, None if hand.bounty_kind == "mystery" else hand.bounties
    moves = [
        f"{seat} raise {chips(bet)}" if word == "raise" else f"{seat} {word}"
        for (seat, _, bet), word in zip(hand.actions, spoken(hand.actions), strict=True)
    ]
    return {
        "unit": CHIPS,
        "big_blind": chips(1),
        **{name: chips(getattr(table, name)) for name in ("small_blind", "ante", "big_blind_ante")},
        "stacks": list(map(chips, table.stacks)),
        "action": ", ".join(moves),
        "seat": hand.hero,
        "cards": hand.cards or "",
        "event": next((event for event, kind in EVENTS.items() if kind == hand.bounty_kind), None),
        "bounties": [hand.currency + typed(bounty) for bounty in shown or ()] or [""] * len(table.seats),
        "heads": WHOLE_BOUNTIES if hand.bounties else "",
    }


def written_stakes(hand: HandHistory, stakes: Stakes) -> dict[str, Any]:
    """The boxes that give these stakes, to the cent. The field is known by its average alone."""
    if not isinstance(stakes := stakes.underlying, Classic | PKO):
        return {"event": "chips only"}

    def cents(number: float) -> str:
        return typed(round(number, 2))

    everyone, away = [*hand.table.stacks, *stakes.field], len(stakes.field)
    boxes: dict[str, Any] = {
        "event": "classic",
        "prizes": ", ".join(
            money_format(stakes.unit).format(prize).replace(",", "") for prize in stakes.prizes
        ),
        "left": str(len(everyone)),
        "average": cents(sum(everyone) / len(everyone) * hand.big_blind) if away else "",
    }
    if isinstance(stakes, PKO):
        boxes |= {
            "event": "PKO",
            "bounties": list(map(cents, stakes.bounties)),
            "heads": WHOLE_BOUNTIES,
            "cash": typed(100 * stakes.cash_share),
            "mean_head": cents(stakes.field_bounties / away) if away else "",
        }
    return boxes


def _given(text: str | None, question: str) -> str:
    if not (text := (text or "").strip()):
        raise InputError(question)
    return text


def read_action(fields: Fields, table: Table) -> tuple[Move, ...]:
    """The betting, in the trees' words. A seat that is skipped has folded.

    >>> fields = {"action": "BTN raise 2.5, BB all-in, BTN calls", "unit": "big blinds"}
    >>> [action for _, action, _ in read_action(fields, Table([30, 30, 20, 15]))]
    ['fold', 'raise', 'fold', 'shove', 'call']
    """
    record = Record(table.seats, Betting.start(table.depths.tolist(), table.blinds.tolist()))
    for seat, kind, size, piece in read_clauses(_given(fields["action"], _HOW), table):
        if kind is None:
            raise InputError(f"{quote(piece)} names no play. {_HOW}")
        while seat in record.betting.waiting[1:]:
            record.fold()
        if seat not in record.betting.waiting or record.betting.live == (seat,):
            raise InputError(f"{quote(piece)} comes when that player has no decision left. {_HOW}")
        if kind == "fold" and not size:
            record.fold()
        elif (bet := _bet(fields, record.betting, kind, size)) is not None:
            record.bet(bet)
        else:
            raise InputError(
                f"{quote(piece)} does not fit: the bet is {record.betting.price:.4g} bb and the "
                f"{table.seats[seat]} can bet {record.betting.depths[seat]:.4g} bb. Give a raise as the "
                "total, in the unit of the stacks, or like '2.5x'. Other plays need no amount."
            )
    return tuple(record.actions)


def _bet(fields: Fields, betting: Betting, kind: str, size: str) -> float | None:
    """The total bet after a play, or None if the play or its size does not fit."""
    seat, said = betting.seat, None
    bet, depth = betting.bets[seat], betting.depths[seat]
    if size[-1:] in ("x", "\N{MULTIPLICATION SIGN}"):
        said = read_number(size[:-1], "the multiple of the bet") * betting.price
    elif size:
        said = read_chips(fields, size, "the size of a bet")
    owes = not covers(bet, min(betting.price, betting.most_called(seat)))
    if kind in ("fold", "check"):
        return None if owes or size else bet
    if kind in ("raise", "bet"):
        return min(said, depth) if said and said > betting.price and covers(depth, said) else None
    if kind == "call":
        total = betting.to_call if owes else bet
        meant = [total, total - bet]
    else:
        total, meant = depth, [depth, depth - bet, betting.effective(seat)]
    return total if said is None or any(isclose(said, one, rel_tol=_ROUNDING) for one in meant) else None


def decisions(actions: tuple[Move, ...], seat: str | None) -> dict[str, int]:
    """Where the seat's actions stand among all, by a label to choose them by."""
    words = spoken(actions)
    own = [(turn, words[turn], bet) for turn, (who, _, bet) in enumerate(actions) if who == seat]
    return {
        f"{number}. {action}" + ("" if action in ("fold", "check") else f" ({bet:.3g} bb)"): turn
        for number, (turn, action, bet) in enumerate(own, 1)
    }


def read_cards(text: str) -> str:
    """Two cards, or one of the 169 hands.

    >>> read_cards("[10c Ad]"), read_cards("q9S")
    ('AdTc', 'Q9s')
    """
    cards = re.sub(r"[][\s,]", "", _given(text, "Type the two cards, such as AdTc or ATo."))
    hands = Range(cards)
    if (hands.by_hand > 0).sum() != 1:
        raise InputError(f"{quote(text)} is not one hand. Type two cards such as AdTc, or ATs or ATo.")
    return str(hands)


def read_stakes(fields: Fields, table: Table) -> Stakes:
    """The stakes. A verdict hangs on the field, so what a lesson's table assumes is asked for or said."""
    event = _given(fields["event"], "Choose the kind of event, or chips only.")
    if event == "chips only":
        return ChipEV()
    if event in ("mystery", "fixed KO"):
        _given(
            "".join(fields["bounties"]),
            "Type each seat's bounty. For a mystery one, give the average envelope.",
        )
        fields = {**fields, "heads": WHOLE_BOUNTIES, "cash": "100"}
    elif event == "PKO":
        ask = "No bounties were read, and none are assumed. Type each seat's; estimate any that you missed."
        _given("".join(fields["bounties"]), ask)
    if fields["prizes"].strip():
        _given(fields["left"], "Fill in the players left, this table included.")
    own = read_own_table(fields, table)
    if own.classic.field and not fields["average"].strip():
        warn(f"No average stack was given, so this table's {own.classic.field[0]:.1f} bb stands in for it.")
    if own.classic.field and own.bounties and not fields["mean_head"].strip():
        mean = money(sum(own.bounties) / len(own.bounties), own.stakes.unit)
        warn(f"No average bounty was given, so this table's {mean} stands in for it.")
    if event == "mystery" and own.left > len(own.pko.prizes):  # the envelopes stay shut until the money
        return replace(own.pko, cash_share=0)
    return own.stakes
