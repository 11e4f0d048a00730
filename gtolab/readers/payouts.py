"""Payouts from a lobby, a spreadsheet or HRC's structure file. docs/inputs.md lists the forms."""

import json
import re
from itertools import pairwise
from typing import Any, NamedTuple

from gtolab.errors import InputError, warn
from gtolab.readers.cells import (
    AMOUNT,
    MAX_PLAYERS,
    Amount,
    amounts,
    is_number,
    lines_of,
    one_currency,
    unit,
    values,
)
from gtolab.readers.summaries import ladder
from gtolab.readers.tiers import BOUNTIES, EXAMPLE, POOL, Tier, find_tiers, names_pool
from gtolab.text import plain_text, quote

MAX_SUMMARY = 30_000_000  # characters: a summary lists every entrant


class Payouts(NamedTuple):
    prizes: list[float]
    currency: str  # "%" for shares of a pool that was not named, and "" for plain numbers


def read_payouts(text: str | bytes) -> list[float]:
    r"""The prizes from first place down.

    >>> read_payouts("1st $1,200.50\n2nd $700\n3rd-4th $350")
    [1200.5, 700.0, 350.0, 350.0]
    >>> read_payouts("Prize pool: 2.000,00 €\n1. 65%\n2. 35%")
    [1300.0, 700.0]
    """
    prizes, currency = payouts(text)
    if currency == "%":
        warn("The prizes are percentages. With bounties in play, add a line like 'Prize pool: $8,400'.")
    return prizes


def payouts(text: str | bytes) -> Payouts:
    lines = lines_of(ladder(plain_text(text, "the payouts", MAX_SUMMARY)), "the payouts")
    text = "\n".join(lines)
    if text.lstrip().startswith("{") or '"prizes":' in text:
        prizes, currency = _from_json(text[max(text.find("{"), 0) : text.rfind("}") + 1]), ""
    else:
        prizes, currency = _from_text(lines)
    for place, (higher, lower) in enumerate(pairwise(prizes), 1):
        if lower > higher:
            raise InputError(
                f"Place {place + 1} pays {lower:,.2f}, more than the {higher:,.2f} of place {place}. "
                "These may include bounties won: paste the regular prizes only, from first place down."
            )
    if not any(prizes):
        raise InputError(f"No place is paid anything. {EXAMPLE}")
    return Payouts([prize for prize in prizes if prize], currency)


def _from_text(lines: list[str]) -> Payouts:
    tiers, in_percent = find_tiers(lines)
    tiers = _in_order(tiers)
    found = [tier.prize for tier in tiers if tier.prize]
    if len(kinds := {unit(prize) == "%": prize for prize in found}) > 1:
        one, other = (quote(prize[0]) for prize in kinds.values())
        raise InputError(f"{one} and {other} are in different units. Give all prizes in one currency.")
    in_percent = in_percent or unit(found[0]) == "%"
    each = zip(tiers, values(found, three_decimals=in_percent), strict=True)
    prizes = [prize for tier, prize in each for _ in range(tier.first, tier.last + 1)]
    pools = _pools(lines)
    currency = one_currency(found, "prizes") or one_currency(list(pools.values()), "pools")
    prizes = _against_pool(prizes, set(pools), in_percent, plain=not any(map(unit, found)))
    return Payouts(prizes, "%" if in_percent and not pools else currency)


def _in_order(tiers: list[Tier]) -> list[Tier]:
    """The paid tiers from first place down, with no gap and no overlap."""
    # A title such as '2026 Main Event $1,000' or '180 players' looks like a place far down.
    top = next((number for number, tier in enumerate(tiers) if tier.first == 1), 0)
    end = max((tier.last for tier in tiers[top:]), default=0)
    if top < len(tiers) - 1:
        tiers = [tier for number, tier in enumerate(tiers) if number >= top or tier.first <= end + top]
    paid = sorted((tier for tier in tiers if tier.prize), key=lambda tier: tier.first)
    if not paid:
        raise InputError(f"Found no prizes{' in ' + quote(tiers[0].line) if tiers else ''}. {EXAMPLE}")
    place = 1
    for tier in paid:
        if tier.last > MAX_PLAYERS:
            raise InputError(f"{quote(tier.line)} goes past place {MAX_PLAYERS:,}, which is the limit.")
        if tier.first > place:
            raise InputError(
                f"Place {place} has no prize, yet {quote(tier.line)} has. Paste every paid place."
            )
        if tier.first < place:
            raise InputError(f"{quote(tier.line)} gives place {tier.first} again. Give each once, from 1 on.")
        place = tier.last + 1
    if unpaid := [tier for tier in tiers if not tier.prize]:
        warn(f"{quote(unpaid[0].line)} shows no prize, so {place - 1} places were read as paid.")
    return paid


