"""Small HTML tables for notebook display. They set no colour, so they suit light and dark themes."""

from collections.abc import Iterable, Sequence
from html import escape

CELL = "padding:3px 12px;border-bottom:1px solid rgba(128,128,128,.3);background:none;white-space:nowrap"


def money_format(unit: str, decimals: int = 2) -> str:
    """The template for an amount in a stakes' unit: a currency, "%" of the prize pool, or "bb".

    >>> [money_format(unit).format(1250) for unit in ("€", "CHF", "%", "bb")]
    ['€1,250.00', '1,250.00 CHF', '1,250.00%', '1,250.00 bb']
    """
    number = f"{{:,.{decimals}f}}"
    if unit == "%":
        return number + unit
    return f"{number} {unit}" if unit.isalpha() else unit + number


def money(value: float, unit: str = "$") -> str:
    """Cents only where they matter.

    >>> money(8000), money(12.5, "€"), money(176.777), money(150.8)
    ('$8,000', '€12.50', '$177', '$150.80')
    """
    is_computed = abs(value - round(value, 2)) > 1e-6  # a typed amount is in whole cents
    is_round = (value >= 100 and is_computed) or abs(value - round(value)) < 0.005
    return money_format(unit, 0 if is_round else 2).format(value)


def chips(value: float) -> str:
    """Big blinds, without the unit or trailing zeros.

    >>> chips(1200), chips(0.125)
    ('1,200', '0.125')
    """
    return f"{value:,.3f}".rstrip("0").rstrip(".") if value >= 0.01 else f"{value:.2g}"


def ladder_text(prizes: Sequence[float], unit: str = "$") -> str:
    """A prize ladder in one line.

    >>> ladder_text([50, 30, 20, 10, 5, 5])
    '$50, $30, $20 … $5 (6 paid, $120 in all)'
    """
    shown = [money(prize, unit) for prize in (*prizes[:3], *prizes[3:][-1:])]
    listed = ", ".join(shown) if len(prizes) <= 4 else f"{', '.join(shown[:3])} … {shown[3]}"
    return f"{listed} ({len(prizes):,} paid, {money(sum(prizes), unit)} in all)"


def card(title: str, rows: Iterable[Sequence[str]], note: str = "", align: str = "left") -> str:
    """A title, rows that each start with their label, and a note. All of it is escaped."""
    body = "".join(
        f'<tr style="background:none"><th style="{CELL};text-align:left">{escape(label)}</th>'
        + "".join(f'<td style="{CELL};text-align:{align}">{escape(cell)}</td>' for cell in cells)
        + "</tr>"
        for label, *cells in rows
    )
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
        f'<div style="font-weight:600;margin:4px 0">{escape(title)}</div>'
        f'<table style="border-collapse:collapse;table-layout:auto;margin:0 0 4px">{body}</table>'
        f'<div style="opacity:.75;font-size:90%;max-width:48em">{escape(note)}</div></div>'
    ).replace("$", "<span>$</span>")
