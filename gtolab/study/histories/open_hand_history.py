"""Open Hand History, the trackers' JSON (hh-specs.handhistory.org). Every amount is the chips added."""

import json
import math
from typing import Any

from gtolab.errors import InputError
from gtolab.readers.seat_lines import Seat
from gtolab.study.histories.events import EventTitle, kind_in_name
from gtolab.study.histories.log import Entry, Log, Verb, require, two_cards, when
from gtolab.text import quote

HEADER = r'(?:\{\s{0,200})?"ohh"\s{0,9}:(?=(?s:(?!"ohh").){0,3000}?"game_number"\s{0,9}:\s{0,9}"?([\w-]+)|)'
_VERBS: dict[str, Verb] = {
    "Post Ante": "ante",
    "Post SB": "small blind",
    "Post BB": "big blind",
    "Fold": "folds",
    "Check": "checks",
    "Call": "calls",
    "Bet": "adds",
    "Raise": "adds",
}
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}
_NO_BET = ("Dealt Cards", "Shows Cards", "Mucks Cards", "Sits Down", "Stands Up")


def read(text: str) -> Log:
    try:
        return _read(json.JSONDecoder().raw_decode(text.partition(":")[2].lstrip())[0])
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"Its JSON lacks {quote(error.args[0])}. Export the hand again.") from None
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"Its JSON is broken ({str(error)[:80]}). Export the hand again.") from None


def _read(hand: dict[str, Any]) -> Log:
    game, event = f"{hand['game_type']} {hand['bet_limit']['bet_type']}", hand.get("tournament_info") or {}
    require(
        game,
        no_limit_holdem=game.lower().split() == ["holdem", "nl"],
        tournament=bool(hand.get("tournament") or (event and hand.get("tournament") is None)),
    )
    names = {player["id"]: str(player["name"]) for player in hand["players"]}
    seats = [
        Seat(
            int(p["seat"]),
            str(p["name"]),
            _amount(p["starting_stack"]),
            _amount(p.get("player_bounty")) or None,
        )
        for p in hand["players"]
    ]
    entries, dealt, shown = [], {}, {}
    for street in hand["rounds"]:
        for action in sorted(street["actions"], key=lambda action: int(action.get("action_number", 0))):
            name, kind = names.get(action.get("player_id"), ""), action["action"]
            cards = two_cards(action.get("cards") or [])
            if cards and kind == "Shows Cards":
                shown[name] = cards
            elif (
                cards and kind == "Dealt Cards" and hand.get("hero_player_id") in (action["player_id"], None)
            ):
                dealt[name] = cards
            if street["street"].lower() == "preflop" and kind not in _NO_BET:
                if kind not in _VERBS:
                    raise InputError(f"The action {quote(kind)} is not supported.")
                amount = 0 if kind in ("Fold", "Check") else _amount(action["amount"])
                all_in = bool(action.get("is_allin"))
                entries.append(Entry(name, _VERBS[kind], amount, all_in, f"{name}: {kind} {amount:.12g}"))
    blinds = _amount(hand.get("small_blind_amount")), _amount(hand.get("big_blind_amount"))
    log = Log(seats, int(hand["dealer_seat"]), entries, True, dealt, shown, blinds if all(blinds) else None)
    log.event = _event(event, str(event.get("currency") or hand.get("currency") or ""))
    log.time = when(str(hand.get("start_date_utc") or ""))
    if _raises_are_totals(log):
        log.entries = [
            entry._replace(verb="raises to") if entry.verb == "adds" else entry for entry in entries
        ]
        log.notes.append(
            "A raise is given as a total, not as the chips added. In this file's other hands, "
            "check the size of a 3-bet that nobody called."
        )
    if any(seat.bounty for seat in seats) and log.event.bounty_kind != "plain":
        log.notes.append("Each player_bounty was read as a whole bounty. Some trackers give the cash half.")
    return log


def _event(info: dict[str, Any], currency: str) -> EventTitle:
    """The flag BOUNTY alone is a fixed knockout, and PROGRESSIVE-BOUNTY is a PKO."""
    name, flags = str(info.get("name") or ""), str(info.get("flags")).lower()
    bounty, kind = _amount(info.get("bounty_fee_amount")), kind_in_name(f"{name} {flags}")
    if kind != "mystery" and "bounty" in flags:
        kind = "progressive" if "progressive" in flags else "plain"
    return EventTitle(
        number=str(info.get("tournament_number") or ""),
        name=name,
        bounty_kind=kind or ("progressive" if bounty else None),
        buy_in=_amount(info.get("buyin_amount")) + bounty or None,
        starting_bounty=bounty or None,
        currency=_SIGNS.get(currency, currency),
    )


def _raises_are_totals(log: Log) -> bool:
    """Some converters write a raise's total. It shows when one who had already bet is all-in or is called."""
    left = {seat.name: seat.chips for seat in log.seats}
    bets = dict.fromkeys(left, 0.0)
    raised = None  # the last raise's amount, if the two readings of it differ
    for name, verb, amount, _, _ in (entry for entry in log.entries if entry.name in left):
        if verb == "ante":
            left[name] -= amount
            continue
        if verb == "adds":
            raised = amount if bets[name] else None
        bets[name] += amount
        if raised and verb == "adds" and (bets[name] > left[name] + 0.001):
            return True
        if raised and verb == "calls" and math.isclose(bets[name], raised) and bets[name] < left[name]:
            return True
    return False


def _amount(number: Any) -> float:
    amount = float(number or 0)
    if not 0 <= amount < math.inf:
        raise InputError(f"{quote(number)} is not an amount. Export the hand again.")
    return amount