def _pools(lines: list[str]) -> dict[float, Amount]:
    """The prize pools that the paste names, each with how it is written."""
    pools = {}
    for line, below in pairwise([*lines, ""]):
        if not names_pool(line):
            continue
        if not amounts(line) and is_number(below):
            line += f" {below}"
        # Words and amounts alternate: 'Prize pool: $800, bounty pool: $400', or '$800 prize pool'.
        found, start = amounts(line), 0
        for amount in found:
            words, start = line if len(found) == 1 else line[start : amount.start()], amount.end()
            if POOL.search(words) and not BOUNTIES.search(words) and unit(amount) != "%":
                pools[values([amount])[0]] = amount
    return pools


def _against_pool(prizes: list[float], pools: set[float], in_percent: bool, plain: bool) -> list[float]:
    """Percentages turned into money, or money checked against the pool."""
    total = sum(prizes)
    for whole in (1, 100):
        if plain and pools and abs(total / whole - 1) < 0.005 and min(pools) > 1.01 * whole:
            if not in_percent:
                warn(f"The prizes add up to {whole}, so they were read as shares of the pool.")
            prizes, total, in_percent = [prize * 100 / whole for prize in prizes], total * 100 / whole, True
            break
    if not in_percent:
        if pools and all(abs(total - pool) > 0.01 * pool for pool in pools):
            warn(
                f"The prizes add up to {total:,.2f}, but the pool is {max(pools):,.2f}. Is the rest bounties?"
            )
        return prizes
    if len(pools) > 1 or total > 101:
        cause = "More than one pool is named" if len(pools) > 1 else f"The percentages add up to {total:.4g}"
        raise InputError(f"{cause}. Give one pool, and each place's own share of it.")
    if total < 99:
        warn(f"The percentages add up to {total:.4g}, not 100. Check that every paid place is there.")
    return [round(prize * min(pools, default=100) / 100, 8) for prize in prizes]


def _from_json(text: str) -> list[float]:
    """HRC's structure, where each key is the first place of a tier, and the last key the last place paid."""
    ladders: list[Any] = []

    def collect(pairs: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
        ladders.extend(value for key, value in pairs if key.lower() == "prizes")
        return pairs

    try:
        whole = json.loads(text, object_pairs_hook=collect, parse_int=float)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This JSON is broken ({str(error)[:80]}). Paste the whole file.") from None
    if len(ladders) > 1:
        raise InputError(f"This file holds {len(ladders)} prize structures. Export only the one needed.")
    entries = ladders[0] if ladders else whole
    if not isinstance(entries, list) or not entries:
        raise InputError('This JSON has no prizes. HRC writes them like "prizes": {"1": 500, "2": 300}.')
    tiers: dict[int, float] = {}
    for number, entry in enumerate(entries, 1):
        place, prize = entry if isinstance(entry, tuple) else (str(number), entry)
        found = AMOUNT.fullmatch(str(prize))
        if (
            not (found and re.fullmatch("[1-9][0-9]{0,5}", place))
            or int(place) in tiers
            or int(place) > MAX_PLAYERS
        ):
            raise InputError(
                f"{quote(place)} in this JSON is not a place and its prize. Give each place once, "
                f'up to {MAX_PLAYERS:,}, like "prizes": {{"1": 500, "2": 300}}.'
            )
        tiers[int(place)] = values([found], three_decimals=isinstance(prize, float))[0]
    if 1 not in tiers:
        raise InputError("This JSON has no prize for place 1. Export the whole structure.")
    prizes = [tiers[1]]
    for place in range(2, max(tiers) + 1):
        prizes.append(tiers.get(place, prizes[-1]))
    return prizes
