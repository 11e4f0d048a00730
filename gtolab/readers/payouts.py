"""Payouts from a lobby, a spreadsheet or HRC's structure file. docs/inputs.md lists the forms."""

import json
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gtolab.errors import InputError
from gtolab.readers import cells
from gtolab.readers.cells import AMOUNT, MAX_PLAYERS, Amount, amounts, currency, unit, values, warn
from gtolab.text import quote

_EXAMPLE = "Write one line for each place or span, like '1st $500' and '2-3 $250'."
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_PLACE_WORD = r"places?|pl[aä]tze?|rank(?:ing)?|rang|pos(?:ition|ici[oó]n|ição)?|puesto|lugar|finish|место"
_NTH = r"(?:st|nd|rd|th|ers?|[eè]me|e\b|\.?[º°ª]|\.(?![0-9]))?"
_PLACE = rf"[\s\"|*•]*+(?:(?:{_PLACE_WORD}) ?)?#?(?P<first>[0-9]{{1,12}}+){_NTH}"
_TO = rf"(?: ?(?:-|~|to|bis|à|a|&|and) ?(?P<last>[0-9]{{1,12}}+){_NTH}(?!\.[0-9]))?"
_AFTER = r"(?![\w%]|\.[0-9]| ?[%€](?! ?[0-9])),?(?: ?-(?=[0-9$€£]))??"
_SPAN, _SINGLE = (re.compile(_PLACE + middle + _AFTER, re.I) for middle in (_TO, "(?P<last>(?!))?"))

_PLACES = re.compile(rf"\b(?:{_PLACE_WORD}|from)\b|^(?:#|n[or]\.?)$", re.I)
_PRIZES = re.compile(
    r"prize|pay(?:out|s|ment)|amount|winnings|[ae]ward|preis|gewinn|pr[eê]mio|prix|gains?\b|приз", re.I
)
_BOUNTIES = re.compile(r"bount|knock|\bp?kos?\b|kopfgeld", re.I)
_TOTAL = re.compile(r"\b(?:total|sum|summe|gesamt|cumulative)", re.I)
_POOL = re.compile(r"pool|dotation|\bbote\b", re.I)


@dataclass(frozen=True)
class _Tier:
    first: int
    last: int
    prize: Amount | None
    line: str


def read_payouts(text: str | bytes) -> list[float]:
    r"""The prizes from first place down.

    >>> read_payouts("1st $1,200.50\n2nd $700\n3rd-4th $350")
    [1200.5, 700.0, 350.0, 350.0]
    >>> read_payouts("Prize pool: 2.000,00 €\n1. 65%\n2. 35%")
    [1300.0, 700.0]
    """
    lines = cells.lines_of(text, "the payouts")
    if lines and lines[0].lstrip().startswith(("{", "[{")):
        prizes = _from_json("\n".join(lines))
    else:
        prizes = _from_text(lines)
    for place, (higher, lower) in enumerate(pairwise(prizes), 1):
        if lower > higher:
            raise InputError(
                f"Place {place + 1} pays {lower:,.2f}, more than the {higher:,.2f} of place {place}. These may "
                "include bounties won: paste the regular prizes only, from first place down."
            )
    if not any(prizes):
        raise InputError(f"No place is paid anything. {_EXAMPLE}")
    return [prize for prize in prizes if prize]


