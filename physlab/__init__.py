"""The physics of 2D games: aiming, collisions and flight. SI units, y up, angles anticlockwise from +x."""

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
from .games.bumpers import BumperGame, article_kick, true_bounce
from .games.cannon import CannonGame
from .tracks.fitting import Fit, fit_flight
from .tracks.tables.reading import read_track
from .tracks.track import Track, simulated_track
from .tracks.video.simulated import simulated_video
from .tracks.video.video import Video, read_video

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
