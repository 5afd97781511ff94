"""A student's own game: a generator whose every `yield` ends a frame."""

import dis
import inspect
import reprlib
import types
from collections.abc import Iterator
from typing import Any

from ..base.live import LiveCanvas
from .options import limits_of, option


class GameView(LiveCanvas):
    _has_fixed_readouts = False

    def __init__(self, game: Any, size: Any, settings: dict[str, Any]) -> None:
        self._game, self._limits = game, limits_of((16, 9) if size is None else size)
        self._given = {name: value for name, value in settings.items() if name != "hide"}
        parameters = _parameters(game, self._given)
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
        )
        self._lay_out({"hide": settings["hide"]} if "hide" in settings else {})

    def _follow(self, name: str) -> None:
        self._start_again()

    def _act(self, action: str) -> None:
        if action in ("resume", "step") and (self._error or self._ended):
            action = "reset"  # a generator cannot go on
        super()._act(action)

    def _restart(self) -> None:
        self._screen.limits, self._notice = self._limits, ""
        self._frames = self._begin()
        self._tick()

    def _begin(self) -> Iterator[Any]:
        game = self._game
        if not callable(game):
            called = game is None or inspect.isgenerator(game)
            name = getattr(game, "__name__", "game")
            advice = f"pass the function itself, with no brackets after it: play({name})"
            raise TypeError(
                advice if called else f"play takes a function, a World or flights, got {reprlib.repr(game)}"
            )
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
    if not callable(game):
        return {}
    parameters = dict(inspect.signature(game).parameters)
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any and (unknown := [name for name in settings if name not in list(parameters)[1:]]):
        name = getattr(game, "__name__", "game")
        raise TypeError(
            f"{name} has no setting {unknown[0]!r}: add it, as in def {name}(screen, {unknown[0]})"
        )
    return parameters


def _may_hand_on(game: types.FunctionType) -> bool:
    """Could it return another function's frames? With a loop of its own, calling it to find out may never end."""
    return not any("BACKWARD" in instruction.opname for instruction in dis.get_instructions(game))