def _from_text(lines: list[str]) -> list[float]:
    header = cells.under_header(lines, _PLACES) or cells.under_header(
        lines, _PRIZES, re.compile("(?i)player|name")
    )
    pools = [line for line in lines if _POOL.search(line) and amounts(line) and not _SPAN.match(line)]
    in_percent = False
    if header and not _SPAN.match(" ".join(header[1][0][1:]).strip()):
        tiers, in_percent = _from_columns(*header[1])
    else:
        skipped = set(pools)
        tiers = _from_lines([line for line in lines if line not in skipped and not _is_total(line)])
    tiers = _in_order(tiers)
    found = [tier.prize for tier in tiers if tier.prize]
    for kinds in (
        {unit(prize) == "%": prize for prize in found},
        {_sign(p): p for p in found if currency(p)},
    ):
        if len(kinds) > 1:
            one, other, *_ = (quote(prize[0]) for prize in kinds.values())
            raise InputError(
                f"{one} and {other} are in different units. Give all the prizes in one currency."
            )
    in_percent = in_percent or unit(found[0]) == "%"
    each = values(found, three_decimals=in_percent)
    prizes = [
        prize for tier, prize in zip(tiers, each, strict=True) for _ in range(tier.first, tier.last + 1)
    ]
    return _against_pool(prizes, pools, in_percent, plain=not any(map(unit, found)))


def _sign(prize: Amount) -> str:
    return {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}.get(currency(prize), currency(prize))


def _is_total(line: str) -> bool:
    return bool(_TOTAL.match(line.lstrip(' \t,;|"')))


def _from_columns(header: list[str], *rows: list[str]) -> tuple[list[_Tier], bool]:
    """The tiers under a header, and whether the header says that they are percentages."""
    place = next((column for column, name in enumerate(header) if _PLACES.search(name)), None)
    to = next((column for column, name in enumerate(header) if re.search(r"(?i)\b(?:to|bis)$", name)), place)
    body = [
        row for row in rows if row != header and not _is_total(" ".join(row)) and not _POOL.search(row[0])
    ]
    numeric = [
        c for c in range(len(header)) if c not in (place, to) and any(amounts(row[c]) for row in body[:1])
    ]
    percent = [c for c in numeric if re.search("(?i)%|percent|share", header[c]) or "%" in body[0][c]]
    regular = [c for c in numeric if not _BOUNTIES.search(header[c])]
    if regular != numeric:
        regular = [c for c in regular if not _TOTAL.search(header[c])]
    money = [c for c in regular if c not in percent]
    named = [c for c in money if _PRIZES.search(header[c])]
    choices = (
        [c for c in named if not _TOTAL.search(header[c])]
        or named
        or [c for c in money if any(map(currency, amounts(body[0][c])))]
        or [c for c in regular if c in percent]
        or [c for c in money if not re.search("(?i)player|name|points|chips", header[c])]
    )
    if len(choices) != 1:
        raise InputError(
            f"Which column of {quote(', '.join(header))} holds the regular prizes, without bounties? "
            "Name that one alone 'Prize', and give each prize as a number."
        )
    tiers = []
    for number, row in enumerate(body, 1):
        line = " ".join(row)
        places = (
            str(number) if place is None else row[place] if to == place else f"{row[place]}-{row[to or 0]}"
        )
        if span := _SPAN.fullmatch(re.sub(rf"(?i)\.0$|[-:)]$| (?:{_PLACE_WORD})$", "", _numbered(places))):
            tiers.append(_tier(span, _prize(row[choices[0]], line), line))
        elif amounts(row[choices[0]]):
            raise InputError(f"{quote(places)} in {quote(line)} is not a place. Write places like 4 or 7-9.")
    return tiers, choices[0] in percent


