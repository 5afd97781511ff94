"""Balls to drag and collide, with their momentum and energy, for lesson 03."""

import math
from collections import deque
from typing import Any

import numpy as np

from ..checks import Floats
from ..collisions import totals
from ..games.table_scenes import SCENES, TABLE
from .base import palette
from .base.controls import choice, slider, switch
from .base.figure import fixed
from .base.live import LiveCanvas
from .base.scene import INK, Panel, Scene, Shapes, history_graph, round_up

_ARROW_SECONDS = 0.4  # an arrow is as long as the ball travels in this time
_TOP_SPEED = 5
_GRIP = 0.11  # how near the pointer must be to an arrow's tip
_LISTED = 5


class CollisionLab(LiveCanvas):
    """A table of balls. Controls: scene, restitution, first_mass, other_mass, slow_motion."""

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
            hint="Drag a ball or its green handle (keys: arrows, holding Space).",
            arrows_move_pointer=True,
        )
        self._restart()
        self._lay_out(settings)

    def _restart(self) -> None:
        self.world = SCENES[self.controls["scene"].value]()
        self._time = 0.0
        self._held: tuple[str, int, Floats] | None = None
        self._capped = False
        self._apply_controls()
        self._energies = deque([(0.0, totals.kinetic_energies(self.world).sum())], maxlen=300)
        self._momentum_reach = 0.0

    def _follow(self, name: str) -> None:
        if name == "scene":
            self._restart()
        self._apply_controls()

    def _apply_controls(self) -> None:
        self.world.restitution, self.world.masses[0], self.world.masses[1:] = self._values(
            "restitution", "first_mass", "other_mass"
        )

    def _tick(self) -> None:
        if self._held:
            return
        dt = (0.2 if self.controls["slow_motion"].value else 1) / self._ticks_per_second
        self._capped = self.world.step(dt).capped
        self._time += dt
        if self._time - self._energies[-1][0] > 0.016:
            self._energies.append((self._time, totals.kinetic_energies(self.world).sum()))

    def _arrows(self) -> tuple[Floats, Floats]:
        """Tails and tips. An arrow starts at its ball's rim, so that a still ball has a handle too."""
        world = self.world
        speeds = np.hypot(*world.velocities.T)[:, None]
        heading = np.where(speeds > 1e-9, world.velocities / np.maximum(speeds, 1e-9), (0, 1))
        tails = world.positions + heading * world.radii[:, None]
        return tails, tails + _ARROW_SECONDS * world.velocities

    def _pointer_changed(self, was_pressed: bool) -> None:
        if self._pointer is not None and self._pressed and not was_pressed:
            self._held = self._grab(self._pointer)
        elif self._pointer is not None and self._held:
            self._drag(self._pointer, *self._held)
        if not self._pressed:
            self._held = None

    def _grab(self, pointer: Floats) -> tuple[str, int, Floats] | None:
        """The nearest handle or ball within reach, and where on it the pointer is."""
        options = [
            (math.dist(place, pointer), kind, ball, place - pointer)
            for kind, places, reaches in [
                ("tip", self._arrows()[1], np.full_like(self.world.radii, _GRIP)),
                ("ball", self.world.positions, self.world.radii),
            ]
            for ball, (place, reach) in enumerate(zip(places, reaches, strict=True))
            if math.dist(place, pointer) <= reach
        ]
        return min(options, key=lambda option: option[0])[1:] if options else None

    def _drag(self, pointer: Floats, kind: str, ball: int, grip: Floats) -> None:
        world, radius = self.world, self.world.radii[ball]
        if kind == "ball":
            world.positions[ball] = np.clip(pointer + grip, radius, np.subtract(TABLE, radius))
        else:
            offset = pointer + grip - world.positions[ball]
            speed = np.clip((math.hypot(*offset) - radius) / _ARROW_SECONDS, 0, _TOP_SPEED)
            world.velocities[ball] = offset * speed / max(math.hypot(*offset), radius)
            self._momentum_reach = 0

    def _scene(self) -> Scene:
        world = self.world
        momenta, kinetic = totals.momenta(world), totals.kinetic_energies(self.world)
        centre = totals.centre_of_mass(world)
        discs, (tails, tips) = np.column_stack([world.positions, world.radii]), self._arrows()
        listed = min(len(discs), _LISTED)
        shapes = [
            Shapes("circles", palette.OTHER, discs[1:]),
            Shapes("circles", palette.SUBJECT, discs[0]),
            Shapes("arrows", palette.VELOCITY, np.hstack([tails, tips - tails])),
            Shapes("circles", palette.VELOCITY, np.column_stack([tips, world.radii / 6])),
            Shapes("labels", INK, world.positions[:listed], [str(n + 1) for n in range(listed)]),
            *(
                Shapes("line", INK, [centre - arm, centre + arm])
                for arm in np.array([(0.05, 0.05), (0.05, -0.05)])
            ),
        ]
        numbers = np.column_stack([world.masses, world.positions, world.velocities, momenta, kinetic])
        table = [
            [
                "Ball",
                "m (kg)",
                "x (m)",
                "y (m)",
                "vx (m/s)",
                "vy (m/s)",
                "px (kg·m/s)",
                "py (kg·m/s)",
                "energy (J)",
            ],
            *([str(n + 1), *map(fixed, numbers[n])] for n in range(listed)),
        ]
        readouts = {
            "Time": f"{self._time:.3f} s" + (" (too busy: running slow)" if self._capped else ""),
            "Total momentum (kg·m/s)": ", ".join(map(fixed, momenta.sum(axis=0))),
            "Kinetic energy": f"{kinetic.sum():.3f} J",
            "Centre of mass × (m)": ", ".join(map(fixed, centre)),
        }
        energy = history_graph("Kinetic energy", "J", palette.ENERGY, self._energies)
        stage = Panel("A 4 m × 2.5 m table, from above", (0, 0, *TABLE), shapes)
        return Scene([stage, self._momentum_panel(momenta), energy], readouts, table)

    def _momentum_panel(self, momenta: Floats) -> Panel:
        tips = momenta.cumsum(axis=0)
        # Centred on the total, which only the walls can change.
        middle = tips[-1] / 2
        needed = (abs(np.vstack([(0, 0), tips]) - middle) * (1, 2)).max()
        reach = self._momentum_reach = max(self._momentum_reach, round_up(1.2 * needed))
        chain = np.hstack([tips - momenta, momenta])
        shapes = [
            Shapes("dashes", palette.IDEAL, np.array([(0, 0), tips[-1]]) - (0, reach / 14)),
            Shapes("arrows", palette.OTHER, chain[1:]),
            Shapes("arrows", palette.SUBJECT, chain[0]),
        ]
        corner = np.array([reach, reach / 2])
        return Panel("Momentum, tip to tail (total dashed)", (*(middle - corner), *(middle + corner)), shapes)
