"""A simulated film, for a lesson that must work with no camera."""

import functools
import io

import numpy as np

from ...flight.bodies import BODIES
from ...flight.trajectory import launch
from .video import Video, read_video

_WIDTH, _HEIGHT, _FLOOR = 640, 360, 330
_PIXELS_A_METRE = 180
_RATE = 30


def simulated_video() -> Video:
    """A simulated throw under g = 9.81, at 30 frames a second, beside a metre rule that is 180 pixels long."""
    return read_video(_film())


@functools.cache
def _film() -> bytes:
    import av

    rows, columns = np.indices((_HEIGHT, _WIDTH))
    room = np.where(
        (rows < _FLOOR)[..., None], np.array([196, 208, 216]) - rows[..., None] / 12, [150, 120, 90]
    )
    room[60:150, 480:580], room[66:144, 486:574] = (110, 90, 70), (150, 190, 225)  # a window
    for stripe in range(10):
        room[_FLOOR - 18 * (stripe + 1) : _FLOOR - 18 * stripe, 316:324] = (
            (30, 30, 30) if stripe % 2 else (250, 250, 250)
        )
    flight, chance = launch(5.2, 60, 0.55, BODIES["baseball"], x0=0.3), np.random.default_rng(1)
    with av.open(file := io.BytesIO(), "w", format="mov") as container:
        stream = container.add_stream(
            "rawvideo", rate=_RATE
        )  # lossless, so that a lesson's numbers hold anywhere
        stream.width, stream.height, stream.pix_fmt = _WIDTH, _HEIGHT, "rgb24"
        for x, y in _PIXELS_A_METRE * flight.position(
            np.arange(0, float(flight.flight_time) - 0.02, 1 / _RATE)
        ):
            x, y = chance.normal((x, y), 0.25)  # no real ball is marked perfectly
            cover = np.clip(7.2 - np.hypot(columns - x, rows - (_FLOOR - y)), 0, 1)[..., None]
            picture = room + cover * ((225, 95, 20) - room)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture.astype(np.uint8), "rgb24")))
        container.mux(stream.encode())
    return file.getvalue()
