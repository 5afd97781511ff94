"""Seeded tracks of spinning balls, with g = 9.81: physlab's own, and other laws integrated by SciPy."""

import numpy as np
from scipy.integrate import solve_ivp

from physlab import BODIES, Track, launch

# Ranges of speed in m/s and of spin in rpm.
BALLS = {
    "table-tennis ball": ((4, 14), (400, 4000)),
    "baseball": ((8, 40), (500, 2500)),
    "golf ball": ((15, 70), (2000, 7000)),
}
# What spin adds to the drag coefficient, and the lift coefficient, at a spin ratio.
LAWS = {
    "steady": lambda ratio: (0, 0.2),
    "proportional": lambda ratio: (0, 0.5 * ratio),
    "power": lambda ratio: (0.1 * ratio, 0.4 * ratio**0.4),
    "saturating": lambda ratio: (0.05 * ratio, 0.32 * (1 - np.exp(-2.5 * ratio))),
}


def spinning_track(seed, law="physlab", angles=(10, 70), noise=0.001, decay=0.0):
    """`noise` is a share of the flight's extent, and `decay` the share of its spin that the ball loses each second."""
    chance = np.random.default_rng(seed)
    name = chance.choice(list(BALLS))
    ball, (speed, rpm) = BODIES[name], (chance.uniform(*limits) for limits in BALLS[name])
    angle, way = chance.uniform(*angles), chance.choice([-1, 1])
    flight = launch(speed, angle, 1, ball, spin_rpm=way * rpm)
    t = np.linspace(0, flight.flight_time, chance.integers(20, 90))

    def rates(time, state):
        velocity = complex(*state[2:])
        ratio = np.pi * ball.diameter * rpm / 60 * np.exp(-decay * time) / abs(velocity)
        more_drag, lift = LAWS[law](ratio)
        air = 1.225 * ball.area / (2 * ball.mass) * abs(velocity) * velocity
        pull = air * (1j * way * lift - ball.drag_coefficient - more_drag) - 9.81j
        return *state[2:], pull.real, pull.imag

    if law == "physlab":
        places = flight.position(t)
    else:
        start = 0, 1, *flight.velocity(0)
        places = solve_ivp(rates, (0, t[-1]), start, "DOP853", t, rtol=1e-9, atol=1e-9).y[:2].T
    return Track(t, *chance.normal(places, noise * np.ptp(places, axis=0).max()).T)
