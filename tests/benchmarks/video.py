"""Opening a clip and following its ball, against decoding it with PyAV and doing nothing else."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import av

from physlab import read_video
from tests.benchmarks.timing import medians, ms
from tests.tracks.video.clips import Studio, throw

MEMORY = """
import sys, av, physlab, scipy.ndimage
peak = lambda: int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]) / 1000
before, video = peak(), physlab.read_video(sys.argv[1])
marks = len(video.follow(0, eval(sys.argv[2]), 1))
video.strobe(), video.frame(-1)
print(marks, "of", len(video), f"frames followed|{peak() - before:.0f} MB")
"""


def studio(size, noise):
    """Its ball bounces for ever, to and fro."""
    return Studio(
        size, noise=noise, path=lambda t: (0.3 + abs((t + 2.6) % 5.2 - 2.6), throw(t, restitution=1)[1])
    )


def follow(content, click):
    return read_video(content).follow(0, click, 1)


def decode(content):
    with av.open(io.BytesIO(content)) as container:
        for _ in container.decode(video=0):
            pass


def rows():
    for name, noise in ("grainy, as from a phone", 4), ("clean", 0):
        scene = studio((1920, 1080), noise)
        content, (click,) = scene.clip(3, 60), scene.truth([0])
        assert len(follow(content, click)) > 170
        ours, theirs = medians(partial(follow, content, click), partial(decode, content), rounds=5)
        yield (
            f"3 s at 1080p60, {name} ({len(content) / 1e6:.1f} MB)",
            ms(ours),
            f"decoding {ms(theirs)}",
            f"{ours / theirs:.2f}× its time",
        )
        if noise:
            yield memory("30 s at 1080p60", repeated(content, 10), click)
    yield large_memory()


def repeated(content, times):
    with av.open(file := io.BytesIO(), "w", format="mp4") as output:
        for n in range(times):
            with av.open(io.BytesIO(content)) as clip:
                source = clip.streams.video[0]
                stream = output.streams.video[0] if n else output.add_stream_from_template(source)
                later = n * source.duration
                for packet in filter(lambda packet: packet.size, clip.demux()):
                    packet.pts, packet.dts, packet.stream = packet.pts + later, packet.dts + later, stream
                    output.mux(packet)
    return file.getvalue()


def large_memory():
    scene = studio((3840, 2160), 0)
    return memory(
        "0.5 s of 4K, 10-bit HEVC",
        scene.clip(0.5, 60, codec="libx265", pixels="yuv420p10le"),
        *scene.truth([0]),
    )


def memory(name, content, click):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "clip.mp4").write_bytes(content)
        command = [sys.executable, "-c", MEMORY, path, str(list(map(float, click)))]
        done, peak = subprocess.check_output(command, text=True).strip().split("|")
    return f"Peak memory to follow and strobe {name}", peak, done, ""
