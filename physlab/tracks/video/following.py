"""Following a ball from frame to frame. A place is column + row·i."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .ball import Ball
from .crowd import not_the_ball
from .marks import KNOCK, Mark, fall, velocity
from .patches import Patch, Scene

_LIKE_ENOUGH = 10
_SURPRISE = 4  # what it counts against a patch that the ball could reach only by a bounce
_CLEAR_LEAD = 2.5
LONGEST_GAP = 0.12  # seconds out of sight, or three frames if that is more
_UNREACHED = "what looks like the ball there is not where the ball could have got to"


class Guess(NamedTuple):
    place: complex
    slack: float  # how far from there it may be, with no surprise
    reach: float  # and how far from its last place, at most
    move: float  # in one frame


def follow(
    ball: Ball, first: Mark, frames: Iterable[tuple[int, float, np.ndarray]], scene: Scene
) -> tuple[list[Mark], str]:
    """In each frame, take the patch that is most like the ball, and nearest to where it should be."""
    marks, why_not = [first], "the ball is not seen again"
    for frame, time, picture in frames:
        last = marks[-1]
        guess = where_next(marks, frame, time, ball, picture)
        patches = patches_near(last, guess, ball, picture, scene)
        found, why_not = likeliest(patches, ball, guess, marks, frame, time)
        if found:
            miss = min(abs(guess.place + drop - found.place) for drop in (0, fall(marks, time)))
            is_expected = len(marks) > 1 and miss < guess.slack / 2
            marks.append(Mark(frame, time, found.place, lookalikes(patches, ball, found), is_expected))
            if not (last.is_expected or is_one_path(marks[-4:], ball)):
                return _without_a_last_surprise(marks[:-2]), _UNREACHED
            ball = ball.after(found)
        elif len(marks) == 1 or (frame - last.frame > 3 and time - last.time > LONGEST_GAP):
            break
    return _without_a_last_surprise(marks), why_not or "one more frame would be needed to be sure of it"


def _without_a_last_surprise(marks: list[Mark]) -> list[Mark]:
    """Only the marks after a surprise can show that it was the ball."""
    return marks[: max(n for n, mark in enumerate(marks) if mark.is_expected) + 1]


def is_one_path(marks: list[Mark], ball: Ball) -> bool:
    """A ball may turn suddenly, but it cannot jump: the last two marks, run backwards, meet those before, run on."""
    *earlier, surprise, after = marks
    old, new = velocity(earlier), velocity([surprise, after])
    gap = surprise.time - earlier[-1].time
    from_there = surprise.place - new * gap - earlier[-1].place
    if len(earlier) == 1 or not earlier[-1].is_expected:  # its velocity there is not known
        return abs(from_there) < 0.4 * ball.width + 0.7 * abs(new) * gap + 1
    apart = abs(from_there + (new - old) * np.linspace(0, gap, 30)).min()
    return apart < 0.4 * ball.width + 0.3 * min(abs(new) * gap, abs(surprise.place - earlier[-1].place)) + 1


def patches_near(last: Mark, guess: Guess, ball: Ball, picture: np.ndarray, scene: Scene) -> list[Patch]:
    return scene.patches(
        picture, ball.colours, last.place, guess.reach + ball.blur + ball.width, ball.width / 2
    )


def likeliest(
    patches: list[Patch], ball: Ball, guess: Guess, marks: list[Mark], frame: int, time: float
) -> tuple[Patch | None, str]:
    """The patch that is clearly the ball, or else why there is none."""
    if any(_could_hide(patch, ball, guess) for patch in patches):
        return None, "the ball is lost against its own colour"
    last, alike = marks[-1], lookalikes(patches, ball)
    taken = not_the_ball(alike, marks, frame, time, ball.width)
    is_crowded = any(abs(other - last.place) < KNOCK * ball.width for other in last.others)
    largest = 1.25 * ball.area if is_crowded else np.inf  # or it is two that overlap
    patches = [patch for patch in patches if patch.place not in taken and patch.area < largest]
    doubts = sorted((doubt(patch, ball, guess, last), n) for n, patch in enumerate(patches))
    (best, n), (second, _), *_ = [*doubts, (np.inf, 0), (np.inf, 0)]
    # Where the path does not vouch for it, a lone lookalike may be the shadow of a ball that has gone.
    is_vouched_for = patches and len(marks) > 1 and abs(patches[n].place - guess.place) < guess.slack
    if best > _LIKE_ENOUGH or (not is_vouched_for and len(alike) <= _near(last, guess)):
        return None, "nothing there looks like the ball"
    # At the first step, a new lookalike may be the ball coming out from what was clicked.
    is_alone = len(marks) > 1 or len(alike) - len(taken) == 1
    return (
        (patches[n], "")
        if is_alone and second > best + _CLEAR_LEAD
        else (None, "two things look like the ball")
    )


def _near(mark: Mark, guess: Guess) -> int:
    """How many of its lookalikes cannot have left the search since."""
    return sum(abs(other - mark.place) < guess.reach / 2 for other in mark.others)


def lookalikes(patches: list[Patch], ball: Ball, besides: Patch | None = None) -> tuple[complex, ...]:
    return tuple(
        patch.place
        for patch in patches
        if patch is not besides and ball.unlikeness(patch, np.inf) < 3 * _LIKE_ENOUGH
    )


def where_next(marks: list[Mark], frame: int, time: float, ball: Ball, picture: np.ndarray) -> Guess:
    last = marks[-1]
    if len(marks) == 1:  # it could be going anywhere
        reach = max(picture.shape) / 3
        return Guess(last.place, reach / 1.5, reach, reach / 4)
    step = velocity(marks) * (time - last.time)
    slack = 0.6 * ball.width + 0.3 * abs(step) + 2
    slack *= 3 if len(marks) == 2 else 1  # two marks cannot tell how fast it falls
    # The marks on either side of a bounce may be level, so the step before counts too.
    longest = max(abs(step), abs(velocity(marks[-3:-1])) * (time - last.time))
    reach = max(1.3 * longest + 2 * slack, KNOCK * ball.width)
    return Guess(last.place + step, slack, reach, longest / (frame - last.frame))


def doubt(patch: Patch, ball: Ball, guess: Guess, last: Mark) -> float:
    if (moved := abs(patch.place - last.place)) > guess.reach:
        return np.inf
    return ball.unlikeness(patch, max(guess.move, moved)) + min(
        abs(patch.place - guess.place) ** 2 / guess.slack**2, _SURPRISE
    )


def _could_hide(patch: Patch, ball: Ball, guess: Guess) -> bool:
    """Is this the ball, half lost against its own colour? Then whatever else looks like it is not."""
    return not patch.is_whole and patch.area > ball.area / 4 and abs(patch.place - guess.place) < ball.width
