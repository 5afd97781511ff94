"""Messages that know which settings and results they name, so that a lab can word them in its own way."""

from collections.abc import Callable
from typing import NamedTuple, Self


class Setting(NamedTuple):
    """An argument of `read_track`, `read_video` or `fit_flight`, and the value to give it if we know one."""

    name: str
    value: float | bool | None = None

    def __str__(self) -> str:
        return f"{self.name}={'' if self.value is None else self.value}"


class Measured(NamedTuple):
    """One of a `Fit`'s results, or a bound on it, as a message quotes it."""

    name: str
    text: str

    def __str__(self) -> str:
        return self.text


class Advice(str):
    """Text for a Python caller. As an error's message or a warning, it keeps the parts that it was made of."""

    parts: tuple[str | Setting | Measured, ...]

    def __new__(cls, *parts: str | Setting | Measured) -> Self:
        advice = super().__new__(cls, "".join(map(str, parts)))
        advice.parts = parts
        return advice


def worded(message: str, say: Callable[[Setting | Measured], str]) -> str:
    """The message, with each setting and result in it as `say` has it."""
    if not isinstance(message, Advice):
        return message
    return "".join(worded(part, say) if isinstance(part, str) else say(part) for part in message.parts)
