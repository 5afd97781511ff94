"""Files to and from the reader's own computer, which on Binder is not where Python runs."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ...tracks.tables.sources import MOST_BYTES
from .static import static


class _FileWidget(anywidget.AnyWidget):
    _esm = static("files.js")
    most_bytes = traitlets.Int(0).tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)


def download_button(table: Callable[[], tuple[str, str]]) -> _FileWidget:
    """`table` gives a file's name and its text."""
    widget = _FileWidget()
    widget.on_msg(
        lambda _, request, __: widget.send(
            {"id": request["id"], "file": None if widget.disabled else table()}
        )
    )
    return widget


def upload_input(receive: Callable[[str, bytes | None], None]) -> _FileWidget:
    """`receive` gets the file's name and its bytes, or None for a file that is too large to send."""
    widget, content = _FileWidget(most_bytes=MOST_BYTES), bytearray()

    def add_piece(_: Any, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        content[piece["start"] :] = b"".join(buffers)
        if piece["last"]:
            receive(piece["name"], bytes(content) if piece["size"] <= MOST_BYTES else None)
            content.clear()

    widget.on_msg(add_piece)
    return widget
