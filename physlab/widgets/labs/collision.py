"""Balls to drag and collide, with their momentum and energy, for lesson 03."""

import copy
import functools
import math

import numpy as np

from ...checks import Floats
from ...collisions import totals
from ...rules.table_scenes import SCENES, TABLE, have_gone, meeting_balls, time_to_hit
from ..view import palette
from ..view.controls import PLAY, RESET_CONTROLS, STEP, Button, Choice, Readout, Slider, Switch
from ..view.lab import Lab
from ..view.screen import Screen
from .parts import scenery
from .parts.hit_table import ENERGY, MASSES, MOMENTUM, MOST_LISTED, VELOCITIES, Hit, Moment, table_now

_ARROW_SECONDS = 0.4  # an arrow is as long as the ball travels in this time
_TOP_SPEED = 5
_SPEED_STEP = 0.05
_RAIL = 0.08
_MARK_PIXELS = 8  # the radius of a knob, and of the cross
_SIDES = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])  # of a ball, from the best for its number


class CollisionLab(Lab):
    """A table of balls. `world` is its `World`."""

    summary = "Balls with velocity arrows, their momentum tip to tail, and a graph of kinetic energy."
    hint = "Drag a ball or its arrow's knob. Replay runs your set-up again."
    scene = Choice("Scene", "head-on", list(SCENES), restarts=True)
    restitution = Slider("Restitution e", 1, 0, 1, 0.05)
    first_mass = Slider("Mass of ball 1 (kg)", 1, 0.1, 10, 0.1, restarts=True)
    other_mass = Slider("Other masses (kg)", 1, 0.1, 10, 0.1, more=True, restarts=True)
    first_velocity = Slider(
        "vx of ball 1 (m/s)", 1, -_TOP_SPEED, _TOP_SPEED, _SPEED_STEP, more=True, restarts=True
    )
    other_velocity = Slider(
        "vx of ball 2 (m/s)", 0, -_TOP_SPEED, _TOP_SPEED, _SPEED_STEP, more=True, restarts=True
    )
    walls = Switch("Walls", True, more=True, restarts=True)
    pause_at_hit = Switch("Pause at each hit", more=True)
    slow_motion = Switch("Slow motion (one fifth)", more=True)
    readouts = (
        Readout("Time", more=True),
        Readout(MOMENTUM, label="Momentum x, y (kg·m/s)"),
        Readout(ENERGY),
        Readout("Centre of mass × (m)", more=True, label="Centre of mass (the cross): x, y (m)"),
    )
    buttons = (
        PLAY,
        Button("Replay", "start_again", "b", restarts=True, clock="play"),
        Button("Reset", "lay_out_scene", "r", restarts=True),
        STEP._replace(more=True),
        RESET_CONTROLS._replace(more=True),
    )
    shares = ["world"]
    poses = True

    def __init__(self) -> None:
        # Not at import, since every page would then build the scenes and load NumPy's random numbers.
        self.controls["scene"].presets = {
            name: dict(zip(VELOCITIES, scene().velocities[:2, 0].tolist(), strict=True))
            for name, scene in SCENES.items()
        }
        self.reset()

    def reset(self) -> None:
        super().reset()
        self._chosen = [self.first_velocity, self.other_velocity]  # which outlast a drag
        self.lay_out_scene()

    def lay_out_scene(self) -> None:
        self._set_up = SCENES[self.scene]()
        self._set_up.velocities[:2, 0] = self.first_velocity, self.other_velocity = self._chosen

    def restart(self, screen: Screen) -> None:
        self.world = copy.deepcopy(self._set_up)
        self._time, self._reach = 0.0, np.zeros(2)
        self._hit: Hit | None = None
        self._capped = self._is_paused = False
        self._apply_controls()

    def changed(self, name: str) -> None:
        if name == "scene":
            self._chosen = [self.first_velocity, self.other_velocity]
            self.lay_out_scene()
        elif name in VELOCITIES:
            ball = VELOCITIES.index(name)
            self._set_up.velocities[ball, 0] = self._chosen[ball] = self.controls[name].value
        self._apply_controls()

    def _apply_controls(self) -> None:
        world = self.world
        world.restitution, world.size = self.restitution, TABLE if self.walls else None
        world.masses[0], world.masses[1:] = self.first_mass, self.other_mass

    def resume(self) -> None:
        self._is_paused = False

    def is_halted(self) -> bool:
        return self._is_paused

    def pose(self, screen: Screen) -> None:
        for _ in range(100):
            self.tick(screen)
            if self._is_paused or self.is_over:
                break

    def tick(self, screen: Screen) -> None:
        if not screen.dragged:
            self._step(screen.dt * (0.2 if self.slow_motion else 1))
        self._plot_energy(screen)

    def _step(self, dt: float) -> None:
        world, before = self.world, Moment.of(self.world)
        dt = time_to_hit(world, dt) if self.pause_at_hit else dt
        hits = world.step(dt)
        if balls := meeting_balls(hits):
            met_a_rail = any(hit.disc in balls for hit in hits.at_walls)
            self._hit = Hit(
                self._hit.number + 1 if self._hit else 1, balls, before, Moment.of(world), met_a_rail
            )
        self._time, self._capped = self._time + dt, hits.capped
        self._is_paused, self.is_over = self.pause_at_hit and bool(balls), have_gone(world)

    def _plot_energy(self, screen: Screen) -> None:
        screen.time = self._time
        screen.graph("Kinetic energy (J)", totals.kinetic_energies(self.world).sum(), palette.ENERGY)

    def _move_ball(self, ball: int, x: float, y: float) -> None:
        radius = self.world.radii[ball]
        self.world.positions[ball] = np.clip((x, y), radius, np.subtract(TABLE, radius))

    def _pull_arrow(self, ball: int, x: float, y: float) -> None:
        offset, radius = (x, y) - self.world.positions[ball], self.world.radii[ball]
        speed = np.clip((math.hypot(*offset) - radius) / _ARROW_SECONDS, 0, _TOP_SPEED)
        velocity = offset * speed / max(math.hypot(*offset), radius)
        self.world.velocities[ball] = _SPEED_STEP * (velocity / _SPEED_STEP).round()
        self._reach = np.zeros(2)

    def let_go(self) -> None:
        self._set_up, self.is_over = copy.deepcopy(self.world), False
        self.first_velocity, self.other_velocity = self.world.velocities[:2, 0]

    def draw(self, screen: Screen) -> None:
        world, momenta, centre = self.world, totals.momenta(self.world), totals.centre_of_mass(self.world)
        screen.limits, screen.background = (-_RAIL, -_RAIL, TABLE[0] + _RAIL, TABLE[1] + _RAIL), "#DCEFD9"
        screen.axis_labels, screen.side = ("x (m)", "y (m), from above"), 0.38
        if self.walls:
            _draw_rails(screen)
        self._draw_balls(screen, centre)
        self._key_masses(screen)
        self._draw_momenta(screen, momenta)
        self._plot_energy(screen)
        self._fill_tables(screen, momenta.sum(axis=0)[0])
        screen.notice = "They have left the picture. Press Replay." if self.is_over else ""
        screen.readouts = {
            "Time": f"{self._time:.3f} s" + (" (too busy: running slow)" if self._capped else ""),
            MOMENTUM: ", ".join(map("{:z.3f}".format, momenta.sum(axis=0))),
            ENERGY: f"{totals.kinetic_energies(world).sum():.3f} J",
            "Centre of mass × (m)": ", ".join(map("{:z.3f}".format, centre)),
        }

    def _fill_tables(self, screen: Screen, momentum: float) -> None:
        """A hidden velocity is the question until its ball has been hit."""
        hit, unknown = self._hit, [ball for ball, name in enumerate(VELOCITIES) if not screen.shows(name)]
        still_unknown = [ball for ball in unknown if not hit or ball not in hit.balls]
        screen.tables = [*([hit.table(unknown)] if hit else []), table_now(self.world, still_unknown)]
        # A setting that is left as it comes is no secret.
        given = {name: self.controls[name].value for name in (*MASSES, *VELOCITIES)}
        given = {name: value for name, value in given.items() if value != getattr(type(self), name).value}
        screen.hidden.same_as = {
            MOMENTUM: [name for name in given if abs(abs(given[name]) - abs(momentum)) < 1e-3]
        }

    def _draw_balls(self, screen: Screen, centre: Floats) -> None:
        world = self.world
        screen.circle(world.positions[1:], world.radii[1:], palette.OTHER)
        screen.circle(world.positions[0], world.radii[0], palette.SUBJECT)
        # An arrow starts at its ball's rim, so that a still ball has a knob too.
        speeds = np.hypot(*world.velocities.T)[:, None]
        heading = np.where(speeds > 1e-9, world.velocities / np.maximum(speeds, 1e-9), (0, 1))
        tails = world.positions + heading * world.radii[:, None]
        tips = tails + _ARROW_SECONDS * world.velocities
        knobs = np.minimum(world.radii / 3, _MARK_PIXELS * screen.pixel)
        screen.arrow(tails, tips - tails, palette.VELOCITY)
        for ball, (place, tip, knob) in enumerate(zip(world.positions, tips, knobs, strict=True)):
            screen.handle(("ball", ball), place, functools.partial(self._move_ball, ball), world.radii[ball])
            name = VELOCITIES[ball] if ball < len(VELOCITIES) else ("tip", ball)
            screen.handle(name, tip, functools.partial(self._pull_arrow, ball))
            if name in screen.handles:
                screen.circle(tip, knob, "#ffffffaa")
                screen.circle(tip, knob, palette.VELOCITY, fill=False)
        arms = np.array([(-1, -1), (1, 1), (0, 0), (-1, 1), (1, -1)]) * 6 * screen.pixel
        screen.line(centre + arms, "white", width=5)  # so that it shows on a ball
        screen.line(centre + arms, palette.INK)
        self._number_balls(screen, np.vstack([centre, *np.linspace(tails, tips, 20)]))

    def _number_balls(self, screen: Screen, marks: Floats) -> None:
        """Those that a table names. A number stands under its ball, unless a ball or one of `marks` is there."""
        world, line = self.world, screen.font * screen.pixel
        listed = self._hit.balls if self._hit and len(world.radii) > MOST_LISTED else range(len(world.radii))
        for ball in listed[:MOST_LISTED]:
            places = world.positions[ball] + (world.radii[ball] + 0.8 * line) * _SIDES
            to_balls = np.linalg.norm(places[:, None] - world.positions, axis=2) - world.radii
            to_marks = np.linalg.norm(places[:, None] - marks, axis=2) - _MARK_PIXELS * screen.pixel
            room = np.hstack([to_balls, to_marks]).min(axis=1)
            screen.text(places[np.minimum(room, 0.5 * line).argmax()], ball + 1)

    def _key_masses(self, screen: Screen) -> None:
        """On a ball, they would be in the way of its neighbour's arrow."""
        first, other = (
            f"{self.controls[name].value:.4g} kg" if screen.shows(name) else "? kg" for name in MASSES
        )
        others = f"ball 2: {other}" if len(self.world.radii) == 2 else f"the others: {other} each"
        screen.legend = [(f"● ball 1: {first}", palette.SUBJECT), (f"● {others}", "#9A6A00")]

    def _draw_momenta(self, screen: Screen, momenta: Floats) -> None:
        middle = momenta.sum(axis=0) / 2  # which only the walls can change
        self._reach = np.maximum(self._reach, scenery.momenta_reach(momenta, middle))
        scenery.momenta(screen, "Momentum, tip to tail (total dashed)", momenta, middle, self._reach)


def _draw_rails(screen: Screen) -> None:
    """They run on out of the picture, and leave the grid to be seen between them."""
    for corner, way in ((0, 0), -1), (TABLE, 1):
        for along in np.array([(0, 50), (50, 0)]):
            screen.rect(corner - along, 2 * along + way * along[::-1], "#8A5A33")
