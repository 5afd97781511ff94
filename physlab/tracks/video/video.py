"""`read_video`, and what can be asked of a `Video`."""

import copy
import io
import os
import re
import reprlib
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import checks as check
from ..track import Track
from . import pictures
from .ball import Ball, ball_at
from .following import follow, lookalikes
from .frames import Film, Frames
from .marks import Mark
from .opening import MOST_BYTES, TOO_LARGE
from .patches import Patch, Scene
from .resting import uncovered, without_disc_at, without_discs_like
from .timing import Timing

Pixel = tuple[float, float]  # (column, row)
_SAMPLES = 9  # frames, for the empty room
_ROOM_SECONDS, _ROOM_FRAMES = 1.2, 72  # a ball in flight is nowhere for half as long as this
_FLASHES_A_SECOND, _MOST_FLASHES = 15, 60
SHAKES = "The camera shakes or moves, so do not rely on these positions. Stand it on something firm."
_CONTRAST = 100  # between a ball and the room, until it has been measured
_SHAKY = 0.5  # pixels of the small copy


class Followed(NamedTuple):
    marks: dict[int, Pixel]  # by frame
    radius: float  # of the thing, in pixels
    stop: str  # "Stopped at frame N: why.", or "" if it was followed to the clip's end
    is_lost: bool  # it is probably still in the picture, where another click would go on
    notes: list[str]


