"""Whether a table-tennis shot is good. The table's top is at y = 0, and the player's end is just ahead of x = 0."""

import numpy as np

from ..flight.passes import Path

NEAR_END = 0.3
FAR_END = NEAR_END + 2.74
NET = (NEAR_END + FAR_END) / 2
NET_HEIGHT = 0.1525
TABLE_HEIGHT = 0.76
_BALL_RADIUS = 0.02
GOOD = "On the table!"


def umpire(path: Path) -> tuple[str, float]:
    """The call, and the time at which the shot is over."""
    x, end = path.places.real, float(path.times[-1])
    if x.max() > NET:
        across = slice(np.argmax(x > NET) - 1, np.argmax(x > NET) + 1)
        if np.interp(NET, x[across], path.places.imag[across]) < NET_HEIGHT + _BALL_RADIUS:
            return "In the net", float(np.interp(NET, x[across], path.times[across]))
    return "Short" if x[-1] < NET else "Long" if x[-1] > FAR_END else GOOD, end
