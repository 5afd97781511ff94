"""`read_video`, and what can be asked of a `Video`."""

import io
import os
import re
import reprlib
import tempfile
from typing import IO, Any

import numpy as np
from numpy.typing import ArrayLike

from ... import checks as check
from ..track import Track
from . import pictures
from .ball import ball_at
from .following import Mark, follow, lookalikes
from .frames import Film, Frames
from .opening import MOST_BYTES, TOO_LARGE
from .patches import Scene

Pixel = tuple[float, float]  # (column, row)
_SAMPLES = 9  # frames, for the empty room
_ROOM_SECONDS, _ROOM_FRAMES = 1.2, 72  # a ball in flight is nowhere for half as long as this
_FLASHES_A_SECOND, _MOST_FLASHES = 15, 60
SHAKES = "The camera shakes or moves, so do not rely on these positions. Stand it on something firm."
_SHAKY = 0.5  # pixels of the small copy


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
        self._frames, self._first, self.size = frames, int(chosen[0]), frames.size
        times = (
            seconds[chosen] - seconds[chosen[0]]
            if frame_rate is None
            else np.arange(chosen.size) / frame_rate
        )
        self.times = check.read_only(times)

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"<Video: {len(self)} frames of {self.size[0]} × {self.size[1]}, {self.times[-1]:.3f} s>"

    def frame(self, index: int) -> np.ndarray:
        """An RGB array of (row, column, colour)."""
        return self._frames.full(self._first + self._index(index))

    def strobe(self) -> np.ndarray:
        """One RGB picture of whatever moves, at equal steps of time."""
        return self.strobe_of(range(len(self)), small=False)

    def follow(self, index: int, pixel: ArrayLike, scale: float) -> Track:
        """The ball that is at this (column, row) of this frame, until it is lost. `scale` is metres per pixel."""
        scale = check.number("scale", scale, check.SMALLEST, 1e9)
        marks, notes = self.marks_from(index, pixel)
        return self.track_of(marks, scale, notes)

    def small(self, index: int) -> np.ndarray:
        return self._frames.small(self._first + index)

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
        nearest = (
            np.arange(n) * known // n for n, known in zip(picture.shape[:2], chosen.shape, strict=True)
        )
        chosen = chosen.astype(np.uint8)[np.ix_(*nearest)]
        for number, frame in enumerate(flashes[1:], 1):
            if (where := chosen == number).any():
                picture[where] = get(frame)[where]
        return picture

    def marks_from(self, index: int, pixel: ArrayLike) -> tuple[dict[int, Pixel], list[str]]:
        """The ball's pixel in each frame in which it is found, and sentences about that."""
        index, click = self._index(index), check.point("pixel", pixel)
        if np.any((click < -0.5) | (click > np.subtract(self.size, 0.5) + 0.5)):
            raise ValueError(f"pixel must be a (column, row) within {self.size}, got {tuple(click.tolist())}")
        count = max(_ROOM_FRAMES, int(np.searchsorted(self.times, _ROOM_SECONDS)))
        nearby = range(max(min(index, len(self) - count), 0), min(index + count, len(self)))
        # A ball that is held or lies still for long becomes part of the room, so other stretches get a try too.
        for frames in dict.fromkeys([nearby, range(index, nearby.stop), range(len(self))]):
            samples = self._samples(frames)
            room = pictures.empty_room(samples)
            scene, zoom = (
                Scene(room, pictures.noise_in(samples, room)),
                np.divide(self.size, room.shape[1::-1]),
            )
            is_shaky = pictures.shake_in(samples, room) > _SHAKY
            if found := ball_at(scene, self.small(index), complex(*((click + 0.5) / zoom - 0.5))):
                break
        notes = [SHAKES] * is_shaky
        if not found:
            raise ValueError(
                f"no ball can be made out at ({click[0]:.0f}, {click[1]:.0f}) in frame {index}. Choose a frame "
                f"in which it is moving, clear of the hand, against another colour. {' '.join(notes)}".strip()
            )
        later = ((n, float(self.times[n]), self.small(n)) for n in range(index + 1, len(self)))
        ball, patch, patches = found
        first = Mark(index, float(self.times[index]), patch.place, lookalikes(patches, ball))
        marks, why = follow(ball, first, later, scene)
        last, missed = (
            marks[-1].frame,
            sorted(set(range(index, marks[-1].frame)) - {mark.frame for mark in marks}),
        )
        stop = f" Stopped at frame {last + 1}: {why or 'the ball is not seen again'}." * (
            last < len(self) - 1
        )
        notes.append(f"Followed from frame {index} to {last}.{stop}")
        if missed:
            notes.append(f"Left out, as not clearly seen: frame {reprlib.repr(missed)[1:-1]}.")
        places = ((np.array([mark.place.real, mark.place.imag]) + 0.5) * zoom - 0.5 for mark in marks)
        return {mark.frame: (column, row) for mark, (column, row) in zip(marks, places, strict=True)}, notes

    def track_of(
        self, marks: dict[int, Pixel], scale: float, notes: list[str], frame_rate: float = 0
    ) -> Track:
        frames = np.array(sorted(marks))
        columns, rows = np.transpose([marks[frame] for frame in frames])
        times, skipped = (
            frames / frame_rate if frame_rate else self.times[frames],
            int(np.ptp(frames)) + 1 - len(frames),
        )
        return Track(times, columns * scale, (self.size[1] - rows) * scale, "", skipped, tuple(notes))

    def _index(self, index: int) -> int:
        return check.count("index", index, -len(self), len(self) - 1) % len(self)

    def _samples(self, frames: range) -> list[np.ndarray]:
        wanted = {frames[round(n)] for n in np.linspace(0, len(frames) - 1, _SAMPLES)}
        # If all can be kept, none need be decoded twice.
        passed = frames if len(frames) <= self._frames.most_kept else sorted(wanted)
        return [picture for n in passed if (picture := self.small(n)) is not None and n in wanted]


def read_video(
    source: Any, *, start: float = 0, end: float | None = None, frame_rate: float | None = None
) -> Video:
    """Open a path, an open file or bytes. `start` and `end` are seconds of playback.

    `frame_rate` is the rate of filming, for slow motion. Without it each frame keeps its own time stamp.
    """
    start, end = check.number("start", start, low=0), None if end is None else check.number("end", end, low=0)
    frame_rate = None if frame_rate is None else check.number("frame_rate", frame_rate, 1e-6)
    return Video(Frames(_own_file(source)), start, end, frame_rate)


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
    copy = tempfile.TemporaryFile()  # noqa: SIM115 - the caller may close theirs, and frames are read later
    while copy.tell() <= MOST_BYTES and (piece := source.read(2**22)):
        copy.write(piece)
    return copy
