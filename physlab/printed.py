"""What a student's code prints while a view or a check runs it, which would otherwise be lost or repeated."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Any, TextIO

MOST_LINES = 8
_LONGEST_LINE = 200
_catcher: ContextVar["Printed | None"] = ContextVar("catcher", default=None)


class Printed:
    def __init__(self) -> None:
        self._lines = [""]

    def __str__(self) -> str:
        return "\n".join(self._lines).rstrip("\n")

    def add(self, text: str) -> None:
        lines = (self._lines.pop() + text).rsplit("\n", MOST_LINES + 1)
        self._lines = [line[:_LONGEST_LINE] for line in self._lines + lines][-MOST_LINES - 1 :]

    @contextlib.contextmanager
    def catching(self) -> Iterator[None]:
        """Take what this thread prints. A kernel may be running a cell in another, and that prints as usual."""
        if sys.stdout is not None and not isinstance(sys.stdout, _Tap):
            sys.stdout = _Tap(sys.stdout)  # for good: two threads could not both put the old one back
        token = _catcher.set(self)
        try:
            yield
        finally:
            _catcher.reset(token)


class _Tap:
    """In all else it is the stream that it stands for, whose own methods Jupyter needs to find a cell."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if (printed := _catcher.get()) is None:
            return self._stream.write(text)
        printed.add(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        if _catcher.get() is None:
            self._stream.flush()
