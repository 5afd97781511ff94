"""Beginners' slips with a screen, each of which would otherwise be silent or be blamed on something else."""

import difflib
import functools
import inspect
from collections.abc import Callable
from numbers import Real
from typing import Any, TypeVar, cast

Call = TypeVar("Call", bound=Callable[..., None])


def no_such_attribute(screen: object, name: str) -> AttributeError:
    close = difflib.get_close_matches(name.lower(), [ours for ours in dir(screen) if ours[0] != "_"], 1, 0.75)
    advice = (
        f"Did you mean screen.{close[0]}?"
        if close
        else "help(play) lists what it has. Keep a value of your own in a plain variable"
    )
    return AttributeError(f"screen has no {name!r}. {advice}")


def explain_no_pointer(error: BaseException) -> None:
    """For an error in a frame in which the game was given a pointer of None."""
    if isinstance(error, TypeError | ValueError | AttributeError) and "None" in str(error):
        error.add_note(
            "Is it screen.pointer? That is None while no mouse or finger is on the picture, "
            "so use it only under `if screen.pointer:`"
        )


def explain_pressed(error: BaseException) -> None:
    if isinstance(error, TypeError) and "'bool'" in str(error) and "iterable" in str(error):
        error.add_note(
            "Is it screen.pressed? That is only True or False, for the mouse or a finger. "
            "The keys that are down are in screen.keys"
        )


def as_in(example: str) -> Callable[[Call], Call]:
    """If a drawing call fails by a value in the wrong place, say which, and show these arguments."""

    def decorate(call: Call) -> Call:
        @functools.wraps(call)
        def explained(screen: Any, *given: Any, **named: Any) -> None:
            try:
                call(screen, *given, **named)
            except (TypeError, ValueError) as error:
                if slip := _slip(
                    dict(zip(list(inspect.signature(call).parameters)[1:], given, strict=False))
                ):
                    raise type(error)(f"{slip}, as in screen.{call.__name__}({example})") from None
                raise

        return cast(Call, explained)

    return decorate


def _slip(given: dict[str, Any]) -> str:
    name, first = next(iter(given.items()), ("", None))
    if name == "points" and (isinstance(first, Real) or _is_point(first)):
        return "points must be one list of all the points"
    if isinstance(first, Real):
        return f"{name} must be a pair (x, y) in brackets of its own"
    if isinstance(first, str):
        return f"{name} must come first"
    if isinstance(given.get("size"), Real) and name == "corner":
        return "size must be a pair (width, height) in brackets of its own"
    if isinstance(given.get("color"), Real):
        return f"{given['color']} stands in the colour's place: any other setting needs its name"
    return ""


def _is_point(value: Any) -> bool:
    return hasattr(value, "__len__") and len(value) == 2 and all(isinstance(part, Real) for part in value)
