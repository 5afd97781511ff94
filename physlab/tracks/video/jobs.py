"""Long work as a generator, which whoever runs it can show, pause for a browser's decoder, or cancel."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")
CANNOT_WAIT = (
    "a browser decodes this film for the lab alone, since a cell cannot wait for its pictures. Use the lab's "
    "track and fit, or install physlab"
)


class NotYet(Exception):
    """The browser is at work on it, and can go on only while Python is idle."""


class Progress(NamedTuple):
    doing: str
    share: float | None = None  # from 0 to 1, if that is known
    is_waiting: bool = False


Job = Generator[Progress, None, T]


def patiently(get: Callable[[], T], progress: Progress) -> Job[T]:
    """`get` may be called many times, so it must change nothing."""
    yield progress
    while True:
        try:
            return get()
        except NotYet:
            yield progress._replace(is_waiting=True)


def at_once(job: Job[T]) -> T:
    try:
        while not next(job).is_waiting:
            pass
    except StopIteration as end:
        return end.value
    raise RuntimeError(CANNOT_WAIT)