class Video:
    """A clip, decoded as it is needed. Made by `read_video`."""

    def __init__(
        self, frames: Film, start: float = 0, end: float | None = None, frame_rate: float | None = None
    ) -> None:
        seconds = frames.seconds
        chosen = np.flatnonzero(
            (seconds >= start - 1e-9) & (seconds <= (np.inf if end is None else end + 1e-9))
        )
        if not chosen.size:
            raise ValueError(
                f"start and end must hold a frame of the video, whose last is at {seconds[-1]:.3f} s"
            )
        self._frames, self._first, self.size, self._turns = frames, int(chosen[0]), frames.size, 0
        playback_rate = 1 / np.median(np.diff(seconds)) if len(seconds) > 1 else np.inf
        self.timing = Timing(
            seconds[chosen] - seconds[chosen[0]], playback_rate, frames.filmed_rate, frame_rate
        )
        self.times = check.read_only(self.timing.times)

    @property
    def origin(self) -> IO[bytes] | str:
        """Its file, or the name of its simulated scene."""
        return self._frames.origin

    @property
    def opening(self) -> dict[str, float]:
        """The keywords with which `read_video` would give it from that file."""
        seconds, last = self._frames.seconds, self._first + len(self) - 1
        end = seconds[last] if last < len(seconds) - 1 else None
        given = {
            "start": seconds[self._first],
            "frame_rate": self.timing.given_rate,
            "turn_deg": 90 * self._turns,
        }
        return {name: float(value) for name, value in (given | {"end": end}).items() if value}

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"<Video: {len(self)} frames of {self.size[0]} × {self.size[1]}, {self.times[-1]:.3f} s>"

    def frame(self, index: int) -> np.ndarray:
        """An RGB array of (row, column, colour)."""
        return np.require(
            np.rot90(self._frames.full(self._first + self._index(index)), self._turns), requirements="C"
        )

    def strobe(self) -> np.ndarray:
        """One RGB picture of whatever moves, at equal steps of time."""
        return self.strobe_of(range(len(self)), small=False)

    def follow(self, index: int, pixel: ArrayLike, scale: float) -> Track:
        """The ball that is at this (column, row) of this frame, until it is lost. `scale` is metres per pixel."""
        scale = check.number("scale", scale, check.SMALLEST, 1e9)
        followed = self.marks_from(index, pixel)
        span = f"Followed from frame {min(followed.marks)} to {max(followed.marks)}. {followed.stop}"
        return self.timing.track(followed.marks, self.size[1], scale, [span.strip(), *followed.notes])

    def small(self, index: int) -> np.ndarray:
        return np.rot90(self._frames.small(self._first + index), self._turns)

    def turned(self, quarters: int) -> "Video":
        """The same film, turned anticlockwise."""
        video = copy.copy(self)
        video._turns, video.size = self._turns + quarters, self.size[::-1] if quarters % 2 else self.size
        return video

    def close(self) -> None:
        self._frames.close()

    def strobe_of(self, frames: range, small: bool) -> np.ndarray:
        seconds = self.times[frames[-1]] - self.times[frames[0]]
        flashes = frames[
            :: -(-len(frames) // int(np.clip(_FLASHES_A_SECOND * seconds + 2, 8, _MOST_FLASHES)))
        ]
        chosen = pictures.strobe(map(self.small, flashes), pictures.empty_room(self._samples(frames)))
        get = self.small if small else self.frame
        picture = np.require(get(flashes[0]), requirements="W")
        rows, columns = (
            np.arange(n) * known // n for n, known in zip(picture.shape[:2], chosen.shape, strict=True)
        )
        for number, frame in enumerate(flashes[1:], 1):
            flash, where = get(frame), chosen == number
            for row in np.flatnonzero(where.any(axis=1)[rows]):  # a whole mask would be large, in 4K
                np.copyto(picture[row], flash[row], where=where[rows[row], columns, None])
            del flash
        return picture

    def marks_from(self, index: int, pixel: ArrayLike) -> Followed:
        """The ball's pixel in each frame in which it is found, and sentences about that."""
        index, click = self._index(index), check.point("pixel", pixel)
        if np.any((click < -0.5) | (click > np.subtract(self.size, 0.5) + 0.5)):
            raise ValueError(f"pixel must be a (column, row) within {self.size}, got {tuple(click.tolist())}")
        picture = self.small(index)
        zoom = np.divide(self.size, picture.shape[1::-1])
        place = complex(*((click + 0.5) / zoom - 0.5))
        for scene, samples in self._scenes(index, place):  # noqa: B007
            if found := ball_at(scene, picture, place):
                break
        notes = [SHAKES] * (pictures.shake_in(samples, pictures.empty_room(samples)) > _SHAKY)
        if not found:
            raise ValueError(
                f"no ball can be made out at ({click[0]:.0f}, {click[1]:.0f}) in frame {index}. Choose a frame in "
                "which it is clear of the hand, against another colour. If it is a cart, or anything else that is "
                f"not round, put a round sticker on it and film again. {' '.join(notes)}".strip()
            )
        ball, patch = found
        scene = _with_the_ball_nowhere(scene, samples, ball, patch)
        around = scene.patches(picture, ball.colours, patch.place, max(picture.shape), ball.width / 2)
        others = lookalikes(
            [other for other in around if abs(other.place - patch.place) > ball.width / 2], ball
        )
        first = Mark(index, float(self.times[index]), patch.place, others)
        later = ((n, float(self.times[n]), self.small(n)) for n in range(index + 1, len(self)))
        marks, why = follow(ball, first, later, scene)
        last, missed = (
            marks[-1].frame,
            sorted(set(range(index, marks[-1].frame)) - {mark.frame for mark in marks}),
        )
        stop = f"Stopped at frame {last + 1}: {why}." * (last < len(self) - 1)
        if lost := [new.frame for old, new in pairwise(marks) if old.others and new.frame > old.frame + 1]:
            notes.append(
                f"Check the marks from frame {lost[0]} on: it was out of sight among things like it."
            )
        if missed:
            notes.append(f"Left out, as not clearly seen: frame {reprlib.repr(missed)[1:-1]}.")
        places = ((np.array([mark.place.real, mark.place.imag]) + 0.5) * zoom - 0.5 for mark in marks)
        pixels = {mark.frame: (column, row) for mark, (column, row) in zip(marks, places, strict=True)}
        return Followed(pixels, ball.width / 2 * zoom[0], stop, bool(stop), notes)

    def _scenes(self, index: int, click: complex) -> Iterator[tuple[Scene, list[np.ndarray]]]:
        """Empty rooms to try, with the frames that make them. A ball that is held for long becomes part of some."""
        count = max(_ROOM_FRAMES, int(np.searchsorted(self.times, _ROOM_SECONDS)))
        nearby = range(max(min(index, len(self) - count), 0), min(index + count, len(self)))
        for frames in dict.fromkeys([nearby, range(index, nearby.stop), range(len(self))]):
            samples = self._samples(frames)
            room = pictures.empty_room(samples)
            noise = pictures.noise_in(samples, room)
            yield Scene(room, noise), samples
            colour = self.small(index)[
                min(round(click.imag), len(room) - 1), min(round(click.real), room.shape[1] - 1)
            ]
            yield Scene(uncovered(without_disc_at(room, click), samples, colour, _CONTRAST), noise), samples

    def _index(self, index: int) -> int:
        return check.count("index", index, -len(self), len(self) - 1) % len(self)

    def _samples(self, frames: range) -> list[np.ndarray]:
        wanted = {frames[round(n)] for n in np.linspace(0, len(frames) - 1, _SAMPLES)}
        return [self.small(n) for n in sorted(wanted)]


def _with_the_ball_nowhere(scene: Scene, samples: list[np.ndarray], ball: Ball, patch: Patch) -> Scene:
    behind = scene.room[round(patch.place.imag), round(patch.place.real)]
    contrast = abs(ball.colours[0] - behind).max()
    room = without_discs_like(scene.room, ball.colours[0], ball.width, contrast)
    return scene._replace(room=uncovered(room, samples, ball.colours[0], contrast))


def read_video(
    source: Any,
    *,
    start: float = 0,
    end: float | None = None,
    frame_rate: float | None = None,
    turn_deg: int = 0,
) -> Video:
    """Open a path, an open file or bytes. `start` and `end` are seconds of playback.

    `frame_rate` is the rate of filming, for slow motion. Without it each frame keeps its own time stamp, unless
    the file records that rate. `turn_deg` turns the picture anticlockwise, by a multiple of 90.
    """
    start, end = check.number("start", start, low=0), None if end is None else check.number("end", end, low=0)
    frame_rate = None if frame_rate is None else check.number("frame_rate", frame_rate, 1e-6)
    quarters, rest = divmod(check.number("turn_deg", turn_deg), 90)
    if rest:
        raise ValueError(f"turn_deg must be a multiple of 90, got {turn_deg}")
    return Video(Frames(_own_file(source)), start, end, frame_rate).turned(int(quarters))


def _own_file(source: Any) -> IO[bytes]:
    if isinstance(source, bytes | bytearray | memoryview):
        if len(source) > MOST_BYTES:
            raise ValueError(TOO_LARGE)
        return io.BytesIO(source)
    if isinstance(source, str | os.PathLike):
        if re.match(r"\w\w+:/", name := os.fsdecode(source)):
            raise ValueError(
                f"source must be a file, and physlab fetches no address: download {name[:80]!r} first"
            )
        if os.path.exists(path := os.path.expanduser(name)) and not os.path.isfile(path):
            raise ValueError(f"source must be a file, but {name!r} is a folder or a device")
        return open(path, "rb")
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise TypeError(
            f'source must be a path, a file opened with "rb", or bytes, got {reprlib.repr(source)}'
        )
    if getattr(source, "seekable", bool)():
        if source.seek(0, 2) > MOST_BYTES:
            raise ValueError(TOO_LARGE)
        source.seek(0)
    ours = tempfile.TemporaryFile()  # noqa: SIM115 - the caller may close theirs, and frames are read later
    while ours.tell() <= MOST_BYTES and (piece := source.read(2**22)):
        ours.write(piece)
    return ours
