"""The JavaScript and CSS that the views send to the browser."""

from importlib import resources


def static(*names: str) -> str:
    """These files of the static folder, joined, since anywidget loads one module."""
    folder = resources.files("physlab.widgets") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
