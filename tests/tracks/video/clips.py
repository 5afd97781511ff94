"""Simulated clips, as phones and lab libraries write them, with the truth beside them."""

import io
import struct
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from scipy import ndimage

CLIPS = Path(__file__).with_name("simulated")
REAL = Path(__file__).resolve().parents[4] / "shared/videos"
needs_real_videos = pytest.mark.skipif(
    not REAL.is_dir(), reason="other people's films are not in ../shared/videos"
)


def encode(
    pictures,
    codec="libx264",
    container="mp4",
    pixels="yuv420p",
    rate=30,
    stamps=None,
    turn=0,
    aspect=None,
    options=None,
    muxing=None,
):
    """`stamps` are in 1/600 s. The pictures are upright, and are stored turned and squeezed as the flags say."""
    quick = {
        "libx264": {"preset": "veryfast", "crf": "20"},
        "libx265": {"preset": "ultrafast", "crf": "20", "x265-params": "log-level=none:keyint=12"},
        "libvpx-vp9": {"deadline": "realtime", "crf": "20", "b": "0"},
    }
    with av.open(file := io.BytesIO(), "w", format=container, options=muxing or {}) as output:
        stream = output.add_stream(codec, rate=rate, options=quick.get(codec, {"b": "4M"}) | (options or {}))
        for n, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(np.rot90(picture, -turn // 90)), "rgb24")
            if n == 0:
                coder = stream.codec_context
                coder.width, coder.height, coder.pix_fmt = (
                    round(frame.width / (aspect or 1)),
                    frame.height,
                    pixels,
                )
                if turn:
                    stream.set_display_rotation(turn)
                if aspect:
                    stream.codec_context.sample_aspect_ratio = aspect
                if stamps is not None:
                    stream.codec_context.time_base = Fraction(1, 600)
            frame.pts, frame.time_base = (
                (n, Fraction(1, rate)) if stamps is None else (int(stamps[n]), Fraction(1, 600))
            )
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return file.getvalue()


def from_android(content, rate):
    """With its rate of filming noted as a phone does it, in a float of four bytes."""
    with (
        av.open(io.BytesIO(content)) as plain,
        av.open(file := io.BytesIO(), "w", "mp4", {"movflags": "use_metadata_tags"}) as tagged,
    ):
        tagged.metadata["com.android.capture.fps"] = "rate"
        stream = tagged.add_stream_from_template(plain.streams.video[0])
        for packet in filter(lambda packet: packet.size, plain.demux()):
            packet.stream = stream
            tagged.mux(packet)
    as_text, as_float = (
        b"data" + struct.pack(">II4s", 1, 0, b"rate"),
        b"data" + struct.pack(">IIf", 23, 0, rate),
    )
    return file.getvalue().replace(as_text, as_float)


def throw(t, start=(0.35, 0.9), velocity=(2.0, 2.6), restitution=0.7, floor=0.25):
    """(x, y) in metres, with bounces."""
    (x, y), (vx, vy) = start, velocity
    x += vx * t
    while t > (landing := (vy + np.sqrt(vy**2 + 2 * 9.81 * (y - floor))) / 9.81) > 1e-3:
        t, y, vy = t - landing, floor, restitution * (9.81 * landing - vy)
    return x, max(y + vy * t - 9.81 * t**2 / 2, floor)


class Studio:
    """A room 3.2 m wide, with a rule in it. Each nuisance is off until it is asked for."""

    def __init__(
        self,
        size=(640, 360),
        ball=(230, 110, 30),
        wall=(170, 180, 190),
        radius=0.04,
        path=throw,
        exposure=0.0,
        half=None,
        shadow=0.0,
        reflection=0.0,
        hand=None,
        shake=0.0,
        noise=2.0,
        vanishes=np.inf,
        seed=0,
    ):
        vars(self).update({name: value for name, value in locals().items() if name != "self"})
        self.scale, self.chance = 3.2 / size[0], np.random.default_rng(seed)
        blotches = ndimage.zoom(self.chance.normal(0, 9, (9, 16, 3)), (size[1] / 9, size[0] / 16, 1), order=1)
        self.room = (wall + blotches).astype(np.float32)
        self.room[round(self.pixel(0, 0.25 - radius)[1]) :] *= (0.9, 0.75, 0.6)
        self.rule = self.pixel(1.5, 0.4), self.pixel(1.5, 1.4)
        for stripe in range(10):
            (left, bottom), (right, top) = np.round(
                [self.pixel(1.48, 0.4 + stripe / 10), self.pixel(1.52, 0.5 + stripe / 10)]
            ).astype(int)
            self.room[top:bottom, left:right] = 245 if stripe % 2 else 25
        self.grain = [
            self.chance.normal(0, noise, (size[1] + 16, size[0], 1)).astype(np.float32) for _ in range(3)
        ]

    def pixel(self, x, y):
        return np.array([x / self.scale, self.size[1] - y / self.scale])

    def truth(self, times):
        return np.array([self.pixel(*self.path(t)) for t in times])

    def _paint(self, picture, places, radius, colour, strength=1.0, side=None):
        pixels, radius = np.array([self.pixel(*place) for place in places]), radius / self.scale
        (left, top), (right, bottom) = np.clip(
            [pixels.min(axis=0) - radius - 2, pixels.max(axis=0) + radius + 3], 0, self.size
        ).astype(int)
        rows, columns = np.mgrid[top:bottom, left:right]
        cover = np.mean(
            [np.clip(radius + 0.5 - np.hypot(columns - x, rows - y), 0, 1) for x, y in pixels], axis=0
        )
        if side is not None:
            cover *= np.cos(side) * (columns - pixels[0, 0]) + np.sin(side) * (rows - pixels[0, 1]) > 0
        lit = 1 - 0.12 * np.clip((rows - pixels[:, 1].mean()) / radius, -1, 1)
        part = picture[top:bottom, left:right]
        part += (strength * cover)[..., None] * (np.multiply.outer(lit, colour) - part)

    def picture(self, t):
        picture = self.room.copy()
        places = np.array(
            [self.path(max(t + self.exposure * share, 0)) for share in np.linspace(-0.5, 0.5, 13)]
        )
        if self.shadow:
            self._paint(picture, places + (0.07, -0.09), 1.1 * self.radius, (0, 0, 0), self.shadow)
        if self.reflection:
            self._paint(
                picture,
                places * (1, -1) + (0, 0.5 - 2 * self.radius),
                self.radius,
                self.ball,
                self.reflection,
            )
        if self.hand:  # it follows the ball through, and falls back
            palm = np.add(self.path(0.2 * np.sin(min(4.5 * t, np.pi))), (-0.03 - 0.1 * t, -0.09 - 0.3 * t))
            for share in np.linspace(0, 1, 12):
                self._paint(
                    picture, [palm + share * (np.array([0, 0.5]) - palm)], 0.032 if share else 0.05, self.hand
                )
        if t < self.vanishes:
            self._paint(picture, places, self.radius, self.ball)
            if self.half:  # of another colour, and spinning
                self._paint(picture, places, self.radius, self.half, side=9 * t + 2)
        if self.shake:
            picture = ndimage.shift(
                picture, (*self.chance.normal(0, self.shake, 2), 0), order=1, mode="nearest"
            )
        picture += self.grain[self.chance.integers(3)][self.chance.integers(16) :][: self.size[1]]
        return picture.clip(0, 255).astype(np.uint8)

    def clip(self, seconds=1.2, rate=30, **encoding):
        times = (
            np.arange(round(seconds * rate)) / rate
            if encoding.get("stamps") is None
            else encoding["stamps"] / 600
        )
        return encode(map(self.picture, times), rate=rate, **encoding)
