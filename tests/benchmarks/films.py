"""A film on the site, against the same lab where physlab is installed."""

import contextlib
import io
import statistics
import tempfile
import threading
import time
from pathlib import Path

import psutil

from physlab.kit.site.pages import add_pages
from physlab.kit.site.python import add_python
from physlab.widgets import VideoLab
from tests.benchmarks.timing import ms
from tests.benchmarks.video import repeated, studio
from tests.browser import lab, web_host
from tests.browser.distribution import distribution
from tests.browser.test_video import mark
from tests.widgets import requests

ROUNDS = 3
# Resolves to the milliseconds from the next event of this kind until the view has drawn these words.
TIMER = """(el, [event, words]) => { el.timed = new Promise((done) => addEventListener(event, () => {
    const start = performance.now();
    el.addEventListener("drawn", () => el.innerText.includes(words) && done(performance.now() - start));
}, { once: true, capture: true })); }"""


def seconds_until(view, event, words, act):
    view.evaluate(TIMER, [event, words])
    act()
    return view.evaluate("el => el.timed") / 1000


@contextlib.contextmanager
def fresh_lab(browser, host):
    """With a profile on disk, since a private window stores a film in memory."""
    options = {"executable_path": lab.find_chromium(), "args": lab.CHROMIUM_FLAGS}
    with tempfile.TemporaryDirectory() as profile:
        page = browser.browser_type.launch_persistent_context(profile, **options).new_page()
        page.goto(f"{host.url}/play.html#lab=VideoLab")
        page.wait_for_function("document.querySelector('.physlab')?.frames", timeout=120_000)
        yield page.locator(".physlab")
        page.context.close()


def on_the_site(view, path, scene):
    chooser, height = view.locator("[type=file]"), scene.size[1]
    opening = seconds_until(view, "change", f"{path.name}: click", lambda: chooser.set_input_files(path))
    mark(view, height, *scene.rule)
    return opening + seconds_until(
        view, "pointerup", ": fitting", lambda: mark(view, height, *scene.truth([0]))
    )


def installed(path, scene):
    view, start = VideoLab(), time.perf_counter()
    requests.upload(view, path.name, path.read_bytes())
    for column, row in *scene.rule, *scene.truth([0]):
        requests.press(view, (column + 0.5, scene.size[1] - row - 0.5))
    assert view.fit
    return time.perf_counter() - start


def steps(view, button, frames):
    def step(frame):
        view.page.wait_for_timeout(200)
        return seconds_until(view, "click", f"{frame / 60:.3f} s\n", lambda: lab.press(view, button))

    times = sorted(map(step, frames))
    return (
        f"1080p60, {button}",
        ms(statistics.median(times)),
        "",
        f"the slowest of {len(times)}: {ms(times[-1])}",
    )


def browsers_memory():
    """Of all its processes, with what they share counted once."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss * ("chrom" in process.name())
    return total


def memory(name, view, path, scene):
    sizes, done = [browsers_memory()], threading.Event()

    def watch():
        while not done.wait(0.2):
            sizes.append(browsers_memory())

    threading.Thread(target=watch).start()
    try:
        on_the_site(view, path, scene)
    finally:
        done.set()
    marks = lab.readout(view, "Marks").inner_text()
    return (
        f"Memory added, at its peak, by {name}",
        f"{(max(sizes) - sizes[0]) / 1e6:.0f} MB",
        "",
        f"{marks} marks",
    )


def rows():
    with tempfile.TemporaryDirectory() as scratch, web_host.hosting(folder := Path(scratch)) as host:
        with contextlib.redirect_stdout(io.StringIO()):
            add_pages(folder, {}, [], add_python(folder, distribution(), "pyodide/"))
        scene, large = studio((1920, 1080), 4), studio((3840, 2160), 0)
        (short := folder / "short.mp4").write_bytes(scene.clip(3, 60, options={"g": "60"}))
        (long := folder / "long.mp4").write_bytes(repeated(short.read_bytes(), 10))
        (sharp := folder / "sharp.mp4").write_bytes(large.clip(1, 60))
        with lab.chromium() as browser:
            ours, theirs = [], []
            for _ in range(ROUNDS):
                theirs.append(installed(short, scene))
                with fresh_lab(browser, host) as view:
                    ours.append(on_the_site(view, short, scene))
            ours, theirs = statistics.median(ours), statistics.median(theirs)
            yield (
                "Open, follow and fit 3 s of 1080p60",
                ms(ours),
                f"installed {ms(theirs)}",
                f"{ours / theirs:.1f}",
            )
            with fresh_lab(browser, host) as view:
                seconds_until(
                    view, "change", "short.mp4", lambda: view.locator("[type=file]").set_input_files(short)
                )
                yield steps(view, "Frame ▶", range(1, 60))
                yield steps(view, "◀ Frame", range(58, -1, -1))
            for name, path, each in ("30 s of 1080p60", long, scene), ("1 s of 4K", sharp, large):
                with fresh_lab(browser, host) as view:
                    yield memory(name, view, path, each)
