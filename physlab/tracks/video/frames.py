"""Any frame of a video, upright and with square pixels, in bounded memory."""

import bisect
import os
import weakref
from collections.abc import Iterator
from fractions import Fraction
from typing import IO, Any, Protocol

import numpy as np

from ... import checks as check
from .opening import CUT_OFF, MOST_PIXELS, filmed_rate, load_av, open_container

_SMALL_SIDE = 960  # pixels: the longer side of the copies that the ball is looked for in
_FULL_HD = 1920 * 1088


class Film(Protocol):
    """What a `Video` needs of its pictures."""

    seconds: np.ndarray
    size: tuple[int, int]
    filmed_rate: float | None  # if the file records one
    origin: IO[bytes] | str  # the file, or the name of a simulated scene

    def full(self, index: int) -> np.ndarray: ...
    def small(self, index: int) -> np.ndarray: ...
    def packed(self, picture: np.ndarray) -> bytes: ...  # as a file that a page can show
    def close(self) -> None: ...


def small_size(size: tuple[int, int]) -> tuple[int, int]:
    shrink = -(-max(size) // _SMALL_SIDE)
    if shrink == 1:
        return size
    # Even, since colour is kept for blocks of 2 × 2 pixels, and half a block would stretch it.
    return 2 * max(size[0] // (2 * shrink), 1), 2 * max(size[1] // (2 * shrink), 1)


class Frames:
    """The film in a file. It takes the file over, and closes it in the end."""

    def __init__(self, file: IO[bytes]) -> None:
        self.origin: IO[bytes] | str = file
        self._close_file = weakref.finalize(self, file.close)
        self._container, self._stream, (self._stamps, self._keys) = open_container(file)
        stream = self._stream
        is_large = stream.codec_context.width * stream.codec_context.height > _FULL_HD
        # A thread that decodes frames of its own must hold them, and those of 4K are too large for that.
        stream.codec_context.thread_type = "SLICE" if is_large else "AUTO"
        stream.codec_context.thread_count = min((os.cpu_count() or 1) + 1, 4)
        # With frames stored out of order, only counting from the start tells which of an AVI's is which.
        self._counts = self._container.format.name == "avi" and bool(stream.codec_context.has_b_frames)
        self._decoding: Iterator[tuple[int, Any]] = iter(())
        self._last: tuple[int, Any] = (len(self._stamps), None)
        self._shrinker, self._painter = (load_av().video.reformatter.VideoReformatter() for _ in range(2))
        self._kept: dict[int, Any] = {}
        self.seconds = (np.array(self._stamps) - self._stamps[0]) * float(stream.time_base)
        self.filmed_rate = filmed_rate(self._container.metadata.get("com.android.capture.fps", ""))

        first = self._decoded(0)
        self._centrer = _colour_centrer(first)
        self._matrix = _display_matrix(first)
        self._stored = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
        if not 0 < self._stored[0] * self._stored[1] <= 2 * MOST_PIXELS:
            raise ValueError(CUT_OFF)
        self._is_sideways = abs(self._matrix[0, 1]) > abs(self._matrix[0, 0])
        self.size: tuple[int, int] = self._stored[::-1] if self._is_sideways else self._stored
        self._small = small_size(self._stored)
        bytes_each = self._small[0] * self._small[1] * (3 if self._small == self._stored else 1.5)
        self._most_kept = min(int((6 if is_large else 150) * 10**6 / bytes_each), 300)

    def close(self) -> None:
        self._decoding, self._last, self._kept = iter(()), (0, None), {}
        self._container.close()
        self._close_file()

    def full(self, index: int) -> np.ndarray:
        """The caller's own. A frame that needed no conversion is still the decoder's, and is copied."""
        frame = self._decoded(index)
        picture = self._picture(frame, self._stored)
        return picture if picture.flags.c_contiguous and frame.format.name != "rgb24" else picture.copy()

    def small(self, index: int) -> np.ndarray:
        """The latest are kept, and so are a few that are passed on the way, since following will ask for them."""
        passed = range(self._last[0] + 1, index) if index not in self._kept else ()
        for each in [*(passed if len(passed) <= self._most_kept // 10 else ()), index]:
            if each not in self._kept:
                if len(self._kept) >= self._most_kept:
                    del self._kept[next(iter(self._kept))]
                self._kept[each] = self._shrunk(self._decoded(each))
        return check.read_only(self._picture(self._kept[index], self._small))

    def packed(self, picture: np.ndarray) -> bytes:
        """A JPEG, since it may have a school's network to cross."""
        av = load_av()
        encoder = av.CodecContext.create("mjpeg", "w")
        encoder.height, encoder.width, _ = picture.shape
        encoder.pix_fmt, encoder.time_base, encoder.qmin, encoder.qmax = "yuvj420p", Fraction(1), 3, 3
        frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "rgb24")
        return b"".join(map(bytes, [*encoder.encode(frame), *encoder.encode(None)]))

    def _shrunk(self, frame: Any) -> Any:
        """Still in YUV, which takes half the room of RGB."""
        if self._small[1] >= frame.height:
            return frame
        self._centrer.push(frame)
        frame = self._centrer.pull()
        return self._shrinker.reformat(frame, *self._small, "yuv420p", interpolation="AREA", threads=1)

    def _picture(self, frame: Any, size: tuple[int, int]) -> np.ndarray:
        picture = self._painter.reformat(frame, *size, "rgb24", threads=1).to_ndarray()
        across, down = np.where(self._matrix.sum(axis=0) < 0, -1, 1)
        return (picture.swapaxes(0, 1) if self._is_sideways else picture)[::down, ::across]

    def _decoded(self, index: int) -> Any:
        """Decodes onwards from the last frame, unless a jump is quicker."""
        at, frame = self._last
        key = 0 if self._counts else bisect.bisect(self._keys, self._stamps[index]) - 1
        jump = index < at or (key > 0 and self._keys[key] > self._stamps[min(at + 8, len(self._stamps) - 1)])
        # A frame may lean on those before its key, as with intra refresh. Then go further and further back.
        for back in 0, 1, 2, 4, key:
            try:
                if jump or back:
                    self._decoding, at = self._from_key(max(key - back, 0)), -1
                while at < index:
                    at, frame = self._last = next(self._decoding)
            except (load_av().FFmpegError, StopIteration):
                at = -1
            if at == index or back >= key:
                break
        if at != index:
            self._last = len(self._stamps), None
            raise ValueError(f"frame {index} cannot be read; {CUT_OFF}")
        return frame

    def _from_key(self, key: int) -> Iterator[tuple[int, Any]]:
        stamps, stream, container, counts = self._stamps, self._stream, self._container, self._counts
        # A fragmented MP4 is sought by its times of decoding, so its first stamp may lead to its second key.
        container.seek(self._keys[key] if key > 0 else min(0, *self._keys[:1], stamps[0]), stream=stream)

        def numbered() -> Iterator[tuple[int, Any]]:
            for packet in container.demux(stream):
                if container.format.name == "avi" or packet.pts is None:
                    packet.pts = packet.dts
                for frame in packet.decode():
                    index = bisect.bisect_left(stamps, frame.pts or 0)
                    if stamps[index : index + 1] == [frame.pts]:
                        yield index, frame

        return enumerate(frame for _, frame in numbered()) if counts else numbered()


def _colour_centrer(first: Any) -> Any:
    """A filter that labels a frame's colours as sampled at the centre of each block of pixels.

    The conversion to RGB takes them so, as a browser's does. A shrink that did not would shift them sideways.
    """
    graph = load_av().filter.Graph()
    source = graph.add_buffer(
        width=first.width, height=first.height, format=first.format, time_base=Fraction(1)
    )
    graph.link_nodes(source, graph.add("setparams", "chroma_location=center"), graph.add("buffersink"))
    graph.configure()
    return graph


def _display_matrix(frame: Any) -> np.ndarray:
    """How the stored picture is to be turned or mirrored."""
    try:
        matrix = frame.side_data.get("DISPLAYMATRIX")
    except ValueError:  # PyAV 18.0 cannot list the side data of a frame that has EXIF
        cos, sin = np.cos(np.radians(frame.rotation)), np.sin(np.radians(frame.rotation))
        return np.array([[cos, -sin], [sin, cos]])
    return np.eye(2) if matrix is None else np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2] * 1.0
