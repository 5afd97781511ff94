"""Each kind of clip gives its frames upright, in order and at their times. Each bad file gets its sentence."""

import io
import wave
from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image

from physlab import read_video
from physlab.tracks.video import opening
from tests.tracks.video.clips import encode

COUNT = 30


def numbered(n):
    """Red in the top left corner, and a grey that gives its number."""
    picture = np.full((96, 160, 3), 20 + 7 * n, dtype=np.uint8)
    picture[:32, :32] = 255, 0, 0
    return picture


def clip(**encoding):
    return encode(map(numbered, range(COUNT)), **encoding)


def number(picture):
    assert picture.shape == (96, 160, 3) and picture[10, 10, 0] > 200 > 60 > picture[10, 10, 1]
    return round((picture[60:, 60:].mean() - 20) / 7)


KINDS = {
    "H.264": {"options": {"g": "8"}},
    **{
        f"H.264 with intra refresh every {n}": {"options": {"x264-params": f"intra-refresh=1:keyint={n}"}}
        for n in (4, 9, 25)
    },
    "H.264 in MOV": {"container": "mov"},
    "H.264 in AVI": {"container": "avi", "options": {"g": "8"}},
    "HEVC": {"codec": "libx265", "container": "mov"},
    "HEVC, 10-bit HDR": {
        "codec": "libx265",
        "pixels": "yuv420p10le",
        "options": {"color_trc": "arib-std-b67", "color_primaries": "bt2020"},
    },
    "WebM": {"codec": "libvpx-vp9", "container": "webm"},
    "WebM from a recorder": {"codec": "libvpx", "container": "webm", "muxing": {"live": "1"}},
    "MJPEG AVI": {"codec": "mjpeg", "container": "avi", "pixels": "yuvj420p"},
    "MPEG-4 AVI": {"codec": "mpeg4", "container": "avi", "options": {"bf": "2"}},
    "fragments": {"muxing": {"movflags": "frag_keyframe+empty_moov"}, "options": {"g": "8"}},
    **{f"turned by {turn}°": {"turn": turn} for turn in (90, -90, 180)},
    "wide pixels": {"aspect": Fraction(4, 3)},
    "wide pixels, turned": {"aspect": Fraction(4, 3), "turn": -90},
}


@pytest.mark.parametrize("kind", KINDS)
def test_any_frame_in_any_order(kind):
    video, order = read_video(clip(**KINDS[kind])), [0, 1, 29, 28, 11, 12, 7, 8, 23, 0, *range(COUNT)]
    order += reversed(range(COUNT))
    assert (len(video), video.size) == (COUNT, (160, 96))
    assert_allclose(video.times, np.arange(COUNT) / 30, atol=1e-3)
    assert [number(video.frame(index)) for index in order] == order and video.strobe().shape == (96, 160, 3)


def test_a_fragmented_clip_goes_back_to_its_start_past_an_early_key():
    with av.open(file := io.BytesIO(), "w", "mp4", {"movflags": "frag_keyframe+empty_moov"}) as output:
        stream = output.add_stream("libx264", rate=30, width=160, height=96, options={"forced-idr": "1"})
        for n in range(COUNT):
            frame = av.VideoFrame.from_ndarray(numbered(n), "rgb24")
            frame.pts, frame.pict_type = n, av.video.frame.PictureType["I" if n == 1 else "NONE"]
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    video = read_video(file.getvalue())
    assert [number(video.frame(index)) for index in (9, 0, 1)] == [9, 0, 1]


def test_uneven_stamps_a_part_and_slow_motion():
    stamps = np.cumsum([0, *([20, 28, 19] * 10)[:29]])
    content = clip(stamps=stamps)
    assert_allclose(read_video(content).times, stamps / 600, atol=1e-9)
    part = read_video(content, start=0.1, end=0.3, frame_rate=240)
    assert [number(part.frame(index)) for index in (0, -1)] == [3, 7]
    assert_allclose(part.times, np.arange(5) / 240)
    with pytest.raises(ValueError, match="start and end"):
        read_video(content, start=5)
    with pytest.raises(ValueError, match="index must be"):
        part.frame(5)


def test_a_clip_that_a_phone_has_trimmed_starts_at_the_cut():
    with av.open(io.BytesIO(clip())) as whole, av.open(file := io.BytesIO(), "w", format="mov") as cut:
        stream = cut.add_stream_from_template(whole.streams.video[0])
        for packet in filter(lambda packet: packet.size, whole.demux()):
            back = round(Fraction(7, 30) / packet.time_base)
            packet.pts, packet.dts, packet.stream = packet.pts - back, packet.dts - back, stream
            cut.mux(packet)
    video = read_video(file.getvalue())
    assert [len(video), *(number(video.frame(index)) for index in (0, 9, 0))] == [COUNT - 7, 7, 16, 7]


