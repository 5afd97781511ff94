"""What a student's code prints while a view runs it, which Jupyter would otherwise throw away."""

import contextlib
import io
import sys
import threading
from collections.abc import Iterator
from typing import TextIO

MOST_LINES = 8
_LONGEST_LINE = 200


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
        with contextlib.redirect_stdout(_Tap(self, sys.stdout)) as tap:
            try:
                yield
            finally:
                tap.thread = None


class _Tap(io.TextIOBase):
    """A kernel may run a cell in another thread meanwhile, and what that prints is its own."""

    def __init__(self, printed: Printed, stream: TextIO) -> None:
        self._printed, self._stream = printed, stream
        self.thread: int | None = threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self.thread:
            return self._stream.write(text)
        self._printed.add(text)
        return len(text)
