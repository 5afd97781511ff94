"""Opening a clip and following its ball, against decoding it with PyAV and doing nothing else."""

import io
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import av
import numpy as np

from physlab import World, read_video
from tests.benchmarks.timing import medians, ms
from tests.tracks.video.clips import Studio, encode, throw
from tests.tracks.video.rooms import BusyRoom, busy_room, film

MEMORY = """
import sys, av, physlab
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


def follow(content, *clicks):
    video = read_video(content)
    return [video.follow(0, click, 1) for click in clicks]


def decode(content):
    with av.open(io.BytesIO(content)) as container:
        for _ in container.decode(video=0):
            pass


def processor_time(call):
    """Of all threads. Other work on the machine changes it far less than it does the clock's."""
    return statistics.median(timeit.repeat(call, timer=time.process_time, number=1, repeat=3))


def against_decoding(name, content, *clicks):
    calls = partial(follow, content, *clicks), partial(decode, content)
    (ours, theirs), (our_work, their_work) = medians(*calls, rounds=5), map(processor_time, calls)
    ratios = f"{ours / theirs:.2f}× its time, {our_work / their_work:.2f}× its processor time"
    return name, ms(ours), f"decoding {ms(theirs)}", ratios


def rows():
    for name, noise in ("grainy, as from a phone", 4), ("clean", 0):
        scene = studio((1920, 1080), noise)
        content, (click,) = scene.clip(3, 60), scene.truth([0])
        assert len(follow(content, click)[0]) > 170
        yield against_decoding(f"3 s at 1080p60, {name} ({len(content) / 1e6:.1f} MB)", content, click)
        if noise:
            yield two_things()
            yield memory("30 s at 1080p60", repeated(content, 10), click)
    yield large_memory()
    yield rooms("busy rooms", range(4000, 4400))
    yield rooms("close passes", [seed for seed in range(11000, 13000) if BusyRoom(seed).has_a_close_pass()])


def rooms(name, seeds):
    worst, seen = np.transpose(list(map(busy_room, seeds)))
    tried = np.isfinite(seen)
    counts = f"{np.sum(worst >= 1)} with a mark a radius off, {np.sum(seen[tried] < 0.95)} stop early"
    return f"{tried.sum()} {name}", counts, f"{seen[tried].mean():.0%} of the frames reached", ""


def two_things():
    scene = Studio((1920, 1080), noise=4)
    world = World([(0.3, 0.9), (1.6, 0.95)], [(0.8, 0), (0, 0)], 0.05, restitution=0.9)
    places = [(world.step(1 / 60), world.positions)[1] for _ in range(180)]
    discs = lambda n: [(place, 0.05, scene.ball) for place in places[n]]  # noqa: E731
    content = encode((picture for n in range(180) for picture in film(scene, [n], discs)), rate=60)
    clicks = [scene.pixel(*place) for place in places[0]]
    assert min(map(len, follow(content, *clicks))) > 170
    return against_decoding("The same, with two things that collide", content, *clicks)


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
