"""A file from the reader's own computer, which on Binder is not where Python runs."""

import tempfile
from collections.abc import Mapping
from typing import IO, Any

from .lab import Lab, Upload


class Incoming:
    """It comes in pieces, into a temporary file that has no name."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._file: IO[bytes] | None = None
        self._id = None

    @property
    def _upload(self) -> Upload:
        assert self._lab.upload is not None
        return self._lab.upload

    def take(self, piece: Mapping[str, Any], content: bytes) -> bool:
        """Returns whether it wants the next piece."""
        if not piece["start"]:
            self._id, self._file = piece["id"], None  # an unfinished one goes with its last reference
        if piece["id"] != self._id:
            return False
        if piece["size"] > self._upload.most_bytes:
            self._lab.receive(piece["name"], self._upload.too_large)
        elif "address" in piece:
            self._lab.receive_address(piece["name"], piece["address"])
        elif outcome := self._add(piece, content):
            self._id = self._file = None
            self._lab.receive(piece["name"], outcome)
        else:
            return True
        return False

    def _add(self, piece: Mapping[str, Any], content: bytes) -> IO[bytes] | str | None:
        """The whole file, or why it will not come, or None while there is more."""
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
