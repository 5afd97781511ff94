"""Following a ball from frame to frame. A place is column + row·i."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .ball import Ball
from .patches import Patch, Scene

_LIKE_ENOUGH = 10
_SURPRISE = 4  # what it counts against a patch that the ball could reach only by a bounce
_CLEAR_LEAD = 2.5
LONGEST_GAP = 0.12  # seconds out of sight, or three frames if that is more


class Mark(NamedTuple):
    frame: int
    time: float
    place: complex
    lookalikes: int  # how many patches could have been the ball, itself included


class Guess(NamedTuple):
    place: complex
    slack: float  # how far from there it may be, with no surprise
    reach: float  # and how far from its last place, at most
    move: float  # in one frame


def follow(
    ball: Ball, first: Mark, frames: Iterable[tuple[int, float, np.ndarray]], scene: Scene
) -> tuple[list[Mark], str]:
    """In each frame, take the patch that is most like the ball, and nearest to where it should be."""
    marks = [first]
    for frame, time, picture in frames:
        last = marks[-1]
        guess = where_next(marks, frame, time, ball, picture)
        patches = patches_near(last, guess, ball, picture, scene)
        found, why_not = likeliest(patches, ball, guess, last)
        if found:
            marks.append(Mark(frame, time, found.place, lookalikes(patches, ball)))
            ball = ball.after(found)
        elif len(marks) == 1 or (frame - last.frame > 3 and time - last.time > LONGEST_GAP):
            return marks, why_not
    return marks, ""


def patches_near(last: Mark, guess: Guess, ball: Ball, picture: np.ndarray, scene: Scene) -> list[Patch]:
    return scene.patches(
        picture, ball.colours, last.place, guess.reach + ball.blur + ball.width, ball.width / 2
    )


def likeliest(patches: list[Patch], ball: Ball, guess: Guess, last: Mark) -> tuple[Patch | None, str]:
    """The patch that is clearly the ball, or else why there is none."""
    if any(_could_hide(patch, ball, guess) for patch in patches):
        return None, "the ball is lost against its own colour"
    doubts = sorted((doubt(patch, ball, guess, last), n) for n, patch in enumerate(patches))
    (best, n), (second, _), *_ = [*doubts, (np.inf, 0), (np.inf, 0)]
    # Where the path does not vouch for it, a lone lookalike may be the shadow of a ball that has gone.
    is_vouched_for = (
        patches and guess.place != last.place and abs(patches[n].place - guess.place) < guess.slack
    )
    if best > _LIKE_ENOUGH or (not is_vouched_for and lookalikes(patches, ball) < last.lookalikes):
        return None, "nothing there looks like the ball"
    return (patches[n], "") if second > best + _CLEAR_LEAD else (None, "two things look like the ball")


def lookalikes(patches: list[Patch], ball: Ball) -> int:
    return sum(ball.unlikeness(patch, np.inf) < _LIKE_ENOUGH for patch in patches)


def where_next(marks: list[Mark], frame: int, time: float, ball: Ball, picture: np.ndarray) -> Guess:
    last = marks[-1]
    if len(marks) == 1:  # it could be going anywhere
        reach = max(picture.shape) / 3
        return Guess(last.place, reach / 1.5, reach, reach / 4)
    before = marks[-2]
    step = (last.place - before.place) * (time - last.time) / (last.time - before.time)
    slack = 0.6 * ball.width + 0.3 * abs(step) + 2
    slack *= 3 if len(marks) == 2 else 1  # two marks cannot tell how fast it falls
    return Guess(last.place + step, slack, 1.3 * abs(step) + 2 * slack, abs(step) / (frame - last.frame))


def doubt(patch: Patch, ball: Ball, guess: Guess, last: Mark) -> float:
    if abs(patch.place - last.place) > guess.reach:
        return np.inf
    return ball.unlikeness(patch, guess.move) + min(
        abs(patch.place - guess.place) ** 2 / guess.slack**2, _SURPRISE
    )


def _could_hide(patch: Patch, ball: Ball, guess: Guess) -> bool:
    """Is this the ball, half lost against its own colour? Then whatever else looks like it is not."""
    return not patch.is_whole and patch.area > ball.area / 4 and abs(patch.place - guess.place) < ball.width


def first_flight(t: np.ndarray, y: np.ndarray) -> int:
    """How many marks come before the first bounce, at which a fall suddenly slows by half or more."""
    stride = max(len(t) // 60, 1)  # at a high frame rate, neighbours differ mostly by noise
    speeds = (y[stride:] - y[:-stride]) / (t[stride:] - t[:-stride])
    falling = np.minimum.accumulate(speeds)
    turned = np.flatnonzero((falling < -0.3 * abs(speeds).max(initial=0)) & (speeds > 0.5 * falling))
    return max(int(turned[0]), 1) if turned.size else len(t)
