"""The balls' velocities, momenta and energies, as a textbook sets them out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....checks import Floats
from ....collisions import totals
from ....collisions.world import World
from ...view.tables import Column, Table

MOMENTUM, ENERGY = "Total momentum (kg·m/s)", "Kinetic energy"
MASSES = "first_mass", "other_mass"
VELOCITIES = "first_velocity", "other_velocity"  # of the first two balls, along x
MOST_LISTED = 5


class Moment(NamedTuple):
    masses: Floats
    velocities: Floats
    amounts: Floats  # px, py and kinetic energy

    @classmethod
    def of(cls, world: World) -> "Moment":
        amounts = np.column_stack([totals.momenta(world), totals.kinetic_energies(world)])
        return cls(world.masses.copy(), world.velocities.copy(), amounts)


class Hit(NamedTuple):
    """The balls that met, just before and just after."""

    number: int
    balls: list[int]
    before: Moment
    after: Moment
    met_a_rail: bool

    def table(self, unknown: Sequence[int]) -> Table:
        """The `unknown` balls have hidden velocities."""
        caption = f"Hit {self.number}" + (", and a rail's push" if self.met_a_rail else "")
        rows = _rows("Before", self.before, self.balls, unknown) + _rows("After", self.after, self.balls, ())
        return Table(caption, _columns(rows), "simulated-hit.csv")


def table_now(world: World, unknown: Sequence[int]) -> Table:
    rows = _rows("Ball", Moment.of(world), list(range(len(world.masses))), unknown)
    x, y = ([*values, *[""] * (len(rows) - len(values))] for values in world.positions[:MOST_LISTED].T)
    names, *rest = _columns(rows)
    columns = [names, Column("x (m)", x, "z.3f"), Column("y (m)", y, "z.3f"), *rest]
    return Table("Now", columns, "simulated-balls.csv", more=True)


def _columns(rows: list[list[object]]) -> list[Column]:
    names, masses, vx, vy, px, py, energies = zip(*rows, strict=True)
    return [
        Column("", names),
        Column("m (kg)", masses, "g", MASSES),
        Column("vx (m/s)", vx, "z.3f"),
        Column("vy (m/s)", vy, "z.3f"),
        Column("px (kg·m/s)", px, "z.3f", (*MASSES, *VELOCITIES, MOMENTUM)),
        Column("py (kg·m/s)", py, "z.3f", (*MASSES, *VELOCITIES, MOMENTUM)),
        Column("energy (J)", energies, "z.3f", (*MASSES, *VELOCITIES, ENERGY)),
    ]


def _rows(when: str, moment: Moment, balls: list[int], unknown: Sequence[int]) -> list[list[object]]:
    masses, velocities, amounts = (values[balls] for values in moment)
    rows: list[list[object]] = [
        [f"{when} {ball + 1}", mass, "?" if ball in unknown else vx, vy, *amount]
        for ball, mass, (vx, vy), amount in zip(
            balls[:MOST_LISTED], masses, velocities, amounts, strict=False
        )
    ]
    if len(balls) > MOST_LISTED:
        rows.append(["The rest", masses[MOST_LISTED:].sum(), "", "", *amounts[MOST_LISTED:].sum(axis=0)])
    return [*rows, ["Total", "", "", "", *amounts.sum(axis=0)]]