@pytest.mark.parametrize(("orientation", "turns"), [(1, 0), (6, 1), (3, 2), (8, 3)])
def test_a_cameras_mjpeg_with_exif(orientation, turns):
    (exif := Image.Exif()).update({0x010F: "A camera", 0x0112: orientation})
    with av.open(file := io.BytesIO(), "w", format="avi") as output:
        stream = output.add_stream("mjpeg", rate=30)
        coder = stream.codec_context
        (coder.height, coder.width, _), coder.pix_fmt = np.rot90(numbered(0), turns).shape, "yuvj420p"
        for n in range(5):
            Image.fromarray(np.rot90(numbered(n), turns)).save(jpeg := io.BytesIO(), "jpeg", exif=exif)
            packet = av.Packet(jpeg.getvalue())
            packet.stream, packet.time_base, packet.pts, packet.dts = stream, Fraction(1, 30), n, n
            packet.is_keyframe = True
            output.mux(packet)
    assert [number(read_video(file.getvalue()).frame(n)) for n in (3, 0)] == [3, 0]


def test_notes_that_are_not_utf_8():
    content = clip(container="matroska")
    assert b"DURATION" in content and len(read_video(content.replace(b"DURATION", b"DUR\xe9TION"))) == COUNT


def test_a_path_bytes_and_a_file_that_is_then_closed(tmp_path):
    (path := tmp_path / "concat:a|b %d.m3u8").write_bytes(content := clip())
    with path.open("rb") as file:
        videos = [read_video(source) for source in (path, file, memoryview(content))]
    assert [number(video.frame(9)) for video in videos] == [9] * 3


def picture_file(kind):
    Image.fromarray(numbered(0)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def sound(container):
    file = io.BytesIO()
    if container == "wav":
        with wave.open(file, "wb") as output:
            output.setparams((1, 2, 8000, 0, "NONE", ""))
            output.writeframes(bytes(800))
    else:
        with av.open(file, "w", format=container) as output:
            stream, frame = (
                output.add_stream("aac", rate=8000),
                av.AudioFrame.from_ndarray(np.zeros((1, 4096), "f4"), "fltp", "mono"),
            )
            frame.sample_rate = 8000
            output.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


def cut_off(**encoding):
    grain = np.random.default_rng(0).integers(0, 255, (COUNT, 96, 160, 3), dtype=np.uint8)
    return (content := encode(grain, **encoding))[: len(content) * 2 // 3]


REFUSED = {
    "empty": lambda: [b""],
    "a photo": lambda: [
        picture_file("jpeg"),
        picture_file("png"),
        b"\0\0\0\x18ftypheic" + bytes(99),
        encode([numbered(0)]),
    ],
    "a sound file": lambda: [sound("wav"), sound("mp4")],
    "cut off": lambda: [
        cut_off(),
        cut_off(muxing={"movflags": "frag_keyframe+empty_moov"}),
        cut_off(**KINDS["WebM"]),
        cut_off(**KINDS["MJPEG AVI"]),
    ],
    "not a kind of video": lambda: [b"t,x,y\n0,1,2\n"],
    "limit is 4K": lambda: [
        encode([np.zeros((2400, 4200, 3), np.uint8)] * 2, options={"preset": "ultrafast"})
    ],
    "20 minutes": lambda: [clip(stamps=np.arange(COUNT) * 30_000)],
    "fetches no address": lambda: ["http://127.0.0.1/clip.mp4"],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    for source in REFUSED[cause]():
        with pytest.raises(ValueError, match=cause):
            read_video(source)


@pytest.mark.parametrize(
    "text",
    [
        "ffconcat version 1.0\nfile real.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.mp4\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_followed(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "real.mp4").write_bytes(clip())
    (tmp_path / "list.m3u8").write_text(text)
    with pytest.raises(ValueError, match="playlist"):
        read_video("list.m3u8")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.mp4").open("wb") as file:
        file.truncate(opening.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="1 GB"):
        read_video(tmp_path / "huge.mp4")


SAMPLES = [clip(**KINDS[kind]) for kind in ("H.264", "WebM", "MJPEG AVI")]


@settings(max_examples=60)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.binary(min_size=1, max_size=9))
def test_damage_gives_frames_or_a_plain_refusal(content, share, junk):
    at = int(share * (len(content) - 9))
    try:
        video = read_video(content[:at] + junk + content[at + len(junk) :])
        assert video.frame(-1).shape == (*video.size[::-1], 3) and np.all(np.diff(video.times) > 0)
    except ValueError as error:
        assert type(error) is ValueError
