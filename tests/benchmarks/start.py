"""How soon the site comes alive, against the released one. Both are built here, and take turns on loopback."""

import gzip
import io
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from functools import cache, partial
from hashlib import sha256
from html import unescape
from pathlib import Path

from playwright.sync_api import sync_playwright

from physlab.widgets.sharing.python import zipped
from tests.browser import lab, web_host
from tests.browser.distribution import distribution

RELEASE = "aef0de1"
TURNS = 3
CLONE = Path(__file__).parents[2]
# The release's views keep their count on another element.
IS_LIVE = "[...document.querySelectorAll('.physlab, .physlab-live')].some((view) => view.frames > 0)"
IS_IDLE = f"window.jupyterapp && {lab.CURRENT}?.sessionContext?.session?.kernel?.status === 'idle'"


def like_pyodides_own(folder):
    """The tests' distribution, less NumPy's tests. PyPI's wheel has them, and they would slow only the release."""
    shutil.copytree(distribution(), folder)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    numpy = lock["packages"]["numpy"]
    with zipfile.ZipFile(folder / numpy["file_name"]) as wheel:
        kept = [name for name in wheel.namelist() if not re.search("/tests/|/$", name)]
        lean = zipped({name: wheel.read(name) for name in kept})
    (folder / numpy["file_name"]).write_bytes(lean)
    numpy["sha256"] = sha256(lean).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


def released_source(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CLONE)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def build(source, site, pyodide):
    command = [sys.executable, "-m", "physlab", "site", site, "--pyodide", pyodide]
    said = subprocess.check_output(
        command, cwd=source, env=os.environ | {"PYTHONPATH": str(source)}, text=True
    )
    if "more slowly" in said:
        sys.exit(said)


def await_live(page):
    deadline = time.monotonic() + 180
    while not any(frame.evaluate(IS_LIVE) for frame in page.frames):
        assert time.monotonic() < deadline, page.locator("body").inner_text()
        page.wait_for_timeout(50)


def visit_page(address, page):
    page.goto(address)
    await_live(page)


def visit_lesson(site, page):
    page.goto(f"{site}/notebooks/index.html?path=00_start_here.ipynb")
    page.wait_for_function(IS_IDLE, polling=50, timeout=180_000)
    lab.run_cell(page, 1)
    await_live(page)


@cache
def size_as_sent(path):
    """By a host that gzips what it can."""
    return len(gzip.compress(path.read_bytes(), 6)) if path.is_file() else 0


def two_visits(chromium, host, visit):
    """The seconds and megabytes of a first visit, in a new profile, and of a second."""
    options = {"executable_path": lab.find_chromium(), "args": lab.CHROMIUM_FLAGS, "viewport": lab.VIEWPORT}
    results = []
    with (
        tempfile.TemporaryDirectory() as profile,
        chromium.launch_persistent_context(profile, **options) as browser,
    ):
        for page in 2 * browser.pages:
            page.goto("about:blank")
            host.sent.clear()
            start = time.perf_counter()
            visit(page)
            results.append((time.perf_counter() - start, sum(map(size_as_sent, list(host.sent))) / 1e6))
    return results


def compared(name, ours, released):
    """Each is a list of what `two_visits` gave."""
    for index, which in enumerate(["first", "second"]):
        (now, size), (before, old_size) = (
            map(statistics.median, zip(*(turn[index] for turn in turns), strict=True))
            for turns in (ours, released)
        )
        yield (
            f"{name}, {which} visit",
            f"{now:.1f} s, {size:.1f} MB",
            f"released {before:.1f} s, {old_size:.1f} MB",
            f"{now / before:.2f}× its time",
        )


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        web_host.hosting(Path(scratch)) as host,
        sync_playwright() as playwright,
    ):
        pyodide = like_pyodides_own(host.folder / "pyodide")
        build(released_source(host.folder / "source"), host.folder / "old", pyodide)
        build(CLONE, host.folder / "new", pyodide)
        old, new = f"{host.url}/old", f"{host.url}/new"
        first_page = (host.folder / "new" / "index.html").read_text(encoding="utf-8")
        pinball = unescape(re.search('href="(play.html#game=Pinball[^"]*)', first_page)[1])
        visits = {
            "Lesson 00": partial(visit_lesson, new),
            "old lesson": partial(visit_lesson, old),
            "Pinball": partial(visit_page, f"{new}/{pinball}"),
            "old game": partial(visit_page, f"{old}/games/pinball.html"),
            "`ThrowLab` by its link": partial(visit_page, f"{new}/play.html#lab=ThrowLab"),
        }
        results = {name: [] for name in visits}
        for _ in range(TURNS):
            for name, visit in visits.items():
                results[name].append(two_visits(playwright.chromium, host, visit))
    for name, peer in (
        ("Lesson 00", "old lesson"),
        ("Pinball", "old game"),
        ("`ThrowLab` by its link", "old game"),
    ):
        yield from compared(name, results[name], results[peer])
