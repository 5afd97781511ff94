"""Frames that a recorder has repeated or lost, as a moving thing's marks show. A place is column + row·i."""

import reprlib
from collections.abc import Mapping

import numpy as np

from ...checks import Floats

MOST_REPEATS = 3  # frames in a row: any more are a rest
_BRISK = 2  # pixels a frame, from which a hitch shows
_STILL = 0.1  # of the steps on either side
_STEADY = 0.5  # of a step: how much it may differ from the next but one
_LEAP = 1.7  # times the speed on either side


def without_hitches(places: Mapping[int, complex], stamps: Floats) -> tuple[dict[int, complex], list[str]]:
    """One mark for each picture, and what must be said of their timing."""
    runs = _pictures(places)
    frames = [run[0] for run in runs]
    leaps = _leaps(frames, places, stamps)
    for n in leaps:  # a picture that came too early is on time when it is repeated
        frames[n] = runs[n][-1]
    notes = []
    if repeats := sorted(set(places) - set(frames)):
        notes.append(
            f"The clip repeats pictures, so its timing may be uneven. Left out: frame {listed(repeats)}."
        )
    if leaps := _leaps(frames, places, stamps):
        late = listed([frames[n] for n in leaps])
        notes.append(f"A frame seems to be lost before frame {late}, so the timing may be wrong across that.")
    return {frame: places[frame] for frame in frames}, notes


def listed(frames: list[int]) -> str:
    return reprlib.repr(frames)[1:-1]


def _pictures(places: Mapping[int, complex]) -> list[list[int]]:
    """The frames that show each picture. In a repeat the thing stops dead, and then goes on as before."""
    frames = sorted(places)
    steps = np.diff([places[frame] for frame in frames])
    runs = [[frames[0]]]
    for n, step in enumerate(steps):
        after = max(steps[n + 1 : n + 1 + MOST_REPEATS], key=abs, default=0j)
        before = max(steps[max(n - MOST_REPEATS, 0) : n], key=abs, default=steps[:2][-1])
        pace = min(abs(before), abs(after))
        if pace > _BRISK and abs(step) < _STILL * pace and (before * after.conjugate()).real > 0:
            runs[-1].append(frames[n + 1])
        else:
            runs.append([frames[n + 1]])
    return runs


def _leaps(frames: list[int], places: Mapping[int, complex], stamps: Floats) -> list[int]:
    """Which of these marks it reaches far more quickly than it was going, and then goes on."""
    steps = np.diff([places[frame] for frame in frames])
    velocities = steps / np.diff(stamps[frames])
    leaps = []
    for n in range(1, len(steps) - 1):
        before, after = steps[n - 1], steps[n + 1]
        is_steady = abs(before) > _BRISK and abs(after - before) < _STEADY * abs(before)
        if is_steady and (velocities[n] / max(velocities[n - 1], velocities[n + 1], key=abs)).real > _LEAP:
            leaps.append(n + 1)
    return leaps
