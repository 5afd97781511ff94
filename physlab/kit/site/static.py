"""The site's own scripts, styles and templates."""

from importlib import resources


def static_text(name: str) -> str:
    return (resources.files("physlab.kit") / "static" / name).read_text(encoding="utf-8")
