"""One colour-blind-safe palette (after Okabe and Ito), with one meaning to a colour in every lesson."""

import functools
import re
import reprlib
from typing import Any

from ...libraries import load

IDEAL = "#777777"  # what we compare with: the true circle, the vacuum, the exact path. Always dashed
SUBJECT = "#0072B2"  # the thing being studied or steered
OTHER = "#E69F00"  # the second thing: the other circle, a rival method, a target
THIRD = "#56B4E9"  # a further rival, or an earlier try
VELOCITY = "#009E73"  # velocity and momentum
FORCE = "#D55E00"  # forces, and the contact normal that they act along
DRAG = "#111111"  # where it stands beside the weight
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
    "white": "#FFFFFF",
    "none": "#00000000",
    "transparent": "#00000000",
}


def code(color: Any) -> str:
    """#rrggbbaa or a CSS name, for a colour's name, its code, or its shares of red, green and blue."""
    try:
        return _code(color if isinstance(color, str) else tuple(color))
    except (TypeError, ValueError, ImportError):
        raise ValueError(
            f"color must be a name such as {', '.join(_NAMES)}, black or white, a code such as '#33aa88', "
            f"or three numbers from 0 to 1, got {reprlib.repr(color)}"
        ) from None


@functools.lru_cache(4096)
def _code(color: Any) -> str:
    if not isinstance(color, str):
        if len(color) not in (3, 4) or not all(0 <= share <= 1 for share in color):
            raise ValueError
        color = "#" + "".join(f"{round(255 * share):02x}" for share in color)
    plain = color.lower().replace(" ", "")
    plain = _NAMES.get(plain, plain).lower()
    if re.fullmatch("#[0-9a-f]{3,4}", plain):
        plain = "#" + "".join(2 * digit for digit in plain[1:])
    if re.fullmatch("#[0-9a-f]{6}([0-9a-f]{2})?", plain):
        return plain.ljust(9, "f")
    if plain.isalpha() and len(plain) > 1:
        import ipywidgets  # for its list of CSS names. The course's own labs never come here
        import traitlets

        try:
            return ipywidgets.Color().validate(None, plain)
        except traitlets.TraitError:
            raise ValueError from None
    return load("matplotlib.colors", 'a colour such as "tab:blue"').to_hex(plain, keep_alpha=True)
