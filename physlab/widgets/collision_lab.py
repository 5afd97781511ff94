"""Balls to drag and collide, with their momentum and energy, for lesson 03."""

import copy
import math
from typing import Any

import numpy as np

from ..checks import Floats
from ..collisions import totals
from ..collisions.world import World
from ..rules.table_scenes import SCENES, TABLE
from .base import palette, scenery
from .base.controls import choice, slider, switch
from .base.live import LiveCanvas
from .base.screen import Screen, round_up

_ARROW_SECONDS = 0.4  # an arrow is as long as the ball travels in this time
_TOP_SPEED = 5
_LISTED = 5
_RAIL = 0.12
_HEADER = [
    "Ball",
    "m (kg)",
    "x (m)",
    "y (m)",
    "vx (m/s)",
    "vy (m/s)",
    "px (kg·m/s)",
    "py (kg·m/s)",
    "energy (J)",
]


class CollisionLab(LiveCanvas):
    """A table of balls. Controls: scene, restitution, first_mass, other_mass, slow_motion."""

    _first = (
        *("scene", "first_mass", "restitution", "play", "replay", "reset"),
        *("Total momentum (kg·m/s)", "Kinetic energy"),
    )

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            {
                "scene": choice("Scene", SCENES, "head-on"),
                "restitution": slider("Restitution e", 1, 0, 1, 0.05, 2),
                "first_mass": slider("Mass of ball 1 (kg)", 1, 0.1, 10, 0.1, 1),
                "other_mass": slider("Other masses (kg)", 1, 0.1, 10, 0.1, 1),
                "slow_motion": switch("Slow motion (one fifth)"),
            },
            "Balls with velocity arrows, their momentum tip to tail, and a graph of kinetic energy.",
            hint="Drag a ball or its arrow's knob. Replay runs your set-up again.",
            arrows_move_pointer=True,
            buttons=["play", "step", "replay", "reset"],
        )
        self._set_up: World
        self._restart()
        self._lay_out(settings)

    def _restart(self) -> None:
        self.world = SCENES[self.controls["scene"].value]()
        self._capped = False
        self._momentum_reach = 0.0
        self._apply_controls()
        self._drop(None)

    def _follow(self, name: str) -> None:
        if name == "scene":
            self._start_again()
        self._apply_controls()

    def _apply_controls(self) -> None:
        world = self.world
        world.restitution, world.masses[0], world.masses[1:] = self._values(
            "restitution", "first_mass", "other_mass"
        )
        self._screen.dt = (0.2 if self.controls["slow_motion"].value else 1) / self._ticks_per_second

    def _act(self, action: str) -> None:
        if action == "replay":
            set_up = self._set_up
            self._start_again()
            self.world, self._set_up = copy.deepcopy(set_up), set_up
            self._apply_controls()
        super()._act(action)

    def _pose(self) -> None:
        self.world = copy.deepcopy(self.world)
        self._plot_energy()
        for _ in range(100):
            self._advance()

    def _advance(self) -> None:
        if not self._dragged:
            super()._advance()

    def _tick(self) -> None:
        self._capped = self.world.step(self._screen.dt).capped
        self._plot_energy()

    def _plot_energy(self) -> None:
        self._screen.graph("Kinetic energy (J)", totals.kinetic_energies(self.world).sum(), palette.ENERGY)

    def _arrows(self) -> tuple[Floats, Floats]:
        """Tails and tips. An arrow starts at its ball's rim, so that a still ball has a knob too."""
        world = self.world
        speeds = np.hypot(*world.velocities.T)[:, None]
        heading = np.where(speeds > 1e-9, world.velocities / np.maximum(speeds, 1e-9), (0, 1))
        tails = world.positions + heading * world.radii[:, None]
        return tails, tails + _ARROW_SECONDS * world.velocities

    def _drag(self, handle: tuple[str, int], x: float, y: float) -> None:
        (kind, ball), world = handle, self.world
        radius = world.radii[ball]
        if kind == "ball":
            world.positions[ball] = np.clip((x, y), radius, np.subtract(TABLE, radius))
        else:
            offset = (x, y) - world.positions[ball]
            speed = np.clip((math.hypot(*offset) - radius) / _ARROW_SECONDS, 0, _TOP_SPEED)
            world.velocities[ball] = offset * speed / max(math.hypot(*offset), radius)
            self._momentum_reach = 0

    def _drop(self, handle: Any) -> None:
        self._set_up = copy.deepcopy(self.world)

    def _draw(self, screen: Screen) -> None:
        world = self.world
        momenta, kinetic, centre = (
            totals.momenta(world),
            totals.kinetic_energies(world),
            totals.centre_of_mass(world),
        )
        screen.limits, screen.background = (-_RAIL, -_RAIL, TABLE[0] + _RAIL, TABLE[1] + _RAIL), "#8A5A33"
        screen.rect((0, 0), TABLE, "#DCEFD9")
        marks = [(x, y) for x in (1, 2, 3) for y in (-_RAIL / 2, TABLE[1] + _RAIL / 2)]
        screen.circle(
            marks + [(x, y) for y in (1, 2) for x in (-_RAIL / 2, TABLE[0] + _RAIL / 2)], 0.02, "white"
        )
        screen.text((0.06, 0.12), "4 m × 2.5 m, from above", align="left")
        self._draw_balls(screen)
        for arm in np.array([(0.05, 0.05), (0.05, -0.05)]):
            screen.line([centre - arm, centre + arm], palette.INK)
        self._draw_momenta(screen, momenta)
        self._plot_energy()
        numbers = np.column_stack([world.masses, world.positions, world.velocities, momenta, kinetic])
        rows = ([str(n), *map("{:z.3f}".format, row)] for n, row in enumerate(numbers[:_LISTED], 1))
        screen.table = [_HEADER, *rows]
        screen.readout("Time", f"{screen.time:.3f} s" + (" (too busy: running slow)" if self._capped else ""))
        screen.readout("Total momentum (kg·m/s)", ", ".join(map("{:z.3f}".format, momenta.sum(axis=0))))
        screen.readout("Kinetic energy", f"{kinetic.sum():.3f} J")
        screen.readout("Centre of mass × (m)", ", ".join(map("{:z.3f}".format, centre)))

    def _draw_balls(self, screen: Screen) -> None:
        world, (tails, tips) = self.world, self._arrows()
        screen.circle(world.positions[1:], world.radii[1:], palette.OTHER)
        screen.circle(world.positions[0], world.radii[0], palette.SUBJECT)
        screen.arrow(tails, tips - tails, palette.VELOCITY)
        knobs = np.minimum(world.radii / 3, 8 * screen.pixel)
        screen.circle(tips, knobs, "#ffffffaa")
        screen.circle(tips, knobs, palette.VELOCITY, fill=False)
        for ball, (place, tip) in enumerate(zip(world.positions, tips, strict=True)):
            screen.handle(("ball", ball), place, world.radii[ball])
            screen.handle(("tip", ball), tip)
            if ball < _LISTED:
                screen.text(place, ball + 1, palette.INK if ball else "white")

    def _draw_momenta(self, screen: Screen, momenta: Floats) -> None:
        tips = momenta.cumsum(axis=0)
        # Centred on the total, which only the walls can change.
        middle = tips[-1] / 2
        needed = (abs(np.vstack([(0, 0), tips]) - middle) * (1, 2)).max()
        self._momentum_reach = max(self._momentum_reach, round_up(1.2 * needed))
        scenery.momenta(screen, "Momentum, tip to tail (total dashed)", momenta, middle, self._momentum_reach)
