"""The course's colours and number formats.

Pictures are drawn in the light colours, and `DARK` says what each becomes on JupyterLab's dark theme.
Colours that meet in one picture differ in lightness or along blue-orange, which colour-blind readers keep.
"""

import re
from collections.abc import Callable, Iterable

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.colors import to_hex, to_rgb
from numpy.typing import ArrayLike

from gtolab.trees.actions import kind_of
from gtolab.views.panels.fonts import FAMILIES

PAPER, WASH, RULE, FAINT, MUTED, INK = "#ffffff", "#f5f6f8", "#dfe3e8", "#a9b1bb", "#5f6b7a", "#1c2530"
ON_FILL = "#161b22"  # text on a coloured cell stays dark in both themes
BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = "#1f6fb5", "#d9591c", "#12917a", "#8f5bb5", "#d6a100", "#4aa8d8"
SERIES = (BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY, MUTED, "#c9588f")
FELT, IN_RANGE = "#e4f0ea", "#79c7b0"
ACTIONS = {  # in the order in which a cell is split
    "shove": "#ec7a52",
    "raise": "#f7cd5f",
    "bet": "#f7cd5f",
    "call": "#72b4e8",
    "limp": "#b3a0e3",
    "check": "#9ad6cf",
    "fold": "#e3e7ec",
}
_SMALLEST_RAISE, _LARGEST_RAISE = "#fdeaa8", "#c4921c"
ROW_PLAYER, COLUMN_PLAYER = "#c8480e", "#14508c"  # strong enough to lie on the heat colours
UNCHANGED = "#cfe6da"  # a hand that two solutions both play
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
    UNCHANGED: "#24463a",
    ROW_PLAYER: "#ff9a62",
    COLUMN_PLAYER: "#8cc8ff",
    ACTIONS["fold"]: "#8b949f",
}

_RISING = np.array([[250, 247, 232], [199, 230, 200], [126, 200, 196], [84, 155, 212]])
_DIVERGING = np.array([[232, 125, 72], [248, 196, 156], [246, 245, 242], [170, 207, 234], [84, 155, 212]])

Format = str | Callable[[float], str]


def dark_rules(scope: str) -> list[str]:
    """CSS that gives each colour its twin: in our shapes' attributes, and in matplotlib's styles."""
    rules = []
    for light, twin in (DARK | {"#000000": DARK[INK]}).items():
        for part in ("fill", "stroke"):
            painted = f':is([{part}="{light}"],[style*="{part}: {light}"])'
            rules.append(f"{scope} {painted}{{{part}:{twin}!important}}")
    return rules


def is_action(label: str) -> bool:
    """Whether a word is an action's label, such as "call" or "raise 3.5"."""
    return label in ACTIONS or re.fullmatch(r"(raise|bet) \d+(\.\d+)?(e\+\d+)?", label) is not None


def action_colours(labels: Iterable[str]) -> dict[str, str]:
    """Each action's colour, from the largest bet to the fold. Of several raises, the larger is the darker.

    >>> list(action_colours(["fold", "call", "raise 2", "raise 10", "shove"]))
    ['shove', 'raise 10', 'raise 2', 'call', 'fold']
    """
    kinds = list(ACTIONS)
    ordered = sorted(
        set(labels), key=lambda label: (kinds.index(kind_of(label)), -float(label.partition(" ")[2] or 0))
    )
    colours = {label: ACTIONS[kind_of(label)] for label in ordered}
    raises = [label for label in ordered if kind_of(label) in ("raise", "bet")]
    if len(raises) > 1:
        shades = np.linspace(to_rgb(_LARGEST_RAISE), to_rgb(_SMALLEST_RAISE), len(raises))
        colours |= {label: to_hex(shade) for label, shade in zip(raises, shades, strict=True)}
    return colours


def heat_colours(values: ArrayLike, low: float, high: float, centre: float | None = None) -> list[str]:
    """Cream to blue from low to high; or, about a centre, orange below and blue above.

    Each is as transparent as it can be and still give that colour on white. So a small value fades into the
    page in both themes, and text on it takes `INK`.
    """
    stops = _RISING
    if centre is not None:
        reach = max(high - centre, centre - low)
        low, high, stops = centre - reach, centre + reach, _DIVERGING
    numbers = np.ravel(np.asarray(values, dtype=float))
    along = np.nan_to_num((numbers - low) / (high - low)) if high > low else np.full(len(numbers), 0.5)
    if centre is not None:  # steep at the centre, so that the sign of a small difference shows
        along = 0.5 + 0.5 * np.sign(along - 0.5) * np.abs(2 * along - 1) ** 0.6
    channels = [np.interp(along, np.linspace(0, 1, len(stops)), channel) for channel in stops.T]
    on_white = np.array(channels).T  # value, channel
    opacity = 255 - on_white.min(axis=1, keepdims=True)
    colours = np.hstack([255 - (255 - on_white) * 255 / opacity, opacity])
    return ["#" + bytes(colour).hex() for colour in colours.round().astype(int).tolist()]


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
        "font.family": FAMILIES,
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
        "axes3d.xaxis.panecolor": "none",
        "axes3d.yaxis.panecolor": "none",
        "axes3d.zaxis.panecolor": "none",
        "grid.color": RULE,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "legend.frameon": False,
    }
)
