"""Python in the browser: the site and a shared page, on loopback. Each start is in a new profile."""

import contextlib
import gzip
import io
import statistics
import tempfile
import time
from pathlib import Path

import nbformat

from physlab.kit.course import lessons
from physlab.widgets.sharing.cells import code_of_last_view
from physlab.widgets.sharing.page import page_of
from tests.benchmarks.canvas import COUNT
from tests.benchmarks.session import lab_and_browser
from tests.benchmarks.sliders import timed
from tests.browser import lab, web_host

VIEWPORT = {"width": 1280, "height": 720}
BARE = """<script>
const code = `const { loadPyodide } = await import("RUNTIME/pyodide.mjs");
    (await loadPyodide({ packages: ["numpy"] })).runPython("import numpy"); postMessage(0);`;
const worker = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
worker.onmessage = () => (window.done = true);
</script>"""
IS_LIVE = "document.querySelector('.physlab')?.frames"
# A game that shows its own clock, clicks now and then, and starts again when it ends.
CLOCKED = """
def clocked(screen):
    while True:
        for _ in GAME(screen):
            screen.readout("Clock", screen.time)
            yield
            if round(screen.time * 60) % 63 == 0:
                screen.clicked, screen.pointer = True, (1 + screen.time * 2 % 6, 4)
play(clocked, size=SIZE)"""
SIZES = {"pinball": (8, 10), "pool": (16, 8), "fruit_merge": (7, 10), "lander": (48, 27)}
LEAD_IN_SECONDS = {"fruit_merge": 40}  # an empty jar costs nothing to step


def games():
    for notebook, names in (lessons()[9], ["breakout", "peg_game"]), (lessons()[-1], SIZES):
        cells = [cell.source for cell in nbformat.read(notebook, 4).cells if cell.cell_type == "code"]
        for name in names:
            clocked = CLOCKED.replace("GAME", name).replace("SIZE", str(SIZES.get(name)))
            yield name, code_of_last_view([*cells, clocked])


def frame_rate(view, name):
    """While Space is held, so that a ball is always in play."""
    view.locator("canvas").first.click()
    view.page.keyboard.down("Space")
    view.page.wait_for_timeout(1000 * LEAD_IN_SECONDS.get(name, 1))

    def clocks():
        return float(lab.readout(view, "Clock").inner_text()), time.perf_counter()

    (game, real), (drawn, offered) = clocks(), view.evaluate(COUNT)
    speed = (clocks()[0] - game) / (time.perf_counter() - real)
    view.page.keyboard.up("Space")
    return f"{drawn:.0f} /s, at {speed:.0%} of real time", f"page {offered:.0f} /s", f"{drawn / offered:.0%}"


def megabytes(paths):
    return f"{sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file()) / 1e6:.1f} MB"


def starts(browser, host, name, *visits):
    """Seconds for ours and its peer, and what ours downloads on a first and a second visit."""
    seconds = [[], []]
    for turn in range(3):
        for visit, taken in zip(visits, seconds, strict=True):
            with tempfile.TemporaryDirectory() as profile:
                options = {
                    "executable_path": lab.find_chromium(),
                    "args": lab.CHROMIUM_FLAGS,
                    "viewport": VIEWPORT,
                }
                page = browser.browser_type.launch_persistent_context(profile, **options).pages[0]
                host.sent.clear()
                start = time.perf_counter()
                visit(page)
                taken.append(time.perf_counter() - start)
                if not turn and visit is visits[0]:
                    first = list(host.sent)
                    page.goto("about:blank")
                    host.sent.clear()
                    visit(page)
                    yield (
                        f"{name}: download, and again",
                        f"{megabytes(first)}, {megabytes(host.sent)}",
                        "",
                        "",
                    )
                page.context.close()
    ours, peer = map(statistics.median, seconds)
    yield f"{name}: first live frame", f"{ours:.1f} s", f"{peer:.1f} s", f"{ours / peer:.2f}× its time"


def waiting(address, sign):
    return lambda page: (page.goto(address), page.wait_for_function(sign, polling=50))


def running(site, name, index, sign):
    def visit(page):
        page.goto(f"{site}/notebooks/index.html?path={name}")
        web_host.await_python(page)
        lab.run_cell(page, index)
        page.wait_for_function(sign, polling=50)

    return visit


def plain_jupyterlite(host):
    """The same site with a notebook of one import, which needs ipywidgets and nothing else of ours."""
    cell = nbformat.v4.new_code_cell("import numpy, ipywidgets")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), host.folder / "peer.ipynb")
    web_host.cli.main(
        ["site", str(host.folder / "peer"), str(host.folder / "peer.ipynb"), "--pyodide", host.runtime]
    )
    return running(f"{host.url}/peer", "peer.ipynb", 0, "true")


def slider_times(page):
    lab.run_cell(page, 0)
    page.wait_for_timeout(2000)
    moves = [{"key": key} for key in 3 * (8 * ["ArrowRight"] + 8 * ["ArrowLeft"])]
    return statistics.median(timed(page.locator(".jp-Cell").first, lambda _: moves))


def rows():
    with (
        tempfile.TemporaryDirectory() as folder,
        web_host.hosting(Path(folder)) as host,
        lab_and_browser() as (server, browser),
    ):
        with contextlib.redirect_stdout(io.StringIO()):
            web_host.build_site(host)
            peer = plain_jupyterlite(host)
        (host.folder / "bare.html").write_text(BARE.replace("RUNTIME/", host.runtime))
        for name, code in games():
            (host.folder / f"{name}.html").write_text(
                page_of(code, name, host.runtime).text, encoding="utf-8"
            )
        shared, bare = (
            waiting(f"{host.url}/breakout.html", IS_LIVE),
            waiting(f"{host.url}/bare.html", "window.done"),
        )
        yield from starts(browser, host, "A shared page", shared, bare)
        yield from starts(browser, host, "Lesson 00", running(host.site, lessons()[0].name, 1, IS_LIVE), peer)

        site = lab.offline_page(browser, viewport=VIEWPORT)
        web_host.open_lesson(site, host, lessons()[0].name)
        for name, code in games():
            lab.refill(site, code)
            lab.run_cell(site, 0)
            yield f"{name} on the site", *frame_rate(lab.view(site, "clocked"), name)
            lab.clear(site)
            page = lab.offline_page(browser, viewport=VIEWPORT)
            waiting(f"{host.url}/{name}.html", IS_LIVE)(page)
            yield f"{name} on its page", *frame_rate(page.locator(".physlab"), name)
            page.context.close()

        throw, page = (
            "from physlab.widgets import ThrowLab\nThrowLab()",
            lab.offline_page(browser, viewport=VIEWPORT),
        )
        lab.refill(site, throw)
        lab.open_cells(page, server, throw)
        ours, theirs = slider_times(site), slider_times(page)
        yield (
            "`ThrowLab`, slider to picture",
            f"{ours:.0f} ms",
            f"JupyterLab {theirs:.0f} ms",
            f"{ours / theirs:.2f}× its time",
        )
