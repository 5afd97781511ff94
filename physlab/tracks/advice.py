"""Messages that know which settings they name, so that a view can name its own controls instead."""

from collections.abc import Callable
from typing import NamedTuple, Self


class Setting(NamedTuple):
    """An argument of `read_track`, `read_video` or `fit_flight`, and the value to give it if we know one."""

    name: str
    value: float | bool | None = None

    def __str__(self) -> str:
        return f"{self.name}={'' if self.value is None else self.value}"


class Advice(str):
    """Text for a Python caller. As an error's message or a warning, it keeps the parts that it was made of."""

    parts: tuple[str | Setting, ...]

    def __new__(cls, *parts: str | Setting) -> Self:
        advice = super().__new__(cls, "".join(map(str, parts)))
        advice.parts = parts
        return advice


def worded(message: str, name: Callable[[Setting], str]) -> str:
    """The message, with each setting in it as `name` calls it."""
    parts = message.parts if isinstance(message, Advice) else [message]
    return "".join(name(part) if isinstance(part, Setting) else part for part in parts)
