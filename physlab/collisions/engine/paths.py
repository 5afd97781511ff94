"""Where everything is during a stretch of time. Between its events, each disc follows one parabola."""

import numpy as np

from ...checks import Floats
from .solids import Solids


class Paths:
    """origin + velocity t + pull t² / 2, with t counted from the start of the stretch."""

    def __init__(self, solids: Solids, velocity: np.ndarray, steady: np.ndarray) -> None:
        self._origin, self._velocity = solids.position.copy(), velocity.copy()
        self._pull = np.where(steady, 0, -1j * solids.gravity)
        self._curved = solids.gravity > 0
        self.clock = np.zeros(self._origin.size)  # the time of each disc's last event

    def at(self, which: np.ndarray | slice, t: Floats | float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Position, velocity and pull."""
        return self._carried(self._origin[which], self._velocity[which], self._pull[which], t)

    def between(self, a: np.ndarray, b: np.ndarray, t: Floats) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The same for a, as seen from b."""
        origin, velocity = (values.take(a) - values.take(b) for values in (self._origin, self._velocity))
        pull = self._pull[a] - self._pull[b] if self._curved else np.zeros(a.size, dtype=complex)
        return self._carried(origin, velocity, pull, t)

    def kick(
        self, which: np.ndarray, t: Floats, change: np.ndarray | float, pull: np.ndarray | complex
    ) -> None:
        """Change these discs' velocities at time t, and give them a new pull from then on."""
        more_pull = pull - self._pull[which]
        self._origin[which] += (more_pull * t / 2 - change) * t
        self._velocity[which] += change - more_pull * t
        self._pull[which], self.clock[which] = pull, t

    def _carried(
        self, origin: np.ndarray, velocity: np.ndarray, pull: np.ndarray, t: Floats | float
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        if not self._curved:
            return origin + velocity * t, velocity, pull
        gained = pull * t
        return origin + (velocity + gained / 2) * t, velocity + gained, pull
