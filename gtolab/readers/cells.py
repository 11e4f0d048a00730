"""What the readers share: cutting text into cells, and reading amounts as any country writes them."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal

from gtolab.errors import InputError, warn
from gtolab.text import plain_keys, plain_text, quote

MAX_CHARACTERS = 1_000_000
MAX_PLAYERS = 100_000
MAX_COLUMNS = 50

Amount = re.Match[str]

_CODES = "USDT?|EUR|GBP|CAD|AUD|CHF|CNY|INR|BRL|RUB|kr|zł|euros?|dollars?"
_CURRENCY = rf"(?:(?-i:US|AU|CA|HK|[ACRT])?\$|[€£¥₹₽₩₮]|(?:{_CODES})(?![a-z]))"
_SIGNS = {"$": "USD US$ T$ DOLLAR DOLLARS", "€": "EUR EURO EUROS", "£": "GBP"}
_SCALES = {
    word: 10**power
    for power, words in {
        2: "hundred",
        3: "k thousand thousands grand tsd tausend mille тыс",
        5: "lakh lakhs",
        6: "m mm mn mio mln million millions millionen millones млн",
        7: "crore crores",
        9: "bn billion billions",
    }.items()
    for word in words.split()
}
# Digits inside a name (ramen7, Ca$h88) are no amount. A space joins digits only as in 1 250 000.
AMOUNT = re.compile(
    rf"""(?<![\w$€£])(?<![0-9][.,'])(?<!DIV/)
    (?P<sign>[-+])?(?P<before>{_CURRENCY}\ ?)?(?P<minus>-)?
    (?P<digits>(?>[1-9][0-9]{{0,2}}(?:\ [0-9]{{3}}(?![0-9])){{1,4}}(?:[.,][0-9]++)?
                 | \.?[0-9]++(?:[.,'][0-9]++)*+)(?:e[-+]?[0-9]{{1,2}})?)(?:[.,]-)?
    (?:\ ?(?P<scale>mil|{"|".join(_SCALES)})(?![^\W\d]))?
    (?:\ ?(?P<unit>%|chips|bbs?|big\ blinds?|(?P<after>{_CURRENCY})(?![0-9])))?(?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)
_WHOLE = r"[0-9]{0,30}|[1-9][0-9]{0,2}(?:[%s '][0-9]{3}){1,5}"
_LAKHS = r"[1-9][0-9]?(?:,[0-9]{2}){1,4},[0-9]{3}"  # India's 1,25,000
_STYLES = {  # by decimal mark
    ".": re.compile(rf"(?:{_WHOLE % ','}|{_LAKHS})(?:\.[0-9]{{1,30}})?(?:[eE].*)?"),
    ",": re.compile(rf"(?:{_WHOLE % '.'})(?:,[0-9]{{1,30}})?(?:[eE].*)?"),
}
_TOTALS = {
    "total",
    "totals",
    "sum",
    "summe",
    "gesamt",
    "cumulative",
    "average",
    "avg",
    "mean",
    "pool",
    "bote",
}
_TOTAL_WORD = re.compile(rf"(?i)\b(?:{'|'.join(sorted(_TOTALS))})\b")
_BESIDE_TOTAL = re.compile(
    r"(?:chip|stack|count|prize|payout|player|place|blind|bb|winning)s?|bount(?:y|ies)|entries|money|amount"
    r"|grand|guaranteed|gtd|big|size|paid|out|left|in|play|of|all|the|is"
)


def lines_of(source: str | bytes, what: str) -> list[str]:
    """The lines that hold something: no empty rows, rules, comments or Excel's `sep=` hint."""
    lines = plain_text(source, what, MAX_CHARACTERS).split("\n")
    return [
        line for line in lines if not re.fullmatch(r"[-\s,;:|=+_\"]*|```\w*|# \w+: .*|\"?sep=.\"?\s*", line)
    ]


def split(lines: Sequence[str], separator: str) -> list[list[str]]:
    """Rows of cells, with a spreadsheet's quotes undone.

    >>> split(['1,"$1,500",,'], ",")
    [['1', '$1,500', '', '']]
    """
    text = io.StringIO("\n".join(line.rstrip(" ") for line in lines))
    try:
        rows = list(csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quote, which must not swallow the rows below it
        rows = [line.replace('"', "").split(separator) for line in lines]
    return [[cell.strip() for cell in row] for row in rows]


def under_header(lines: Sequence[str], *words: re.Pattern[str]) -> list[list[str]] | None:
    """The line that names columns with all these words, and the rows below it, all equally wide."""
    start, mark = None, ""
    for number, line in enumerate(lines[:50]):
        if start is not None and any(map(is_number, split([line], mark)[0])):
            break  # the last such line before the numbers counts, since a title may use the same words
        for separator in "\t;|,":
            names = [name for name in split([line], separator)[0] if name]
            if (
                1 < len(names) <= MAX_COLUMNS
                and not any(map(is_number, names))
                and all(any(word.search(name) and not amounts(name) for name in names) for word in words)
                and all(separator in below or '"' in below for below in lines[number + 1 : number + 2])
            ):
                start, mark = number, separator
                break
    if start is None:
        return None
    header, *rows = split(lines[start:], mark)
    for row in rows:
        if mark == "," and any(row[len(header) :]):
            raise InputError(
                f"{quote(','.join(row))} has more cells than the header. "
                "Take the commas out of its numbers, or put them in quotes."
            )
    width = min(len(header), MAX_COLUMNS)
    # A unit in the header, as in 'Stack (bb)' or 'Prize ($k)', goes with each plain number below it.
    units = ["".join(re.findall(r"(?i)(?<=[($€£])k(?=\))|\bbb\b", name)[:1]) for name in header[:width]]
    table = [header[:width]]
    for row in rows:
        padded = zip(row + [""] * width, units, strict=False)
        table.append([cell + unit if cell[-1:].isdigit() else cell for cell, unit in padded])
    return table


def is_total(line: str) -> bool:
    """Whether a row sums up the others. A player's name has some word that such a label has not.

    >>> is_total("Total chips: 15,000"), is_total("Total Fish 3,000")
    (True, False)
    """
    if not _TOTAL_WORD.search(line):
        return False
    words = set(re.findall(r"[^\W\d]\w*", AMOUNT.sub(" ", line).lower()))
    return bool(words & _TOTALS) and all(map(_BESIDE_TOTAL.fullmatch, words - _TOTALS))


def is_number(text: str) -> bool:
    amount = AMOUNT.fullmatch(text)
    return bool(amount and _marks(amount))


def _marks(amount: Amount) -> list[str]:
    """The decimal marks under which the digits make a number."""
    return [mark for mark, style in _STYLES.items() if style.fullmatch(amount["digits"])]


def amounts(text: str) -> list[Amount]:
    return list(AMOUNT.finditer(text))


def listed(line: str) -> list[Amount]:
    """The amounts in a list on one line, where a comma or a space may part numbers or stand inside one.

    >>> values(listed("1,500, 900")), values(listed("1500,900")), values(listed("12,5 7,5"))
    ([1500.0, 900.0], [1500.0, 900.0], [12.5, 7.5])
    """
    line = line.strip(' ,;\t"')
    if re.search(r'[;/|\t"]|, ', line):
        return amounts(line)
    found = amounts(line)
    if (found and all(map(currency, found))) or (is_number(line) and re.search("[, ]0[0-9]{2}", line)):
        return found
    mark = " " if len(amounts(line.replace(" ", ";"))) > 1 else ","
    if re.search(rf"(?<![0-9.,])[0-9]{{1,3}}{mark}[0-9]{{3}}(?![0-9])", line):
        warn(
            f"In {quote(line)}, each {mark!r} was read as parting two numbers. If not, put ';' between them."
        )
    return amounts(re.sub(rf"(?<=[0-9]){mark}(?=[0-9])", ";", line))


def currency(amount: Amount) -> str:
    written = (amount["before"] or amount["after"] or "").strip().upper()
    return next((sign for sign, names in _SIGNS.items() if written in names.split()), written)


def one_currency(found: Sequence[Amount], what: str) -> str:
    """The currency of those amounts that name one, or '' if none does."""
    kinds = {currency(amount): amount for amount in found if currency(amount)}
    if len(kinds) > 1:
        one, other, *_ = (quote(amount[0]) for amount in kinds.values())
        raise InputError(f"{one} and {other} are in different currencies. Give all {what} in one currency.")
    return next(iter(kinds), "")


def unit(amount: Amount) -> str:
    """'%', 'bb', 'money', or '' for a plain number."""
    written = (amount["unit"] or "").lower()
    return "money" if currency(amount) else "%" if written == "%" else "bb" if written[:1] == "b" else ""


def values(found: Sequence[Amount], three_decimals: bool = False, signed: bool = False) -> list[float]:
    """The numbers, all read with the one decimal mark that fits them all.

    12,500 is twelve and a half thousand unless another number shows that the comma is the decimal mark.
    12.500 is refused unless its unit or another number settles it, or `three_decimals` are usual here.

    >>> values(amounts("4.321,50 € and 1.500 €"))
    [4321.5, 1500.0]
    """
    misfit: dict[str, Amount] = {}  # by decimal mark
    for amount in found:
        fits = _marks(amount)
        if not fits or re.match("0[0-9]{2}", amount["digits"]):
            raise InputError(
                f"{quote(amount[0])} is not a number. Write numbers like 1250.50, with ';' between two."
            )
        if not signed and "-" in (amount["sign"], amount["minus"]):
            raise InputError(f"{quote(amount[0])} is negative. Give amounts of zero or more.")
        if len(fits) == 1:
            misfit.setdefault("," if fits == ["."] else ".", amount)
    if len(misfit) == 2:
        raise InputError(
            f"{quote(misfit[','][0])} and {quote(misfit['.'][0])} use different decimal marks. "
            "Write all the numbers like 1250.50."
        )
    mark = "," if "." in misfit else "."
    small = [amount for amount in found if unit(amount) in ("%", "bb") and "," in amount["digits"]]
    if small and not misfit and not any("." in amount["digits"] for amount in found):
        warn(f"The comma in {quote(small[0][0])} was read as a decimal mark.")
        mark = ","
    elif not misfit and not three_decimals:
        for amount in found:
            scaled = amount["scale"] or "e" in amount["digits"].lower()
            if "." not in amount["digits"] or scaled or unit(amount) in ("%", "bb"):
                continue
            whole, text = amount["digits"].replace(".", ""), amount[0]
            if not currency(amount):
                raise InputError(
                    f"Is {quote(text)} {whole}, or is its point a decimal point? "
                    f"Write {whole} for the one, or {amount['digits']}0 for the other."
                )
            warn(f"The point in {quote(text)} was read as marking thousands: {whole}.")
            mark = ","
            break
    return [_value(amount, mark) for amount in found]


def one_number(text: str, three_decimals: bool = False) -> tuple[float, str] | None:
    """The number typed in a box and its `unit`, or None if the text is not one number.

    >>> one_number("11,5 bb"), one_number("−$1,250"), one_number("60 %"), one_number("two")
    ((11.5, 'bb'), (-1250.0, 'money'), (60.0, '%'), None)
    """
    found = AMOUNT.fullmatch(plain_keys(text).strip().removesuffix("."))
    if not (found and _marks(found)):
        return None
    return values([found], three_decimals, signed=True)[0], unit(found)


def readings(text: str) -> list[float]:
    """All that one typed number can mean, for a caller that can tell which was meant.

    >>> readings("1,250"), readings("11,5"), readings("two")
    ([1250.0, 1.25], [11.5], [])
    """
    found = AMOUNT.fullmatch(text)
    return list(dict.fromkeys(_value(found, mark) for mark in _marks(found))) if found else []


def _value(amount: Amount, mark: str) -> float:
    number = Decimal(re.sub(rf"[^-+0-9eE{mark}]", "", amount["digits"]).replace(",", "."))
    scale = _SCALES.get(amount["scale"].lower()) if amount["scale"] else 1
    if not scale:  # 'mil' is a million in English, and a thousand in Spanish
        raise InputError(f"Is {quote(amount[0])} in thousands or in millions? Write it with k or M.")
    return float(number * scale) * (-1 if "-" in (amount["sign"], amount["minus"]) else 1)
