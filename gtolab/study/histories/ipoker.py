"""iPoker's XML: one session with many games. A raise gives the total; all else gives the chips added.

Each game is parsed alone, so that a broken one, or a file that is still being written, loses no other.
"""

import html
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from gtolab.errors import InputError
from gtolab.readers.seat_lines import Seat, chips
from gtolab.study.histories.events import EventTitle, event_of
from gtolab.study.histories.log import Entry, Log, Verb, find, require, two_cards, when
from gtolab.text import quote

HEADER = r"<session\b()"
_VERBS: dict[str, Verb] = {
    "15": "ante",
    "1": "small blind",
    "2": "big blind",
    "0": "folds",
    "9": "folds",
    "3": "calls",
    "4": "checks",
    "5": "adds",
    "7": "adds",
    "23": "raises to",
}
_ALL_IN, _WAITS, _SITS_OUT = "7", "8", "9"
_GAME_START = r"(?=<game[\s>])"
_MOST_GENERAL = 3000  # characters before the first game, which every game repeats


def games(session: str) -> list[tuple[str, str]]:
    """Each game's number, and its text as a session of that one game."""
    general, *pieces = re.split(_GAME_START, session.replace("</session>", ""))
    general = general[:_MOST_GENERAL]
    return [(find(r"""gamecode=["'](\w+)""", game[:200]), f"{general}{game}</session>") for game in pieces]


def _field(tag: str, general: str) -> str:
    return html.unescape(find(f"<{tag}>([^<]{{0,200}})<", general)).strip()


def _event(general: str, game: str) -> EventTitle:
    name, code = _field("tournamentname", general), _field("tournamentcode", general)
    table_name, _, table_code = _field("tablename", general).rpartition(", ")
    event = event_of(code or table_code or name, name or table_name, price=_field("buyin", general))
    if event.starting_bounty or "<knockout" in game:
        event.bounty_kind = event.bounty_kind or "progressive"
    elif event.buy_in:
        event.bounty_kind = event.bounty_kind or "none"
    return event


def read(text: str) -> Log:
    general, text = re.split(_GAME_START, text, maxsplit=1)
    game_type = _field("gametype", general)
    require(
        game_type,
        no_limit_holdem=bool(re.match(r"(?i)Hold'?em NL\b", game_type)),
        tournament=bool(_field("(?:tournament(?:code|name|currency)|buyin)", general)),
    )
    rounds = text[: text.rfind("</round>")]
    try:
        game = ElementTree.fromstring(re.sub(r"&(?!#?\w{1,8};)", "&amp;", rounds) + "</round></game>")
    except ElementTree.ParseError:
        raise InputError("Its XML is broken or cut off. Upload the file as the site wrote it.") from None
    if game.find("round[@no='1']") is None:
        raise InputError("It stops before the cards are dealt.")
    players = game.findall("general/players/player")
    holding = {pocket.get("player") for pocket in game.iterfind("round/cards[@type='Pocket']")}
    actions = [post for post in game.iterfind("round[@no='0']/action") if post.get("type") != _SITS_OUT]
    for action in game.iterfind("round[@no='1']/action"):
        if action.get("type") != _SITS_OUT or action.get("player") in holding:
            actions.append(action)
    actions.sort(key=lambda action: _whole(action, "no"))
    cards = {
        pocket.get("player", ""): two
        for pocket in game.iterfind("round/cards[@type='Pocket']")
        if (two := two_cards([card[1:] + card[0] for card in (pocket.text or "").split()]))
    }
    hero = _field("nickname", general)
    folded = {action.get("player") for action in game.iterfind("round/action[@type='0']")}
    shown = {name: two for name, two in cards.items() if name not in folded}
    small, big = game.findtext("general/smallblind"), game.findtext("general/bigblind")
    return Log(
        seats=[Seat(_whole(p, "seat"), p.get("name", ""), chips(p.get("chips", ""))) for p in players],
        button=next((_whole(player, "seat") for player in players if player.get("dealer") == "1"), None),
        entries=[_entry(action) for action in actions if action.get("type") != _WAITS],
        over="</game>" in text or game.find("round[@no='2']") is not None,
        dealt={name: two for name, two in cards.items() if name == hero},
        shown=shown if set(shown) - {hero} else {},
        blinds=(chips(small), chips(big)) if small and big else None,
        event=_event(general, text),
        time=when(game.findtext("general/startdate", "").strip()),
    )


def _whole(element: Element, attribute: str) -> int:
    digits = element.get(attribute, "")
    if not re.fullmatch("[0-9]{1,6}", digits):
        raise InputError(f"The {attribute} of a <{element.tag}> is {quote(digits)}, not a whole number.")
    return int(digits)


def _entry(action: Element) -> Entry:
    name, kind, amount = action.get("player", ""), action.get("type", ""), action.get("sum") or "0"
    if kind not in _VERBS:
        raise InputError(f"{quote(name)} takes an action of type {quote(kind)}, which is not known.")
    return Entry(name, _VERBS[kind], chips(amount), kind == _ALL_IN, f"{name} {_VERBS[kind]} {amount}")
