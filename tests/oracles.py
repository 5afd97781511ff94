"""Independent answers from SciPy."""

import math

import numpy as np
from scipy.integrate import solve_ivp


def scipy_flight(speed, angle_deg, height, body, environment, method="DOP853", rtol=1e-12, until=1e7):
    """The solution up to landing. Event 0 is the landing and event 1 is each apex."""
    k = environment.air_density * body.drag_coefficient * math.pi * body.diameter**2 / (8 * body.mass)
    g, (wind_x, wind_y) = environment.gravity, environment.wind

    def law(t, state):
        _, _, vx, vy = state.tolist()
        drag = k * math.hypot(vx - wind_x, vy - wind_y)
        return vx, vy, -drag * (vx - wind_x), -g - drag * (vy - wind_y)

    def ground(t, state):
        return state[1] if t else 1.0

    def apex(t, state):
        return state[3]

    ground.terminal, ground.direction, apex.direction = True, -1, -1
    angle = math.radians(angle_deg)
    start = np.array([0, height, speed * math.cos(angle), speed * math.sin(angle)])
    return solve_ivp(
        law, (0, until), start, method, events=[ground, apex], rtol=rtol, atol=rtol / 100, dense_output=True
    )
