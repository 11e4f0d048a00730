"""The course's colours and number formats.

Pictures are drawn in the light colours, and `DARK` says what each becomes on JupyterLab's dark theme.
Colours that meet in one picture differ in lightness or along blue-orange, which colour-blind readers keep.
"""

from collections.abc import Callable

import matplotlib
import numpy as np
from cycler import cycler
from numpy.typing import ArrayLike

PAPER, WASH, RULE, FAINT, MUTED, INK = "#ffffff", "#f5f6f8", "#dfe3e8", "#a9b1bb", "#5f6b7a", "#1c2530"
ON_FILL = "#161b22"  # text on a coloured cell stays dark in both themes
BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = "#1f6fb5", "#d9591c", "#12917a", "#8f5bb5", "#d6a100", "#4aa8d8"
SERIES = (BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY, MUTED, "#c9588f")
FELT, IN_RANGE = "#e4f0ea", "#79c7b0"
ACTIONS = {  # in the order in which a cell is split
    "shove": "#ec7a52",
    "raise": "#f7cd5f",
    "call": "#72b4e8",
    "limp": "#b3a0e3",
    "check": "#9ad6cf",
    "fold": "#e3e7ec",
}
NAMED = {"blue": BLUE, "orange": ORANGE, "green": GREEN, "purple": PURPLE, "gold": GOLD, "grey": FAINT}
DARK = {
    PAPER: "#111111",
    WASH: "#1d2024",
    RULE: "#353b43",
    FAINT: "#69727d",
    MUTED: "#a3adb9",
    INK: "#e9edf1",
    BLUE: "#5ea9ea",
    ORANGE: "#f58a52",
    GREEN: "#3cc2a6",
    PURPLE: "#bb92dd",
    GOLD: "#ecd05a",
    FELT: "#18302a",
    ACTIONS["fold"]: "#8b949f",
}

_RISING = np.array([[250, 247, 232], [199, 230, 200], [126, 200, 196], [84, 155, 212]])
_DIVERGING = np.array([[232, 125, 72], [248, 196, 156], [246, 245, 242], [170, 207, 234], [84, 155, 212]])

Format = str | Callable[[float], str]


def heat_colours(values: ArrayLike, low: float, high: float, centre: float | None = None) -> list[str]:
    """Cream to blue from low to high; or, about a centre, orange below and blue above."""
    stops = _RISING
    if centre is not None:
        reach = max(high - centre, centre - low)
        low, high, stops = centre - reach, centre + reach, _DIVERGING
    numbers = np.ravel(np.asarray(values, dtype=float))
    along = np.nan_to_num((numbers - low) / (high - low)) if high > low else np.full(len(numbers), 0.5)
    if centre is not None:  # steep at the centre, so that the sign of a small difference shows
        along = 0.5 + 0.5 * np.sign(along - 0.5) * np.abs(2 * along - 1) ** 0.6
    channels = [np.interp(along, np.linspace(0, 1, len(stops)), channel) for channel in stops.T]
    return [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in np.array(channels).T.round().astype(int).tolist()]


def written(value: float, format: Format | None = None) -> str:
    """A number as text. The format is a specification, a template or a function.

    >>> written(0.375, ".1%"), written(-1250, "${:,.0f}"), written(-0.001, "+.1f"), written(1234.567)
    ('37.5%', '−$1,250', '0.0', '1,235')
    """
    if value != value:
        return ""
    if callable(format):
        return format(value)
    if format is None:
        format = ",.0f" if abs(value) >= 1000 else ".4g"
        value = round(value, 12)
    template = format if "{" in format else "{:" + format + "}"
    size = template.format(abs(value))
    if size == template.format(0):  # no signed zeros, which would also differ between processors
        return size.replace("+", "", 1)
    return "−" + size.replace("+", "", 1) if value < 0 else size


# Figures that a lesson or a reader draws with matplotlib match the rest.
matplotlib.rcParams.update(
    {
        "figure.figsize": (5.6, 3.4),
        "figure.constrained_layout.use": True,
        "font.size": 9,
        "text.color": INK,
        "axes.prop_cycle": cycler(color=SERIES),
        "axes.edgecolor": FAINT,
        "axes.labelcolor": MUTED,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.titlelocation": "left",
        "axes.titleweight": "bold",
        "axes.titlesize": 9.5,
        "grid.color": RULE,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "legend.frameon": False,
    }
)
