"""Seeded tracks of spinning balls, with g = 9.81, under several laws of lift and integrated by SciPy.

Run as a module, it prints how often `fit_flight`'s interval for g holds the truth.
"""

import numpy as np
from scipy.integrate import solve_ivp

from physlab import BODIES, Track, fit_flight, launch

# Ranges of speed in m/s and of spin in rpm.
BALLS = {
    "table-tennis ball": ((4, 14), (400, 4000)),
    "baseball": ((8, 40), (500, 2500)),
    "golf ball": ((15, 70), (2000, 7000)),
}
# What spin adds to the drag coefficient, and the lift coefficient, at a spin ratio and for a body's (a, b, c).
LAWS = {
    "physlab": lambda ratio, a, b, c: (c * ratio, ratio / (a + b * ratio)),
    "steady": lambda ratio, *_: (0, 0.2),
    "proportional": lambda ratio, *_: (0, 0.5 * ratio),
    "power": lambda ratio, *_: (0.1 * ratio, 0.4 * ratio**0.4),
    "saturating": lambda ratio, *_: (0.05 * ratio, 0.32 * (1 - np.exp(-2.5 * ratio))),
}


def spinning_track(seed, law, noise, decay):
    """`noise` is a share of the flight's extent, and `decay` the share of its spin that the ball loses each second."""
    chance = np.random.default_rng(seed)
    name = chance.choice(list(BALLS))
    ball, (speed, rpm) = BODIES[name], (chance.uniform(*limits) for limits in BALLS[name])
    angle, way = chance.uniform(10, 70), chance.choice([-1, 1])
    flight = launch(speed, angle, 1, ball, spin_rpm=way * rpm)
    t = np.linspace(0, flight.flight_time, chance.integers(20, 90))

    def rates(time, state):
        velocity = complex(*state[2:])
        ratio = np.pi * ball.diameter * rpm / 60 * np.exp(-decay * time) / abs(velocity)
        more_drag, lift = LAWS[law](ratio, *ball.lift)
        air = 1.225 * ball.area / (2 * ball.mass) * abs(velocity) * velocity
        pull = air * (1j * way * lift - ball.drag_coefficient - more_drag) - 9.81j
        return *state[2:], pull.real, pull.imag

    start = 0, 1, *flight.velocity(0)
    places = solve_ivp(rates, (0, t[-1]), start, "DOP853", t, rtol=1e-9, atol=1e-9).y[:2].T
    return Track(t, *chance.normal(places, noise * np.ptp(places, axis=0).max()).T)


def share_held(law, seeds):
    """Of the 95% intervals for g. Marks are out by 0.02% to 0.2% of the flight, and spin loses up to 15% a second."""
    held = []
    for seed in seeds:
        noise, decay = (0.0002, 0.0006, 0.002)[seed % 3], (0, 0.04, 0.08, 0.15)[seed % 4]
        low, high = fit_flight(spinning_track(seed, law, noise, decay), lift=True).gravity_interval
        held.append(low < 9.81 < high)
    return np.mean(held)


if __name__ == "__main__":
    for number, law in enumerate(LAWS, 1):
        seeds = range(10_000 * number, 10_000 * number + (240 if law == "physlab" else 96))
        print(f"{law} | {len(seeds)} | {share_held(law, seeds):.0%}", flush=True)
