"""Python in the browser: the site and a shared page, on loopback."""

import contextlib
import io
import statistics
import tempfile
import time
from pathlib import Path

import nbformat

from physlab.kit.course import lessons
from physlab.widgets.sharing.cells import code_of_game
from physlab.widgets.sharing.giving import tried
from physlab.widgets.sharing.running import Game
from tests.benchmarks.canvas import COUNT
from tests.benchmarks.session import lab_and_browser
from tests.benchmarks.sliders import timed
from tests.browser import lab, web_host

VIEWPORT = {"width": 1280, "height": 720}
IS_LIVE = "document.querySelector('.physlab')?.frames"
# A game that shows its own clock, clicks now and then, and starts again when it ends.
CLOCKED = """
def clocked(screen):
    while True:
        for _ in GAME(screen):
            screen.readout("Clock", screen.time)
            yield
            if GAME.__name__ == "sling":  # it is pulled, and not clicked
                screen.pressed, screen.pointer = screen.time % 1 < 0.5, (1.5, 3.3)
            elif round(screen.time * 60) % 63 == 0:
                screen.clicked, screen.pointer = True, (1 + screen.time * 2 % 6, 4)
play(clocked, size=SIZE)"""
SIZES = {"sling": (16, 9), "pinball": (8, 10), "pool": (16, 8), "fruit_merge": (7, 10), "lander": (48, 27)}
LEAD_IN_SECONDS = {"fruit_merge": 40}  # an empty jar costs nothing to step


def games():
    for notebook, names in (lessons()[9], ["breakout", "peg_game"]), (lessons()[-1], SIZES):
        cells = [cell.source for cell in nbformat.read(notebook, 4).cells if cell.cell_type == "code"]
        for name in names:
            clocked = CLOCKED.replace("GAME", name).replace("SIZE", str(SIZES.get(name)))
            (own,) = [cell for cell in cells if f"def {name}(" in cell]
            yield name, code_of_game([*cells[: cells.index(own)], own.partition("\nplay(")[0] + clocked])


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


def waiting(address, sign):
    return lambda page: (page.goto(address), page.wait_for_function(sign, polling=50))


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
        for name, code in games():
            (host.folder / f"{name}.html").write_text(
                tried(Game(code), name).file(host.runtime), encoding="utf-8"
            )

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
