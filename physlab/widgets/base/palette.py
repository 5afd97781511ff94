"""One colour-blind-safe palette (after Okabe and Ito), with one meaning to a colour in every lesson."""

import functools
import reprlib
from typing import Any

from matplotlib import colors

IDEAL = "#777777"  # what we compare with: the true circle, the vacuum, the exact path. Always dashed
SUBJECT = "#0072B2"  # the thing being studied or steered
OTHER = "#E69F00"  # the second thing: the other circle, a rival method, a target
THIRD = "#56B4E9"  # a further rival, or an earlier try
VELOCITY = "#009E73"  # velocity and momentum
FORCE = "#D55E00"  # forces, and the contact normal that they act along
DRAG = "#8E2F00"  # where it stands beside the weight
LIFT = "#6A3D9A"
ENERGY = "#CC79A7"
SERIES = SUBJECT, OTHER, ENERGY, "#6A3D9A", THIRD, "#8C564B", "#7A7A00", "#000000"  # things that only differ

INK = "#1F2933"  # text and outlines. On a graph, the browser swaps it for the reader's theme's
PAPER = "#E9EFF5"
SKY = "#DDF0FB"
GRASS = "#8DBF6A"
SOIL = "#D9C7A3"
ROCK = "#A59B8C"
IRON = "#3E4C59"

_NAMES = {
    "blue": SUBJECT,
    "orange": OTHER,
    "green": VELOCITY,
    "red": FORCE,
    "pink": ENERGY,
    "yellow": "#F0E442",
}


def code(color: Any) -> str:
    """#rrggbbaa for a colour's name, its code, or its shares of red, green and blue."""
    try:
        return _code(color if isinstance(color, str) else tuple(color))
    except (TypeError, ValueError):
        raise ValueError(
            f"color must be a name such as {', '.join(_NAMES)}, black or white, a code such as '#33aa88', "
            f"or three numbers from 0 to 1, got {reprlib.repr(color)}"
        ) from None


@functools.lru_cache(4096)
def _code(color: Any) -> str:
    plain = color.lower().replace(" ", "") if isinstance(color, str) else color
    return colors.to_hex(_NAMES.get(plain, plain), keep_alpha=True)
