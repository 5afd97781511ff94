"""A video file's container and its list of frames, or a sentence that says why there are none."""

import re
from typing import IO, Any, NamedTuple

from ...libraries import IN_BROWSER

MOST_BYTES = 1_000_000_000
MOST_FRAMES = 36_000
MOST_SECONDS = 1200
MOST_PIXELS = 4096 * 2304
TOO_LARGE = f"the file is larger than the limit of {MOST_BYTES // 10**9} GB: trim the clip to the throw"
CUT_OFF = "the video is cut off or damaged: copy it from the camera again, and let the copy finish"
PHOTO = "this is a photo, not a video"
_NOT_A_VIDEO = (
    "the video is cut off, or this is not a kind of video that physlab reads (a photo, a sound file or a playlist, "
    "say): give a whole MP4, MOV, WebM or AVI file"
)
EMPTY = "the file is empty"
SOUND = "this is a sound file, with no picture"
# These containers hold their own frames. FFmpeg has others that name further files, or addresses.
_SELF_CONTAINED = {"format_whitelist": "mov,matroska,avi", "protocol_whitelist": "none"}


class Index(NamedTuple):
    stamps: list[int]  # of every frame, in order, in the stream's units of time
    keys: list[int]  # of the frames at which decoding can start


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise ValueError(f"the video is {width} × {height} pixels, and the limit is 4K (4096 × 2304)")


def check_length(frames: int, seconds: float = 0) -> None:
    if frames > MOST_FRAMES or seconds > MOST_SECONDS:
        raise ValueError(
            f"the video is past the limit of {MOST_FRAMES:,} frames or {MOST_SECONDS // 60} minutes: trim it"
        )


def check_whole(frames: int, is_broken: bool) -> None:
    if is_broken or not frames:
        raise ValueError(CUT_OFF)
    if frames == 1:
        raise ValueError(f"{PHOTO}: it has one frame")


def ends_early(seconds: float, promised: float) -> bool:
    return seconds < 0.98 * promised - 0.11


def filmed_rate(recorded: str) -> float | None:
    """From Android's note in the file."""
    return float(recorded) if re.fullmatch(r"[1-9]\d{0,4}(\.\d*)?", recorded) else None


def load_av() -> Any:
    """PyAV. Only video files need it, and some machines cannot have it."""
    try:
        import av

        if int(av.__version__.partition(".")[0]) >= 18:
            return av
        trouble = f"this one is version {av.__version__}"
    except (ImportError, OSError) as error:
        trouble = str(error)
    if IN_BROWSER:
        raise ImportError(
            "read_video needs PyAV, which no browser has. Here, give the file to the lab instead: choose it "
            'there, or write VideoLab("its name")'
        )
    raise ImportError(
        f'video files need PyAV 18 or newer ({trouble}). Run %pip install "av>=18" in a cell, and restart the '
        "kernel. On a Mac with Apple silicon that takes macOS 14; before it, use conda-forge's av, or Binder. "
        "The simulated clip and tables work without it"
    )


def open_container(file: IO[bytes]) -> tuple[Any, Any, Index]:
    """The container, its video stream and its frames. Nothing is decoded."""
    av = load_av()
    if not 0 < (size := file.seek(0, 2)) <= MOST_BYTES:
        raise ValueError(TOO_LARGE if size else EMPTY)
    file.seek(0)
    try:
        # A camera's notes need not be UTF-8. From version 19 PyAV allows that unasked, and has no such option.
        lenient = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
        container = av.open(_Nameless(file), container_options=_SELF_CONTAINED, **lenient)
        stream = _video_stream(container)
        return container, stream, _index(container, stream)
    except (av.FFmpegError, EOFError):
        raise ValueError(_NOT_A_VIDEO) from None


class _Nameless:
    """FFmpeg then goes by the content alone, and has no folder in which to look for anything else."""

    def __init__(self, file: IO[bytes]) -> None:
        self.read, self.tell, self._seek = file.read, file.tell, file.seek

    def seek(self, offset: int, whence: int = 0) -> int:
        try:
            return self._seek(offset, whence)
        except (OSError, ValueError):  # a damaged file may point anywhere
            return -1


def _video_stream(container: Any) -> Any:
    films = [
        stream
        for stream in container.streams.video
        if not stream.disposition & stream.disposition.attached_pic
    ]
    if not films:
        raise ValueError(SOUND if container.streams.audio else CUT_OFF)
    stream = films[0]
    if stream.codec_context is None:
        raise ValueError("the video is in a codec that physlab cannot read: save it as H.264")
    check_size(stream.codec_context.width, stream.codec_context.height)
    check_length(stream.frames, (container.duration or 0) / 1e6)
    return stream


def _index(container: Any, stream: Any) -> Index:
    stamps, keys, count, is_broken, last_time = [], [], 0, False, 0.0
    in_order = container.format.name == "avi"  # which has no times of showing, only an order
    for packet in container.demux():
        stamp = packet.dts if in_order or packet.pts is None else packet.pts
        if stamp is None or not packet.size:
            continue
        last_time = max(last_time, float((stamp + (packet.duration or 0)) * packet.time_base))
        if packet.stream.index == stream.index:
            count, is_broken = count + 1, is_broken or packet.is_corrupt
            stamps += (
                [] if packet.is_discard else [stamp]
            )  # a trimmed clip keeps frames from before its start
            keys += [stamp] if packet.is_keyframe else []
            check_length(count)
    # The header says how much there should be. An AVI counts dropped frames too, and trimming hides some of a MOV's.
    promised = float(stream.frames * stream.time_base) if in_order else (container.duration or 0) / 1e6
    check_whole(len(stamps), is_broken or (count != stream.frames and ends_early(last_time, promised)))
    return Index(sorted(set(stamps)), sorted(keys))
