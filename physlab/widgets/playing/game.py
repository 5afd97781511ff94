"""A student's own game: a generator whose every `yield` ends a frame."""

import dis
import inspect
import types
from collections.abc import Iterator
from typing import Any

from ..base.live import LiveCanvas
from .options import limits_of, option


class GameView(LiveCanvas):
    _has_fixed_readouts = False

    def __init__(self, game: Any, size: Any, settings: dict[str, Any]) -> None:
        self._given = {name: value for name, value in settings.items() if name != "hide"}
        parameters = _parameters(game, self._given)
        if size is not None and "size" in parameters and _is_for_the_game(size, parameters["size"]):
            self._given["size"], size = size, None
        self._game, self._limits = game, limits_of((16, 9) if size is None else size)
        code = getattr(game, "__code__", None)
        options = {
            name: option(name, value, parameters[name].default if name in parameters else None)
            for name, value in self._given.items()
        }
        self._options = {name: found for name, found in options.items() if found}
        hint = (inspect.getdoc(game) or "").partition("\n")[0] if inspect.isfunction(game) else ""
        super().__init__(
            {name: found.control for name, found in self._options.items()},
            f"A game: {getattr(game, '__name__', 'your own')}.",
            hint=hint[:200],
            autoplay=True,
            sound="offered" if code and "sound" in code.co_names else "possible",
        )
        self._screen.keyboard.named = set(_texts_in(code))
        if size is not None and "size" in parameters:
            self._notice = (
                f"size={size!r} has set the picture's width and height. If it was meant for the game's own "
                "size, give that another name, such as radius."
            )
        self._lay_out({"hide": settings["hide"]} if "hide" in settings else {})

    def _follow(self, name: str) -> None:
        self._start_again()

    def _act(self, action: str) -> None:
        if action in ("resume", "step") and (self._error or self._ended):
            action = "reset"  # a generator cannot go on
        super()._act(action)

    def _restart(self) -> None:
        self._screen.limits = self._limits
        self._frames = self._begin()
        self._tick()

    def _begin(self) -> Iterator[Any]:
        game = self._game
        name = getattr(game, "__name__", "game")
        where = f"\nin {name}, line {game.__code__.co_firstlineno}" if inspect.isfunction(game) else ""
        no_yield = TypeError(
            f"{name} has no `yield`. Put one at the end of its loop, to show each frame{where}"
        )
        if inspect.isfunction(game) and not (inspect.isgeneratorfunction(game) or _may_hand_on(game)):
            raise no_yield
        if not _parameters(game, {}):
            raise TypeError(f"{name} must take the screen, as in: def {name}(screen){where}")
        frames = game(self._screen, **self._settings())
        if not inspect.isgenerator(frames):
            raise no_yield
        return frames

    def _tick(self) -> None:
        screen, last = self._screen, self._screen.groups
        screen.wipe()
        try:
            next(self._frames)
        except StopIteration:
            self._ended = True
            if all(group.style.kind == "text" for group in screen.groups):
                screen.groups = last + screen.groups  # last words stand over the last frame
        except BaseException:
            screen.groups = last or screen.groups
            raise

    def _paint(self) -> None:
        """The game has drawn already."""

    def _can_pose(self) -> bool:
        return False

    def _settings(self) -> dict[str, Any]:
        return self._given | {name: found.value() for name, found in self._options.items()}

    def _title(self) -> str:
        return getattr(self._game, "__name__", "game").replace("_", " ").strip().capitalize() or "Game"

    def _description(self) -> str:
        return " ".join(
            [self._summary, *(text for group in self._screen.groups for text in group.texts[:5])][:6]
        )


def _parameters(game: Any, settings: dict[str, Any]) -> dict[str, inspect.Parameter]:
    parameters = dict(inspect.signature(game).parameters)
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any and (unknown := [name for name in settings if name not in list(parameters)[1:]]):
        name = getattr(game, "__name__", "game")
        raise TypeError(
            f"{name} has no setting {unknown[0]!r}: add it, as in def {name}(screen, {unknown[0]})"
        )
    return parameters


def _is_for_the_game(size: Any, own: inspect.Parameter) -> bool:
    """Of a `size` that could be the game's own or the picture's."""
    try:
        limits_of(size)
    except (TypeError, ValueError):
        return True
    return own.default is own.empty


def _texts_in(part: Any) -> Iterator[str]:
    """The strings that are written in some code."""
    if isinstance(part, str):
        yield part
    for inner in part if isinstance(part, tuple | frozenset) else getattr(part, "co_consts", ()):
        yield from _texts_in(inner)


def _may_hand_on(game: types.FunctionType) -> bool:
    """Could it return another function's frames? With a loop of its own, calling it to find out may never end."""
    return not any("BACKWARD" in instruction.opname for instruction in dis.get_instructions(game))
