"""A student's own game: a generator whose every `yield` ends a frame."""

import inspect
from collections.abc import Iterator
from typing import Any

from ..view.controls import GAME_BUTTONS, RESET_CONTROLS
from ..view.lab import Lab
from ..view.screen import Screen
from ..view.slips import explain_no_pointer, explain_pressed
from .options import limits_of, option


class Game(Lab):
    autoplay = reads_keys = is_game = True

    def __init__(self, game: Any, size: Any, settings: dict[str, Any]) -> None:
        self._game, self._name, self._given = game, getattr(game, "__name__", "game"), dict(settings)
        parameters = _parameters(game, settings)
        if size is not None and "size" in parameters and _is_for_the_game(size, parameters["size"]):
            self._given["size"], size = size, None
        self._limits, self._notice = limits_of((16, 9) if size is None else size), ""
        options = {
            name: option(name, value, parameters[name].default if name in parameters else None)
            for name, value in self._given.items()
        }
        self._options = {name: found for name, found in options.items() if found}
        self.controls = {name: found.control for name, found in self._options.items()}
        self.buttons = [button for button in GAME_BUTTONS if self.controls or button != RESET_CONTROLS]
        self.summary = f"A game: {getattr(game, '__name__', 'your own')}."
        self.hint = (inspect.getdoc(game) or "").partition("\n")[0][:200] if inspect.isfunction(game) else ""
        if size is not None and "size" in parameters:
            self._notice = (
                f"size={size!r} has set the picture's width and height. If it was meant for the game's own "
                "size, give that another name, such as radius."
            )

    @property
    def title(self) -> str:
        return self._name.replace("_", " ").strip().capitalize() or "Game"

    def description(self, screen: Screen) -> str:
        return " ".join([self.summary, *(text for group in screen.groups for text in group.texts[:5])][:6])

    def restart(self, screen: Screen) -> None:
        screen.limits, self.is_over = self._limits, True
        self._frames = self._begin(screen)
        self.tick(screen)

    def _begin(self, screen: Screen) -> Iterator[Any]:
        game, name = self._game, self._name
        where = f"\nin {name}, line {game.__code__.co_firstlineno}" if inspect.isfunction(game) else ""
        if not _parameters(game, {}):
            raise TypeError(f"{name} must take the screen, as in: def {name}(screen){where}")
        frames = None
        try:
            frames = game(
                screen, **self._given | {name: found.value() for name, found in self._options.items()}
            )
        except ValueError:
            if not screen.is_full:  # as a loop with no `yield` soon makes it
                raise
        if not inspect.isgenerator(frames):
            screen.wipe()
            raise TypeError(
                f"{name} has no `yield`. Put one at the end of its loop, to show each frame{where}"
            )
        return frames

    def tick(self, screen: Screen) -> None:
        last, self.is_over = screen.groups, True  # a generator that has returned or raised cannot go on
        screen.wipe()
        try:
            next(self._frames)
            self.is_over = False
        except StopIteration:
            if all(group.style.kind == "text" for group in screen.groups):
                screen.groups = last + screen.groups  # last words stand over the last frame
        except BaseException as error:
            if screen.gave_no_pointer:
                explain_no_pointer(error)
            explain_pressed(error)
            screen.groups = last or screen.groups
            raise

    def paint(self, screen: Screen) -> None:
        """The game has drawn already."""
        screen.notice = screen.keyboard.slip() or self._notice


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
