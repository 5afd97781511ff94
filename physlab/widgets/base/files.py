"""Files to and from the reader's own computer, which on Binder is not where Python runs."""

import tempfile
from collections.abc import Callable
from typing import IO, Any

from .script import Script


class Download(Script):
    """A button. `file` gives a file's name and its text, or None while there is none."""

    def __init__(self, file: Callable[[], tuple[str, str] | None], label: str = "Download CSV") -> None:
        self._label = label
        super().__init__(
            ["download.js"], lambda request, _: self.tell({"id": request["id"], "file": file()}), label=label
        )

    def __repr__(self) -> str:
        return f"A button: {self._label}. Run its cell to use it."


class Upload(Script):
    """A file that is chosen, or dropped on the view. It comes in pieces, into a temporary file that has no name.

    `begin` gets its name. `receive` then gets that and the file, which it must close, or an error's message.
    """

    def __init__(
        self,
        label: str,
        limit: tuple[int, str],
        begin: Callable[[str], None],
        receive: Callable[[str, IO[bytes] | str], None],
    ) -> None:
        super().__init__(["upload.js"], self._take, label=label)
        (self._most_bytes, self._too_large), self._begin, self._receive = limit, begin, receive
        self._file: IO[bytes] | None = None
        self._id = None

    def _take(self, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        if not piece["start"]:
            self._id, self._file = piece["id"], None  # an unfinished one goes with its last reference
            self._begin(piece["name"])
        outcome = self._add(piece, b"".join(buffers)) if piece["id"] == self._id else ""
        try:
            if outcome:
                self._id = self._file = None
                self._receive(piece["name"], outcome)
        finally:
            self.tell({"id": piece["id"], "more": outcome is None})

    def _add(self, piece: dict[str, Any], content: bytes) -> IO[bytes] | str | None:
        """The whole file, or why it will not come, or None while there is more."""
        if piece["size"] > self._most_bytes:
            return self._too_large
        if piece["unreadable"]:
            return "the browser could not read it. Is it a folder, or still being copied?"
        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            self._file.write(content)
            self._file.flush()
        except OSError as error:
            return f"it could not be stored on the server ({error.strerror})"
        if self._file.tell() < piece["size"]:
            return None
        self._file.seek(0)
        return self._file
