"""The files of the front end."""

from collections.abc import Sequence
from importlib import resources

FRONT_END = [
    *("common.js", "dom.js", "paint.js", "input.js", "keypad.js", "sound.js"),
    *("controls.js", "files.js", "progress.js", "sharing.js", "page.js", "live.js"),
]
WORKER = ["downloads.js", "storage.js", "shrink.js", "films.js", "python.js"]


def joined(names: Sequence[str]) -> str:
    folder = resources.files("physlab.widgets") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
