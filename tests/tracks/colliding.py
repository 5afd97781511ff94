"""Seeded collisions with known answers, built from the impulse laws and summed in fine steps.

Run as a module, it prints how often `fit_collision`'s intervals hold the truth.
"""

from typing import NamedTuple

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.signal import lfilter

from physlab import Track, fit_collision

# How the force between the two varies, from the start of the touch at -1 to its end at 1.
FORCES = {
    "spring": lambda s: np.cos(np.pi / 2 * s.clip(-1, 1)),
    "magnets": lambda s: (1 + 2 * s**2) ** -2.5,
}
SCENES = {
    "smooth pucks": {},
    "rough pucks": {"rough": 0.2},
    "carts": {"rail": True},
    "springy carts": {"rail": True, "touch": 0.15},
    "magnetic carts": {"rail": True, "touch": 0.15, "force": "magnets"},
    "coins that slide to a stop": {"rail": True, "slowing": 2, "noise": 0.0002, "rate": 60},
    "slips that persist": {"persistence": 0.6},
    "a push, an edge and a second hit": {"events": ("push", "edge", "again")},
    "the same, with 2 mm of noise": {"events": ("push", "edge", "again"), "noise": 0.002},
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
    velocities += changes[:, None] * (done - (t >= 0))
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


def shares_held(scene, seeds):
    """Of the 95% intervals for restitution, momentum before and momentum after; and the share that is warned of."""
    rows = []
    for seed in seeds:
        tracks, masses, restitution, before, after = collide(seed, **scene)
        fit = fit_collision(*tracks, *masses)
        truths = {
            "restitution": restitution,
            "momentum_before": masses @ before,
            "momentum_after": masses @ after,
        }
        held = [
            np.mean(abs(getattr(fit, name) - truth) < 1.96 * getattr(fit, f"{name}_error"))
            for name, truth in truths.items()
        ]
        rows.append([*held, bool(fit.warnings)])
    return np.mean(rows, axis=0)


if __name__ == "__main__":
    for name, scene in SCENES.items():
        print(
            name, *(f"{share:.0%}" for share in shares_held(scene, range(1000, 1300))), sep=" | ", flush=True
        )
