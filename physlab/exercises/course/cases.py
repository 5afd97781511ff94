"""Seeded inputs over a whole range, with its zeros, signs, axes and ends, and small and large sizes."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

ANY, POSITIVE, FROM_ZERO = (-1000, 1000), (0.001, 1000), (0, 1000)
SHARE = [0, 1, 0.5, 0.1, 0.25, 0.8, 0.93]
ANGLES_DEG = [0, 90, 180, -90, 270, 360, -180, *range(-345, 360, 30), 30, 60, 1, -0.5, 37, 89, 91.5]
_SIMPLE = [0, 0, 0, 1, 1, -1, -1, 2, -2, 3, -3, 4, -4, 5, -5]


class Spread:
    """Each input is drawn from a (low, high) range or from a list. `where` says which sets of them are fair.

    `also` lists telling cases that chance would miss.
    """

    def __init__(
        self,
        where: Callable[..., bool] = lambda **_: True,
        count: int = 500,
        also: Sequence[Sequence[Any]] = (),
        **inputs: Any,
    ) -> None:
        self.where, self.count, self.also, self.inputs = where, count, also, inputs

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self.draw(0, self.count)

    def draw(self, seed: int, count: int) -> Iterator[dict[str, Any]]:
        chance, seen = random.Random(seed), set()

        def cases() -> Iterator[Sequence[Any]]:
            yield from self.also
            yield from itertools.product(*map(_plainest, self.inputs.values()))
            for n in range(200 * count):
                # Small whole numbers meet the zeros, ties and axes. Some cases have them all shrunk or grown,
                # and in others some or all of the inputs go their own way.
                scale, wild = [(1, 0), (1, 0), (0.001, 0), (100, 0), (1, 0.4), (1, 1)][n % 6]
                yield tuple(_value(chance, span, scale, wild) for span in self.inputs.values())

        for values in cases():
            case = dict(zip(self.inputs, values, strict=True))
            if values not in seen and self.where(**case):
                seen.add(values)
                yield case
            if len(seen) == count:
                return


def _plainest(span: Any) -> list[Any]:
    return (
        span[:2] if isinstance(span, list) else [value for value in (0, 1, -1) if span[0] <= value <= span[1]]
    )


def _value(chance: random.Random, span: Any, scale: float, wild: float) -> Any:
    if isinstance(span, list):
        return chance.choice(span)
    low, high = span
    simple = [round(scale * value, 3) for value in _SIMPLE if low <= scale * value <= high]
    if simple and chance.random() >= wild:
        return chance.choice(simple)
    least, most = max(low, -high, 0) or 0.001, max(high, -low)
    size = float(f"{math.exp(chance.uniform(math.log(least), math.log(most))):.3g}")
    return -size if low < 0 and (high <= 0 or chance.random() < 0.5) else size
