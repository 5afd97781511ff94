"""From a key press on a slider to the new picture, timed inside the page."""

import statistics
from pathlib import Path

from tests.benchmarks.session import lab_and_browser
from tests.browser import lab

VIEWS = {
    "OctagonLab": "k",
    "ContactLab": "x",
    "BulletLab": "speed",
    "ThrowLab": "speed",
    "DragLab": "speed",
    "ScatterLab": "angle_deg",
}
PEER = Path(__file__).with_name("interact_peer.py").read_text(encoding="utf-8")
ONE_MOVE = """async (cell, key) => {
    const picture = () => cell.querySelector(".jp-OutputArea img");
    const before = picture().src, start = performance.now();
    cell.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await new Promise((done) => {
        const loaded = () => { if (picture() && picture().src !== before) done(); };
        cell.addEventListener("load", loaded, true);
    });
    await picture().decode();
    return performance.now() - start;
}"""


def rows():
    with lab_and_browser() as (server, browser):
        for view, control in VIEWS.items():
            page = lab.offline_page(browser, viewport={"width": 1280, "height": 720})
            cells = [
                f"from physlab.widgets import {view}\n{view}()",
                f"under_interact({view}(), {control!r})",
            ]
            lab.open_notebook(page, server, server.scratch_notebook(*cells, PEER))
            for index in 2, 0, 1:
                lab.run_cell(page, index)
            page.wait_for_timeout(2000)
            times = [], []
            for key in "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft":
                for index, taken in enumerate(times):
                    cell = page.locator(".jp-Cell").nth(index)
                    cell.evaluate("cell => cell.scrollIntoView()")
                    page.wait_for_timeout(300)
                    for _ in range(8):
                        taken.append(cell.evaluate(ONE_MOVE, key))
                        page.wait_for_timeout(120)
            ours, theirs = (statistics.median(taken[3:]) for taken in times)
            yield (
                view,
                f"{ours:.0f} ms",
                f"`interact` {theirs:.0f} ms",
                f"{theirs / ours:.1f}× faster",
            )
            page.context.close()
