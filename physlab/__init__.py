"""The physics of 2D games: aiming, collisions and flight. SI units, y up, angles anticlockwise from +x."""

import importlib
from typing import TYPE_CHECKING, Any

from .aiming import aim_corrected, aim_octagon, aim_sqrt, aim_trig, octagon_error
from .collisions.broad_phase import overlapping_pairs
from .collisions.contact import Circle, Contact, collide, collide_point
from .collisions.hits import Hits
from .collisions.impacts import time_of_impact
from .collisions.wall import Wall
from .collisions.world import World
from .flight.bodies import BODIES, EARTH, WORLDS, Body, Environment, air_density, drag_factor
from .flight.cache import TrajectoryCache
from .flight.pool import Landings, ProjectilePool
from .flight.solvers import best_angle, launch_angles, lead_target
from .flight.steppers import step_article_faulty, step_euler, step_rk4, step_semi_implicit
from .flight.trajectory import Trajectory, launch
from .rules.bumpers import BumperGame, article_kick, true_bounce
from .rules.cannon import CannonGame

if TYPE_CHECKING:
    from .tracks.collision import fit_collision
    from .tracks.fitting import Fit, fit_flight
    from .tracks.tables.reading import read_track
    from .tracks.track import Track, simulated_track
    from .tracks.video.simulated import simulated_video
    from .tracks.video.video import Video, read_video

# Measuring takes as long to import as all the rest, and a game never uses it.
_LOADED_ON_USE = {
    "Fit": ".tracks.fitting",
    "fit_collision": ".tracks.collision",
    "fit_flight": ".tracks.fitting",
    "read_track": ".tracks.tables.reading",
    "Track": ".tracks.track",
    "simulated_track": ".tracks.track",
    "simulated_video": ".tracks.video.simulated",
    "Video": ".tracks.video.video",
    "read_video": ".tracks.video.video",
}

__all__ = [
    "BODIES",
    "EARTH",
    "WORLDS",
    "Body",
    "BumperGame",
    "CannonGame",
    "Circle",
    "Contact",
    "Environment",
    "Fit",
    "Hits",
    "Landings",
    "ProjectilePool",
    "Track",
    "Trajectory",
    "TrajectoryCache",
    "Video",
    "Wall",
    "World",
    "aim_corrected",
    "aim_octagon",
    "aim_sqrt",
    "aim_trig",
    "air_density",
    "article_kick",
    "best_angle",
    "collide",
    "collide_point",
    "drag_factor",
    "fit_collision",
    "fit_flight",
    "launch",
    "launch_angles",
    "lead_target",
    "octagon_error",
    "overlapping_pairs",
    "read_track",
    "read_video",
    "simulated_track",
    "simulated_video",
    "step_article_faulty",
    "step_euler",
    "step_rk4",
    "step_semi_implicit",
    "time_of_impact",
    "true_bounce",
]


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_LOADED_ON_USE[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LOADED_ON_USE})
