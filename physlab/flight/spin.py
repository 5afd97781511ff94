"""The law of a spinning ball."""

import math
from typing import Any

from .bodies import Body, Environment, drag_per_metre
from .laws import Law


def spin_law(body: Body, environment: Environment, spin_rpm: float) -> Law:
    """Gravity, drag and lift, as a law that `launch` can fly."""
    assert body.lift is not None
    a, b, c = body.lift
    air = drag_per_metre(environment.air_density, 1, body.area, body.mass)  # ρ A / 2m
    rim_speed = math.pi * body.diameter * spin_rpm / 60
    wind_x, wind_y = environment.wind

    def acceleration(t: float, position: Any, velocity: Any) -> tuple[float, float]:
        ux, uy = velocity[0] - wind_x, velocity[1] - wind_y
        airspeed = math.hypot(ux, uy) + 1e-100  # never quite 0, so that it can be divided by
        spin_ratio = rim_speed / airspeed
        drag = air * airspeed * (body.drag_coefficient + c * abs(spin_ratio))
        lift = air * airspeed * spin_ratio / (a + b * abs(spin_ratio))
        return -drag * ux - lift * uy, -drag * uy + lift * ux - environment.gravity

    return acceleration


def air_forces(body: Body, spin_rpm: float, velocity: complex) -> tuple[complex, complex]:
    """Drag and lift in the Earth's still air, in newtons, as complex numbers."""
    total = body.mass * complex(
        *spin_law(body, Environment(gravity=0), spin_rpm)(0, None, (velocity.real, velocity.imag))
    )
    parts = total / velocity if velocity else 0j
    return parts.real * velocity, 1j * parts.imag * velocity


def feels_spin(body: Body | None, environment: Environment) -> bool:
    return bool(body and body.lift and body.diameter and environment.air_density)
