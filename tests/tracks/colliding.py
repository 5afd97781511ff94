"""Seeded collisions with known answers, built from the impulse laws and summed in fine steps, without physlab."""

from typing import NamedTuple

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.signal import lfilter

from physlab import Track

# How the force between the two varies, from the start of the touch at -1 to its end at 1.
FORCES = {
    "spring": lambda s: np.cos(np.pi / 2 * s.clip(-1, 1)),
    "damped": lambda s: np.cos(np.pi / 2 * s.clip(-1, 1)) * np.exp(-s.clip(-1, 1)),
    "magnets": lambda s: (1 + 2 * s**2) ** -2.5,
}


class Collision(NamedTuple):
    tracks: list[Track]
    masses: np.ndarray
    restitution: float
    before: np.ndarray  # velocities as (thing, axis)
    after: np.ndarray


def collide(
    seed,
    rate=30,
    noise=0.0005,
    rail=False,
    rough=0.0,
    restitution=None,
    slowing=0.05,
    touch=0.0,
    force="spring",
    events=(),
    persistence=0.0,
    slope=0.0,
):
    """They meet at t = 0. `events` may hold "push", "edge" and "again", and `touch` is in seconds."""
    chance = np.random.default_rng(seed)
    masses, restitution = (
        chance.uniform(0.2, 0.8, 2),
        chance.uniform(0.3, 0.95) if restitution is None else restitution,
    )
    # The line of centres lies along x, until everything is turned at the end.
    aim = 1 if rail else np.exp(1j * chance.uniform(-0.9, 0.9))
    before = np.array([chance.uniform(0.4, 0.9), chance.choice([0, 0, -0.3])]) * aim + 0j
    closing = before[0] - before[1]
    along = (1 + restitution) * closing.real
    across = np.clip(closing.imag / 3, -rough * along, rough * along)  # discs stop sliding at a third
    changes = np.array([-masses[1], masses[0]]) / masses.sum() * (along + 1j * across)

    start, end = (
        -chance.uniform(0.5, 0.8) - 0.5 * ("push" in events),
        chance.uniform(0.6, 1) + 0.6 * bool(events),
    )
    t = np.arange(round(start * 4000), round(end * 4000)) / 4000
    done = cumulative_trapezoid(FORCES[force](2 * t / (touch or 2e-4)), t, initial=0)
    done /= done[-1]
    t -= np.trapezoid(1 - done, t) + t[0]  # the middle of the push
    velocities = np.where(t < 0, before[:, None], (before + changes)[:, None])
    speeds = abs(velocities)
    velocities *= np.maximum(speeds - slowing * chance.uniform(0.6, 1.4, (2, 1)) * t, 0) / (speeds + 1e-30)
    velocities += changes[:, None] * (done - (t >= 0)) + 1j * slope * t
    if "push" in events:
        velocities[0] *= np.sin(np.pi / 2 * ((t + chance.uniform(0.3, 0.5)) / 0.2 + 1).clip(0, 1)) ** 2
    if "edge" in events:
        velocities[1] *= np.where(t < chance.uniform(0.3, 0.5), 1, -0.6)
    if "again" in events:
        velocities += 0.4 * changes[:, None] * (t > chance.uniform(0.7, 0.9))
    places = cumulative_trapezoid(velocities, t, initial=0)
    places -= places[:, [abs(t).argmin()]]
    places[1] += chance.uniform(0.02, 0.2) + 1j * chance.uniform(-0.1, 0.1) if rail else 0.06

    turn, frames = np.exp(2j * np.pi * chance.random()), np.arange(t[0], t[-1], 1 / rate)
    slips = lfilter(
        [np.sqrt(1 - persistence**2)], [1, -persistence], chance.normal(0, noise, (2, 2, len(frames)))
    )
    marks = [turn * np.interp(frames, t, path) for path in places]
    tracks = [
        Track(frames, path.real + dx, path.imag + dy) for path, (dx, dy) in zip(marks, slips, strict=True)
    ]
    pairs = (np.c_[(turn * side).real, (turn * side).imag] for side in (before, before + changes))
    return Collision(tracks, masses, restitution, *pairs)
