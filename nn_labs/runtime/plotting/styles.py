"""How lines and markers look, from a format string such as "ro--" or from keywords. Sizes are in points."""

import re
from typing import Any

from .arguments import Json, choice, number
from .colours import css

MARKERS = [*".os^v<>Dd*ph+x|_"]
STROKED_MARKERS = [*"+x|_"]
NOTHING = ["", " ", "none", "None"]
# Dashes and gaps in line widths.
DASHES = {"-": [], "--": [3.7, 1.6], "-.": [6.4, 1.6, 1, 1.6], ":": [1, 1.65]}
DASH_NAMES = {"solid": "-", "dashed": "--", "dashdot": "-.", "dotted": ":"}
STROKE_KEYWORDS = ("color", "alpha", "linestyle", "linewidth")
LINE_KEYWORDS = (*STROKE_KEYWORDS, "marker", "markersize", "markerfacecolor", "markeredgecolor")


def parse_format(text: str) -> dict[str, str]:
    """The keywords that a format string stands for.

    >>> parse_format("r--")
    {'color': 'r', 'linestyle': '--'}
    """
    try:
        css(text)
    except ValueError:
        pass
    else:
        if text not in ("0", "1"):  # "1" is a marker to matplotlib, not white
            return {"color": text}
    found: dict[str, str] = {}
    for token in re.findall(r"--|-\.|C[0-9]+|.", text, re.DOTALL):
        if token in DASHES:
            keyword = "linestyle"
        elif token in MARKERS:
            keyword = "marker"
        elif re.fullmatch(r"[bgrcmykw]|C[0-9]+", token):
            keyword = "color"
        else:
            raise ValueError(
                f"{token!r} in the format string {text!r} is not supported. Use a colour (b g r c m y k w), "
                f"a marker ({' '.join(MARKERS)}) and a line ({' '.join(DASHES)}). For a legend, use label=."
            )
        if keyword in found:
            raise ValueError(f"The format string {text!r} gives the {keyword} twice.")
        found[keyword] = token
    if "marker" in found:
        found.setdefault("linestyle", "none")
    return found


def stroke(color: Any, alpha: Any = None, linestyle: Any = "-", linewidth: Any = 1.5) -> Json:
    choice("linestyle", linestyle, [*DASHES, *DASH_NAMES, *NOTHING])
    linestyle = "none" if linestyle in NOTHING else DASH_NAMES.get(linestyle, linestyle)
    width = number("linewidth", linewidth, 0)
    return {
        "color": css(color, alpha),
        "linestyle": linestyle,
        "linewidth": width,
        "dashes": [length * width for length in DASHES.get(linestyle, [])],
    }


def marker_style(shape: Any, size: Any, fill: Any, edge: Any, edge_width: float) -> Json | None:
    """Size, fill and edge are each one value, or a list with one for each point."""
    if choice("marker", shape, [*MARKERS, *NOTHING]) in NOTHING:
        return None
    return {"shape": shape, "size": size, "fill": fill, "edge": edge, "edgewidth": edge_width}


def line_style(color: Any, alpha: Any = None, marker: Any = "", markersize: Any = 6, **rest: Any) -> Json:
    fill, edge = (css(rest.pop(key, color), alpha) for key in ("markerfacecolor", "markeredgecolor"))
    points = marker_style(marker, number("markersize", markersize, 0), fill, edge, 1)
    return {**stroke(color, alpha, **rest), "marker": points}


def given(**keywords: Any) -> Json:
    """None means "the default" throughout matplotlib."""
    return {key: value for key, value in keywords.items() if value is not None}
