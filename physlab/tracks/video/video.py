"""`read_video`, and what can be asked of a `Video`."""

import copy
import functools
import io
import os
import re
import reprlib
import tempfile
from collections.abc import Callable
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import checks as check
from ..track import Track
from . import pictures
from .click import look_at
from .following import LEFT, Follower, Shot
from .frames import Film, Frames
from .hitches import listed, without_hitches
from .in_browser import BrowserFilm, is_a_card
from .jobs import Job, Progress, at_once, patiently
from .opening import MOST_BYTES, TOO_LARGE
from .timing import Timing

Pixel = tuple[float, float]  # (column, row)
_SAMPLES = 9  # frames, for the empty room
_SHAKE_FRAMES = 1, 3, 7, 15, 31, 63  # after the click
_FLASHES_A_SECOND, _MOST_FLASHES = 15, 60
SHAKES = "The camera shakes or moves, so do not rely on these positions. Stand it on something firm."
_FOLLOWING, _FLASHING = "Following it", "Making the strobe photograph"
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
    def key_in_browser(self) -> str:
        """If its file is only the card of a film that a browser keeps."""
        return self._frames.key if isinstance(self._frames, BrowserFilm) else ""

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
        return at_once(self.strobe_of(range(len(self)), self.frame))

    def follow(self, index: int, pixel: ArrayLike, scale: float) -> Track:
        """The thing that is at this (column, row) of this frame, until it is lost. `scale` is metres per pixel."""
        scale = check.number("scale", scale, check.SMALLEST, 1e9)
        followed = at_once(self.marks_from(index, pixel))
        span = f"Followed from frame {min(followed.marks)} to {max(followed.marks)}. {followed.stop}"
        return self.timing.track(followed.marks, self.size[1], scale, [span.strip(), *followed.notes])

    def small(self, index: int) -> np.ndarray:
        return np.rot90(self._frames.small(self._first + index), self._turns)

    def packed(self, picture: np.ndarray) -> bytes:
        return self._frames.packed(picture)

    def turned(self, quarters: int) -> "Video":
        """The same film, turned anticlockwise."""
        video = copy.copy(self)
        video._turns, video.size = self._turns + quarters, self.size[::-1] if quarters % 2 else self.size
        return video

    def close(self) -> None:
        self._frames.close()

    def strobe_of(self, frames: range, get: Callable[[int], np.ndarray]) -> Job[np.ndarray]:
        """`get` gives a frame at the size that is wanted."""
        seconds = self.times[frames[-1]] - self.times[frames[0]]
        flashes = frames[
            :: -(-len(frames) // int(np.clip(_FLASHES_A_SECOND * seconds + 2, 8, _MOST_FLASHES)))
        ]
        strobe = pictures.Strobe(pictures.empty_room((yield from self._samples(frames, _FLASHING))))
        for number, frame in enumerate(flashes):
            where = strobe.takes_from((yield from self.awaited(frame, _FLASHING, number / len(flashes))))
            if number == 0:
                picture = np.require(get(frame), requirements="W")
            else:
                pictures.copy_where(picture, get(frame), where)
        return picture

    def awaited(self, index: int, doing: str, share: float | None = None) -> Job[np.ndarray]:
        """`small`, for a decoder that may have to be waited for."""
        return patiently(functools.partial(self.small, index), Progress(doing, share))

    def marks_from(self, index: int, pixel: ArrayLike) -> Job[Followed]:
        """The clicked thing's pixel in each frame in which it is found, and sentences about that."""
        index, click = self._index(index), check.point("pixel", pixel)
        if np.any((click < -0.5) | (click > np.subtract(self.size, 0.5) + 0.5)):
            raise ValueError(f"pixel must be a (column, row) within {self.size}, got {tuple(click.tolist())}")
        # It is followed as it was filmed, so that its marks are the same however the picture is turned.
        film = self.turned(-self._turns)
        followed = yield from film._followed(index, turned_pixel(tuple(click), -self._turns, self.size))
        if not followed:
            raise ValueError(
                f"nothing can be made out at ({click[0]:.0f}, {click[1]:.0f}) in frame {index}. Click the middle "
                "of the thing, in a frame where it is clear of the hand and stands out from what is behind it."
            )
        marks = {frame: turned_pixel(mark, self._turns, film.size) for frame, mark in followed.marks.items()}
        return followed._replace(marks=marks)

    def _followed(self, index: int, click: Pixel) -> Job[Followed | None]:
        first, stamps = (yield from self._shot(index, 0)), self.timing.stamps
        zoom = np.divide(self.size, first.picture.shape[1::-1])
        place = complex(*(np.add(click, 0.5) / zoom - 0.5))
        look = yield from look_at(first.picture, place, self._samples(range(len(self)), _FOLLOWING))
        if not look:
            return None
        follower, goes_on, samples = Follower(look, place, first), True, [first.picture]
        for frame in range(index + 1, len(self)):
            if not goes_on and len(samples) >= 4:  # it may be the shaking that stopped it at once
                break
            shot = yield from self._shot(frame, (frame - index) / (len(self) - index))
            if frame - index in _SHAKE_FRAMES:
                samples.append(shot.picture)
            goes_on = goes_on and follower.goes_on(shot)
        found, why = follower.sure_places(), follower.why
        places, hitches = without_hitches(found, stamps)
        notes = [SHAKES] * (pictures.shake_in(samples, pictures.empty_room(samples)) > _SHAKY) + hitches
        if missed := [frame for frame in range(index, max(found)) if frame not in found]:
            notes.append(f"Left out, as not clearly seen: frame {listed(missed)}.")
        columns, rows = (
            (np.array([[p.real, p.imag] for p in places.values()]) + 0.5) * zoom - 0.5
        ).T.tolist()
        marks = dict(zip(places, zip(columns, rows, strict=True), strict=True))
        stop = f"Stopped at frame {max(found) + 1}: {why}." * (max(found) < len(self) - 1)
        return Followed(marks, float(look.outline.short * zoom[0]), stop, bool(stop) and why != LEFT, notes)

    def _shot(self, index: int, share: float) -> Job[Shot]:
        picture = yield from self.awaited(index, _FOLLOWING, share)
        return Shot(index, float(self.timing.stamps[index]), picture)

    def _index(self, index: int) -> int:
        return check.count("index", index, -len(self), len(self) - 1) % len(self)

    def _samples(self, frames: range, doing: str) -> Job[list[np.ndarray]]:
        wanted = {frames[round(n)] for n in np.linspace(0, len(frames) - 1, _SAMPLES)}
        samples = []
        for frame in sorted(wanted):
            samples.append((yield from self.awaited(frame, doing)))
        return samples


def turned_pixel(pixel: Pixel, quarters: int, size: tuple[int, int]) -> Pixel:
    """Where it is when its picture, of this size, is turned anticlockwise."""
    (column, row), (width, height) = pixel, size
    for _ in range(quarters % 4):
        column, row, width, height = row, width - 1 - column, height, width
    return column, row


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
    film = BrowserFilm(file) if is_a_card(file := own_file(source)) else Frames(file)
    return Video(film, start, end, frame_rate).turned(int(quarters))


def own_file(source: Any) -> IO[bytes]:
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