def _from_lines(lines: list[str]) -> list[_Tier]:
    """The tiers where no header says which column is which."""
    lines = [_numbered(line).strip(" \t,;|") for line in lines]
    names = next((line for line in lines if _PLACES.search(line) and not re.search("[0-9]", line)), "")
    lines = [line for line in lines if re.search("[0-9]", line)] or lines[:1]
    if len(lines) == 2 and len(top := re.split(r"\t|;|,", lines[0])) > 2 and _SPAN.fullmatch(top[-1]):
        rows = cells.split(lines, lines[0][len(top[0])])  # places across, with their prizes below
        if len(rows) == 2 and len(rows[0]) == len(rows[1]) and re.match(r"1\b|1st", top[0] + " " + top[1]):
            lines = ["\t".join(column) for column in zip(*rows, strict=True)]
    if lines and re.search(r"\b1(?:st\b|[.:)] ).*\b[2-9](?:nd|th|[.:)] |-)", lines[-1][:200]):
        lines[-1:] = re.split(
            r"(?<![-\s])[,;/|]?\s{1,9}(?=[0-9]{1,6}(?:st|nd|rd|th|[.:)] |-[0-9]))", lines[-1]
        )
    start = next(
        (number for number, line in enumerate(lines) if re.fullmatch(r"1(?:st|\.)?", line)), len(lines)
    )
    if len(places := lines[start::2]) > 1 and all(map(_SPAN.fullmatch, places)) and places[1] != places[0]:
        lines[start:] = map(
            "\t".join, zip(places, [*lines[start + 1 :: 2], ""], strict=False)
        )  # a cell a line
    spans = [span for line in lines if (span := _SPAN.match(line))]
    if all(span["last"] for span in spans) and not all(amounts(span.string[span.end() :]) for span in spans):
        spans = [
            span for line in lines if (span := _SINGLE.match(line))
        ]  # '1 - 500' is a place and its prize
    if _is_list(lines, spans):
        return _from_list(lines)
    tiers, kept = [], {span.string for span in spans}
    for span in spans:
        if re.fullmatch(r"[0-9]+,[0-9]+,[0-9]+", span.string):
            raise InputError(
                f"Which part of {quote(span.string)} is the prize? Add a header: Place, Prize, ..."
            )
        rest = span.string[span.end() :].removeprefix("-")
        tiers.append(_tier(span, _prize(rest, span.string, names), span.string))
    for line in lines[lines.index(spans[0].string) :]:
        if line not in kept:
            warn(f"{quote(line)} names no place, so it was left out, with any others like it.")
            break
    return tiers


def _numbered(line: str) -> str:
    """The line with a leading 'Winner' or 'Third' as a number."""
    word = re.match(rf"(?i)\s*+({'|'.join(_ORDINALS)}|winner|runner.up)\b(?=.*[0-9]|$)", line)
    if not word:
        return line
    name = {"w": "first", "r": "second"}.get(word[1][0].lower(), word[1].lower())
    return f"{_ORDINALS.index(name) + 1 if name in _ORDINALS else name}{line[word.end() :]}"


def _is_list(lines: list[str], spans: list[re.Match[str]]) -> bool:
    """Whether these are prizes alone. '1,500' or '1 500' may be one, or a place and its prize."""
    firsts = [int(span["first"]) for span in spans if amounts(span.string[span.end() :])]
    if 1 not in firsts:
        return not any(re.match(r"[0-9]+(?:st|nd|rd|th|[.:)]?\s+[$€£]|\.?\t)", s.string) for s in spans[1:])
    if len(spans) == 1:
        return bool(re.fullmatch(r"1[,.][0-9]{3}\b.*|1(?:[ ,/;]+1)+", spans[0].string)) or (
            all(AMOUNT.fullmatch(line) for line in lines) and len(lines) > 1
        )
    whole = [span for span in spans if not AMOUNT.fullmatch(span.string.strip('"'))]
    return not whole and firsts[:2] != [1, 2]


def _from_list(lines: list[str]) -> list[_Tier]:
    def is_title(line: str) -> bool:
        return bool(re.search(r"[^\W_]", AMOUNT.sub("", re.sub(r"(?<=[0-9])-(?=[0-9])", "/", line))))

    lines = [re.sub(r"(?i)^(?:prizes|payouts?)[:=,;\s]+", "", line).strip("[]") for line in lines]
    titles = next((number for number, line in enumerate(lines) if not is_title(line)), 0)
    if titles:
        warn(f"{quote(lines[titles - 1])} was taken for a title, and the prizes were read from below it.")
    lines = lines[titles:]
    wrapped = len(lines) > 1
    for line in lines:
        if is_title(line) or (wrapped and len(amounts(line)) > 1 and ", " not in line):
            raise InputError(f"Cannot read {quote(line)} as a place and its prize. {_EXAMPLE}")
    found = (
        amounts("\n".join(lines))
        if wrapped
        else cells.listed(re.sub(r"(?<=[0-9%]) ?- ?", "/", "".join(lines)))
    )
    return [_Tier(place, place, prize, prize[0]) for place, prize in enumerate(found, 1)]


