"""`play`: a game of one's own, a World or some flights, in a View."""

import inspect
import reprlib
from typing import Any

from ...collisions.world import World
from ...flight.trajectory import Trajectory
from ..view.view import View
from .flights import Flights
from .game import Game
from .world import Discs


def play(game: Any, /, *flights: Trajectory, size: Any = None, hide: Any = (), **settings: Any) -> View:
    """Run a generator function that takes a screen, a World, or Trajectories.

    `size` is the picture's (width, height) in metres. A game's other keywords are passed on to it:
    a (low, high) range makes a slider, a list a drop-down, and a bool a switch.

    A game draws with screen.circle(center, radius), .line(points), .rect(corner, size), .arrow(tail, vector),
    .text(position, text) and .draw(world), each of which takes color=, and ends each frame with `yield`.
    screen.sprite(center, emoji, size) draws an emoji, .sound("coin") plays a sound, and setting
    .camera = (x, y) moves the picture. screen.readout(label, value) and .graph(label, value) show numbers.
    The game may read screen.dt, .time, .pointer, .pressed, .clicked, .keys, .tapped and .released.
    """
    if isinstance(game, list | tuple) and game and isinstance(game[0], Trajectory):
        game, flights = game[0], (*game[1:], *flights)
    if isinstance(game, Trajectory):
        return View(Flights([game, *flights], size), hide=hide, **settings)
    if flights:
        raise TypeError(
            f"play takes one game or one World, and its settings by name; got {flights[0]!r} as well"
        )
    if isinstance(game, World):
        return View(Discs(game, size), hide=hide, **settings)
    if game is None or inspect.isgenerator(game):
        name = getattr(game, "__name__", "game")
        raise TypeError(f"pass the function itself, with no brackets after it: play({name})")
    if not callable(game):
        is_track = type(game).__name__ == "Track"  # by name, since a game has no need to import measuring
        found = "a Track. To see one, use TrackLab(track)" if is_track else reprlib.repr(game)
        raise TypeError(f"play takes a function, a World or flights, got {found}")
    return View(Game(game, size, settings), hide=hide)
