"""From a key press on a slider, or a move of the pointer, to the new picture, timed inside the page."""

import statistics
from pathlib import Path

from tests.benchmarks.session import lab_and_browser
from tests.browser import lab
from tests.tracks.video.clips import Studio

# The main slider, and where on the stage something can be dragged.
VIEWS = {
    "EmptyView": ("x", None),
    "ThrowLab": ("speed", (0, 0)),
    "DragLab": ("speed", "aim"),
    "SpinLab": ("spin_rpm", "aim"),
    "TargetLab": ("angle_deg", (25, 6)),
    "ContactLab": ("radius_a", (4, 3)),
    "PointLab": ("x", (4.5, 0)),
    "OctagonLab": ("k", "angle_deg"),
    "AlphaBetaLab": ("alpha", None),
    "BulletLab": ("speed", None),
    "StepperLab": ("frame_rate", None),
    "CacheLab": ("size", None),
    "ScatterLab": ("angle_deg", None),
    "TrackLab": ("start_percent", None),
}
EMPTY = """
class Empty(Lab):
    x = Slider("x", 0, 0, 99, 1)
    def draw(self, screen):
        screen.circle((self.x / 7, 1), 0.1)  # the peer's picture must change
def EmptyView():
    return View(Empty())
"""
PEER = Path(__file__).with_name("interact_peer.py").read_text(encoding="utf-8")
ONE_MOVE = """async (cell, { key, clientX, clientY }) => {
    const live = cell.querySelector(".physlab"), picture = () => cell.querySelector(".jp-OutputArea img");
    const shown = () => (live ? live.frames : picture()?.src);
    const before = shown(), start = performance.now();
    const changed = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("no new picture")), 10000);
        const look = () => setTimeout(() => shown() && shown() !== before && done());
        cell.addEventListener(live ? "drawn" : "load", look, true);
    });
    const slider = cell.querySelector("[type=range]:not([hidden])");
    if (!key) {
        const move = new PointerEvent("pointermove", { clientX, clientY, isPrimary: true });
        cell.querySelector("canvas").dispatchEvent(move);
    } else if (live) {  // a browser's own slider does not obey a key that a script sends
        slider.stepUp({ ArrowRight: 1, ArrowLeft: -1, PageUp: 10, PageDown: -10 }[key]);
        slider.dispatchEvent(new Event("input"));
    } else {
        cell.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
    await changed;
    if (!live) await picture().decode();
    return performance.now() - start;
}"""


def timed(cell, moves):
    cell.evaluate("cell => cell.querySelector('.jp-OutputArea').scrollIntoView()")
    cell.page.wait_for_timeout(300)
    for move in moves(cell):
        yield cell.evaluate(ONE_MOVE, move)
        cell.page.wait_for_timeout(120)


def dragging(place):
    def moves(cell):
        found = place
        if isinstance(place, str):
            found = [float(number) for number in lab.run_cell(cell.page, 3).split()]
        x, y = lab.stage_point(cell.locator(".physlab"), *found)
        cell.page.mouse.move(x, y)
        cell.page.mouse.down()
        cell.page.wait_for_timeout(200)
        yield from ({"clientX": x, "clientY": y - 8 * rise} for rise in (1, 2, 3, 4, 3, 2, 1, 0))
        cell.page.mouse.up()

    return moves


def rows():
    with lab_and_browser() as (server, browser):
        for view, (control, place) in VIEWS.items():
            page = lab.offline_page(browser, viewport={"width": 1280, "height": 720})
            cells = [
                f"from physlab.widgets import *{EMPTY}view = {view}()\nview",
                f"under_interact({view}(), {control!r})",
            ]
            knob = f"print(*view.runner.screen.handles[{place!r}][:2])"
            lab.open_notebook(page, server, server.scratch_notebook(*cells, PEER, knob))
            for index in 2, 0, 1:
                lab.run_cell(page, index)
            page.wait_for_timeout(2000)
            ours, peer = (page.locator(".jp-Cell").nth(index) for index in (0, 1))
            by_slider, by_pointer, theirs = [], [], []
            # One step of the track's window may not move it past a point.
            for key in 2 * (["PageUp", "PageDown"] if view == "TrackLab" else ["ArrowRight", "ArrowLeft"]):
                by_slider += timed(ours, lambda _, key=key: [{"key": key}] * 8)
                by_pointer += timed(ours, dragging(place)) if place else []
                theirs += timed(peer, lambda _, key=key: [{"key": key}] * 8)
            slow = statistics.median(theirs[3:])
            quick = [statistics.median(times[3:]) for times in (by_slider, by_pointer) if times]
            yield (
                view,
                ", ".join(f"{time:.0f} ms" for time in quick),
                f"{slow:.0f} ms",
                ", ".join(f"{slow / time:.1f}×" for time in quick),
            )
            page.context.close()
            server.end_sessions()
        page = lab.offline_page(browser, viewport={"width": 1280, "height": 720})
        (server.folder / "clip.mp4").write_bytes(Studio((1920, 1080), noise=4).clip(1, 60))
        lab.open_view(page, server, "VideoLab('clip.mp4')")
        steps = timed(page.locator(".jp-Cell").first, lambda _: [{"key": "ArrowRight"}] * 40)
        yield "VideoLab, the next frame of 1080p", f"{statistics.median(list(steps)[3:]):.0f} ms", "", ""