def _tier(span: re.Match[str], prize: Amount | None, line: str) -> _Tier:
    first, last = sorted([int(span["first"]), int(span["last"] or span["first"])])
    return _Tier(first, last, prize, line)


def _prize(text: str, line: str, names: str = "") -> Amount | None:
    """The regular prize in a cell, or in what follows the place on a line under the column `names`."""
    found = [
        amount
        for amount in amounts(text)
        if not re.match(r"(?i) ?(?:in )?(?:bount|kos?\b)(?!\w*:)", text[amount.end() : amount.end() + 15])
        and not re.search(r"(?i)bount(?:y|ies):? ?$", text[max(amount.start() - 12, 0) : amount.start()])
    ]
    found = next((some for kind in ("money", "", "%") if (some := [a for a in found if unit(a) == kind])), [])
    columns = [word for word in names.split() if any(w.search(word) for w in (_PRIZES, _BOUNTIES, _TOTAL))]
    if len(found) > 1 and len(columns) > 1 and _PRIZES.search(columns[0]) and "+" not in text:
        return found[0]
    if len(found) > 1 or re.search(r"(?i)[0-9] ?[x×]\s|\s[x×] ?[0-9]|incl", text):
        raise InputError(
            f"{quote(line)} holds more than one amount. Keep the regular prize alone, as one number, "
            "or name the columns in a header: Place, Prize, ..."
        )
    if not found and re.search(r"(?i)ticket|seat|package|entry|[0-9]", text) and "," not in text:
        raise InputError(f"What is {quote(line)} worth? Give its value, like 'Ticket ($109)'.")
    if found and " " in found[0]["digits"] and not unit(found[0]) and text != found[0][0]:
        warn("Numbers with a space in them, such as '12 500', were read as one.")
    return found[0] if found else None


def _in_order(tiers: list[_Tier]) -> list[_Tier]:
    """The paid tiers from first place down, with no gap and no overlap."""
    # A title such as '2026 Main Event $1,000' or '180 players' looks like a place far down.
    while len(tiers) > 1 and tiers[1].first == 1 and tiers[0].first > max(t.last for t in tiers[1:]) + 1:
        tiers = tiers[1:]
    paid = sorted((tier for tier in tiers if tier.prize), key=lambda tier: tier.first)
    if not paid:
        raise InputError(f"Found no prizes{' in ' + quote(tiers[0].line) if tiers else ''}. {_EXAMPLE}")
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


def _against_pool(prizes: list[float], lines: list[str], in_percent: bool, plain: bool) -> list[float]:
    """Percentages turned into money, or money checked against the pool, if the paste names one."""
    pools = {}
    for line in lines:
        for named in re.finditer(r"(?i)(\w{1,20} )?(?:prize ?)?(?:pool|dotation|bote)", line[:300]):
            after, before = amounts(line[named.end() :].lstrip(":, ")), amounts(line[: named.start() + 20])
            if not _BOUNTIES.search(named[0]) and (found := after[:1] or before[-1:]):
                pools[values(found)[0]] = line
    total = sum(prizes)
    if plain and not in_percent and len(pools) == 1 and abs(total - 100) < 0.5 < abs(min(pools) - 100):
        warn("The prizes add up to 100, so they were read as percentages of the pool.")
        in_percent = True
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
    if not pools:
        warn("The prizes are percentages. With bounties in play, add a line like 'Prize pool: $8,400'.")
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
    ladder = ladders[0] if ladders else whole
    if not isinstance(ladder, list) or not ladder:
        raise InputError('This JSON has no prizes. HRC writes them like "prizes": {"1": 500, "2": 300}.')
    tiers: dict[int, float] = {}
    for number, entry in enumerate(ladder, 1):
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
